// The editor of a scenario's file, and the same in the middle of a game, where each change is an action.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { call } from "../api";
import { Lines } from "../controls";
import { goTo } from "../find";
import type { Tool } from "../map/gestures";
import { LastAction } from "../play/Answer";
import { oneAtATime } from "../queue";
import { open, scenario, tab, view } from "../state";
import { describe } from "../transport";
import { say } from "../words";
import { Brushes } from "./Brushes";
import { findings, isGame, redo, section, settings, takeBack, told, type Section } from "./edit";
import { fitter, pins } from "./fitting";
import { isTracing, MapSection, tracer } from "./MapSection";
import { browser, deployer, painter } from "./painter";
import { ScenarioSection } from "./ScenarioSection";
import { UnitList } from "./UnitList";

const SECTIONS = { paint: Brushes, units: UnitList, map: MapSection, scenario: ScenarioSection };

const sections = computed((): Section[] => {
  if (isGame.value) return ["paint", "units", "scenario"];
  if (!view.value?.editable) return [];
  return settings.value?.["is-map-alone"] ? ["paint", "map"] : ["paint", "units", "map", "scenario"];
});
const shown = computed(() => (sections.value.includes(section.value) ? section.value : sections.value[0]));

export const editorTool = computed((): Tool => {
  if (!shown.value) return { ...browser, keys: {} };
  if (shown.value === "map" && pins.value) return fitter;
  if (shown.value === "map" && isTracing.value) return tracer;
  return { paint: painter, units: deployer, map: browser, scenario: browser }[shown.value];
});

const copy = oneAtATime(async (): Promise<void> => {
  await open((await call("copy", {}, { scenario: scenario.value })).files[0] ?? "");
  tab.value = "edit";
});

function Copy({ why }: { why: string }): JSX.Element {
  return (
    <section class="stack card">
      <p>{say(why)}</p>
      <button class="main answer" onClick={copy}>
        {say("page-copy")}
      </button>
    </section>
  );
}

function Findings(): JSX.Element {
  const warnings = findings.value?.warnings ?? [];
  if (warnings.length === 0) return <></>;
  return (
    <div class="stack log">
      <h3>{say("page-findings")}</h3>
      {warnings.map((found) => (
        <button class="bad" title={describe(found)} onClick={() => found.hex && goTo(found.hex)}>
          {found.text}
        </button>
      ))}
    </div>
  );
}

function History(): JSX.Element {
  const { undo: toUndo, redo: toRedo } = settings.value ?? {};
  return (
    <div class="stack foot history">
      <div class="told" role="status">
        <p>{told.value?.account ?? say("page-saved", { file: scenario.value })}</p>
        <Lines lines={told.value?.remarks ?? []} style="bad" />
      </div>
      <div class="row">
        <button class="repeats" disabled={!toUndo} title={toUndo ?? ""} onClick={takeBack}>
          {say("page-undo")}
          <kbd>u</kbd>
        </button>
        <button class="repeats" disabled={!toRedo} title={toRedo ?? ""} onClick={redo}>
          {say("page-redo")}
          <kbd>⇧u</kbd>
        </button>
      </div>
    </div>
  );
}

export function EditorPanel(): JSX.Element {
  if (!view.value) return <></>;
  if (!shown.value) return <Copy why="page-copy-built-in" />;
  const Shown = SECTIONS[shown.value];
  const name = (own: Section): string => say(isGame.value && own === "scenario" ? "page-rules" : `page-section-${own}`);
  return (
    <>
      <nav class="row stages">
        {sections.value.map((own) => (
          <button aria-current={shown.value === own} onClick={() => (section.value = own)}>
            {name(own)}
          </button>
        ))}
      </nav>
      <div class="stack scrolls" key={shown.value}>
        {isGame.value && <p class="soft">{say("page-correct-about")}</p>}
        <Shown />
        {settings.value?.["is-map-alone"] && <Copy why="page-copy-map" />}
        <Findings />
      </div>
      {isGame.value ? <LastAction /> : <History />}
    </>
  );
}
