// The browser's database: its format, and transactions that outlive neither a failure nor the player's leaving.
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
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

interface Schema extends DBSchema {
  files: { key: string; value: Kept };
  facts: { key: "facts"; value: Facts };
}

type Access = "readonly" | "readwrite";
export type Transaction<Mode extends Access = Access> = IDBPTransaction<Schema, ("files" | "facts")[], Mode>;

/** False if it has ended, or is past calling off. */
function callOff(transaction: Transaction): boolean {
  try {
    transaction.abort();
    return true;
  } catch {
    return false;
  }
}

export class Database {
  private connection?: Promise<IDBPDatabase<Schema>>;

  /** A connection is lost when a later version of the page wants the database, and when Safari puts a tab to sleep. */
  private async connect(): Promise<IDBPDatabase<Schema>> {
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

  hangUp(): void {
    const { connection } = this;
    this.connection = undefined;
    void connection?.then((database) => database.close(), console.warn);
  }

  /** Does all of the work or none. Work that the player's leaving cuts short is done again if they come back. */
  async transact<Mode extends Access, T>(mode: Mode, work: (transaction: Transaction<Mode>) => Promise<T>): Promise<T> {
    const transaction = (await this.connect()).transaction(["files", "facts"], mode, { durability: "strict" });
    let wasLeft = false;
    // WebKit freezes a page for the Back button with its locks held, and every other page would wait for them.
    const leave = ({ persisted }: PageTransitionEvent): void => {
      if (persisted) wasLeft = callOff(transaction);
    };
    addEventListener("pagehide", leave);
    const whole = work(transaction).catch((error: unknown) => {
      // A write that throws at once would otherwise leave those before it to be stored.
      callOff(transaction);
      throw error;
    });
    const [working, ending] = await Promise.allSettled([whole, transaction.done]);
    removeEventListener("pagehide", leave);
    if (wasLeft) return this.transact(mode, work);
    if (working.status === "rejected") throw transaction.error ?? working.reason;
    if (ending.status === "rejected") throw ending.reason;
    return working.value;
  }
}
