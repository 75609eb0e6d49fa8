// Turning clicks into actions.
import { batch } from "@preact/signals";
import { call } from "../api";
import { closeDialog, Dialog, Lines, Prompt } from "../controls";
import { HEX_MARKS, SIDE_MARKS } from "../enums";
import { isOneOf } from "../lists";
import { centreOn, cursor } from "../map/camera";
import type { Point } from "../map/grid";
import type { Press, Tool } from "../map/gestures";
import type { Order } from "../types";
import { changed, context, dialog, errors, grid, past, stacks, suppose, supposing, threat, view } from "../state";
import { say } from "../words";
import { highlight } from "./highlight";
import { ensureGame } from "./newGame";
import { OverrunDialog } from "./OverrunDialog";
import { Refusals } from "./Rulings";
import { account, choose, chosen, kind, laid, level, removing, retreat, start, steps, verb, wayTo } from "./selection";

/** Whether the game in view can be acted in, or one has now been started. */
async function isLive(): Promise<boolean> {
  if (!supposing.value && past.value === undefined) return ensureGame();
  errors.value = [supposing.value ? say("page-supposing") : say("page-past", { action: past.value ?? 0 })];
  return false;
}

/** Carries out an action. A refusal is shown with its reasons, and the offer to override it. */
export async function act(action: Order, reason?: string): Promise<boolean> {
  // What was typed into these is still there if the referee cannot read it.
  const keepsForm = ["join", "counter", "figures"].includes(action.do);
  if (!keepsForm) closeDialog();
  if (!(await isLive())) return false;
  const reply = await call("act", { action, reason }, context.value);
  if (keepsForm) closeDialog();
  batch(() => {
    changed();
    if (!reply.legal) return;
    account.value = [...reply.account, ...reply.warnings];
    if (["move", "next", "undo", "place", "lose", "restore", "spend"].includes(action.do) || verb.value === "move")
      choose([]);
    if (["next", "move", "restore"].includes(action.do)) verb.value = "move";
  });
  const isIdle = reply.refusals.some((refusal) => refusal.reason === "no-change");
  if (isIdle) account.value = reply.refusals.map(({ text }) => text);
  if (!reply.legal && !isIdle) {
    dialog.value = (
      <Dialog title={say("page-refused")}>
        <Refusals refusals={reply.refusals} />
        <Lines lines={[...reply.warnings, ...reply.assumes.map(({ text }) => text)]} style="soft" />
        {!reason && action.do !== "undo" && (
          <Prompt label={say("page-reason")} button={say("page-override")} onText={(text) => act(action, text)} />
        )}
      </Dialog>
    );
  }
  return reply.legal;
}

export async function undo(): Promise<void> {
  if (!view.value?.["is-game"]) return;
  if (!view.value.now["undo-past-roll"]) return void (await act({ do: "undo" }));
  dialog.value = (
    <Dialog title={say("page-undo")}>
      <p>{say("page-undo-roll")}</p>
      <button class="main" onClick={() => act({ do: "undo" })}>
        {say("page-undo")}
      </button>
    </Dialog>
  );
}

/** Moves the chosen units. A legal overrun first shows its chances. */
export async function move(path: string[], wanted = kind.value): Promise<void> {
  const ids = chosen.value;
  if (!(await isLive())) return;
  const ruling = await call("check", { units: ids, path, kind: wanted }, context.value);
  const order = { do: "move", units: ids, path, kind: ruling.legal ? ruling.kind : wanted } as const;
  if (!ruling.chances) return void (await act(order));
  const target = path.at(-1) ?? "";
  const goOn = async (step: Order, rest: string[]): Promise<void> => {
    if (!(await act(step))) return;
    const { legal } = await call("check", { units: ids, path: rest, kind: "overrun" }, context.value);
    if (!legal) return;
    choose(ids);
    await move(rest, "overrun");
  };
  const standIn = [{ key: "switches.stand-in-overruns", value: "true" }];
  dialog.value = (
    <OverrunDialog
      ruling={ruling}
      chances={ruling.chances}
      involved={[...ids, ...(stacks.value.get(target) ?? []).map(({ id }) => id)]}
      onDecide={(how) => act({ ...order, ...how })}
      onTurnUp={() => goOn({ ...order, "turn-up": true }, [target])}
      onStandIn={() => goOn({ do: "figures", figures: standIn }, path)}
    />
  );
}

