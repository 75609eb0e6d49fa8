// Where the browser keeps the folder, nothing is lost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { choose, click, downloaded, ezoc, file, launch, nameEdition, press, sees, shot, sit, WAY } from "../harness.js";
import { drop, goes, log, MODULE, says, setUp, stands, zip as zipOf } from "../sector.js";

const MOVED = "11pz and 16mot: regular movement";

async function move(page) {
  await choose(page, "0506");
  await click(page, "0706");
  await nameEdition(page);
  await sees(page, MOVED);
}

/** Unpacks with a program that is not ezoc. */
function unzipped(scratch, zip) {
  writeFileSync(join(scratch, zip.name), zip.buffer);
  execFileSync("python3", ["-m", "zipfile", "--extract", zip.name, "unzipped"], { cwd: scratch });
  return join(scratch, "unzipped");
}

test("a tab that dies as soon as it shows a move has stored it, and persistence was asked for", async (t) => {
  const { page, url } = await sit(t, "#demo", { lasting: true });
  await page.evaluate(() => (navigator.storage.persist = async () => (window.wasAsked = true)));
  await move(page);
  assert.ok(await page.evaluate(() => window.wasAsked));
  await page.close();
  const next = await page.context().newPage();
  await next.goto(url);
  await press(next, "demo.ezoc");
  await press(next, "Log");
  await sees(next, MOVED);
});

test("two tabs that write at the same moment both keep their work", async (t) => {
  const { page, url, names } = await sit(t);
  const second = await page.context().newPage();
  await second.goto(url);
  const sheets = (side) => [1, 2, 3, 4].map((at) => ({ name: "list.csv", buffer: Buffer.from(`${side}${at}`) }));
  for (const tab of [page, second]) await sees(tab, "A first look");
  await Promise.all([drop(page, ...sheets("a")), drop(second, ...sheets("b"))]);
  for (const tab of [page, second]) await tab.getByRole("dialog").waitFor();
  assert.equal((await names()).length, 8);
});

test("a full quota refuses the action, says so, and loses nothing", async (t) => {
  const { page, onDisk } = await sit(t, "#demo", { lasting: true });
  await move(page);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    // The file goes in, and the room runs out just after it.
    IDBObjectStore.prototype.put = function (...given) {
      if (window.isFull && this.name === "facts") throw new DOMException("", "QuotaExceededError");
      return put.apply(this, given);
    };
    window.isFull = true;
  });
  await press(page, "End phase");
  await sees(page, "This browser has no room left");
  await press(page, /^Close$/);
  await page.evaluate(() => (window.isFull = false));
  await press(page, "End phase");
  await sees(page, "Turn 1 · Soviet reaction phase");
  assert.equal(ezoc(await onDisk(), "game verify demo.ezoc").actions, 2);
});

// Chromium sets a quota only for a host.
test("a file that is past the browser's real quota is not half kept", { skip: WAY !== "site" }, async (t) => {
  const { page, url, names } = await sit(t, "", { lasting: true });
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize: 20 << 20 });
  await page.getByLabel("Open files").setInputFiles({ name: "scan.png", mimeType: "", buffer: randomBytes(30 << 20) });
  await sees(page, "This browser has no room left");
  await press(page, /^Close$/);
  await press(page, "A first look");
  await move(page);
  assert.deepEqual(await names(), ["demo.ezoc"]);
});

test("a browser that keeps nothing says so first, and still gives a zip", async (t) => {
  const { page, url, scratch, close } = await launch();
  t.after(close);
  await page.addInitScript(() => {
    const deny = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get: deny });
  });
  await page.goto(`${url}#demo`);
  await page.getByRole("alert").getByText("Nothing can be kept").waitFor();
  await move(page);
  await shot(page, "nowhere");
  const wouldWarn = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await wouldWarn());
  const folder = unzipped(scratch, await downloaded(page, "Download all as a zip"));
  assert.equal(ezoc(folder, "game verify demo.ezoc").actions, 1);
  await press(page, "Files");
  await sees(page, "Nothing has changed since");
  assert.ok(!(await wouldWarn()));
});

