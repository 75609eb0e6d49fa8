// Files as they arrive, in any order, and the work that makes a board of a module and a log.

import { batch, signal } from "@preact/signals";
import { call, describe, upload } from "../api";
import type { Progress } from "../routes";
import { address, changed, notice, open, report, scenario, tab, view } from "../state";
import { say } from "../words";

const MODULE = /\.v?mod$/i;
const LOG = /\.v?(log|sav)$/i;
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
let queue: Promise<unknown> = Promise.resolve();

function inTurn(work: () => Promise<void>): Promise<void> {
  const done = queue.then(work).catch((error: unknown) => {
    door.value = undefined;
    given.value = { ...given.value, log: undefined };
    report(error);
  });
  queue = done;
  return done;
}

export function leave(): Promise<void> {
  return inTurn(async () => {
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
  await open(log ?? "");
  batch(() => {
    door.value = undefined;
    given.value = { shared: [] };
    tab.value = "audit";
    notice.value = told;
    changed();
  });
}

/** Opens the last of some files of the folder, with any module and set-ups among them. */
async function openAll(names: string[]): Promise<void> {
  const module = names.findLast((name) => MODULE.test(name));
  const shared = names.filter((name) => SHARED.test(name));
  const others = names.filter((name) => name !== module && !shared.includes(name));
  const wanted = others.findLast((name) => LOG.test(name)) ?? (module ? undefined : others.at(-1));
  const left = others.filter((name) => name !== wanted);
  const told = left.length > 0 ? [say("page-also-kept", { files: left.join(", ") })] : [];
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

/** Keeps each file, and opens them. Of two logs, the later is opened. */
export function takeFiles(files: File[]): Promise<void> {
  if (files.length === 0) return Promise.resolve();
  return inTurn(async () => {
    const names = new Set<string>();
    let refusal: unknown;
    for (const file of files.toSorted((first, second) => first.lastModified - second.lastModified)) {
      const onSent = (share: number): void => void (door.value = { task: "send", name: file.name, share });
      await upload(file, onSent).then(
        (name) => names.add(name),
        (error: unknown) => (refusal = error),
      );
    }
    if (names.size === 0) throw refusal;
    await openAll([...names]);
    if (refusal) report(refusal);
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
