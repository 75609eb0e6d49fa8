// A game's actions, to step through on the map.
import { batch, computed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FileButton, Lines } from "../controls";
import { reveal } from "../map/camera";
import type { Tool } from "../map/gestures";
import { arrow, BAD, GOOD, line, outlines } from "../map/paint";
import type { LogEntry } from "../routes";
import { answer, past, tab, view } from "../state";
import { capital, say } from "../words";
import { verify } from "./VerifyDialog";

/** A long game is shown a page at a time, round the action in view. */
const PAGE = 200;

const isReading = computed(() => tab.value === "log" && view.value?.["is-game"]);
const log = answer("log", () => (isReading.value ? {} : undefined), true);

function show(action: number): void {
  batch(() => {
    tab.value = "log";
    past.value = action < (view.value?.now.actions ?? 0) ? Math.max(0, action) : undefined;
  });
}

export function step(by: number): void {
  if (view.value?.["is-game"]) show((past.value ?? view.value.now.actions) + by);
}

/** As text, it is the same while the action is, so that the map moves only once. */
const scene = computed(() => {
  const last = isReading.value ? view.value?.last : undefined;
  return last ? [last.action, ...last.trail, ...last.hexes].join("\n") : "";
});
scene.subscribe((text) => reveal(text.split("\n").slice(1)));

export const chronicler: Tool = {
  click(hex = "") {
    const entry = log.value?.actions.findLast(({ trail, hexes }) => [...trail, ...hexes].includes(hex));
    return entry && show(entry.action);
  },
  draw(brush, map) {
    const { trail = [], hexes = [] } = view.value?.last ?? {};
    line(brush, outlines(map, hexes, 0.95), BAD, 4);
    line(brush, outlines(map, trail.slice(0, 1), 0.95), GOOD, 3);
    line(brush, arrow(trail.map((hex) => map.centre(hex))), GOOD, 5);
    brush.canvas.dataset.trail = trail.join(" ");
  },
  keys: {},
};

/** The side whose half of the turn a phase is in. A side reacts in the other's. */
function halfOf(phase: string): string {
  return phase.startsWith("axis") === phase.endsWith("reaction") ? "soviet" : "axis";
}

/** The first action of the latest half turn of the side that is not to play. */
function opponentsFirst(actions: LogEntry[], now: string): LogEntry | undefined {
  const last = actions.findLast(({ phase }) => !now.startsWith(halfOf(phase)));
  return actions.find(({ turn, phase }) => turn === last?.turn && halfOf(phase) === halfOf(last.phase));
}

/** The phase that the game is really in, as the view may be of its past. */
const present = answer("show", () => (isReading.value ? {} : undefined), true);

function Stepper({ actions, shown }: { actions: LogEntry[]; shown: number }): JSX.Element {
  const first = present.value && opponentsFirst(actions, present.value.phase);
  const last = view.value?.last;
  return (
    <div class="stack stepper">
      {first && (
        <button class="main answer" onClick={() => show(first.action)}>
          {say("page-replay", { side: say(`side-${halfOf(first.phase)}`), turn: first.turn })}
        </button>
      )}
      <div class="row">
        <button class="repeats grow" disabled={shown === 0} onClick={() => step(-1)}>
          {say("page-earlier")}
          <kbd>[</kbd>
        </button>
        <button class="repeats grow" disabled={past.value === undefined} onClick={() => step(1)}>
          {say("page-later")}
          <kbd>]</kbd>
        </button>
      </div>
      <div class="card" role="status">
        <Lines lines={last ? [`${last.action}. ${last.account.join(" ")}`] : [say("page-start")]} />
      </div>
    </div>
  );
}

export function LogPanel(): JSX.Element {
  const actions = log.value?.actions ?? [];
  const shown = past.value ?? actions.length;
  const list = useRef<HTMLDivElement>(null);
  const follow = (): void => list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  useLayoutEffect(
    () => void (list.current && list.current.scrollHeight > list.current.clientHeight && follow()),
    [shown],
  );
  const heading = (entry?: LogEntry): string | undefined =>
    entry && `${say("log-heading", { turn: entry.turn })} · ${capital(say(`phase-${entry.phase}`))}`;
  const listed = actions.slice(Math.max(0, shown - PAGE), shown + PAGE);
  return (
    <>
      <Stepper actions={actions} shown={shown} />
      <div ref={list} class="stack log scrolls">
        <button aria-pressed={shown === 0} onClick={() => show(0)}>
          {say("page-start")}
        </button>
        {listed.map((entry, at) => (
          <>
            {heading(entry) !== heading(listed[at - 1]) && <h3>{heading(entry)}</h3>}
            <button
              class={entry.undone ? "undone" : ""}
              aria-pressed={entry.action === shown}
              onClick={() => show(entry.action)}
            >
              <b>{entry.action}</b> {entry.account.join(" ")}
            </button>
          </>
        ))}
      </div>
      <div class="row foot">
        <button onClick={() => verify()}>{say("page-verify")}</button>
        <FileButton label={say("page-verify-since")} onFile={verify} />
      </div>
    </>
  );
}
