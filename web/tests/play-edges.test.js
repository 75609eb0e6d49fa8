// Play at its edges: slips of the hand, damaged files, and what must stay in view.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  centre,
  choose,
  click,
  dismissed,
  downloaded,
  ezoc,
  file,
  hover,
  nameEdition,
  onScreen,
  press,
  sees,
  settled,
  shot,
  sit,
  sitWith,
} from "./harness.js";

const LAPTOP = { viewport: { width: 1366, height: 650 } };
const moment = (page) => page.locator("header .moment").innerText();
const onMap = (page, name) => page.locator(".map canvas").getAttribute(`data-${name}`);

/** A game made on the command line, and given to the page. Each order is a line of `ezoc game`, less the file. */
async function sitAtGame(t, { orders = [], damage = (text) => text, ...options }) {
  const desk = await sit(t, "", options);
  ezoc(desk.scratch, "game new demo g.ezoc");
  for (const order of orders) assert.ok(ezoc(desk.scratch, `game ${order.replace(/^\w+/, "$& g.ezoc")}`).legal, order);
  const record = readFileSync(join(desk.scratch, "g.ezoc"), "utf8");
  await desk.page
    .locator("input[type=file]")
    .first()
    .setInputFiles(file("g.ezoc", damage(record)));
  await desk.page.locator("header .moment").waitFor();
  const actions = async () => ezoc(await desk.onDisk(), "game show g.ezoc").actions;
  return { ...desk, record, actions };
}

async function assertWhollyInView(locator) {
  const isSeen = (element) =>
    new Promise((done) => new IntersectionObserver(([seen]) => done(seen.intersectionRatio > 0.99)).observe(element));
  assert.ok(await locator.evaluate(isSeen), await locator.innerText());
}

test("a double click or a held key ends one phase, Alt+E none, and a double click on a hex marks it once", async (t) => {
  const { page, actions } = await sitAtGame(t, {});
  await page.keyboard.press("a");
  await page.mouse.dblclick(...(await onScreen(page, centre("0809"))), { delay: 120 });
  await settled(page);
  assert.equal(await actions(), 1);
  await page.getByRole("button", { name: "End phase" }).dblclick({ delay: 120 });
  await settled(page);
  assert.match(await moment(page), /Soviet reaction/);
  await page.keyboard.press("Alt+e");
  await settled(page);
  assert.equal(await actions(), 2);
  for (const key of ["e", "Enter"]) {
    for (let count = 0; count < 4; count++) {
      await page.keyboard.down(key);
      await settled(page);
    }
    await page.keyboard.up(key);
  }
  assert.equal(await actions(), 4);
});

test("a double click on Create makes one file, named from the whole title", async (t) => {
  const { page, names } = await sit(t);
  await page.getByLabel("Title").fill("St. Petersburg");
  await page.getByRole("button", { name: "Create" }).dblclick();
  await sees(page, "Hexes: one by one");
  await settled(page);
  assert.deepEqual(await names(), ["St-Petersburg.toml"]);
});

test("a game whose last action is cut off says so, until it is played on", async (t) => {
  const orders = ["move 57inf 0205", "move 11pz 0706"];
  const { page } = await sitAtGame(t, { orders, damage: (text) => text.slice(0, -30) });
  await page.locator(".flaw", { hasText: "the last action was cut off and is left out" }).waitFor();
  await press(page, "Log");
  await press(page, "Verify the record");
  await page.getByRole("dialog").getByText("the last action was cut off").waitFor();
  await shot(page, "cut-off");
  await press(page, /^Close/);
  await press(page, "End phase");
  await page.locator(".flaw").waitFor({ state: "detached" });
});

test("last time's copy is only read, and the list of games shows turn and date", async (t) => {
  const { page, record, names } = await sitAtGame(t, { orders: ["move 57inf 0205"] });
  while (!(await moment(page)).includes("Turn 2")) {
    await press(page, "End phase");
    await settled(page);
  }
  await press(page, "Log");
  await page.getByLabel("Verify against").setInputFiles(file("g.ezoc", record));
  await sees(page, "The earlier copy is unchanged.");
  await press(page, /^Close/);
  assert.deepEqual(await names(), ["g.ezoc"]);
  await press(page, "ezoc");
  const listed = await page.locator(".game").innerText();
  assert.match(listed, new RegExp(`Turn 2 · 7 actions · .*${new Date().getFullYear()}`));
  await shot(page, "games");
});

