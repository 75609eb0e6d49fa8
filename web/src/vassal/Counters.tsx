// The whole spreadsheet of a module's counters, with each one's picture beside its row.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, type Reply, type Request } from "../api";
import { Queue } from "../queue";
import { answer, changed, report, scenario, tab } from "../state";
import { say } from "../words";
import { Cell, COLUMNS, confirmed, guesses, idOf, keyOf, type Row } from "./rows";

const PAGE = 50;

const unsettled = (row: Row): boolean => guesses(row).length > 0 || !row.role || (row.role === "unit" && !row.ma);
const sheet = answer("counters", () => (tab.value === "counters" ? {} : undefined), true);

/** Changes are sent one after another, so that quick typing is saved in order. */
const queue = new Queue();

/** Whether or not it is taken, the sheet is read again, and so shows what is saved. */
function save(change: Request<"counters">): void {
  const context = { scenario: scenario.value };
  const sent = queue.add(() => call("counters", change, context));
  void sent.catch(report).finally(changed);
}

export function Counters(): JSX.Element {
  const [images, setImages] = useState<Reply<"images">>({});
  const [text, setText] = useState("");
  const [count, setCount] = useState(PAGE);
  // Chosen once, so that a row does not vanish as it is filled in.
  const [only, setOnly] = useState<Set<string>>();
  const { rows = [], roles = [], file } = sheet.value ?? {};
  const fits = (row: Row): boolean =>
    `${row.name} ${row.image}`.toLowerCase().includes(text.toLowerCase()) && (only?.has(idOf(row)) ?? true);
  const listed = rows.filter(fits);
  const names = listed.slice(0, count).flatMap(({ image }) => (image && !(image in images) ? [image] : []));
  useEffect(() => {
    const asked = names.slice(0, PAGE);
    if (asked.length === 0) return;
    const none = Object.fromEntries(asked.map((name) => [name, ""]));
    void call("images", { names: asked }, { scenario: scenario.value }).then((more) =>
      setImages((had) => ({ ...had, ...none, ...more })),
    );
  }, [names.join()]);
  return (
    <div class="counters stack">
      <p class="soft">
        {say("page-counters-hint")} {file && say("page-saved", { file })}
      </p>
      <div class="row">
        <input
          aria-label={say("field-name")}
          placeholder={say("field-name")}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button
          aria-pressed={Boolean(only)}
          onClick={() => setOnly(only ? undefined : new Set(rows.filter(unsettled).map(idOf)))}
        >
          {say("page-unsettled", { count: rows.filter(unsettled).length })}
        </button>
      </div>
      <table>
        <thead>
          <tr>
            {["image", "name", ...COLUMNS].map((column) => (
              <th scope="col">{say(`field-${column}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {listed.slice(0, count).map((row) => (
            <tr key={idOf(row)}>
              <td>{images[row.image ?? ""] && <img src={images[row.image ?? ""]} alt={row.image} />}</td>
              <th scope="row">
                {row.name || row.image} <span class="soft">{row.face}</span>
              </th>
              {COLUMNS.map((column) => (
                <td class={guesses(row).includes(column) ? "guess" : ""} data-heading={say(`field-${column}`)}>
                  <Cell
                    row={row}
                    column={column}
                    value={row[column] ?? ""}
                    roles={roles}
                    onValue={(value) => save({ key: keyOf(row), cells: { [column]: value } })}
                  />
                </td>
              ))}
              <td>
                <button disabled={guesses(row).length === 0} onClick={() => save(confirmed(row))}>
                  {say("page-confirm-row")}
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {listed.length > count && <button onClick={() => setCount(count + PAGE)}>{say("page-more")}</button>}
    </div>
  );
}
