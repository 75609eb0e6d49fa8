// Random clicks, keys and reloads, with slow replies. EZOC_SEEDS=1,2,3 and EZOC_STEPS give a longer run.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { centre, EZOC, ezoc, launch, onScreen, press, settled } from "../harness.js";

const SEEDS = (process.env.EZOC_SEEDS ?? "1").split(",").map(Number);
const STEPS = Number(process.env.EZOC_STEPS ?? 150);
/** The screen is compared with the file this often. */
const ROUND = 30;
/** In milliseconds. */
const SLOWEST = 150;
const KEYS = "e e u u n n a p r z [ ] w f 2 x Escape Enter ArrowDown ArrowRight Backspace Alt+e Control+y".split(" ");
/** These leave the file, or bring up something of the browser's. */
const ELSEWHERE = /^(ezoc|The chart|Français|Download|Make a copy)/;
/** Errors that are the right answer to a click: it asked for something that cannot be. */
const EARNED = /This is a what-if|This is the position after|holds both|is held by|both sides|already a unit/;

function dice(seed) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return { below: (count) => Math.floor(next() * count), pick: (items) => items[Math.floor(next() * items.length)] };
}

function ask(cwd, request) {
  return JSON.parse(execFileSync(EZOC, ["api"], { cwd, input: `${JSON.stringify(request)}\n` }));
}

class Monkey {
  done = [];
  hex = "0506";

  constructor({ page, folder }, seed, scenario) {
    Object.assign(this, { page, folder, scenario, die: dice(seed) });
  }

  async onMap(how, isNear = false) {
    const { die, page } = this;
    const { units } = ask(this.folder, { request: "show", scenario: this.scenario });
    const free = units.filter((unit) => unit["can-move"]);
    // Most clicks are on a unit or near the last click, as few others would do anything.
    const near = (figures, most) => Math.min(Math.max(Number(figures) + die.below(5) - 2, 1), most);
    const nearby = String(near(this.hex.slice(0, 2), 14) * 100 + near(this.hex.slice(2), 10)).padStart(4, "0");
    const onUnit = isNear || die.below(2) ? undefined : die.pick(die.below(3) ? free : units)?.hex;
    const hex = onUnit ?? nearby;
    this.hex = hex;
    const [x, y] = await onScreen(page, centre(hex));
    const isOnMap = await page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.tagName === "CANVAS", [x, y]);
    if (isOnMap) await page.mouse[how](x, y);
    return `${how} ${hex}`;
  }

  /** In play, the next unit is sent to a hex near it. In the editor, a hex is painted or opened. */
  async chooseAndSend() {
    const { page, die } = this;
    const isEditing = await page.locator(".edit-panel").count();
    await page.keyboard.press("Escape");
    await page.keyboard.press(isEditing ? die.pick(["w", "h", "t", "r", "f"]) : "n");
    const [, hex] = (await page.locator("[aria-live]").allTextContents()).join().match(/^(\d{4})/) ?? [];
    this.hex = hex ?? this.hex;
    return `choose, ${await this.onMap("click", true)}`;
  }

  async onButton(how) {
    const buttons = await this.page.evaluate(() => {
      const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
      return [...within.querySelectorAll("button:enabled")].flatMap((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2];
        return button.contains(document.elementFromPoint(...middle)) ? [{ name: button.innerText, middle }] : [];
      });
    });
    const button = this.die.pick(buttons.filter(({ name }) => !ELSEWHERE.test(name)));
    if (button) await this.page.mouse[how](...button.middle);
    return `${how} ${button?.name}`;
  }

  async act() {
    const { die, page } = this;
    const roll = die.below(100);
    if (roll < 2) {
      await page.reload();
      await page.locator(".map canvas[data-view]").waitFor();
      return "reload";
    }
    if (roll < 14 || (await page.locator("dialog[open]").count()))
      return this.onButton(roll % 5 ? "click" : "dblclick");
    if (roll >= 50 && roll < 80) return this.chooseAndSend();
    if (roll < 50) return this.onMap(roll < 22 ? "move" : roll < 28 ? "dblclick" : "click");
    const key = die.pick(KEYS);
    await page.keyboard.press(key);
    return key;
  }

  async expectNoError() {
    const [error] = await this.page.getByRole("dialog", { name: "error" }).allInnerTexts();
    if (error) assert.match(error, EARNED, `${error}\nafter ${this.done.slice(-15).join("; ")}`);
  }

  async closeDialogs() {
    await settled(this.page);
    while (await this.page.locator("dialog[open]").count()) {
      await this.expectNoError();
      await this.page.keyboard.press("Escape");
      await settled(this.page);
    }
  }

  async round() {
    for (let count = 0; count < ROUND; count++) {
      this.done.push(await this.act());
      // Now as a player who waits to see, now as one who does not.
      if (this.die.below(2) === 0) await settled(this.page);
      await this.expectNoError();
    }
    await this.closeDialogs();
    if (await this.page.getByRole("button", { name: "Back to the game" }).count())
      await press(this.page, "Back to the game");
    await settled(this.page);
  }
}

