import { call, type Request } from "../api";
import { closeDialog } from "../controls";
import { Queue } from "../queue";
import { answer, changed, scenario, tab, view } from "../state";

export const findings = answer("validate", () => (tab.value === "edit" && view.value?.editable ? {} : undefined));

/** Edits are sent one after another, so that quick strokes are saved in order. */
const queue = new Queue();

export async function edit(change: Request<"edit">, file?: File): Promise<void> {
  await queue.add(() => call("edit", change, { scenario: scenario.value }, file));
  closeDialog();
  changed();
}
