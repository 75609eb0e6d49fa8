// What the page and its worker say to each other.
import type { Lang } from "../types";

export type Bytes = ArrayBuffer | Blob;

/** A file or, with no `bytes`, a folder. */
export interface Kept {
  /** From the top of the folder, with `/` between its parts. */
  path: string;
  bytes?: Bytes;
  /** In milliseconds since 1970. No two writes have the same. */
  written: number;
}

export function sizeOf({ bytes }: Kept): number {
  return bytes instanceof Blob ? bytes.size : (bytes?.byteLength ?? 0);
}

/** Whether it is what a path names, or lies under that. */
export function isWithin(file: Kept, path: string): boolean {
  return file.path === path || file.path.startsWith(`${path}/`);
}

/** What the page needs of the worker before it can begin. */
export interface Greeting {
  readsBlobs: boolean;
  words: Partial<Record<Lang, string>>;
  fonts: Record<"normal" | "bold", Uint8Array<ArrayBuffer>>;
}

export interface Jobs {
  greet: { given: undefined; made: Greeting };
  exchange: { given: { name: string; request: Uint8Array }; made: Uint8Array<ArrayBuffer> };
  receive: { given: { name: string; bytes: Bytes; lang: Lang }; made: string };
  chart: { given: { lang: Lang }; made: string };
  pack: { given: { lang: Lang }; made: Bytes };
  unpack: { given: { name: string; bytes: Bytes; preferZip: boolean; lang: Lang }; made: string };
}

/** A worker's first message, which has no answer. */
export interface Parts {
  /** In Brotli. */
  engine: ArrayBuffer;
  decoder: ArrayBuffer;
}

export interface Order<Job extends keyof Jobs = keyof Jobs> {
  job: Job;
  given: Jobs[Job]["given"];
  /** The whole folder, if it is not as the worker has it. */
  folder?: Kept[];
  /** The worker's last changes were not kept, so all that it knew must go. */
  afresh: boolean;
}

export type Outcome<Job extends keyof Jobs = keyof Jobs> =
  | { made: Jobs[Job]["made"]; changes: Kept[] }
  /** `refused` is the JSON of an error. */
  | { refused: string; changes: Kept[] }
  | { crashed: string };
