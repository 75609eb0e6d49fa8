import type { JSX } from "preact";
import { call, upload } from "./api";
import { Dialog, FileButton, Lines } from "./controls";
import { answer, dialog, past, scenario, tab, view } from "./state";
import { say } from "./words";

const log = answer("log", () => (tab.value === "log" && view.value?.["is-game"] ? {} : undefined));

function show(action: number): void {
  past.value = action < (view.value?.now.actions ?? 0) ? Math.max(0, action) : undefined;
}

export function step(by: number): void {
  if (view.value?.["is-game"]) show((past.value ?? view.value.now.actions) + by);
}

async function verify(since?: string): Promise<void> {
  const reply = await call("verify", { since }, { scenario: scenario.value });
  const listed = (heading: string, actions: typeof reply.forced): string[] =>
    actions.length > 0
      ? [say(heading), ...actions.map(({ action, account }) => `${action}. ${account.join(" ")}`)]
      : [];
  dialog.value = (
    <Dialog title={say("page-verify")}>
      {reply.legal ? (
        <p>{say("verify-legal", { count: reply.actions })}</p>
      ) : (
        <Lines lines={reply.faults} style="bad" />
      )}
      {reply.unchanged && <p>{say("page-unchanged")}</p>}
      <Lines lines={[...listed("verify-forced", reply.forced), ...listed("verify-undone", reply["undone-rolls"])]} />
      <p class="soft">{say("verify-dice")}</p>
    </Dialog>
  );
}

/** A long game is shown a page at a time, round the action in view. */
const PAGE = 200;

export function LogPanel(): JSX.Element {
  const actions = [{ action: 0, account: [say("page-start")], undone: false }, ...(log.value?.actions ?? [])];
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
        .map(({ action, account, undone }) => (
          <button class={undone ? "undone" : ""} aria-pressed={action === shown} onClick={() => show(action)}>
            <b>{action}</b> {account.join(" ")}
          </button>
        ))}
    </section>
  );
}
