import { render, type JSX } from "preact";
import "./app.css";
import { upload } from "./api";
import { take } from "./editor/EditorPanel";
import { openAny } from "./vassal/ModuleDialog";
import { Dialog, Lines } from "./controls";
import type { Lang } from "./types";
import { Start } from "./Start";
import { dialog, errors, open, report, revision, scenario, tab } from "./state";
import { Table } from "./Table";
import { say, speak, spoken } from "./words";

function App(): JSX.Element {
  return (
    <>
      {scenario.value ? <Table /> : <Start />}
      {dialog.value}
      {errors.value.length > 0 && (
        <Dialog title={say("severity-error")} onClose={() => (errors.value = [])}>
          <Lines lines={errors.value} style="bad" />
        </Dialog>
      )}
    </>
  );
}

async function begin(): Promise<void> {
  const start: { scenario: string | null; lang: Lang } = await (await fetch("/start")).json();
  // English is what many browsers say whoever uses them, so the server's own language goes before it.
  const ofBrowser = spoken(navigator.language);
  const preferred = spoken(localStorage.getItem("lang")) ?? (ofBrowser === "en" ? undefined : ofBrowser) ?? start.lang;
  await Promise.all([speak(preferred), document.fonts.load("9px Map"), document.fonts.load("bold 9px Map")]);
  const named = (): string => decodeURIComponent(location.hash.slice(1));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void (tab.value === "edit" && !/\.(v?(log|sav|mod)|toml|ezoc)$/i.test(file.name)
      ? take(file)
      : upload(file).then(openAny));
  });
  addEventListener("popstate", () => open(named()));
  // The command line may have played while the page was out of sight.
  addEventListener("focus", () => revision.value++);
  await openAny(named() || (start.scenario ?? "")).catch(report);
  render(<App />, document.body);
}

void begin();
