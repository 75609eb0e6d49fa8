// Every unit: on the map, yet to arrive, and off the map.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FileButton } from "../controls";
import { reveal } from "../map/camera";
import { answer, tab } from "../state";
import { folded, say } from "../words";
import { isGame, section } from "./edit";
import { OTHER_FACES, wordsIn, type Keys } from "./faces";
import { take } from "./intake";
import { OFF_MAP, showUnit } from "./UnitDialog";

const MOST_SHOWN = 150;

const listed = answer("unit-list", () => (tab.value === "edit" && section.value === "units" ? {} : undefined), true);

/** Each face as it is printed, with the one that is up in bold. A game keeps an untried unit's strengths hidden. */
function Faces({ unit }: { unit: Keys }): JSX.Element {
  const status = wordsIn(unit.status);
  if (isGame.value && status.includes("untried")) return <b>{unit.untried ?? `?-?-${unit.ma}`}</b>;
  const steps = [`${unit.attack}-${unit.defense}-${unit.ma}`, ...wordsIn(unit.reduced)];
  const others = OTHER_FACES.filter((name) => unit[name]);
  const turnedTo = others.find((name) => status.includes(name));
  const face = (text: string, isUp: boolean): JSX.Element => (isUp ? <b>{text}</b> : <span>{text}</span>);
  return (
    <>
      {steps.map((text, at) => face(text, !turnedTo && at === Number(unit.losses ?? 0)))}
      {others.map((name) => face(`${say(`field-${name}`)} ${unit[name]}`, name === turnedTo))}
    </>
  );
}

function Group({ title, units }: { title: string; units: Keys[] }): JSX.Element {
  const show = ({ id, hex = OFF_MAP }: Keys): Promise<void> => {
    if (hex !== OFF_MAP) reveal([hex]);
    return showUnit({ id });
  };
  const place = ({ hex, arrives }: Keys): string =>
    [arrives && say("page-turn", { turn: arrives }), hex !== OFF_MAP && hex].filter(Boolean).join(" · ");
  if (units.length === 0) return <></>;
  return (
    <div class="stack unit-list" role="group" aria-label={title}>
      <h3>
        {title} · {units.length}
      </h3>
      {units.slice(0, MOST_SHOWN).map((unit) => (
        <button key={unit.id} class={unit.side} title={unit.name} onClick={() => show(unit)}>
          <strong>{unit.id}</strong>
          <span class="row grow">
            <Faces unit={unit} />
          </span>
          <span>{place(unit)}</span>
        </button>
      ))}
      {units.length > MOST_SHOWN && <p class="soft">{say("page-and-more", { count: units.length - MOST_SHOWN })}</p>}
    </div>
  );
}

export function UnitList(): JSX.Element {
  const [wanted, setWanted] = useState("");
  const all = listed.value ?? [];
  const units = all.filter(({ id, name, formation, hex }) =>
    folded([id, name, formation, hex].join(" ")).includes(folded(wanted)),
  );
  const coming = units
    .filter(({ arrives }) => arrives)
    .sort((one, other) => Number(one.arrives) - Number(other.arrives));
  return (
    <>
      <div class="row">
        <button onClick={() => showUnit({})}>{say("page-new-unit")}</button>
        {!isGame.value && <FileButton label={say("page-import")} accept=".csv,.tsv,.txt,.xlsx,.ods" onFile={take} />}
      </div>
      <p class="soft">{say("page-units-hint")}</p>
      {all.length > 0 && (
        <input
          aria-label={say("page-filter-units")}
          placeholder={say("page-filter-units")}
          onInput={(event) => setWanted(event.currentTarget.value)}
        />
      )}
      <Group title={say("page-reinforcements")} units={coming} />
      <Group title={say("show-off-map")} units={units.filter(({ hex }) => hex === OFF_MAP)} />
      <Group title={say("page-on-map")} units={units.filter(({ hex, arrives }) => hex !== OFF_MAP && !arrives)} />
    </>
  );
}
