// Tries another weather, supply state, phase, rule set or order of battle, without touching the game.
import type { JSX } from "preact";
import { call } from "../api";
import { Choose } from "../controls";
import { EDITIONS, PHASES, SIDES, WEATHERS } from "../enums";
import { Queue } from "../queue";
import type { Suppose } from "../routes";
import { context, suppose, threat, view } from "../state";
import { capital, edition, say } from "../words";
import { chosen, takeTool, units, verb } from "./selection";

const SUPPLY = ["page-in-supply", "status-out-of-supply"];

const queue = new Queue();

/** What cannot be supposed is an error, and leaves all as it was. */
export function trySupposing(change: Suppose): Promise<void> {
  return queue.add(async () => {
    const wanted = { ...suppose.value, ...change };
    await call("zoc", {}, { ...context.value, suppose: wanted });
    suppose.value = wanted;
  });
}

function OfChosen(): JSX.Element {
  const { supplied, without = [] } = suppose.value;
  const isSupplied = supplied?.[chosen.value[0] ?? ""];
  const resupply = (id?: string): Promise<void> =>
    trySupposing({
      supplied: id ? Object.fromEntries(chosen.value.map((unit) => [unit, id === SUPPLY[0]])) : undefined,
    });
  return (
    <>
      <button aria-pressed={verb.value === "suppose"} onClick={() => takeTool("suppose")}>
        {say("page-elsewhere")}
      </button>
      <button onClick={() => trySupposing({ without: [...without, ...chosen.value] })}>{say("page-without")}</button>
      <Choose
        label={say("page-layer-supply")}
        blank={`${say("page-layer-supply")}…`}
        options={SUPPLY}
        name={(id) => capital(say(id))}
        value={isSupplied === undefined ? undefined : SUPPLY[isSupplied ? 0 : 1]}
        onChoose={resupply}
      />
    </>
  );
}

export function WhatIf(): JSX.Element {
  const { weather, phase, rules, storm, "without-side": absent } = suppose.value;
  const own = units.value[0]?.side ?? threat.value?.side ?? view.value?.now.phase.split("-")[0];
  const enemy = SIDES.find((side) => side !== own);
  return (
    <section class="what-if" role="group" aria-label={say("page-what-if")}>
      <Choose
        label={say("page-weather")}
        blank={`${say("page-weather")}…`}
        options={WEATHERS}
        name={(name) => capital(say(`weather-${name}`))}
        value={weather}
        onChoose={(weather) => trySupposing({ weather })}
      />
      <Choose
        label={say("page-phase")}
        blank={`${say("page-phase")}…`}
        options={PHASES}
        name={(name) => capital(say(`phase-${name}`))}
        value={phase}
        onChoose={(phase) => trySupposing({ phase })}
      />
      <Choose
        label={say("page-rules")}
        blank={`${say("page-rules")}…`}
        options={EDITIONS}
        name={(name) => capital(edition(name))}
        value={rules}
        onChoose={(rules) => trySupposing({ rules })}
      />
      <button
        aria-pressed={Boolean(view.value?.now.storm)}
        onClick={() => trySupposing({ storm: storm === undefined ? !view.value?.now.storm : undefined })}
      >
        {capital(say("column-storm"))}
      </button>
      <button
        aria-pressed={Boolean(absent)}
        onClick={() => trySupposing({ "without-side": absent ? undefined : enemy })}
      >
        {say("page-no-enemy")}
      </button>
      {units.value.length > 0 && <OfChosen />}
    </section>
  );
}
