// A player who knows their map and counters, and answers only what the page asks.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { answered, EZOC, shot } from "./harness.js";

const IN_HEX = ["hill", "mountain", "marsh", "swamp", "water", "woods", "town", "city", "major-city"];
const WATERS = ["canal", "river", "major-river", "lake-side"];
const LINKS = ["motorway", "main-road", "minor-road", "rail"];
/** The only traits that the answers list. */
const TRAITS = ["yellow", "no-zoc", "cavalry", "hq"];
const VALUES = ["side", "class", "attack", "defense", "ma", "stacking", "traits"];

/** A folder with a module and a log of the project's own, and the right answers. */
export function sample(t, ...size) {
  const folder = mkdtempSync(join(tmpdir(), "ezoc-sample-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(join(dirname(EZOC), "examples", "make_module"), [folder, ...size]);
  return folder;
}

export function table(file, separator) {
  const [headings, ...rows] = readFileSync(file, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(separator));
  return rows.map((cells) => Object.fromEntries(headings.map((heading, at) => [heading, cells[at]])));
}

/** What is in a hex or on a side of a map file; `undefined` where the file does not say. */
function survey(file) {
  const map = parse(readFileSync(file, "utf8"));
  const features = new Map();
  const add = (hexes, feature) => {
    const place = hexes.toSorted().join("/");
    features.set(place, [...(features.get(place) ?? []), feature]);
  };
  for (const feature of IN_HEX) for (const hex of map[feature] ?? []) add([hex], feature);
  for (const feature of WATERS) for (const side of map[feature] ?? []) add(side.split("/"), feature);
  for (const feature of LINKS)
    for (const chain of map[feature] ?? [])
      for (const [at, hex] of chain.slice(1).entries()) add([chain[at], hex], feature);
  const isKnown = (hex) => map.unlisted !== "unpainted" || features.has(hex) || map.clear.includes(hex);
  return (place) => (place.split("/").every(isKnown) ? (features.get(place) ?? []) : undefined);
}

export class Player {
  /** An answer is one press of a button that confirms something. A mend is any tap or entry before it. */
  count = { answers: 0, mends: 0, hexes: 0, grounds: [] };

  constructor(page, mapFile, countersFile) {
    this.page = page;
    this.truth = survey(mapFile);
    this.counters = table(countersFile, ",");
  }

  async mend(control, how = (own) => own.click()) {
    this.count.mends++;
    await how(control);
  }

  async answer(button, name) {
    await shot(this.page, `${String(++this.count.answers).padStart(2, "0")}-${name}`);
    await answered(this.page, "vassal-answers", () => button.click());
  }

  /** The features to tap. One that replaces its rival needs no second tap. */
  taps(place, shown) {
    const wanted = this.truth(place) ?? shown;
    return [...wanted.filter((own) => !shown.includes(own)), ...shown.filter((own) => !wanted.includes(own))];
  }

  async mendHex(editor) {
    const shown = async (control) => ((await control.getAttribute("data-reading")) ?? "").split(",").filter(Boolean);
    const places = await editor.locator("[data-place]").evaluateAll((all) => all.map((own) => own.dataset.place));
    for (const place of new Set(places)) {
      const own = editor.locator(`[data-place="${place}"]`);
      if (this.taps(place, await shown(own.first())).length === 0) continue;
      if (place.includes("/")) await this.mend(own.first());
      for (let tap; (tap = this.taps(place, await shown(own.first()))[0]);)
        await this.mend(own.locator(`[data-feature="${tap}"]`));
    }
  }

  /** The cells of a row that are not as the counter is printed. */
  wrongCells(cells) {
    const truth = this.counters.find(({ file }) => cells.image.replace(/^c/, "") === file);
    const words = (column) => (cells[column] ?? "").replace("?", "").split(" ");
    const shown = (column) =>
      words(column)
        .filter((word) => column !== "traits" || TRAITS.includes(word))
        .sort()
        .join(" ");
    if (cells.face)
      return /supply/i.test(cells.face) && shown("role") !== "out-of-supply" ? { role: "out-of-supply" } : {};
    if (truth.role !== "unit") return shown("role") === "ignore" ? {} : { role: "ignore" };
    const isRight = (column) =>
      truth[column].split("|").some((own) => own.split(" ").sort().join(" ") === shown(column));
    const wrong = ["role", ...VALUES].filter((column) => (truth[column] || column === "traits") && !isRight(column));
    return Object.fromEntries(wrong.map((column) => [column, truth[column].split("|")[0]]));
  }

  async mendCounter(editor) {
    for (const [column, value] of Object.entries(
      this.wrongCells(JSON.parse(await editor.getAttribute("data-cells"))),
    )) {
      const field = editor.locator(`[data-column="${column}"]`).locator("input, select");
      const isList = ["role", "side", "class"].includes(column);
      await this.mend(field, (own) => (isList ? own.selectOption(value) : own.fill(value).then(() => own.blur())));
    }
  }

  /** Taps a picture that is not as it was read, and tells whether there was one. */
  async doubtCounter(question) {
    const all = await question.locator("button[data-cells]").evaluateAll((all) => all.map((own) => own.dataset.cells));
    const wrong = all.find((cells) => Object.keys(this.wrongCells(JSON.parse(cells))).length > 0);
    if (wrong) await this.mend(question.locator(`button[data-cells='${wrong}']`));
    return Boolean(wrong);
  }

  async settle(question) {
    const lit = await question.locator("[data-lit]").evaluateAll((all) => all.map((own) => own.dataset.lit));
    this.count.grounds.push(lit.length);
    for (const hex of lit) {
      const readings = JSON.parse(await question.locator("[data-readings]").getAttribute("data-readings"));
      const own = Object.entries(readings).filter(([place]) => place.split("/").includes(hex));
      if (own.every(([place, shown]) => this.taps(place, shown).length === 0)) continue;
      await this.mend(question.locator(`[data-lit="${hex}"]`));
      await this.mendHex(question.locator(`[data-hex="${hex}"]`));
    }
    while (await this.doubtCounter(question));
    for (const editor of await question.locator(".counter-editor").all()) await this.mendCounter(editor);
  }

  /** Answers until the page has nothing more to ask. The player's card has the figures that ezoc stands in with. */
  async answerAll() {
    const { page } = this;
    for (;;) {
      const ready = '[data-question="none"], [data-question]:has(.answer:enabled)';
      await page.locator("body:not([aria-busy=true])").locator(ready).first().waitFor();
      const question = page.locator(ready).first();
      const sort = await question.getAttribute("data-question");
      if (sort === "none") return this.count;
      if (sort === "hex") this.count.hexes++;
      if (sort === "hex") await this.mendHex(question.locator(".hex-editor"));
      if (sort === "counter") await this.mendCounter(question.locator(".counter-editor"));
      if (sort === "groups" && (await this.doubtCounter(question))) continue;
      if (sort === "grounds") await this.settle(question);
      await this.answer(question.locator(".answer"), sort);
      await page.locator(".answer:enabled, [data-question=none]").first().waitFor();
    }
  }

  /** The verdicts that the page lists, as the rows of a `verdicts.tsv`. */
  verdicts() {
    return this.page.locator(".move").evaluateAll((moves) =>
      moves.map(({ dataset: { unit, phase, verdict }, textContent }) => {
        const [from, ...drops] = textContent.match(/\d+(?= →)|(?<=→ )\d+/g);
        return { unit, phase, from, to: drops.at(-1), verdict: verdict.replace("-by-route", "") };
      }),
    );
  }
}
