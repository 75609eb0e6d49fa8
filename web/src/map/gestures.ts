// What a mouse, a pen or fingers mean on the map: a click, a tool's drag, a pan or a pinch.
import { grid } from "../state";
import { camera, cursor, look, toPaper, zoomBy } from "./camera";
import { distance, type Grid, type Point } from "./grid";
import type { Brush } from "./paint";

/** How far a press may slip and still be a click, in pixels. */
const SLIP = { mouse: 5, finger: 12 };

/** In milliseconds. */
const DOUBLE_TAP = 350;
/** A pointer that stays this long on a hex is asking about it, and not passing over it. */
const REST = 300;

export interface Press {
  /** Missing when the keyboard acts on a hex. */
  point?: Point;
  shift: boolean;
  /** A finger has touched a hex that the cursor was not on, so the player has seen nothing about it yet. */
  isFirstTap?: boolean;
  /** It is the second half of a double click or a double tap. */
  isRepeat?: boolean;
}

interface Drag {
  move(point: Point): void;
  end(): unknown;
  cancel(): unknown;
}

/** What the pointer and the keys do on the map. */
export interface Tool {
  click(hex: string | undefined, press: Press): unknown;
  /** Begins a drag of the tool's own, or leaves it to pan. */
  drag?(shift: boolean): Drag | undefined;
  draw(brush: Brush, grid: Grid): void;
  keys: Record<string, () => unknown>;
}

function placeOf(event: PointerEvent): Point {
  return [event.offsetX, event.offsetY];
}

function hexAt(at: Point): string | undefined {
  return grid.value?.near(toPaper(at))[0];
}

function pan(from: Point, to: Point): void {
  const { at, zoom } = camera.value;
  look([at[0] - (to[0] - from[0]) / zoom, at[1] - (to[1] - from[1]) / zoom]);
}

function midway(first: Point, second: Point): Point {
  return [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
}

export class Gestures {
  /** Where each pointer that is down was when it last had an effect. */
  private readonly pointers = new Map<number, Point>();
  private isClick = false;
  private drag?: Drag;
  /** How many clicks the browser counts in a row, which only its mouse events tell. */
  clicks = 1;
  private lastTap = { hex: undefined as string | undefined, time: 0 };
  /** When the pointer came to the cursor's hex, and the last hex on which it rested. */
  private cameAt = 0;
  private rested?: string;

  down(event: PointerEvent, tool: Tool): void {
    // A first finger means that no other is down, even if its going was never heard of.
    if (event.isPrimary) this.pointers.clear();
    this.pointers.set(event.pointerId, placeOf(event));
    this.isClick = this.pointers.size === 1;
    // A second finger makes it a pinch, and what the first has covered was not meant.
    this.drag?.cancel();
    this.drag = this.isClick && event.button === 0 ? tool.drag?.(event.shiftKey) : undefined;
  }

  move(event: PointerEvent): void {
    const at = placeOf(event);
    const before = this.pointers.get(event.pointerId);
    if (this.drag || (!before && event.pointerType !== "touch")) this.hover(hexAt(at), event.timeStamp);
    if (!before) return;
    if (this.isClick && distance(at, before) <= (event.pointerType === "mouse" ? SLIP.mouse : SLIP.finger)) return;
    if (this.isClick) this.drag?.move(toPaper(before));
    this.isClick = false;
    this.pointers.set(event.pointerId, at);
    if (this.drag) return this.drag.move(toPaper(at));
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return pan(before, at);
    pan(midway(before, other), midway(at, other));
    zoomBy(distance(at, other) / (distance(before, other) || 1), midway(at, other));
  }

  up(event: PointerEvent, tool: Tool): void {
    const { drag, isClick } = this;
    if (!this.release(event)) return;
    if (!isClick) return void drag?.end();
    if (event.button !== 0) return void tool.keys.escape?.();
    const hex = hexAt(placeOf(event));
    const isFirstTap = event.pointerType !== "mouse" && hex !== cursor.value;
    const isSoon = hex === this.lastTap.hex && event.timeStamp - this.lastTap.time < DOUBLE_TAP;
    const isRepeat = event.pointerType === "mouse" ? this.clicks > 1 : isSoon;
    this.lastTap = { hex, time: event.timeStamp };
    this.rested = hex;
    cursor.value = hex;
    tool.click(hex, { point: toPaper(placeOf(event)), shift: event.shiftKey, isFirstTap, isRepeat });
  }

  private hover(hex: string | undefined, time: number): void {
    if (hex === cursor.value) return;
    if (cursor.value && time - this.cameAt >= REST) this.rested = cursor.value;
    this.cameAt = time;
    cursor.value = hex;
  }

  /** On its way to the panel the pointer crosses other hexes, but it is going to read about the one that it left. */
  leave(event: PointerEvent): void {
    if (event.pointerType !== "mouse") return;
    this.hover(undefined, event.timeStamp);
    cursor.value = this.rested && grid.value?.find(this.rested);
  }

  cancel(event: PointerEvent): void {
    this.drag?.cancel();
    this.release(event);
  }

  /** Tells whether the pointer was down on the map. */
  private release(event: PointerEvent): boolean {
    this.isClick = false;
    this.drag = undefined;
    return this.pointers.delete(event.pointerId);
  }
}
