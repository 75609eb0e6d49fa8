import type { JSX, InputHTMLAttributes } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api";
import { Choose, Dialog } from "../controls";
import { CLASSES, SIDES, STATUSES, TRAITS } from "../enums";
import { context, report, stacks, view } from "../state";
import { say } from "../words";
import { correct, edit } from "./edit";

const FIGURES = ["attack", "defense", "ma", "stacking"] as const;
const FACES = { reduced: "3-2-4", untried: "?-?-4", firing: "8-1-0", "non-op": "0-1-6" };

type Keys = Record<string, string>;

/** A new unit starts as the last one was, since counters come in runs. */
let last: Keys = { side: "axis", class: "foot", attack: "1", defense: "1", ma: "4", stacking: "1" };

export function UnitDialog({ hex }: { hex: string }): JSX.Element {
  const stack = stacks.value.get(hex) ?? [];
  const [id, setId] = useState(stack[0]?.id);
  const [changes, setChanges] = useState<Keys>({});
  const unit = stack.find((unit) => unit.id === id);
  // The map shows the face that is up, and this needs them all.
  const [saved, setSaved] = useState<Keys>();
  useEffect(() => void (id && call("unit-keys", { unit: id }, context.value).then(setSaved, report)), [id]);
  const isGame = view.value?.["is-game"];
  const was: Keys = unit ? { ...(saved?.id === unit.id && saved) } : { ...last, id: "", name: "", hex };
  const keys = { ...was, ...changes };
  const set = (key: string, value = ""): void => setChanges({ ...changes, [key]: value });
  const text = (key: string, more: InputHTMLAttributes<HTMLInputElement> = {}): JSX.Element => (
    <label>
      {say(`field-${key}`)}
      <input {...more} value={keys[key] ?? ""} onInput={(event) => set(key, event.currentTarget.value)} />
    </label>
  );
  const list = (key: string, options: readonly string[]): JSX.Element => (
    <label>
      {say(`field-${key}`)}
      <Choose
        label={say(`field-${key}`)}
        options={options}
        name={(name) => say(`${key}-${name}`)}
        value={keys[key]}
        onChoose={(name) => set(key, name)}
      />
    </label>
  );
  const words = (key: string, noun: string, options: readonly string[]): JSX.Element[] => {
    const on = keys[key]?.split(/, */).filter(Boolean) ?? [];
    const flip = (name: string): void =>
      set(key, (on.includes(name) ? on.filter((other) => other !== name) : [...on, name]).join());
    return options.map((name) => (
      <button type="button" aria-pressed={on.includes(name)} onClick={() => flip(name)}>
        {say(`${noun}-${name}`)}
      </button>
    ));
  };
  // In a game, where a unit is and what markers it has are played, not corrected.
  const isInPlay = isGame && unit;
  const faceOf: Record<string, unknown> = {
    untried: keys.status?.includes("untried"),
    firing: ["green", "rail-only"].includes(keys.class ?? ""),
    "non-op": keys.traits?.includes("hq"),
  };
  const hasFace = (face: string): boolean => Boolean(face === "reduced" || face in keys || faceOf[face]);
  const save = (event: Event): Promise<void> => {
    event.preventDefault();
    if (!unit) last = keys;
    if (isGame) return correct(unit ? { do: "counter", unit: unit.id, keys: changes } : { do: "join", keys });
    return edit({ edit: "unit", keys: unit ? { ...changes, id: unit.id } : keys });
  };
  return (
    <Dialog title={`${say("page-brush-unit")} · ${hex}`}>
      {stack.length > 0 && (
        <Choose
          label={say("page-brush-unit")}
          blank={say("page-new-unit")}
          options={stack.map(({ id }) => id)}
          name={(id) => id}
          value={id}
          onChoose={(id) => {
            setId(id);
            setChanges({});
          }}
        />
      )}
      <form class="stack" onSubmit={save}>
        <div class="fields">
          {text("id", { required: true, readOnly: Boolean(unit) })}
          {text("name")}
          {text("formation")}
          {list("side", SIDES)}
          {list("class", CLASSES)}
          {!isInPlay && text("hex", { required: true })}
          {FIGURES.map((key) => text(key, { type: "number", min: 0, required: true }))}
          {Object.entries(FACES).map(([key, placeholder]) => hasFace(key) && text(key, { placeholder }))}
          {keys.traits?.includes("hq") && ["command", "recovery"].map((key) => text(key, { type: "number", min: 0 }))}
        </div>
        <div class="row soft">{words("traits", "trait", TRAITS)}</div>
        {!isInPlay && <div class="row soft">{words("status", "status", STATUSES)}</div>}
        <div class="row">
          <button class="main grow" onClick={(click) => click.detail > 1 && click.preventDefault()}>
            {say("page-save")}
          </button>
          {unit && !isGame && (
            <button type="button" onClick={() => edit({ edit: "remove-unit", id: unit.id })}>
              {say("page-delete")}
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
