// A short run in Firefox and in WebKit, on the site and on the one file: open, move, reload, paint, audit, zip.
// Only WebKit keeps a left page's locks, so leaving is tried there alone.
import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { centre } from "../harness.js";
import { sample } from "../player.js";
import { zip } from "../sector.js";
import { host, SITE } from "../ways.js";
import { BROWSERS, drive } from "./webdriver.js";

const BLANK = 'format = 1\ntitle = "Blank"\n\n[map]\ncolumns = [1, 12]\nrows = [1, 9]\n';

const text = (words) => `//*[self::p or self::button or self::h2][contains(., "${words}")]`;
const button = (words) => `//button[contains(., "${words}")]`;

async function onScreen([x, y]) {
  // A change of layout reaches the canvas in the frame after it.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector(".map canvas");
  const [left, top, zoom] = canvas.dataset.view.split(",").map(Number);
  const box = canvas.getBoundingClientRect();
  return { x: Math.round(box.x + (x - left) * zoom), y: Math.round(box.y + (y - top) * zoom) };
}

async function clickHex(browser, hex) {
  const to = await browser.run(onScreen, centre(hex));
  const actions = [
    { type: "pointerMove", ...to },
    { type: "pointerDown", button: 0 },
    { type: "pointerUp", button: 0 },
  ];
  await browser.send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
}

/** Runs in the page: its next transaction of that mode stays open until the page is left. */
function lingerIn(mode) {
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...given) {
    const transaction = begin.apply(this, given);
    if (transaction.mode !== mode) return transaction;
    IDBDatabase.prototype.transaction = begin;
    const linger = () => (transaction.objectStore("facts").get("facts").onsuccess = linger);
    linger();
    document.body.dataset.lingers = mode;
    return transaction;
  };
}

async function shot(browser, name) {
  if (!process.env.EZOC_SHOTS) return;
  await pause(4000);
  writeFileSync(join(process.env.EZOC_SHOTS, `${name}.png`), await browser.send("GET", "/screenshot"), "base64");
}

async function addressOf(t, way) {
  if (way === "file") return pathToFileURL(join(SITE, "ezoc.html")).href;
  const site = await host();
  t.after(site.close);
  return site.url;
}

for (const [name, kind] of Object.entries(BROWSERS)) {
  for (const way of ["site", "file"]) {
    test(`${name}, on the ${way}`, async (t) => {
      const game = sample(t);
      const url = await addressOf(t, way);
      const browser = await drive(t, kind);
      t.diagnostic(`${name} ${browser.version}`);
      await browser.send("POST", "/url", { url });
      await browser.click(button("A first look"));
      await browser.waitFor(button("Next unit"));
      await clickHex(browser, "0506");
      await browser.waitFor('//canvas[starts-with(@data-lit, "0506 ") and @data-lit != "0506 0"]');
      await shot(browser, `${name}-${way}-reach`);
      await clickHex(browser, "0706");
      await browser.click(button("The chart as printed"));
      await browser.waitFor(text("11pz and 16mot: regular movement"));

      await browser.send("POST", "/refresh", {});
      await browser.click(button("Log"));
      await browser.waitFor(button("11pz and 16mot: regular movement"));

      await browser.send("POST", "/url", { url });
      writeFileSync(join(game, "blank.toml"), BLANK);
      await browser.type("//input[@multiple]", join(game, "blank.toml"));
      await browser.click(button("Edit"));
      await browser.click('//button[@data-brush="woods"]');
      await clickHex(browser, "0506");
      await browser.waitFor(text("Painted: woods, 0506"));
      await shot(browser, `${name}-${way}-editor`);
      await browser.click('//*[contains(@class, "history")]//button[contains(., "Undo")]');
      await browser.waitFor(text("Taken back"));

      await browser.send("POST", "/url", { url });
      await browser.type("//input[@multiple]", ["sample.vmod", "turn.vlog"].map((file) => join(game, file)).join("\n"));
      await browser.click(button("The chart as printed"));
      await browser.waitFor('//*[@data-question="hex"]');
      await shot(browser, `${name}-${way}-lesson`);
      await browser.send("POST", "/refresh", {});
      await browser.click(button("3. Verdicts"));
      await browser.waitFor('//*[@data-verdict="doubtful"]');
      await shot(browser, `${name}-${way}-verdicts`);
    });
  }
}

for (const way of ["site", "file"]) {
  for (const mode of ["readonly", "readwrite"]) {
    test(`WebKit, on the ${way}: a page left in a ${mode} transaction holds up no other, and goes on after Back`, async (t) => {
      const game = sample(t);
      writeFileSync(join(game, "blank.toml"), BLANK);
      const url = await addressOf(t, way);
      const browser = await drive(t, BROWSERS.WebKit);
      await browser.send("POST", "/url", { url });
      await browser.waitFor(button("A first look"));
      await browser.run(lingerIn, mode);
      await browser.type("//input[@multiple]", join(game, "blank.toml"));
      await browser.waitFor("//body[@data-lingers]");

      // Back wakes the first page only if the second has another address.
      await browser.send("POST", "/url", { url: way === "site" ? `${url}index.html` : `${url}?again` });
      await browser.type("//input[@multiple]", join(game, "sample.vmod"));
      await browser.waitFor('//span[contains(., "✓ sample.vmod")]');

      await browser.run(() => history.back());
      await browser.waitFor('//body[@data-lingers]//header[contains(., "Blank")]');
    });
  }
}

/** Runs in the page: its next download is brought straight back. */
function bringBackNextDownload() {
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (zip) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([zip], "own.zip"));
    const input = document.querySelector('input[accept=".zip"]');
    input.files = transfer.files;
    input.dispatchEvent(new Event("change"));
    return "";
  };
}

for (const [name, kind] of Object.entries(BROWSERS)) {
  for (const way of ["site", "file"]) {
    test(`${name}, on the ${way}: large files come from a zip, are kept, and go out in one`, async (t) => {
      const given = join(sample(t), "given.zip");
      writeFileSync(given, zip({ "a.png": randomBytes(300_000), "b.toml": BLANK, "c.png": randomBytes(6_000_000) }));
      const browser = await drive(t, kind);
      await browser.send("POST", "/url", { url: await addressOf(t, way) });
      await browser.type('//input[@accept=".zip"]', given);
      await browser.waitFor(text("given.zip: 3. Already here: 0"));

      await browser.send("POST", "/refresh", {});
      await browser.waitFor(button("Download all as a zip"));
      await browser.run(bringBackNextDownload);
      await browser.click(button("Download all as a zip"));
      await browser.waitFor(text("own.zip: 0. Already here: 3"));
      await browser.send("POST", "/refresh", {});
      await browser.type('//input[@accept=".zip"]', given);
      await browser.waitFor(text("given.zip: 0. Already here: 3"));
    });
  }
}
