// The page with no server: the referee runs in a worker, and the browser keeps the folder.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { begin } from "../App";
import { LARGEST_FILE } from "../enums";
import type { Opening } from "../transport";
import { say } from "../words";
import "./device.css";
import { legible, loadEngine, stop } from "./engine";
import { facts, openFolder, run, safety } from "./folder";
import { FolderCard } from "./FolderCard";
import type { Greeting } from "./messages";
import { pack, unpack } from "./zips";

/** In milliseconds: the page has the processor to itself while it opens. */
const OPENING = 1500;

const isOutdated = signal(false);
let words: Greeting["words"] = {};

/** The site keeps a copy of itself, to open with no network. The one file has no need to. */
async function keepOffline(): Promise<void> {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  let isKept = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    isOutdated.value = isKept;
    isKept = true;
  });
  await navigator.serviceWorker.register("offline.js");
}

function warnOfLoss(event: BeforeUnloadEvent): void {
  const { revision, packed } = facts.peek();
  if (revision !== packed?.revision) event.preventDefault();
}

async function start(): Promise<Opening> {
  const [greeting] = await Promise.all([loadEngine(), openFolder()]);
  words = greeting.words;
  for (const [weight, bytes] of Object.entries(greeting.fonts)) {
    document.fonts.add(new FontFace("Map", bytes, { weight }));
  }
  if (safety.value === "nowhere") addEventListener("beforeunload", warnOfLoss);
  setTimeout(() => keepOffline().catch(console.warn), OPENING);
  return { scenario: null, lang: "en", largest: LARGEST_FILE };
}

function Caution(): JSX.Element {
  return safety.value === "unpromised" ? <p class="soft">{say("folder-unpromised")}</p> : <></>;
}

function Banner(): JSX.Element {
  if (safety.value === "nowhere")
    return (
      <div class="notice row" role="alert">
        <span class="grow">{say("folder-nowhere")}</span>
        <button disabled={!facts.value.revision} onClick={pack}>
          {say("folder-pack")}
        </button>
      </div>
    );
  if (!isOutdated.value) return <></>;
  return (
    <div class="notice row" role="status">
      <span class="grow">{say("engine-newer")}</span>
      <button onClick={() => location.reload()}>{say("engine-reload")}</button>
      <button onClick={() => (isOutdated.value = false)}>{say("page-close")}</button>
    </div>
  );
}

function showFailure(error: unknown): void {
  document.body.dataset.state = "failed";
  document.getElementById("cause")?.replaceChildren(String(error));
}

// A browser that has these also has the SIMD that the engine needs.
if (typeof WebAssembly === "object" && typeof OffscreenCanvas === "function" && "toSorted" in []) {
  document.body.dataset.state = "loading";
  begin({
    start,
    words: async (lang) => words[lang] ?? "",
    chart: async (lang) => (await run("chart", { lang })).made,
    exchange: async (name, request) => (await run("exchange", { name, request })).made,
    receive: async (file, lang) => (await run("receive", { name: file.name, bytes: await legible(file), lang })).made,
    stop,
    keeper: { Card: FolderCard, Caution, Banner, unpack },
  }).catch(showFailure);
}
