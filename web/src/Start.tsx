import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, largest, type Reply } from "./api";
import { showChart } from "./chart/ChartDialog";
import { FileButton, Language } from "./controls";
import { open, report, revision, tab } from "./state";
import { transport } from "./transport";
import { openAny, takeFiles } from "./vassal/arrival";
import { lang, say } from "./words";

async function newMap(event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> {
  event.preventDefault();
  const form = new FormData(event.currentTarget);
  const [columns, rows] = ["columns", "rows"].map((name) => form.getAll(name).map(Number) as [number, number]);
  const { files } = await call("new-map", {
    title: String(form.get("title")),
    columns,
    rows,
    "even-low": form.has("even"),
  });
  await open(files[0] ?? "");
  tab.value = "edit";
}

export function Start(): JSX.Element {
  const [folder, setFolder] = useState<Reply<"files">>();
  useEffect(() => void call("files", {}).then(setFolder, report), [lang.value, revision.value]);
  const { keeper } = transport;
  const [sample, ...scenarios] = folder?.scenarios ?? [];
  const files = (title: string, names: string[] = []): JSX.Element | false =>
    names.length > 0 && (
      <>
        <h3>{say(title)}</h3>
        <div class="row">
          {names.map((name) => (
            <button onClick={() => openAny(name)}>{name}</button>
          ))}
        </div>
      </>
    );
  const run = (name: string, last: number): JSX.Element => (
    <div class="row">
      <span class="grow">{say(`page-${name}`)}</span>
      {[1, last].map((value) => (
        <input
          class="number"
          type="number"
          aria-label={say(`page-${name}`)}
          name={name}
          min={0}
          max={999}
          defaultValue={value}
          required
        />
      ))}
    </div>
  );
  return (
    <main class="start stack">
      <div class="row">
        <h1 class="grow">ezoc</h1>
        <Language />
      </div>
      <p>{say("page-tagline")}</p>
      <div class="cards leads">
        <FileButton label={say("page-open")} style="card stack" onFiles={takeFiles}>
          <b>{say("page-door")}</b>
          <span class="grow">{say("page-vassal-about", { limit: largest.value })}</span>
          <span class="call">{say("page-open")}</span>
        </FileButton>
        <button class="card stack" onClick={showChart}>
          <b>{say("page-ask-chart")}</b>
          <span class="grow">{say("page-chart-about")}</span>
          <span class="call">{say("page-chart")}</span>
        </button>
        <button class="card stack" disabled={!sample} onClick={() => sample && open(sample.name)}>
          <b>{say("page-try")}</b>
          <span class="grow">{sample?.about}</span>
          <span class="call">{sample?.title}</span>
        </button>
      </div>
      <p class="soft">{say("page-private")}</p>
      {files("page-games", folder?.games)}
      {files("page-modules", folder?.modules)}
      {files("page-files", folder?.others)}
      {keeper && <keeper.Card listed />}
      <h3>{say("page-scenarios")}</h3>
      <div class="cards">
        {scenarios.map(({ name, title, about }) => (
          <button class="card stack" onClick={() => open(name)}>
            <b>{title}</b>
            <span class="soft">{about}</span>
          </button>
        ))}
      </div>
      <h3>{say("page-new-map")}</h3>
      <form class="card stack" onSubmit={newMap}>
        <p class="soft">{say("page-new-map-about")}</p>
        <label class="row">
          <span class="grow">{say("page-title")}</span>
          <input name="title" required />
        </label>
        {run("columns", 30)}
        {run("rows", 20)}
        <div class="row">
          <label class="grow">
            <input type="checkbox" name="even" /> {say("page-even-low")}
          </label>
          <button class="main">{say("page-create")}</button>
        </div>
      </form>
      <details class="soft">
        <summary>{say("page-credits")}</summary>
        {["code", "font", "maps"].map((part) => say(`page-credits-${part}`)).join(" ")}
      </details>
    </main>
  );
}
