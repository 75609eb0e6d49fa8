// Where the folder is kept between visits: the browser's database, or nowhere if it has none to give.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Kept } from "./messages";

const DATABASE = "ezoc";
/** The format of what is stored. */
const FORMAT = 1;

export interface Facts {
  /** Changes whenever any file does. */
  revision?: string;
  /** The last zip that went out, and the folder's revision then. */
  packed?: { at: number; revision?: string };
  /** When a zip last came back. */
  unpacked?: number;
}

export interface Change {
  /** The revision that the change was worked out from. */
  from?: string;
  to: string;
  written: Kept[];
  deleted: string[];
}

export interface Vault {
  /** Whether anything outlasts the tab. */
  readonly lasts: boolean;
  facts(): Promise<Facts>;
  note(facts: Facts): Promise<void>;
  /** All the files, and the revision that they make. */
  contents(): Promise<{ revision?: string; files: Kept[] }>;
  /** Stores all of a change or none, and resolves once it is on the disk. False if another tab's came first. */
  commit(change: Change): Promise<boolean>;
}

interface Schema extends DBSchema {
  files: { key: string; value: Kept };
  facts: { key: "facts"; value: Facts };
}

class DatabaseVault implements Vault {
  readonly lasts = true;
  private connection?: Promise<IDBPDatabase<Schema>>;

  /** A connection is lost when a later version of the page wants the database, and when Safari puts a tab to sleep. */
  private async database(): Promise<IDBPDatabase<Schema>> {
    this.connection ??= openDB<Schema>(DATABASE, FORMAT, {
      upgrade(database) {
        database.createObjectStore("files", { keyPath: "path" });
        database.createObjectStore("facts");
      },
      blocking: () => this.hangUp(),
      terminated: () => this.hangUp(),
    });
    return this.connection;
  }

  private hangUp(): void {
    const { connection } = this;
    this.connection = undefined;
    void connection?.then((database) => database.close(), console.warn);
  }

  async facts(): Promise<Facts> {
    const read = async (): Promise<Facts> => (await (await this.database()).get("facts", "facts")) ?? {};
    // Every request begins here, so this is where a lost connection shows.
    return read().catch(() => {
      this.hangUp();
      return read();
    });
  }

  async note(facts: Facts): Promise<void> {
    const { store, done } = (await this.database()).transaction("facts", "readwrite");
    const write = async (): Promise<unknown> => store.put({ ...(await store.get("facts")), ...facts }, "facts");
    await Promise.all([done, write()]);
  }

  async contents(): Promise<{ revision?: string; files: Kept[] }> {
    const transaction = (await this.database()).transaction(["files", "facts"]);
    const [facts, files] = await Promise.all([
      transaction.objectStore("facts").get("facts"),
      transaction.objectStore("files").getAll(),
      transaction.done,
    ]);
    return { revision: facts?.revision, files };
  }

  async commit(change: Change): Promise<boolean> {
    const hasBlobs = change.written.some(({ bytes }) => bytes instanceof Blob);
    try {
      return await this.store(change);
    } catch (error) {
      if (!hasBlobs || (error as Error).name === "QuotaExceededError") throw error;
      // Safari's private windows take a file only as plain bytes.
      return this.store({ ...change, written: await Promise.all(change.written.map(asPlainBytes)) });
    }
  }

  private async store({ from, to, written, deleted }: Change): Promise<boolean> {
    const transaction = (await this.database()).transaction(["files", "facts"], "readwrite", { durability: "strict" });
    const files = transaction.objectStore("files");
    const write = async (): Promise<boolean> => {
      const facts = await transaction.objectStore("facts").get("facts");
      if (facts?.revision !== from) return false;
      for (const path of deleted) await files.delete(path);
      for (const file of written) await files.put(file);
      await transaction.objectStore("facts").put({ ...facts, revision: to }, "facts");
      return true;
    };
    const whole = write().catch((error: unknown) => {
      // A write that throws at once would otherwise leave those before it to be stored.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [writing, ending] = await Promise.allSettled([whole, transaction.done]);
    if (writing.status === "rejected") throw transaction.error ?? writing.reason;
    if (ending.status === "rejected") throw ending.reason;
    return writing.value;
  }
}

async function asPlainBytes(file: Kept): Promise<Kept> {
  return file.bytes instanceof Blob ? { ...file, bytes: await file.bytes.arrayBuffer() } : file;
}

class TabVault implements Vault {
  readonly lasts = false;
  private noted: Facts = {};
  private files = new Map<string, Kept>();

  async facts(): Promise<Facts> {
    return this.noted;
  }

  async note(facts: Facts): Promise<void> {
    this.noted = { ...this.noted, ...facts };
  }

  async contents(): Promise<{ revision?: string; files: Kept[] }> {
    return { revision: this.noted.revision, files: [...this.files.values()] };
  }

  async commit({ to, written, deleted }: Change): Promise<boolean> {
    for (const path of deleted) this.files.delete(path);
    for (const file of written) this.files.set(file.path, file);
    await this.note({ revision: to });
    return true;
  }
}

export async function openVault(): Promise<Vault> {
  const vault = new DatabaseVault();
  try {
    await vault.facts();
    return vault;
  } catch (error) {
    // The player's files are there, so an empty folder must not be shown in their place.
    return (error as Error).name === "VersionError" ? vault : new TabVault();
  }
}
