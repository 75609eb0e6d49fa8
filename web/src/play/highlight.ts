// What is drawn over the map in play: the reach, the path under the pointer, and what is to blame.
import { computed } from "@preact/signals";
import type { Grid } from "../map/grid";
import { BAD, badge, GOOD, hexside, INK, line, outlines, through, type Brush } from "../map/paint";
import type { Approach, Refusal } from "../routes";
import type { Kind } from "../types";
import { layers, stacks, view } from "../state";
import { figure } from "../words";
import {
  danger,
  hovered,
  isCombat,
  itinerary,
  laid,
  laidRuling,
  reach,
  retreat,
  start,
  unmoved,
  verb,
} from "./selection";

/** Each kind has a letter as well as a colour: its letter, its fill, and the print on that. */
export const KINDS: Partial<Record<Kind, [string, string, string?]>> = {
  "one-hex": ["h", "#f0e442"],
  infiltration: ["i", "#e6a3cb"],
  overrun: ["!", BAD, "#fff"],
  strategic: ["s", "#8fd0f5"],
  rail: ["r", INK, "#fff"],
};

const MOST_APPROACHES = 40;

/** The chosen units' hex, once their reach has come: drawing on the click itself would hold that up by a frame. */
const origin = computed(() => (isCombat.value ? start.value : view.value && reach.value && start.peek()));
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
    // The hexside itself, as that is where a river is.
    if (from && at && grid.touch(from, at)) line(brush, hexside(grid, from, at), BAD, 8);
  }
}

/** A turn's first move is dashed, and ends in a dot. */
function drawApproach(brush: Brush, grid: Grid, { before, from, path }: Approach): void {
  route(brush, grid, [from, ...path], []);
  if (!before) return;
  brush.setLineDash([7, 9]);
  line(brush, through([before.from, ...before.path].map((hex) => grid.centre(hex))), GOOD, 4);
  brush.setLineDash([]);
  line(brush, grid.outline(from, 0.12), GOOD, 7);
}

export function highlight(brush: Brush, grid: Grid): void {
  const ways = Object.entries(["move", "path"].includes(verb.value) && origin.value ? (reach.value?.hexes ?? {}) : {});
  if (exits.value) {
    const ends = exits.value.split("\n");
    spotlight(brush, grid, ends);
    return line(brush, outlines(grid, ends, 0.9), GOOD, 4);
  }
  if (layers.value.includes("unmoved")) {
    const waiting = unmoved().map(({ hex }) => hex ?? "");
    line(brush, outlines(grid, waiting, 0.95), "#009e73", 4);
  }
  const approaches = (danger.value?.approaches ?? []).slice(0, MOST_APPROACHES);
  for (const approach of approaches) drawApproach(brush, grid, approach);
  brush.canvas.dataset.starts = approaches.map(({ before, from }) => before?.from ?? from).join(" ");
  if (verb.value === "advance") line(brush, outlines(grid, view.value?.now.defenders ?? [], 0.9), GOOD, 4);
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
