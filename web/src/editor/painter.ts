// The brushes, and what a click or a drag of each does on the map.
import { signal } from "@preact/signals";
import { BARRIERS, HEX_MARKS, LINKS, SETTLEMENTS, TERRAINS } from "../enums";
import { isOneOf } from "../lists";
import type { Press, Tool } from "../map/gestures";
import type { Grid } from "../map/grid";
import { BAD, badge, GOOD, hexside, line, outlines, through, type Brush } from "../map/paint";
import { grid, tab } from "../state";
import { correct, edit, findings, isGame, redo, section, takeBack } from "./edit";
import { askName } from "./NameDialog";
import { facing, sideAt, Stroke, turned, type Facing, type Sort } from "./stroke";
import { showUnit } from "./UnitDialog";

export const FORTIFIED = "fortified-line";

/** The brushes that have a key. */
export const KEYS: Record<string, string> = {
  clear: "c",
  woods: "w",
  hill: "h",
  mountain: "o",
  marsh: "a",
  swamp: "p",
  water: "e",
  town: "t",
  city: "y",
  river: "r",
  "major-river": "j",
  "lake-side": "l",
  [FORTIFIED]: "f",
  "minor-road": "1",
  "main-road": "2",
  motorway: "3",
  rail: "4",
  pan: "v",
};

export const BRUSHES: Record<Sort, readonly string[]> = {
  hexes: [...TERRAINS, "woods", ...SETTLEMENTS],
  sides: [...BARRIERS, FORTIFIED],
  links: LINKS,
};

export const brush = signal("pan");
export const erasing = signal(false);
export const faces = signal<Facing>("west");
/** What the stroke under way covers, or the hex that the keyboard entered last. */
const wet = signal<string[]>([]);

function sort(): Sort | undefined {
  if (isOneOf(HEX_MARKS, brush.value)) return "hexes";
  return (["hexes", "sides", "links"] as const).find((sort) => BRUSHES[sort].includes(brush.value));
}

export function pick(name: string): void {
  brush.value = name;
  wet.value = [];
}

// A stray click would be saved, so the editor opens with no brush in hand.
tab.subscribe(() => {
  pick("pan");
  erasing.value = false;
});

/** A fortified line is erased whichever way it faces. */
function spelt(map: Grid, places: string[], erase: boolean): string[] {
  if (brush.value !== FORTIFIED) return places;
  return erase ? [...places, ...places.map(turned)] : facing(map, places, faces.value);
}

function paint(places: string[], shift: boolean): unknown {
  if (places.length === 0 || !grid.value) return;
  const erase = erasing.value !== shift;
  const stroke = { brush: brush.value, over: spelt(grid.value, places, erase), erase };
  return isGame.value ? correct({ do: "paint", ...stroke }) : edit({ edit: "paint", ...stroke, turn: true });
}

function click(hex: string | undefined, { point, shift, isRepeat }: Press): unknown {
  if (!hex || isRepeat) return;
  if (brush.value === "name") return askName(hex);
  if (sort() === "hexes") return paint([hex], shift);
  if (sort() === "sides" && point) return paint(grid.value ? sideAt(grid.value, point) : [], shift);
  const before = wet.value[0];
  wet.value = sort() === "links" || (sort() && !before) ? [hex] : [];
  return before && grid.value?.touch(before, hex) && paint([`${before}/${hex}`], shift);
}

function drawFindings(canvas: Brush, map: Grid): void {
  const flagged = findings.value?.warnings.flatMap(({ hex }) => hex ?? []) ?? [];
  line(canvas, outlines(map, flagged), BAD, 4);
  for (const hex of flagged) badge(canvas, "!", [map.centre(hex)[0] - 24, map.centre(hex)[1] - 18], BAD, "#fff");
}

function draw(canvas: Brush, map: Grid): void {
  for (const [hex = "", other] of wet.value.map((place) => place.split("/"))) {
    if (!other) line(canvas, map.outline(hex, 0.85), GOOD, 4);
    else if (sort() === "sides") line(canvas, hexside(map, hex, other), GOOD, 4);
    else line(canvas, through([map.centre(hex), map.centre(other)]), GOOD, 4);
  }
  drawFindings(canvas, map);
}

function brushKey(name: string): () => void {
  return () => {
    section.value = "paint";
    pick(name);
  };
}

/** In the sections that do not paint, a click changes nothing and a drag pans. */
export const browser: Tool = {
  click: () => undefined,
  draw: drawFindings,
  keys: {
    ...Object.fromEntries(Object.entries(KEYS).map(([name, key]) => [key, brushKey(name)])),
    n: () => (section.value = "units"),
    u: takeBack,
    redo,
  },
};

export const deployer: Tool = { ...browser, click: (hex, { isRepeat }) => hex && !isRepeat && showUnit({ hex }) };

export const painter: Tool = {
  click,
  draw,
  drag(shift) {
    const map = grid.value;
    const kind = sort();
    if (!map || !kind) return undefined;
    const stroke = new Stroke(map, kind);
    return {
      move(point) {
        stroke.reach(point);
        wet.value = [...stroke.covered];
      },
      end() {
        void paint([...stroke.covered], shift);
        wet.value = [];
      },
      cancel: () => (wet.value = []),
    };
  },
  keys: { ...browser.keys, escape: () => pick("pan"), x: () => (erasing.value = !erasing.value) },
};
