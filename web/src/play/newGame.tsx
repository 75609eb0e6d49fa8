// The first action on a scenario starts a game, in a file of its own.
import { call } from "../api";
import { closeDialog, Dialog, firstClick } from "../controls";
import { EDITIONS } from "../enums";
import { address, dialog, scenario, view } from "../state";
import { capital, say } from "../words";

/** Gives nothing if the player closes the question. */
function askEdition(): Promise<string | undefined> {
  return new Promise((resolve) => {
    const answer = (edition?: string): void => {
      closeDialog();
      resolve(edition);
    };
    dialog.value = (
      <Dialog key="edition" title={say("page-edition")} onClose={() => answer()}>
        {EDITIONS.map((edition) => (
          <button class="main answer" onClick={firstClick(() => answer(edition))}>
            {capital(say(`edition-${edition}`))}
          </button>
        ))}
        <p class="soft">{say("page-edition-about")}</p>
      </Dialog>
    );
  });
}

async function start(): Promise<boolean> {
  const edition = view.value?.["has-default-rules"] ? await askEdition() : EDITIONS[0];
  if (!edition) return false;
  const suppose = edition === EDITIONS[0] ? undefined : { rules: edition };
  const { files } = await call("new-game", {}, { scenario: scenario.value, suppose });
  scenario.value = files[0] ?? "";
  history.replaceState(null, "", address(scenario.value));
  return true;
}

let isStarting = false;

/** Whether there is a game to act in. While one is being started, other actions are dropped. */
export async function ensureGame(): Promise<boolean> {
  if (view.value?.["is-game"] || scenario.value.endsWith(".ezoc")) return true;
  if (isStarting) return false;
  isStarting = true;
  return start().finally(() => (isStarting = false));
}
