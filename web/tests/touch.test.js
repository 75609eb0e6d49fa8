// By finger alone, on a phone and on a tablet.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answered, centre, nameEdition, onScreen, sees, settled, shot, sit, tap } from "./harness.js";
import { arrive, log, setUp, stands } from "./sector.js";

const finger = (width, height, locale = "en-US") => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
  locale,
});
const PHONE = finger(390, 750);
/** Chromium counts two taps on one spot as a double tap if they are closer than 400 ms, and the page acts once. */
const BETWEEN_TAPS = 500;

async function tapOn(page, name) {
  await page.waitForTimeout(BETWEEN_TAPS);
  await page.getByRole("button", { name }).first().tap();
}

async function pick(page, hex) {
  await tap(page, hex);
  await page.locator(`.map canvas[data-lit^="${hex} "]:not([data-lit$=" 0"])`).waitFor();
}

async function assertInView(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const screen = page.viewportSize();
  assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${[x, y, width, height]}`);
}

/** Each step gives where every finger is. One that is new to a step lands there. */
async function glide(page, ...steps) {
  const session = await page.context().newCDPSession(page);
  let down = 0;
  for (const points of steps) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    const type = points.length > down ? "touchStart" : "touchMove";
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    down = points.length;
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a first tap shows the bill or the refusal, and a second moves", async (t) => {
  const { page, names } = await sit(t, "#demo", PHONE);
  await sees(page, "Tap a counter");
  await pick(page, "0506");
  await tap(page, "0706");
  await sees(page, "Tap it again to move there.");
  await assertInView(page, page.locator(".verdict .bill"));
  await shot(page, "phone-bill");
  await page.locator("aside").evaluate((panel) => panel.scrollTo(0, 500));
  await tap(page, "0809");
  await sees(page, "Tap it again to choose its units.");
  await assertInView(page, page.locator(".verdict .bad").first());
  assert.deepEqual(await names(), []);
  await tap(page, "0706");
  await tap(page, "0706");
  await nameEdition(page);
  await sees(page, "11pz and 16mot: regular movement");
});

test("on a phone, a combat's buttons are in view once a stack is chosen", async (t) => {
  const { page } = await sit(t, "#demo", PHONE);
  await tapOn(page, "End phase");
  await nameEdition(page);
  await settled(page);
  await tapOn(page, "End phase");
  await sees(page, "Turn 1 · Axis combat");
  await tap(page, "0803");
  await assertInView(page, page.getByRole("button", { name: "Retreat" }));
});

test("an enemy hex can be asked for its threat, and a route keeps its unit", async (t) => {
  const { page } = await sit(t, "#demo", finger(820, 1100));
  await tapOn(page, "Layers");
  await page.getByLabel("Threat").selectOption("Threat in a phase: Axis");
  await tap(page, "0806");
  await sees(page, "1 stack can overrun 0806");
  await tap(page, "0206");
  await pick(page, "0206");
  await tapOn(page, "Route");
  await tap(page, "0406");
  await sees(page, "815art can be in 0406");
  await tap(page, "0406");
  await tap(page, "1406");
  await sees(page, "815art has no way to 1406");
});

for (const [width, height] of [
  [360, 640],
  [750, 360],
  [820, 1100],
  [1180, 750],
]) {
  test(`at ${width} by ${height}, in French, the header has one row and the map most of the screen`, async (t) => {
    const { page } = await sit(t, "#demo", finger(width, height, "fr-FR"));
    await sees(page, "Touchez un pion");
    const map = await page.locator(".map").boundingBox();
    assert.ok(map.y < 64, `the header has ${map.y} pixels`);
    assert.ok(map.width * map.height > (width * height) / 2, `the map has ${map.width} by ${map.height}`);
    await assertInView(page, page.locator("aside"));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}

test("one finger paints, by a drag or by taps, and two only pan and zoom", async (t) => {
  const { page, read } = await sit(t, "", PHONE);
  await page.getByLabel("Title").fill("Sector");
  await tapOn(page, "Create");
  const at = (hex) => onScreen(page, centre(hex));
  const brush = async (name) => {
    await page.locator(`[data-brush=${name}]`).tap();
    await page.locator(`[data-brush=${name}][aria-pressed=true]`).waitFor();
  };
  await brush("woods");
  const [from, to] = [await at("1509"), await at("1511")];
  await answered(page, "edit", () => glide(page, [from], [[from[0], from[1] + 30]], [to]));
  await brush("river");
  const [x, y] = await at("1410");
  await answered(page, "edit", () => page.touchscreen.tap(x, y + 20));
  await brush("rail");
  await tap(page, "1710");
  await answered(page, "edit", () => tap(page, "1711"));
  const painted = await read("Sector.toml");
  for (const part of ['woods = ["1509", "1510", "1511"]', '"1410/1411"', '["1710", "1711"]'])
    assert.ok(painted.includes(part), painted);

  await brush("marsh");
  const zoom = async () => Number((await page.locator(".map canvas").getAttribute("data-view")).split(",")[2]);
  const before = await zoom();
  const apart = (half) => [-half, half].map((along) => [x + along, y]);
  await glide(page, [[x - 10, y]], [[x - 30, y]], apart(30), apart(45), apart(60));
  await at("1410");
  assert.ok((await zoom()) > 1.8 * before);
  assert.equal(await read("Sector.toml"), painted);
});

test("a hex of a module is checked on a phone", async (t) => {
  const { page, read } = await arrive(t, log("plan.vsav", [stands(1, "Inf", "0202")]), PHONE);
  const hex = await page.locator(".hex-editor").getAttribute("data-hex");
  await shot(page, "phone-lesson");
  await assertInView(page, page.locator(".enlarged"));
  await assertInView(page, page.locator(".answer"));
  await page.locator("[data-feature=swamp]").tap();
  await answered(page, "vassal-answers", () => tapOn(page, "Save as mended"));
  assert.match(await read("sector-ezoc/map.toml"), new RegExp(`swamp = \\[[^\\]]*${hex}`));
});

test("on a phone, every cell of a counter is in view", async (t) => {
  const { page } = await setUp(t, log("plan.vsav", [stands(1, "Inf", "0202")]), PHONE);
  await page.locator(".tabs").getByText("Counters").tap();
  const counter = page.locator(".counters tbody tr").first();
  await counter.waitFor();
  await shot(page, "phone-counters");
  for (const cell of await counter.locator("input, select, button").all()) await assertInView(page, cell);
});
