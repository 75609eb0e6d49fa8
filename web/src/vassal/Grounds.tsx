// All that one doubtful verdict rests on, shown together to confirm in one go.

import { batch, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Confirm } from "../controls";
import { frame } from "../map/camera";
import type { Grid } from "../map/grid";
import { BAD, GOOD, line, outlines, through, type Brush } from "../map/paint";
import { spotlight } from "../play/highlight";
import { Refusals } from "../play/Rulings";
import type { AuditedMove, CounterCard, GroundsReply } from "../routes";
import { past } from "../state";
import { say } from "../words";
import { HexEditor } from "./HexEditor";
import { PhaseFields, stepsOf, wholeRow, withRow } from "./Phases";
import { uncovered } from "./pieces";
import { checks, drawReadings, inWords, readingsOf, type Readings } from "./readings";
import { answered, chosenMove, questions, send, settled, skippedMoves } from "./review";
import { confirmed, CounterEditor, idOf, Portrait, summary, type Row } from "./rows";

/** The question on the map, with its hexes as they are mended. */
export const shown = signal<{ asked: GroundsReply; move: AuditedMove; readings: Readings } | undefined>(undefined);
export const mending = signal<string | undefined>(undefined);

export function drawGrounds(brush: Brush, map: Grid): void {
  if (!shown.value) return;
  const { asked, move, readings } = shown.value;
  const hexes = asked.hexes.map(({ hex }) => hex);
  const drops = [move.from ?? [], move.drops].flat();
  spotlight(brush, map, [...new Set([...hexes, ...asked.counters.flatMap(({ hex }) => hex ?? [])])]);
  Object.assign(brush, { strokeStyle: GOOD, lineWidth: 1 }).stroke(outlines(map, hexes));
  brush.setLineDash([1, 6]);
  line(brush, through(drops.map((hex) => map.centre(hex))), BAD, 2);
  brush.setLineDash([]);
  line(brush, outlines(map, drops.slice(0, 1)), GOOD, 2);
  line(brush, outlines(map, drops.slice(-1)), BAD, 2);
  drawReadings(brush, map, asked.hexes, readings);
}

function Counter(props: { card: CounterCard; typed?: Row; onType: (typed: Row) => void }): JSX.Element {
  const { card, typed, onType } = props;
  const roles = questions.value?.roles ?? [];
  if (typed || card.unsure.length > 0)
    return <CounterEditor card={card} typed={typed ?? {}} roles={roles} onType={onType} />;
  return (
    <button class="counter-line" data-cells={JSON.stringify(card.cells)} onClick={() => onType({})}>
      <Portrait card={card} />
      {card.hex} · {summary(card.cells, roles)}
    </button>
  );
}

function Hexes({ asked }: { asked: GroundsReply }): JSX.Element {
  const now = shown.value;
  const card = asked.hexes.find(({ hex }) => hex === mending.value);
  if (!now || asked.hexes.length === 0) return <></>;
  return (
    <>
      <p class="soft">{say("page-grounds-hexes")}</p>
      <div class="row chips" data-readings={JSON.stringify(now.readings)}>
        {asked.hexes.map(({ hex }) => (
          <button
            aria-pressed={card?.hex === hex}
            data-lit={hex}
            onClick={() => (mending.value = card?.hex === hex ? undefined : hex)}
          >
            {hex} {inWords(now.readings[hex])}
          </button>
        ))}
      </div>
      {card && (
        <HexEditor
          key={card.hex}
          card={card}
          readings={now.readings}
          onMend={(readings) => (shown.value = { ...now, readings })}
        />
      )}
    </>
  );
}

export function Grounds({ asked, move }: { asked: GroundsReply; move: AuditedMove }): JSX.Element {
  const [typed, setTyped] = useState<Record<string, Row>>({});
  const [figures, setFigures] = useState(Object.fromEntries(asked.figures.map(({ key, value }) => [key, value])));
  const [phases, setPhases] = useState(asked.phases);
  useLayoutEffect(() => {
    const hexes = asked.hexes.map(({ hex }) => hex);
    batch(() => {
      shown.value = { asked, move, readings: readingsOf(asked.hexes) };
      mending.value = undefined;
      uncovered.value = hexes;
      past.value = move.steps[1] - 1;
      frame([hexes, move.from ?? [], move.drops].flat());
    });
    return () => {
      if (shown.peek()?.asked !== asked) return;
      batch(() => {
        if (past.peek() === move.steps[1] - 1) past.value = undefined;
        shown.value = undefined;
        uncovered.value = [];
      });
    };
  }, []);
  const confirm = async (): Promise<void> => {
    const counters = asked.counters.map(({ cells }) => confirmed(cells, typed[idOf(cells)]));
    await send(
      { check: checks(shown.value?.readings ?? {}), counters, figures, corrections: phases.map(wholeRow) },
      asked,
    );
    settled.value = asked.about;
    chosenMove.value = undefined;
  };
  const leave = (): void =>
    batch(() => {
      skippedMoves.value = [...skippedMoves.value, asked.about];
      chosenMove.value = undefined;
    });
  const isWaiting = answered.value === asked;
  return (
    <section class="stack card question" data-question="grounds">
      <h2>{say("page-grounds")}</h2>
      <b>{move.text}</b>
      <Refusals refusals={move.refusals.slice(0, 1)} />
      <p>{say("page-grounds-hint")}</p>
      <Hexes asked={asked} />
      {asked.counters.map((card) => (
        <Counter
          card={card}
          typed={typed[idOf(card.cells)]}
          onType={(cells) => setTyped({ ...typed, [idOf(card.cells)]: cells })}
        />
      ))}
      {asked.figures.length > 0 && <p class="soft">{say("page-grounds-figures")}</p>}
      {asked.figures.map(({ key, name }) => (
        <label class="row guess">
          <span class="grow">{name}</span>
          <input
            class="number"
            value={figures[key]}
            onInput={(event) => setFigures({ ...figures, [key]: event.currentTarget.value })}
          />
        </label>
      ))}
      {phases.map((row, at) => (
        <div class="row phase soft" role="group" aria-label={stepsOf(row)}>
          <b class="grow">{stepsOf(row)}</b>
          <PhaseFields row={row} onChange={(mended) => setPhases(withRow(phases, at, mended))} />
        </div>
      ))}
      <div class="row answers">
        <Confirm
          label={say(isWaiting ? "page-working" : "page-confirm-all")}
          disabled={isWaiting}
          onConfirm={confirm}
        />
        <button onClick={leave}>{say("page-skip")}</button>
      </div>
    </section>
  );
}
