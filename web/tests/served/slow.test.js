// What the page shows while answers are slow. Only a server's can be held back one by one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answered, choose, click, ezoc, hover, nameEdition, press, sees, settled, sit } from "../harness.js";
import { goes, log, setUp, stands } from "../sector.js";

/** Lets the server answer the next such request, and keeps the answer from the page until it is released. */
async function holdBack(page, request, act) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  let count = 0;
  await page.route(`**/${request}`, async (route) => {
    if (count++ > 0) await route.continue();
    else hold({ route, response: await route.fetch() });
  });
  await act();
  const { route, response } = await held;
  return () => answered(page, request, () => route.fulfill({ response }));
}

test("a correction stays on the screen when the audit from before it comes late", async (t) => {
  const turn = log("turn.vlog", [stands(1, "Inf", "0202")], [goes(1, "0205")]);
  const { page, read } = await setUp(t, turn, { intercepted: true });
  await page.getByText("Phases and weather").click();
  await page.locator("body:not([aria-busy=true])").waitFor();
  const row = page.getByRole("group", { name: "Steps 1 to 1" });
  const releaseAudit = await holdBack(page, "vassal-audit", () => row.getByLabel("Storm").check());
  const releaseAnswer = await holdBack(page, "vassal-answers", () => row.getByLabel("Lingering mud").check());
  await releaseAudit();
  await page.locator("body:not([aria-busy=true])").waitFor();
  assert.ok(await row.getByLabel("Lingering mud").isChecked());
  await row.getByLabel("Storm").uncheck();
  await releaseAnswer();
  await page.locator("header .moment", { hasText: /^(?!.*storm).*lingering mud/i }).waitFor();
  assert.match(await read("turn.vlog.toml"), /lingering-mud = true/);
});

async function gameUnderWay(t) {
  const desk = await sit(t, "#demo", { intercepted: true });
  await choose(desk.page, "0203");
  await click(desk.page, "0204");
  await nameEdition(desk.page);
  await sees(desk.page, "57inf: regular movement");
  await settled(desk.page);
  return desk;
}

/** Keeps the next such request from the server until it is released. */
async function delay(page, request) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route(`**/${request}`, hold, { times: 1 });
  return { held, release: async () => (await held).continue() };
}

test("a click on a lit hex before its hover answer is back makes the move, and nothing else", async (t) => {
  const { page } = await gameUnderWay(t);
  await choose(page, "0506");
  await settled(page);
  const why = await delay(page, "why");
  const releaseAct = await holdBack(page, "act", async () => {
    await hover(page, "0706");
    await why.held;
    await click(page, "0706");
  });
  // The question reaches the referee after the move, and before the page has heard of that.
  const refused = page.waitForResponse("**/why");
  await why.release();
  assert.equal((await refused).status(), 400);
  await releaseAct();
  await sees(page, "11pz and 16mot: regular movement");
  await settled(page);
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a click waits for the reach of the units now chosen", async (t) => {
  const { page } = await gameUnderWay(t);
  await choose(page, "0506");
  await page.getByRole("searchbox").fill("14pz");
  const release = await holdBack(page, "reach", () => page.keyboard.press("Enter"));
  await click(page, "0603");
  await release();
  await sees(page, /14pz: regular movement, 0603;/);
});

test("orders that are given before the last one shows are dropped", async (t) => {
  const { page, folder } = await gameUnderWay(t);
  const release = await holdBack(page, "view", () => press(page, "End phase"));
  await page.keyboard.press("e");
  await page.keyboard.press("u");
  await release();
  await settled(page);
  assert.equal(ezoc(folder, "game show demo.ezoc").actions, 2);
});
