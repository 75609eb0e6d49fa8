// The editor's brushes in the middle of a game. Each stroke is an action of the record.
import type { JSX } from "preact";
import { FileButton, Lines } from "../controls";
import { hand } from "../FilesPanel";
import { undo } from "../play/orders";
import { account } from "../play/selection";
import { showRules } from "../RulesDialog";
import { say } from "../words";
import { takeChanges } from "./edit";
import { Brushes, Eraser } from "./EditorPanel";

export function CorrectPanel(): JSX.Element {
  return (
    <>
      <section class="stack card" role="status">
        <Lines lines={account.value.length > 0 ? account.value : [say("page-correct-about")]} />
      </section>
      <div class="row">
        <button onClick={showRules}>{say("page-type-figure")}</button>
        <button onClick={undo}>
          {say("page-undo")}
          <kbd>u</kbd>
        </button>
        <Eraser />
      </div>
      <Brushes />
      <p class="soft">{say("page-correct-sheets")}</p>
      <div class="row soft">
        <button onClick={() => hand("terrain")}>{say("page-terrain-sheet")}</button>
        <button onClick={() => hand("overrun")}>{say("page-overrun-sheet")}</button>
        <FileButton label={say("page-take")} onFile={takeChanges} />
      </div>
    </>
  );
}