/** Runs in the page: the map as it is drawn, once no tile has come for a while. */
async function drawnMap() {
  let drawn;
  for (let same = 0; same < 4; same++) {
    await new Promise((done) => setTimeout(done, 150));
    const now = document.querySelector(".map canvas").toDataURL();
    if (now !== drawn) same = 0;
    drawn = now;
  }
  return drawn;
}

/** A reload shows nothing but the file, so the screen agrees with that if a reload changes nothing. */
async function assertAgrees(monkey, tab) {
  const { page, folder, scenario } = monkey;
  const screen = async () => {
    await page.locator(".tabs").getByText("Play").click();
    await page.keyboard.press("Escape");
    await page.getByLabel("Threat").selectOption("");
    await page.locator(".tabs").getByText(tab).click();
    if (tab === "Edit") await press(page, "Units");
    await page.locator(".map canvas").hover({ position: { x: 2, y: 300 } });
    await settled(page);
    const texts = await page.locator("header .moment, .unit-list, .last h3, .last p:not(.bad)").allInnerTexts();
    return { texts, map: await page.evaluate(drawnMap) };
  };
  const before = await screen();
  const { turn, actions } = ask(folder, { request: "show", scenario });
  assert.match(before.texts[0], new RegExp(`^Turn ${turn} `));
  if (actions > 0) assert.equal(before.texts[1].toLowerCase(), `action ${actions}`);
  await page.reload();
  await page.locator("header .moment").waitFor();
  const after = await screen();
  assert.deepEqual(before.texts, after.texts);
  assert.ok(before.map === after.map, `the map was not the file's, after ${monkey.done.slice(-ROUND).join("; ")}`);
}

async function run(t, seed, scenario, setUp, tab) {
  const desk = await launch();
  t.after(desk.close);
  const { page, folder } = desk;
  ezoc(folder, setUp);
  const delays = dice(seed + 1);
  let edits = 0;
  page.on("request", (request) => (edits += Number(request.url().endsWith("/edit"))));
  await page.route("**/page/*", async (route) => {
    await new Promise((done) => setTimeout(done, delays.below(SLOWEST)));
    const response = await route.fetch().catch(() => undefined);
    await new Promise((done) => setTimeout(done, delays.below(SLOWEST)));
    // A reload has left nobody to answer.
    await route.fulfill({ response }).catch(() => undefined);
  });
  await page.goto(`${desk.url}#${scenario}`);
  await page.locator(".tabs").getByText(tab).click();
  const monkey = new Monkey(desk, seed, scenario);
  while (monkey.done.length < STEPS) {
    await monkey.round();
    // An action on a scenario starts a game, and the run goes on in that.
    monkey.scenario = decodeURIComponent(new URL(page.url()).hash.slice(1));
    const isGame = monkey.scenario.endsWith(".ezoc");
    await assertAgrees(monkey, isGame ? "Play" : "Edit");
    if (!isGame) await page.keyboard.press(monkey.die.pick(["w", "f", "2", "n"]));
  }
  await page.unrouteAll({ behavior: "ignoreErrors" });
  return { folder, edits };
}

for (const seed of SEEDS) {
  test(`random play ends in a legal game that the screen agrees with, seed ${seed}`, async (t) => {
    const { folder } = await run(t, seed, "g.ezoc", "game new demo g.ezoc", "Play");
    const { legal, actions } = ezoc(folder, "game verify g.ezoc");
    t.diagnostic(`${actions} actions`);
    assert.ok(legal && actions > 0);
  });

  test(`random editing ends in a valid scenario that the screen agrees with, seed ${seed}`, async (t) => {
    const { folder, edits } = await run(t, seed, "demo.toml", "scenarios export demo", "Edit");
    t.diagnostic(`${edits} edits`);
    assert.ok(ezoc(folder, "validate demo.toml").valid && edits > 0);
  });
}
