// The whole folder, out as one zip and back.
import { download } from "../api";
import { closeDialog, Dialog, Lines } from "../controls";
import { changed, dialog } from "../state";
import { lang, say } from "../words";
import { timed } from "../Working";
import { legible } from "./engine";
import { note, run } from "./folder";

interface Unpacked {
  added: number;
  same: number;
  differing: string[];
  aside: string;
}

let isPacking = false;

/** Today's date as it sorts, in the player's own time. */
function today(): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

export async function pack(): Promise<void> {
  if (isPacking) return;
  isPacking = true;
  try {
    const { made, from } = await timed(run("pack", { lang: lang.peek() }));
    download(new File([made], `ezoc-${today()}.zip`, { type: "application/zip" }));
    // A full quota is just when a zip is wanted, and must not make it look failed.
    await note({ packed: { at: Date.now(), revision: from } }).catch(console.warn);
  } finally {
    isPacking = false;
  }
}

function askWhich(zip: File, { differing, aside }: Unpacked): void {
  const decide = (prefer: "zip" | "own"): Promise<void> => {
    closeDialog();
    return unpack(zip, prefer);
  };
  dialog.value = (
    <Dialog title={zip.name}>
      <p>{say("folder-differing", { aside })}</p>
      <Lines lines={differing} style="soft" />
      <button onClick={() => decide("own")}>{say("folder-prefer-own")}</button>
      <button onClick={() => decide("zip")}>{say("folder-prefer-zip")}</button>
    </Dialog>
  );
}

/** Nothing is stored until the player has said which to `prefer` of any two files with one name. */
export async function unpack(zip: File, prefer?: "zip" | "own"): Promise<void> {
  const isSettled = (made: string): boolean => Boolean(prefer) || JSON.parse(made).differing.length === 0;
  const given = { name: zip.name, bytes: await legible(zip), preferZip: prefer === "zip", lang: lang.peek() };
  const { made } = await timed(run("unpack", given, isSettled));
  const unpacked: Unpacked = JSON.parse(made);
  if (!isSettled(made)) return askWhich(zip, unpacked);
  changed();
  await note({ unpacked: Date.now() });
  const { added, same, differing, aside } = unpacked;
  dialog.value = (
    <Dialog key={made} title={say("folder-title")}>
      <p>{say("folder-came", { file: zip.name, added, same })}</p>
      {differing.length > 0 && <p>{say("folder-set-aside", { aside, files: differing.join(", ") })}</p>}
    </Dialog>
  );
}
