// The two ways to the referee: a server on this machine, or a worker in this page.
import type { JSX } from "preact";
import type { Problem, Routes } from "./routes";
import type { Lang } from "./types";
import { say } from "./words";

/** Bad input, in the referee's words. */
export class Refused extends Error {
  constructor(readonly lines: string[]) {
    super(lines.join("\n"));
  }
}

/** Work that the player has stopped. */
export class Stopped extends Error {}

export const SHEET = /\.(csv|tsv|txt|xlsx|xlsm|ods)( \[.*\])?$/i;

/** A hint that names a flag or a command is for a terminal. */
const FOR_TERMINAL = /(^| )--[a-z]|`ezoc /;

export function describe({ file, line, text, hint }: Problem): string {
  const place = file && line ? say(SHEET.test(file) ? "page-at-row" : "page-at-line", { file, line }) : file;
  return [place, text, !FOR_TERMINAL.test(hint ?? "") && hint].filter(Boolean).join(" · ");
}

export function refusal(json: string): Refused {
  const { errors }: Routes["any"]["reply"] = JSON.parse(json);
  return new Refused(errors.map(describe));
}

export interface Opening {
  scenario: string | null;
  lang: Lang;
  /** The largest file that is taken, in megabytes. */
  largest: number;
}

export interface Transport {
  start(): Promise<Opening>;
  words(lang: Lang): Promise<string>;
  /** The chart as a page of its own. */
  chart(lang: Lang): Promise<string>;
  /** The request and its reply are each a line of JSON, then the bytes of any file. */
  exchange(name: string, request: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>>;
  /** Keeps a file, and gives the JSON of the reply. `onSent` hears what share of it has gone. */
  receive(file: File, lang: Lang, onSent?: (share: number) => void): Promise<string>;
  /** Ends the work under way, as far as it can be ended. */
  stop(): void;
  /** What the page must do itself where the folder is the browser's, and not on a disk. */
  keeper?: Keeper;
}

export interface Keeper {
  /** Where the files are, and the way out and back. `listed` shows each file. */
  Card(props: { listed?: boolean }): JSX.Element;
  /** What the player should know before they begin. */
  Caution(): JSX.Element;
  /** What is shown on every screen. */
  Banner(): JSX.Element;
  unpack(zip: File): Promise<void>;
}

export let transport: Transport;

export function travelBy(chosen: Transport): void {
  transport = chosen;
}
