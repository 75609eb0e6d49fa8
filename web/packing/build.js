// Builds web/site: the page with no server, and the same as one file. It needs what engine.js builds.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { BUNDLING } from "../bundling.js";
import { icon } from "./icon.js";

const web = resolve(import.meta.dirname, "..");
const built = resolve(web, "../target/engine");
const out = resolve(web, "site");
const ICON_SIZES = [180, 192, 512];

/** @param {string | Buffer} contents @returns {string} */
function integrity(contents) {
  return `sha256-${createHash("sha256").update(contents).digest("base64")}`;
}

/** @param {string | Buffer} contents @returns {string} */
function fingerprint(contents) {
  return createHash("sha256").update(contents).digest("hex").slice(0, 12);
}

/** @param {string} entry @param {Record<string, unknown>} constants @returns {Promise<{script: string, style?: string}>} */
async function bundle(entry, constants = {}) {
  const { outputFiles } = await build({
    ...BUNDLING,
    entryPoints: [join(web, entry)],
    alias: { "ezoc-wasm": join(built, "ezoc_wasm.js") },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    outdir: out,
    write: false,
  });
  const text = (/** @type {string} */ ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text;
  return { script: text(".js"), style: text(".css") };
}

const worker = await bundle("src/device/worker.ts");
const { script, style } = await bundle("src/device/main.tsx", { WORKER: worker.script });
/** What the worker starts from. The page finds each by a link with that id. */
const parts = [
  { id: "engine", ending: "bin", bytes: readFileSync(join(built, "engine.br")) },
  { id: "decoder", ending: "wasm", bytes: readFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm"))) },
].map(({ id, ending, bytes }) => ({ id, bytes, name: `${id}-${fingerprint(bytes)}.${ending}` }));

/** The page may run its own script and load what `allowed` says, and nothing else.
 * @param {string[]} allowed @param {string[]} links @returns {string} */
function page(allowed, links) {
  const policy = [
    "default-src 'none'",
    `script-src '${integrity(script)}' 'wasm-unsafe-eval'`,
    `style-src '${integrity(style)}'`,
    "form-action 'none'",
    "base-uri 'none'",
    ...allowed,
  ];
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`,
    `<style>${style}</style>`,
  ];
  return readFileSync(join(web, "src/device/index.html"), "utf8")
    .replace("<!-- head -->", () => [...head, ...links].join("\n"))
    .replace("<!-- script -->", () => `<script>${script}</script>`);
}

const manifest = {
  name: "ezoc",
  description: "The movement referee for the East Front Series",
  start_url: ".",
  display: "standalone",
  background_color: "#fbf8ee",
  theme_color: "#34302a",
  icons: ICON_SIZES.map((size) => ({ src: `icon-${size}.png`, sizes: `${size}x${size}`, purpose: "any maskable" })),
};
const site = {
  "index.html": page(
    ["connect-src 'self'", "worker-src 'self' blob:", "img-src 'self' blob: data:", "manifest-src 'self'"],
    [
      ...parts.map(({ id, name }) => `<link id="${id}" rel="engine" href="${name}" />`),
      '<link rel="manifest" href="manifest.json" />',
      '<link rel="icon" href="icon-192.png" />',
      '<link rel="apple-touch-icon" href="icon-180.png" />',
    ],
  ),
  ...Object.fromEntries(parts.map(({ name, bytes }) => [name, bytes])),
  "manifest.json": JSON.stringify(manifest),
  ...Object.fromEntries(ICON_SIZES.map((size) => [`icon-${size}.png`, icon(size)])),
};
const FILES = Object.entries(site).map(([name, contents]) => ({ name, integrity: integrity(contents) }));
const offline = await bundle("packing/offline.js", { FILES, VERSION: fingerprint(JSON.stringify(FILES)) });
const oneFile = page(
  ["connect-src data:", "worker-src blob:", "img-src blob: data:"],
  [
    ...parts.map(({ id, bytes }) => `<link id="${id}" rel="engine" href="data:;base64,${bytes.toString("base64")}" />`),
    `<link rel="icon" href="data:image/png;base64,${site["icon-192.png"].toString("base64")}" />`,
  ],
);

rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
for (const [name, contents] of Object.entries({ ...site, "offline.js": offline.script, "ezoc.html": oneFile })) {
  writeFileSync(join(out, name), contents);
}

const megabytes = (/** @type {number} */ bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
const download = [...Object.values(site), offline.script].reduce((sum, file) => sum + gzipSync(file).length, 0);
console.log(`The site is in ${out}: ${megabytes(download)} to download, in gzip.`);
console.log(`The one file is ${join(out, "ezoc.html")}: ${megabytes(Buffer.byteLength(oneFile))}.`);
