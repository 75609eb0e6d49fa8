// The panel in play: the units in hand, the answer below them, and at its foot what is needed less often.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { cursor } from "../map/camera";
import { dialog, grid, stacks, supposing, view } from "../state";
import { say } from "../words";
import { Answer, LastAction } from "./Answer";
import { Chosen } from "./Chosen";
import { switchTool } from "./clicks";
import { RecordDialog, UnitsDialog } from "./MoreDialogs";
import { PhaseCard } from "./PhaseCard";
import { danger, isCombat, units, verb } from "./selection";
import { ToolStrip } from "./ToolStrip";
import { WhatIf } from "./WhatIf";

const showsWhatIf = signal(false);
grid.subscribe(() => (showsWhatIf.value = false));

/** The hex under the cursor in words, for those who cannot see the map. */
function Here(): JSX.Element {
  const hex = cursor.value ?? "";
  const parts = [hex, view.value?.names[hex], ...(stacks.value.get(hex) ?? []).map((unit) => unit.name ?? unit.id)];
  return (
    <p class="unseen" aria-live="polite">
      {parts.filter(Boolean).join(" · ")}
    </p>
  );
}

function Foot({ hasUnits }: { hasUnits: boolean }): JSX.Element {
  const tool = (name: string, key: string): JSX.Element => (
    <button aria-pressed={verb.value === name} onClick={() => switchTool(name)}>
      {say(`page-${name}`)}
      <kbd>{key}</kbd>
    </button>
  );
  return (
    <div class="row foot">
      {hasUnits && !isCombat.value && [tool("path", "p"), tool("route", "r")]}
      <button
        disabled={!view.value || supposing.value}
        onClick={() => (dialog.value = hasUnits ? <UnitsDialog /> : <RecordDialog />)}
      >
        {hasUnits ? say("page-more-actions") : `${say("page-record")}…`}
      </button>
      <button aria-expanded={showsWhatIf.value} onClick={() => (showsWhatIf.value = !showsWhatIf.value)}>
        {say("page-what-if")}
      </button>
    </div>
  );
}

export function PlayPanel(): JSX.Element {
  const hasUnits = units.value.length > 0;
  const isIdle = !hasUnits && !danger.value;
  return (
    <>
      {hasUnits && <Chosen />}
      <ToolStrip />
      <div class="stack scrolls answers-here">
        <Answer />
        {(isIdle || isCombat.value) && <LastAction />}
        {isIdle && <PhaseCard />}
      </div>
      <Here />
      {showsWhatIf.value && <WhatIf />}
      <Foot hasUnits={hasUnits} />
    </>
  );
}
