// The canvas: draws the map, pans and zooms, and hands clicks, drags and keys to the tool in use.
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawScan } from "../editor/scan";
import { answer, grid, layers } from "../state";
import { drawPieces } from "../vassal/pieces";
import { say } from "../words";
import { camera, cursor, keepInView, toPaper, viewport, zoomBy } from "./camera";
import { Gestures, type Tool } from "./gestures";
import type { Point } from "./grid";
import { INK, line, paint, wipe, type Brush } from "./paint";
import { arrivals, drawTiles } from "./tiles";

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const supply = answer("art", () => (layers.value.includes("supply") ? { supply: true } : undefined));

/** Clears a canvas, gives it the size of the view, and returns a brush that works in the paper's coordinates. */
function prepare(canvas: HTMLCanvasElement, under?: HTMLCanvasElement): Brush {
  const [width, height] = viewport.value.map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const brush = canvas.getContext("2d")!;
  const from = toPaper([0, 0]);
  const scale = camera.value.zoom * devicePixelRatio;
  wipe(brush);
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
  const [gestures] = useState(() => new Gestures());
  useLayoutEffect(() => {
    const element = canvas.current!;
    const measure = (): void => {
      viewport.value = [element.clientWidth, element.clientHeight];
    };
    // The observer first speaks a frame later, and until then a tap would land on another hex.
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    const stop = effect(() => draw(element, tool));
    return () => {
      observer.disconnect();
      stop();
    };
  }, [tool]);

  const onDown = (event: PointerEvent): void => {
    canvas.current?.setPointerCapture(event.pointerId);
    gestures.down(event, tool);
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.05)), [event.offsetX, event.offsetY]);
  };
  const onKey = (event: KeyboardEvent): void => {
    const by = ARROWS[event.key];
    const hex = cursor.value ?? grid.value?.near(camera.value.at).find(Boolean);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!hex || !(by || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (by) keepInView((cursor.value = grid.value?.beside(hex, by) ?? hex));
    else tool.click(hex, { shift: event.shiftKey });
  };
  return (
    <canvas
      ref={canvas}
      tabIndex={0}
      role="application"
      aria-label={say("page-map")}
      onPointerDown={onDown}
      onPointerMove={(event) => gestures.move(event)}
      onPointerUp={(event) => gestures.up(event, tool)}
      onMouseDown={(event) => (gestures.clicks = event.detail)}
      onPointerLeave={(event) => gestures.leave(event)}
      onPointerCancel={(event) => gestures.cancel(event)}
      // Else Chromium takes a quick stroke for a fling, and swallows the next tap to stop it.
      onTouchMove={(event) => event.preventDefault()}
      onWheel={onWheel}
      onKeyDown={onKey}
      onContextMenu={(event) => event.preventDefault()}
    />
  );
}
