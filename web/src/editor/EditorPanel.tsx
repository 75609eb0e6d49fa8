import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { call } from "../api";
import { closeDialog, Dialog, FileButton, Prompt } from "../controls";
import { BARRIERS, HEX_MARKS, LINKS, SETTLEMENTS, TERRAINS } from "../enums";
import { isOneOf } from "../lists";
import { centreOn, cursor } from "../map/camera";
import type { Grid, Point } from "../map/grid";
import type { Press, Tool } from "../map/gestures";
import { BAD, badge, GOOD, line, outlines, through, type Brush } from "../map/paint";
import { context, dialog, errors, grid, open, scenario, tab, touching, view } from "../state";
import { describe } from "../transport";
import { say } from "../words";
import { correct, edit, findings, takeBack, takeChanges } from "./edit";
import { fit, fromPixel, loadScan, toPixel, type Pin } from "./scan";
import { sideAt, Stroke, type Sort } from "./stroke";
import { UnitDialog } from "./UnitDialog";

/** The brushes that have a key. */
const KEYS: Record<string, string> = {
  clear: "c",
  woods: "w",
  hill: "h",
  mountain: "o",
  marsh: "a",
  swamp: "p",
  water: "e",
  town: "t",
  city: "y",
  river: "r",
  "major-river": "j",
  "lake-side": "l",
  "fortified-line": "f",
  "minor-road": "1",
  "main-road": "2",
  motorway: "3",
  rail: "4",
  pan: "v",
  unit: "n",
};
const BRUSHES: Record<Sort | "other", readonly string[]> = {
  hexes: [...TERRAINS, "woods", ...SETTLEMENTS],
  sides: [...BARRIERS, "fortified-line"],
  links: LINKS,
  other: ["pan", "unit", "name", ...HEX_MARKS],
};

const brush = signal("pan");
const erasing = signal(false);
/** What the stroke under way covers, or the hex that the keyboard entered last. */
const wet = signal<string[]>([]);
const pins = signal<Pin[]>([]);

/** A game's markers are played, and its places keep their names. */
function brushesOf(group: keyof typeof BRUSHES): readonly string[] {
  return group === "other" && view.value?.["is-game"] ? ["pan", "unit"] : BRUSHES[group];
}

function isOpen(): boolean {
  return Boolean(view.value?.editable || view.value?.["is-game"]);
}

function sort(): Sort | undefined {
  if (!isOpen()) return undefined;
  return isOneOf(HEX_MARKS, brush.value)
    ? "hexes"
    : (["hexes", "sides", "links"] as const).find((sort) => BRUSHES[sort].includes(brush.value));
}

function pick(name: string): void {
  [brush.value, wet.value, pins.value] = [name, [], []];
}

// In a game a stray click would go into the record, so the tab opens with no brush in hand.
tab.subscribe(() => view.peek()?.["is-game"] && pick("pan"));

function paint(at: string[], shift: boolean): unknown {
  if (at.length === 0) return;
  const stroke = { brush: brush.value, over: at, erase: erasing.value !== shift };
  return view.value?.["is-game"] ? correct({ do: "paint", ...stroke }) : edit({ edit: "paint", ...stroke });
}

function pin(point: Point): void {
  const add = (label: string): void => {
    const hex = grid.value?.find(label);
    if (!hex || !grid.value) return void (errors.value = [say("unknown-hex", { hex: label })]);
    pins.value = [...pins.value, [grid.value.centre(hex), toPixel(point)]];
    closeDialog();
    if (pins.value.length === 3) void finishFit();
  };
  dialog.value = (
    <Dialog title={say("page-fit")}>
      <Prompt label={say("page-fit-label")} button={say("page-ok")} onText={add} />
    </Dialog>
  );
}

async function finishFit(): Promise<void> {
  const found = fit(pins.value);
  const file = view.value?.scan?.[0] ?? "";
  pick(found ? "pan" : "fit");
  if (found) await edit({ edit: "scan", file, fit: found });
  else errors.value = [say("page-fit-bad")];
}

function click(hex: string | undefined, { point, shift }: Press): unknown {
  if (brush.value === "fit") return pin(point ?? grid.value?.centre(hex ?? "") ?? [0, 0]);
  if (!hex || !view.value || !isOpen()) return;
  if (brush.value === "unit") return (dialog.value = <UnitDialog hex={hex} />);
  if (brush.value === "name") {
    const rename = (name: string): Promise<void> => edit({ edit: "name", hex, name });
    const prompt = (
      <Prompt
        label={say("page-brush-name")}
        value={view.value.names[hex]}
        optional
        button={say("page-save")}
        onText={rename}
      />
    );
    return (dialog.value = <Dialog title={hex}>{prompt}</Dialog>);
  }
  if (sort() === "hexes") return paint([hex], shift);
  if (sort() === "sides" && point) return paint(grid.value ? sideAt(grid.value, point) : [], shift);
  const before = wet.value[0];
  wet.value = sort() === "links" || (sort() && !before) ? [hex] : [];
  return before && grid.value?.touch(before, hex) && paint([`${before}/${hex}`], shift);
}

