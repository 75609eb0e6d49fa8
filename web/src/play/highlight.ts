// What is drawn over the map in play: the reach, the path under the pointer, and what is to blame.
import { computed } from "@preact/signals";
import type { Grid, Point } from "../map/grid";
import { BAD, badge, GOOD, INK, line, outlines, through, type Brush } from "../map/paint";
import type { Refusal } from "../routes";
import type { Kind } from "../types";
import { layers, stacks, view } from "../state";
import { figure } from "../words";
import { danger, hovered, itinerary, laid, laidRuling, reach, retreat, start, verb } from "./selection";

/** Each kind has a letter as well as a colour: its letter, its fill, and the print on that. */
export const KINDS: Partial<Record<Kind, [string, string, string?]>> = {
  "one-hex": ["h", "#f0e442"],
  infiltration: ["i", "#e6a3cb"],
  overrun: ["!", BAD, "#fff"],
  strategic: ["s", "#8fd0f5"],
  rail: ["r", INK, "#fff"],
};

/** The chosen units' hex, once their reach has come: drawing on the click itself would hold that up by a frame. */
const origin = computed(() => view.value && reach.value && start.peek());
/** Where a retreat may end. As text, it compares equal while it stays the same, and causes no drawing. */
const exits = computed(() => [...new Set(retreat.value.paths.map((path) => path.at(-1)))].join("\n"));

export function spotlight(brush: Brush, grid: Grid, hexes: string[]): void {
  const dim = outlines(grid, hexes);
  dim.rect(-1e5, -1e5, 1e6, 1e6);
  Object.assign(brush, { fillStyle: "#2c293548" }).fill(dim, "evenodd");
}

export function route(brush: Brush, grid: Grid, hexes: string[], refusals: Refusal[]): void {
  const stop = refusals[0] ? Math.max(1, hexes.indexOf(refusals[0].at ?? "")) : hexes.length;
  const points = hexes.map((hex) => grid.centre(hex));
  brush.setLineDash([2, 10]);
  line(brush, through(points.slice(stop - 1)), BAD, 5);
  brush.setLineDash([]);
  line(brush, through(points.slice(0, stop)), GOOD, 5);
  for (const { from, at, by } of refusals) {
    const blamed = view.value?.now.units.filter(({ id }) => by.includes(id)).map(({ hex }) => hex ?? "") ?? [];
    line(brush, outlines(grid, blamed), BAD, 5);
    if (!from || !at) continue;
    // The hexside itself, as that is where a river is.
    const [[ax, ay], [bx, by2]] = [grid.centre(from), grid.centre(at)];
    const end = (way: number): Point => [
      (ax + bx) / 2 + way * (by2 - ay) * 0.29,
      (ay + by2) / 2 - way * (bx - ax) * 0.29,
    ];
    if (grid.touch(from, at)) line(brush, through([end(1), end(-1)]), BAD, 8);
  }
}

export function highlight(brush: Brush, grid: Grid): void {
  const ways = Object.entries(["move", "path"].includes(verb.value) && origin.value ? (reach.value?.hexes ?? {}) : {});
  if (exits.value) {
    const ends = exits.value.split("\n");
    spotlight(brush, grid, ends);
    return line(brush, outlines(grid, ends, 0.9), GOOD, 4);
  }
  if (layers.value.includes("unmoved")) {
    const waiting = view.value?.now.units.filter((unit) => unit["can-move"] && unit.spent === null) ?? [];
    line(
      brush,
      outlines(
        grid,
        waiting.map(({ hex }) => hex ?? ""),
        0.95,
      ),
      "#009e73",
      4,
    );
  }
  for (const { from, path } of (danger.value?.approaches ?? []).slice(0, 40)) route(brush, grid, [from, ...path], []);
  for (const [at, { from, path, kind }] of (itinerary.value?.legs ?? []).entries()) {
    const [letter, fill, print] = KINDS[kind] ?? ["", "#fff"];
    route(brush, grid, [from, ...path], []);
    badge(brush, `${at + 1}${letter}`, grid.centre(path.at(-1) ?? ""), fill, print);
  }
  if (!origin.value) return line(brush, outlines(grid, laid.value), GOOD, 4);
  if (ways.length > 0) spotlight(brush, grid, [origin.value, ...ways.map(([hex]) => hex)]);
  line(brush, grid.outline(origin.value), GOOD, 5);
  const ruling = verb.value === "path" ? laidRuling.value : hovered.value;
  if (ruling) route(brush, grid, [origin.value, ...ruling.path], ruling.refusals);
  for (const [hex, way] of ways) {
    const [[x, y], [letter, fill, print]] = [grid.centre(hex), KINDS[way.kind] ?? ["", "#fff"]];
    badge(brush, figure(way.cost) + letter, [x, stacks.value.has(hex) ? y + 26 : y], fill, print);
  }
  brush.canvas.dataset.lit = `${origin.value} ${ways.length}`;
}
