// Times a click on a counter of `front` until the frame that shows its reach, and the frames of a pan.
import { choose, launch, onScreen, centre } from "./harness.js";

const { url, page, close } = await launch();
const summary = (times) => {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms, of ${times.length}`;
};
await page.goto(`${url}#front`);
await page.locator(".moment").waitFor();
const { units } = await page.evaluate(async () =>
  (await fetch("/api/show", { method: "POST", body: '{"scenario":"front"}' })).json(),
);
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
