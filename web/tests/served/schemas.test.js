import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { EZOC } from "../harness.js";

const ajv = new Ajv({ strict: false, validateFormats: false });
const schemas = Object.fromEntries(
  ["scenario", "map", "rules", "game"].map((name) => [
    name,
    ajv.compile(JSON.parse(execFileSync(EZOC, ["schema", name]))),
  ]),
);
const fits = (name, value, where) =>
  assert.ok(schemas[name](value), `${where}: ${JSON.stringify(schemas[name].errors)}`);

test("ezoc's own files fit their schemas, and slips do not", () => {
  const folders = ["files/scenarios", "files/rules", "words/templates"].map((name) => `../crates/ezoc-${name}`);
  const files = [...folders, "../crates/ezoc/tests/released/1"].flatMap((folder) =>
    readdirSync(folder).map((name) => `${folder}/${name}`),
  );
  const kindOf = (file) => (file.endsWith("map.toml") ? "map" : file.includes("rules") ? "rules" : "scenario");
  for (const file of files.filter((file) => file.endsWith(".toml") && !file.includes("recipe"))) {
    fits(kindOf(file), parse(readFileSync(file, "utf8")), file);
  }
  const [scenario, actions] = readFileSync(
    files.find((file) => file.endsWith(".ezoc")),
    "utf8",
  ).split(/# actions.*\n/);
  fits("scenario", parse(scenario), "a game's scenario");
  actions
    .trim()
    .split("\n")
    .forEach((line) => fits("game", JSON.parse(line), line));

  assert.ok(!schemas.scenario({ format: 1, map: "m.toml", weather: "sunny" }));
  assert.ok(!schemas.rules({ format: 1, chart: { overrun: { mudd: "Y" } } }));
  assert.ok(!schemas.map({ format: 1, river: ["0101"] }));
});
