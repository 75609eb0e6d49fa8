// Laying the grid over a scan: as ezoc finds it, or by hexes that the player marks.
import { batch, signal } from "@preact/signals";
import type { JSX } from "preact";
import { call, upload } from "../api";
import { closeDialog, Dialog, Prompt, thenClose } from "../controls";
import type { Tool } from "../map/gestures";
import type { Point } from "../map/grid";
import { badge, GOOD } from "../map/paint";
import { oneAtATime } from "../queue";
import { dialog, errors, grid, notice, scenario, view } from "../state";
import { Refused } from "../transport";
import { say } from "../words";
import { edit, redo, section, takeBack } from "./edit";
import { GridDialog } from "./GridDialog";
import { decoded, fit, fromPixel, picture, stretched, toPixel, type Pin } from "./scan";

/** The hexes marked so far, while the grid is being fitted by hand. */
export const pins = signal<Pin[] | undefined>(undefined);
for (const cause of [scenario, section]) cause.subscribe(() => (pins.value = undefined));

export function fitByHand(): void {
  section.value = "map";
  pins.value = [];
}

/** `file` is a new scan, which takes the place of the old one only once it is known to be sound. */
async function findGrid(image: HTMLImageElement, file?: string): Promise<void> {
  const found = await call("find-grid", { file }, { scenario: scenario.value });
  const byHand = async (): Promise<void> => {
    if (file) await edit({ edit: "scan", file, fit: stretched(image) });
    fitByHand();
  };
  if (!found) {
    await byHand();
    notice.value = [say("page-no-grid")];
    return;
  }
  const name = oneAtATime((labels: [string, string]) => thenClose(edit({ edit: "grid", file, labels })));
  batch(() => {
    section.value = "map";
    dialog.value = <GridDialog image={image} found={found} onLabels={name} onByHand={() => thenClose(byHand())} />;
  });
}

export const findGridAgain = oneAtATime(async () => picture.value && findGrid(picture.value));

export const loadScan = oneAtATime(async (file: File): Promise<void> => {
  const image = await decoded(file);
  if (!image.width) throw new Refused([`${file.name} · ${say("page-not-a-picture")}`]);
  await findGrid(image, await upload(file));
});

async function finishFit(): Promise<void> {
  const found = fit(pins.value ?? []);
  pins.value = found ? undefined : [];
  if (found) await edit({ edit: "scan", file: view.value?.scan?.[0] ?? "", fit: found });
  else errors.value = [say("page-fit-bad")];
}

function pin(point: Point): void {
  const add = (label: string): void => {
    const hex = grid.value?.find(label);
    if (!hex || !grid.value) return void (errors.value = [say("unknown-hex", { hex: label })]);
    pins.value = [...(pins.value ?? []), [grid.value.centre(hex), toPixel(point)]];
    closeDialog();
    if (pins.value.length === 3) void finishFit();
  };
  dialog.value = (
    <Dialog title={say("page-fit")}>
      <Prompt label={say("page-fit-label")} button={say("page-ok")} onText={add} />
    </Dialog>
  );
}

export const fitter: Tool = {
  click: (hex, { point, isRepeat }) => isRepeat || pin(point ?? grid.value?.centre(hex ?? "") ?? [0, 0]),
  draw(brush) {
    for (const [at, [, pixel]] of (pins.value ?? []).entries())
      badge(brush, String(at + 1), fromPixel(pixel), GOOD, "#fff");
  },
  keys: { escape: () => (pins.value = undefined), u: takeBack, redo },
};

export function FitByHand({ count }: { count: number }): JSX.Element {
  return (
    <div class="banner tool stack">
      {say("page-fit-hint")}
      <div class="row">
        <button class="main" disabled={count < 2} onClick={finishFit}>
          {say("page-fit-count", { count })}
        </button>
        <button onClick={() => (pins.value = undefined)}>{say("page-skip")}</button>
      </div>
    </div>
  );
}
