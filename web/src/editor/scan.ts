// A scan of the printed map, and the fit that lays the grid over it.
import { computed, effect, signal } from "@preact/signals";
import { fetchFile } from "../api";
import type { Point } from "../map/grid";
import type { Brush } from "../map/paint";
import { grid, scenario, view } from "../state";

type Fit = [number, number, number, number, number, number];
/** A hex's centre on paper, and the pixel of the scan where it was clicked. */
export type Pin = [Point, Point];

export const picture = signal<HTMLImageElement | undefined>(undefined);
/** A game begun from a save or a scenario has the same picture under another name, and keeps it in view. */
const name = computed(() => view.value?.scan && `${view.value.title} ${view.value.scan[0]}`);
let fitShown: string | undefined;

/** Through an image element, as only that reads an SVG board. */
export async function decoded(file: Blob): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((done) => (image.onload = image.onerror = done));
  URL.revokeObjectURL(image.src);
  return image;
}

effect(() => {
  const wanted = name.value;
  const fit = view.peek()?.scan?.[1].join();
  if (fit !== fitShown) picture.value = undefined;
  fitShown = fit;
  if (!wanted) return;
  void fetchFile("export", { part: "scan" }, { scenario: scenario.peek() }).then(async (file) => {
    const image = await decoded(file);
    if (wanted === name.peek()) picture.value = image;
  });
});

export function toPixel([x, y]: Point): Point {
  const pixel = new DOMMatrix(view.value?.scan?.[1]).transformPoint({ x, y });
  return [pixel.x, pixel.y];
}

export function fromPixel([x, y]: Point): Point {
  const point = new DOMMatrix(view.value?.scan?.[1]).inverse().transformPoint({ x, y });
  return [point.x, point.y];
}

export function drawScan(brush: Brush): void {
  if (!picture.value?.width || !view.value?.scan) return;
  const { a, b, c, d, e, f } = new DOMMatrix(view.value.scan[1]).inverse();
  brush.save();
  brush.transform(a, b, c, d, e, f);
  brush.drawImage(picture.value, 0, 0);
  brush.restore();
}

/** Until it is fitted, a new scan is stretched to the grid's width. */
export function stretched(image: HTMLImageElement): Fit {
  const scale = image.width / ((grid.value?.size[0] ?? 0) + 70);
  return [scale, 0, 0, scale, 35 * scale, 30 * scale];
}

/** The transform that takes each pin's hex to its pixel. Two pins fix scale and angle; a third, skew. */
export function fit([first, second, third]: Pin[]): Fit | undefined {
  if (!first || !second) return undefined;
  const frame = (part: 0 | 1): DOMMatrix => {
    const [[x, y], along] = [first[part], second[part]];
    const across = third?.[part] ?? [x - (along[1] - y), y + (along[0] - x)];
    return new DOMMatrix([along[0] - x, along[1] - y, across[0]! - x, across[1]! - y, x, y]);
  };
  const { a, b, c, d, e, f } = frame(1).multiply(frame(0).inverse());
  const area = Math.abs(a * d - b * c);
  return area > 1e-4 && area < 1e4 ? [a, b, c, d, e, f] : undefined;
}
