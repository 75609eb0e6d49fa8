// What the next click will do, while that is not a move.
import type { JSX } from "preact";
import { Choose } from "../controls";
import { HEX_MARKS, SIDE_MARKS } from "../enums";
import { isOneOf } from "../lists";
import { view } from "../state";
import { say } from "../words";
import { choose, chosen, letGo, level, NEED_UNITS, removing, steps, takeTool, units, verb } from "./selection";

export function markerName(name: string): string {
  return say(`${isOneOf(SIDE_MARKS, name) ? "bridge" : "mark"}-${name}`);
}

function Returning(): JSX.Element {
  return (
    <>
      <Choose
        label={say("page-off-map")}
        blank={say("page-off-map")}
        options={view.value?.now["off-map"] ?? []}
        name={(id) => id}
        value={chosen.value[0]}
        onChoose={(id) => choose(id ? [id] : [])}
      />
      <Choose
        label={say("page-with-steps", { count: "" })}
        options={["1", "2", "3", "4"]}
        name={(count) => say("page-with-steps", { count })}
        value={String(steps.value)}
        onChoose={(count) => (steps.value = Number(count))}
      />
    </>
  );
}

export function ToolStrip(): JSX.Element {
  const name = verb.value;
  if (name === "move") return <></>;
  const isSide = isOneOf(SIDE_MARKS, name);
  const isMarker = isSide || isOneOf(HEX_MARKS, name);
  const markerHint = (): string => say(isSide ? "page-tool-side" : "page-tool-mark", { marker: markerName(name) });
  return (
    <section class="row banner tool">
      <p class="grow">{isMarker ? markerHint() : say(`page-tool-${name}`)}</p>
      {name === "restore" && <Returning />}
      {name === "interdiction" && (
        <Choose
          label={say("page-level")}
          options={["1", "2", "3"]}
          name={(text) => `${say("page-level")} ${text}`}
          value={String(level.value)}
          onChoose={(text) => (level.value = Number(text))}
        />
      )}
      {(isMarker || name === "interdiction") && (
        <button aria-pressed={removing.value} onClick={() => (removing.value = !removing.value)}>
          {say("page-remove")}
        </button>
      )}
      <button onClick={() => (units.value.length > 0 ? takeTool("move") : letGo())}>
        {say(NEED_UNITS.includes(name) ? "page-cancel" : "page-done")}
      </button>
    </section>
  );
}
