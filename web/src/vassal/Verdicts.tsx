// A log's verdicts, the question that settles the next doubtful one, and stepping through them.

import { batch, computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { download, fetchFile } from "../api";
import { Lines } from "../controls";
import { centreOn } from "../map/camera";
import type { Tool } from "../map/gestures";
import { BAD, GOOD, line, outlines } from "../map/paint";
import { route } from "../play/highlight";
import { Refusals } from "../play/Rulings";
import type { AuditedMove, AuditReply } from "../routes";
import { past, scenario, tab } from "../state";
import { capital, cost, say } from "../words";
import { drawGrounds, Grounds, mending, shown } from "./Grounds";
import { Phases } from "./Phases";
import { about, audit, chosenMove, digest, grounds, isSame, settled, skippedMoves } from "./review";

const SIGNS = { illegal: "✗", doubtful: "?", "not-judged": "–", "legal-by-route": "✓", legal: "✓" };

const faultsOnly = signal(false);
const listed = computed(() =>
  (audit.value?.moves ?? []).filter(({ verdict }) => !faultsOnly.value || ["illegal", "doubtful"].includes(verdict)),
);
/** The player has stepped away from the question to look at another move. */
const isBrowsing = computed(() => shown.value?.move.steps[1] !== (past.value ?? -1) + 1);
/** All the moves that end in the step in view: a stack has one for each unit. */
const inView = computed(
  () => new Set(isBrowsing.value ? listed.value.filter(({ steps }) => steps[1] === past.value) : []),
);

function goTo(step: number): void {
  past.value = step;
  const hex = listed.value.find(({ steps }) => steps[1] === step)?.drops.at(-1);
  if (hex) centreOn(hex);
}

/** Goes to the next or the last step that did something, or that has a fault. */
function step(by: 1 | -1): void {
  const now = past.value ?? (by > 0 ? 0 : (audit.value?.steps ?? 0) + 1);
  const all = [0, ...(digest.value?.happenings ?? []).map(({ step }) => step)];
  const steps = faultsOnly.value ? listed.value.map(({ steps }) => steps[1]) : all;
  const to = by > 0 ? steps.find((step) => step > now) : steps.findLast((step) => step < now);
  if (to !== undefined) goTo(to);
}

export const auditor: Tool = {
  click(hex) {
    if (!isBrowsing.value) return (mending.value = hex);
    const move = listed.value.findLast(({ drops }) => drops.at(-1) === hex);
    return move && goTo(move.steps[1]);
  },
  draw(brush, map) {
    if (!isBrowsing.value) return drawGrounds(brush, map);
    for (const move of inView.value) {
      if (move.from) route(brush, map, [move.from, ...move.path], move.refusals);
      line(brush, outlines(map, move.from ? [move.from] : []), GOOD, 3);
      line(brush, outlines(map, move.drops), move.verdict === "illegal" ? BAD : GOOD, 5);
    }
  },
  keys: { "[": () => step(-1), "]": () => step(1) },
};

function Line({ move, isOpen = false }: { move: AuditedMove; isOpen?: boolean }): JSX.Element {
  return (
    <button class={move.verdict} aria-pressed={isOpen} onClick={() => goTo(move.steps[1])}>
      <b>
        {SIGNS[move.verdict]} {move.steps[1]}
      </b>{" "}
      {move.text} · {say(`verdict-${move.verdict}`)}
    </button>
  );
}

function Reasons({ move }: { move: AuditedMove }): JSX.Element {
  const card = useRef<HTMLDivElement>(null);
  const isFirst = [...inView.value][0] === move;
  useLayoutEffect(() => void (isFirst && card.current?.parentElement?.scrollIntoView({ block: "center" })), []);
  return (
    <div ref={card} class="stack card" role="status">
      {move.kind && move.cost !== null && (
        <p>
          {capital(say("audit-route", { kind: say(`kind-${move.kind}`), cost: cost(move.kind, move.cost) }))} (
          {move.path.join(" ")})
        </p>
      )}
      <Refusals refusals={move.refusals} />
      <Lines lines={move.remarks} />
      <Lines lines={move.assumes.map(({ text }) => text)} style="soft" />
      {move.verdict === "doubtful" && (
        <button onClick={() => (chosenMove.value = about(move))}>{say("page-settle")}</button>
      )}
    </div>
  );
}

function Move({ move, isOpen }: { move: AuditedMove; isOpen: boolean }): JSX.Element {
  return (
    <div class="stack move" data-unit={move.unit} data-phase={move.phase} data-verdict={move.verdict}>
      <Line move={move} isOpen={isOpen} />
      {isOpen && <Reasons move={move} />}
    </div>
  );
}

function Question({ reply }: { reply: AuditReply }): JSX.Element {
  const asked = grounds.value;
  const move = asked && reply.moves.find((move) => isSame(about(move), asked.about));
  const last = reply.moves.find((move) => isSame(about(move), settled.value));
  const count = skippedMoves.value.length;
  const askAgain = (): void =>
    batch(() => {
      skippedMoves.value = [];
      chosenMove.value = undefined;
    });
  return (
    <>
      {last && last !== move && <Line move={last} />}
      {asked && move && <Grounds key={JSON.stringify([asked, chosenMove.value])} asked={asked} move={move} />}
      {asked === undefined && <p class="soft">{say("page-working")}</p>}
      {asked === null && (
        <div class="row soft" data-question="none">
          {say(chosenMove.value ? "page-nothing-settles" : "page-nothing-to-ask")}
          {(count > 0 || chosenMove.value) && <button onClick={askAgain}>{say("page-ask-again")}</button>}
        </div>
      )}
    </>
  );
}

async function hand(asLog: boolean): Promise<void> {
  download(await fetchFile("vassal-report", { "as-log": asLog }, { scenario: scenario.value }));
}

export function Verdicts(): JSX.Element {
  const reply = audit.value;
  if (!reply) return <p class="soft">{say("page-working")}</p>;
  const showSupply = (step: number | null): void =>
    batch(() => {
      past.value = step ?? undefined;
      tab.value = "supply";
    });
  // One turn stands for all, so that a long log's verdicts stay in view. The Supply tab has the others.
  const check = reply.supply.find(({ slips }) => slips.length > 0) ?? reply.supply[0];
  const supply = check && <button onClick={() => showSupply(check.step)}>{check.summary}</button>;
  const closing = <Lines lines={[...reply.warnings, ...reply.assumes].map(({ text }) => text)} style="soft" />;
  if (reply.steps === 0)
    return (
      <section class="stack log" data-question="none">
        <p>{say("page-save-ready")}</p>
        <Phases reply={reply} />
        {supply}
        {closing}
      </section>
    );
  const happenings = digest.value?.happenings.filter(({ step }) => step === past.value && isBrowsing.value) ?? [];
  return (
    <section class="stack log">
      <h2>{reply.summary}</h2>
      <Question reply={reply} />
      <Phases reply={reply} />
      {supply}
      <Lines lines={[...reply["undone-rolls"].map(({ text }) => text), ...reply.remarks]} style="bad" />
      <div class="row">
        <button onClick={() => hand(false)}>{say("page-audit-page")}</button>
        <button onClick={() => hand(true)}>{say("page-audit-log")}</button>
      </div>
      <div class="row stepper">
        <button class="repeats" onClick={() => step(-1)}>
          {say("page-earlier")} <kbd>[</kbd>
        </button>
        <button class="repeats" onClick={() => step(1)}>
          {say("page-later")} <kbd>]</kbd>
        </button>
        <button aria-pressed={faultsOnly.value} onClick={() => (faultsOnly.value = !faultsOnly.value)}>
          {say("page-faults-only")}
        </button>
        <Lines lines={happenings.map(({ text }) => text)} style="banner whole" />
      </div>
      {listed.value.map((move) => (
        <Move key={about(move).join()} move={move} isOpen={inView.value.has(move)} />
      ))}
      {closing}
    </section>
  );
}
