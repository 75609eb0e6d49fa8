// The supply markers that do not go with the lines, each with its line or its cut on the map.

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Lines } from "../controls";
import { frame } from "../map/camera";
import type { Tool } from "../map/gestures";
import { BAD, GOOD, line, outlines, through } from "../map/paint";
import type { SupplySlip } from "../routes";
import { answer, past, stacks, tab } from "../state";
import { capital, say } from "../words";
import { audit, send } from "./review";

const MARKERS = ["axis-source", "soviet-source", "converted-rail"];

const supply = answer("supply", () => (tab.value === "supply" ? {} : undefined));
const picked = signal<string | undefined>(undefined);
const marker = signal<string | undefined>(undefined);
const removing = signal(false);
const slips = computed(() => supply.value?.markers?.slips ?? []);

function pick({ unit, hex, supply: own }: SupplySlip): void {
  picked.value = unit;
  frame([hex, ...(own.line?.[0] ?? []), ...own["cut-at"]]);
}

export const quartermaster: Tool = {
  click(hex) {
    if (hex && marker.value) return send({ marks: [{ marker: marker.value, hex, remove: removing.value }] });
    return (picked.value = stacks.value.get(hex ?? "")?.[0]?.id);
  },
  draw(brush, map) {
    for (const { hex, missing } of slips.value) line(brush, map.outline(hex, 0.95), missing ? BAD : GOOD, 3);
    const own = supply.value?.units[picked.value ?? ""];
    const from = [...stacks.value].find(([, units]) => units.some(({ id }) => id === picked.value))?.[0];
    if (!own?.line || !from) return;
    brush.setLineDash(own.traced ? [] : [2, 10]);
    line(brush, through([from, ...own.line.flat()].map((hex) => map.centre(hex))), own.traced ? GOOD : BAD, 5);
    brush.setLineDash([]);
    line(brush, outlines(map, own["cut-at"], 0.7), BAD, 6);
  },
  keys: { escape: () => (marker.value = undefined) },
};

export function SupplyPanel(): JSX.Element {
  const check = supply.value?.markers;
  const openings = (audit.value?.supply ?? []).flatMap(({ step }) => step ?? []);
  const own = supply.value?.units[picked.value ?? ""];
  return (
    <section class="stack log">
      <div class="row">
        {openings.map((step) => (
          <button aria-pressed={past.value === step} onClick={() => (past.value = step)}>
            {say("page-supply-turn", { step })}
          </button>
        ))}
        {openings.length > 0 && (
          <button aria-pressed={past.value === undefined} onClick={() => (past.value = undefined)}>
            {say("page-after-log")}
          </button>
        )}
      </div>
      <h2>{check?.summary ?? say("page-working")}</h2>
      {slips.value.map((slip) => (
        <button
          class={slip.missing ? "illegal" : "doubtful"}
          aria-pressed={picked.value === slip.unit}
          onClick={() => pick(slip)}
        >
          {slip.text}
        </button>
      ))}
      {own && slips.value.every(({ unit }) => unit !== picked.value) && (
        <p class="card">
          {picked.value} · {own.text}
        </p>
      )}
      <Lines lines={check?.remarks ?? []} style="soft" />
      <div class="row card">
        <p class="soft whole">{say("page-supply-marks")}</p>
        {MARKERS.map((name) => (
          <button
            aria-pressed={marker.value === name}
            onClick={() => (marker.value = marker.value === name ? undefined : name)}
          >
            {capital(say(`mark-${name}`))}
          </button>
        ))}
        {marker.value && (
          <button aria-pressed={removing.value} onClick={() => (removing.value = !removing.value)}>
            {say("page-remove")}
          </button>
        )}
      </div>
    </section>
  );
}
