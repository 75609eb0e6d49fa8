// Where hexes are on paper. This is geometry alone: costs and zones always come from the server.
import type { GridReply } from "../routes";

export type Point = [number, number];
export const HEX = 60;
const COLUMN = (HEX * Math.sqrt(3)) / 2;

export function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export class Grid {
  private readonly places = new Map<string, Point>();
  readonly size: Point;

  constructor(private readonly layout: GridReply) {
    for (const [x, column] of layout.labels.entries()) {
      for (const [y, label] of column.entries()) {
        if (label) this.places.set(label, [x, y]);
      }
    }
    this.size = this.turned([(layout.labels.length - 1) * COLUMN, ((layout.labels[0]?.length ?? 1) - 0.5) * HEX]);
  }

  private turned([x, y]: Point): Point {
    return this.layout.sideways ? [y, x] : [x, y];
  }

  private centreOf([x, y]: Point): Point {
    return this.turned([x * COLUMN, (y + ((x % 2 === 0) === this.layout["first-low"] ? 0.5 : 0)) * HEX]);
  }

  centre(hex: string): Point {
    return this.centreOf(this.places.get(hex) ?? [-9, -9]);
  }

  /** The label as the map spells it. */
  find(label: string): string | undefined {
    const spellings = ["", "0", "00"].map((zeros) => zeros + label.trim().toUpperCase());
    return spellings.map((name) => this.layout.aliases[name] ?? name).find((known) => this.places.has(known));
  }

  /** The labels of the cells round a point, nearest first; a cell off the map has none. */
  near(point: Point): (string | undefined)[] {
    const [across, down] = this.turned(point);
    const cells = [-1, 0, 1].flatMap((x) =>
      [-1, 0, 1].map((y): Point => [Math.round(across / COLUMN) + x, Math.floor(down / HEX) + y]),
    );
    cells.sort((a, b) => distance(this.centreOf(a), point) - distance(this.centreOf(b), point));
    return cells.map(([x, y]) => this.layout.labels[x]?.[y] || undefined);
  }

  /** The next hex along the row or the column. */
  beside(hex: string, by: Point): string {
    const [[x, y], [right, down]] = [this.places.get(hex) ?? [0, 0], this.turned(by)];
    return this.layout.labels[x + right]?.[y + down] || hex;
  }

  touch(a: string, b: string): boolean {
    return Math.abs(distance(this.centre(a), this.centre(b)) - HEX) < 1;
  }

  outline(hex: string, scale = 1, path = new Path2D()): Path2D {
    const [x, y] = this.centre(hex);
    for (let corner = 0; corner <= 6; corner++) {
      const [right, down] = this.turned([Math.cos((corner * Math.PI) / 3), Math.sin((corner * Math.PI) / 3)]);
      path[corner === 0 ? "moveTo" : "lineTo"](x + (right * scale * COLUMN) / 1.5, y + (down * scale * COLUMN) / 1.5);
    }
    return path;
  }
}
