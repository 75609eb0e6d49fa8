// The screen round the map: its header, its panel and the keys.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lines } from "./controls";
import { CorrectPanel } from "./editor/CorrectPanel";
import { editor, EditorPanel } from "./editor/EditorPanel";
import { FilesPanel } from "./FilesPanel";
import { Header } from "./Header";
import { LogPanel, step } from "./LogPanel";
import { cursor, zoomBy } from "./map/camera";
import { AuditPanel } from "./vassal/AuditPanel";
import { teacher } from "./vassal/Lesson";
import { stage } from "./vassal/review";
import { quartermaster, SupplyPanel } from "./vassal/SupplyPanel";
import { auditor } from "./vassal/Verdicts";
import { Counters } from "./vassal/Counters";
import type { Tool } from "./map/gestures";
import { MapView } from "./map/MapView";
import { player } from "./play/orders";
import { PlayPanel } from "./play/PlayPanel";
import { fade, layers, notice, past, suppose, supposing, tab, toggle, touching, view, type Layer } from "./state";
import { say } from "./words";

const LAYERS: Layer[] = ["axis", "soviet", "supply", "unmoved"];
const PANELS = {
  play: PlayPanel,
  log: LogPanel,
  edit: EditorPanel,
  audit: AuditPanel,
  supply: SupplyPanel,
  counters: Counters,
  files: FilesPanel,
};

/** Where the panel is below the map, these need more of the screen than the map does. */
const TALL = ["audit map", "files"];

function tool(): Tool {
  if (tab.value === "audit") return stage.value === "map" ? teacher : auditor;
  return tab.value === "edit" ? editor : tab.value === "supply" ? quartermaster : player;
}
const KEYS: Record<string, () => unknown> = {
  z: () => toggle("axis", "soviet"),
  s: () => toggle("supply"),
  m: () => toggle("unmoved"),
  "+": () => zoomBy(1.4),
  "=": () => zoomBy(1.4),
  "-": () => zoomBy(1 / 1.4),
  "[": () => step(-1),
  "]": () => step(1),
  "/": () => document.querySelector<HTMLElement>("input[type=search]")?.focus(),
};

function onKey(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest("input:not([type=checkbox]), select, dialog");
  const key =
    (event.ctrlKey || event.metaKey) && !event.altKey ? (event.key === "z" ? "u" : "") : event.key.toLowerCase();
  const action = tool().keys[key] ?? KEYS[key];
  if (!action || typing || tab.value === "counters") return;
  event.preventDefault();
  action();
}

export function Table(): JSX.Element {
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const panel = useRef<HTMLElement>(null);
  // A finger asks by a tap, and the answer is at the top of the panel.
  const showAnswer = (): void => void (touching.peek() && tab.peek() === "play" && panel.current?.scrollTo(0, 0));
  useLayoutEffect(() => cursor.subscribe(showAnswer), []);
  const [showsLayers, setShowsLayers] = useState(false);
  const [heights, setHeights] = useState<Record<string, boolean>>({});
  const task = tab.value === "audit" ? `audit ${stage.value}` : tab.value;
  const isTall = heights[task] ?? TALL.includes(task);
  const isGame = view.value?.["is-game"];
  const Panel = isGame && tab.value === "edit" ? CorrectPanel : PANELS[tab.value];
  const isVassal = view.value?.["is-vassal"];
  const has = {
    play: true,
    log: isGame,
    edit: !isVassal,
    audit: isVassal,
    supply: isVassal,
    counters: view.value?.["has-counters"],
    files: true,
  };
  const tabs = (Object.keys(PANELS) as (keyof typeof PANELS)[]).filter((name) => has[name]);
  const nav = (
    <nav class={`row tabs ${view.value ? "" : "unknown"}`}>
      {tabs.map((name) => (
        <button key={name} aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>
          {say(isGame && name === "edit" ? "page-tab-correct" : `page-tab-${name}`)}
        </button>
      ))}
      <button
        class="height"
        aria-label={say("page-panel-tall")}
        aria-expanded={isTall}
        onClick={() => setHeights({ ...heights, [task]: !isTall })}
      >
        {isTall ? "▼" : "▲"}
      </button>
    </nav>
  );
  const told = notice.value.length > 0 && (
    <div class="banner stack" role="status">
      <Lines lines={notice.value} />
      <button onClick={() => (notice.value = [])}>{say("page-close")}</button>
    </div>
  );
  if (tab.value === "counters" || (tab.value === "audit" && stage.value === "counters"))
    return (
      <div class="table flat">
        <Header />
        <main class="sheet stack">
          {nav}
          {told}
          <Panel />
        </main>
      </div>
    );
  const elsewhere = supposing.value
    ? say("page-supposing")
    : past.value !== undefined &&
      say(view.value?.["is-vassal"] ? "page-past-step" : "page-past", { action: past.value });
  return (
    <div class={`table ${isTall ? "tall" : ""}`}>
      <Header />
      <main class="map">
        <MapView tool={tool()} />
        <div class="floating top row">
          {elsewhere ? (
            <p class="banner">
              {elsewhere}{" "}
              <button onClick={() => ([past.value, suppose.value] = [undefined, {}])}>{say("page-return")}</button>
            </p>
          ) : (
            tab.value !== "edit" &&
            !view.value?.["is-vassal"] &&
            view.value?.now.awaited.map((line) => <p class="banner">{line}</p>)
          )}
        </div>
        <div class={`floating bottom row ${showsLayers ? "open" : ""}`}>
          <button aria-label={say("page-zoom-in")} onClick={KEYS["+"]}>
            +
          </button>
          <button aria-label={say("page-zoom-out")} onClick={KEYS["-"]}>
            −
          </button>
          <button class="menu" aria-expanded={showsLayers} onClick={() => setShowsLayers(!showsLayers)}>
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
        </div>
      </main>
      <aside class="stack" ref={panel}>
        {nav}
        {told}
        <Panel />
      </aside>
    </div>
  );
}
