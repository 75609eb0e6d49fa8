// What a click or a key means on the map, in play.
import { HEX_MARKS, SIDE_MARKS } from "../enums";
import { goTo } from "../find";
import { isOneOf } from "../lists";
import type { Press, Tool } from "../map/gestures";
import type { Point } from "../map/grid";
import { grid, stacks, suppose, threat, touching, until, view } from "../state";
import { highlight } from "./highlight";
import { act, isActing, move } from "./orders";
import {
  choose,
  chosen,
  isCombat,
  laid,
  letGo,
  level,
  reach,
  removing,
  retreat,
  start,
  steps,
  takeTool,
  unmoved,
  verb,
  wayTo,
} from "./selection";
import { trySupposing } from "./WhatIf";

function chooseStack(hex: string): void {
  const stack = stacks.value.get(hex) ?? [];
  const free = stack.filter((unit) => unit["can-move"]);
  choose((free.length > 0 ? free : stack).map(({ id }) => id));
}

function markSide(hex: string, point: Point | undefined): unknown {
  const other = point ? grid.value?.near(point)[1] : laid.value[0];
  laid.value = other ? [] : [hex];
  return other && act({ do: "mark", marker: verb.value, at: [`${hex}/${other}`], remove: removing.value });
}

/** Whether the cursor on a hex asks something about it. A finger cannot hover, so its first tap does only that. */
function asksAbout(hex: string): boolean {
  if (chosen.value.length === 0) return verb.value === "move" && threat.value !== undefined;
  return hex !== start.value && ["move", "route"].includes(verb.value) && !isCombat.value;
}

/** The reach on the screen may still be that of the units chosen before. */
async function moveOrChoose(hex: string): Promise<void> {
  const ids = chosen.value;
  await reach.current();
  if (ids !== chosen.value) return;
  const way = wayTo(hex);
  if (way) await move(way.path, way.kind);
  else if (stacks.value.has(hex)) chooseStack(hex);
}

async function tryThere(hex: string): Promise<void> {
  await trySupposing({ place: { ...suppose.value.place, ...Object.fromEntries(chosen.value.map((id) => [id, hex])) } });
  takeTool("move");
}

function sendChosen(hex: string, shift: boolean): unknown {
  const units = chosen.value;
  switch (verb.value) {
    case "route":
      return stacks.value.has(hex) && chooseStack(hex);
    case "suppose":
      return tryThere(hex);
    case "place":
      return act({ do: "place", units, hex });
    case "restore":
      return act({ do: "restore", units, steps: steps.value, hex });
    case "retreat":
    case "advance":
      return act({ do: verb.value, units, path: [hex] });
  }
  if (verb.value !== "path" && (!shift || isCombat.value)) return moveOrChoose(hex);
  verb.value = "path";
  return laid.value.at(-1) === hex ? move(laid.value) : (laid.value = [...laid.value, hex]);
}

/** A quick player chooses the next stack while the last order is on its way. Any other click would act unseen. */
async function chooseLater(hex: string): Promise<void> {
  await until(() => !isActing.value);
  if (verb.value === "move" && chosen.value.length === 0 && view.value?.now.awaiting !== "retreat") chooseStack(hex);
}

function click(hex: string | undefined, { point, shift, isFirstTap, isRepeat }: Press): unknown {
  if (!hex) return choose([]);
  const isSecondOfTwo = verb.value === "path" || (touching.value && asksAbout(hex));
  if (isRepeat && !isSecondOfTwo) return;
  if (isActing.value) return chooseLater(hex);
  const path = retreat.value.paths.find((path) => path.at(-1) === hex);
  if (path) return act({ do: "retreat", units: retreat.value.ids, path });
  if (isFirstTap && asksAbout(hex)) return;
  if (isOneOf(SIDE_MARKS, verb.value)) return markSide(hex, point);
  if (isOneOf(HEX_MARKS, verb.value)) return act({ do: "mark", marker: verb.value, at: [hex], remove: removing.value });
  if (verb.value === "attack")
    return act({ do: "mark", marker: "defender", at: [hex], remove: view.value?.now.defenders.includes(hex) });
  if (verb.value === "interdiction") return act({ do: "interdict", hex, level: removing.value ? 0 : level.value });
  if (chosen.value.length === 0) return verb.value !== "restore" && chooseStack(hex);
  return hex === start.value ? choose([]) : sendChosen(hex, shift);
}

export function nextUnit(): void {
  const waiting = unmoved();
  const next = waiting[(waiting.findIndex(({ id }) => id === chosen.value[0]) + 1) % waiting.length];
  if (!next?.hex) return;
  choose([next.id]);
  goTo(next.hex);
}

export function switchTool(name: string): void {
  if (name === "attack") choose([]);
  takeTool(verb.value === name ? "move" : name);
}

export const player: Tool = {
  click,
  draw: (brush, map) => highlight(brush, map),
  keys: {
    escape: letGo,
    backspace: () => (laid.value = laid.value.slice(0, -1)),
    n: nextUnit,
    p: () => isCombat.value || switchTool("path"),
    r: () => switchTool("route"),
    a: () => switchTool("attack"),
  },
};
