// Real Chromium in front of the page, reached in the way that EZOC_WAY names.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { EZOC, WAYS } from "./ways.js";

export { EZOC };
export const WAY = process.env.EZOC_WAY ?? "served";
export const PATIENCE = Number(process.env.EZOC_PATIENCE ?? 30_000);

export const onPath = (program) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

export const CHROMIUM = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-background-networking", "--disable-component-update"],
};

/**
 * With `lasting`, the browser has a profile on the disk. Without, it is as a private window.
 * A test that adds a route to an open page needs `intercepted`: a request can slip past the browser's first route.
 */
export async function launch({ way = WAY, lasting = false, intercepted = false, ...options } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), "ezoc-"));
  const folder = mkdtempSync(join(scratch, "folder-"));
  const settings = { viewport: { width: 1360, height: 860 }, locale: "en-US", ...options };
  const context = lasting
    ? await chromium.launchPersistentContext(join(scratch, "profile"), { ...CHROMIUM, ...settings })
    : await (await chromium.launch(CHROMIUM)).newContext(settings);
  context.setDefaultTimeout(PATIENCE);
  if (intercepted) await context.route("**/page/*", (route) => route.continue());
  const desk = await WAYS[way](folder, context);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  const close = async () => {
    await (lasting ? context : context.browser()).close();
    desk.end();
    rmSync(scratch, { recursive: true });
    if (faults.length > 0) throw faults[0];
  };
  return { ...desk, folder, scratch, page, close };
}

/** A desk that closes with its test, with the page open at an address. */
export async function sit(t, hash = "", options = {}) {
  const desk = await launch(options);
  t.after(desk.close);
  await desk.page.goto(desk.url + hash);
  return desk;
}

export const file = (name, text) => ({ name, mimeType: "", buffer: Buffer.from(text) });

/** Waits until every answer has come, and is on the screen. */
export async function settled(page) {
  await page.waitForFunction(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    for (let count = 0; count < 3; count++) {
      await frame();
      if (document.body.ariaBusy === "true") count = -1;
    }
    return true;
  });
}

/** A desk with a file of the player's own open. */
export async function sitWith(t, given, options) {
  const desk = await sit(t, "", options);
  await desk.page.locator("input[type=file]").first().setInputFiles(given);
  await desk.page.locator("header .moment").waitFor();
  return desk;
}

/** Gives what an error says, and closes it. */
export async function dismissed(page) {
  const error = page.getByRole("dialog", { name: /^(error|erreur)$/ });
  const text = await error.innerText();
  await error.getByRole("button").click();
  return text;
}

/** The command line's answer, whether yes or no. */
export const ezoc = (cwd, line) => JSON.parse(spawnSync(EZOC, [...line.split(" "), "--json"], { cwd }).stdout);

/** Does something, and waits for the answer to the request that it leads to. */
export async function answered(page, request, act) {
  await page.evaluate((request) => {
    window.isAnswered = false;
    const observer = new PerformanceObserver((list) => {
      if (list.getEntriesByName(request).length === 0) return;
      window.isAnswered = true;
      observer.disconnect();
    });
    observer.observe({ type: "measure" });
  }, request);
  await act();
  await page.waitForFunction(() => window.isAnswered);
}

/** Presses a button, and gives the file that it downloads. */
export async function downloaded(page, button) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: saved.suggestedFilename(), mimeType: "", buffer: readFileSync(await saved.path()) };
}

/** Where a point of the paper is on the screen. */
export async function onScreen(page, [x, y]) {
  const canvas = page.locator(".map canvas[data-view]");
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const [[left, top, zoom], box] = [
    (await canvas.getAttribute("data-view")).split(",").map(Number),
    await canvas.boundingBox(),
  ];
  return [box.x + (x - left) * zoom, box.y + (y - top) * zoom];
}

/** The centre of a hex, on a map numbered from 1 with odd columns low. */
export function centre(hex) {
  const [column, row] = [hex.slice(0, hex.length / 2), hex.slice(hex.length / 2)].map(Number);
  return [(column - 1) * 30 * Math.sqrt(3), (row - 1 + (column % 2) / 2) * 60];
}

export const hover = async (page, hex) => page.mouse.move(...(await onScreen(page, centre(hex))));
export const click = async (page, hex) => page.mouse.click(...(await onScreen(page, centre(hex))));
export const tap = async (page, hex) => page.touchscreen.tap(...(await onScreen(page, centre(hex))));
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name }).first().click();

export async function choose(page, hex) {
  await page.locator(".map canvas").evaluate((canvas) => delete canvas.dataset.lit);
  await click(page, hex);
  await page.locator(`.map canvas[data-lit^="${hex} "]:not([data-lit$=" 0"])`).waitFor();
}

/** Answers the question that the first action on a scenario brings. */
export async function nameEdition(page, edition = /chart as printed|table telle/) {
  await page.getByRole("dialog").getByRole("button", { name: edition }).click();
}

export async function drag(page, points) {
  for (const [at, point] of points.entries()) {
    await page.mouse.move(...(await onScreen(page, point)));
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Keeps a screenshot if EZOC_SHOTS names a folder. */
export async function shot(page, name, fullPage = false) {
  if (!process.env.EZOC_SHOTS) return;
  await page.waitForTimeout(700);
  await page.screenshot({ path: join(process.env.EZOC_SHOTS, `${name}.png`), fullPage });
}
