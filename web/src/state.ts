// What is open, and how it is being looked at. The referee holds the game; this is only ever a copy.
import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { call, type Context, type Reply, type Request } from "./api";
import { Grid } from "./map/grid";
import type { GameUnit, Routes, Suppose } from "./routes";
import { Refused, Stopped } from "./transport";
import { lang } from "./words";

export type Layer = "axis" | "soviet" | "supply" | "unmoved";
export type Tab = "play" | "log" | "edit" | "audit" | "supply" | "counters" | "files";

export const scenario = signal("");
/** Counts the files opened, so that nothing of one is taken for the next. */
const openings = signal(0);
export const grid = signal<Grid | undefined>(undefined);
export const tab = signal<Tab>("play");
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
lang.subscribe(() => (notice.value = []));
/** How strongly the paint is drawn over a picture, from 0 to 1. */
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

/** Waits until something is true of the signals that it reads. */
export function until(isSo: () => boolean): Promise<void> {
  return new Promise((done) => {
    const stop = effect(() => {
      if (!isSo()) return;
      done();
      queueMicrotask(() => stop());
    });
  });
}

/** How many answers are on their way. Until they come, what is shown may be out of date. */
const awaited = signal(0);
/** How many changes to the file are under way, or are not on the screen yet. */
const unseen = signal(0);
effect(() => void (document.body.ariaBusy = String(awaited.value + unseen.value > 0)));

export type Answer<T> = ReadonlySignal<T | undefined> & {
  /** The answer to the question as it now stands, once that has come. */
  current(): Promise<T | undefined>;
};

/** A question that a change has overtaken may fail for that alone, and is then asked again or dropped. */
async function caughtUp(): Promise<void> {
  await until(() => unseen.value === 0);
  await view.current();
}

/** The answer to a question, kept current. One is asked at a time, so a fast pointer builds no queue. */
export function answer<Name extends keyof Routes>(
  name: Name,
  question: () => Request<Name> | undefined,
  /** It is about the whole file, whichever moment is in view. */
  timeless = false,
): Answer<Reply<Name>> {
  const result = signal<Reply<Name> | undefined>(undefined);
  const isBusy = signal(false);
  let wanted: [Request<Name>, Context] | undefined;
  const fail = async (asked: typeof wanted, error: unknown): Promise<undefined> => {
    if (name !== "view" && !(error instanceof Stopped)) await caughtUp();
    if (asked !== wanted) return;
    report(error);
    // The game has moved on, and what was supposed no longer fits it.
    if (name === "view" && supposing.peek()) suppose.value = {};
  };
  const ask = async (): Promise<void> => {
    isBusy.value = true;
    awaited.value = awaited.peek() + 1;
    while (wanted) {
      const asked: typeof wanted = wanted;
      const reply = await call(name, ...asked).catch((error: unknown) => fail(asked, error));
      if (asked !== wanted) continue;
      wanted = undefined;
      result.value = reply;
    }
    isBusy.value = false;
    awaited.value = awaited.peek() - 1;
  };
  openings.subscribe(() => (result.value = undefined));
  effect(() => {
    void [revision.value, lang.value, openings.value];
    const request = scenario.value ? question() : undefined;
    wanted = request && [request, timeless ? { scenario: scenario.value } : context.value];
    if (!wanted) result.value = undefined;
    else if (!isBusy.peek()) void ask();
  });
  return Object.assign(result, { current: () => until(() => !isBusy.value).then(() => result.peek()) });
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

/** Changes the file, and is done only once the screen shows it. */
export async function changing<T>(work: () => Promise<T>): Promise<T> {
  unseen.value++;
  try {
    return await work();
  } finally {
    changed();
    await view.current();
    await regridding;
    unseen.value--;
  }
}

/** Leaves the past and any what-if. */
export function returnToPresent(): void {
  batch(() => {
    past.value = undefined;
    if (supposing.value) suppose.value = {};
  });
}

export function address(name: string): string {
  return name ? `#${encodeURIComponent(name)}` : location.pathname;
}

/** What the view says of the grid that is shown. */
let layout: string | undefined;
let regridding: Promise<void> | undefined;

export async function open(name: string): Promise<void> {
  const loaded = name ? new Grid(await call("grid", {}, { scenario: name })) : undefined;
  if (location.hash !== (name && address(name))) history.pushState(null, "", address(name));
  layout = undefined;
  batch(() => {
    scenario.value = name;
    grid.value = loaded;
    openings.value++;
    returnToPresent();
    threat.value = undefined;
    dialog.value = undefined;
    errors.value = [];
    tab.value = "play";
    notice.value = [];
  });
}

// The editor changes the grid, and so can a game's action, its undo, or a step back through the log.
view.subscribe((shown) => {
  if (!shown) return;
  const wanted = `${shown.hexes} ${shown.layout}`;
  const isNew = layout !== undefined && layout !== wanted;
  layout = wanted;
  const replace = (reply: Reply<"grid">): void => void (layout === wanted && (grid.value = new Grid(reply)));
  if (isNew) regridding = call("grid", {}, context.peek()).then(replace, report);
});

export function toggle(...names: Layer[]): void {
  const others = layers.value.filter((layer) => !names.includes(layer));
  layers.value = others.length < layers.value.length ? others : [...others, ...names];
}
