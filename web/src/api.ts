// Asking the referee, whichever way it is reached.
import { signal } from "@preact/signals";
import type { Routes } from "./routes";
import { Refused, transport } from "./transport";
import { lang, say } from "./words";

export type Reply<Name extends keyof Routes> = Routes[Name]["reply"];
export type Request<Name extends keyof Routes> = Routes[Name]["request"];
export type Context = Request<"any">;

const MEGABYTE = 2 ** 20;
const LINE_END = 10;
/** How long a download may take to begin, in milliseconds. */
const DOWNLOAD_WAIT = 60_000;

/** The largest file that is taken, in megabytes. */
export const largest = signal(0);

async function exchange<Name extends keyof Routes>(
  name: Name,
  request: Request<Name> & Context,
  enclosed = new Uint8Array(),
): Promise<{ reply: Reply<Name>; bytes: Uint8Array<ArrayBuffer> }> {
  const line = new TextEncoder().encode(`${JSON.stringify({ ...request, lang: lang.peek() })}\n`);
  const whole = new Uint8Array(line.length + enclosed.length);
  whole.set(line);
  whole.set(enclosed, line.length);
  const start = performance.now();
  const answer = await transport.exchange(name, whole);
  // For a browser's profiler and the benchmarks, which hear of it at once.
  performance.measure(name, { start });
  performance.clearMeasures(name);
  const end = answer.indexOf(LINE_END);
  return { reply: JSON.parse(new TextDecoder().decode(answer.subarray(0, end))), bytes: answer.subarray(end + 1) };
}

function admit(file: File): void {
  const size = Math.ceil(file.size / MEGABYTE);
  if (size > largest.value) throw new Refused([say("page-too-large", { file: file.name, size, limit: largest.value })]);
}

/** `file` holds the bytes of the file that the request names, if it does. */
export async function call<Name extends keyof Routes>(
  name: Name,
  request: Request<Name>,
  context: Context = {},
  file?: File,
): Promise<Reply<Name>> {
  if (file) admit(file);
  const enclosed = file && new Uint8Array(await file.arrayBuffer());
  return (await exchange(name, { ...request, ...context }, enclosed)).reply;
}

export async function fetchFile<Name extends "export" | "render" | "vassal-report" | "vassal-share">(
  name: Name,
  request: Request<Name>,
  context: Context,
): Promise<File> {
  const { reply, bytes } = await exchange(name, { ...request, ...context });
  return new File([bytes], reply.name, { type: /\.svg$/i.test(reply.name) ? "image/svg+xml" : "" });
}

/** Keeps a file in the folder, and gives its name there. `onSent` hears what share of it has gone. */
export async function upload(file: File, onSent?: (share: number) => void): Promise<string> {
  admit(file);
  const { files }: Reply<"upload"> = JSON.parse(await transport.receive(file, lang.peek(), onSent));
  return files[0] ?? "";
}

export function download(file: File): void {
  // With no type, a browser may guess one and add its ending to the name.
  const href = URL.createObjectURL(new Blob([file], { type: file.type || "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WAIT);
}
