// The checking of a log in three stages: the map, the counters and the verdicts.

import type { JSX } from "preact";
import { say } from "../words";
import { InPlay } from "./InPlay";
import { Lesson } from "./Lesson";
import { answered, chosenHex, questions, send, skip, stage, STAGES, visited, type Stage } from "./review";
import { Verdicts } from "./Verdicts";

function visit(own: Stage): void {
  chosenHex.value = undefined;
  visited.value = own;
}

async function confirm(check: string[], asked: unknown): Promise<void> {
  await send({ check }, asked);
  chosenHex.value = undefined;
}

export function AuditPanel(): JSX.Element {
  const asked = questions.value;
  return (
    <>
      <nav class="row stages">
        {STAGES.map((own, at) => (
          <button aria-current={stage.value === own} onClick={() => visit(own)}>
            {at + 1}. {say(`page-stage-${own}`)}
          </button>
        ))}
      </nav>
      {!asked && <p class="soft">{say("page-working")}</p>}
      {asked && stage.value === "map" && (
        <Lesson
          asked={asked}
          isWaiting={answered.value === asked}
          onConfirm={(check) => confirm(check, asked)}
          onLeave={() => skip("map")}
        />
      )}
      {asked && stage.value === "counters" && <InPlay asked={asked} />}
      {stage.value === "verdicts" && <Verdicts />}
    </>
  );
}
