// The screen round the map: its header, its panel and the keys.
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lines } from "./controls";
import { section } from "./editor/edit";
import { pins } from "./editor/fitting";
import { editorTool, EditorPanel } from "./editor/EditorPanel";
import { FilesPanel } from "./FilesPanel";
import { Header } from "./Header";
import { onKey } from "./keys";
import { chronicler, LogPanel } from "./log/LogPanel";
import { cursor } from "./map/camera";
import type { Tool } from "./map/gestures";
import { MapView } from "./map/MapView";
import { Banners, MapBar } from "./MapBar";
import { player } from "./play/clicks";
import { PlayPanel } from "./play/PlayPanel";
import { fade, notice, returnToPresent, tab, touching, view } from "./state";
import { describe } from "./transport";
import { AuditPanel } from "./vassal/AuditPanel";
import { Counters } from "./vassal/Counters";
import { stage, teacher } from "./vassal/review";
import { quartermaster, SupplyPanel } from "./vassal/SupplyPanel";
import { auditor } from "./vassal/Verdicts";
import { say } from "./words";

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
const TALL = ["audit map", "edit map", "edit scenario", "files"];

/** How strongly the paint lies on a scan that is being painted or traced. Otherwise it only hides the scan. */
const AT_WORK = 0.6;
const isOnMap = computed(() => tab.value === "edit" || (tab.value === "audit" && stage.value === "map"));
effect(() => void (fade.value = isOnMap.value ? AT_WORK : 0));

// The editor changes the real thing, and so must show it.
tab.subscribe((name) => name === "edit" && returnToPresent());

const onlooker: Tool = { ...player, click: () => undefined, keys: {} };

function tool(): Tool {
  const tools = {
    play: player,
    log: chronicler,
    edit: editorTool.value,
    audit: stage.value === "map" ? teacher : auditor,
    supply: quartermaster,
    counters: onlooker,
    files: onlooker,
  };
  return tools[tab.value];
}

export function Table(): JSX.Element {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => onKey(event, tool());
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
  const panel = useRef<HTMLElement>(null);
  // A finger asks by a tap, and the answer is at the top of the panel.
  const showAnswer = (): void => void (touching.peek() && tab.peek() === "play" && panel.current?.scrollTo(0, 0));
  useLayoutEffect(() => cursor.subscribe(showAnswer), []);
  const [heights, setHeights] = useState<Record<string, boolean>>({});
  const parts: Record<string, string | undefined> = { audit: stage.value, edit: pins.value ? "fit" : section.value };
  const task = [tab.value, parts[tab.value]].filter(Boolean).join(" ");
  const isTall = heights[task] ?? TALL.includes(task);
  const isGame = view.value?.["is-game"];
  const Panel = PANELS[tab.value];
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
  const flaws = isGame ? (view.value?.warnings ?? []) : [];
  return (
    <div class={`table ${isTall ? "tall" : ""}`}>
      <Header />
      <main class="map">
        <MapView tool={tool()} />
        <Banners />
        <MapBar />
      </main>
      <aside class={`stack ${tab.value}-panel`} ref={panel}>
        {nav}
        {told}
        <Lines lines={flaws.map(describe)} style="banner flaw" />
        <Panel />
      </aside>
    </div>
  );
}
