// A log's phases and weather. Each correction is saved beside the log, and speaks of its own steps alone.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Choose } from "../controls";
import { PHASES, WEATHERS } from "../enums";
import type { AuditedPhase, AuditReply, Correction } from "../routes";
import { past } from "../state";
import { capital, say } from "../words";
import { send } from "./review";

const phaseName = (phase: string): string => capital(say(`phase-${phase}`));
const isGuess = (row: AuditedPhase): boolean => [row.source, row["weather-source"]].includes("inferred");

function weatherOf(row: AuditedPhase): Correction {
  return { steps: row.steps, weather: row.weather, storm: row.storm, "lingering-mud": row["lingering-mud"] };
}

export function wholeRow(row: AuditedPhase): Correction {
  return { ...weatherOf(row), phase: row.phase };
}

/** Puts a mended row among others. A turn has one weather, so the rest of its turn takes that too. */
export function withRow(rows: AuditedPhase[], at: number, mended: AuditedPhase): AuditedPhase[] {
  const place = (row?: AuditedPhase): number => PHASES.findIndex((phase) => phase === row?.phase);
  const opensTurn = rows.map((row, at) => place(row) < place(rows[at - 1]));
  const turnOf = (at: number): number => opensTurn.lastIndexOf(true, at);
  const weather = { weather: mended.weather, storm: mended.storm, "lingering-mud": mended["lingering-mud"] };
  const isPhaseMended = mended.phase !== rows[at]?.phase;
  const sharesWeather = (other: number): boolean => !isPhaseMended && turnOf(other) === turnOf(at);
  return rows.map((row, other) => (sharesWeather(other) ? { ...row, ...weather } : row)).with(at, mended);
}

export function stepsOf({ steps: [first, last] }: AuditedPhase): string {
  return say("page-steps", { first, last });
}

/** `onChange` is given the row as it now is, and the correction that says only what has changed. */
export function PhaseFields(props: {
  row: AuditedPhase;
  onChange: (row: AuditedPhase, change: Correction) => unknown;
}): JSX.Element {
  const { row, onChange } = props;
  const setWeather = (change: Partial<AuditedPhase>): unknown =>
    onChange({ ...row, ...change }, weatherOf({ ...row, ...change }));
  const flag = (name: "storm" | "lingering-mud", label: string): JSX.Element => (
    <label>
      <input type="checkbox" checked={row[name]} onChange={() => setWeather({ [name]: !row[name] })} /> {say(label)}
    </label>
  );
  return (
    <>
      <span class={`whole ${row.source === "inferred" ? "guess" : ""}`} title={say(`source-${row.source}`)}>
        <Choose
          label={say("page-phase")}
          options={PHASES}
          name={phaseName}
          value={row.phase}
          onChoose={(phase = row.phase) => onChange({ ...row, phase }, { steps: row.steps, phase })}
        />
      </span>
      <span class={row["weather-source"] === "inferred" ? "guess" : ""} title={say(`source-${row["weather-source"]}`)}>
        <Choose
          label={say("page-weather")}
          options={WEATHERS}
          name={(name) => say(`weather-${name}`)}
          value={row.weather}
          onChoose={(weather = row.weather) => setWeather({ weather, "lingering-mud": false })}
        />
      </span>
      {flag("storm", "column-storm")}
      {row.weather === "dry" && flag("lingering-mud", "lingering-mud")}
    </>
  );
}

export function Phases({ reply }: { reply: AuditReply }): JSX.Element {
  // Until a reply knows of every change, a row shows what was sent, so that a second change builds on the first.
  const [sent, setSent] = useState<Record<string, AuditedPhase | undefined>>({});
  const unsaved = useRef(0);
  useLayoutEffect(() => {
    if (unsaved.current === 0) setSent({});
  }, [reply]);
  const asSent = (row: AuditedPhase): AuditedPhase => sent[String(row.steps)] ?? row;
  const correct = (change: Correction, row?: AuditedPhase): Promise<void> => {
    setSent({ ...sent, [String(change.steps)]: row });
    unsaved.current++;
    // The map and the header then show the steps that were corrected.
    const [first = 1, last = 1] = change.steps ?? [];
    if (first > reply.steps) past.value = undefined;
    else if (past.value === undefined || past.value < first || past.value > last) past.value = last;
    return send({ corrections: [change] }).finally(() => unsaved.current--);
  };
  const line = (row: AuditedPhase, title: string): JSX.Element => (
    <div class="row phase" key={row.steps[0]} role="group" aria-label={title}>
      <b class="grow">{title}</b>
      {isGuess(row) && <button onClick={() => correct(wholeRow(asSent(row)))}>{say("page-confirm-row")}</button>}
      {[row.source, row["weather-source"]].includes("given") && (
        <button onClick={() => correct({ steps: row.steps, forget: true })}>{say("page-forget")}</button>
      )}
      <PhaseFields row={asSent(row)} onChange={(row, change) => correct(change, row)} />
    </div>
  );
  const step = past.value ?? 0;
  const split = reply.phases.find(({ steps }) => steps[0] < step && step <= steps[1]);
  const count = reply.phases.filter(isGuess).length;
  return (
    <details class="soft" open={reply.steps === 0 || undefined}>
      <summary>
        {say("page-phases")}
        {count > 0 && ` · ${say("page-guesses", { count })}`}
      </summary>
      {reply.phases.map((row) => line(row, stepsOf(row)))}
      {line(reply.next, say(reply.steps === 0 ? "page-in-save" : "page-after-log"))}
      {split && (
        <Choose
          label={say("page-phase-here", { step })}
          blank={say("page-phase-here", { step })}
          options={PHASES}
          name={phaseName}
          onChoose={(phase) => phase && correct({ steps: [step, split.steps[1]], phase })}
        />
      )}
    </details>
  );
}
