// A real server on a folder of its own, and real Chromium in front of it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const EZOC = resolve(process.env.EZOC ?? "../target/debug/ezoc");

export async function launch(options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ezoc-"));
  const server = spawn(EZOC, ["serve", "--port", "0", "--no-open", "--json", "--lang", "en"], { cwd: folder });
  const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((dir) => join(dir, "chromium"))
      .find(existsSync);
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update"],
  });
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, locale: "en-US", ...options });
  context.setDefaultTimeout(Number(process.env.EZOC_PATIENCE ?? 30_000));
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  const close = async () => {
    await browser.close();
    server.kill();
    rmSync(folder, { recursive: true });
    if (faults.length > 0) throw faults[0];
  };
  return { folder, url, page, pid: server.pid, close };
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
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name }).first().click();

export async function choose(page, hex) {
  await page.locator(".map canvas").evaluate((canvas) => delete canvas.dataset.lit);
  await click(page, hex);
  await page.locator(`.map canvas[data-lit^="${hex} "]:not([data-lit$=" 0"])`).waitFor();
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
