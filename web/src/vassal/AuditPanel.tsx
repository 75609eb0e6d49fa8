// The checking of a log in three stages: the map, the counters and the verdicts.

import type { JSX } from "preact";
import { say } from "../words";
import { InPlay } from "./InPlay";
import { Lesson } from "./Lesson";
import { chosenHex, questions, stage, STAGES, visited, type Stage } from "./review";
import { Verdicts } from "./Verdicts";

function visit(own: Stage): void {
  chosenHex.value = undefined;
  visited.value = own;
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
      {asked && stage.value === "map" && <Lesson asked={asked} />}
      {asked && stage.value === "counters" && <InPlay asked={asked} />}
      {stage.value === "verdicts" && <Verdicts />}
    </>
  );
}
