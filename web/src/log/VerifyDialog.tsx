// Whether a game's record can be trusted.
import type { JSX } from "preact";
import { call, type Reply } from "../api";
import { Dialog, Lines } from "../controls";
import { SIDES } from "../enums";
import { dialog, scenario } from "../state";
import { describe } from "../transport";
import { say } from "../words";

type Side = (typeof SIDES)[number];

function VerifyDialog({ reply, earlier }: { reply: Reply<"verify">; earlier?: File }): JSX.Element {
  const other = SIDES.find((side) => side !== reply.sender);
  const lists = [
    { heading: say("verify-taken-back-list"), actions: reply["taken-back"] },
    { heading: say(reply.sender ? "verify-by-sender" : "verify-to-other-side"), actions: reply["to-other-side"] },
    { heading: say("verify-changes"), actions: reply.changes },
    { heading: say("verify-retreats"), actions: reply.retreats },
    { heading: say("verify-forced"), actions: reply.forced },
    { heading: say("verify-undone"), actions: reply["undone-rolls"] },
  ].filter(({ actions }) => actions.length > 0);
  return (
    <Dialog title={say("page-verify")}>
      <Lines lines={reply.warnings.map(describe)} style="banner" />
      {reply.legal ? (
        <p>{say("verify-legal", { count: reply.actions })}</p>
      ) : (
        <Lines lines={reply.faults} style="bad" />
      )}
      {reply.unchanged && <p>{say("page-unchanged")}</p>}
      {reply.sender && (
        <div class="row">
          {say("verify-sender", { side: say(`side-${reply.sender}`) })}
          <button onClick={() => verify(earlier, other)}>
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
      <p class="soft">{say("verify-dice")}</p>
    </Dialog>
  );
}

/** The earlier copy is only read. Kept, it would be listed as a game. */
export async function verify(earlier?: File, sender?: Side): Promise<void> {
  const request = { earlier: earlier && { name: earlier.name }, sender };
  const reply = await call("verify", request, { scenario: scenario.value }, earlier);
  dialog.value = <VerifyDialog reply={reply} earlier={earlier} />;
}
