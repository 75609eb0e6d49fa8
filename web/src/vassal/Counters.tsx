// The spreadsheet of a module's counters, with each one's picture beside its row.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, type Reply } from "../api";
import { Choose } from "../controls";
import { CLASSES, SIDES } from "../enums";
import { changed, scenario, view } from "../state";
import { lang, say } from "../words";

type Row = Record<string, string>;
const FIGURES = ["attack", "defense", "ma", "stacking", "command", "recovery"];
const COLUMNS = ["role", "side", "class", ...FIGURES.slice(0, 4), "traits", ...FIGURES.slice(4)];
const PAGE = 50;

const sure = (text = ""): string => text.replace(/[?\s]+$/, "");
const guesses = (row: Row): string[] => COLUMNS.filter((column) => row[column] !== sure(row[column]));
const unsettled = (row: Row): boolean => guesses(row).length > 0 || !row.role || (row.role === "unit" && !row.ma);

/** Changes are sent one after another, so that quick typing is saved in order. */
let queue: Promise<unknown> = Promise.resolve();

export function Counters(): JSX.Element {
  const [sheet, setSheet] = useState<Reply<"counters">>();
  const [images, setImages] = useState<Reply<"images">>({});
  const [filter, setFilter] = useState({ text: "", unsettled: false, count: PAGE, additions: 0 });
  // Chosen once for each filter, so that a row does not vanish as it is filled in.
  const [listed, setListed] = useState<number[]>([]);
  const context = { scenario: scenario.value };

  useEffect(() => {
    void call("counters", {}, context).then(async (loaded) => {
      const fits = (row: Row): boolean =>
        `${row.name} ${row.image}`.toLowerCase().includes(filter.text.toLowerCase()) &&
        (!filter.unsettled || unsettled(row));
      const rows = loaded.rows.flatMap((row, at) => (fits(row) ? [at] : []));
      setSheet(loaded);
      setListed(rows);
      const names = rows.slice(filter.count - PAGE, filter.count).map((at) => loaded.rows[at]?.image ?? "");
      const more = await call("images", { names }, context);
      setImages((had) => ({ ...had, ...more }));
    });
  }, [filter, lang.value, scenario.value]);

  const inTurn = async (change: () => Promise<Reply<"counters">>): Promise<void> => {
    const sent = queue.then(change);
    queue = sent.catch(() => undefined);
    setSheet(await sent);
    changed();
  };
  const save = (row: number, cells: Row): Promise<void> => inTurn(() => call("counters", { row, cells }, context));
  const confirm = (row: number, shown: Row): Promise<void> =>
    inTurn(async () => {
      // A value typed just before the click is saved by now, and its old guess must not replace it.
      const saved = await call("counters", {}, context);
      const untouched = guesses(shown).filter((column) => saved.rows[row]?.[column] === shown[column]);
      const cells = Object.fromEntries(untouched.map((column) => [column, sure(shown[column])]));
      return call("counters", { row, cells }, context);
    });
  const addNew = async (): Promise<void> => {
    await call("vassal-init", { with: { save: scenario.value } }, context);
    setFilter({ ...filter, additions: filter.additions + 1 });
  };
  const roles = new Map(sheet?.roles);
  const lists: Record<string, readonly string[]> = { role: [...roles.keys()], side: SIDES, class: CLASSES };
  const cell = (at: number, row: Row, column: string): JSX.Element => {
    const label = `${say(`field-${column}`)} ${row.name} ${row.face}`.trim();
    const options = lists[column];
    return options ? (
      <Choose
        label={label}
        blank="–"
        options={options}
        value={sure(row[column])}
        name={(name) => (column === "role" ? (roles.get(name) ?? name) : say(`${column}-${name}`))}
        onChoose={(name = "") => save(at, { [column]: name })}
      />
    ) : (
      <input
        aria-label={label}
        size={column === "traits" ? 12 : 2}
        ref={(input) => void (input && input !== document.activeElement && (input.value = row[column] ?? ""))}
        onChange={(event) => save(at, { [column]: event.currentTarget.value })}
      />
    );
  };
  return (
    <div class="counters stack">
      <p class="soft">
        {say("page-counters-hint")} {sheet && say("page-saved", { file: sheet.file })}
      </p>
      <div class="row">
        <input
          aria-label={say("field-name")}
          placeholder={say("field-name")}
          onInput={(event) => setFilter({ ...filter, count: PAGE, text: event.currentTarget.value })}
        />
        <button
          aria-pressed={filter.unsettled}
          onClick={() => setFilter({ ...filter, count: PAGE, unsettled: !filter.unsettled })}
        >
          {say("page-unsettled", { count: sheet?.rows.filter(unsettled).length ?? 0 })}
        </button>
        {view.value?.["is-vassal"] && <button onClick={addNew}>{say("page-add-counters")}</button>}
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
          {listed.slice(0, filter.count).map((at) => {
            const row = sheet?.rows[at] ?? {};
            return (
              <tr key={at}>
                <td>{images[row.image ?? ""] && <img src={images[row.image ?? ""]} alt={row.image} />}</td>
                <th scope="row">
                  {row.name || row.image} <span class="soft">{row.face}</span>
                </th>
                {COLUMNS.map((column) => (
                  <td class={guesses(row).includes(column) ? "guess" : ""}>{cell(at, row, column)}</td>
                ))}
                <td>
                  <button disabled={guesses(row).length === 0} onClick={() => confirm(at, row)}>
                    {say("page-confirm-row")}
                  </button>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {listed.length > filter.count && (
        <button onClick={() => setFilter({ ...filter, count: filter.count + PAGE })}>{say("page-more")}</button>
      )}
    </div>
  );
}
