import type { JSX } from "preact";
import { call, download, fetchFile } from "./api";
import { Dialog, FileButton, Lines } from "./controls";
import { SIDES } from "./enums";
import { chosen } from "./play/selection";
import { context, dialog, layers, scenario, view } from "./state";
import { transport } from "./transport";
import { takeFiles } from "./vassal/arrival";
import { say } from "./words";

async function picture(): Promise<void> {
  const zones = SIDES.filter((side) => layers.value.includes(side));
  const reach = chosen.value.length > 0 ? { units: chosen.value } : undefined;
  download(await fetchFile("render", { zones, supply: layers.value.includes("supply"), reach }, context.value));
}

async function showRules(): Promise<void> {
  const { name, figures } = await call("rules", {}, context.value);
  dialog.value = (
    <Dialog title={say("rules-heading", { name })}>
      <table class="bill" tabIndex={0}>
        {figures.map(({ key, value, origin }) => (
          <tr class={origin === "stand-in" ? "bad" : ""}>
            <td>{key}</td>
            <td>{say(`origin-${origin}`)}</td>
            <td>{value}</td>
          </tr>
        ))}
      </table>
    </Dialog>
  );
}

export function FilesPanel(): JSX.Element {
  const hand = (part: "whole" | "units" | "terrain") => async (): Promise<void> =>
    download(await fetchFile("export", { part }, context.value));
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
      <button onClick={hand("whole")}>{say("page-download")}</button>
      <button onClick={picture}>{say("page-picture")}</button>
      <button onClick={hand("units")}>{say("page-units-sheet")}</button>
      <button onClick={hand("terrain")}>{say("page-terrain-sheet")}</button>
      <button onClick={showRules}>{say("page-show-rules")}</button>
      {keeper && <keeper.Card />}
      <Lines lines={view.value?.credits ?? []} style="soft" />
    </section>
  );
}
