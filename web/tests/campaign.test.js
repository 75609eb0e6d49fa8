// What a game needs beyond its moves: an edition, replacements, corrections and a record to trust.
import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, click, downloaded, ezoc, file, hover, press, sees, settled, shot, sit, sitWith } from "./harness.js";

const SECTOR = `format = 1
rules = "errata"
supply-sources.axis = ["0101"]
map = { columns = [1, 12], rows = [1, 9] }
unit = [
  { id = "pz", side = "axis", class = "motorized", hex = "0304", values = "12-6-7", reduced = ["6-3-7"], losses = 1 },
  { id = "lost", side = "axis", class = "foot", hex = "-", values = "6-6-5", reduced = ["3-3-5"] },
  { id = "cut", side = "axis", class = "foot", hex = "1108", values = "3-3-5", traits = ["yellow"], status = ["out-of-supply"] },
  { id = "dump", side = "axis", class = "supply", hex = "1008", ma = 0 },
  { id = "green", side = "soviet", class = "foot", hex = "0604", values = "2-2-4", status = ["untried"] },
]`;

const openSector = (t, options) => sitWith(t, file("sector.toml", SECTOR), options);

test("a new game asks for the edition once, and closing the question starts none", async (t) => {
  const { page, onDisk } = await sit(t, "#demo");
  await press(page, "End phase");
  await sees(page, "Which edition");
  await shot(page, "edition");
  await press(page, "Close");
  await sees(page, "This is the scenario itself");

  await choose(page, "0506");
  await click(page, "0606");
  await page.getByRole("button", { name: "second edition" }).dblclick();
  await sees(page, "11pz and 16mot: regular movement");
  await press(page, "End phase");
  await sees(page, "Turn 1 · Soviet reaction phase");
  const cwd = await onDisk();
  assert.equal(ezoc(cwd, "game show demo.ezoc").actions, 2);
  const { assumes } = ezoc(cwd, "check demo.ezoc 14pz 0804 --kind infiltration --at 0");
  assert.deepEqual(assumes.find(({ basis }) => basis === "edition").items, ["chart", "errata"]);
});

test("attack supply, replacements, and an overrun of an untried unit on ezoc's table", async (t) => {
  const { page, onDisk } = await openSector(t);
  await click(page, "1008");
  await press(page, "More…");
  await press(page, "Spend attack supply");
  await sees(page, "No longer out of supply: cut.");
  await choose(page, "0304");
  await press(page, "More…");
  await page.getByRole("button", { name: "Regain a step" }).dblclick();
  await sees(page, "Steps regained: pz.");

  await press(page, "Weather, markers");
  await press(page, "Bring a unit back");
  await page.getByLabel("Off the map").selectOption("lost");
  await page.getByLabel("with steps").selectOption("2");
  await shot(page, "bring-back");
  await click(page, "0207");
  await sees(page, "Back in 0207, with 2 of its steps: lost.");

  await choose(page, "0304");
  await click(page, "0604");
  await sees(page, "Odds 12 to at least 0");
  await shot(page, "untried");
  await press(page, "turn them up");
  await sees(page, "Odds 12 to 2, which is 6 to 1.");
  await press(page, "stand-in table from now on");
  await sees(page, "60% success");
  await shot(page, "overrun-on-table");
  await press(page, "3 F0/0");
  await sees(page, "the overrun fails");

  await press(page, "Weather, markers");
  await page.getByLabel("A note").fill("<i>3:1</i> on 0604");
  await page.getByRole("button", { name: "Roll the die" }).dblclick();
  await sees(page, /ezoc rolls \d+\. *$/);
  await sees(page, "<i>3:1</i> on 0604");
  const verdict = ezoc(await onDisk(), "game verify sector.ezoc");
  assert.deepEqual([verdict.legal, verdict.actions, verdict.changes.length], [true, 7, 4]);
});

test("the map, a figure and a counter are corrected in a game, and the opponent is shown it", async (t) => {
  const { page } = await openSector(t);
  await choose(page, "0304");
  await click(page, "0305");
  await sees(page, "pz: regular movement");
  await press(page, "Files");
  const sent = await downloaded(page, "Download as one file");

  await press(page, "Correct");
  await press(page, /^woods/);
  await click(page, "0306");
  await sees(page, "Map corrected: woods in 0306.");
  await click(page, "0306");
  await sees(page, "This would change nothing.");
  await press(page, /^Rules/);
  await press(page, "Other figures");
  await page.getByLabel("Find a figure").fill("woods vehicle dry");
  await shot(page, "figures");
  await press(page, "terrain.woods.vehicle.dry = 2");
  await page.getByLabel("terrain.woods.vehicle.dry").fill("lots");
  await press(page, "Save");
  await sees(page, "`lots` is not a cost");
  await page.getByRole("dialog", { name: "error" }).getByRole("button").click();
  await page.getByLabel("terrain.woods.vehicle.dry").fill("3");
  await press(page, "Save");
  await sees(page, "terrain.woods.vehicle.dry = 3 [your card] (was 2)");

  await press(page, "Units");
  await click(page, "0305");
  assert.equal(await page.getByLabel("Full strength · attack").inputValue(), "12");
  await page.getByLabel("formation").fill("17 Pz");
  await shot(page, "counter-in-game");
  await press(page, "Save");
  await sees(page, "Counter of pz corrected: formation 17 Pz.");
  await click(page, "0202");
  await page.getByLabel("id", { exact: true }).fill("fresh");
  await press(page, "Save");
  await sees(page, "A new unit: fresh");
  await shot(page, "correct");

  await press(page, "Play");
  await choose(page, "0305");
  await hover(page, "0306");
  await sees(page, "3 woods [your card]");
  await press(page, "Log");
  await page.getByRole("heading", { name: "Turn 1" }).waitFor();
  await page.getByLabel("Verify against").setInputFiles({ ...sent, name: "sent.ezoc" });
  await sees(page, "The sender is taken to be: Soviet.");
  await press(page, "No, it came from: Axis");
  await sees(page, "The sender is taken to be: Axis.");
  await page.getByRole("dialog").getByText("2. Map corrected: woods in 0306.").waitFor();
  await shot(page, "verify");
});

test("a larger map is taken in, played on, and taken back", async (t) => {
  const { page } = await openSector(t, { locale: "fr-FR" });
  await choose(page, "1108");
  await click(page, "1208");
  await sees(page, /cut.: mouvement normal/);
  await press(page, "Corriger");
  const wide = file("wide.toml", "format = 1\ncolumns = [1, 14]\nrows = [1, 9]\nalpine = ['1406']");
  await press(page, /^Règles/);
  await page.getByLabel("Reprendre une carte").setInputFiles(wide);
  await sees(page, /Hex ajoutés.: 18/);
  await shot(page, "correct-fr");
  await press(page, "Jouer");
  await choose(page, "1208");
  await click(page, "1408");
  await sees(page, /1408.; 3 PM en tout/);
  const wideView = await page.locator(".map canvas").getAttribute("data-view");
  for (const action of [3, 2]) {
    await page.keyboard.press("u");
    await sees(page, `L’action ${action} est annulée`);
    await settled(page);
  }
  await page.locator(`.map canvas[data-view]:not([data-view="${wideView}"])`).waitFor();
  await page.getByRole("searchbox").fill("1408");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").getByText("1408").waitFor();
});
