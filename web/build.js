// Builds both pages into the crates that embed them, with types and enums made from the engine's own.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";
import { BUNDLING } from "./bundling.js";

const ezoc = process.env.EZOC ?? "../target/debug/ezoc";
const schema = JSON.parse(execFileSync(ezoc, ["api", "--schema"]));
const bannerComment = "// Made by build.js from `ezoc api --schema`.";
writeFileSync("src/routes.d.ts", await compile(schema, "Routes", { additionalProperties: false, bannerComment }));

writeFileSync("src/enums.ts", execFileSync(join(dirname(ezoc), "examples", "page_enums")));

const options = { ...BUNDLING, external: ["/font/*"] };
await build({ ...options, entryPoints: { app: "src/served.ts" }, outdir: "../crates/ezoc/page" });
copyFileSync("src/index.html", "../crates/ezoc/page/index.html");

const { outputFiles } = await build({ ...options, entryPoints: ["src/chart/main.tsx"], outdir: "out", write: false });
const part = (/** @type {string} */ ending) => () => outputFiles.find((file) => file.path.endsWith(ending)).text;
const page = readFileSync("src/chart/chart.html", "utf8").replace("/* style */", part(".css"));
writeFileSync("../crates/ezoc-api/page/chart.html", page.replace("/* script */", part(".js")));
