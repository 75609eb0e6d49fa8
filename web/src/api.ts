import { signal } from "@preact/signals";
import type { Problem, Routes } from "./routes";
import { lang, say } from "./words";

export type Reply<Name extends keyof Routes> = Routes[Name]["reply"];
export type Request<Name extends keyof Routes> = Routes[Name]["request"];
export type Context = Request<"any">;

/** Bad input, in the server's words. */
export class Refused extends Error {
  constructor(readonly lines: string[]) {
    super(lines.join("\n"));
  }
}

export function describe({ file, line, text, hint }: Problem): string {
  return [[file, line].filter(Boolean).join(":"), text, hint].filter(Boolean).join(" · ");
}

function refusal({ errors }: Reply<"any">): Refused {
  return new Refused(errors.map(describe));
}

export async function call<Name extends keyof Routes>(
  name: Name,
  request: Request<Name>,
  context: Context = {},
): Promise<Reply<Name>> {
  const body = JSON.stringify({ ...request, ...context, lang: lang.peek() });
  const response = await fetch(`/api/${name}`, { method: "POST", body }).catch(() => undefined);
  if (response?.ok) return response.json();
  if (response?.status === 400) throw refusal(await response.json());
  throw new Refused([say(response?.status === 413 ? "request-too-large" : "page-offline")]);
}

export async function encode(file: File): Promise<Request<"upload">> {
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
  return { name: file.name, data: url.split(",")[1] ?? "" };
}

/** The largest file that the server takes, in megabytes. */
export const largest = signal(0);
const MEGABYTE = 2 ** 20;

/** Keeps a file in the folder, and gives its name there. `onSent` hears what share of it has gone. */
export async function upload(file: File, onSent?: (share: number) => void): Promise<string> {
  const size = Math.ceil(file.size / MEGABYTE);
  if (size > largest.value) throw new Refused([say("page-too-large", { file: file.name, size, limit: largest.value })]);
  // `fetch` does not tell how far an upload has come.
  const request = new XMLHttpRequest();
  request.open("POST", `/file/${lang.peek()}/${encodeURIComponent(file.name)}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onSent?.(loaded / (total || 1));
  await new Promise((done) => {
    request.onloadend = done;
    request.send(file);
  });
  if (request.status === 400) throw refusal(request.response);
  if (request.status !== 200) throw new Refused([say("page-offline")]);
  return (request.response as Reply<"upload">).files[0] ?? "";
}

export function decode({ name, data }: Reply<"export">): Blob {
  return new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], {
    type: name.endsWith(".svg") ? "image/svg+xml" : "",
  });
}

export function download(file: Reply<"export">): void {
  const href = URL.createObjectURL(decode(file));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
