// Sending the editor's changes: to a scenario's file, or to a game as actions of its record.
import { computed, signal } from "@preact/signals";
import { call, type Request } from "../api";
import { act, isActing, undo } from "../play/orders";
import { Queue } from "../queue";
import type { TypedFigure } from "../routes";
import { answer, changing, grid, notice, scenario, tab, until, view } from "../state";
import { describe } from "../transport";
import type { Order } from "../types";
import { lang } from "../words";

export type Section = "paint" | "units" | "map" | "scenario";
export const section = signal<Section>("paint");

export const isGame = computed(() => view.value?.["is-game"] ?? false);
const isEditing = computed(() => tab.value === "edit" && view.value?.editable);
export const findings = answer("validate", () => (isEditing.value ? {} : undefined), true);
export const settings = answer("settings", () => (isEditing.value ? {} : undefined), true);

/** What the last edit did, and what it passed over. */
export const told = signal<{ account: string; remarks: string[] } | undefined>(undefined);
for (const cause of [scenario, lang]) cause.subscribe(() => (told.value = undefined));
grid.subscribe((map) => map || (section.value = "paint"));

/** Edits are sent one after another, so that quick strokes are saved in order. */
const queue = new Queue();

type Edit = Request<"edit">;

/** A change that is built on the settings is given as a function, and built once those before it are saved. */
export function edit(change: Edit | (() => Edit | undefined), file?: File): Promise<void> {
  const context = { scenario: scenario.value };
  const send = async (): Promise<void> => {
    const request = typeof change === "function" ? change() : change;
    if (!request) return;
    const { account, remarks } = await changing(() => call("edit", request, context, file));
    await settings.current();
    if (context.scenario === scenario.value) told.value = { account, remarks: remarks.map(describe) };
  };
  return queue.add(send);
}

/** The same in a game, where a change is an action. Tells whether it was accepted. */
export function correct(order: Order, keepsDialog = true): Promise<boolean> {
  const game = scenario.value;
  return queue.add(async () => {
    await until(() => !isActing.value);
    return game === scenario.value && act(order, { keepsDialog });
  });
}

export function setFigures(figures: TypedFigure[]): Promise<unknown> {
  return isGame.value ? correct({ do: "figures", figures }) : edit({ edit: "figures", figures });
}

export function takeBack(): Promise<void> {
  return isGame.value ? queue.add(undo) : edit(() => (settings.value?.undo ? { edit: "undo" } : undefined));
}

export function redo(): Promise<void> {
  return edit(() => (settings.value?.redo ? { edit: "redo" } : undefined));
}

/** Brings a map, a rule set or a spreadsheet of figures into a game. */
export async function takeChanges(file: File): Promise<void> {
  const { action, warnings } = await call("changes", { name: file.name }, { scenario: scenario.value }, file);
  await correct(action.action);
  notice.value = warnings.map(describe);
}
