// The files that the editor takes.
import { call } from "../api";
import { dialog, view } from "../state";
import { Refused, SHEET } from "../transport";
import { say } from "../words";
import { edit, isGame, takeChanges } from "./edit";
import { loadScan } from "./fitting";
import { HeadingsDialog } from "./HeadingsDialog";
import { LettersDialog, readingsOf } from "./LettersDialog";

const PICTURE = /\.(png|jpe?g|gif|webp|bmp|svg)$/i;

async function takeSheet(file: File, hasChosenLetters = false): Promise<void> {
  const asked = await call("headings", { name: file.name }, {}, file);
  if (asked.garbled && !hasChosenLetters) {
    const readings = await readingsOf(file);
    const go = (chosen: File): Promise<void> => takeSheet(chosen, true);
    dialog.value = <LettersDialog key={file} file={file} garbled={asked.garbled} readings={readings} onChoice={go} />;
    return;
  }
  if (asked.unknown.length === 0) return edit({ edit: "sheet", file: { name: file.name } }, file);
  dialog.value = <HeadingsDialog key={file} file={file} asked={asked} />;
}

/** Takes a scan, or a spreadsheet of units or of figures. */
export async function take(file: File): Promise<void> {
  const refusal = (id: string): Refused => new Refused([`${file.name} · ${say(id)}`]);
  const isPicture = PICTURE.test(file.name);
  if (!isPicture && !SHEET.test(file.name)) throw refusal("page-not-for-editor");
  if (isGame.value && isPicture) throw refusal("page-scan-in-game");
  if (isGame.value) return takeChanges(file);
  if (!view.value?.editable) throw refusal("edit-not-a-file");
  return isPicture ? loadScan(file) : takeSheet(file);
}
