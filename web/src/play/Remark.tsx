import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { submitted } from "../controls";
import type { Order } from "../types";
import { say } from "../words";
import { act } from "./orders";

/** It outlasts the form, which goes while units are chosen. */
const text = signal("");

async function record(order: Order): Promise<void> {
  if (await act(order)) text.value = "";
}

/** A roll or a note for the record, so that a combat fought on the players' cards can be read in the log. */
export function Remark(): JSX.Element {
  return (
    <form class="row remark" onSubmit={submitted(() => record({ do: "note", text: text.value }))}>
      <input
        class="grow"
        required
        aria-label={say("page-remark")}
        placeholder={say("page-remark")}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      <button type="button" onClick={() => record({ do: "roll", note: text.value })}>
        {say("page-roll")}
      </button>
      <button>{say("page-write-note")}</button>
    </form>
  );
}
