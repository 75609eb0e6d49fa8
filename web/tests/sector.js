// A small module and its logs, written out for the tests of the VASSAL screens.

import { crc32 } from "node:zlib";
import { launch, press } from "./harness.js";

/** A ZIP archive with nothing compressed. */
export function zip(entries) {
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
const kind = (name) => `piece;;;${name}.svg;${name}`;
const file = (name, entries) => ({ name, mimeType: "application/zip", buffer: zip(entries) });

const COLOURS = { Inf: "#b9c6d2", Rifles: "#d9b36c", Riddle: "#ff00ff", Pz: "#999999" };

export const MODULE = file("sector.vmod", {
  "buildFile.xml": `<GameModule name="Sector"><Map mapName="Main"><BoardPicker><Board name="b" image="map.svg">
    <HexGrid dx="52" dy="60" x0="-26" y0="-45"><HexGridNumbering hOff="0" vOff="0" stagger="false"/></HexGrid></Board></BoardPicker></Map>
    ${Object.keys(COLOURS).map((name) => `<PieceSlot>+/null/${kind(name)}/null;0;0</PieceSlot>`)}</GameModule>`,
  "images/map.svg": svg(780, 610, "#dde8c8"),
  ...Object.fromEntries(Object.entries(COLOURS).map(([name, fill]) => [`images/${name}.svg`, svg(60, 60, fill)])),
});

function pixel(hex) {
  const [column, row] = [hex.slice(0, 2), hex.slice(2)].map(Number);
  return [52 * column - 26, 60 * row - 45 + 30 * (column % 2)];
}

export const stands = (id, name, hex) => `+/${id}/${kind(name)}/Main;${pixel(hex).join(";")}`;
export const goes = (id, hex) => `M/${id}/Main/${pixel(hex).join("/")}/null/Main/0/0/null/me`;
export const says = (text) => `CHAT<me> - ${text}`;

/** A step is a command, or a list of them. */
export function log(name, pieces, steps = []) {
  const logged = steps.map((step) => `LOG\t${[step].flat().join("\\\x1b")}`);
  return file(name, { savedGame: ["begin_save", ...pieces, "end_save", ...logged].join("\x1b") });
}

export function drop(page, ...files) {
  return page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    files.map(({ name, buffer }) => [name, [...buffer]]),
  );
}

export const COUNTERS = [
  "name,face,image,role,side,class,attack,defense,ma,stacking,traits,command,recovery",
  "Inf,,Inf.svg,unit,axis,foot,2,2,3",
  "Rifles,,Rifles.svg,unit,soviet,foot,2,2,4",
  "Riddle,,Riddle.svg,,,,,,",
  "Pz,,Pz.svg,unit,axis,motorized,4,4,4",
];

/** Opens a log on an empty folder. */
export async function arrive(t, game, options) {
  const desk = await launch(options);
  t.after(desk.close);
  await desk.page.goto(desk.url);
  await desk.page.locator("input[type=file]").first().setInputFiles([MODULE, game]);
  await desk.page.locator(".door .answer").first().click();
  await desk.page.locator(".stages").waitFor();
  return desk;
}

/** Opens a log with the map all clear and the counters typed. */
export async function setUp(t, game, options) {
  const desk = await arrive(t, game, options);
  await desk.page.goto("about:blank");
  await desk.write("sector-ezoc/map.toml", (await desk.read("sector-ezoc/map.toml")).split("unlisted")[0]);
  await desk.write("sector-ezoc/counters.csv", COUNTERS.join("\n"));
  await desk.page.goto(`${desk.url}#${game.name}`);
  await press(desk.page, /^3\./);
  return desk;
}
