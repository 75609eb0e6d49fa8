// Times the opening of `kiev`, a click on a counter of `front` until the frame that shows its reach, and a pan.
import { execFileSync } from "node:child_process";
import { centre, choose, EZOC, launch, onScreen, WAY } from "./harness.js";
import { host } from "./ways.js";

const OPENINGS = 5;

/** Runs in the page: chooses a unit as soon as there is one, and notes when its reach is lit. */
function chooseAtOnce() {
  const watch = () => {
    if (/ [1-9]/.test(document.querySelector(".map canvas")?.dataset.lit ?? ""))
      return (window.litAt = performance.now());
    const field = document.querySelector(".moment") && document.querySelector("input[type=search]");
    if (field && !field.value) Object.assign(field, { value: "3pz" }).form.requestSubmit();
    requestAnimationFrame(watch);
  };
  watch();
}

/** A first visit, in a browser that has nothing of ezoc. */
async function opening() {
  const site = await host();
  const { url, page, close } = await launch({ way: WAY === "site" ? "served" : WAY, lasting: true });
  await page.waitForTimeout(2000);
  await page.addInitScript(chooseAtOnce);
  await page.goto(`${WAY === "site" ? site.url : url}#kiev`);
  const time = await (await page.waitForFunction(() => window.litAt, null, { polling: 200 })).jsonValue();
  await close();
  site.close();
  return time;
}

const summary = (times) => {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms, of ${times.length}`;
};
const openings = [];
while (openings.length < OPENINGS) openings.push(await opening());
console.log(`opening to lit reach: ${summary(openings)}`);

const { url, page, close } = await launch({ lasting: true });
await page.goto(`${url}#front`);
await page.locator(".moment").waitFor();
const input = '{"request": "show", "scenario": "front"}\n';
const { units } = JSON.parse(execFileSync(EZOC, ["api"], { input, maxBuffer: Infinity }));
await page.locator(".map canvas").evaluate((canvas) => {
  let clicked;
  window.times = [];
  addEventListener("pointerup", (event) => (clicked = event.timeStamp), true);
  new MutationObserver(() => {
    if (!clicked || !/ [1-9]/.test(canvas.dataset.lit ?? "")) return;
    const since = clicked;
    clicked = undefined;
    requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - since)));
  }).observe(canvas, { attributeFilter: ["data-lit"] });
});
for (const { hex } of units.filter((unit, at) => unit["can-move"] && unit.ma > 3 && at % 18 === 0)) {
  await page.getByRole("searchbox").fill(hex);
  await page.keyboard.press("Enter");
  await page.waitForTimeout(300);
  await choose(page, hex);
  await page.waitForTimeout(60);
  await page.keyboard.press("Escape");
}
console.log(`click to lit reach: ${summary(await page.evaluate(() => window.times))}`);

await onScreen(page, centre("001001"));
await page.evaluate(() => {
  window.frameTimes = [];
  const tick = (before) => requestAnimationFrame((now) => [window.frameTimes.push(now - before), tick(now)]);
  requestAnimationFrame(tick);
});
await page.mouse.move(100, 150);
await page.mouse.down();
await page.mouse.move(900, 800, { steps: 120 });
console.log(`frames while panning: ${summary(await page.evaluate(() => window.frameTimes))}`);
await close();