function chooseStack(hex: string): void {
  const stack = stacks.value.get(hex) ?? [];
  const free = stack.filter((unit) => unit["can-move"]);
  choose((free.length > 0 ? free : stack).map(({ id }) => id));
}

function markSide(hex: string, point: Point | undefined): unknown {
  const other = point ? grid.value?.near(point)[1] : laid.value[0];
  laid.value = other ? [] : [hex];
  return other && act({ do: "mark", marker: verb.value, at: [`${hex}/${other}`], remove: removing.value });
}

/** Whether the cursor on a hex asks something about it. A finger cannot hover, so its first tap does only that. */
function asksAbout(hex: string): boolean {
  if (chosen.value.length === 0) return verb.value === "move" && threat.value !== undefined;
  return hex !== start.value && ["move", "route"].includes(verb.value);
}

function click(hex: string | undefined, { point, shift, isFirstTap }: Press): unknown {
  if (!hex) return choose([]);
  const ids = chosen.value;
  const way = wayTo(hex);
  const path = retreat.value.paths.find((path) => path.at(-1) === hex);
  if (path) return act({ do: "retreat", units: retreat.value.ids, path });
  if (isFirstTap && asksAbout(hex)) return;
  if (isOneOf(SIDE_MARKS, verb.value)) return markSide(hex, point);
  if (isOneOf(HEX_MARKS, verb.value)) return act({ do: "mark", marker: verb.value, at: [hex], remove: removing.value });
  if (verb.value === "attack")
    return act({ do: "mark", marker: "defender", at: [hex], remove: view.value?.now.defenders.includes(hex) });
  if (verb.value === "interdiction") return act({ do: "interdict", hex, level: removing.value ? 0 : level.value });
  if (ids.length === 0 || hex === start.value) return ids.length > 0 ? choose([]) : chooseStack(hex);
  if (verb.value === "route") return stacks.value.has(hex) && chooseStack(hex);
  if (verb.value === "suppose") {
    const place = { ...suppose.value.place, ...Object.fromEntries(ids.map((id) => [id, hex])) };
    return batch(() => ([suppose.value, verb.value] = [{ ...suppose.value, place }, "move"]));
  }
  if (verb.value === "place") return act({ do: "place", units: ids, hex });
  if (verb.value === "restore") return act({ do: "restore", units: ids, steps: steps.value, hex });
  if (verb.value === "retreat" || verb.value === "advance") return act({ do: verb.value, units: ids, path: [hex] });
  if (verb.value === "path" || shift) {
    verb.value = "path";
    return laid.value.at(-1) === hex ? move(laid.value) : (laid.value = [...laid.value, hex]);
  }
  return way ? move(way.path, way.kind) : stacks.value.has(hex) && chooseStack(hex);
}

function nextUnit(): void {
  const waiting = (view.value?.now.units ?? []).filter((unit) => unit["can-move"] && unit.spent === null);
  const next = waiting[(waiting.findIndex(({ id }) => id === chosen.value[0]) + 1) % waiting.length];
  if (!next?.hex) return;
  choose([next.id]);
  centreOn((cursor.value = next.hex));
  document.querySelector<HTMLElement>(".map canvas")?.focus();
}

const switchTo = (name: string) => (): string => (verb.value = verb.value === name ? "move" : name);

export const player: Tool = {
  click,
  draw: (brush, map) => highlight(brush, map),
  keys: {
    escape() {
      choose([]);
      verb.value = "move";
    },
    backspace: () => (laid.value = laid.value.slice(0, -1)),
    n: nextUnit,
    p: switchTo("path"),
    r: switchTo("route"),
    a: switchTo("attack"),
    e: () => act({ do: "next" }),
    u: undo,
  },
};
