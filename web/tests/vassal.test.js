import assert from "node:assert/strict";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answered, downloaded, launch, onScreen, centre, choose, click, press, sees, shot } from "./harness.js";
import { arrive, COUNTERS, drop, goes, log, MODULE, says, setUp, stands } from "./sector.js";

const INF = stands(1, "Inf", "0202");
const DRY = [says("Weather: dry"), says("Axis movement phase")];
const TURN = log("turn.vlog", [INF], [...DRY, goes(1, "0207")]);

const header = (page, text) => page.locator("header .moment", { hasText: text }).waitFor();
const tab = (page, name) => page.locator(".tabs").getByRole("button", { name }).click();

/** Waits until the map has this colour a little above the middle of a hex. */
async function shows(page, hex, colour) {
  const [x, y] = await onScreen(page, centre(hex));
  await page.waitForFunction(
    ([x, y, colour]) => {
      const canvas = document.querySelector(".map canvas");
      const box = canvas.getBoundingClientRect();
      const pixel = canvas.getContext("2d").getImageData(x - box.x, y - box.y - 6, 1, 1).data;
      return colour.every((part, at) => Math.abs(pixel[at] - part) < 12);
    },
    [x, y, colour],
  );
}

test("a log may come before its module, and a file dropped twice is kept once", async (t) => {
  const { names, url, page, close } = await launch();
  t.after(close);
  await page.goto(url);
  await sees(page, "Check a log");
  await shot(page, "start");
  await drop(page, TURN);
  await sees(page, "Now give the module");
  await shot(page, "door");
  await drop(page, MODULE);
  await page.getByRole("button", { name: "The chart as printed" }).dblclick();
  await page.locator(".stages").waitFor();
  await drop(page, MODULE, TURN, log("next.vlog", [INF], [goes(1, "0203"), says("done")]));
  await page.waitForURL(/next\.vlog/);
  await page.locator(".stages").waitFor();
  assert.deepEqual(await names(), ["next.vlog", "sector-ezoc", "sector.vmod", "turn.vlog"]);
});

test("a file past the limit is refused with the right figure", async (t) => {
  const { scratch, url, page, close } = await launch();
  t.after(close);
  const huge = join(scratch, "huge.bin");
  writeFileSync(huge, "");
  truncateSync(huge, 513 * 2 ** 20);
  await page.goto(url);
  await page.getByLabel("Open files").setInputFiles(huge);
  await sees(page, "huge.bin has 513 MB, and the page takes up to 512 MB.");
});

test("a piece with no side is drawn, and reach past it has a warning", async (t) => {
  const { page } = await setUp(t, log("plan.vsav", [INF, stands(2, "Riddle", "0204")]));
  await tab(page, "Play");
  await page.waitForFunction(() => {
    const canvas = document.querySelector(".map canvas");
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.includes(0xffff00ff);
  });
  await choose(page, "0202");
  await sees(page, /unknown pieces in 0204/);
  await shot(page, "unknown");
});

test("a warning on the page names no flag of the command line", async (t) => {
  const { page } = await setUp(t, log("plan.vsav", [INF]));
  await tab(page, "Play");
  assert.doesNotMatch(await page.getByText("so ezoc has guessed").innerText(), /--/);
});

test("a save opens on its pieces, however far from the middle of the board", async (t) => {
  const narrow = { viewport: { width: 820, height: 600 } };
  const { page } = await setUp(t, log("plan.vsav", [stands(1, "Inf", "1409")]), narrow);
  await shows(page, "1409", [0xb9, 0xc6, 0xd2]);
});

test("corrections reach the header and the verdicts, and outlast a reload", async (t) => {
  const { read, page } = await setUp(t, log("turn.vlog", [INF], [goes(1, "0205")]));
  await page.getByText("Phases and weather").click();
  const row = page.getByRole("group", { name: "Steps 1 to 1" });
  await row.getByLabel("Storm").check();
  await row.getByLabel("Lingering mud").check();
  await header(page, /(?=.*storm).*lingering mud/i);
  await answered(page, "vassal-answers", () => row.getByLabel("Weather").selectOption("snow"));
  await header(page, /Snow \+ Storm/i);
  await shot(page, "phases");
  assert.match(await read("turn.vlog.toml"), /snow/);
  await page.reload();
  await press(page, /^3\./);
  await page.locator(".move button").first().click();
  await header(page, /Snow \+ Storm/i);
});

test("a weather that is mended in a question holds for the rest of its turn", async (t) => {
  const drags = [goes(2, "0406"), goes(1, "0203"), goes(2, "0408"), goes(3, "0806")];
  const { read, page } = await setUp(
    t,
    log("turn.vlog", [INF, stands(2, "Pz", "0402"), stands(3, "Pz", "0802")], drags),
  );
  const question = page.locator("[data-question=grounds]");
  await question.getByRole("group").nth(1).waitFor();
  await question.getByLabel("Weather").first().selectOption("frost");
  await shot(page, "weather");
  await answered(page, "vassal-answers", () => question.locator(".answer").click());
  assert.doesNotMatch(await read("turn.vlog.toml"), /dry/);
});

