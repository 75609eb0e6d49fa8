// What ezoc reads in some hexes, as the player mends it, and its signs on the picture.

import { BARRIERS, LINKS, SETTLEMENTS, TERRAINS } from "../enums";
import type { Grid, Point } from "../map/grid";
import { INK, line, through, type Brush } from "../map/paint";
import type { HexCard } from "../routes";
import { say } from "../words";

export const IN_HEX = [...TERRAINS.filter((terrain) => terrain !== "clear"), "woods", ...SETTLEMENTS];
export const ON_SIDE = [...BARRIERS, ...LINKS];
/** A hex or a side has only one of each of these. */
const RIVALS: (readonly string[])[] = [TERRAINS, SETTLEMENTS, BARRIERS];

export const COLOURS: Record<(typeof ON_SIDE)[number], string> = {
  canal: "#00a6a6",
  river: "#2f9bff",
  "major-river": "#0b2fb5",
  "lake-side": "#8e7cff",
  "shallow-water": "#5fd0c5",
  motorway: "#b0239a",
  "main-road": "#e02020",
  "minor-road": "#e69f00",
  rail: INK,
};

/** What is in each hex, by its label, and on each side, by the two labels. */
export type Readings = Record<string, string[]>;

export const sideName = (hex: string, next: string): string => [hex, next].sort().join("/");

export function readingsOf(cards: HexCard[]): Readings {
  const readings: Readings = {};
  for (const { hex, holds, sides } of cards) {
    readings[hex] = holds;
    for (const [next, features] of Object.entries(sides)) readings[sideName(hex, next)] = features;
  }
  return readings;
}

export function toggled(readings: Readings, place: string, feature: string): Readings {
  const old = readings[place] ?? [];
  const rivals = RIVALS.find((group) => group.includes(feature)) ?? [feature];
  const rest = old.filter((own) => !rivals.includes(own));
  return { ...readings, [place]: old.includes(feature) ? rest : [...rest, feature] };
}

/** Every place is spelt out, so that what is saved is what was shown. */
export function checks(readings: Readings): string[] {
  return Object.entries(readings).map(([place, features]) => `${place}=${features.join(",") || "none"}`);
}

export function inWords(features: string[] = []): string {
  return features.map((feature) => say(`feature-${feature}`)).join(", ");
}

function drawSide(brush: Brush, [x, y]: Point, [toX, toY]: Point, features: string[]): void {
  const at = (across: number, along: number): Point => [
    x + (toX - x) * across + (toY - y) * along,
    y + (toY - y) * across - (toX - x) * along,
  ];
  const links = LINKS.filter((link) => features.includes(link));
  for (const water of BARRIERS.filter((barrier) => features.includes(barrier)))
    line(brush, through([at(0.42, -0.2), at(0.42, 0.2)]), COLOURS[water], 2);
  for (const [place, link] of links.entries()) {
    const along = (place - (links.length - 1) / 2) * 0.1;
    line(brush, through([at(0.34, along), at(0.5, along)]), COLOURS[link], 2);
  }
}

/** Short strokes just inside each side, which leave the art beneath in view: along it for water, across it for a link. */
export function drawReadings(brush: Brush, map: Grid, cards: HexCard[], readings: Readings): void {
  for (const { hex, sides } of cards) {
    const [x, y] = map.centre(hex);
    for (const next of Object.keys(sides))
      drawSide(brush, [x, y], map.centre(next), readings[sideName(hex, next)] ?? []);
    const text = inWords(readings[hex]) || say("feature-clear");
    Object.assign(brush, {
      font: "bold 7px Map, sans-serif",
      textAlign: "center",
      fillStyle: INK,
      strokeStyle: "#fff",
      lineWidth: 2,
    });
    brush.strokeText(text, x, y + 15, 40);
    brush.fillText(text, x, y + 15, 40);
  }
}
