import type { JSX } from "preact";
import { call, upload } from "./api";
import { Dialog, FileButton, firstClick, Lines } from "./controls";
import { SIDES } from "./enums";
import { answer, dialog, past, scenario, tab, view } from "./state";
import { say } from "./words";

type Side = (typeof SIDES)[number];

const log = answer("log", () => (tab.value === "log" && view.value?.["is-game"] ? {} : undefined));

function show(action: number): void {
  past.value = action < (view.value?.now.actions ?? 0) ? Math.max(0, action) : undefined;
}

export function step(by: number): void {
  if (view.value?.["is-game"]) show((past.value ?? view.value.now.actions) + by);
}

async function verify(since?: string, sender?: Side): Promise<void> {
  const reply = await call("verify", { since, sender }, { scenario: scenario.value });
  const other = SIDES.find((side) => side !== reply.sender);
  const lists = [
    { heading: say("verify-taken-back-list"), actions: reply["taken-back"] },
    { heading: say(reply.sender ? "verify-by-sender" : "verify-to-other-side"), actions: reply["to-other-side"] },
    { heading: say("verify-changes"), actions: reply.changes },
    { heading: say("verify-retreats"), actions: reply.retreats },
    { heading: say("verify-forced"), actions: reply.forced },
    { heading: say("verify-undone"), actions: reply["undone-rolls"] },
  ].filter(({ actions }) => actions.length > 0);
  dialog.value = (
    <Dialog title={say("page-verify")}>
      {reply.legal ? (
        <p>{say("verify-legal", { count: reply.actions })}</p>
      ) : (
        <Lines lines={reply.faults} style="bad" />
      )}
      {reply.unchanged && <p>{say("page-unchanged")}</p>}
      {reply.sender && (
        <div class="row">
          {say("verify-sender", { side: say(`side-${reply.sender}`) })}
          <button onClick={firstClick(() => verify(since, other))}>
            {say("page-other-sender", { side: say(`side-${other}`) })}
          </button>
        </div>
      )}
      {lists.map(({ heading, actions }) => (
        <>
          <b>{heading}</b>
          <Lines lines={actions.map(({ action, account }) => `${action}. ${account.join(" ")}`)} />
        </>
      ))}
      <Lines lines={reply.warnings.map(({ text }) => text)} style="soft" />
      <p class="soft">{say("verify-dice")}</p>
    </Dialog>
  );
}

/** A long game is shown a page at a time, round the action in view. */
const PAGE = 200;

export function LogPanel(): JSX.Element {
  const played = log.value?.actions ?? [];
  const actions = [{ action: 0, account: [say("page-start")], undone: false, turn: played[0]?.turn }, ...played];
  const shown = past.value ?? actions.length - 1;
  return (
    <section class="stack log">
      <div class="row">
        <button onClick={() => step(-1)}>
          {say("page-earlier")}
          <kbd>[</kbd>
        </button>
        <button onClick={() => step(1)}>
          {say("page-later")}
          <kbd>]</kbd>
        </button>
        <button onClick={() => verify()}>{say("page-verify")}</button>
        <FileButton label={say("page-verify-since")} onFile={async (file) => verify(await upload(file))} />
      </div>
      {actions
        .slice(Math.max(0, shown - PAGE), shown + PAGE)
        .reverse()
        .map(({ action, account, undone, turn }, at, listed) => (
          <>
            {turn !== undefined && turn !== listed[at - 1]?.turn && <h3>{say("log-heading", { turn })}</h3>}
            <button class={undone ? "undone" : ""} aria-pressed={action === shown} onClick={() => show(action)}>
              <b>{action}</b> {account.join(" ")}
            </button>
          </>
        ))}
    </section>
  );
}