test("the phases have their whole names in French, on a tablet", async (t) => {
  const tablet = { locale: "fr-FR", viewport: { width: 820, height: 1180 }, hasTouch: true };
  const { page } = await setUp(t, TURN, tablet);
  await page.locator("aside summary").first().click();
  await shot(page, "phases-fr");
  const spare = await page
    .locator(".phase select")
    .first()
    .evaluate((select) => {
      const brush = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: getComputedStyle(select).font });
      return select.clientWidth - Math.max(...[...select.options].map(({ text }) => brush.measureText(text).width));
    });
  assert.ok(spare > 20, `${spare} pixels to spare`);
});

test("stepping obeys Faults only, scrolls far down a long list, and shows a whole stack", async (t) => {
  const turns = Array.from({ length: 310 }, (_, at) => [says("Axis movement phase"), goes(3, `090${2 + (at % 2)}`)]);
  const pieces = [INF, stands(2, "Inf", "0202"), stands(3, "Inf", "0903")];
  const steps = turns.flatMap((turn) => [says("Soviet movement phase"), ...turn]);
  const { page } = await setUp(t, log("long.vlog", pieces, [DRY[0], ...steps, [goes(1, "0207"), goes(2, "0207")]]));
  await sees(page, /312 moves: .*2 illegal/);
  assert.equal(await page.locator(".move").count(), 312);
  await press(page, "Faults only");
  await page.keyboard.press("]");
  await press(page, "Faults only");
  await page.keyboard.press("[");
  await page.keyboard.press("]");
  const reasons = page.locator(".move[data-verdict=illegal] .card");
  await reasons.nth(1).waitFor();
  await shot(page, "stack");
  const { y } = await reasons.first().boundingBox();
  assert.ok(y > 0 && y < page.viewportSize().height, `the verdict is at ${y}`);
  assert.match(await reasons.nth(1).textContent(), /2 too many/);
  const saved = await downloaded(page, "Save as a page");
  assert.match(saved.buffer.toString(), /0202 → 0207/);
});

test("the Counters tab writes to the counter that it shows, and shows what is saved", async (t) => {
  const { page, read, write } = await setUp(t, TURN);
  await tab(page, "Counters");
  const ma = page.getByLabel("MA Inf");
  await ma.fill("6");
  await write("sector-ezoc/counters.csv", [COUNTERS[0], ...COUNTERS.slice(1).reverse()].join("\n"));
  await answered(page, "counters", () => ma.press("Enter"));
  assert.match(
    await read("sector-ezoc/counters.csv"),
    /Rifles.svg,unit,soviet,foot,2,2,4,+\s+Inf,,Inf.svg,unit,axis,foot,2,2,6/,
  );
  await page.locator(".counters tbody tr:last-child", { has: ma }).waitFor();
  await ma.fill("far");
  await ma.press("Enter");
  await page.getByRole("dialog").getByText(/far/).waitFor();
  await page.waitForFunction((input) => input.value === "6", await ma.elementHandle());
});

test("the board's picture stays once a move is made on a save", async (t) => {
  const { page } = await setUp(t, log("plan.vsav", [INF]));
  const board = [0xdd, 0xe8, 0xc8];
  await tab(page, "Play");
  await page.getByRole("slider").fill("1");
  await shows(page, "1006", board);
  await choose(page, "0202");
  await click(page, "0203");
  await page.waitForURL(/\.ezoc$/);
  await page.getByRole("button", { name: /^Undo/ }).and(page.locator(":enabled")).waitFor();
  await page.getByRole("slider").fill("1");
  await shows(page, "1006", board);
});

test("the Supply tab takes a source, and lists the unit that lacks its marker", async (t) => {
  const { page } = await setUp(t, log("plan.vsav", [INF, stands(2, "Inf", "1409")]));
  await tab(page, "Supply");
  await sees(page, "no supply source is marked");
  await press(page, /^Axis.*source/i);
  await click(page, "0101");
  await press(page, /in 1409 has no marker/);
  await shot(page, "supply");
  assert.equal(await page.getByText("has no marker").count(), 1);
});

test("a set-up goes to another player as one small file", async (t) => {
  const giver = await setUp(t, TURN);
  await tab(giver.page, "Files");
  const saved = await downloaded(giver.page, "Download this set-up");
  const { page } = await arrive(t, TURN);
  await drop(page, saved);
  await sees(page, "Taken from their set-up");
  await press(page, /^3\./);
  await sees(page, "1 move: 1 illegal");
  await shot(page, "joined");
});
