import type { JSX } from "preact";
import { download, fetchFile } from "./api";
import { FileButton, Lines } from "./controls";
import { SIDES } from "./enums";
import { chosen } from "./play/selection";
import { showRules } from "./RulesDialog";
import { context, layers, past, scenario, supposing, view } from "./state";
import { transport } from "./transport";
import { takeFiles } from "./vassal/arrival";
import { say } from "./words";

async function picture(): Promise<void> {
  const zones = SIDES.filter((side) => layers.value.includes(side));
  const reach = chosen.value.length > 0 ? { units: chosen.value } : undefined;
  download(await fetchFile("render", { zones, supply: layers.value.includes("supply"), reach }, context.value));
}

/** What is handed out is the real thing, whatever is being supposed. A log has no other record of its past steps. */
export async function hand(part: "whole" | "units" | "terrain" | "overrun"): Promise<void> {
  const at = view.value?.["is-vassal"] ? past.value : undefined;
  download(await fetchFile("export", { part }, { scenario: scenario.value, at }));
}

export function FilesPanel(): JSX.Element {
  const { keeper } = transport;
  return (
    <section class="stack">
      {(view.value?.["is-game"] || view.value?.editable) && <p>{say("page-saved", { file: scenario.value })}</p>}
      <FileButton label={say("page-open")} onFiles={takeFiles} />
      {view.value?.["has-counters"] && (
        <div class="card stack">
          <button onClick={async () => download(await fetchFile("vassal-share", {}, { scenario: scenario.value }))}>
            {say("page-share")}
          </button>
          <p class="soft">{say("page-share-about")}</p>
        </div>
      )}
      {supposing.value && <p class="banner">{say("page-real-files")}</p>}
      <button class="main answer" onClick={() => hand("whole")}>
        {say("page-download")}
      </button>
      <button onClick={picture}>{say("page-picture")}</button>
      <h3>{say("page-sheets")}</h3>
      <button onClick={() => hand("units")}>{say("page-units-sheet")}</button>
      <button onClick={() => hand("terrain")}>{say("page-terrain-sheet")}</button>
      <button onClick={() => hand("overrun")}>{say("page-overrun-sheet")}</button>
      <h3>{say("page-rules")}</h3>
      <button onClick={showRules}>{say("page-show-rules")}</button>
      {keeper && <keeper.Card />}
      <Lines lines={view.value?.credits ?? []} style="soft" />
    </section>
  );
}
