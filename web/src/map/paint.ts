import type { Mark } from "../routes";
import type { Grid, Point } from "./grid";

export type Brush = CanvasRenderingContext2D;
export const INK = "#26221c";
export const GOOD = "#0b63b5";
export const BAD = "#d55e00";

const paths = new WeakMap<Mark, Path2D>();

/** Paints the server's marks, as its SVG pictures would show them. */
export function paint(brush: Brush, marks: Mark[]): void {
  Object.assign(brush, { textAlign: "center", lineJoin: "round" });
  for (const mark of marks) {
    Object.assign(brush, {
      fillStyle: mark.fill,
      strokeStyle: mark.stroke,
      lineWidth: mark.width,
      lineCap: mark.dash ? "butt" : "round",
    });
    brush.setLineDash(mark.dash ?? []);
    if (mark.text && mark.at) {
      const [x, y, size] = mark.at;
      brush.font = `${mark.bold ? "bold " : ""}${size}px Map, sans-serif`;
      if (mark.stroke) brush.strokeText(mark.text, x, y);
      brush.fillText(mark.text, x, y);
    } else if (mark.path) {
      const path = paths.get(mark) ?? new Path2D(mark.path);
      paths.set(mark, path);
      if (mark.fill) brush.fill(path);
      if (mark.stroke) brush.stroke(path);
    }
  }
  brush.setLineDash([]);
}

/** A line with a pale edge, so that it shows on any ground. */
export function line(brush: Brush, path: Path2D, colour: string, width: number): void {
  Object.assign(brush, { lineCap: "round", lineJoin: "round", strokeStyle: "#ffffffd0", lineWidth: width + 3 }).stroke(
    path,
  );
  Object.assign(brush, { strokeStyle: colour, lineWidth: width }).stroke(path);
}

export function through(points: Point[]): Path2D {
  return new Path2D(points.map(([x, y], at) => `${at === 0 ? "M" : "L"}${x} ${y}`).join(""));
}

/** The side between two hexes. */
export function hexside(grid: Grid, first: string, second: string): Path2D {
  /** Half a side, as a share of the distance between centres. */
  const HALF = 0.29;
  const [ax, ay] = grid.centre(first);
  const [bx, by] = grid.centre(second);
  const end = (way: number): Point => [(ax + bx) / 2 + way * (by - ay), (ay + by) / 2 - way * (bx - ax)];
  return through([end(HALF), end(-HALF)]);
}

export function outlines(grid: Grid, hexes: Iterable<string>, scale = 1): Path2D {
  const path = new Path2D();
  for (const hex of hexes) grid.outline(hex, scale, path);
  return path;
}

export function badge(brush: Brush, text: string, [x, y]: Point, fill: string, print = INK): void {
  const width = 7 * text.length + 9;
  brush.beginPath();
  brush.roundRect(x - width / 2, y - 8, width, 16, 7);
  Object.assign(brush, { fillStyle: fill, strokeStyle: INK, lineWidth: 0.9 }).fill();
  brush.stroke();
  Object.assign(brush, { fillStyle: print, font: "bold 13px Map, sans-serif", textAlign: "center" }).fillText(
    text,
    x,
    y + 4.6,
  );
}

/** Clears a canvas and all that was set on its brush. Safari has had `reset` only since 17.2. */
export function wipe(brush: Brush): void {
  if (typeof brush.reset === "function") brush.reset();
  else brush.canvas.width += 0;
}

/** A line through some points. Its head stops short of the last, where a counter stands. */
export function arrow(points: Point[]): Path2D {
  const SHORT = 20;
  const BARB = 13;
  const [from, to] = points.slice(-2);
  if (!from || !to) return new Path2D();
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const behind = ([x, y]: Point, length: number, turn = 0): Point => [
    x - length * Math.cos(heading + turn),
    y - length * Math.sin(heading + turn),
  ];
  const tip = behind(to, SHORT);
  const path = through([...points.slice(0, -1), tip]);
  path.addPath(through([behind(tip, BARB, 0.6), tip, behind(tip, BARB, -0.6)]));
  return path;
}
