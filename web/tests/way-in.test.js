// From an empty folder, a module and a log to every verdict, answering only what the page asks.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { launch, press, shot } from "./harness.js";
import { Player, sample, table } from "./player.js";

const MOST_ANSWERS = 80;
const SHARED = resolve("../../shared/pictures");

async function checkTurn(t, { module, game, map, counters }) {
  const { url, page, close } = await launch();
  t.after(close);
  await page.goto(url);
  await page.getByLabel("Open files").setInputFiles([join(game, "turn.vlog"), join(game, module)]);
  await page.getByText("Which rules are in your box?").waitFor();
  await shot(page, "00-edition");
  await press(page, "The chart as printed");
  const player = new Player(page, map, counters);
  const count = await player.answerAll();
  await shot(page, "99-verdicts");
  t.diagnostic(`after the edition: ${JSON.stringify(count)}`);
  const wanted = table(join(game, "verdicts.tsv"), "\t").map((row) => ({
    ...row,
    unit: row.unit.replaceAll(" ", "-"),
  }));
  assert.ok(wanted.filter(({ verdict }) => verdict === "illegal").length >= 4);
  assert.deepEqual(await player.verdicts(), wanted);
  assert.ok(1 + count.answers <= MOST_ANSWERS);
}

test("a module of the project's own", async (t) => {
  const game = sample(t);
  await checkTurn(t, { module: "sample.vmod", game, map: join(game, "truth.toml"), counters: join(game, "truth.csv") });
});

test("a module of real art, and a log that VASSAL wrote", { skip: !existsSync(SHARED) }, async (t) => {
  const [game, map, counters] = ["game", "minsk/truth.toml", "counters/truth.csv"].map((name) => join(SHARED, name));
  await checkTurn(t, { module: "minsk.vmod", game, map, counters });
});
