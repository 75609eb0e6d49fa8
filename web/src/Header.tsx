// What is always in view. On a small screen, all but the moment and its two buttons fold into a menu.
import { signal } from "@preact/signals";
import type { JSX, TargetedSubmitEvent } from "preact";
import { showChart } from "./chart/ChartDialog";
import { Language } from "./controls";
import { centreOn, cursor } from "./map/camera";
import { act, undo } from "./play/orders";
import { choose } from "./play/selection";
import { errors, grid, open, past, scenario, supposing, tab, view } from "./state";
import { capital, say } from "./words";

const isMenuOpen = signal(false);
grid.subscribe(() => (isMenuOpen.value = false));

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
    (exact ? undefined : units.find(({ formation }) => fold(formation) === wanted)) ??
    (exact ? undefined : units.find((unit) => fold(unit.name).includes(wanted)));
  const hex = unit?.hex ?? exact ?? places.find(([, place]) => fold(place).startsWith(wanted))?.[0];
  if (!hex) return void (errors.value = [say("page-not-found", { name })]);
  isMenuOpen.value = false;
  if (unit) choose([unit.id]);
  centreOn((cursor.value = hex));
  document.querySelector<HTMLElement>(".map canvas")?.focus();
}

export function Header(): JSX.Element {
  const now = view.value?.now;
  const sky = now && [
    say(`weather-${now.weather}`),
    now.storm && say("column-storm"),
    now["lingering-mud"] && say("lingering-mud"),
  ];
  const live = past.value === undefined && !supposing.value && ["play", "log", "files"].includes(tab.value);
  return (
    <header class={`row ${isMenuOpen.value ? "open" : ""}`}>
      <button
        class="menu"
        aria-label={say("page-menu")}
        aria-expanded={isMenuOpen.value}
        onClick={() => (isMenuOpen.value = !isMenuOpen.value)}
      >
        ☰
      </button>
      <button class="in-menu" title={say("page-home")} onClick={() => open("")}>
        ezoc
      </button>
      <h1 class="in-menu">{view.value?.title ?? scenario.value}</h1>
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
      <span class="grow gap" />
      <form class="in-menu" onSubmit={find}>
        <input type="search" name="name" required placeholder={say("page-find")} aria-label={say("page-find")} />
      </form>
      <div class="row in-menu">
        <button onClick={showChart}>{say("page-chart")}</button>
        <Language />
      </div>
    </header>
  );
}
