// Files in and out of the page, and the chart.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answered, choose, click, downloaded, ezoc, press, sees, sit } from "./harness.js";
import { drop, log, MODULE, stands } from "./sector.js";

const builtIn = (name) => ({ name, buffer: readFileSync(`../crates/ezoc-files/scenarios/${name}`) });

test("a scenario comes with its map and units, which keep their names", async (t) => {
  const { page, names } = await sit(t);
  await sees(page, "Nothing leaves this device");
  const parts = ["crimea.toml", "crimea.map.toml", "crimea.units.csv"].map(builtIn);
  await drop(page, ...parts);
  await page.waitForURL(/#crimea\.toml$/);
  await page.locator("header .moment").waitFor();
  assert.deepEqual(await names(), ["crimea.map.toml", "crimea.toml", "crimea.units.csv"]);
  await drop(page, parts[0], { name: "crimea.map.toml", buffer: Buffer.from(`${parts[1].buffer}\n# mine`) });
  await sees(page, "this file is kept as crimea.map-2.toml");
});

test("a game goes from the command line to the page and back", async (t) => {
  const { page, scratch } = await sit(t);
  ezoc(scratch, "game new demo mail.ezoc");
  ezoc(scratch, "game move mail.ezoc 57inf 0205");
  await page.getByLabel("Open files").setInputFiles(join(scratch, "mail.ezoc"));
  await choose(page, "0506");
  await click(page, "0706");
  await sees(page, "11pz and 16mot: regular movement");
  await press(page, "Log");
  await press(page, "Verify the record");
  await sees(page, "All 2 actions are legal");
  await page.keyboard.press("Escape");
  await press(page, "Files");
  writeFileSync(join(scratch, "back.ezoc"), (await downloaded(page, "Download as one file")).buffer);
  const { legal, actions, unchanged } = ezoc(scratch, "game verify back.ezoc --since mail.ezoc");
  assert.deepEqual({ legal, actions, unchanged }, { legal: true, actions: 2, unchanged: true });
});

test("a picture and a spreadsheet go out, and the spreadsheet comes back", async (t) => {
  const { page } = await sit(t, "#demo");
  await press(page, "Files");
  assert.match((await downloaded(page, "Download a picture")).buffer.toString(), /^<svg[^]*11pz/);
  const sheet = await downloaded(page, "Download the units");
  assert.equal(sheet.name, "demo-units.xlsx");
  await press(page, "ezoc");
  await page.getByLabel("Title").fill("Blank");
  await press(page, "Create");
  await press(page, "Units");
  await answered(page, "edit", () => page.getByLabel("Import a unit list").setInputFiles(sheet));
  await page.locator("body:not([aria-busy=true])").waitFor();
  await press(page, "Play");
  await page.getByRole("searchbox").fill("11pz");
  await page.keyboard.press("Enter");
  await page.locator(".unit", { hasText: "16mot" }).waitFor();
});

test("a module that a browser has renamed as a zip is still a module", async (t) => {
  const { page } = await sit(t);
  await sees(page, "Check a log");
  await drop(page, { ...MODULE, name: "sector.vmod.zip" }, log("plan.vsav", [stands(1, "Inf", "0202")]));
  await sees(page, "Which rules are in your box?");
});

test("the chart opens over a game, which stays as it was", async (t) => {
  const { page } = await sit(t, "#demo");
  await choose(page, "0506");
  await press(page, "The chart");
  await page.getByRole("dialog").getByRole("button", { name: "mud" }).click();
  await page.locator("[data-kind=overrun].barred").first().waitFor();
  assert.match((await downloaded(page, "Download this chart")).buffer.toString(), /^<!doctype html>/);
  await press(page, /^Close$/);
  await page.locator(".unit", { hasText: "11pz" }).waitFor();
});
