// The browser's folder. Each job runs on its latest revision, and is answered only once its changes are stored.
import { signal } from "@preact/signals";
import { Queue } from "../queue";
import { refusal, Refused } from "../transport";
import { say } from "../words";
import type { Facts } from "./database";
import { isAwake, legible, order } from "./engine";
import { isWithin, type Jobs, type Kept } from "./messages";
import { openVault, type Change, type Vault } from "./vault";

/** How sure the player can be that their files will be there next time. */
export const safety = signal<"promised" | "unpromised" | "nowhere">("unpromised");
export const facts = signal<Facts>({});

let vault: Vault;
/** The revision that the worker has; `null` if it must be given the folder again. */
let known: string | undefined | null = null;
/** The worker has made changes that were not stored. */
let isAhead = false;
let hasAsked = false;
const queue = new Queue();

export async function openFolder(): Promise<void> {
  vault = await openVault();
  const isPromised = await navigator.storage?.persisted?.().catch(() => false);
  safety.value = !vault.lasts ? "nowhere" : isPromised ? "promised" : "unpromised";
}

/** Firefox puts the question to the player, so nothing waits for the answer. */
export async function askToPersist(): Promise<void> {
  hasAsked = true;
  const isPromised = await navigator.storage?.persist?.().catch(() => false);
  if (isPromised && vault.lasts) safety.value = "promised";
}

/** Waits for the vault, and puts its failure in the player's words. */
async function stored<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const { name, message } = error as Error;
    if (name === "QuotaExceededError") throw new Refused([say("folder-full")]);
    if (name === "VersionError") throw new Refused([say("folder-newer")]);
    throw new Refused([say("folder-failed", { cause: message || name })]);
  }
}

async function readFacts(): Promise<Facts> {
  const latest = await stored(vault.facts());
  if (JSON.stringify(latest) !== JSON.stringify(facts.peek())) facts.value = latest;
  return latest;
}

/** Gives the new revision, unless another tab has changed the folder meanwhile. */
async function commit(change: Omit<Change, "to">): Promise<string | undefined> {
  const to = crypto.getRandomValues(new Uint32Array(3)).join("-");
  if (!(await stored(vault.commit({ ...change, to })))) return undefined;
  facts.value = { ...facts.peek(), revision: to };
  if (!hasAsked) void askToPersist();
  return to;
}

async function forWorker(): ReturnType<Vault["contents"]> {
  const { revision, files } = await vault.contents();
  const converted = files.map(async (file) => ({ ...file, bytes: file.bytes && (await legible(file.bytes)) }));
  return { revision, files: await Promise.all(converted) };
}

export interface Done<Job extends keyof Jobs> {
  made: Jobs[Job]["made"];
  /** The revision that the job began from. */
  from?: string;
}

/** With `keeps`, the job's changes are stored only if it succeeds and they are wanted. */
export function run<Job extends keyof Jobs>(
  job: Job,
  given: Jobs[Job]["given"],
  keeps?: (made: Jobs[Job]["made"]) => boolean,
): Promise<Done<Job>> {
  return queue.add(async () => {
    for (;;) {
      const { revision } = await readFacts();
      const latest = revision === known && isAwake() ? undefined : await stored(forWorker());
      const from = latest ? latest.revision : revision;
      const outcome = await order({ job, given, folder: latest?.files, afresh: isAhead });
      isAhead = outcome.changes.length > 0;
      known = isAhead ? null : from;
      if (isAhead && (!keeps || ("made" in outcome && keeps(outcome.made)))) {
        const to = await commit({ from, written: outcome.changes, deleted: [] });
        if (!to) continue;
        isAhead = false;
        // The vault's copy of a large file is read from now on: the player may move or change their own.
        known = outcome.changes.some(({ bytes }) => bytes instanceof Blob) ? null : to;
      }
      if ("refused" in outcome) throw refusal(outcome.refused);
      return { made: outcome.made, from };
    }
  });
}

export function listFiles(): Promise<Kept[]> {
  return queue.add(async () => (await stored(vault.contents())).files);
}

/** Deletes a file, or a folder with all that it holds. */
export function remove(name: string): Promise<void> {
  return queue.add(async () => {
    for (;;) {
      const { revision, files } = await stored(vault.contents());
      const deleted = files.filter((file) => isWithin(file, name)).map(({ path }) => path);
      if (await commit({ from: revision, written: [], deleted })) return;
    }
  });
}

export function note(news: Facts): Promise<void> {
  return queue.add(async () => {
    await stored(vault.note(news));
    await readFacts();
  });
}
