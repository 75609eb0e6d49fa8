// What is recorded only now and then, about the units in hand or about the map and the turn.
import type { JSX } from "preact";
import { closeDialog, Dialog } from "../controls";
import { HEX_MARKS, SIDE_MARKS, STATUSES, WEATHERS } from "../enums";
import { view } from "../state";
import { capital, outlook, say } from "../words";
import { Losses } from "./Chosen";
import { act } from "./orders";
import { Remark } from "./Remark";
import { chosen, takeTool, units } from "./selection";
import { markerName } from "./ToolStrip";

function ToolButton({ tool, label }: { tool: string; label: string }): JSX.Element {
  const take = (): void => {
    closeDialog();
    takeTool(tool);
  };
  return <button onClick={take}>{capital(label)}</button>;
}

export function UnitsDialog(): JSX.Element {
  const ids = chosen.value;
  const truck = units.value.find((unit) => unit.class === "supply");
  const marker = (status: (typeof STATUSES)[number]): JSX.Element => {
    const isOn = units.value.some((unit) => unit.status.includes(status));
    return (
      <button aria-pressed={isOn} onClick={() => act({ do: "status", units: ids, status, remove: isOn })}>
        {capital(say(`status-${status}`))}
      </button>
    );
  };
  return (
    <Dialog title={say("page-units-named", { units: ids.join(", ") })}>
      <div class="row">
        <Losses />
        <button onClick={() => act({ do: "restore", units: ids })}>{say("page-regain")}</button>
        {truck && <button onClick={() => act({ do: "spend", unit: truck.id })}>{say("page-spend")}</button>}
      </div>
      <h3>{say("field-status")}</h3>
      <div class="row">{STATUSES.map(marker)}</div>
      <h3>{say("page-by-hand")}</h3>
      <div class="row">
        <ToolButton tool="retreat" label={say("page-retreat")} />
        <ToolButton tool="advance" label={say("page-advance")} />
        <ToolButton tool="place" label={say("page-place")} />
      </div>
    </Dialog>
  );
}

function NextWeather(): JSX.Element {
  const choice = (weather: (typeof WEATHERS)[number], storm: boolean): JSX.Element => {
    const text = storm ? `${weather} storm` : weather;
    return (
      <button
        aria-pressed={view.value?.["next-weather"] === text}
        onClick={() => act({ do: "weather", weather, storm })}
      >
        {capital(outlook(text))}
      </button>
    );
  };
  return (
    <div class="faces soft" role="group" aria-label={say("page-next-weather")}>
      {[false, true].flatMap((storm) => WEATHERS.map((weather) => choice(weather, storm)))}
    </div>
  );
}

export function RecordDialog(): JSX.Element {
  return (
    <Dialog title={say("page-record")} style="wide">
      <h3>{say("page-next-weather")}</h3>
      <NextWeather />
      <h3>{say("page-map-markers")}</h3>
      <div class="row soft">
        <ToolButton tool="interdiction" label={say("show-interdiction")} />
        {[...HEX_MARKS, ...SIDE_MARKS].map((name) => (
          <ToolButton tool={name} label={markerName(name)} />
        ))}
      </div>
      {Boolean(view.value?.now["off-map"].length) && (
        <>
          <h3>{say("page-replacements")}</h3>
          <div class="row soft">
            <ToolButton tool="restore" label={say("page-bring-back")} />
          </div>
        </>
      )}
      <h3>{say("page-dice-and-notes")}</h3>
      <Remark />
    </Dialog>
  );
}
