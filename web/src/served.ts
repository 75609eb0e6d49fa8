// The page as `ezoc serve` gives it.
import { begin } from "./App";
import "./served.css";
import { refusal, Refused, Stopped } from "./transport";
import type { Lang } from "./types";
import { say } from "./words";

const REFUSED = 400;
const TOO_LARGE = 413;

const uploads = new Set<XMLHttpRequest>();

async function fetched(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(path, options).catch(() => undefined);
  if (response?.ok) return response;
  if (response?.status === REFUSED) throw refusal(await response.text());
  throw new Refused([say(response?.status === TOO_LARGE ? "request-too-large" : "page-offline")]);
}

async function receive(file: File, lang: Lang, onSent?: (share: number) => void): Promise<string> {
  // `fetch` does not tell how far an upload has come.
  const request = new XMLHttpRequest();
  request.open("POST", `/file/${lang}/${encodeURIComponent(file.name)}`);
  request.upload.onprogress = ({ loaded, total }) => onSent?.(loaded / (total || 1));
  uploads.add(request);
  await new Promise((done, fail) => {
    request.onabort = () => fail(new Stopped());
    request.onloadend = done;
    request.send(file);
  }).finally(() => uploads.delete(request));
  if (request.status === REFUSED) throw refusal(request.responseText);
  if (request.status !== 200) throw new Refused([say("page-offline")]);
  return request.responseText;
}

void begin({
  start: async () => (await fetched("/start")).json(),
  words: async (lang) => (await fetched(`/words/${lang}`)).text(),
  chart: async (lang) => (await fetched(`/chart/${lang}`)).text(),
  async exchange(name, body) {
    const response = await fetched(`/page/${name}`, { method: "POST", body });
    return new Uint8Array(await response.arrayBuffer());
  },
  receive,
  // The server finishes a request that it has begun, so its answer is still awaited.
  stop() {
    for (const upload of uploads) upload.abort();
  },
});
