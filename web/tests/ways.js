// The three ways to the page, each with a folder of its own: served, as a site, and as one file.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const EZOC = resolve(process.env.EZOC ?? "../target/debug/ezoc");
export const SITE = resolve("site");
const SITE_FOLDER = "/club/games/ezoc/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".wasm": "application/wasm",
};

/** A host that only hands out files, with the site deep in one of its folders. */
export async function host(root = SITE) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    const file = join(root, request.url.replace(SITE_FOLDER, "") || "index.html");
    if (!request.url.startsWith(SITE_FOLDER) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${SITE_FOLDER}`, asked, close };
}

async function served(folder) {
  const server = spawn(EZOC, ["serve", "--port", "0", "--no-open", "--json", "--lang", "en"], { cwd: folder });
  const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
  return {
    url,
    end: () => server.kill(),
    names: async () => readdirSync(folder).sort(),
    read: async (name) => readFileSync(join(folder, name), "utf8"),
    write: async (name, text) => writeFileSync(join(folder, name), text),
    onDisk: async () => folder,
  };
}

/** Runs in a page: writes a file as another tab would, if one is given, and gives all the small files and folders. */
async function visitVault(file) {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open("ezoc"));
  const transaction = database.transaction(["files", "facts"], "readwrite");
  if (file) {
    const bytes = new TextEncoder().encode(file.text).buffer;
    transaction.objectStore("files").put({ path: file.path, bytes, written: Date.now() });
    transaction.objectStore("facts").put({ revision: String(Math.random()) }, "facts");
  }
  const kept = await result(transaction.objectStore("files").getAll());
  await new Promise((done) => (transaction.oncomplete = done));
  database.close();
  return kept.map(({ path, bytes }) => ({ path, text: bytes?.byteLength && new TextDecoder().decode(bytes) }));
}

function inBrowser(folder, context, url) {
  const visit = async (file) => {
    const page = await context.newPage();
    await page.goto(new URL("manifest.json", url).href);
    const kept = await page.evaluate(visitVault, file);
    await page.close();
    return kept;
  };
  return {
    url,
    end: () => undefined,
    names: async () => (await visit()).map(({ path }) => path).filter((path) => !path.includes("/")),
    read: async (name) => (await visit()).find(({ path }) => path === name).text,
    write: (path, text) => visit({ path, text }),
    async onDisk() {
      for (const { path, text } of (await visit()).filter(({ text }) => text)) {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeFileSync(join(folder, path), text);
      }
      return folder;
    },
  };
}

/** The site is visited once. Then its host is closed, and the network is off. */
async function site(folder, context) {
  const { url, close } = await host();
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.close();
  close();
  await context.setOffline(true);
  return inBrowser(folder, context, url);
}

async function file(folder, context) {
  await context.setOffline(true);
  return inBrowser(folder, context, pathToFileURL(join(SITE, "ezoc.html")).href);
}

export const WAYS = { served, site, file };
