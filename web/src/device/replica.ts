// The worker's copy of the folder, which the engine reads and writes without waiting. See crates/ezoc-wasm.
import { sizeOf, type Bytes, type Kept } from "./messages";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** In bytes. A larger file stays with the browser, and is read this much at a time. */
export const PART = 256 * 1024;
/** What is read after a jump, which is often to the header of one small entry among thousands. */
const FIRST_PART = 16 * 1024;
/** Where a file lies while the engine looks at it. No listing shows it. */
export const DOORSTEP = "\0arriving";

export function inMemory(blob: Blob): ArrayBuffer {
  return new FileReaderSync().readAsArrayBuffer(blob);
}

function canReadBlobs(): boolean {
  try {
    return inMemory(new Blob(["a"])).byteLength === 1;
  } catch {
    return false;
  }
}

/** WebKit's workers cannot, in a page opened from a disk. Every file is then held in memory. */
export const READS_BLOBS = canReadBlobs();

/** A copy of part of the engine's memory. */
function copied(bytes: Uint8Array<ArrayBuffer>): Bytes {
  return READS_BLOBS && bytes.length > PART ? new Blob([bytes]) : bytes.slice().buffer;
}

export class Replica {
  private files = new Map<string, Kept>();
  private changed = new Set<string>();
  private lastWritten = 0;
  /** The part of a large file that was read last. */
  private part?: { of: Blob; start: number; bytes: Uint8Array };

  load(folder: Kept[]): void {
    this.files = new Map(folder.map((file) => [file.path, file]));
    for (const { written } of folder) this.lastWritten = Math.max(this.lastWritten, written);
  }

  /** Lays a file on the doorstep, until the changes are next taken. */
  lay(file: Bytes): void {
    const bytes = file instanceof Blob && file.size <= PART ? inMemory(file) : file;
    this.files.set(DOORSTEP, { path: DOORSTEP, bytes, written: 1 });
  }

  /** The same for the files that came in it, at places that begin as its own does. */
  layBeside(files: Map<string, Bytes>): void {
    for (const [path, bytes] of files) this.files.set(path, { path, bytes, written: 1 });
  }

  takeChanges(): Kept[] {
    const changes = [...this.changed].flatMap((path) => this.files.get(path) ?? []);
    this.changed.clear();
    for (const path of this.files.keys()) if (path.startsWith(DOORSTEP)) this.files.delete(path);
    return changes;
  }

  private write(path: string, bytes?: Bytes): void {
    this.lastWritten = Math.max(Date.now(), this.lastWritten + 1);
    this.files.set(path, { path, bytes, written: this.lastWritten });
    this.changed.add(path);
  }

  isFolder(path: string): boolean {
    return this.files.has(path) && !this.files.get(path)?.bytes;
  }

  size(path: string): number | undefined {
    const file = this.files.get(path);
    return file?.bytes && sizeOf(file);
  }

  written(path: string): number {
    return this.files.get(path)?.written ?? 0;
  }

  names(folder: string): string[] {
    const prefix = folder && `${folder}/`;
    const within = [...this.files.keys()].filter((path) => path.startsWith(prefix) && !path.startsWith(DOORSTEP));
    return within.map((path) => path.slice(prefix.length)).filter((name) => !name.includes("/"));
  }

  /** The bytes of a large file from a position on, as far as they have been read. */
  private partFrom(blob: Blob, position: number): Uint8Array {
    let { part } = this;
    if (part?.of !== blob || position < part.start || position >= part.start + part.bytes.length) {
      const readsOn = part?.of === blob && position === part.start + part.bytes.length;
      const end = position + (readsOn ? PART : FIRST_PART);
      part = { of: blob, start: position, bytes: new Uint8Array(inMemory(blob.slice(position, end))) };
      this.part = part;
    }
    return part.bytes.subarray(position - part.start);
  }

  read(path: string, position: number, into: Uint8Array): number {
    const bytes = this.files.get(path)?.bytes;
    if (!bytes || position >= (this.size(path) ?? 0)) return 0;
    const rest = bytes instanceof Blob ? this.partFrom(bytes, position) : new Uint8Array(bytes, position);
    const taken = rest.subarray(0, into.length);
    into.set(taken);
    return taken.length;
  }

  put(path: string, bytes: Uint8Array<ArrayBuffer>): void {
    this.write(path, copied(bytes));
  }

  copy(from: string, to: string): void {
    this.write(to, this.files.get(from)?.bytes);
  }

  makeFolder(path: string): void {
    this.write(path);
  }
}
