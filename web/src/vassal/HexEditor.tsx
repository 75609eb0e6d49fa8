// One hex, enlarged, with ezoc's reading of it to mend.

import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawScan } from "../editor/scan";
import { HEX } from "../map/grid";
import { GOOD, INK, wipe } from "../map/paint";
import type { HexCard } from "../routes";
import { grid } from "../state";
import { say } from "../words";
import { COLOURS, drawReadings, IN_HEX, inWords, ON_SIDE, sideName, toggled, type Readings } from "./readings";

const PIXELS = 720;
/** How much of the paper is shown, and how far towards a neighbour its button lies. */
const SPAN = 1.85 * HEX;
const TOWARDS = 0.78;

function draw(canvas: HTMLCanvasElement, card: HexCard, readings: Readings): void {
  const map = grid.value;
  const brush = canvas.getContext("2d");
  if (!map || !brush) return;
  const [x, y] = map.centre(card.hex);
  wipe(brush);
  brush.scale(PIXELS / SPAN, PIXELS / SPAN);
  brush.translate(SPAN / 2 - x, SPAN / 2 - y);
  brush.imageSmoothingQuality = "high";
  drawScan(brush);
  const around = map.outline(card.hex, 1.22);
  around.rect(x - SPAN, y - SPAN, 2 * SPAN, 2 * SPAN);
  Object.assign(brush, { fillStyle: `${INK}30` }).fill(around, "evenodd");
  brush.setLineDash([1.5, 2]);
  Object.assign(brush, { strokeStyle: GOOD, lineWidth: 0.5 }).stroke(map.outline(card.hex));
  brush.setLineDash([]);
  drawReadings(brush, map, [card], readings);
}

export function HexEditor(props: {
  card: HexCard;
  readings: Readings;
  onMend: (readings: Readings) => void;
}): JSX.Element {
  const { card, readings } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [side, setSide] = useState<string>();
  useLayoutEffect(() => effect(() => draw(canvas.current!, card, readings)), [card, readings]);
  const [x, y] = grid.value?.centre(card.hex) ?? [0, 0];
  const sideButton = (next: string): JSX.Element => {
    const [toX, toY] = grid.value?.centre(next) ?? [0, 0];
    const percent = (along: number): string => `${50 + (100 * TOWARDS * along) / SPAN}%`;
    return (
      <button
        style={{ left: percent(toX - x), top: percent(toY - y) }}
        aria-pressed={side === next}
        data-place={sideName(card.hex, next)}
        data-reading={readings[sideName(card.hex, next)]?.join()}
        onClick={() => setSide(side === next ? undefined : next)}
      >
        {next}
        <small>{inWords(readings[sideName(card.hex, next)])}</small>
      </button>
    );
  };
  const chips = (place: string, title: string, features: readonly string[]): JSX.Element => (
    <div class="row chips" role="group" aria-label={title} data-place={place} data-reading={readings[place]?.join()}>
      <b>{title}</b>
      {features.map((feature) => (
        <button
          aria-pressed={readings[place]?.includes(feature) ?? false}
          data-feature={feature}
          onClick={() => props.onMend(toggled(readings, place, feature))}
        >
          {feature in COLOURS && <i style={{ background: COLOURS[feature as keyof typeof COLOURS] }} />}
          {say(`feature-${feature}`)}
        </button>
      ))}
    </div>
  );
  return (
    <div class="stack hex-editor" data-hex={card.hex}>
      <div class="enlarged">
        <canvas ref={canvas} width={PIXELS} height={PIXELS} />
        {Object.keys(card.sides).map(sideButton)}
      </div>
      {chips(card.hex, say("page-in-hex"), IN_HEX)}
      {side ? (
        chips(sideName(card.hex, side), say("page-on-side", { hex: side }), ON_SIDE)
      ) : (
        <p class="soft">{say("page-side-hint")}</p>
      )}
    </div>
  );
}
