import { call, type Request } from "../api";
import { closeDialog } from "../controls";
import { answer, changed, scenario, tab, view } from "../state";

export const findings = answer("validate", () => (tab.value === "edit" && view.value?.editable ? {} : undefined));

/** Edits are sent one after another, so that quick strokes are saved in order. */
let queue: Promise<unknown> = Promise.resolve();

export async function edit(change: Request<"edit">, file?: File): Promise<void> {
  const sent = queue.then(() => call("edit", change, { scenario: scenario.value }, file));
  queue = sent.catch(() => undefined);
  await sent;
  closeDialog();
  changed();
}