test("a folder that a later version has taken over is left alone, and not shown as empty", async (t) => {
  const { page } = await sit(t, "#demo");
  await move(page);
  await page.evaluate(() => new Promise((done) => (indexedDB.open("ezoc", 2).onsuccess = done)));
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await sees(page, "A later version of ezoc has taken over");
  await page.reload();
  await sees(page, "A later version of ezoc has taken over");
});

test("the whole folder goes out as a zip that the command line audits, and comes back in another browser", async (t) => {
  const steps = [says("Weather: dry"), says("Axis movement phase"), goes(1, "0207")];
  const { page, scratch, names } = await setUp(t, log("turn.vlog", [stands(1, "Inf", "0202")], steps));
  await press(page, "Files");
  await sees(page, "No zip has been downloaded yet");
  const zip = await downloaded(page, "Download all as a zip");
  await sees(page, /Last zip downloaded: .*20\d\d.*Nothing has changed since/);
  const { counts } = ezoc(unzipped(scratch, zip), "vassal audit sector.vmod turn.vlog");
  assert.equal(counts.illegal, 1);

  const other = await sit(t);
  await other.page.getByLabel("Bring a zip back").setInputFiles(zip);
  await sees(other.page, "Already here: 0");
  await press(other.page, /^Close$/);
  await sees(other.page, "Last zip brought back");
  assert.deepEqual(await other.names(), await names());
  await press(other.page, "turn.vlog");
  await press(other.page, /^3\./);
  await sees(other.page, "1 move: 1 illegal");
});

test("large files come and go whole, stored or deflated, and a damaged one keeps the whole zip out", async (t) => {
  const files = { "a.png": randomBytes(300_000), "b.txt": "small", "c.png": randomBytes(9_000_000) };
  const stored = zipOf(files);
  const damaged = Buffer.from(stored);
  damaged[5_000_000] ^= 1;
  const { page, names } = await sit(t, "", { lasting: true });
  await drop(page, file("damaged.zip", damaged));
  await sees(page, /damaged\.zip.*cannot be read/);
  await press(page, /^Close$/);
  assert.deepEqual(await names(), []);
  await drop(page, file("stored.zip", stored));
  await sees(page, "Already here: 0");
  await press(page, /^Close$/);
  const deflated = await downloaded(page, "Download all as a zip");

  const other = await sit(t);
  await drop(other.page, deflated);
  await sees(other.page, "Already here: 0");
  await press(other.page, /^Close$/);
  const folder = unzipped(other.scratch, await downloaded(other.page, "Download all as a zip"));
  for (const [name, bytes] of Object.entries(files)) {
    assert.ok(readFileSync(join(folder, name)).equals(Buffer.from(bytes)), name);
  }
});

test("an old zip takes no newer game's place unasked, and neither is lost", async (t) => {
  const { page, onDisk, names } = await sit(t, "#demo");
  await move(page);
  await press(page, "Files");
  const zip = await downloaded(page, "Download all as a zip");
  await press(page, "End phase");
  await sees(page, "The folder has changed since");
  await drop(page, zip);
  await sees(page, "Which should keep the name?");
  await press(page, /^Close$/);
  assert.deepEqual(await names(), ["demo.ezoc"]);
  await drop(page, zip);
  await press(page, "Use the zip");
  await sees(page, "Set aside in set-aside-1: demo.ezoc");
  await sees(page, "Turn 1 · Axis movement phase");
  const folder = await onDisk();
  assert.equal(ezoc(folder, "game verify demo.ezoc").actions, 1);
  assert.equal(ezoc(folder, "game verify set-aside-1/demo.ezoc").actions, 2);
});

test("a file is deleted only when that is confirmed, and a module is not unpacked as a folder", async (t) => {
  const { page, names } = await sit(t, "#demo");
  await move(page);
  await press(page, "ezoc");
  await page.getByText(/^Files: 1/).click();
  await page.getByRole("group", { name: "demo.ezoc" }).getByText("Delete").dblclick();
  await page.keyboard.press("Enter");
  assert.deepEqual(await names(), ["demo.ezoc"]);
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await page.getByText("Your games").waitFor({ state: "detached" });
  await drop(page, { ...MODULE, name: "sector.zip" });
  await sees(page, "this is a VASSAL file");
  assert.deepEqual(await names(), []);
});
