// The weather of the turns after the first: fixed, or by the die.
import type { JSX } from "preact";
import { Choose, Dialog, Field } from "../controls";
import { WEATHERS } from "../enums";
import type { WeatherRow } from "../routes";
import { Refused } from "../transport";
import { capital, outlook, say } from "../words";
import { edit, settings } from "./edit";

const FACES = 10;
const OUTLOOKS = WEATHERS.flatMap((weather) => [weather, `${weather} storm`]);

function change(make: (rows: WeatherRow[]) => WeatherRow[]): Promise<void> {
  return edit(() => settings.value && { edit: "weather-table", rows: make(settings.value["weather-table"]) });
}

/** It covers the turns that are left, or else the next one. */
function withAnother(rows: WeatherRow[]): WeatherRow[] {
  const { weather = "", "first-turn": first, "last-turn": last } = settings.value?.values ?? {};
  const next = Math.max(Number(first), ...rows.map(({ turns }) => turns[1])) + 1;
  return [...rows, { turns: [next, Math.max(next, Number(last))], is: rows.at(-1)?.is ?? [weather] }];
}

function Row({ row, at }: { row: WeatherRow; at: number }): JSX.Element {
  const mend = (make: (row: WeatherRow) => WeatherRow): Promise<void> =>
    change((rows) => rows.map((own, place) => (place === at ? make(own) : own)));
  const setTurn = async (end: number, text: string): Promise<void> => {
    if (!/^\s*\d{1,4}\s*$/.test(text)) throw new Refused([say("want-count", { found: text, least: 1, most: 9999 })]);
    const turn = Number(text);
    // The other end follows, rather than let the row run backwards.
    await mend(({ turns: [first, last], is }) => ({
      turns: end === 0 ? [turn, Math.max(turn, last)] : [Math.min(first, turn), turn],
      is,
    }));
  };
  const isRolled = row.is.length > 1;
  const toggle = (): Promise<void> => mend(({ turns, is }) => ({ turns, is: Array(isRolled ? 1 : FACES).fill(is[0]) }));
  return (
    <div class="stack card" role="group" aria-label={say("page-weather-row", { number: at + 1 })}>
      <div class="row">
        {(["page-from-turn", "page-to-turn"] as const).map((id, end) => (
          <label>
            {say(id)}{" "}
            <Field
              label={say(id)}
              style="number"
              isNumber
              value={String(row.turns[end])}
              onSave={(text) => setTurn(end, text)}
            />
          </label>
        ))}
        <button aria-pressed={isRolled} disabled={new Set(row.is).size > 1} onClick={toggle}>
          {say("page-by-die")}
        </button>
        <span class="grow" />
        <button onClick={() => change((rows) => rows.toSpliced(at, 1))}>{say("page-delete")}</button>
      </div>
      <div class="die-faces soft">
        {row.is.map((result, face) => (
          <label>
            {isRolled && <span>{face + 1}</span>}
            <Choose
              label={isRolled ? say("page-die-face", { face: face + 1 }) : say("page-weather")}
              options={OUTLOOKS}
              name={(text) => capital(outlook(text))}
              value={result}
              onChoose={(chosen = result) => mend(({ turns, is }) => ({ turns, is: is.with(face, chosen) }))}
            />
          </label>
        ))}
      </div>
    </div>
  );
}

export function WeatherTable(): JSX.Element {
  return (
    <Dialog title={say("page-weather-table")} style="wide">
      <p class="soft">{say("page-weather-table-about")}</p>
      {settings.value?.["weather-table"].map((row, at) => (
        <Row row={row} at={at} />
      ))}
      <button onClick={() => change(withAnother)}>{say("page-add-turns")}</button>
    </Dialog>
  );
}
