import { Dialog, Prompt, thenClose } from "../controls";
import { dialog, view } from "../state";
import { say } from "../words";
import { edit } from "./edit";

export function askName(hex: string): void {
  dialog.value = (
    <Dialog key={hex} title={hex}>
      <Prompt
        label={say("page-brush-name")}
        value={view.value?.names[hex]}
        optional
        button={say("page-save")}
        onText={(name) => thenClose(edit({ edit: "name", hex, name }))}
      />
    </Dialog>
  );
}
