import type { JSX, InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { Choose, Dialog } from "../controls";
import { CLASSES, SIDES, STATUSES, TRAITS } from "../enums";
import { stacks } from "../state";
import { say } from "../words";
import { edit } from "./edit";

const FIGURES = ["attack", "defense", "ma", "stacking"] as const;

type Keys = Record<string, string>;

/** A new unit starts as the last one was, since counters come in runs. */
let last: Keys = { side: "axis", class: "foot", attack: "1", defense: "1", ma: "4", stacking: "1" };

export function UnitDialog({ hex }: { hex: string }): JSX.Element {
  const stack = stacks.value.get(hex) ?? [];
  const [id, setId] = useState(stack[0]?.id);
  const [changes, setChanges] = useState<Keys>({});
  const unit = stack.find((unit) => unit.id === id);
  const was: Keys = unit
    ? Object.fromEntries(Object.entries(unit).map(([key, value]) => [key, String(value ?? "")]))
    : { ...last, id: "", name: "", hex };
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
    const on = keys[key]?.split(",").filter(Boolean) ?? [];
    const flip = (name: string): void =>
      set(key, (on.includes(name) ? on.filter((other) => other !== name) : [...on, name]).join());
    return options.map((name) => (
      <button type="button" aria-pressed={on.includes(name)} onClick={() => flip(name)}>
        {say(`${noun}-${name}`)}
      </button>
    ));
  };
  const save = (event: Event): Promise<void> => {
    event.preventDefault();
    if (!unit) last = keys;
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
          {list("side", SIDES)}
          {list("class", CLASSES)}
          {text("hex", { required: true })}
          {FIGURES.map((key) => text(key, { type: "number", min: 0, required: true }))}
          {text("reduced", { placeholder: "3-2-4" })}
          {keys.traits?.includes("hq") && ["command", "recovery"].map((key) => text(key, { type: "number", min: 0 }))}
        </div>
        <div class="row soft">{words("traits", "trait", TRAITS)}</div>
        <div class="row soft">{words("status", "status", STATUSES)}</div>
        <div class="row">
          <button class="main grow">{say("page-save")}</button>
          {unit && (
            <button type="button" onClick={() => edit({ edit: "remove-unit", id: unit.id })}>
              {say("page-delete")}
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
