// The counters in play: those that ezoc is unsure of, and the rest grouped by what was read.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../controls";
import type { CounterCard, Questions } from "../routes";
import { say } from "../words";
import { answered, send, skip } from "./review";
import { confirmed, CounterEditor, idOf, nameOf, Portrait, summary, type Row } from "./rows";

function grouped(cards: CounterCard[], by: (card: CounterCard) => string): [string, CounterCard[]][] {
  const groups = new Map<string, CounterCard[]>();
  for (const card of cards) groups.set(by(card), [...(groups.get(by(card)) ?? []), card]);
  return [...groups];
}

/** Rows that differ only by their palette ids are one question. */
function Unsure({ asked, cards }: { asked: Questions; cards: CounterCard[] }): JSX.Element {
  const [typed, setTyped] = useState<Row>({});
  const confirm = (): Promise<void> => send({ counters: cards.map(({ cells }) => confirmed(cells, typed)) }, cards[0]);
  return (
    <div class="card stack" data-question="counter">
      <CounterEditor card={cards[0]!} typed={typed} roles={asked.roles} onType={setTyped} />
      <Confirm label={say("page-confirm-row")} disabled={answered.value === cards[0]} onConfirm={confirm} />
    </div>
  );
}

export function InPlay({ asked }: { asked: Questions }): JSX.Element {
  const [doubted, setDoubted] = useState<string[]>([]);
  const isUnsure = (card: CounterCard): boolean => card.unsure.length > 0 || doubted.includes(idOf(card.cells));
  const likeness = ({ cells, picture }: CounterCard): string =>
    JSON.stringify([{ ...cells, "palette-id": "" }, picture]);
  const unsure = grouped(asked.counters.filter(isUnsure), likeness);
  const read = asked.counters.filter((card) => !isUnsure(card));
  const groups = grouped(read, ({ cells }) => summary(cells, asked.roles));
  const bySide = ([line, [card]]: (typeof groups)[number]): string =>
    `${card?.cells.side} ${card?.cells.class} ${line}`;
  groups.sort((first, second) => bySide(first).localeCompare(bySide(second), undefined, { numeric: true }));
  const doubt = (card: CounterCard): void => {
    setDoubted([...doubted, idOf(card.cells)]);
    setTimeout(() =>
      document.querySelector(`[data-counter="${CSS.escape(nameOf(card.cells))}"]`)?.scrollIntoView({ block: "center" }),
    );
  };
  const accept = (): Promise<void> => send({ counters: read.map(({ cells }) => confirmed(cells)) }, asked);
  return (
    <section class="stack question">
      {asked.counters.length === 0 && <p>{say("page-no-counters")}</p>}
      {unsure.length > 0 && <h2>{say("page-unsure-counters")}</h2>}
      <div class="cards wide">
        {unsure.map(([key, cards]) => (
          <Unsure key={key} asked={asked} cards={cards} />
        ))}
      </div>
      <div class="stack" data-question={read.length > 0 ? "groups" : undefined}>
        {read.length > 0 && <h2>{say("page-read-counters")}</h2>}
        <div class="groups">
          {groups.map(([line, cards]) => (
            <figure key={line}>
              {cards.map((card) => (
                <button
                  aria-label={nameOf(card.cells)}
                  data-cells={JSON.stringify(card.cells)}
                  onClick={() => doubt(card)}
                >
                  <Portrait card={card} />
                </button>
              ))}
              <figcaption>{line}</figcaption>
            </figure>
          ))}
        </div>
        <div class="row answers">
          {read.length > 0 && (
            <Confirm label={say("page-accept-counters")} disabled={answered.value === asked} onConfirm={accept} />
          )}
          <button onClick={() => skip("counters")}>{say("page-skip")}</button>
        </div>
      </div>
    </section>
  );
}
