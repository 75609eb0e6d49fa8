import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { centre, drag, launch, press, sees, shot } from "./harness.js";

/** A ZIP archive with nothing compressed. */
function zip(entries) {
  const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
  const [files, index] = [[], []];
  for (const [name, text] of Object.entries(entries)) {
    const [data, at] = [Buffer.from(text), Buffer.concat(files).length];
    const facts = Buffer.concat([Buffer.alloc(10), words(crc32(data), data.length, data.length, name.length)]);
    files.push(words(0x04034b50), facts, Buffer.from(name), data);
    index.push(words(0x02014b50), Buffer.alloc(2), facts, Buffer.alloc(10), words(at), Buffer.from(name));
  }
  const [body, list] = [files, index].map((parts) => Buffer.concat(parts));
  return Buffer.concat([
    body,
    list,
    words(0x06054b50, 0, Object.keys(entries).length * 0x10001, list.length, body.length),
    Buffer.alloc(2),
  ]);
}

const svg = (width, height, fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${fill}"/></svg>`;
const piece = (name) => `piece;;;${name}.svg;${name}`;
const module = zip({
  "buildFile.xml": `<GameModule name="Sector"><Map mapName="Main"><BoardPicker><Board name="b" image="map.svg">
    <HexGrid dx="52" dy="60" x0="-26" y0="-30"><HexGridNumbering hOff="0" vOff="0" stagger="false"/></HexGrid></Board></BoardPicker></Map>
    <PieceSlot>+/null/${piece("German 57")}/null;0;0</PieceSlot></GameModule>`,
  "images/map.svg": svg(520, 490, "#dde8c8"),
  "images/German 57.svg": svg(60, 60, "#b9c6d2"),
});
const log = zip({
  savedGame: [
    "begin_save",
    `+/1/${piece("German 57")}/Main;78;90`,
    "end_save",
    "LOG\tCHAT<me> - hello",
    "LOG\tM/1/Main/78/390/null/Main/78/90/null/secret",
  ].join("\x1b"),
});

test("set a module up, fill in a counter, drop in a log and step through it", async (t) => {
  const { folder, url, page, close } = await launch();
  t.after(close);
  await page.goto(url);
  await page
    .getByLabel("Open a file")
    .setInputFiles({ name: "sector.vmod", mimeType: "application/zip", buffer: module });
  await press(page, "The chart as printed");
  await sees(page, "Hexes: click or drag");
  await page.keyboard.press("c");
  // This grid starts at row 0, so each hex lies a row lower on paper.
  await Promise.all([page.waitForResponse("**/api/edit"), drag(page, ["0203", "0208"].map(centre))]);
  const map = join(folder, "sector-ezoc/map.toml");
  assert.match(readFileSync(map, "utf8"), /clear = \["0202", .*"0207"\]/);
  // In one step, as the server is reading the map again just now and would find it empty.
  writeFileSync(`${map}.new`, readFileSync(map, "utf8").replace('unlisted = "unpainted"', ""));
  renameSync(`${map}.new`, map);

  await press(page, "Counters");
  await page.getByAltText("German 57.svg").waitFor();
  // Typed over a guess, and saved only by the click on Confirm.
  await page.getByLabel("MA German 57").fill("3");
  await shot(page, "counters");
  await press(page, /^Confirm/);
  await sees(page, "To fill in or confirm: 0");
  assert.match(readFileSync(join(folder, "sector-ezoc/counters.csv"), "utf8"), /unit,axis,foot,,,3,/);

  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "turn.vlog"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [...log],
  );
  await sees(page, "1 move: 1 illegal");
  await page.keyboard.press("[");
  await sees(page, "<me> - hello");
  await page.keyboard.press("]");
  await sees(page, "2 too many");
  await shot(page, "audit");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Save as a page")]);
  assert.match(readFileSync(await saved.path(), "utf8"), /German-57 0202 → 0207/);
});
