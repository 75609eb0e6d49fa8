import type { JSX } from "preact";
import { HEX_MARKS } from "../enums";
import { touching } from "../state";
import { capital, say } from "../words";
import { isGame } from "./edit";
import { brush, BRUSHES, erasing, faces, FORTIFIED, KEYS, pick } from "./painter";
import { FACINGS, type Facing } from "./stroke";

function BrushButton({ name, label }: { name: string; label: string }): JSX.Element {
  return (
    <button aria-pressed={brush.value === name} data-brush={name} onClick={() => pick(name)}>
      {label}
      {KEYS[name] && <kbd>{KEYS[name]}</kbd>}
    </button>
  );
}

function Facings(): JSX.Element {
  return (
    <div class="row banner tool" role="group" aria-label={say("page-faces")}>
      {say("page-faces")}
      {(Object.keys(FACINGS) as Facing[]).map((way) => (
        <button aria-pressed={faces.value === way} onClick={() => (faces.value = way)}>
          {say(`page-${way}`)}
        </button>
      ))}
    </div>
  );
}

/** A game's markers are played, and its places keep their names. */
export function Brushes(): JSX.Element {
  return (
    <>
      <div class="row soft">
        <BrushButton name="pan" label={capital(say("page-brush-pan"))} />
        <button aria-pressed={erasing.value} onClick={() => (erasing.value = !erasing.value)}>
          {say("page-erase")}
          <kbd>x</kbd>
        </button>
        {!isGame.value && <BrushButton name="name" label={capital(say("page-brush-name"))} />}
      </div>
      {Object.entries(BRUSHES).map(([group, names]) => (
        <>
          <h3>{say(`page-brush-${group}`)}</h3>
          <div class="row soft">
            {names.map((name) => (
              <BrushButton name={name} label={say(`feature-${name}`)} />
            ))}
          </div>
          {brush.value === FORTIFIED && names.includes(FORTIFIED) && <Facings />}
        </>
      ))}
      {!isGame.value && (
        <details>
          <summary>{say("page-map-markers")}</summary>
          <div class="row soft">
            {HEX_MARKS.map((name) => (
              <BrushButton name={name} label={say(`mark-${name}`)} />
            ))}
          </div>
        </details>
      )}
      <p class="soft">{say(touching.value ? "page-editor-hint-touch" : "page-editor-hint")}</p>
    </>
  );
}
