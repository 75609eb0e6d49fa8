// Runs the engine, one order at a time. It stores nothing: what it writes goes back to the page with its answer.
import loadDecoder, { decompress } from "brotli-dec-wasm/web";
import loadEngine, { Engine, font, words } from "ezoc-wasm";
import { LANGS } from "../enums";
import type { Jobs, Order, Outcome, Parts } from "./messages";
import { DOORSTEP, READS_BLOBS, Replica } from "./replica";
import { spooled, unpacked, type Span } from "./spool";

const folder = new Replica();
const outbox = {
  parts: [] as Uint8Array[],
  add(bytes: Uint8Array<ArrayBuffer>): void {
    this.parts.push(bytes.slice());
  },
};
// The engine finds both by these names.
Object.assign(globalThis, { folder, outbox });

let engine: Engine;

type Work<Job extends keyof Jobs> = (given: Jobs[Job]["given"]) => Jobs[Job]["made"] | Promise<Jobs[Job]["made"]>;

const JOBS: { [Job in keyof Jobs]: Work<Job> } = {
  greet: () => ({
    readsBlobs: READS_BLOBS,
    words: Object.fromEntries(LANGS.map((lang) => [lang, words(lang)])),
    fonts: { normal: font(false), bold: font(true) },
  }),
  exchange: ({ name, request }) => engine.exchange(name, request),
  chart: ({ lang }) => engine.chart(lang),
  receive({ name, bytes, lang }) {
    folder.lay(bytes);
    return engine.receive(name, DOORSTEP, lang);
  },
  pack({ lang }) {
    outbox.parts = [];
    engine.pack();
    return spooled(async (out) => {
      const writer = out.getWriter();
      for (let hasMore = true; hasMore;) {
        hasMore = engine.packMore(lang);
        for (const part of outbox.parts.splice(0)) await writer.write(part);
      }
      writer.releaseLock();
    });
  },
  async unpack({ name, bytes, preferZip, lang }) {
    folder.lay(bytes);
    if (bytes instanceof Blob) {
      const spans: Span[] = JSON.parse(engine.largeFiles(name, DOORSTEP, lang));
      folder.layBeside(await unpacked(bytes, spans));
    }
    return engine.unpack(name, DOORSTEP, preferZip, lang);
  },
};

async function start(parts: Parts): Promise<void> {
  await loadDecoder({ module_or_path: parts.decoder });
  await loadEngine({ module_or_path: decompress(new Uint8Array(parts.engine)) });
  engine = Engine.start();
}

async function carryOut<Job extends keyof Jobs>(order: Order<Job>, started: Promise<void>): Promise<Outcome<Job>> {
  try {
    await started;
    if (order.folder) folder.load(order.folder);
    if (order.afresh) {
      engine.free();
      engine = Engine.start();
    }
    return { made: await JOBS[order.job](order.given), changes: folder.takeChanges() };
  } catch (error) {
    return typeof error === "string" ? { refused: error, changes: folder.takeChanges() } : { crashed: String(error) };
  }
}

onmessage = ({ data: parts }: MessageEvent<Parts>) => {
  const started = start(parts);
  onmessage = async ({ data: order }: MessageEvent<Order>) => postMessage(await carryOut(order, started));
};
