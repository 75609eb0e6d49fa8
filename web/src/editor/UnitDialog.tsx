import type { InputHTMLAttributes, JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../api";
import { Choose, Dialog, submitted, thenClose } from "../controls";
import { CLASSES, SIDES, STATUSES, TRAITS } from "../enums";
import { oneAtATime } from "../queue";
import { dialog, scenario } from "../state";
import { capital, say } from "../words";
import { correct, edit, isGame } from "./edit";
import { facesOf, FIGURES, keysOf, wordsIn, type Faces, type Keys } from "./faces";
import { FaceTable } from "./FaceTable";

export const OFF_MAP = "-";
/** What an HQ has unless it is told otherwise. */
const HQ_VALUES = { command: "1", recovery: "3" };

/** A new unit starts as the last one was, since counters come in runs. */
let last: Keys = { side: "axis", class: "foot", attack: "1", defense: "1", ma: "4", stacking: "1" };

const save = oneAtATime(async (saved: Keys | undefined, changes: Keys): Promise<void> => {
  const id = saved?.id ?? "";
  if (isGame.value)
    await correct(saved ? { do: "counter", unit: id, keys: changes } : { do: "join", keys: changes }, false);
  else await thenClose(edit(saved ? { edit: "unit", keys: { ...changes, id } } : { edit: "new-unit", keys: changes }));
  if (saved) return;
  const kept = ["side", "class", "traits", "reduced", "formation", ...FIGURES];
  last = Object.fromEntries(Object.entries(changes).filter(([key]) => kept.includes(key)));
});

const remove = oneAtATime((id: string) => thenClose(edit({ edit: "remove-unit", id })));

function UnitForm({ saved, hex, onTouch }: { saved?: Keys; hex: string; onTouch: () => void }): JSX.Element {
  const [changes, setChanges] = useState<Keys>(saved ? {} : { ...last, hex });
  const [typedFaces, setFaces] = useState<Faces>();
  const keys = { ...saved, ...changes };
  const set = (key: string, value = ""): void => {
    setChanges({ ...changes, [key]: value });
    onTouch();
  };
  const text = (key: string, more: InputHTMLAttributes<HTMLInputElement> = {}): JSX.Element => (
    <label>
      {say(`field-${key}`)}
      <input value={keys[key] ?? ""} onInput={(event) => set(key, event.currentTarget.value)} {...more} />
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
  const words = (key: string, noun: string, options: readonly string[]): JSX.Element => {
    const on = wordsIn(keys[key]);
    const flip = (name: string): void =>
      set(key, (on.includes(name) ? on.filter((other) => other !== name) : [...on, name]).join());
    return (
      <div class="row soft" role="group" aria-label={say(`field-${key}`)}>
        <h3>{say(`field-${key}`)}</h3>
        {options.map((name) => (
          <button type="button" aria-pressed={on.includes(name)} onClick={() => flip(name)}>
            {say(`${noun}-${name}`)}
          </button>
        ))}
      </div>
    );
  };
  // In a game, where a unit is and what markers it has are played, not corrected.
  const isInPlay = isGame.value && saved !== undefined;
  const send = (): Promise<void> => {
    const place: Keys = "hex" in changes ? { hex: changes.hex?.trim() || OFF_MAP } : {};
    return save(saved, { ...changes, ...place, ...(typedFaces && keysOf(typedFaces)) });
  };
  const onFaces = (faces: Faces): void => {
    setFaces(faces);
    onTouch();
  };
  return (
    <form class="stack" onSubmit={submitted(send)}>
      <div class="fields pairs">
        {text("id", { required: true, readOnly: Boolean(saved), autofocus: !saved })}
        {text("name")}
        {list("side", SIDES)}
        {list("class", CLASSES)}
        {!isInPlay && text("hex", { placeholder: say("show-off-map"), value: keys.hex === OFF_MAP ? "" : keys.hex })}
        {!isGame.value && text("arrives", { inputMode: "numeric", placeholder: say("page-at-start") })}
        {text("formation")}
        {wordsIn(keys.traits).includes("hq") &&
          Object.entries(HQ_VALUES).map(([key, placeholder]) => text(key, { inputMode: "numeric", placeholder }))}
      </div>
      <FaceTable
        faces={typedFaces ?? facesOf(keys)}
        keys={keys}
        onFaces={onFaces}
        onLosses={isInPlay ? undefined : (losses) => set("losses", String(losses))}
      />
      {words("traits", "trait", TRAITS)}
      {!isInPlay && words("status", "status", STATUSES)}
      <div class="row answers">
        <button class="main grow">{say("page-save")}</button>
        {saved && !isGame.value && (
          <button type="button" onClick={() => remove(saved.id ?? "")}>
            {say("page-delete")}
          </button>
        )}
      </div>
    </form>
  );
}

function UnitDialog({ stack, hex }: { stack: Keys[]; hex: string }): JSX.Element {
  const [saved, setSaved] = useState<Keys | undefined>(stack[0]);
  // Going to another unit would lose what has been typed.
  const [isTouched, setTouched] = useState(false);
  const choice = (unit: Keys | undefined, label?: string): JSX.Element => (
    <button aria-pressed={saved === unit} disabled={isTouched && saved !== unit} onClick={() => setSaved(unit)}>
      {label}
    </button>
  );
  return (
    <Dialog
      title={[capital(say("page-brush-unit")), hex].filter(Boolean).join(" · ")}
      style="wide"
      holdsWork={isTouched}
    >
      {hex && stack.length > 0 && (
        <div class="row">
          {stack.map((unit) => choice(unit, unit.id))}
          {choice(undefined, say("page-new-unit"))}
        </div>
      )}
      <UnitForm key={saved?.id} saved={saved} hex={hex} onTouch={() => setTouched(true)} />
    </Dialog>
  );
}

/** Opens one unit, those of a hex, or with neither a new one. The dialog waits for the saved values. */
export async function showUnit({ hex = "", id }: { hex?: string; id?: string }): Promise<void> {
  const listed = await call("unit-list", {}, { scenario: scenario.value });
  const stack = listed.filter((unit) => (id ? unit.id === id : unit.hex === hex));
  dialog.value ??= <UnitDialog stack={stack} hex={hex} />;
}
