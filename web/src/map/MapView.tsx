// The canvas: draws the map, pans and zooms, and hands clicks, drags and keys to the tool in use.
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drawScan } from "../editor/scan";
import { answer, grid, layers } from "../state";
import { drawPieces } from "../vassal/pieces";
import { say } from "../words";
import { camera, cursor, keepInView, look, toPaper, viewport, zoomBy } from "./camera";
import { distance, type Grid, type Point } from "./grid";
import { INK, line, paint, type Brush } from "./paint";
import { arrivals, drawTiles } from "./tiles";

/** What the pointer and the keys do on the map. */
export interface Tool {
  /** `point` is missing when the keyboard acts on a hex. */
  click(hex: string | undefined, point: Point | undefined, shift: boolean): unknown;
  /** Begins a drag of the tool's own, or leaves it to pan. */
  drag?(shift: boolean): { move(point: Point): void; end(): unknown } | undefined;
  draw(brush: Brush, grid: Grid): void;
  keys: Record<string, () => unknown>;
}

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const supply = answer("art", () => (layers.value.includes("supply") ? { supply: true } : undefined));

/** Clears a canvas, gives it the size of the view, and returns a brush that works in the paper's coordinates. */
function prepare(canvas: HTMLCanvasElement, under?: HTMLCanvasElement): Brush {
  const [width, height] = viewport.value.map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const brush = canvas.getContext("2d")!;
  const from = toPaper([0, 0]);
  const scale = camera.value.zoom * devicePixelRatio;
  brush.reset();
  if (under) brush.drawImage(under, 0, 0);
  brush.setTransform(scale, 0, 0, scale, -from[0] * scale, -from[1] * scale);
  return brush;
}

const backdrop = document.createElement("canvas");
/** Scaling the tiles is most of a frame's work, so a click or a hover only copies the result. */
const ground = computed(() => {
  const brush = prepare(backdrop);
  void arrivals.value;
  drawScan(brush);
  drawTiles(brush, toPaper([0, 0]), toPaper(viewport.value), camera.value.zoom);
  if (grid.value) drawPieces(brush, grid.value, toPaper([0, 0]), toPaper(viewport.value));
  paint(brush, supply.value?.marks ?? []);
  return { backdrop };
});

function draw(canvas: HTMLCanvasElement, tool: Tool): void {
  const [map, { zoom }] = [grid.value, camera.value];
  const brush = prepare(canvas, map && ground.value.backdrop);
  if (!map) return;
  tool.draw(brush, map);
  if (cursor.value) line(brush, map.outline(cursor.value), INK, 2 / zoom);
  canvas.dataset.view = [...toPaper([0, 0]), zoom].join();
}

export function MapView({ tool }: { tool: Tool }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pointers = useRef(new Map<number, Point>()).current;
  const press = useRef<{ from: Point; moved: boolean; stroke?: ReturnType<NonNullable<Tool["drag"]>> } | undefined>(
    undefined,
  );
  useLayoutEffect(() => {
    const element = canvas.current!;
    const observer = new ResizeObserver(() => (viewport.value = [element.clientWidth, element.clientHeight]));
    observer.observe(element);
    const stop = effect(() => draw(element, tool));
    return () => {
      observer.disconnect();
      stop();
    };
  }, [tool]);

  const onDown = (event: PointerEvent): void => {
    const at: Point = [event.offsetX, event.offsetY];
    canvas.current?.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    const stroke = event.button === 0 && pointers.size === 1 ? tool.drag?.(event.shiftKey) : undefined;
    press.current = { from: at, moved: pointers.size > 1, stroke };
    stroke?.move(toPaper(at));
  };
  const onMove = (event: PointerEvent): void => {
    const [at, before, held]: [Point, Point | undefined, typeof press.current] = [
      [event.offsetX, event.offsetY],
      pointers.get(event.pointerId),
      press.current,
    ];
    if (!before || held?.stroke) cursor.value = grid.value?.near(toPaper(at))[0];
    if (!before || !held) return;
    held.moved ||= distance(at, held.from) > 5;
    if (held.stroke) return held.stroke.move(toPaper(at));
    if (!held.moved) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    const { at: middle, zoom } = camera.value;
    if (other) zoomBy(distance(at, other) / (distance(before, other) || 1), other);
    else look([middle[0] - (at[0] - before[0]) / zoom, middle[1] - (at[1] - before[1]) / zoom]);
    pointers.set(event.pointerId, at);
  };
  const onUp = (event: PointerEvent): void => {
    const held = press.current;
    const point = toPaper([event.offsetX, event.offsetY]);
    pointers.delete(event.pointerId);
    press.current = undefined;
    if (!held || event.type === "pointercancel") return;
    if (held.stroke) held.stroke.end();
    else if (!held.moved && event.button === 0)
      tool.click((cursor.value = grid.value?.near(point)[0]), point, event.shiftKey);
    else if (!held.moved) tool.keys.escape?.();
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.05)), [event.offsetX, event.offsetY]);
  };
  const onKey = (event: KeyboardEvent): void => {
    const by = ARROWS[event.key];
    const hex = cursor.value ?? grid.value?.near(camera.value.at).find(Boolean);
    if (!hex || !(by || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (by) keepInView((cursor.value = grid.value?.beside(hex, by) ?? hex));
    else tool.click(hex, undefined, event.shiftKey);
  };
  return (
    <canvas
      ref={canvas}
      tabIndex={0}
      role="application"
      aria-label={say("page-map")}
      onPointerDown={onDown}
      onPointerMove={onMove}
      onPointerUp={onUp}
      onPointerCancel={onUp}
      onWheel={onWheel}
      onKeyDown={onKey}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
