// What floats over the map: banners at the top, and the zoom and the layers at the bottom.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Choose } from "./controls";
import { HEAT, SIDES } from "./enums";
import { ZOOM_STEP } from "./keys";
import { zoomBy } from "./map/camera";
import { fade, layers, past, returnToPresent, supposing, tab, threat, toggle, view, type Layer } from "./state";
import { say } from "./words";

const LAYERS: Layer[] = ["axis", "soviet", "supply", "unmoved"];
const THREATS = new Map(
  SIDES.flatMap((side) => [false, true].map((turn) => [`${side} ${turn ? "turn" : "phase"}`, { side, turn }] as const)),
);

function threatName(key: string): string {
  const [side, span] = key.split(" ");
  return say(`page-threat-${span}`, { side: say(`side-${side}`) });
}

function Legend(): JSX.Element {
  const range = (least: number, next?: number): string =>
    !next ? `${least}+` : next === least + 1 ? `${least}` : `${least}–${next - 1}`;
  return (
    <div class="legend row" role="group" aria-label={say("page-legend")}>
      {say("page-legend-units")}
      {HEAT.map(({ least, colour }, at) => (
        <span>
          <i style={{ background: colour }} /> {range(least, HEAT[at + 1]?.least)}
        </span>
      ))}
      {threat.value?.turn &&
        ["first", "second"].map((leg) => (
          <span>
            <i class={`leg ${leg}`} /> {say(`page-legend-${leg}`)}
          </span>
        ))}
    </div>
  );
}

export function Banners(): JSX.Element {
  const shown = view.value;
  const inThePast =
    past.value !== undefined && say(shown?.["is-vassal"] ? "page-past-step" : "page-past", { action: past.value });
  const elsewhere = supposing.value ? say("page-supposing") : inThePast;
  // The panel says what the phase is for. Only what holds it up is put over the map.
  const pressing = shown?.now.awaited.slice(shown.now.awaiting === "retreat" ? 0 : 1) ?? [];
  return (
    <div class="floating top row">
      {elsewhere && (
        <p class="banner">
          {elsewhere} <button onClick={returnToPresent}>{say("page-return")}</button>
        </p>
      )}
      {!elsewhere && tab.value !== "edit" && pressing.map((line) => <p class="banner">{line}</p>)}
      {threat.value && <Legend />}
    </div>
  );
}

export function MapBar(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <div class={`floating bottom row ${isOpen ? "open" : ""}`}>
      <button class="repeats" aria-label={say("page-zoom-in")} onClick={() => zoomBy(ZOOM_STEP)}>
        +
      </button>
      <button class="repeats" aria-label={say("page-zoom-out")} onClick={() => zoomBy(1 / ZOOM_STEP)}>
        −
      </button>
      <button class="menu" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {say("page-layers")}
      </button>
      {view.value?.scan && (
        <label class="button row in-menu">
          {say("page-fade")}
          <input
            type="range"
            min={0}
            max={1}
            step={0.1}
            value={fade.value}
            onInput={(event) => (fade.value = event.currentTarget.valueAsNumber)}
          />
        </label>
      )}
      {LAYERS.map((layer) => (
        <button class="in-menu" aria-pressed={layers.value.includes(layer)} onClick={() => toggle(layer)}>
          {say(`page-layer-${layer}`)}
        </button>
      ))}
      <span class="in-menu threat">
        <Choose
          label={say("page-threat")}
          blank={say("page-no-threat")}
          options={[...THREATS.keys()]}
          name={threatName}
          value={[...THREATS].find(([, one]) => one === threat.value)?.[0]}
          onChoose={(key) => (threat.value = key && THREATS.get(key))}
        />
      </span>
    </div>
  );
}
