// Runs the engine, one order at a time. It stores nothing: what it writes goes back to the page with its answer.
import load, { Engine } from "ezoc-wasm";
import type { Jobs, Order, Outcome } from "./messages";
import { DOORSTEP, Replica } from "./replica";

const folder = new Replica();
const outbox = {
  parts: [] as Blob[],
  add(bytes: Uint8Array<ArrayBuffer>): void {
    this.parts.push(new Blob([bytes]));
  },
};
// The engine finds both by these names.
Object.assign(globalThis, { folder, outbox });

let engine: Engine;

const JOBS: { [Job in keyof Jobs]: (given: Jobs[Job]["given"]) => Jobs[Job]["made"] } = {
  exchange: ({ name, request }) => engine.exchange(name, request),
  chart: ({ lang }) => engine.chart(lang),
  receive({ file, lang }) {
    folder.lay(file);
    return engine.receive(file.name, DOORSTEP, lang);
  },
  pack({ lang }) {
    outbox.parts = [];
    engine.pack(lang);
    return new Blob(outbox.parts.splice(0));
  },
  unpack({ file, preferZip, lang }) {
    folder.lay(file);
    return engine.unpack(file.name, DOORSTEP, preferZip, lang);
  },
};

async function prepare(order: Order): Promise<void> {
  if (order.folder) folder.load(order.folder);
  if (order.engine) {
    const unzipped = new Response(order.engine.stream().pipeThrough(new DecompressionStream("gzip")));
    await load({ module_or_path: await unzipped.arrayBuffer() });
    engine = Engine.start();
  } else if (order.afresh) {
    engine.free();
    engine = Engine.start();
  }
}

async function carryOut<Job extends keyof Jobs>(order: Order<Job>): Promise<Outcome<Job>> {
  try {
    await prepare(order);
    return { made: JOBS[order.job](order.given), changes: folder.takeChanges() };
  } catch (error) {
    return typeof error === "string" ? { refused: error, changes: folder.takeChanges() } : { crashed: String(error) };
  }
}

onmessage = async ({ data }: MessageEvent<Order>) => postMessage(await carryOut(data));
