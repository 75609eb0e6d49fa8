// What only the site and the one file promise: their size, their silence, new versions, and work that can be stopped.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { answered, choose, click, launch, nameEdition, press, sees, sit, WAY } from "../harness.js";
import { sample } from "../player.js";
import { host, SITE } from "../ways.js";

const ON_SITE = { skip: WAY !== "site" };

test("the site is within 3 MB in gzip, and the one file within 5 MB", ON_SITE, () => {
  const files = readdirSync(SITE).filter((name) => name !== "ezoc.html");
  assert.ok(files.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0) <= 3e6);
  assert.ok(statSync(join(SITE, "ezoc.html")).size <= 5e6);
});

test("the site can be installed", ON_SITE, async (t) => {
  const { page } = await sit(t, "", { lasting: true });
  await sees(page, "A first look");
  const session = await page.context().newCDPSession(page);
  assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors, []);
});

test("the policy lets neither the page nor its worker reach another host", async (t) => {
  const other = await host();
  t.after(other.close);
  const { page } = await sit(t, "#demo");
  await page.context().setOffline(false);
  await sees(page, "Turn 1");
  const reaches = (url) => fetch(url, { mode: "no-cors" }).then(Boolean, () => false);
  assert.equal(await page.evaluate(reaches, other.url), false);
  assert.equal(await page.workers()[0].evaluate(reaches, other.url), false);
  await page.evaluate((src) => new Promise((onerror) => Object.assign(new Image(), { src, onerror })), other.url);
  assert.deepEqual(other.asked, []);
});

test("a new version is announced and keeps the game, and the host hears only of its own files", ON_SITE, async (t) => {
  const { page, scratch, close } = await launch({ way: "served" });
  t.after(close);
  const root = join(scratch, "site");
  cpSync(SITE, root, { recursive: true });
  const own = await host(root);
  t.after(own.close);
  await page.goto(`${own.url}#demo`);
  await choose(page, "0506");
  await click(page, "0706");
  await nameEdition(page);
  await sees(page, "regular movement");
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const read = (name) => readFileSync(join(root, name), "utf8");
  const sum = (text) => createHash("sha256").update(text).digest("base64");
  const before = read("index.html");
  const after = before.replace("<title>ezoc", "<title>next");
  writeFileSync(join(root, "index.html"), after);
  writeFileSync(join(root, "offline.js"), read("offline.js").replace(sum(before), sum(after)));
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
  await sees(page, "A new version of ezoc is ready");
  await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
  assert.equal(await page.title(), "next");
  await press(page, "Log");
  await sees(page, "11pz and 16mot: regular movement");
  const files = ["", ...readdirSync(SITE)].map((name) => `GET ${new URL(name, own.url).pathname}`);
  assert.deepEqual(
    own.asked.filter((request) => !files.includes(request)),
    [],
  );
});

/** Makes the worker loop for ever on one kind of request, if that holds some text. */
async function hang(page, request, text = "") {
  await page.workers()[0].evaluate(
    ([request, text]) => {
      const answer = self.onmessage;
      self.onmessage = (message) => {
        const { given } = message.data;
        if (given?.name === request && new TextDecoder().decode(given.request).includes(text)) for (;;);
        answer(message);
      };
    },
    [request, text],
  );
}

test("the making of a board can be stopped, and is taken up again", async (t) => {
  const game = sample(t);
  const { page } = await sit(t);
  await page.getByLabel("Open files").setInputFiles([join(game, "turn.vlog"), join(game, "sample.vmod")]);
  await sees(page, "The chart as printed");
  // The sample's map is traced too soon for a sure click.
  await hang(page, "vassal-prepare", '"task":"map"');
  await press(page, "The chart as printed");
  await sees(page, "Tracing the map from its picture…");
  const [worker] = page.workers();
  await Promise.all([worker.waitForEvent("close"), press(page, "Stop")]);
  await press(page, "turn.vlog");
  await page.locator("[data-question=hex] .answer").waitFor();
});

test("a part of the map that was stopped says so, and is drawn when asked again", async (t) => {
  const { page } = await sit(t, "#demo");
  await choose(page, "0506");
  await hang(page, "art");
  await page.getByLabel("Threat").selectOption("Threat in a phase: Axis");
  await press(page, "Stop");
  await sees(page, "That work was stopped");
  await answered(page, "art", () => press(page, "Refresh"));
});

test("a question that takes long shows its time, and can be stopped", async (t) => {
  const { page } = await sit(t, "#demo");
  await choose(page, "0506");
  await hang(page, "new-game");
  await press(page, "End phase");
  await nameEdition(page);
  await page.locator(".toast", { hasText: /Working.*\d s/ }).waitFor();
  await press(page, "Stop");
  await sees(page, "That work was stopped");
  await press(page, "End phase");
  await nameEdition(page);
  await sees(page, "Turn 1 · Soviet reaction phase");
});
