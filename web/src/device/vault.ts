// Where the folder is kept between visits: the browser's database, or nowhere if it has none to give.
import { Database, type Facts, type Transaction } from "./database";
import type { Kept } from "./messages";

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

class DatabaseVault implements Vault {
  readonly lasts = true;
  private readonly database = new Database();

  async facts(): Promise<Facts> {
    const read = (): Promise<Facts> => this.database.transact("readonly", factsIn);
    // Every request begins here, so this is where a lost connection shows.
    return read().catch(() => {
      this.database.hangUp();
      return read();
    });
  }

  note(facts: Facts): Promise<void> {
    return this.database.transact("readwrite", async (transaction) => {
      await transaction.objectStore("facts").put({ ...(await factsIn(transaction)), ...facts }, "facts");
    });
  }

  contents(): Promise<{ revision?: string; files: Kept[] }> {
    return this.database.transact("readonly", async (transaction) => {
      const [facts, files] = await Promise.all([factsIn(transaction), transaction.objectStore("files").getAll()]);
      return { revision: facts.revision, files };
    });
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

  private store({ from, to, written, deleted }: Change): Promise<boolean> {
    return this.database.transact("readwrite", async (transaction) => {
      const files = transaction.objectStore("files");
      const facts = await factsIn(transaction);
      if (facts.revision !== from) return false;
      for (const path of deleted) await files.delete(path);
      for (const file of written) await files.put(file);
      await transaction.objectStore("facts").put({ ...facts, revision: to }, "facts");
      return true;
    });
  }
}

async function factsIn(transaction: Transaction): Promise<Facts> {
  return (await transaction.objectStore("facts").get("facts")) ?? {};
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
