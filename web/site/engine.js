// Builds the referee as WebAssembly, with the JavaScript that loads it, into target/engine.
import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";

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
