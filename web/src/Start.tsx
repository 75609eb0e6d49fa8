import type { JSX, TargetedSubmitEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, largest, type Reply } from "./api";
import { FileButton, Language } from "./controls";
import { open, tab } from "./state";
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
  useEffect(() => void call("files", {}).then(setFolder), [lang.value]);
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
        <FileButton label={say("page-open")} onFiles={takeFiles} />
        <Language />
      </div>
      <p>{say("page-tagline")}</p>
      <div class="card stack">
        <b>{say("page-door")}</b>
        <span>{say("page-vassal-about", { limit: largest.value })}</span>
      </div>
      {files("page-games", folder?.games)}
      {files("page-modules", folder?.modules)}
      <h3>{say("page-scenarios")}</h3>
      <div class="cards">
        {folder?.scenarios.map(({ name, title, about }) => (
          <button class="card stack" onClick={() => open(name)}>
            <b>{title}</b>
            <span class="soft">{about}</span>
          </button>
        ))}
        <a class="card stack button" href={`/chart/${lang.value}`}>
          <b>{say("page-chart")}</b>
          <span class="soft">{say("page-chart-about")}</span>
        </a>
      </div>
      {files("page-files", folder?.others)}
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
    </main>
  );
}
