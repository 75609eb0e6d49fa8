// The units chosen, what a click would do with them, and the referee's answers about them.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Reply } from "../api";
import { cursor } from "../map/camera";
import type { GameUnit } from "../routes";
import { answer, grid, past, supposing, tab, threat, view } from "../state";
import type { Kind } from "../types";
import { lang } from "../words";

/** The verbs that end when their units are let go. */
export const NEED_UNITS = ["retreat", "advance", "place", "suppose"];

export const chosen = signal<string[]>([]);
export const kind = signal<Kind | undefined>(undefined);
/** What a click does: one of the page's own verbs, or a marker. */
export const verb = signal("move");
export const removing = signal(false);
export const level = signal(1);
/** How many steps a unit comes back with. */
export const steps = signal(1);
/** The hexes of a path being laid, or the first hex of a hexside. */
export const laid = signal<string[]>([]);
/** What came of the last order beyond the record's own words: a warning, or that it changed nothing. */
export const caveats = signal<string[]>([]);

/** Nobody moves: the players record what their card says. */
export const isCombat = computed(() => view.value?.now.phase.endsWith("combat") ?? false);

export const units = computed(() => (view.value?.now.units ?? []).filter(({ id }) => chosen.value.includes(id)));
export const start = computed(() => units.value[0]?.hex ?? undefined);
const question = computed(() =>
  tab.value === "play" && chosen.value.length > 0 && !isCombat.value
    ? { units: chosen.value, kind: kind.value }
    : undefined,
);
export const reach = answer("reach", () => (start.value ? question.value : undefined));
export const laidRuling = answer("check", () =>
  verb.value === "path" && laid.value.length > 0 && question.value
    ? { ...question.value, path: laid.value }
    : undefined,
);
export const hovered = answer("why", () =>
  verb.value === "move" && question.value && cursor.value && start.value && cursor.value !== start.value
    ? { ...question.value, hex: cursor.value }
    : undefined,
);
export const itinerary = answer("route", () =>
  verb.value === "route" && chosen.value[0] && cursor.value && start.value
    ? { unit: chosen.value[0], hex: cursor.value }
    : undefined,
);
export const danger = answer("threat", () =>
  tab.value === "play" && threat.value && cursor.value && chosen.value.length === 0
    ? { ...threat.value, hex: cursor.value }
    : undefined,
);

/** The units that retreat next, which are those chosen or else the first that must, and their common paths. */
export const retreat = computed(() => {
  const all = view.value?.now.retreats ?? {};
  const picked = chosen.value.filter((id) => id in all);
  const ids = picked.length > 0 ? picked : Object.keys(all).slice(0, 1);
  const paths = (all[ids[0] ?? ""] ?? []).filter((path) =>
    ids.every((id) => all[id]?.some((own) => own.join() === path.join())),
  );
  return { ids, paths };
});

/** The move that a click on a hex would make. */
export function wayTo(hex: string): Reply<"reach">["hexes"][string] | undefined {
  return view.value?.now.awaiting === "moves" ? reach.value?.hexes[hex] : undefined;
}

export function unmoved(): GameUnit[] {
  return (view.value?.now.units ?? []).filter((unit) => unit["can-move"] && unit.spent === null);
}

export function choose(ids: string[]): void {
  batch(() => {
    chosen.value = ids;
    kind.value = undefined;
    if (ids.length === 0 && NEED_UNITS.includes(verb.peek())) verb.value = "move";
    if (laid.peek().length > 0) laid.value = [];
  });
}

export function takeTool(name: string): void {
  batch(() => {
    verb.value = name;
    removing.value = false;
  });
}

export function letGo(): void {
  batch(() => {
    choose([]);
    takeTool("move");
  });
}

grid.subscribe(letGo);
for (const cause of [grid, lang, past]) cause.subscribe(() => (caveats.value = []));
effect(() => void (verb.value && (laid.value = [])));

// A tool of one phase has no business in the next, whoever has ended it.
const moment = computed(() => view.value && !supposing.value && `${view.value.now.turn} ${view.value.now.phase}`);
let lastMoment = moment.peek();
moment.subscribe((now) => {
  if (now && lastMoment && now !== lastMoment) letGo();
  lastMoment = now;
});

// Units may be lost or parted, here, in another tab, or by a step through the log.
view.subscribe((shown) => {
  const isOffMap = (id: string): boolean => verb.peek() === "restore" && Boolean(shown?.now["off-map"].includes(id));
  const together = units.peek().filter(({ hex }) => hex === start.peek());
  const staying = chosen.peek().filter((id) => isOffMap(id) || together.some((unit) => unit.id === id));
  if (shown && staying.length < chosen.peek().length) choose(staying);
});
