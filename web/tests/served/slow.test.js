// What the page shows while answers are slow. Only a server's can be held back one by one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answered } from "../harness.js";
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
  const { page, read } = await setUp(t, log("turn.vlog", [stands(1, "Inf", "0202")], [goes(1, "0205")]));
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
