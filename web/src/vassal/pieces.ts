// The module's own counters: their pictures, fetched as they come into view, and their place on the map.

import { signal } from "@preact/signals";
import { call } from "../api";
import { HEX, type Grid, type Point } from "../map/grid";
import { INK, type Brush } from "../map/paint";
import type { PieceView } from "../routes";
import { grid, reportStop, scenario, stopped, view } from "../state";

const AT_A_TIME = 60;
const UNIT_SIZE = 42;
const MARKER_SIZE = 26;
const SMALL = 0.45;
/** How far each piece of a stack lies from the one below, and how many are shown so. */
const FAN = 3;
const MOST_FANNED = 4;

/** `undefined` while it is on its way, or if the piece has none. */
const pictures = new Map<string, HTMLImageElement | undefined>();
const wanted: string[] = [];
const arrivals = signal(0);
let fetching = false;

grid.subscribe(() => pictures.clear());
stopped.subscribe((isStopped) => isStopped || askAgainForMissing());

function askAgainForMissing(): void {
  for (const [name, picture] of pictures) {
    if (!picture) pictures.delete(name);
  }
  arrivals.value++;
}

/** The hexes that the player is to look at, in which the pieces make way. */
export const uncovered = signal<string[]>([]);

async function fetchWanted(): Promise<void> {
  while (wanted.length > 0) {
    const names = wanted.splice(0, AT_A_TIME);
    const found = await call("vassal-pictures", { names }, { scenario: scenario.peek() }).catch(reportStop);
    for (const [name, src] of Object.entries<string>(found ?? {})) {
      const image = Object.assign(new Image(), { src });
      await image.decode().then(() => pictures.set(name, image), console.warn);
    }
    arrivals.value++;
  }
  fetching = false;
}

export function pictureOf(name: string): HTMLImageElement | undefined {
  void arrivals.value;
  if (!pictures.has(name)) {
    pictures.set(name, undefined);
    wanted.push(name);
    if (!fetching) setTimeout(fetchWanted);
    fetching = true;
  }
  return pictures.get(name);
}

function drawPiece(brush: Brush, piece: PieceView, [x, y]: Point, size: number): void {
  const picture = pictureOf(piece.picture);
  const scale = size / Math.max(picture?.width ?? 1, picture?.height ?? 1);
  const width = (picture?.width ?? 1) * scale;
  const height = (picture?.height ?? 1) * scale;
  Object.assign(brush, { fillStyle: "#fbf8ee", strokeStyle: INK, lineWidth: 0.7 });
  if (picture) {
    brush.drawImage(picture, x - width / 2, y - height / 2, width, height);
  } else {
    brush.fillRect(x - width / 2, y - height / 2, width, height);
    Object.assign(brush, { fillStyle: INK, font: `${size / 3.5}px Map, sans-serif`, textAlign: "center" });
    brush.fillText(piece.name, x, y + size / 10, size - 2);
  }
  brush.strokeRect(x - width / 2, y - height / 2, width, height);
}

/** Draws those that lie from `from` to `to` on the paper. Markers lie small at a corner, so that units still show. */
export function drawPieces(brush: Brush, map: Grid, from: Point, to: Point): void {
  const unitHexes = new Map(view.value?.now.units.map(({ id, hex }) => [id, hex]));
  const heights = new Map<string, number>();
  const pieces = view.value?.pieces ?? [];
  for (const piece of [...pieces.filter(({ unit }) => unit), ...pieces.filter(({ unit }) => !unit)]) {
    const hex = piece.unit ? unitHexes.get(piece.unit) : piece.hex;
    if (!hex) continue;
    const [x, y] = map.centre(hex);
    if (x < from[0] - HEX || y < from[1] - HEX || x > to[0] + HEX || y > to[1] + HEX) continue;
    const pile = `${hex} ${Boolean(piece.unit)}`;
    const height = heights.get(pile) ?? 0;
    heights.set(pile, height + 1);
    const shift = Math.min(height, MOST_FANNED) * FAN;
    const scale = uncovered.value.includes(hex) ? SMALL : 1;
    const [right, down] = piece.unit ? [0, scale < 1 ? -14 : 0] : [16, -16];
    drawPiece(
      brush,
      piece,
      [x + right + shift * scale, y + down - shift * scale],
      scale * (piece.unit ? UNIT_SIZE : MARKER_SIZE),
    );
  }
}
