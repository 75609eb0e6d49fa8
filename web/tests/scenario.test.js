// The editor holds a whole scenario, and loses nothing at its edges.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "smol-toml";
import {
  answered,
  centre,
  choose,
  click,
  dismissed,
  drag,
  EZOC,
  ezoc,
  file,
  hover,
  nameEdition,
  press,
  sees,
  settled,
  shot,
  sit,
  sitWith,
} from "./harness.js";
import { drop } from "./sector.js";

const SECTOR = `format = 1
title = "Sector" # mine

[[unit]]
id = "pz"
side = "axis"
class = "motorized"
hex = "0304"
values = "12-6-7"
reduced = ["6-3-7"]
losses = 1

[[unit]]
id = "hq"
side = "soviet"
class = "motorized"
hex = "0904"
values = "0-1-6"
traits = ["hq"]
command = 2

[map]
columns = [1, 12]
rows = [1, 9]
marsh = ["0202"]
city = ["0207"]
names = { 0207 = "Orel" }
`;

/** The sector, open in one section of the editor. `saved` does something, and gives the file once that is saved. */
async function edit(t, section, options) {
  const desk = await sitWith(t, file("s.toml", SECTOR), options);
  const { page, read } = desk;
  await press(page, "Edit");
  await press(page, section);
  const saved = async (action) => {
    await answered(page, "edit", action);
    await settled(page);
    return parse(await read("s.toml"));
  };
  return { ...desk, saved };
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Tab");
}

function picture(scratch) {
  execFileSync(EZOC, ["render", "demo", "--out", "demo.png"], { cwd: scratch });
  return { name: "demo.png", mimeType: "image/png", buffer: readFileSync(join(scratch, "demo.png")) };
}

function assertFitsDemo(fit) {
  assert.ok(Math.abs(fit[0] - 1.5) < 0.02 && Math.abs(fit[4] - 84) < 4 && Math.abs(fit[5] - 130) < 4, String(fit));
}

/** Types the labels of the two hexes that are shown. `demo` is drawn at 1.5 pixels a unit, from 84 and 130. */
async function nameMarks(page) {
  await sees(page, /\d+ hexes found/);
  for (const [at, mark] of (await page.locator(".marks canvas").all()).entries()) {
    const [x, y] = (await mark.getAttribute("data-centre")).split(",").map(Number);
    const column = Math.round((x - 84) / 1.5 / (30 * Math.sqrt(3))) + 1;
    const row = Math.round((y - 130) / 1.5 / 60 - (column % 2) / 2) + 1;
    await page.getByLabel(`Label ${at + 1}`).fill(String(column * 100 + row).padStart(4, "0"));
  }
  await shot(page, "grid-found");
  await press(page, "Fit the grid");
  await sees(page, "The grid is fitted");
}

