import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { firstClick } from "../controls";
import type { Order } from "../types";
import { say } from "../words";
import { act } from "./orders";
import { choose } from "./selection";

/** A roll or a note for the record, so that a combat fought on the players' cards can be read in the log. */
export function Remark(): JSX.Element {
  const [text, setText] = useState("");
  const record = async (order: Order): Promise<void> => {
    if (!(await act(order))) return;
    setText("");
    choose([]);
  };
  const write = (event: Event): void => {
    event.preventDefault();
    void record({ do: "note", text });
  };
  return (
    <form class="row soft remark" onSubmit={write}>
      <input
        class="grow"
        required
        aria-label={say("page-remark")}
        placeholder={say("page-remark")}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="button" onClick={firstClick(() => record({ do: "roll", note: text }))}>
        {say("page-roll")}
      </button>
      <button onClick={(click) => click.detail > 1 && click.preventDefault()}>{say("page-write-note")}</button>
    </form>
  );
}
