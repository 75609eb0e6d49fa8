// The chart. It only looks up the engine's answers in the table that it was written with.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import "./chart.css";

export interface Data {
  lang: string;
  words: Record<string, string>;
  rules: string;
  sides: string[];
  classes: string[];
  weathers: string[];
  allowances: number[];
  toggles: string[];
  rows: [string, string][];
  columns: [string, string][];
  cells: Record<string, Record<string, string>>;
  notes: Record<string, string>;
  table: { sortOf: number[]; sorts: number[][]; series: number[][]; answers: number[][]; texts: string[] };
}

const FIRST = { side: 0, class: 1, ma: 7, weather: 0, storm: 0, supply: 0, traits: 0 };
type Choice = typeof FIRST;

/** The choice before a reload. It is kept in the history, as a file on a phone may have no storage. */
function remembered(): Choice {
  return { ...FIRST, ...history.state };
}

function lookUp(data: Data, choice: Choice): string[][] {
  const { sortOf, sorts, series, answers, texts } = data.table;
  const sort = sortOf[((choice.side * data.classes.length + choice.class) << data.toggles.length) + choice.traits];
  const at = ((choice.ma * 2 + choice.supply) * data.weathers.length + choice.weather) * 2 + choice.storm;
  return (sorts[sort ?? -1] ?? []).map((line) =>
    (answers[series[line]?.[at] ?? -1] ?? []).map((text) => texts[text] ?? ""),
  );
}

export function Chart({ data }: { data: Data }): JSX.Element {
  const [choice, setChoice] = useState(remembered);
  const set = (key: keyof Choice, value: number): void => {
    const next = { ...choice, [key]: value };
    history.replaceState(next, "");
    setChoice(next);
  };
  const oneOf = (key: keyof Choice, names: string[]): JSX.Element[] =>
    names.map((name, at) => (
      <button aria-pressed={choice[key] === at} onClick={() => set(key, at)}>
        {name}
      </button>
    ));
  const toggle = (key: keyof Choice, name: string | undefined, bit = 1): JSX.Element => (
    <button aria-pressed={(choice[key] & bit) !== 0} onClick={() => set(key, choice[key] ^ bit)}>
      {name}
    </button>
  );
  const list = (key: keyof Choice, names: (string | number)[]): JSX.Element => (
    <select
      aria-label={data.words[key]}
      value={choice[key]}
      onChange={(event) => set(key, event.currentTarget.selectedIndex)}
    >
      {names.map((name, at) => (
        <option value={at}>{name}</option>
      ))}
    </select>
  );
  const answers = lookUp(data, choice);
  const lit = (part: number): Set<string> => new Set(answers.flatMap((answer) => answer[part]?.split(" ") ?? []));
  const cells = lit(4);
  const notes = lit(5);
  const names = new Map(data.rows);
  return (
    <main class="chart stack">
      <h1>{data.words.title}</h1>
      <div class="pick">
        <span>{data.words.side}</span>
        <div class="row">{oneOf("side", data.sides)}</div>
        <span>{data.words.class}</span>
        <div class="row">
          {list("class", data.classes)}{" "}
          <span>
            {data.words.ma} {list("ma", data.allowances)}
          </span>
        </div>
        <span>{data.words.weather}</span>
        <div class="row">
          {oneOf("weather", data.weathers)}
          {toggle("storm", data.words.storm)}
        </div>
        <span>{data.words.traits}</span>
        <div class="row">
          {toggle("supply", data.words.supply)}
          {data.toggles.map((name, at) => toggle("traits", name, 1 << at))}
        </div>
      </div>
      <div aria-live="polite">
        {answers.map(([kind = "", phase, verdict, why, , , zones]) => (
          <details class={zones ? "" : "barred"} data-kind={kind}>
            <summary>
              <span>
                {names.get(kind)} <span class="soft">· {phase}</span>
              </span>
              <b>{verdict}</b>
              <span class="soft">{why}</span>
            </summary>
            <p class="soft">
              {zones && (
                <b>
                  {data.words.zones}
                  {"\n"}
                </b>
              )}
              {zones}
            </p>
          </details>
        ))}
      </div>
      <h2>{data.words.chart}</h2>
      <p class="soft">{data.words.legend}</p>
      <div class="scroll">
        <table>
          <thead>
            <tr>
              <td />
              {data.columns.map(([, name]) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {data.rows.map(([row, name]) => (
              <tr>
                <th scope="row">{name}</th>
                {data.columns.map(([column]) => (
                  <td class={cells.has(`${row}.${column}`) ? "lit" : ""}>{data.cells[row]?.[column]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <h2>{data.words.notes}</h2>
      <ol>
        {Object.entries(data.notes).map(([number, text]) => (
          <li value={number} class={notes.has(number) ? "lit" : ""}>
            {text}
          </li>
        ))}
      </ol>
      <p class="soft">
        {data.words.footer} {data.rules}
      </p>
    </main>
  );
}
