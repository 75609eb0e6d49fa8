import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Choose, Dialog, Prompt } from "../controls";
import type { Chances, CheckReply } from "../routes";
import { say } from "../words";
import { Bills } from "./Rulings";

interface Props {
  ruling: CheckReply;
  chances: Chances;
  involved: string[];
  onDecide: (how: { die?: number; result?: string; losses: string[] }) => unknown;
}

export function OverrunDialog({ ruling, chances, involved, onDecide }: Props): JSX.Element {
  const [first, setFirst] = useState<string>();
  const losses = first ? [first] : [];
  return (
    <Dialog title={say("page-overrun", { hex: ruling.path.at(-1) ?? "" })}>
      <p>{chances.text}</p>
      <Bills bills={ruling.bills} />
      <button class="main" onClick={() => onDecide({ losses })}>
        {say("page-roll")}
      </button>
      <p class="soft">{say("page-own-die")}</p>
      <div class="faces">
        {chances.results.map((result, face) => (
          <button onClick={() => onDecide({ die: face + 1, losses })}>
            <b>{face + 1}</b> {result}
          </button>
        ))}
      </div>
      <p class="soft">{say("page-results")}</p>
      <Prompt
        label={say("page-own-result")}
        button={say("page-ok")}
        onText={(result) => onDecide({ result, losses })}
      />
      <div class="row soft">
        {say("page-first-loss")}
        <Choose
          label={say("page-first-loss")}
          blank={say("page-strongest")}
          options={involved}
          name={(id) => id}
          value={first}
          onChoose={setFirst}
        />
      </div>
    </Dialog>
  );
}
