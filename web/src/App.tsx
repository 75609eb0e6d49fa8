import { render, type JSX } from "preact";
import "./app.css";
import "./small.css";
import { largest } from "./api";
import { take } from "./editor/intake";
import { door, openAny, takeFiles } from "./vassal/arrival";
import { Door } from "./vassal/Door";
import { Dialog, Lines } from "./controls";
import { returnToPlace } from "./place";
import { ignoreRepeats } from "./repeats";
import { Start } from "./Start";
import { dialog, errors, report, revision, scenario, tab } from "./state";
import { Table } from "./Table";
import { Refused, Stopped, transport, travelBy, type Transport } from "./transport";
import { chosenLang, say, speak, spoken } from "./words";
import { timed, Working } from "./Working";

function App(): JSX.Element {
  const { keeper } = transport;
  return (
    <>
      {keeper && <keeper.Banner />}
      {door.value ? <Door at={door.value} /> : scenario.value ? <Table /> : <Start />}
      {!door.value && <Working />}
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
    tab.value === "edit" && !/\.(v?(log|sav|mod)|toml|ezoc(-setup)?|zip)$/i.test(file.name);
  const others = files.filter((file) => !isForEditor(file));
  for (const file of files.filter(isForEditor)) await take(file);
  await takeFiles(others);
}

export async function begin(way: Transport): Promise<void> {
  travelBy({ ...way, exchange: (name, request) => timed(way.exchange(name, request)) });
  const start = await way.start();
  largest.value = start.largest;
  // English is what many browsers say whoever uses them, so the server's own language goes before it.
  const ofBrowser = spoken(navigator.language);
  const preferred = chosenLang() ?? (ofBrowser === "en" ? undefined : ofBrowser) ?? start.lang;
  // A browser that is locked down loads no font, and the page can do without.
  const fonts = Promise.allSettled([document.fonts.load("9px Map"), document.fonts.load("bold 9px Map")]);
  await Promise.all([speak(preferred), fonts]);
  const named = (): string => decodeURIComponent(location.hash.slice(1));
  addEventListener("unhandledrejection", (event) => {
    // These are answers, and only a fault belongs in the console.
    if (event.reason instanceof Refused || event.reason instanceof Stopped) event.preventDefault();
    report(event.reason);
  });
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
  ignoreRepeats();
  const opening = openAny(named() || (start.scenario ?? "")).then(returnToPlace, report);
  // A log may need a while, and shows its progress.
  if (!door.value) await opening;
  document.body.replaceChildren();
  render(<App />, document.body);
}
