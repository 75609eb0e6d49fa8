// A scenario's rules, its start and its schedule. In a game, only the figures can still be corrected.
import type { JSX } from "preact";
import { Choose, Field, FileButton } from "../controls";
import { EDITIONS, PHASES, WEATHERS } from "../enums";
import { hand } from "../FilesPanel";
import { showRules } from "../RulesDialog";
import { dialog } from "../state";
import { capital, edition, say } from "../words";
import { edit, isGame, settings, takeChanges } from "./edit";
import { take } from "./intake";
import { TerrainTable } from "./TerrainTable";
import { WeatherTable } from "./WeatherTable";

const LIMITS = ["last-turn", "axis-rail", "soviet-rail", "rail-conversion"];

function Settings({ values }: { values: Record<string, string> }): JSX.Element {
  const label = (key: string): string => capital(say(`setting-${key}`));
  const set = (key: string, text = ""): Promise<void> => edit({ edit: "settings", values: { [key]: text } });
  const field = (key: string, isNumber = false): JSX.Element => (
    <label>
      {label(key)}
      <Field
        label={label(key)}
        value={values[key] ?? ""}
        isNumber={isNumber}
        placeholder={LIMITS.includes(key) ? say("page-no-limit") : undefined}
        onSave={(text) => set(key, text)}
      />
    </label>
  );
  const list = (key: string, options: readonly string[], name: (option: string) => string): JSX.Element => (
    <label class={key === "weather" ? "" : "across"}>
      {label(key)}
      <Choose
        label={label(key)}
        options={[...new Set([...options, values[key] ?? ""])]}
        name={(option) => capital(name(option))}
        value={values[key]}
        onChoose={(option) => set(key, option)}
      />
    </label>
  );
  const flag = (key: string): JSX.Element => (
    <button aria-pressed={values[key] === "true"} onClick={() => set(key, String(values[key] !== "true"))}>
      {label(key)}
    </button>
  );
  return (
    <div class="fields">
      {field("title")}
      {field("about")}
      {list("rules", EDITIONS, edition)}
      {list("phase", PHASES, (phase) => say(`phase-${phase}`))}
      {list("weather", WEATHERS, (weather) => say(`weather-${weather}`))}
      <span />
      <div class="row soft">{["storm", "lingering-mud"].map(flag)}</div>
      {["first-turn", ...LIMITS].map((key) => field(key, true))}
    </div>
  );
}

export function ScenarioSection(): JSX.Element {
  const values = settings.value?.values;
  return (
    <>
      <div class="row">
        <button onClick={() => (dialog.value = <TerrainTable />)}>{say("page-terrain-table")}…</button>
        {values && <button onClick={() => (dialog.value = <WeatherTable />)}>{say("page-weather-table")}…</button>}
        <button onClick={showRules}>{say("page-type-figure")}</button>
      </div>
      {values && <Settings values={values} />}
      <h3>{say("page-sheets")}</h3>
      <p class="soft">{say("page-correct-sheets")}</p>
      <div class="row soft">
        <button onClick={() => hand("terrain")}>{say("page-terrain-sheet")}</button>
        <button onClick={() => hand("overrun")}>{say("page-overrun-sheet")}</button>
        <FileButton
          label={say(isGame.value ? "page-take" : "page-take-table")}
          onFile={isGame.value ? takeChanges : take}
        />
      </div>
    </>
  );
}
