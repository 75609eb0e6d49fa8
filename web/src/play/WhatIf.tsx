// Tries another weather, supply state, phase, rule set or order of battle, without touching the game.
import type { JSX } from "preact";
import { Choose } from "../controls";
import { EDITIONS, PHASES, SIDES, WEATHERS } from "../enums";
import type { Suppose } from "../routes";
import { suppose, threat, view } from "../state";
import { say } from "../words";
import { choose, chosen, units } from "./selection";

const THREATS = SIDES.flatMap((side) => [false, true].map((turn) => ({ side, turn })));

export function WhatIf(): JSX.Element {
  const set = (change: Suppose): Suppose => (suppose.value = { ...suppose.value, ...change });
  const { weather, phase, rules, storm, supplied, without = [], "without-side": absent } = suppose.value;
  const asIs = (id: string): string => `${say(id)} · ${say("page-as-is")}`;
  const supply = Object.values(supplied ?? {}).map((on) => (on ? "page-in-supply" : "status-out-of-supply"))[0];
  const resupply = (id?: string): Suppose =>
    set({ supplied: id ? Object.fromEntries(chosen.value.map((unit) => [unit, id === "page-in-supply"])) : undefined });
  const own = units.value[0]?.side ?? threat.value?.side ?? view.value?.now.phase.split("-")[0];
  const threats = THREATS.map(({ side, turn }) =>
    say(turn ? "page-threat-turn" : "page-threat-phase", { side: say(`side-${side}`) }),
  );
  return (
    <section class="row soft">
      <Choose
        label={say("page-threat")}
        blank={`${say("page-threat")}…`}
        options={threats}
        name={(name) => name}
        value={threats[THREATS.findIndex((one) => one === threat.value)]}
        onChoose={(name = "") => (threat.value = THREATS[threats.indexOf(name)])}
      />
      <Choose
        label={say("page-weather")}
        blank={asIs("page-weather")}
        options={WEATHERS}
        name={(name) => say(`weather-${name}`)}
        value={weather}
        onChoose={(weather) => set({ weather })}
      />
      <button aria-pressed={Boolean(storm)} onClick={() => set({ storm: storm ? undefined : true })}>
        {say("column-storm")}
      </button>
      <button
        aria-pressed={Boolean(absent)}
        onClick={() => set({ "without-side": absent ? undefined : SIDES.find((side) => side !== own) })}
      >
        {say("page-no-enemy")}
      </button>
      {chosen.value.length > 0 && (
        <>
          <button
            onClick={() => {
              set({ without: [...without, ...chosen.value] });
              choose([]);
            }}
          >
            {say("page-without")}
          </button>
          <Choose
            label={say("page-layer-supply")}
            blank={asIs("page-layer-supply")}
            options={["page-in-supply", "status-out-of-supply"]}
            name={(id) => say(id)}
            value={supply}
            onChoose={resupply}
          />
        </>
      )}
      <Choose
        label={say("page-phase")}
        blank={asIs("page-phase")}
        options={PHASES}
        name={(name) => say(`phase-${name}`)}
        value={phase}
        onChoose={(phase) => set({ phase })}
      />
      <Choose
        label={say("page-rules")}
        blank={asIs("page-rules")}
        options={EDITIONS}
        name={(name) => name}
        value={rules}
        onChoose={(rules) => set({ rules })}
      />
    </section>
  );
}
