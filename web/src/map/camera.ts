import { effect, signal } from "@preact/signals";
import { grid, stacks } from "../state";
import { HEX, type Point } from "./grid";

/** The point of the paper at the middle of the view, and the screen pixels to one unit of paper. */
export const camera = signal({ at: [0, 0] as Point, zoom: 1 });
export const viewport = signal<Point>([800, 600]);
/** The hex under the pointer, or where the arrow keys have led. */
export const cursor = signal<string | undefined>(undefined);

export function toPaper([x, y]: Point): Point {
  const [{ at, zoom }, [width, height]] = [camera.peek(), viewport.peek()];
  return [at[0] + (x - width / 2) / zoom, at[1] + (y - height / 2) / zoom];
}

export function look([x, y]: Point, zoom = camera.peek().zoom): void {
  const [width, height] = grid.peek()?.size ?? [0, 0];
  const within = (value: number, most: number): number => Math.min(Math.max(value, -most * 0.2), most * 1.2);
  camera.value = { at: [within(x, width), within(y, height)], zoom };
}

/** Zooms about a point of the screen, which stays where it is. */
export function zoomBy(factor: number, about?: Point): void {
  const { at, zoom } = camera.peek();
  const next = Math.min(Math.max(zoom * factor, 0.04), 3);
  const fixed = about ? toPaper(about) : at;
  look([0, 1].map((axis) => fixed[axis]! + ((at[axis]! - fixed[axis]!) * zoom) / next) as Point, next);
}

export function centreOn(hex: string): void {
  look(grid.peek()?.centre(hex) ?? [0, 0], Math.max(camera.peek().zoom, 0.9));
}

/** Shows all these hexes, as large as they fit. */
export function frame(hexes: string[], closest = 2.2): void {
  const centres = hexes.map((hex): Point => grid.peek()?.centre(hex) ?? [0, 0]);
  const along = (axis: 0 | 1): { middle: number; zoom: number } => {
    const least = Math.min(...centres.map((centre) => centre[axis]));
    const most = Math.max(...centres.map((centre) => centre[axis]));
    return { middle: (least + most) / 2, zoom: viewport.peek()[axis] / (most - least + 2.5 * HEX) };
  };
  look([along(0).middle, along(1).middle], Math.min(along(0).zoom, along(1).zoom, closest));
}

/** Whether a hex is on the screen, and clear of what floats at its edges. */
function isInView(hex: string): boolean {
  const [x, y] = grid.peek()?.centre(hex) ?? [0, 0];
  const [left, top] = toPaper([60, 80]);
  const [right, bottom] = toPaper(viewport.peek());
  return x >= left && y >= top && x <= right - 60 && y <= bottom - 80;
}

/** Goes to these hexes, unless they can be seen already. */
export function reveal(hexes: string[]): void {
  if (!hexes.every(isInView)) frame(hexes, Math.max(camera.peek().zoom, 0.8));
}

export function keepInView(hex: string): void {
  if (!isInView(hex)) look(grid.peek()?.centre(hex) ?? [0, 0]);
}

/** The view that the map opened with. */
let opening = camera.peek();

effect(() => {
  const [width, height] = grid.value?.size ?? [0, 0];
  const whole = Math.min((innerWidth - 410) / (width + 120), (innerHeight - 60) / (height + 190));
  look([width / 2, height / 2], Math.min(Math.max(whole, 0.8), 1.4));
  opening = camera.peek();
  cursor.value = undefined;
});

// A game may fill only a corner of its boards, and must not open on an empty part of them.
stacks.subscribe((byHex) => {
  const map = grid.peek();
  if (!map || camera.peek() !== opening) return;
  const [left, top] = toPaper([0, 0]);
  const [right, bottom] = toPaper(viewport.peek());
  const centres = [...byHex.keys()].filter(Boolean).map((hex) => map.centre(hex));
  if (centres.some(([x, y]) => left < x && x < right && top < y && y < bottom)) return;
  const middle = centres.sort(([west], [east]) => west - east)[centres.length >> 1];
  if (middle) look(middle);
});
