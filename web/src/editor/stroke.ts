// What a drag of each sort of brush covers.
import { distance, HEX, type Grid, type Point } from "../map/grid";

export type Sort = "hexes" | "sides" | "links";

/** The side that a click or a tap means: none if it is near the middle of a hex. */
export function sideAt(grid: Grid, point: Point): string[] {
  const [hex, next] = grid.near(point);
  return hex && next && distance(point, grid.centre(hex)) > HEX * 0.3 ? [`${hex}/${next}`] : [];
}

export class Stroke {
  /** Hexes, or hexsides as `A/B`, in the order met. */
  readonly covered = new Set<string>();
  private last?: Point;
  private hex?: string;

  constructor(
    private readonly grid: Grid,
    private readonly sort: Sort,
  ) {}

  /** A fast pointer reports few points, so those between are filled in. */
  reach(to: Point): void {
    const from = this.last ?? to;
    const steps = Math.max(1, Math.ceil(distance(from, to) / 4));
    for (let step = 1; step <= steps; step++)
      this.touch([0, 1].map((axis) => from[axis]! + ((to[axis]! - from[axis]!) * step) / steps) as Point);
    this.last = to;
  }

  private touch(point: Point): void {
    const [hex, next] = this.grid.near(point);
    if (!hex) return;
    const centre = this.grid.centre(hex);
    if (this.sort === "hexes") this.covered.add(hex);
    if (this.sort === "sides" && next) {
      // Only the middle of a side counts, or every corner would catch the side that leads off it.
      const other = this.grid.centre(next);
      const onSide = distance(point, [(centre[0] + other[0]) / 2, (centre[1] + other[1]) / 2]) < HEX * 0.18;
      if (onSide && !this.covered.has(`${next}/${hex}`)) this.covered.add(`${hex}/${next}`);
    }
    // A link must come well into a hex, so that clipping a corner does not bend it.
    if (this.sort === "links" && hex !== this.hex && distance(point, centre) < HEX * (this.hex ? 0.47 : 1)) {
      if (this.hex && this.grid.touch(this.hex, hex)) this.covered.add(`${this.hex}/${hex}`);
      this.hex = hex;
    }
  }
}

/** The way that a fortified line faces, on the screen. */
export const FACINGS = { west: [-1, 0], north: [0, -1], east: [1, 0], south: [0, 1] } as const;
export type Facing = keyof typeof FACINGS;

export function turned(side: string): string {
  return side.split("/").reverse().join("/");
}

/** Spells a line's sides with the protected hex first, so that all face one way, however the line winds. */
export function facing(grid: Grid, sides: string[], way: Facing): string[] {
  const outward = (side: string): Point => {
    const [inner, outer] = side.split("/").map((hex) => grid.centre(hex)) as [Point, Point];
    return [outer[0] - inner[0], outer[1] - inner[1]];
  };
  const along = (side: string, [x, y]: readonly [number, number]): number =>
    outward(side)[0] * x + outward(side)[1] * y;
  // Two sides that meet share a hex, which is on the same side of the line for both.
  const follows = (side: string, before: string): boolean => {
    const hexes = before.split("/");
    const shared = side.split("/").findIndex((hex) => hexes.includes(hex));
    return shared < 0 ? along(side, outward(before)) >= 0 : side.split("/")[shared] === hexes[shared];
  };
  const line: string[] = [];
  for (const side of sides) {
    const before = line.at(-1);
    line.push(!before || follows(side, before) ? side : turned(side));
  }
  const onTheWhole = line.reduce((sum, side) => sum + along(side, FACINGS[way]), 0);
  return onTheWhole < -1 ? line.map(turned) : line;
}
