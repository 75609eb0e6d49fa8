import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call, largest, type Reply } from "./api";
import { showChart } from "./chart/ChartDialog";
import { FileButton, Language, submitted } from "./controls";
import { FIRST_SIZE, SizeFields, sizeIn } from "./editor/SizeFields";
import { oneAtATime } from "./queue";
import type { GameFile } from "./routes";
import { open, report, revision, tab } from "./state";
import { transport } from "./transport";
import { openAny, takeFiles } from "./vassal/arrival";
import { lang, say } from "./words";

const newMap = oneAtATime(async (form: FormData): Promise<void> => {
  const { files } = await call("new-map", { title: String(form.get("title")), ...sizeIn(form) });
  await open(files[0] ?? "");
  tab.value = "edit";
});

/** Copies of one game differ by little else than how far they have come. */
function Game({ name, about }: { name: string; about?: GameFile }): JSX.Element {
  const when = new Intl.DateTimeFormat(lang.value, { dateStyle: "medium", timeStyle: "short" });
  const parts = [
    about?.turn && say("page-turn", { turn: about.turn }),
    about?.actions && say("page-actions", { count: about.actions }),
    about?.changed && when.format(about.changed * 1000),
  ];
  return (
    <button class="card stack game" onClick={() => openAny(name)}>
      <b>{name}</b>
      <span class="soft">{parts.filter(Boolean).join(" · ")}</span>
    </button>
  );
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
      {folder && folder.games.length > 0 && (
        <>
          <h3>{say("page-games")}</h3>
          <div class="cards">
            {folder.games.map((name) => (
              <Game name={name} about={folder.about[name]} />
            ))}
          </div>
        </>
      )}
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
      <form class="card stack" onSubmit={submitted(newMap)}>
        <p class="soft">{say("page-new-map-about")}</p>
        <label class="row">
          <span class="grow">{say("page-title")}</span>
          <input name="title" required />
        </label>
        <SizeFields size={FIRST_SIZE}>
          <button class="main">{say("page-create")}</button>
        </SizeFields>
      </form>
      <details class="soft">
        <summary>{say("page-credits")}</summary>
        {["code", "font", "maps"].map((part) => say(`page-credits-${part}`)).join(" ")}
      </details>
    </main>
  );
}
