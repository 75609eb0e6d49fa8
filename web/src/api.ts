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

export async function call<Name extends keyof Routes>(
  name: Name,
  request: Request<Name>,
  context: Context = {},
): Promise<Reply<Name>> {
  const body = JSON.stringify({ ...request, ...context, lang: lang.peek() });
  const response = await fetch(`/api/${name}`, { method: "POST", body }).catch(() => undefined);
  if (response?.ok) return response.json();
  if (response?.status === 400) throw new Refused(((await response.json()) as Reply<"any">).errors.map(describe));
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

export async function upload(file: File): Promise<string> {
  return (await call("upload", await encode(file))).files[0] ?? "";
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
