// Files as they arrive, in any order, and the work that makes a board of a module and a log.

import { batch, signal } from "@preact/signals";
import { call, upload } from "../api";
import { Queue } from "../queue";
import type { Progress } from "../routes";
import { address, changed, notice, open, report, scenario, tab, view } from "../state";
import { describe, Stopped, transport } from "../transport";
import { say } from "../words";

const MODULE = /\.v?mod$/i;
const LOG = /\.v?(log|sav)$/i;
const GAME = /\.ezoc$/i;
/** A TOML file, unless its name says that it is a part of a scenario. */
const SCENARIO = /(?<!(^|[-_. ])(map|rules|carte|règles|v?log|v?sav))\.toml$/i;
const ZIP = /\.zip$/i;
/** Some browsers add an ending to a VASSAL file as they download it. */
const VASSAL_AS_ZIP = /(?<=\.v(mod|log|sav))\.zip$/i;
const SHARED = /\.ezoc-setup$/i;

/** What is awaited from the player, or is being done. */
export interface Waiting {
  task: Progress["task"] | "send";
  /** The file that is being sent, or the module's name. */
  name?: string | null;
  /** How much of the task is done, from 0 to 1. */
  share?: number;
  setUps?: string[];
}

interface Given {
  module?: string;
  log?: string;
  edition?: string;
  shared: string[];
}

export const door = signal<Waiting | undefined>(undefined);
export const given = signal<Given>({ shared: [] });

/** One thing is done at a time, so that a second drop or a double click only waits its turn. */
const queue = new Queue();
export const isStopping = signal(false);

function inTurn(work: () => Promise<void>): Promise<void> {
  const giveUp = (error: unknown): void => {
    door.value = undefined;
    given.value = { ...given.value, log: undefined };
    if (!isStopping.value) report(error);
  };
  return queue.add(() => work().catch(giveUp));
}

function goOn(): void {
  if (isStopping.value) throw new Stopped();
}

/** Stops what is being done. The steps that are finished stay so. */
export function leave(): Promise<void> {
  isStopping.value = true;
  transport.stop();
  return inTurn(async () => {
    isStopping.value = false;
    given.value = { shared: [] };
    await open("");
    door.value = undefined;
  });
}

async function join(log: string, told: string[]): Promise<void> {
  const { shared } = given.value;
  given.value = { ...given.value, shared: [] };
  for (const file of shared) told.push(...(await call("vassal-join", { file }, { scenario: log })).summary);
}

/** Does all that the files given so far allow. */
async function prepare(told: string[] = []): Promise<void> {
  const { module, log, edition } = given.value;
  if (!module && !log) return void (door.value = { task: "module" });
  if (log && location.hash !== address(log)) history.pushState(null, "", address(log));
  let task: Progress["task"] = "find";
  let most = 0;
  door.value = { task };
  while (task !== "ready") {
    goOn();
    // Before the counters are read and the map is traced, which then need less.
    if (task === "counters" && log) await join(log, told);
    const progress: Progress = await call("vassal-prepare", { task, module, edition }, { scenario: log });
    task = progress.task;
    most = Math.max(most, progress.left);
    told.push(...progress.warnings.map(describe));
    const share = task === "counters" && most > 0 ? (most + 1 - progress.left) / (most + 1) : undefined;
    if (task !== "ready") door.value = { task, name: progress.module, share, setUps: progress["set-ups"] };
    if (["module", "log", "edition"].includes(task)) return;
  }
  goOn();
  await open(log ?? "");
  batch(() => {
    door.value = undefined;
    given.value = { shared: [] };
    tab.value = "audit";
    notice.value = told;
    changed();
  });
}

/** Of files that come together, the one that the others are likely to be parts of. */
function foremost(names: string[]): string | undefined {
  return names.findLast((name) => GAME.test(name)) ?? names.findLast((name) => SCENARIO.test(name)) ?? names.at(-1);
}

/** Opens one of some files of the folder, with any module and set-ups among them. */
async function openAll(names: string[], warnings: string[] = []): Promise<void> {
  const module = names.findLast((name) => MODULE.test(name));
  const shared = names.filter((name) => SHARED.test(name));
  const others = names.filter((name) => name !== module && !shared.includes(name));
  const wanted = others.findLast((name) => LOG.test(name)) ?? (module ? undefined : foremost(others));
  const left = others.filter((name) => name !== wanted);
  const told = left.length > 0 ? [say("page-also-kept", { files: left.join(", ") })] : [];
  told.push(...warnings);
  if (wanted !== undefined && !LOG.test(wanted)) {
    await open(wanted);
    door.value = undefined;
    notice.value = told;
    return;
  }
  const inView = !module && view.value?.["is-vassal"] ? scenario.value : undefined;
  const before = given.value;
  given.value = {
    module: module ?? before.module,
    log: wanted ?? before.log ?? inView,
    edition: before.edition,
    shared: [...before.shared, ...shared],
  };
  await prepare(told);
}

export function openAny(name: string): Promise<void> {
  if (LOG.test(name)) door.value ??= { task: "find" };
  return inTurn(() => openAll([name]));
}

function underOwnName(file: File): File {
  const name = file.name.replace(VASSAL_AS_ZIP, "");
  return name === file.name ? file : new File([file], name, { lastModified: file.lastModified });
}

/** Keeps each file, and opens them. Of two logs, the later is opened. */
async function keepAndOpen(files: File[]): Promise<void> {
  const names = new Set<string>();
  const warnings: string[] = [];
  let refusal: unknown;
  for (const file of files.toSorted((first, second) => first.lastModified - second.lastModified)) {
    goOn();
    const onSent = (share?: number): void => void (door.value = { task: "send", name: file.name, share });
    onSent();
    try {
      const kept = await upload(file, onSent);
      const mayBeNamed = ![MODULE, LOG, GAME, SHARED].some((ending) => ending.test(kept));
      if (mayBeNamed && kept !== file.name) warnings.push(say("page-renamed", { given: file.name, kept }));
      names.add(kept);
    } catch (error) {
      refusal = error;
    }
  }
  changed();
  if (names.size === 0) throw refusal;
  await openAll([...names], warnings);
  if (refusal) report(refusal);
}

export function takeFiles(chosen: File[]): Promise<void> {
  const { keeper } = transport;
  const files = chosen.map(underOwnName);
  const zips = files.filter(({ name }) => keeper && ZIP.test(name));
  const others = files.filter((file) => !zips.includes(file));
  return inTurn(async () => {
    for (const zip of zips) await keeper?.unpack(zip);
    if (others.length > 0) await keepAndOpen(others);
  });
}

export function nameEdition(edition: string): Promise<void> {
  return inTurn(async () => {
    if (door.value?.task !== "edition") return;
    given.value = { ...given.value, edition };
    await prepare();
  });
}

export function startFrom(name: string): Promise<void> {
  return inTurn(async () => {
    if (door.value?.task !== "log") return;
    await openAll((await call("vassal-extract", { module: given.value.module, name })).files);
  });
}
