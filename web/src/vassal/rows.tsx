// A row of the spreadsheet of counters: how it is named, summed up and typed into.

import type { JSX } from "preact";
import type { Request } from "../api";
import { Choose } from "../controls";
import { CLASSES, SIDES } from "../enums";
import type { CounterCard } from "../routes";
import { say } from "../words";
import { pictureOf } from "./pieces";

export type Row = Record<string, string>;
export type Roles = [string, string][];

const KEY = ["name", "face", "image", "palette-id"];
export const COLUMNS = [
  "role",
  "side",
  "class",
  "attack",
  "defense",
  "ma",
  "stacking",
  "traits",
  "command",
  "recovery",
];

export const sure = (text = ""): string => text.replace(/[?\s]+$/, "");
export const guesses = (row: Row): string[] => COLUMNS.filter((column) => (row[column] ?? "") !== sure(row[column]));
export const keyOf = (row: Row): Row => Object.fromEntries(KEY.map((column) => [column, row[column] ?? ""]));
export const idOf = (row: Row): string => JSON.stringify(keyOf(row));
export const nameOf = (row: Row): string => `${row.name || row.image} ${row.face}`.trim();

/** Takes the guesses that were shown as right, but for what the player has typed. */
export function confirmed(row: Row, typed: Row = {}): Request<"counters"> {
  const accept = Object.fromEntries(guesses(row).map((column) => [column, row[column] ?? ""]));
  return { key: keyOf(row), accept, cells: typed };
}

function word(column: string, value: string, roles: Roles): string {
  return column === "role" ? (roles.find(([name]) => name === value)?.[1] ?? value) : say(`${column}-${value}`);
}

/** What a row says, in a line. */
export function summary(row: Row, roles: Roles): string {
  const words = (...columns: string[]): string[] =>
    columns.map((column) => sure(row[column]) && word(column, sure(row[column]), roles));
  if (sure(row.role) !== "unit") return words("role").join() || "?";
  const figures = ["attack", "defense", "ma"].map((column) => sure(row[column]) || "–").join("-");
  const traits = sure(row.traits)
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((trait) => say(`trait-${trait}`).replace(/^trait-/, ""));
  const rest = ["stacking", "command", "recovery"].map(
    (column) => sure(row[column]) && `${say(`field-${column}`)} ${sure(row[column])}`,
  );
  return [figures, ...words("side", "class"), ...traits, ...rest].filter(Boolean).join(" · ");
}

/** A text box shows `value` whenever it is not being typed in. */
export function Cell(props: {
  row: Row;
  column: string;
  value: string;
  roles: Roles;
  onValue: (value: string) => unknown;
}): JSX.Element {
  const { column, value, roles, onValue } = props;
  const label = `${say(`field-${column}`)} ${nameOf(props.row)}`;
  const options = { role: roles.map(([name]) => name), side: SIDES, class: CLASSES }[column];
  return options ? (
    <Choose<string>
      label={label}
      blank="–"
      options={options}
      value={sure(value)}
      name={(name) => word(column, name, roles)}
      onChoose={(name = "") => onValue(name)}
    />
  ) : (
    <input
      aria-label={label}
      size={column === "traits" ? 12 : 2}
      inputMode={column === "traits" ? "text" : "numeric"}
      ref={(input) => void (input && input !== document.activeElement && (input.value = value))}
      onChange={(event) => onValue(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
    />
  );
}

export function Portrait({ card }: { card: CounterCard }): JSX.Element {
  const src = pictureOf(card.picture)?.src;
  const name = nameOf(card.cells);
  return src ? <img class="portrait" src={src} alt={name} title={name} /> : <span class="portrait soft">{name}</span>;
}

/** A counter's picture beside the cells that matter for what it is. */
export function CounterEditor(props: {
  card: CounterCard;
  typed: Row;
  roles: Roles;
  onType: (typed: Row) => void;
}): JSX.Element {
  const { card, typed, roles } = props;
  const value = (column: string): string => typed[column] ?? sure(card.cells[column]);
  const isHq = /\b(hq|qg)\b/i.test(value("traits"));
  const columns = value("role") === "unit" ? COLUMNS.slice(0, isHq ? undefined : -2) : ["role"];
  return (
    <div class="counter-editor" data-counter={nameOf(card.cells)} data-cells={JSON.stringify(card.cells)}>
      <Portrait card={card} />
      <div class="row">
        <b class="whole">{nameOf(card.cells)}</b>
        {columns.map((column) => (
          <label
            key={column}
            class={card.unsure.includes(column) && !(column in typed) ? "guess" : ""}
            data-column={column}
          >
            <small>{say(`field-${column}`)}</small>
            <Cell
              row={card.cells}
              column={column}
              value={value(column)}
              roles={roles}
              onValue={(text) => props.onType({ ...typed, [column]: text })}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
