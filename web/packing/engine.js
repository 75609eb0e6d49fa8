// Builds the referee as WebAssembly, with the JavaScript that loads it, into target/engine.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

const TARGET = "wasm32-unknown-unknown";
const root = resolve(import.meta.dirname, "../..");

/** @param {string} line */
function cargo(line) {
  execFileSync("cargo", line.split(" "), { cwd: root, stdio: "inherit" });
}

// A Rust that rustup did not install has its own way to add a target, and cargo says so if it is missing.
spawnSync("rustup", ["target", "add", TARGET], { cwd: root, stdio: "ignore" });
cargo(`build --locked -p ezoc-wasm --profile site --target ${TARGET} --target-dir target`);
cargo(`run --locked -p ezoc-bind -- target/${TARGET}/site/ezoc_wasm.wasm target/engine`);

// Many hosts compress with gzip at best, and a mailed file has no host, so the page unpacks the engine itself.
const wasm = readFileSync(resolve(root, "target/engine/ezoc_wasm_bg.wasm"));
const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
const packed = resolve(root, "target/engine/engine.br");
const isCurrent = existsSync(packed) && brotliDecompressSync(readFileSync(packed)).equals(wasm);
if (!isCurrent) writeFileSync(packed, brotliCompressSync(wasm, { params }));
