// Where the checking of a log stands: what ezoc asks, what it has found, and the sending of answers.

import { batch, computed, signal } from "@preact/signals";
import { call, type Request } from "../api";
import { Queue } from "../queue";
import type { AuditedMove } from "../routes";
import { answer, changed, grid, scenario, tab } from "../state";
import { teacherOf } from "./Lesson";

export const STAGES = ["map", "counters", "verdicts"] as const;
export type Stage = (typeof STAGES)[number];
/** A move, by its piece and its last step. */
export type About = [string, number];

export const about = (move: AuditedMove): About => [move.piece, move.steps[1]];
export const isSame = (first: About, second?: About): boolean => first.join() === second?.join();

/** The stage that the player has gone to. Until they do, ezoc leads. */
export const visited = signal<Stage | undefined>(undefined);
export const skippedStages = signal<Stage[]>([]);
export const skippedMoves = signal<About[]>([]);
export const chosenHex = signal<string | undefined>(undefined);
export const chosenMove = signal<About | undefined>(undefined);
/** The move whose grounds were last confirmed. */
export const settled = signal<About | undefined>(undefined);

grid.subscribe(() =>
  batch(() => {
    for (const own of [visited, chosenHex, chosenMove, settled]) own.value = undefined;
    skippedStages.value = [];
    skippedMoves.value = [];
  }),
);

const checking = computed(() => tab.value === "audit");
const more = computed(() => visited.value === "map");
export const questions = answer(
  "vassal-questions",
  () => (checking.value ? { more: more.value, hex: chosenHex.value } : undefined),
  true,
);

export const stage = computed((): Stage | undefined => {
  const asked = questions.value;
  if (visited.value || !asked) return visited.value;
  const isDue = { map: Boolean(asked.hex), counters: asked.counters.length > 0, verdicts: true };
  return STAGES.find((own) => isDue[own] && !skippedStages.value.includes(own));
});

export function skip(own: Stage): void {
  batch(() => {
    skippedStages.value = [...skippedStages.value, own];
    visited.value = undefined;
    chosenHex.value = undefined;
  });
}

const judging = computed(() => checking.value && stage.value === "verdicts");
const auditing = computed(() => judging.value || tab.value === "supply");
export const audit = answer("vassal-audit", () => (auditing.value ? {} : undefined), true);
export const digest = answer("vassal-log", () => (judging.value ? {} : undefined), true);
export const grounds = answer(
  "vassal-grounds",
  () => (judging.value ? { only: chosenMove.value, skip: skippedMoves.value } : undefined),
  true,
);

export const teacher = teacherOf(() => questions.value?.hex, chosenHex);

/** The question that was last answered. It stays on the screen until the next comes, and takes no second answer. */
export const answered = signal<unknown>(undefined);

/** Answers are sent one after another, so that the last one given stands. */
const queue = new Queue();

export async function send(answers: Request<"vassal-answers">, question?: unknown): Promise<void> {
  answered.value = question;
  const context = { scenario: scenario.value };
  try {
    await queue.add(() => call("vassal-answers", answers, context));
  } catch (error) {
    answered.value = undefined;
    throw error;
  } finally {
    changed();
  }
}
