// The figures in force. In a game or a scenario's file, each can be typed in from the player's card.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, type Reply } from "./api";
import { Dialog, Prompt, thenClose } from "./controls";
import { setFigures } from "./editor/edit";
import { context, dialog, past, supposing, view } from "./state";
import { edition, say } from "./words";

function askFigure(key: string, now: string): void {
  dialog.value = (
    <Dialog key={key} title={say("page-figure-value")}>
      <Prompt
        label={key}
        value={now}
        button={say("page-save")}
        onText={(value) => thenClose(setFigures([{ key, value }]))}
      />
    </Dialog>
  );
}

function RulesDialog({ name, figures }: Reply<"rules">): JSX.Element {
  const [wanted, setWanted] = useState("");
  const canType = (view.value?.["is-game"] || view.value?.editable) && !supposing.value && past.value === undefined;
  const words = wanted.toLowerCase().split(/\s+/);
  const fits = (key: string, origin: string): boolean => {
    const [table, feature] = key.split(".");
    const text = [key, say(`origin-${origin}`), table === "terrain" ? say(`feature-${feature}`) : ""].join(" ");
    return words.every((word) => text.toLowerCase().includes(word));
  };
  return (
    <Dialog title={say("rules-heading", { name: edition(name) })}>
      <input
        aria-label={say("page-find-figure")}
        placeholder={say("page-find-figure")}
        onInput={(event) => setWanted(event.currentTarget.value)}
      />
      <table class="bill" tabIndex={0}>
        {figures
          .filter(({ key, origin }) => fits(key, origin))
          .map(({ key, value, origin }) => (
            <tr key={key} class={origin === "stand-in" ? "bad" : ""}>
              <td>{key}</td>
              <td>{say(`origin-${origin}`)}</td>
              <td>
                {canType ? (
                  <button aria-label={`${key} = ${value}`} onClick={() => askFigure(key, value)}>
                    {value}
                  </button>
                ) : (
                  value
                )}
              </td>
            </tr>
          ))}
      </table>
    </Dialog>
  );
}

export async function showRules(): Promise<void> {
  dialog.value = <RulesDialog {...await call("rules", {}, context.value)} />;
}
