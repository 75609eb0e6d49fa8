import type { JSX } from "preact";
import type { Bill, Refusal } from "../routes";
import { view } from "../state";
import { figure, say } from "../words";

/** Each reason, then the chart's notes that they cite. */
export function Refusals({ refusals }: { refusals: Refusal[] }): JSX.Element {
  return (
    <>
      {refusals.map(({ text }) => (
        <p class="bad">{text}</p>
      ))}
      {[...new Set(refusals.flatMap(({ notes }) => notes))].map((note) => (
        <blockquote>
          <b>{say("page-note", { note })}.</b> {view.value?.notes[note]}
        </blockquote>
      ))}
    </>
  );
}

/** Units that pay alike share one table. */
export function Bills({ bills }: { bills: Bill[] }): JSX.Element {
  const keyOf = (bill: Bill): string => JSON.stringify(bill.steps);
  const distinct = bills.filter((bill, at) => bills.findIndex((other) => keyOf(other) === keyOf(bill)) === at);
  return (
    <>
      {distinct.map((bill) => (
        <table class="bill">
          {distinct.length > 1 && (
            <caption>
              {bills
                .filter((other) => keyOf(other) === keyOf(bill))
                .map(({ unit }) => unit)
                .join(", ")}
            </caption>
          )}
          {bill.steps.map(({ hex, total, text }) => (
            <tr>
              <td>{hex}</td>
              <td>
                <b>{figure(total)}</b>
              </td>
              <td>{text}</td>
            </tr>
          ))}
        </table>
      ))}
    </>
  );
}