function draw(canvas: Brush, map: Grid): void {
  for (const [hex = "", other] of wet.value.map((at) => at.split("/"))) {
    const [[ax, ay], [bx, by]] = [map.centre(hex), map.centre(other ?? hex)];
    const end = (way: number): Point => [
      (ax + bx) / 2 + way * (by - ay) * 0.29,
      (ay + by) / 2 - way * (bx - ax) * 0.29,
    ];
    line(
      canvas,
      other
        ? through(
            sort() === "sides"
              ? [end(1), end(-1)]
              : [
                  [ax, ay],
                  [bx, by],
                ],
          )
        : map.outline(hex, 0.85),
      GOOD,
      4,
    );
  }
  const flagged = findings.value?.warnings.flatMap(({ hex }) => hex ?? []) ?? [];
  line(canvas, outlines(map, flagged), BAD, 4);
  for (const hex of flagged) badge(canvas, "!", [map.centre(hex)[0] - 24, map.centre(hex)[1] - 18], BAD, "#fff");
  for (const [at, [, pixel]] of pins.value.entries()) badge(canvas, String(at + 1), fromPixel(pixel), GOOD, "#fff");
}

export const editor: Tool = {
  click,
  draw,
  drag(shift) {
    const map = grid.value;
    const kind = sort();
    if (!map || !kind) return undefined;
    const stroke = new Stroke(map, kind);
    return {
      move(point) {
        stroke.reach(point);
        wet.value = [...stroke.covered];
      },
      end() {
        void paint([...stroke.covered], shift);
        wet.value = [];
      },
      cancel: () => (wet.value = []),
    };
  },
  keys: {
    ...Object.fromEntries(Object.entries(KEYS).map(([name, key]) => [key, () => pick(name)])),
    escape: () => pick("pan"),
    x: () => (erasing.value = !erasing.value),
    u: takeBack,
  },
};

/** Takes a scan, or a spreadsheet of units. */
export async function take(file: File): Promise<void> {
  if (view.value?.["is-game"]) return takeChanges(file);
  if (!file.type.startsWith("image/")) return edit({ edit: "units", file: { name: file.name } }, file);
  await loadScan(file);
  pick("fit");
}

async function copy(): Promise<void> {
  await open((await call("copy", {}, context.value)).files[0] ?? "");
  tab.value = "edit";
}

export function Eraser(): JSX.Element {
  return (
    <button aria-pressed={erasing.value} onClick={editor.keys.x}>
      {say("page-erase")}
      <kbd>x</kbd>
    </button>
  );
}

export function Brushes(): JSX.Element {
  const label = (name: string, group: string): string =>
    say(isOneOf(HEX_MARKS, name) ? `mark-${name}` : `${group === "other" ? "page-brush" : "feature"}-${name}`);
  return (
    <>
      {(["hexes", "sides", "links", "other"] as const).map((group) => (
        <>
          <h3>{say(`page-brush-${group}`)}</h3>
          <div class="row soft">
            {brushesOf(group).map((name) => (
              <button aria-pressed={brush.value === name} data-brush={name} onClick={() => pick(name)}>
                {label(name, group)}
                {KEYS[name] && <kbd>{KEYS[name]}</kbd>}
              </button>
            ))}
          </div>
        </>
      ))}
    </>
  );
}

export function EditorPanel(): JSX.Element {
  if (!view.value?.editable)
    return (
      <button class="main" onClick={copy}>
        {say("page-copy")}
      </button>
    );
  const warnings = findings.value?.warnings ?? [];
  return (
    <>
      <div class="row">
        <FileButton label={say("page-scan")} accept="image/*" onFile={take} />
        {view.value.scan && (
          <button aria-pressed={brush.value === "fit"} onClick={() => pick("fit")}>
            {say("page-fit")}
          </button>
        )}
        <FileButton label={say("page-import")} accept=".csv,.tsv,.txt,.xlsx,.ods" onFile={take} />
        <button onClick={editor.keys.u}>
          {say("page-undo")}
          <kbd>u</kbd>
        </button>
        <Eraser />
      </div>
      {brush.value === "fit" && (
        <div class="banner stack">
          {say("page-fit-hint")}
          <button disabled={pins.value.length < 2} onClick={finishFit}>
            {say("page-fit-count", { count: pins.value.length })}
          </button>
        </div>
      )}
      <Brushes />
      <h3>{say("page-findings")}</h3>
      {warnings.length === 0 && <p class="soft">{say("page-no-findings")}</p>}
      {warnings.map((found) => (
        <button
          class="bad soft"
          title={describe(found)}
          onClick={() => found.hex && centreOn((cursor.value = found.hex))}
        >
          {found.text}
        </button>
      ))}
      <p class="soft">
        {say(touching.value ? "page-editor-hint-touch" : "page-editor-hint")}{" "}
        {say("page-saved", { file: scenario.value })}
      </p>
    </>
  );
}
