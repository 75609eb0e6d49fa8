// A VASSAL log: its phases to confirm, its verdicts, and stepping through it.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { call, download, type Request } from "../api";
import { Choose, Lines } from "../controls";
import { PHASES, WEATHERS } from "../enums";
import { centreOn } from "../map/camera";
import type { Tool } from "../map/MapView";
import { BAD, GOOD, line, outlines } from "../map/paint";
import { route } from "../play/highlight";
import { Refusals } from "../play/Rulings";
import type { AuditedMove, AuditedPhase } from "../routes";
import { answer, grid, past, scenario, tab } from "../state";
import { capital, figure, say } from "../words";

const SIGNS = { illegal: "✗", doubtful: "?", "not-judged": "–", "legal-by-route": "✓", legal: "✓" };
const SHOWN = 300;

const known = signal<Request<"vassal-audit">>({});
const faultsOnly = signal(false);
const picked = signal<AuditedMove | undefined>(undefined);
grid.subscribe(() => ([known.value, picked.value] = [{}, undefined]));

const asked = computed(() => tab.value === "audit");
const audit = answer("vassal-audit", () => (asked.value ? known.value : undefined), true);
const digest = answer("vassal-log", () => (asked.value ? {} : undefined), true);
const moves = computed(() =>
  (audit.value?.moves ?? []).filter(({ verdict }) => !faultsOnly.value || ["illegal", "doubtful"].includes(verdict)),
);

function pick(move: AuditedMove): void {
  [picked.value, past.value] = [move, move.steps[1]];
  centreOn(move.drops.at(-1) ?? "");
}

/** Goes to the next or the last step that did something. */
function step(by: 1 | -1): void {
  const now = past.value ?? audit.value?.steps ?? 0;
  const steps = [0, ...(digest.value?.happenings ?? []).map(({ step }) => step)];
  const to = by > 0 ? steps.find((step) => step > now) : steps.findLast((step) => step < now);
  const move = audit.value?.moves.find(({ steps }) => steps[1] === to);
  if (move) pick(move);
  else if (to !== undefined) [picked.value, past.value] = [undefined, to];
}

export const auditor: Tool = {
  click(hex) {
    const move = audit.value?.moves.findLast(({ drops }) => drops.at(-1) === hex);
    if (move) pick(move);
  },
  draw(brush, map) {
    const move = picked.value;
    if (!move || past.value !== move.steps[1]) return;
    if (move.from) route(brush, map, [move.from, ...move.path], move.refusals);
    line(brush, outlines(map, move.from ? [move.from] : []), GOOD, 3);
    line(brush, outlines(map, move.drops), move.verdict === "illegal" ? BAD : GOOD, 5);
  },
  keys: { "[": () => step(-1), "]": () => step(1) },
};

function Phases({ phases }: { phases: AuditedPhase[] }): JSX.Element {
  const all = Object.fromEntries(phases.map(({ steps, phase }) => [steps[0], phase]));
  const set = (from: number, phase?: AuditedPhase["phase"]): void => {
    const others = Object.entries(all).filter(([step]) => Number(step) !== from);
    known.value = { ...known.value, phases: Object.fromEntries(phase ? [...others, [from, phase]] : others) };
  };
  const choice = (from: number, blank: string, value?: AuditedPhase["phase"]): JSX.Element => (
    <Choose
      label={say("page-phase")}
      blank={blank}
      options={PHASES}
      name={(name) => say(`phase-${name}`)}
      value={value}
      onChoose={(phase) => set(from, phase)}
    />
  );
  return (
    <section class="stack soft">
      {phases.map(({ steps, phase, source, weather, "weather-source": weatherSource }) => (
        <div class="phase">
          <b>{steps.join("–")}</b>
          {choice(steps[0], say("page-delete"), phase)}
          <Choose
            label={say("page-weather")}
            options={WEATHERS}
            name={(name) => say(`weather-${name}`)}
            value={weather}
            onChoose={(chosen = weather) =>
              (known.value = { ...known.value, weather: { ...known.value.weather, [steps[0]]: chosen } })
            }
          />
          {[source, weatherSource].includes("inferred") && <b title={say("source-inferred")}>?</b>}
        </div>
      ))}
      {Boolean(past.value) && choice(past.value ?? 1, say("page-phase-here", { step: past.value ?? 1 }))}
      <label>
        <input
          type="checkbox"
          checked={known.value.confirm}
          onChange={() => (known.value = { ...known.value, confirm: !known.value.confirm })}
        />{" "}
        {say("page-confirm-phases")}
      </label>
    </section>
  );
}

function Move({ move }: { move: AuditedMove }): JSX.Element {
  const open = picked.value?.unit === move.unit && past.value === move.steps[1];
  return (
    <>
      <button class={move.verdict} aria-pressed={open} onClick={() => pick(move)}>
        <b>
          {SIGNS[move.verdict]} {move.steps[1]}
        </b>{" "}
        {move.text} · {say(`verdict-${move.verdict}`)}
      </button>
      {open && (
        <div class="stack card" role="status">
          {move.kind && move.cost !== null && (
            <p>
              {capital(say("audit-route", { kind: say(`kind-${move.kind}`), points: figure(move.cost) }))} (
              {move.path.join(" ")})
            </p>
          )}
          <Refusals refusals={move.refusals} />
          <Lines lines={move.remarks} />
          <Lines lines={move.assumes.map(({ text }) => text)} style="soft" />
        </div>
      )}
    </>
  );
}

export function AuditPanel(): JSX.Element {
  const reply = audit.value;
  if (!reply) return <></>;
  const hand = (asLog: boolean) => async (): Promise<void> =>
    download(await call("vassal-report", { audit: known.value, "as-log": asLog }, { scenario: scenario.value }));
  const first = Math.max(0, moves.value.findIndex(({ steps }) => steps[1] >= (past.value ?? 0)) - SHOWN / 2);
  return (
    <section class="stack log">
      <h2>{reply.summary}</h2>
      <Phases phases={reply.phases} />
      <div class="row">
        <button onClick={() => step(-1)}>
          {say("page-earlier")} <kbd>[</kbd>
        </button>
        <button onClick={() => step(1)}>
          {say("page-later")} <kbd>]</kbd>
        </button>
        <button aria-pressed={faultsOnly.value} onClick={() => (faultsOnly.value = !faultsOnly.value)}>
          {say("page-faults-only")}
        </button>
        <button onClick={hand(false)}>{say("page-audit-page")}</button>
        <button onClick={hand(true)}>{say("page-audit-log")}</button>
      </div>
      <Lines
        lines={digest.value?.happenings.filter(({ step }) => step === past.value).map(({ text }) => text) ?? []}
        style="banner"
      />
      <Lines lines={[...reply["undone-rolls"].map(({ text }) => text), ...reply.remarks]} style="bad" />
      {moves.value.slice(first, first + SHOWN).map((move) => (
        <Move move={move} />
      ))}
      <Lines lines={[...reply.warnings, ...reply.assumes].map(({ text }) => text)} style="soft" />
    </section>
  );
}
