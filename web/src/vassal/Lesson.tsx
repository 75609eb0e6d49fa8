// The hexes that ezoc learns the map's art from, one at a time.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Confirm } from "../controls";
import { keepInView } from "../map/camera";
import type { Tool } from "../map/gestures";
import { GOOD, line } from "../map/paint";
import type { HexCard, Lesson as Asked } from "../routes";
import { say } from "../words";
import { HexEditor } from "./HexEditor";
import { uncovered } from "./pieces";
import { checks, readingsOf } from "./readings";

/** Rings the hex that is asked about, and lets the player choose another. */
export function teacherOf(card: () => HexCard | null | undefined, chosen: Signal<string | undefined>): Tool {
  return {
    click: (hex) => hex && (chosen.value = hex),
    draw(brush, map) {
      const hex = card()?.hex;
      if (hex) line(brush, map.outline(hex), GOOD, 4);
    },
    keys: {},
  };
}

interface Props {
  asked: Asked;
  isWaiting: boolean;
  onConfirm: (checks: string[]) => unknown;
  onLeave: () => unknown;
}

function Hex({ card, isWaiting, onConfirm, onLeave }: Props & { card: HexCard }): JSX.Element {
  const [read] = useState(readingsOf([card]));
  const [readings, setReadings] = useState(read);
  useLayoutEffect(() => {
    keepInView(card.hex);
    uncovered.value = [card.hex];
    return () => void (uncovered.value = []);
  }, []);
  const label = isWaiting ? "page-working" : readings === read ? "page-right" : "page-mended";
  return (
    <>
      <h2>{say("page-lesson", { hex: card.hex })}</h2>
      <HexEditor card={card} readings={readings} onMend={setReadings} />
      <div class="row answers">
        <Confirm label={say(label)} disabled={isWaiting} onConfirm={() => onConfirm(checks(readings))} />
        <button onClick={onLeave}>{say("page-skip")}</button>
      </div>
    </>
  );
}

export function Lesson(props: Props): JSX.Element {
  const { hex, checked, enough } = props.asked;
  return (
    <section class="stack question" data-question="hex">
      <p class="soft">{say(checked < enough ? "page-lesson-count" : "page-lesson-more", { checked, enough })}</p>
      {hex ? (
        <Hex key={JSON.stringify(hex)} {...props} card={hex} />
      ) : (
        <>
          <p>{say("page-lesson-none")}</p>
          <button onClick={props.onLeave}>{say("page-done")}</button>
        </>
      )}
    </section>
  );
}
