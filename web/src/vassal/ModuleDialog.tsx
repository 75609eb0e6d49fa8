import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, upload } from "../api";
import { closeDialog, Dialog, FileButton } from "../controls";
import { EDITIONS } from "../enums";
import { dialog, open, tab } from "../state";
import { capital, say } from "../words";

function ModuleDialog({ module }: { module: string }): JSX.Element {
  const [save, setSave] = useState<string>();
  const setUp = async (edition: string): Promise<void> => {
    const { scenario } = await call("vassal-init", { module, with: { edition, save } });
    closeDialog();
    await open(scenario);
    tab.value = "edit";
  };
  return (
    <Dialog title={say("page-set-up", { module })}>
      <p>{say("page-set-up-save")}</p>
      <FileButton label={save ?? say("page-open")} onFile={async (file) => setSave(await upload(file))} />
      <p>{say("page-set-up-edition")}</p>
      {EDITIONS.map((edition) => (
        <button class="main" onClick={() => setUp(edition)}>
          {capital(say(`edition-${edition}`))}
        </button>
      ))}
    </Dialog>
  );
}

/** Opens a file of the folder: a module is set up, and a log is audited. */
export async function openAny(name: string): Promise<void> {
  if (/\.v?mod$/i.test(name)) return void (dialog.value = <ModuleDialog module={name} />);
  await open(name);
  if (/\.v?log$/i.test(name)) tab.value = "audit";
}
