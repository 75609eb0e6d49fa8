// Giving the referee an order, and showing what came of it.
import { batch, computed, signal } from "@preact/signals";
import { call, type Context, type Reply } from "../api";
import { askFirst, closeDialog, Dialog, Lines, Prompt } from "../controls";
import { changing, dialog, past, stacks, supposing, tab, view } from "../state";
import type { Order } from "../types";
import { say } from "../words";
import { gameInView, record } from "./newGame";
import { OverrunDialog } from "./OverrunDialog";
import { Refusals } from "./Rulings";
import { caveats, choose, chosen, isCombat, kind, letGo, verb } from "./selection";

interface How {
  reason?: string;
  /** Given by a dialog that goes on with an order, so that the edition is not asked for again. */
  game?: Context;
  /** The dialog that the order comes from has more to take. */
  keepsDialog?: boolean;
}

/** An order is on its way, or what came of it is not on the screen yet. */
export const isActing = signal(false);

/** An order that is given before the last one shows was not given in view of it, and is dropped. */
async function alone(work: () => Promise<boolean>): Promise<boolean> {
  if (isActing.peek()) return false;
  isActing.value = true;
  return work().finally(() => (isActing.value = false));
}

/** What stays in hand: a marker for the next hex, or units that have lost a step and may yet retreat. */
function tidyAfter(order: Order): void {
  const isMarker = order.do === "mark" || order.do === "interdict";
  if (order.do === "lose" && isCombat.value) return;
  if (isMarker && verb.value !== "move") choose([]);
  else letGo();
}

function showRefusal(reply: Reply<"act">, order: Order, { reason, game }: How): void {
  const override = (text: string): Promise<boolean> => act(order, { reason: text, game });
  dialog.value = (
    <Dialog key="refused" title={say("page-refused")}>
      <Refusals refusals={reply.refusals} />
      <Lines lines={[...reply.warnings, ...reply.assumes.map(({ text }) => text)]} style="soft" />
      {!reason && order.do !== "undo" && (
        <Prompt label={say("page-reason")} button={say("page-override")} onText={override} />
      )}
    </Dialog>
  );
}

/** A dialog stays as it was typed if the referee cannot read its order. */
async function carryOut(order: Order, how: How): Promise<boolean> {
  const game = how.game ?? (await gameInView());
  if (!game) return false;
  const asking = dialog.peek();
  const reply = await changing(async () => {
    const reply = await record({ action: order, reason: how.reason }, game);
    if (reply.legal) batch(() => tidyAfter(order));
    return reply;
  });
  const isIdle = reply.refusals.some((refusal) => refusal.reason === "no-change");
  const told = view.value?.last?.account ?? [];
  const warnings = reply.legal ? reply.warnings.filter((line) => !told.includes(line)) : [];
  caveats.value = isIdle ? reply.refusals.map(({ text }) => text) : warnings;
  if (!reply.legal && !isIdle) showRefusal(reply, order, { ...how, game });
  else if (dialog.peek() === asking && !how.keepsDialog) closeDialog();
  return reply.legal;
}

/** Carries out an action. A refusal is shown with its reasons, and the offer to override it. */
export function act(order: Order, how: How = {}): Promise<boolean> {
  return alone(() => carryOut(order, how));
}

const isLive = computed(() => past.value === undefined && !supposing.value);
const isInPlay = computed(() => ["play", "log", "files"].includes(tab.value));
const isUnderWay = computed(() => view.value !== undefined && view.value.now.awaiting !== "nothing");
export const canEndPhase = computed(() => isLive.value && isInPlay.value && isUnderWay.value);
export const canUndo = computed(() => isLive.value && Boolean(view.value?.now.actions));

export function endPhase(): unknown {
  return canEndPhase.value && act({ do: "next" });
}

export async function undo(): Promise<void> {
  if (!canUndo.value || isActing.value) return;
  if (!view.value?.now["undo-past-roll"]) await act({ do: "undo" });
  else askFirst(say("page-undo"), say("page-undo-roll"), () => act({ do: "undo" }));
}

async function planMove(ids: string[], path: string[], wanted: typeof kind.value, game: Context): Promise<boolean> {
  const ruling = await call("check", { units: ids, path, kind: wanted }, game);
  const order = { do: "move", units: ids, path, kind: ruling.legal ? ruling.kind : wanted } as const;
  if (!ruling.chances) return carryOut(order, { game });
  const target = path.at(-1) ?? "";
  const goOn = async (step: Order, rest: string[]): Promise<boolean> => {
    const begun = (await carryOut(step, { game })) && (await gameInView());
    if (!begun || !(await call("check", { units: ids, path: rest, kind: "overrun" }, begun)).legal) return false;
    choose(ids);
    return planMove(ids, rest, "overrun", begun);
  };
  const standIn = [{ key: "switches.stand-in-overruns", value: "true" }];
  dialog.value = (
    <OverrunDialog
      ruling={ruling}
      chances={ruling.chances}
      involved={[...ids, ...(stacks.value.get(target) ?? []).map(({ id }) => id)]}
      onDecide={(how) => act({ ...order, ...how }, { game })}
      onTurnUp={() => alone(() => goOn({ ...order, "turn-up": true }, [target]))}
      onStandIn={() => alone(() => goOn({ do: "figures", figures: standIn }, path))}
    />
  );
  return false;
}

/** Moves the chosen units. A legal overrun first shows its chances. */
export function move(path: string[], wanted = kind.value): Promise<boolean> {
  const ids = chosen.value;
  return alone(async () => {
    const game = await gameInView();
    return game ? planMove(ids, path, wanted, game) : false;
  });
}
