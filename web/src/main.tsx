import { render, type JSX } from "preact";
import "./app.css";
import { largest } from "./api";
import { take } from "./editor/EditorPanel";
import { door, openAny, takeFiles } from "./vassal/arrival";
import { Door } from "./vassal/Door";
import { Dialog, Lines } from "./controls";
import type { Lang } from "./types";
import { Start } from "./Start";
import { dialog, errors, report, revision, scenario, tab } from "./state";
import { Table } from "./Table";
import { say, speak, spoken } from "./words";

function App(): JSX.Element {
  return (
    <>
      {door.value ? <Door at={door.value} /> : scenario.value ? <Table /> : <Start />}
      {dialog.value}
      {errors.value.length > 0 && (
        <Dialog title={say("severity-error")} onClose={() => (errors.value = [])}>
          <Lines lines={errors.value} style="bad" />
        </Dialog>
      )}
    </>
  );
}

/** The editor takes scans and spreadsheets. All else is opened. */
async function dropped(files: File[]): Promise<void> {
  const isForEditor = (file: File): boolean =>
    tab.value === "edit" && !/\.(v?(log|sav|mod)|toml|ezoc(-setup)?)$/i.test(file.name);
  const others = files.filter((file) => !isForEditor(file));
  for (const file of files.filter(isForEditor)) await take(file);
  await takeFiles(others);
}

async function begin(): Promise<void> {
  const start: { scenario: string | null; lang: Lang; largest: number } = await (await fetch("/start")).json();
  largest.value = start.largest;
  // English is what many browsers say whoever uses them, so the server's own language goes before it.
  const ofBrowser = spoken(navigator.language);
  const preferred = spoken(localStorage.getItem("lang")) ?? (ofBrowser === "en" ? undefined : ofBrowser) ?? start.lang;
  await Promise.all([speak(preferred), document.fonts.load("9px Map"), document.fonts.load("bold 9px Map")]);
  const named = (): string => decodeURIComponent(location.hash.slice(1));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    void dropped(files);
  });
  addEventListener("popstate", () => openAny(named()));
  // The command line may have played while the page was out of sight.
  addEventListener("focus", () => revision.value++);
  const opening = openAny(named() || (start.scenario ?? "")).catch(report);
  // A log may need a while, and shows its progress.
  if (!door.value) await opening;
  render(<App />, document.body);
}

void begin();
