// The figures in force. In a game, each can be typed in from the player's card.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, type Reply } from "./api";
import { Dialog, Prompt } from "./controls";
import { act } from "./play/orders";
import { context, dialog, view } from "./state";
import { say } from "./words";

function askFigure(key: string, now: string): void {
  dialog.value = (
    <Dialog key={key} title={say("page-figure-value")}>
      <Prompt
        label={key}
        value={now}
        button={say("page-save")}
        onText={(value) => act({ do: "figures", figures: [{ key, value }] })}
      />
    </Dialog>
  );
}

function RulesDialog({ name, figures }: Reply<"rules">): JSX.Element {
  const [wanted, setWanted] = useState("");
  const words = wanted.toLowerCase().split(/\s+/);
  const fits = (key: string, origin: string): boolean => {
    const [table, feature] = key.split(".");
    const text = [key, say(`origin-${origin}`), table === "terrain" ? say(`feature-${feature}`) : ""].join(" ");
    return words.every((word) => text.toLowerCase().includes(word));
  };
  return (
    <Dialog title={say("rules-heading", { name })}>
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
                {view.value?.["is-game"] ? (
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
