// Times a module as large as the series' own, from the drop to the first question, and then its audit.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { answered, launch, press } from "./harness.js";
import { Player, sample, table } from "./player.js";

const AUDITS = 3;

/** In megabytes, with pages that are shared counted once. Linux only. */
function memoryUnder(pid) {
  try {
    const threads = readdirSync(`/proc/${pid}/task`);
    const children = threads.flatMap(
      (id) => readFileSync(`/proc/${pid}/task/${id}/children`, "utf8").match(/\d+/g) ?? [],
    );
    const own =
      pid === process.pid ? 0 : readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").match(/Pss:\s*(\d+)/)[1] / 1024;
    return children.reduce((sum, child) => sum + memoryUnder(child), own);
  } catch {
    // It has just ended.
    return 0;
  }
}

function noteRequests() {
  window.requests = [];
  const note = (list) => window.requests.push(...list.getEntries().map(({ name, duration }) => ({ name, duration })));
  new PerformanceObserver(note).observe({ type: "measure" });
}

const lastOf = (page, name) =>
  page.evaluate((name) => Math.round(window.requests.findLast((own) => own.name === name).duration), name);

const undo = [];
const cleaning = { after: (clean) => undo.push(clean) };
const game = process.env.EZOC_SAMPLE ?? sample(cleaning, "large");
const { url, page, close } = await launch({ lasting: true });
page.setDefaultTimeout(300_000);
await page.addInitScript(noteRequests);
let peak = 0;
const sampling = setInterval(() => (peak = Math.max(peak, memoryUnder(process.pid))), 500);
let start = performance.now();
const lap = (what) =>
  console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(1)} s; at most ${Math.round(peak)} MB`);

await page.goto(url);
await page.waitForTimeout(2000);
lap("the start screen");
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
console.log(`the trace alone: ${await lastOf(page, "vassal-prepare")} ms`);
await page.locator("body:not([aria-busy=true])").waitFor();
clearInterval(sampling);
lap("the board is shown");

// The Supply tab asks for the audit and little else, and asks again when the page gets the focus.
await answered(page, "vassal-audit", () => page.locator(".tabs").getByText("Supply").click());
const audits = [];
while (audits.length < AUDITS) {
  await page.waitForTimeout(2000);
  await answered(page, "vassal-audit", () => page.evaluate(() => dispatchEvent(new Event("focus"))));
  audits.push(await lastOf(page, "vassal-audit"));
}
console.log(`the audit: ${audits.join(", ")} ms`);
await press(page, "Audit");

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
for (const clean of undo) await clean();
