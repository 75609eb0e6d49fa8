// The map is painted once into square bitmaps, at zooms a factor of two apart, so that panning only copies them.
import { computed, signal } from "@preact/signals";
import { call } from "../api";
import { SIDES } from "../enums";
import { context, fade, grid, layers, reportStop, revision, threat, view } from "../state";
import { HEX, type Point } from "./grid";
import { paint, type Brush } from "./paint";

const PIXELS = 512;
const MOST_TILES = 160;
const MOST_LOADING = 3;

interface Tile {
  corner: Point;
  span: number;
  bitmap: HTMLCanvasElement;
  edition: string;
}

/** Counts the tiles that have come, so that the view is drawn again. */
export const arrivals = signal(0);
const tiles = new Map<string, Tile>();
const loading = new Set<string>();
const style = computed(() => ({
  zones: SIDES.filter((side) => layers.value.includes(side)),
  threat: threat.value,
  bare: Boolean(view.value?.scan),
  empty: Boolean(view.value?.["is-vassal"]),
}));
const strength = computed(() => (view.value?.scan ? fade.value : 1));
const edition = computed(() => JSON.stringify([context.value, revision.value, style.value, strength.value]));
grid.subscribe(() => tiles.clear());

async function load(key: string, corner: Point, span: number, far: boolean): Promise<void> {
  const wanted = edition.peek();
  const map = grid.peek();
  const alpha = strength.peek();
  loading.add(key);
  const window: [Point, Point] = [corner, [corner[0] + span, corner[1] + span]];
  // A tile that fails stays blank until something changes.
  const art = await call("art", { window, far, ...style.peek() }, context.peek()).catch(reportStop);
  const bitmap = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const brush = bitmap.getContext("2d")!;
  brush.scale(PIXELS / span, PIXELS / span);
  brush.translate(-corner[0], -corner[1]);
  brush.globalAlpha = alpha;
  paint(brush, art?.marks.slice(0, art.terrain) ?? []);
  brush.globalAlpha = 1;
  paint(brush, art?.marks.slice(art.terrain) ?? []);
  loading.delete(key);
  tiles.delete(key);
  if (map === grid.peek()) tiles.set(key, { corner, span, bitmap, edition: wanted });
  for (const oldest of [...tiles.keys()].slice(0, -MOST_TILES)) tiles.delete(oldest);
  arrivals.value++;
}

/** Draws the part of the paper from `from` to `to`, with other zooms standing in for tiles yet to come. */
export function drawTiles(brush: Brush, from: Point, to: Point, zoom: number): void {
  const span = PIXELS / 2 ** Math.ceil(Math.log2(zoom * devicePixelRatio) - 0.02);
  const far = PIXELS / span / devicePixelRatio < 0.35;
  const size = grid.value?.size ?? [0, 0];
  const cells = (axis: 0 | 1): number[] => {
    const first = Math.floor((Math.max(from[axis], -HEX) + HEX) / span);
    return Array.from(
      { length: Math.floor((Math.min(to[axis], size[axis]! + HEX) + HEX) / span) - first + 1 },
      (_, at) => (first + at) * span - HEX,
    );
  };
  const wanted = cells(0).flatMap((x) => cells(1).map((y) => ({ key: `${span} ${x} ${y}`, corner: [x, y] as Point })));
  const standIns = wanted.every(({ key }) => tiles.has(key))
    ? []
    : [...tiles.values()].filter((tile) => tile.span !== span).sort((a, b) => b.span - a.span);
  for (const { corner, span, bitmap } of [...standIns, ...wanted.flatMap(({ key }) => tiles.get(key) ?? [])]) {
    // A little too large, so that no seam shows between neighbours.
    brush.drawImage(bitmap, ...corner, span + 0.6 / zoom, span + 0.6 / zoom);
  }
  for (const { key, corner } of wanted) {
    if (tiles.get(key)?.edition !== edition.value && !loading.has(key) && loading.size < MOST_LOADING)
      void load(key, corner, span, far);
  }
}
