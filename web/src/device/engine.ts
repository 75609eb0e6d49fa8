// The worker, seen from the page: started when it is needed, and ended to stop its work.
import { Refused, Stopped } from "../transport";
import { say } from "../words";
import type { Jobs, Order, Outcome } from "./messages";

// A worker from a blob is held to the page's own policy, and starts from a file on a disk too.
const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

let worker: Worker | undefined;
let abandon: ((reason: Error) => void) | undefined;
let zipped: Blob;

export async function loadEngine(): Promise<void> {
  const source = document.querySelector<HTMLLinkElement>("link#engine");
  const response = await fetch(source?.href ?? "");
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  zipped = await response.blob();
}

/** Whether a worker has carried out the last order, and so still has the folder. */
export function isAwake(): boolean {
  return worker !== undefined;
}

/** Also the only way to have its memory back. */
export function dismiss(): void {
  worker?.terminate();
  worker = undefined;
}

export function stop(): void {
  abandon?.(new Stopped());
}

export async function order<Job extends keyof Jobs>(
  given: Order<Job>,
): Promise<Exclude<Outcome<Job>, { crashed: string }>> {
  const engine = worker ? undefined : zipped;
  const own = (worker ??= new Worker(script));
  try {
    const outcome = await new Promise<Outcome<Job>>((done, fail) => {
      abandon = fail;
      own.onmessage = ({ data }) => done(data);
      own.onerror = ({ message }) => done({ crashed: message ?? "worker" });
      own.postMessage({ ...given, engine });
    });
    if ("crashed" in outcome) throw new Refused([say("engine-failed", { cause: outcome.crashed })]);
    return outcome;
  } catch (error) {
    dismiss();
    throw error;
  } finally {
    abandon = undefined;
  }
}
