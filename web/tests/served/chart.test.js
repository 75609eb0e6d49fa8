import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EZOC, launch, press, shot } from "../harness.js";

test("the chart page works from a file at phone width, and agrees with ask", async (t) => {
  const { folder, page, close } = await launch({ viewport: { width: 360, height: 740 }, offline: true });
  t.after(close);
  const ezoc = (line) => execFileSync(EZOC, `${line} --lang en`.split(" "), { cwd: folder });
  ezoc("chart --html chart.html");
  await page.goto(pathToFileURL(join(folder, "chart.html")).href);
  const agrees = async (unit) => {
    const want = Object.values(JSON.parse(ezoc(`ask ${unit} --json`)).kinds).map(({ kind, allowance }) => {
      if (allowance === null) return "no";
      if (["one-hex", "infiltration"].includes(kind)) return "1 hex";
      return `${allowance} ${kind === "rail" ? "hexes" : "MP"}`;
    });
    assert.deepEqual((await page.locator("summary b").allTextContents()).slice(0, 10), want, unit);
  };
  await press(page, "Frost");
  await press(page, "out of supply");
  await agrees("--side axis --class motorized --ma 7 --weather frost --status out-of-supply");
  assert.deepEqual(await page.locator("li.lit").evaluateAll((notes) => notes.map((note) => note.value)), [1, 4, 5]);
  assert.ok((await page.locator("td.lit").allTextContents()).includes("Y5"));
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await shot(page, "chart", true);

  for (const name of ["out of supply", "Soviet", "Snow", "cavalry", "ski", "yellow"]) await press(page, name);
  await page.getByLabel("Class").selectOption("foot");
  await page.getByLabel("MA").selectOption({ label: "5" });
  await agrees("--side soviet --class foot --ma 5 --weather snow --trait cavalry,ski,yellow");
  for (const name of ["Dry", "activated"]) await press(page, name);
  await agrees("--side soviet --class foot --ma 5 --trait cavalry,ski,yellow --status activated");
});
