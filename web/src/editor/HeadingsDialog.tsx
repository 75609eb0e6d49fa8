// Asks what the headings of a unit list mean, where ezoc does not know them.
import type { JSX } from "preact";
import type { Reply } from "../api";
import { Dialog, submitted, thenClose } from "../controls";
import { say } from "../words";
import { edit } from "./edit";

const IGNORE = "ignore";

export function HeadingsDialog({ file, asked }: { file: File; asked: Reply<"headings"> }): JSX.Element {
  const take = (form: FormData): Promise<void> => {
    const meanings = asked.unknown.map(({ text }, at) => [text, String(form.get(`column-${at}`))]);
    return thenClose(edit({ edit: "sheet", file: { name: file.name }, headings: Object.fromEntries(meanings) }, file));
  };
  return (
    <Dialog title={say("page-headings")} holdsWork>
      <form class="stack" onSubmit={submitted(take)}>
        <p>{say("page-headings-about", { file: file.name })}</p>
        {asked.unknown.map(({ text, samples }, at) => (
          <label class="heading-meaning">
            <span>
              <b>{text}</b>
              <small>{samples.join(" · ")}</small>
            </span>
            <select name={`column-${at}`} aria-label={text}>
              <option value={IGNORE}>{say("page-heading-left-out")}</option>
              {asked.choices.map(({ key, name }) => (
                <option value={key}>{name}</option>
              ))}
            </select>
          </label>
        ))}
        <button class="main">{say("page-headings-import")}</button>
      </form>
    </Dialog>
  );
}
