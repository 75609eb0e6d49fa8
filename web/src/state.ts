// What is open, and how it is being looked at. The referee holds the game; this is only ever a copy.
import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { call, type Context, type Reply, type Request } from "./api";
import { Grid } from "./map/grid";
import type { GameUnit, Routes, Suppose } from "./routes";
import { Refused, Stopped } from "./transport";
import { lang } from "./words";

export type Layer = "axis" | "soviet" | "supply" | "unmoved";

export const scenario = signal("");
export const grid = signal<Grid | undefined>(undefined);
export const tab = signal<"play" | "log" | "edit" | "audit" | "supply" | "counters" | "files">("play");
export const layers = signal<Layer[]>([]);
/** The action after which the game is shown, if that is not its last. */
export const past = signal<number | undefined>(undefined);
/** The threat that shades the map. */
export const threat = signal<Request<"threat"> | undefined>(undefined);
export const suppose = signal<Suppose>({});
/** Counts changes to the file, so that every answer is asked for again. */
export const revision = signal(0);
export const dialog = signal<JSX.Element | undefined>(undefined);
/** Something to tell that needs no answer. */
export const notice = signal<string[]>([]);
/** How strongly the trace is drawn over a picture, from 0 to 1. */
export const fade = signal(1);
export const errors = signal<string[]>([]);
/** The player has stopped some work, so part of what is shown may be missing. */
export const stopped = signal(false);
/** The page is being used by finger, which cannot hover. */
export const touching = signal(matchMedia("(pointer: coarse)").matches);
addEventListener("pointerdown", ({ pointerType }) => (touching.value = pointerType !== "mouse"), true);

export const supposing = computed(() => Object.values(suppose.value).some((value) => value !== undefined));
export const context = computed<Context>(() => ({
  scenario: scenario.value,
  at: past.value,
  suppose: supposing.value ? suppose.value : undefined,
}));

export function report(error: unknown): void {
  if (error instanceof Stopped) stopped.value = true;
  else errors.value = error instanceof Refused ? error.lines : [String(error)];
}

/** For a picture that fails: the panels report the cause, but would not know of a stop. */
export function reportStop(error: unknown): undefined {
  if (error instanceof Stopped) report(error);
}

/** How many answers are on their way. Until they come, what is shown may be out of date. */
const awaited = signal(0);
effect(() => void (document.body.ariaBusy = String(awaited.value > 0)));

/** The answer to a question, kept current. One is asked at a time, so a fast pointer builds no queue. */
export function answer<Name extends keyof Routes>(
  name: Name,
  question: () => Request<Name> | undefined,
  /** It is about the whole file, whichever moment is in view. */
  timeless = false,
): ReadonlySignal<Reply<Name> | undefined> {
  const result = signal<Reply<Name> | undefined>(undefined);
  let wanted: [Request<Name>, Context] | undefined;
  let busy = false;
  const ask = async (): Promise<void> => {
    const asked = wanted;
    if (busy || !asked) return;
    busy = true;
    awaited.value = awaited.peek() + 1;
    const reply = await call(name, ...asked).catch((error: unknown) => void (asked === wanted && report(error)));
    busy = false;
    if (asked === wanted) result.value = reply;
    else await ask();
    awaited.value = awaited.peek() - 1;
  };
  effect(() => {
    void [revision.value, lang.value];
    const request = scenario.value ? question() : undefined;
    wanted = request && [request, timeless ? { scenario: scenario.value } : context.value];
    if (wanted) void ask();
    else result.value = undefined;
  });
  return result;
}

export const view = answer("view", () => ({}));
export const stacks = computed(() => {
  const byHex = new Map<string, GameUnit[]>();
  for (const unit of view.value?.now.units ?? [])
    byHex.set(unit.hex ?? "", [...(byHex.get(unit.hex ?? "") ?? []), unit]);
  return byHex;
});

/** Other tabs on the same folder hear of every change. */
const tabs = new BroadcastChannel("ezoc");
tabs.onmessage = () => revision.value++;

export function changed(): void {
  revision.value++;
  tabs.postMessage(null);
}

export function address(name: string): string {
  return name ? `#${encodeURIComponent(name)}` : location.pathname;
}

export async function open(name: string): Promise<void> {
  const loaded = name ? new Grid(await call("grid", {}, { scenario: name })) : undefined;
  if (location.hash !== (name && address(name))) history.pushState(null, "", address(name));
  batch(() => {
    [scenario.value, grid.value, past.value, suppose.value, errors.value] = [name, loaded, undefined, {}, []];
    tab.value = "play";
    notice.value = [];
  });
}

// A game's map can grow, and an undo or a step back through the log makes it small again.
effect(() => {
  const hexes = view.value?.hexes;
  const shown = grid.peek();
  if (!view.value?.["is-game"] || !shown || shown.count === hexes) return;
  const replace = (reply: Reply<"grid">): void => {
    const loaded = new Grid(reply);
    if (grid.peek() === shown && loaded.count !== shown.count) grid.value = loaded;
  };
  call("grid", {}, context.peek()).then(replace, report);
});

export function toggle(...names: Layer[]): void {
  const others = layers.value.filter((layer) => !names.includes(layer));
  layers.value = others.length < layers.value.length ? others : [...others, ...names];
}
