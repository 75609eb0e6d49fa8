// The worker, seen from the page: started when it is needed, and ended to stop its work.
import { Refused, Stopped } from "../transport";
import { say } from "../words";
import type { Bytes, Greeting, Jobs, Order, Outcome, Parts } from "./messages";

// A worker from a blob is held to the page's own policy, and starts from a file on a disk too.
const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

let worker: Worker | undefined;
let abandon: ((reason: Error) => void) | undefined;
let parts: Parts;
let readsBlobs: boolean;

async function linked(id: keyof Parts): Promise<ArrayBuffer> {
  const response = await fetch(document.querySelector<HTMLLinkElement>(`link#${id}`)?.href ?? "");
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.arrayBuffer();
}

function started(): Worker {
  const own = new Worker(script);
  own.postMessage(parts);
  return own;
}

export async function loadEngine(): Promise<Greeting> {
  const [engine, decoder] = await Promise.all([linked("engine"), linked("decoder")]);
  parts = { engine, decoder };
  const outcome = await attempt({ job: "greet", given: undefined, afresh: false });
  // The page has no words yet to put a failure in.
  if (!("made" in outcome)) throw new Error("crashed" in outcome ? outcome.crashed : outcome.refused);
  readsBlobs = outcome.made.readsBlobs;
  return outcome.made;
}

/** A file's bytes in a form that the worker can read. */
export async function legible(bytes: Bytes): Promise<Bytes> {
  return bytes instanceof Blob && !readsBlobs ? bytes.arrayBuffer() : bytes;
}

/** If not, the next order starts a worker, which will need the folder. */
export function isAwake(): boolean {
  return worker !== undefined;
}

function dismiss(): void {
  worker?.terminate();
  worker = undefined;
}

export function stop(): void {
  abandon?.(new Stopped());
}

async function attempt<Job extends keyof Jobs>(given: Order<Job>): Promise<Outcome<Job>> {
  const own = (worker ??= started());
  try {
    return await new Promise((done, fail) => {
      abandon = fail;
      own.onmessage = ({ data }) => done(data);
      own.onerror = ({ message }) => done({ crashed: message ?? "worker" });
      own.postMessage(given);
    });
  } catch (error) {
    dismiss();
    throw error;
  } finally {
    abandon = undefined;
  }
}

export async function order<Job extends keyof Jobs>(
  given: Order<Job>,
): Promise<Exclude<Outcome<Job>, { crashed: string }>> {
  const outcome = await attempt(given);
  if (!("crashed" in outcome)) return outcome;
  dismiss();
  throw new Refused([say("engine-failed", { cause: outcome.crashed })]);
}
