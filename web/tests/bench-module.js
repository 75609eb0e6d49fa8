// Times a module as large as the series' own, from the drop to the first question, and then each answer.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, press } from "./harness.js";
import { Player, sample, table } from "./player.js";

const undo = [];
const game = process.env.EZOC_SAMPLE ?? sample({ after: (clean) => undo.push(clean) }, "large");
const { url, page, pid, close } = await launch();
page.setDefaultTimeout(300_000);
const peak = () => `${Math.round(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024)} MB`;
let start;
const lap = (what) =>
  console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(1)} s; server at most ${peak()}`);

await page.goto(url);
start = performance.now();
await page.getByLabel("Open files").setInputFiles([join(game, "turn.vlog"), join(game, "sample.vmod")]);
await press(page, "The chart as printed");
lap("the edition is asked");
for (const task of ["Reading the counters in play…", "Tracing the map from its picture…"]) {
  await page.getByText(task).waitFor();
  lap(task);
}
await page.locator("[data-question] .answer").waitFor();
lap("the first question");

if (process.argv.includes("--all")) {
  const player = new Player(page, join(game, "truth.toml"), join(game, "truth.csv"));
  console.log(JSON.stringify(await player.answerAll()));
  lap("the last answer");
  const wanted = table(join(game, "verdicts.tsv"), "\t");
  const found = await player.verdicts();
  const wrong = wanted.filter(({ verdict }, at) => found[at]?.verdict !== verdict);
  console.log(
    `${wanted.length - wrong.length} of ${wanted.length} verdicts`,
    wrong.map((row) => `${row.unit} is ${row.verdict}, not ${found.find(({ unit }) => unit === row.unit)?.verdict}`),
  );
}
await close();
for (const clean of undo) clean();
