// What is always in view. On a small screen, all but the moment and its two buttons fold into a menu.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { showChart } from "./chart/ChartDialog";
import { Language, submitted } from "./controls";
import { find } from "./find";
import { canEndPhase, canUndo, endPhase, undo } from "./play/orders";
import { grid, open, scenario, tab, view } from "./state";
import { capital, say } from "./words";

const isMenuOpen = signal(false);
grid.subscribe(() => (isMenuOpen.value = false));

async function search(form: FormData): Promise<void> {
  if (await find(String(form.get("name")).trim())) isMenuOpen.value = false;
}

export function Header(): JSX.Element {
  const now = view.value?.now;
  const sky = now && [
    say(`weather-${now.weather}`),
    now.storm && say("column-storm"),
    now["lingering-mud"] && say("lingering-mud"),
  ];
  // The editor has an undo of its own, and a scenario is not being played there.
  const isEditing = tab.value === "edit" && !view.value?.["is-game"];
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
      <button hidden={isEditing} disabled={!canEndPhase.value} onClick={endPhase}>
        {say("page-end-phase")}
        <kbd>e</kbd>
      </button>
      <button hidden={isEditing} disabled={!canUndo.value} onClick={undo}>
        {say("page-undo")}
        <kbd>u</kbd>
      </button>
      <span class="grow gap" />
      <form class="in-menu" onSubmit={submitted(search)}>
        <input type="search" name="name" required placeholder={say("page-find")} aria-label={say("page-find")} />
      </form>
      <div class="row in-menu">
        <button onClick={showChart}>{say("page-chart")}</button>
        <Language />
      </div>
    </header>
  );
}
