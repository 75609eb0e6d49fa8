// The hexes that ezoc learns the map's art from, one at a time.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Confirm } from "../controls";
import { keepInView } from "../map/camera";
import type { Tool } from "../map/gestures";
import { GOOD, line } from "../map/paint";
import type { HexCard, Questions } from "../routes";
import { say } from "../words";
import { HexEditor } from "./HexEditor";
import { uncovered } from "./pieces";
import { checks, readingsOf } from "./readings";
import { answered, chosenHex, questions, send, skip } from "./review";

export const teacher: Tool = {
  click: (hex) => hex && (chosenHex.value = hex),
  draw(brush, map) {
    const hex = questions.value?.hex?.hex;
    if (hex) line(brush, map.outline(hex), GOOD, 4);
  },
  keys: {},
};

function Hex({ asked, card }: { asked: Questions; card: HexCard }): JSX.Element {
  const [read] = useState(readingsOf([card]));
  const [readings, setReadings] = useState(read);
  useLayoutEffect(() => {
    keepInView(card.hex);
    uncovered.value = [card.hex];
    return () => void (uncovered.value = []);
  }, []);
  const confirm = async (): Promise<void> => {
    await send({ check: checks(readings) }, asked);
    chosenHex.value = undefined;
  };
  const isWaiting = answered.value === asked;
  const label = isWaiting ? "page-working" : readings === read ? "page-right" : "page-mended";
  return (
    <>
      <h2>{say("page-lesson", { hex: card.hex })}</h2>
      <HexEditor card={card} readings={readings} onMend={setReadings} />
      <div class="row answers">
        <Confirm label={say(label)} disabled={isWaiting} onConfirm={confirm} />
        <button onClick={() => skip("map")}>{say("page-skip")}</button>
      </div>
    </>
  );
}

export function Lesson({ asked }: { asked: Questions }): JSX.Element {
  const { hex, checked, enough } = asked;
  return (
    <section class="stack question" data-question="hex">
      <p class="soft">{say(checked < enough ? "page-lesson-count" : "page-lesson-more", { checked, enough })}</p>
      {hex ? <Hex key={JSON.stringify(hex)} asked={asked} card={hex} /> : <p>{say("page-lesson-none")}</p>}
    </section>
  );
}
