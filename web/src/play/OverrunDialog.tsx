import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Choose, Confirm, Dialog, Lines } from "../controls";
import type { Chances, CheckReply } from "../routes";
import { say } from "../words";
import { Bills } from "./Rulings";

const STEPS = ["0", "1", "2", "3", "4"];

interface Props {
  ruling: CheckReply;
  chances: Chances;
  involved: string[];
  onDecide: (how: { die?: number; result?: string; losses: string[] }) => unknown;
  onTurnUp: () => unknown;
  /** The players choose ezoc's own table. */
  onStandIn: () => unknown;
}

function FromCard({ isMain, onResult }: { isMain: boolean; onResult: (result: string) => unknown }): JSX.Element {
  const [lost, setLost] = useState({ attacker: "0", defender: "0" });
  return (
    <>
      <h3>{say("page-own-result")}</h3>
      <div class="fields">
        {(["attacker", "defender"] as const).map((who) => (
          <label>
            {say(`page-${who}-loses`)}
            <Choose
              label={say(`page-${who}-loses`)}
              options={STEPS}
              name={(count) => count}
              value={lost[who]}
              onChoose={(count = "0") => setLost({ ...lost, [who]: count })}
            />
          </label>
        ))}
      </div>
      <div class="row">
        {Object.entries({ S: "page-success", F: "page-failure" }).map(([letter, label]) => (
          <button
            class={isMain ? "main grow" : "grow"}
            onClick={() => onResult(`${letter}${lost.attacker}/${lost.defender}`)}
          >
            {say(label)}
          </button>
        ))}
      </div>
    </>
  );
}

function OnTable({ chances, onDie }: { chances: Chances; onDie: (die?: number) => unknown }): JSX.Element {
  return (
    <>
      <p>{chances.text}</p>
      <Confirm label={say("page-roll")} onConfirm={() => onDie()} />
      <p class="soft">{say("page-own-die")}</p>
      <div class="faces">
        {chances.results.map((result, face) => (
          <button onClick={() => onDie(face + 1)}>
            <b>{face + 1}</b> {result}
          </button>
        ))}
      </div>
      <p class="soft">{say("page-results")}</p>
    </>
  );
}

export function OverrunDialog({ ruling, chances, involved, onDecide, onTurnUp, onStandIn }: Props): JSX.Element {
  const [first, setFirst] = useState<string>();
  const losses = first ? [first] : [];
  const needsResult = chances["needs-result"];
  return (
    <Dialog title={say("page-overrun", { hex: ruling.path.at(-1) ?? "" })}>
      <Lines lines={chances["for-card"]} />
      {chances.untried ? (
        <Confirm label={say("page-turn-up")} onConfirm={onTurnUp} />
      ) : (
        <>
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
          {!needsResult && <OnTable chances={chances} onDie={(die) => onDecide({ die, losses })} />}
          <FromCard isMain={needsResult} onResult={(result) => onDecide({ result, losses })} />
          {needsResult && <p class="soft">{say("page-no-table")}</p>}
          {needsResult && <button onClick={onStandIn}>{say("page-use-stand-in")}</button>}
        </>
      )}
      <Bills bills={ruling.bills} />
    </Dialog>
  );
}