test("undo takes back only the stroke when the file has been typed in since, says so, and can be redone", async (t) => {
  const { page, read, write, saved } = await edit(t, "Terrain");
  await page.keyboard.press("w");
  await saved(() => drag(page, ["0502", "0503"].map(centre)));
  await write("s.toml", `${(await read("s.toml")).replace('"0503"]', '"0503", "0808"]')}hill = ["0909"] # the ridge\n`);
  const { map } = await saved(() => press(page, "Undo"));
  assert.deepEqual([map.woods, map.hill], [["0808"], ["0909"]]);
  await sees(page, "Taken back — Painted: woods, 0502, 0503");
  await shot(page, "undone");
  assert.deepEqual((await saved(() => page.keyboard.press("Control+y"))).map.woods.sort(), ["0502", "0503", "0808"]);
  assert.match(await read("s.toml"), /# the ridge/);
});

test("a new unit with an id that is taken is refused, and its form stays", async (t) => {
  const { page, read, saved } = await edit(t, "Units");
  await click(page, "0505");
  await page.getByLabel("id", { exact: true }).fill("PZ");
  await press(page, "Save");
  assert.match(await dismissed(page), /already a unit `PZ`/);
  assert.equal(await read("s.toml"), SECTOR);
  await page.getByLabel("id", { exact: true }).fill("late");
  await page.getByLabel("arrives").fill("3");
  await page.keyboard.press("Escape");
  await saved(() => page.getByRole("button", { name: "Save" }).dblclick());
  await press(page, "New unit");
  await page.getByLabel("id", { exact: true }).fill("spare");
  const { unit } = await saved(() => press(page, "Save"));
  assert.deepEqual(
    unit.map(({ id, hex }) => `${id} ${hex}`),
    ["pz 0304", "hq 0904", "late 0505", "spare -"],
  );
  const listed = (name) => page.getByRole("group", { name }).innerText();
  assert.match(await listed("Reinforcements"), /late[^]*Turn 3 · 0505/);
  assert.match(await listed("off the map"), /spare/);
  assert.match(await listed("On the map"), /12-6-7\s+6-3-7/);
  await shot(page, "units");
});

test("each face is edited apart, and an HQ opens with its saved values", async (t) => {
  const { page, saved } = await edit(t, "Units");
  await click(page, "0304");
  await page.locator("tr.up").getByLabel("attack").fill("5");
  await shot(page, "faces");
  const [pz] = (await saved(() => press(page, "Save"))).unit;
  assert.deepEqual([pz.values, pz.reduced], ["12-6-7", ["5-3-7"]]);
  await click(page, "0904");
  await page.getByLabel("Non-op · MA").fill("4");
  assert.equal((await saved(() => press(page, "Save"))).unit[1]["non-op"], "0-1-4");
  await click(page, "0904");
  const shown = ["command", "recovery", "Non-op · MA"].map((label) => page.getByLabel(label).inputValue());
  assert.deepEqual(await Promise.all(shown), ["2", "3", "4"]);
});

test("a fortified line faces one way, which can be chosen, however it is dragged", async (t) => {
  const { page, saved } = await edit(t, "Terrain");
  const x = (centre("0601")[0] + centre("0701")[0]) / 2;
  const boundary = [100, 340].map((y) => [x, y]);
  const protectedColumns = ({ map }) => [...new Set(map["fortified-line"].map((side) => side.slice(0, 2)))];
  await page.keyboard.press("f");
  const first = await saved(() => drag(page, boundary));
  assert.ok(first.map["fortified-line"].length >= 7);
  assert.deepEqual(protectedColumns(first), ["07"]);
  await shot(page, "fortified");
  await press(page, /^east/);
  assert.deepEqual(protectedColumns(await saved(() => drag(page, boundary.toReversed()))), ["06"]);
  await press(page, /^west/);
  await press(page, "Erase");
  assert.deepEqual(protectedColumns(await saved(() => drag(page, boundary))), []);
});

test("an eraser takes only its own feature", async (t) => {
  const { page, read, saved } = await edit(t, "Terrain");
  await press(page, "Erase");
  for (const [key, hex] of ["h 0202", "t 0207", "c 0202", "c 0207"].map((stroke) => stroke.split(" "))) {
    await page.keyboard.press(key);
    await saved(() => click(page, hex));
    await sees(page, "This would change nothing.");
  }
  assert.equal(await read("s.toml"), SECTOR);
});

test("a sheet tells its warnings, its bad row, and how many units came", async (t) => {
  const { page, read } = await edit(t, "Units");
  const sheet = (hex) =>
    file("list.csv", `id,side,class,hex,ma,steps\npz,axis,foot,0101,4,1\nb,soviet,foot,${hex},4,2\n`);
  for (const [hex, cause] of [
    ["4040", /list\.csv, row 3 · `4040` is not a hex/],
    ["0101", /list\.csv, row 3 · .*0101/],
  ]) {
    await drop(page, sheet(hex));
    const error = await dismissed(page);
    assert.match(error, cause);
    assert.match(error, /no unit was taken in/);
  }
  assert.equal(await read("s.toml"), SECTOR);
  await drop(page, sheet("0808"));
  await sees(page, "Units from list.csv: 2 (new: 1; replaced: 1).");
  await sees(page, /list\.csv, row 3 · this unit has 2 steps/);
  await shot(page, "sheet-came");
});

test("the player says what unknown headings mean, and a namesake of the other side replaces nobody", async (t) => {
  const { page, read } = await edit(t, "Units");
  const rows = "Einheit;Land;Gattung;Feld;Werte;<b>Notiz</b>\npz;Soviet;Cavalry;0808;3-2-6;alt\n";
  await drop(page, file("liste.csv", rows));
  const asked = page.getByRole("dialog", { name: "What do these columns hold?" });
  const meanings = { Einheit: "id", Land: "nationality", Gattung: "type", Feld: "hex" };
  for (const [heading, key] of Object.entries(meanings)) await asked.getByLabel(heading).selectOption(key);
  await sees(page, "<b>Notiz</b>");
  await shot(page, "sheet-headings");
  await asked.getByRole("button", { name: "Import" }).dblclick();
  await sees(page, "Units from liste.csv: 1 (new: 1; replaced: 0).");
  const units = parse(await read("s.toml")).unit;
  assert.equal(units.find((unit) => unit.id === "pz").side, "axis");
  const added = units.find((unit) => unit.id === "pz-soviet");
  assert.deepEqual([added.class, added.hex, added.ma, [...added.traits]], ["foot", "0808", 6, ["cavalry"]]);
});

test("the player says which alphabet a list is in, where its letters are too few to tell", async (t) => {
  const { page, read } = await edit(t, "Units");
  const list = (rows) => file("list.csv", Buffer.from(rows, "latin1"));
  const asked = page.getByRole("dialog", { name: "Which of these reads right?" });
  await drop(page, list("id,side,class,hex,values\n12-\xff \xf1\xe4,soviet,foot,0808,2-2-4\n"));
  await sees(page, "Western European: 12-ÿ ñä");
  await shot(page, "sheet-letters");
  await asked.getByRole("button", { name: "Cyrillic: 12-я сд" }).dblclick();
  await sees(page, "Units from list.csv: 1 (new: 1; replaced: 0).");

  await drop(page, list("Einheit,side,class,hex,values\n5 \xf1\xe4,soviet,foot,0809,2-2-4\n"));
  await asked.getByRole("button", { name: "Cyrillic: 5 сд" }).click();
  await page.getByLabel("Einheit").selectOption("id");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await drop(page, list("id,side,class,hex,values\n1\xe8re,soviet,foot,0807,2-2-4\n2e,soviet,foot,0807,2-2-4\n"));
  await sees(page, "Units from list.csv: 2 (new: 2; replaced: 0).");
  const ids = parse(await read("s.toml")).unit.map((unit) => unit.id);
  assert.deepEqual(ids.slice(-4), ["12-я сд", "5 сд", "1ère", "2e"]);
});

test("a broken picture, a PDF, and a sheet outside the editor each give their cause, and the scan stays", async (t) => {
  const { page, read, scratch } = await edit(t, "Scan, grid");
  const scan = picture(scratch);
  await drop(page, scan);
  await nameMarks(page);
  const fitted = await read("s.toml");
  assertFitsDemo(parse(fitted).map.image.fit);
  const jpeg = await page.screenshot({ type: "jpeg" });
  for (const [given, cause] of [
    [file("noise.jpg", "not a picture"), /noise\.jpg · this picture is broken/],
    [file("half.jpg", jpeg.subarray(0, jpeg.length / 2)), /half\.jpg · this picture is broken/],
    [file("map.pdf", "%PDF-1.7"), /map\.pdf · .*save a PDF's page as a picture/],
  ]) {
    await drop(page, given);
    assert.match(await dismissed(page), cause);
  }
  await press(page, "Play");
  await drop(page, file("list.csv", "id,side,class,hex,ma\na,axis,foot,0101,4\n"));
  assert.match(await dismissed(page), /list\.csv · this is a spreadsheet, not a scenario/);
  await drop(page, scan);
  assert.match(await dismissed(page), /demo\.png · this is a picture, not a scenario/);
  assert.equal(await read("s.toml"), fitted);
  assert.match(page.url(), /#s\.toml$/);
});

test("from a scan to a game: the grid is found, the map traced, and both are still there in play", async (t) => {
  const { page, read, scratch } = await sit(t);
  await page.getByLabel("Title").fill("Scan");
  await press(page, "Create");
  await press(page, "Scan, grid");
  await page.getByLabel("Load a scan").setInputFiles(picture(scratch));
  await nameMarks(page);
  const map = async () => parse(await read("Scan.toml")).map;
  // The picture's margin holds parts of hexes, which are found too.
  assert.ok([14, 15].includes((await map()).columns[1]));
  for (const [label, last] of Object.entries({ "First and last column": "14", "First and last row": "10" })) {
    await page.getByLabel(label).first().fill("1");
    await page.getByLabel(label).last().fill(last);
  }
  await press(page, "Resize");
  await page.getByRole("dialog").getByRole("button", { name: "Resize" }).click();
  await sees(page, "The map has 14 columns and 10 rows.");
  assertFitsDemo((await map()).image.fit);
  await shot(page, "scan-fitted");
  await press(page, "Trace the map");
  const hex = await page.locator(".hex-editor").getAttribute("data-hex");
  await shot(page, "scan-lesson");
  await page.locator("[data-feature=swamp]").click();
  await press(page, "Save as mended");
  await sees(page, `${hex} is checked`);
  assert.deepEqual((await map()).checked, [hex]);
  assert.ok((await map()).traced.clear.length > 50);

  await press(page, "Units");
  await click(page, "0502");
  await page.getByLabel("id", { exact: true }).fill("a");
  await press(page, "Save");
  await sees(page, "Unit added: a");
  await press(page, "Play");
  await choose(page, "0502");
  await click(page, "0402");
  await nameEdition(page);
  await sees(page, "a: regular movement");
  await page.reload();
  await press(page, "Correct");
  await press(page, "Terrain");
  await press(page, /^town/);
  await click(page, "0302");
  await sees(page, "Map corrected: town in 0302.");
  // With the paint faded away, only the scan can give the lake its colour.
  await page.getByLabel("Paint").fill("0");
  await page.waitForFunction(([x, y]) => {
    const canvas = document.querySelector(".map canvas");
    const [left, top, zoom] = canvas.dataset.view.split(",").map(Number);
    const [red, , blue] = canvas.getContext("2d").getImageData((x - left) * zoom, (y - top) * zoom, 1, 1).data;
    return blue > red + 30;
  }, centre("1410"));
  await shot(page, "scan-in-game");
});

test("the start, the rules, the turns, the weather and the card's costs are set, and a game has them", async (t) => {
  const { page, read, saved, onDisk } = await edit(t, "Scenario");
  await saved(() => type(page, "Title", "Road to Orel"));
  await page.getByRole("heading", { name: "Road to Orel" }).waitFor();
  await saved(() => page.getByLabel("Starting weather").selectOption("mud"));
  await saved(() => page.getByLabel("Starting phase").selectOption("axis-motorized"));
  await saved(() => type(page, "Last turn", "6"));
  await saved(() => type(page, "Axis rail capacity", "4"));
  await type(page, "First turn", "9");
  assert.match(await dismissed(page), /the last turn would come before the first/);
  await settled(page);
  assert.equal(await page.getByLabel("First turn").inputValue(), "1");

  await press(page, "Weather table");
  await saved(() => press(page, "Add turns"));
  await saved(() => press(page, "By the die"));
  const { game } = await saved(() => page.getByLabel("Die 10").selectOption("frost storm"));
  const weather = [{ turns: [2, 6], is: [...Array(9).fill("mud"), "frost storm"] }];
  assert.deepEqual(JSON.parse(JSON.stringify(game)), { "last-turn": 6, "rail-capacity": { axis: 4 }, weather });
  await shot(page, "weather-table");
  await press(page, /^Close/);

  await press(page, "Terrain costs…");
  await page.getByLabel("Clear · Dry").fill("9");
  await page.keyboard.press("Escape");
  assert.equal(await page.getByLabel("Clear · Dry").inputValue(), "1");
  assert.deepEqual(Object.keys((await saved(() => type(page, "Clear · Mud", "1,5"))).rules.terrain.clear), ["mud"]);
  await saved(() => press(page, "Marsh · As on my card"));
  await shot(page, "terrain-table");
  await press(page, /^Close/);
  await saved(() => page.getByLabel("Rule set").selectOption("second-edition"));
  await shot(page, "settings");
  assert.match(await read("s.toml"), /title = "Road to Orel" # mine/);
  const { name, figures } = ezoc(await onDisk(), "rules show s.toml");
  assert.equal(name, "second-edition");
  assert.equal(figures.find(({ key }) => key === "terrain.marsh.dry").origin, "card");

  await press(page, "Play");
  await choose(page, "0304");
  await hover(page, "0305");
  await sees(page, "1.5 clear [your card]");
  await click(page, "0305");
  await sees(page, "pz: motorized movement");
});

test("a map grows, shrinks and is renumbered, and all that is on it follows", async (t) => {
  const { page, saved } = await edit(t, "Scan, grid");
  const lastColumn = page.getByLabel("First and last column").last();
  await lastColumn.fill("14");
  const grown = await saved(() => press(page, "Resize"));
  assert.deepEqual([grown.map.columns, grown.map.unlisted, grown.map.marsh], [[1, 14], "unpainted", ["0202"]]);
  await lastColumn.fill("5");
  await press(page, "Resize");
  await page.getByRole("dialog").getByRole("button", { name: "Resize" }).click();
  assert.match(await dismissed(page), /cut off the units or markers in 0904/);
  await press(page, /^Close/);

  await page.getByLabel("Sheet letter").fill("1-");
  await press(page, "Renumber");
  assert.match(await dismissed(page), /`1-`/);
  await page.getByLabel("Leftmost column").fill("20");
  await page.getByLabel("Sheet letter").fill("k");
  const { map, unit } = await saved(() => press(page, "Renumber"));
  assert.deepEqual([map.marsh, { ...map.names }, unit[0].hex], [["K2102"], { K2107: "Orel" }, "K2204"]);
  assert.equal(map["low-columns"], "even");
  await shot(page, "grid");
  await press(page, "Units");
  await click(page, "0304");
  await page.getByRole("heading", { name: "Unit · K2204" }).waitFor();
  await press(page, /^Close/);
  assert.deepEqual(await saved(() => press(page, "Undo")), grown);
});