test("next turn's weather shows what the record holds, and arrow keys record nothing", async (t) => {
  const { page, actions } = await sitAtGame(t, {});
  const snow = page.getByRole("button", { name: "Snow", exact: true });
  await press(page, "Weather, markers");
  await snow.focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await shot(page, "record");
  assert.equal(await actions(), 0);
  await snow.click();
  await sees(page, "Next turn's weather · Snow");
  await settled(page);
  await page.keyboard.press("u");
  await sees(page, "Action 1 is taken back");
  assert.equal(await page.getByText("Next turn's weather · Snow").count(), 0);
  await press(page, "Weather, markers");
  assert.equal(await snow.getAttribute("aria-pressed"), "false");
});

test("the log steps through the opponent's turn, and the map goes to each action", async (t) => {
  const { page, scratch } = await sit(t);
  ezoc(scratch, "game new kiev g.ezoc");
  const { units } = ezoc(scratch, "game show g.ezoc");
  const movers = units.filter((unit) => unit["can-move"] && unit.class === "motorized");
  const trails = [movers.at(0), movers.at(-1)].map(({ id, hex }) => {
    const ways = Object.values(ezoc(scratch, `reach g.ezoc ${id} --kind regular`).hexes);
    const { path } = ways.find((way) => way.path.length === 2);
    ezoc(scratch, `game move g.ezoc ${id} ${path.join(" ")}`);
    return [hex, ...path];
  });
  while (ezoc(scratch, "game show g.ezoc").phase.startsWith("axis")) ezoc(scratch, "game next g.ezoc");
  await page.getByLabel("Open files").setInputFiles(join(scratch, "g.ezoc"));
  await press(page, "Log");
  await press(page, "Step through turn 1: Axis");
  for (const trail of trails) {
    await page.locator(`.map canvas[data-trail="${trail.join(" ")}"]`).waitFor();
    const box = await page.locator(".map").boundingBox();
    for (const hex of trail) {
      const [x, y] = await onScreen(page, centre(hex));
      assert.ok(x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height, `${hex} is out of sight`);
    }
    await shot(page, "log-step");
    await page.keyboard.press("]");
  }
});

test("on a laptop a refusal and its notes are in view, and stay while the pointer goes to them", async (t) => {
  const { page } = await sit(t, "#demo", LAPTOP);
  await choose(page, "0506");
  await hover(page, "0907");
  await sees(page, "No way to 0907");
  await settled(page);
  const parts = await page.locator(".verdict .bad, .verdict blockquote").all();
  assert.ok(parts.length >= 4);
  for (const part of parts) await assertWhollyInView(part);
  await shot(page, "laptop");
  await page.waitForTimeout(400);
  await page.mouse.move(1200, 400, { steps: 3 });
  await page.mouse.wheel(0, 200);
  await settled(page);
  assert.match(await page.locator(".verdict").innerText(), /^No way to 0907/);
});

test("a retreat and then an advance are each confirmed, with no refusal in between", async (t) => {
  const { page } = await sitAtGame(t, { orders: ["attack 0809", "next", "next"], ...LAPTOP });
  await shot(page, "combat");
  await click(page, "0809");
  await press(page, "Lose a step");
  await sees(page, "A step lost: 87rd");
  await press(page, "Retreat");
  await shot(page, "retreat");
  await click(page, "0909");
  await sees(page, "Retreat of 87rd: 0909");
  await settled(page);
  await click(page, "0708");
  await press(page, "Advance");
  await hover(page, "0809");
  await settled(page);
  assert.deepEqual((await page.locator("aside .bad").allInnerTexts()).filter(Boolean), []);
  await click(page, "0809");
  await sees(page, "Advance of 1geb: 0809");
});

