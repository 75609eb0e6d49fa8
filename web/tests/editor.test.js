import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import {
  answered,
  centre,
  choose,
  click,
  drag,
  EZOC,
  hover,
  launch,
  onScreen,
  nameEdition,
  press,
  sees,
  shot,
} from "./harness.js";

test("paint a map over a scan, add units, and move on it", async (t) => {
  const { read, write, scratch, url, page, close } = await launch();
  t.after(close);
  const file = "Sector.toml";
  const saved = (action) => answered(page, "edit", action);
  const paint = async (key, points) => {
    await page.keyboard.press(key);
    await saved(() => drag(page, points));
  };
  await page.goto(url);
  await page.getByLabel("Title").fill("Sector");
  await page.getByLabel("First and last column").last().fill("12");
  await page.getByLabel("First and last row").last().fill("9");
  await press(page, "Create");
  await sees(page, "Hexes: one by one");
  await write(file, `${await read(file)}hill = [ # the ridge\n  0909,\n] # from the card\n`);

  await paint("c", ["0202", "0206"].map(centre));
  await paint("h", ["0204"].map(centre));
  await paint("w", ["0503", "0505"].map(centre));
  await paint("2", ["0202", "0203", "0303", "0404"].map(centre));
  const [x, y] = centre("0205");
  await paint("r", [
    [x - 14, y + 30],
    [x + 14, y + 30],
  ]);
  await paint("e", ["0101"].map(centre));
  await saved(() => page.keyboard.press("u"));

  await page.keyboard.press("n");
  await click(page, "0202");
  await page.getByLabel("id", { exact: true }).fill("<i>1</i>");
  await saved(() => press(page, "Save"));
  const list = {
    name: "units.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("id;camp;classe;hex;valeurs\nf;soviétique;flottille;504;1-1-9"),
  };
  await page.getByLabel("Import a unit list").setInputFiles(list);
  await sees(page, "the flotilla f is on dry land");
  await shot(page, "editor");

  execFileSync(EZOC, ["render", "demo", "--out", "demo.png"], { cwd: scratch });
  await press(page, "Scan, grid");
  await page.getByLabel("Load a scan").setInputFiles(join(scratch, "demo.png"));
  await page.getByRole("dialog").getByRole("button", { name: "Fit by hand" }).click();
  await sees(page, "Mark the middle of a hex on the scan");
  const fitOf = async () => JSON.parse((await read(file)).match(/fit = (\[.*\])/)[1]);
  const [scale, , , , right, down] = await fitOf();
  for (const hex of ["0202", "0906"]) {
    // The picture is drawn at 1.5 pixels a unit, with its first hex's centre 84 and 130 pixels in.
    const [x, y] = centre(hex);
    await page.mouse.click(...(await onScreen(page, [(x * 1.5 + 84 - right) / scale, (y * 1.5 + 130 - down) / scale])));
    await page.getByLabel("The label of this hex").fill(hex);
    await page.keyboard.press("Enter");
  }
  await saved(() => press(page, "Done (2 hexes)"));
  const fit = await fitOf();
  assert.ok(Math.abs(fit[0] - 1.5) < 0.02 && Math.abs(fit[4] - 84) < 4, String(fit));
  await shot(page, "scan");

  const text = await read(file);
  for (const part of ["# the ridge", "# from the card", '"0205/0206"', '["0202", "0203", "0303", "0404"]'])
    assert.ok(text.includes(part), text);
  assert.ok(!text.includes('water = ["'), text);

  await press(page, "Play");
  await choose(page, "0202");
  await hover(page, "0201");
  await sees(page, "hexes not painted yet, taken as clear: 0201");
  await click(page, "0204");
  await nameEdition(page);
  await sees(page, "<i>1</i>: regular movement, 0203 0204; 3 MP spent");
});
