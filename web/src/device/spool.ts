// Bytes too many to hold. A browser may put a stream on its disk, where it would keep `new Blob` in memory.
import type { Bytes } from "./messages";
import { inMemory, PART, READS_BLOBS } from "./replica";

/** Where a file lies in a zip. See crates/ezoc-wasm. */
export interface Span {
  /** Where the engine will look for it, unpacked. */
  place: string;
  start: number;
  end: number;
  isDeflated: boolean;
  /** Once unpacked. */
  size: number;
}

/** All that `fill` writes. */
export async function spooled(fill: (out: WritableStream<Uint8Array>) => Promise<void>): Promise<Bytes> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const response = new Response(readable);
  const filled = fill(writable).then(() => writable.close());
  const [bytes] = await Promise.all([READS_BLOBS ? response.blob() : response.arrayBuffer(), filled]);
  return bytes;
}

/** Chromium is slow to free what `Blob.stream` takes, which tells with thousands of files. */
function streamOf(blob: Blob, start: number, end: number): ReadableStream<Uint8Array<ArrayBuffer>> {
  let next = start;
  return new ReadableStream({
    pull(controller) {
      if (next >= end) return controller.close();
      const part = blob.slice(next, Math.min(next + PART, end));
      next += PART;
      controller.enqueue(new Uint8Array(inMemory(part)));
    },
  });
}

/** Some files of a zip, by their places. They share one spool, as a small one would stay in memory. */
export async function unpacked(zip: Blob, spans: Span[]): Promise<Map<string, Bytes>> {
  const whole = await spooled(async (out) => {
    for (const { start, end, isDeflated } of spans) {
      const packed = streamOf(zip, start, end);
      const plain = isDeflated ? packed.pipeThrough(new DecompressionStream("deflate-raw")) : packed;
      await plain.pipeTo(out, { preventClose: true });
    }
  });
  const files = new Map<string, Bytes>();
  let start = 0;
  for (const { place, size } of spans) {
    files.set(place, whole.slice(start, start + size));
    start += size;
  }
  return files;
}