test("a threat over a turn shows both moves, from where the unit stands, and a legend", async (t) => {
  const { page } = await sit(t, "#demo", LAPTOP);
  await page.getByLabel("Threat").selectOption("Threat in a turn: Axis");
  await hover(page, "0110");
  await page.getByRole("group", { name: "Legend" }).getByText("first move").waitFor();
  await sees(page, /0703 → \d+ \(regular movement, [\d.]+ MP\), then \d+ → 0110 \(motorized movement/);
  const starts = (await onMap(page, "starts")).split(" ");
  const held = ["0203", "0206", "0506", "0703", "0708"];
  assert.deepEqual(
    starts.filter((hex) => !held.includes(hex)),
    [],
  );
  await shot(page, "threat-turn");
});

test("a what-if that cannot be is only an error, and a download holds the real position", async (t) => {
  const { page } = await sit(t, "#demo", LAPTOP);
  await choose(page, "0506");
  await press(page, "What if");
  await page.getByLabel("Weather", { exact: true }).selectOption("snow");
  await sees(page, "This is a what-if");
  await press(page, "Elsewhere");
  await click(page, "0806");
  assert.match(await dismissed(page), /0806/);
  await settled(page);
  assert.match(await moment(page), /Snow/);
  await click(page, "0502");
  await page.locator('.map canvas[data-lit^="0502 "]').waitFor();
  await shot(page, "what-if");
  await press(page, "Files");
  const saved = (await downloaded(page, "Download as one file")).buffer.toString();
  assert.match(saved, /^weather = "dry"/m);
  assert.doesNotMatch(saved, /hex = "0502"/);
});

test("a refused first action and a closed overrun make no game, and no dialog names a flag", async (t) => {
  const { page, names } = await sit(t, "#demo");
  await choose(page, "0506");
  await click(page, "0806");
  await nameEdition(page);
  await sees(page, "Odds 16 to 2");
  await press(page, /^Close/);
  await press(page, "More…");
  await shot(page, "more");
  await press(page, "Place anywhere");
  await click(page, "0101");
  await nameEdition(page, /second edition/);
  const refusal = page.getByRole("dialog", { name: "Refused" });
  assert.doesNotMatch(await refusal.innerText(), /--/);
  assert.deepEqual(await names(), []);
  await refusal.getByRole("textbox").fill("set up wrongly");
  await page.keyboard.press("Enter");
  await page.locator(".last", { hasText: "set up wrongly" }).waitFor();
  assert.deepEqual(await names(), ["demo.ezoc"]);
});

test("an overrun's dialog stays as it was filled in when its order fails", async (t) => {
  const { page, record, write } = await sitAtGame(t, {});
  await choose(page, "0506");
  await click(page, "0806");
  await page.getByLabel("Steps lost by the defender").selectOption("1");
  // The pointer's leaving the map asks a question too, which must not be the first to meet the damage.
  await page.getByRole("button", { name: "It succeeds" }).hover();
  await settled(page);
  await write("g.ezoc", `${record}{"n": "damaged"}\n{"do":\n`);
  await press(page, "It succeeds");
  assert.match(await dismissed(page), /g\.ezoc/);
  assert.equal(await page.getByLabel("Steps lost by the defender").inputValue(), "1");
});

test("Find knows of a reinforcement, and of a unit off the map", async (t) => {
  const text = `format = 1
map = { columns = [1, 12], rows = [1, 9] }
unit = [
  { id = "late", name = "7th Panzer", side = "axis", class = "motorized", hex = "0104", ma = 7, arrives = 3 },
  { id = "lost", side = "axis", class = "foot", hex = "-", ma = 5 },
]`;
  const { page } = await sitWith(t, file("s.toml", text));
  for (const [name, told] of [
    ["7th panzer", "late arrives on turn 3, in 0104."],
    ["LOST", "lost is off the map."],
  ]) {
    await page.getByRole("searchbox").fill(name);
    await page.keyboard.press("Enter");
    await sees(page, told);
  }
});

test("a reload keeps the tab, the layers and the place on the map", async (t) => {
  const { page } = await sit(t, "#kiev");
  await page.getByRole("searchbox").fill("4510");
  await page.keyboard.press("Enter");
  await press(page, "Zoom in");
  await press(page, "Axis zones");
  await press(page, "Files");
  await settled(page);
  const place = await onMap(page, "view");
  await page.reload();
  await sees(page, "Download as one file");
  await settled(page);
  assert.equal(await onMap(page, "view"), place);
  assert.equal(await page.getByRole("button", { name: "Axis zones" }).getAttribute("aria-pressed"), "true");
});

test("a rail move counts steps, and French reaches the last action and the rule sets", async (t) => {
  const { page } = await sitAtGame(t, {});
  await choose(page, "0203");
  await press(page, /rail$/);
  await hover(page, "0503");
  await sees(page, "Yes: 0503 by rail movement, for 3 steps.");
  await click(page, "0503");
  await sees(page, "3 steps spent");
  await press(page, "Français");
  await page.locator(".last", { hasText: "3 hex en tout" }).waitFor();
  await press(page, "Et si");
  assert.match(await page.getByLabel("Règles").innerText(), /La seconde édition/);
  await press(page, "Fichiers");
  await press(page, "Voir les règles");
  await page.getByRole("heading", { name: "la table telle qu’imprimée" }).waitFor();
});

test("the chart gives a one-hex move as one hex, even with no MP", async (t) => {
  const { page } = await sit(t, "", { locale: "fr-FR" });
  await press(page, "Interroger la table");
  await page.getByLabel("AM", { exact: true }).selectOption("1");
  await page.getByRole("dialog").getByRole("button", { name: "hors ravitaillement" }).click();
  const verdicts = await page.locator("[data-kind=one-hex]:not(.barred) summary b").allInnerTexts();
  assert.deepEqual([...new Set(verdicts)], ["1 hex"]);
});
