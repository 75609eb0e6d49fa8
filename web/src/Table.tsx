// The screen round the map: what is always in view, the side panel, and the keys.
import type { JSX, TargetedSubmitEvent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Language, Lines } from "./controls";
import { editor, EditorPanel } from "./editor/EditorPanel";
import { FilesPanel } from "./FilesPanel";
import { LogPanel, step } from "./LogPanel";
import { centreOn, cursor, zoomBy } from "./map/camera";
import { AuditPanel } from "./vassal/AuditPanel";
import { teacher } from "./vassal/Lesson";
import { stage } from "./vassal/review";
import { quartermaster, SupplyPanel } from "./vassal/SupplyPanel";
import { auditor } from "./vassal/Verdicts";
import { Counters } from "./vassal/Counters";
import { MapView, type Tool } from "./map/MapView";
import { act, player, undo } from "./play/orders";
import { choose } from "./play/selection";
import { PlayPanel } from "./play/PlayPanel";
import {
  errors,
  fade,
  grid,
  layers,
  notice,
  open,
  past,
  scenario,
  suppose,
  supposing,
  tab,
  toggle,
  view,
  type Layer,
} from "./state";
import { capital, lang, say } from "./words";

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

function find(event: TargetedSubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const name = String(new FormData(event.currentTarget).get("name")).trim();
  const fold = (text?: string | null): string => (text ?? "").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const units = view.value?.now.units ?? [];
  const places = Object.entries(view.value?.names ?? {});
  const wanted = fold(name);
  const exact = grid.value?.find(name) ?? places.find(([, place]) => fold(place) === wanted)?.[0];
  const unit =
    units.find(({ id }) => fold(id) === wanted) ??
    (exact ? undefined : units.find((unit) => fold(unit.name).includes(wanted)));
  const hex = unit?.hex ?? exact ?? places.find(([, place]) => fold(place).startsWith(wanted))?.[0];
  if (!hex) return void (errors.value = [say("page-not-found", { name })]);
  if (unit) choose([unit.id]);
  centreOn((cursor.value = hex));
  document.querySelector<HTMLElement>(".map canvas")?.focus();
}

function Header(): JSX.Element {
  const now = view.value?.now;
  const sky = now && [
    say(`weather-${now.weather}`),
    now.storm && say("column-storm"),
    now["lingering-mud"] && say("lingering-mud"),
  ];
  const live = past.value === undefined && !supposing.value && ["play", "log", "files"].includes(tab.value);
  return (
    <header class="row">
      <button title={say("page-home")} onClick={() => open("")}>
        ezoc
      </button>
      <h1>{view.value?.title ?? scenario.value}</h1>
      {now && sky && (
        <span class={`moment ${now.phase.split("-")[0]}`} role="status">
          {!view.value?.["is-vassal"] && `${say("page-turn", { turn: now.turn })} · `}
          {capital(say(`phase-${now.phase}`))} · {sky.filter(Boolean).join(" + ")}
        </span>
      )}
      <button disabled={!live || now?.awaiting === "nothing"} onClick={() => act({ do: "next" })}>
        {say("page-end-phase")}
        <kbd>e</kbd>
      </button>
      <button disabled={!live || !now?.actions} onClick={undo}>
        {say("page-undo")}
        <kbd>u</kbd>
      </button>
      <span class="grow" />
      <form onSubmit={find}>
        <input type="search" name="name" required placeholder={say("page-find")} aria-label={say("page-find")} />
      </form>
      <a class="button" href={`/chart/${lang.value}`} target="_blank">
        {say("page-chart")}
      </a>
      <Language />
    </header>
  );
}

export function Table(): JSX.Element {
  useLayoutEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const Panel = PANELS[tab.value];
  const second = view.value?.["is-game"] ? "log" : view.value?.["is-vassal"] ? "audit" : "edit";
  const has = { supply: view.value?.["is-vassal"], counters: view.value?.["has-counters"] };
  const tabs = (["play", second, "supply", "counters", "files"] as const).filter((name) =>
    name === "supply" || name === "counters" ? has[name] : true,
  );
  const nav = (
    <nav class="row tabs">
      {tabs.map((name) => (
        <button aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>
          {say(`page-tab-${name}`)}
        </button>
      ))}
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
      <div class="table">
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
    <div class="table">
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
        <div class="floating bottom row">
          <button aria-label={say("page-zoom-in")} onClick={KEYS["+"]}>
            +
          </button>
          <button aria-label={say("page-zoom-out")} onClick={KEYS["-"]}>
            −
          </button>
          {view.value?.scan && (
            <label class="button row">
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
            <button aria-pressed={layers.value.includes(layer)} onClick={() => toggle(layer)}>
              {say(`page-layer-${layer}`)}
            </button>
          ))}
        </div>
      </main>
      <aside class="stack">
        {nav}
        {told}
        <Panel />
      </aside>
    </div>
  );
}
