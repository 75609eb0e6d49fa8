import { call, type Request } from "../api";
import { closeDialog } from "../controls";
import { act, undo } from "../play/orders";
import { Queue } from "../queue";
import { describe } from "../transport";
import type { Order } from "../types";
import { answer, changed, notice, scenario, tab, view } from "../state";

export const findings = answer("validate", () => (tab.value === "edit" && view.value?.editable ? {} : undefined));

/** Edits are sent one after another, so that quick strokes are saved in order. */
const queue = new Queue();

export async function edit(change: Request<"edit">, file?: File): Promise<void> {
  await queue.add(() => call("edit", change, { scenario: scenario.value }, file));
  closeDialog();
  changed();
}

/** The same in a game, where a change is an action. */
export async function correct(order: Order): Promise<void> {
  await queue.add(() => act(order));
}

export function takeBack(): Promise<void> {
  return view.value?.["is-game"] ? queue.add(undo) : edit({ edit: "undo" });
}

/** Brings a map, a rule set or a spreadsheet of figures into a game. */
export async function takeChanges(file: File): Promise<void> {
  const { action, warnings } = await call("changes", { name: file.name }, { scenario: scenario.value }, file);
  await correct(action.action);
  notice.value = warnings.map(describe);
}
