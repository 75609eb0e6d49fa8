// The first action on a scenario starts a game, in a file of its own, but only if it is accepted.
import { call, type Context, type Reply, type Request } from "../api";
import { closeDialog, Dialog } from "../controls";
import { EDITIONS } from "../enums";
import { address, dialog, errors, past, scenario, supposing, until, view } from "../state";
import { capital, edition, say } from "../words";

/** Gives nothing if the player closes the question. */
async function askEdition(): Promise<string | undefined> {
  let chosen: string | undefined;
  const answer = (name: string): void => {
    chosen = name;
    closeDialog();
  };
  const question = (
    <Dialog key="edition" title={say("page-edition")}>
      {EDITIONS.map((name) => (
        <button class="main answer" onClick={() => answer(name)}>
          {capital(edition(name))}
        </button>
      ))}
      <p class="soft">{say("page-edition-about")}</p>
    </Dialog>
  );
  dialog.value = question;
  await until(() => dialog.value !== question);
  return chosen;
}

/** The game that an action would be made in, or the scenario and the edition that it would start from. */
export async function gameInView(): Promise<Context | undefined> {
  if (supposing.value || past.value !== undefined) {
    errors.value = [supposing.value ? say("page-supposing") : say("page-past", { action: past.value ?? 0 })];
    return undefined;
  }
  const name = scenario.value;
  const shown = view.value;
  if (!shown) return undefined;
  const rules = !shown["is-game"] && shown["has-default-rules"] ? await askEdition() : EDITIONS[0];
  return rules ? { scenario: name, suppose: rules === EDITIONS[0] ? undefined : { rules } } : undefined;
}

export async function record(request: Request<"act">, game: Context): Promise<Reply<"act">> {
  if (view.value?.["is-game"]) return call("act", request, { scenario: scenario.value });
  const trial = await call("try", request, game);
  if (!trial.legal) return trial;
  const [file = ""] = (await call("new-game", {}, game)).files;
  const reply = await call("act", request, { scenario: file });
  if (scenario.value !== game.scenario) return reply;
  scenario.value = file;
  history.replaceState(null, "", address(file));
  return reply;
}
