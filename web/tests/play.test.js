import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { choose, click, EZOC, hover, launch, nameEdition, press, sees, shot } from "./harness.js";

test("a turn with an overrun and a reaction, by mouse", async (t) => {
  const { onDisk, url, page, close } = await launch();
  t.after(close);
  await page.goto(url);
  await sees(page, "Paint your own map");
  await shot(page, "start");
  await press(page, "A first look");
  await choose(page, "0506");
  await hover(page, "0907");
  await sees(page, "in the zone of 45rd");
  await sees(page, "An overrun may still be made from there");
  await shot(page, "why-not");

  await click(page, "0806");
  await nameEdition(page);
  await sees(page, "Odds 16 to 2, which is 8 to 1.");
  assert.equal(await page.getByRole("dialog").getByRole("button", { name: "Roll the die" }).count(), 0);
  await shot(page, "overrun");
  await press(page, "It succeeds");
  await sees(page, "choice of retreat for 45rd");
  await click(page, "1007");
  await sees(page, "Into 0806: 11pz and 16mot");

  await page.keyboard.press("a");
  await click(page, "0809");
  await sees(page, "In 0809: declared attack");
  await press(page, "End phase");
  await sees(page, "Turn 1 · Soviet reaction phase");
  await choose(page, "1004");
  await click(page, "0803");
  await sees(page, "10tk: reaction movement");

  const second = await page.context().newPage();
  await second.goto(page.url());
  await press(second, "End phase");
  await sees(page, "Turn 1 · Axis combat phase");
  await page.reload();
  await sees(page, "Turn 1 · Axis combat phase");
  await click(page, "0809");
  await press(page, "Lose a step");
  await sees(page, "A step lost: 87rd");
  for (const phase of ["Axis motorized", "Soviet motorized", "Soviet movement", "Turn 2"]) {
    await press(page, "End phase");
    await page.getByRole("status").filter({ hasText: phase }).first().waitFor();
    if (phase !== "Soviet motorized") continue;
    await click(page, "1007");
    await press(page, "Activate");
    await sees(page, "Now activated: 45rd");
  }
  await press(page, "Log");
  await press(page, /^2 Retreat/);
  await sees(page, "position after action 2");
  await shot(page, "log");
  const cwd = await onDisk();
  const verdict = JSON.parse(execFileSync(EZOC, ["game", "verify", "demo.ezoc", "--json"], { cwd }));
  assert.deepEqual([verdict.legal, verdict.actions], [true, 12]);
});

test("by keyboard alone: find, move, lay a path, override, suppose and undo", async (t) => {
  const { url, page, close } = await launch({ locale: "fr-FR" });
  t.after(close);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const find = async (name) => {
    await keys("/");
    await page.getByRole("searchbox").fill(name);
    await keys("Enter");
  };
  await page.goto(`${url}#demo`);
  await sees(page, "Phase de mouvement de l’Axe");
  await find("57INF");
  await keys("ArrowDown", "ArrowDown");
  await sees(page, /Oui.: 0205/);
  await keys("Enter");
  await sees(page, "Selon quelle édition");
  await keys("Enter");
  await sees(page, /57inf.: mouvement normal/);

  await find("815art");
  await keys("p", "ArrowUp", "Enter");
  await sees(page, "il faut une route");
  await keys("Enter");
  await page.getByRole("dialog").getByRole("textbox").fill("<b>remorqué</b>");
  await shot(page, "refused-fr");
  await keys("Enter");
  await sees(page, "<b>remorqué</b>");
  await keys("u");
  await sees(page, "L’action 2 est annulée");

  await press(page, "Et si");
  await page.getByLabel("Météo", { exact: true }).selectOption("mud");
  await sees(page, "Tour 1 · Phase de mouvement de l’Axe · boue");
  await press(page, "Retour à la partie");
  await sees(page, "Tour 1 · Phase de mouvement de l’Axe · sec");
});

test("the threat to a hex, a route over several turns, and the same with no enemy", async (t) => {
  const { url, page, close } = await launch();
  t.after(close);
  await page.goto(`${url}#demo`);
  await page.getByLabel("Threat").selectOption("Threat in a phase: Axis");
  await hover(page, "0806");
  await sees(page, "1 stack can overrun 0806");
  await sees(page, "Axis movement phase · Dry");
  await shot(page, "threat");
  await choose(page, "0206");
  await page.keyboard.press("r");
  await hover(page, "1406");
  await sees(page, "815art has no way to 1406");
  await press(page, "What if");
  await press(page, "No enemy");
  await hover(page, "1306");
  await sees(page, "815art can be in 1306 on turn 2");
  await shot(page, "route");
});
