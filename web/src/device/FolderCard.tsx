// What the browser keeps, how surely, and the way out and back.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { download } from "../api";
import { closeDialog, Confirm, Dialog, FileButton } from "../controls";
import { changed, dialog } from "../state";
import { lang, say } from "../words";
import { askToPersist, facts, listFiles, remove, safety } from "./folder";
import { isWithin, sizeOf, type Kept } from "./messages";
import { pack, unpack } from "./zips";

const KILOBYTE = 1024;

function size(files: Kept[]): string {
  const kilobytes = files.reduce((sum, file) => sum + sizeOf(file), 0) / KILOBYTE;
  const isSmall = kilobytes < KILOBYTE;
  const unit = isSmall ? "kilobyte" : "megabyte";
  return Math.ceil(isSmall ? kilobytes : kilobytes / KILOBYTE).toLocaleString(lang.value, { style: "unit", unit });
}

function date(at: number): string {
  return new Date(at).toLocaleString(lang.value, { dateStyle: "long", timeStyle: "short" });
}

function askToDelete(name: string): void {
  const confirm = async (): Promise<void> => {
    closeDialog();
    await remove(name);
    changed();
  };
  dialog.value = (
    <Dialog title={say("page-delete")}>
      <p tabIndex={-1} autofocus>
        {say("folder-delete", { name })}
      </p>
      <Confirm label={say("page-delete")} onConfirm={confirm} />
    </Dialog>
  );
}

function Listing(): JSX.Element {
  const [all, setAll] = useState<Kept[]>([]);
  // The start screen's own request reports a failure.
  useEffect(() => void listFiles().then(setAll, console.warn), [facts.value.revision]);
  const files = all.filter(({ bytes }) => bytes);
  if (files.length === 0) return <></>;
  const row = ({ path, bytes }: Kept): JSX.Element => (
    <div class="row" role="group" aria-label={path} key={path}>
      <span class="grow">{bytes ? path : `${path}/`}</span>
      <span class="soft">{size(files.filter((file) => isWithin(file, path)))}</span>
      {bytes && <button onClick={() => download(new File([bytes], path))}>{say("folder-download")}</button>}
      <button onClick={() => askToDelete(path)}>{say("page-delete")}</button>
    </div>
  );
  return (
    <details class="listing">
      <summary>{say("folder-contents", { count: files.length, size: size(files) })}</summary>
      {all.filter(({ path }) => !path.includes("/")).map(row)}
    </details>
  );
}

export function FolderCard({ listed }: { listed?: boolean }): JSX.Element {
  const [hasAsked, setHasAsked] = useState(false);
  const { revision, packed, unpacked } = facts.value;
  const sincePacked = packed?.revision === revision ? "folder-packed" : "folder-packed-stale";
  const isOneFile = location.protocol === "file:" && safety.value !== "nowhere";
  return (
    <section class="card stack" aria-label={say("folder-title")}>
      <b>{say("folder-title")}</b>
      <p>
        {say(`folder-${safety.value}`)} {isOneFile && say("folder-one-file")}
      </p>
      <div class="row">
        <button disabled={!revision} onClick={pack}>
          {say("folder-pack")}
        </button>
        <FileButton label={say("folder-unpack")} accept=".zip" onFile={unpack} />
        {safety.value === "unpromised" && !hasAsked && (
          <button onClick={() => askToPersist().then(() => setHasAsked(true))}>{say("folder-persist")}</button>
        )}
      </div>
      {safety.value === "unpromised" && hasAsked && <p role="status">{say("folder-persist-refused")}</p>}
      <p class="soft">
        {packed ? say(sincePacked, { date: date(packed.at) }) : say("folder-never-packed")}{" "}
        {unpacked && say("folder-unpacked", { date: date(unpacked) })}
      </p>
      {listed && <Listing />}
    </section>
  );
}
