// The referee's answer about the hex under the pointer, or else about the units in hand.
import type { JSX } from "preact";
import type { Reply } from "../api";
import { Lines } from "../controls";
import { cursor } from "../map/camera";
import type { Approach } from "../routes";
import { stacks, touching, view } from "../state";
import type { Kind } from "../types";
import { capital, cost, say } from "../words";
import { move } from "./orders";
import { Bills, Refusals } from "./Rulings";
import { caveats, danger, hovered, isCombat, itinerary, laid, laidRuling, reach, units, wayTo } from "./selection";

const MOST_APPROACHES = 12;

function Assumes({ of }: { of?: { assumes: { text: string }[] } }): JSX.Element {
  return <Lines lines={of?.assumes.map(({ text }) => text) ?? []} style="soft" />;
}

function SecondTap(): JSX.Element {
  const hex = cursor.value ?? "";
  if (wayTo(hex)) return <p class="next-tap">{say("page-tap-to-move")}</p>;
  return stacks.value.has(hex) ? <p class="next-tap last">{say("page-tap-to-choose")}</p> : <></>;
}

function Why({ reply }: { reply: Reply<"why"> }): JSX.Element {
  const [verdict, ...remarks] = reply.summary;
  return (
    <>
      <b>{verdict}</b>
      {touching.value && <SecondTap />}
      <Refusals refusals={reply.refusals} />
      <Bills bills={reply.bills} />
      <Lines lines={remarks} />
      <Assumes of={reply} />
    </>
  );
}

function Path({ reply }: { reply: Reply<"check"> }): JSX.Element {
  const words = { kind: say(`kind-${reply.kind}`), cost: cost(reply.kind, reply.cost ?? 0) };
  return (
    <>
      <b>{say(reply.legal ? "check-legal" : "check-illegal", words)}</b>
      <div class="row">
        <button class="main" onClick={() => move(laid.value)}>
          {say("page-go")}
        </button>
        <button class="repeats" onClick={() => (laid.value = laid.value.slice(0, -1))}>
          {say("page-back")}
        </button>
      </div>
      <Refusals refusals={reply.refusals} />
      <Bills bills={reply.bills} />
      <Lines lines={reply.warnings} />
      <Assumes of={reply} />
    </>
  );
}

function Itinerary({ reply }: { reply: Reply<"route"> }): JSX.Element {
  return (
    <>
      <b>{reply.summary}</b>
      <Lines lines={reply.legs.map(({ text }, at) => `${at + 1}. ${text}`)} />
      <Assumes of={reply} />
    </>
  );
}

function legs({ before, ...last }: Approach): string {
  const leg = (way: { from: string; path: string[]; kind: Kind; cost: number }): string => {
    const how = say("audit-route", { kind: say(`kind-${way.kind}`), cost: cost(way.kind, way.cost) });
    return `${way.from} → ${way.path.at(-1)} (${how})`;
  };
  return before ? say("page-then", { first: leg(before), second: leg(last) }) : leg(last);
}

function Danger({ reply }: { reply: Reply<"threat"> }): JSX.Element {
  const { approaches, phases, weather } = reply;
  const hex = approaches[0]?.path.at(-1) ?? cursor.value ?? "";
  const more = approaches.length - MOST_APPROACHES;
  return (
    <>
      <b>
        {say(approaches[0]?.kind === "overrun" ? "threat-overruns" : "threat-hex", { hex, count: approaches.length })}
      </b>
      <p class="soft">
        {capital(phases.map((phase) => say(`phase-${phase}`)).join(", "))} · {say(`weather-${weather}`)}
      </p>
      {reply["weather-unknown"] && <p>{say("legend-weather-unknown")}</p>}
      {approaches.slice(0, MOST_APPROACHES).map((approach) => (
        <p>
          <strong>{approach.units.join(", ")}</strong> {legs(approach)}
        </p>
      ))}
      {more > 0 && <p class="soft">{say("page-and-more", { count: more })}</p>}
    </>
  );
}

/** What each unit in hand is allowed, or why it cannot move. */
function Allowances(): JSX.Element {
  const sums = reach.value?.kinds[0]?.allowances ?? [];
  return (
    <>
      {units.value.map(({ id, name, status, steps }) => (
        <p>
          <strong>{name ?? id}</strong> <span class="bad">{status.map((own) => say(`status-${own}`)).join(", ")}</span>{" "}
          {isCombat.value ? say("page-steps-left", { count: steps }) : sums.find(({ unit }) => unit === id)?.sum}
        </p>
      ))}
      <Refusals refusals={reach.value?.refusals ?? []} />
      <Assumes of={reach.value} />
    </>
  );
}

/** The record's own words, so that it is true after a reload, in another tab and in another language. */
export function LastAction(): JSX.Element {
  const last = view.value?.last;
  if (!last && caveats.value.length === 0) return <></>;
  return (
    <section class="stack card last" role="status">
      {last && <h3>{say("page-last", { action: last.action })}</h3>}
      <Lines lines={last?.account ?? []} />
      <Lines lines={caveats.value} style="bad" />
    </section>
  );
}

function said(): JSX.Element | undefined {
  if (danger.value) return <Danger reply={danger.value} />;
  if (units.value.length === 0) return undefined;
  if (itinerary.value) return <Itinerary reply={itinerary.value} />;
  if (laidRuling.value) return <Path reply={laidRuling.value} />;
  return hovered.value ? <Why reply={hovered.value} /> : <Allowances />;
}

export function Answer(): JSX.Element {
  const content = said();
  return content ? <section class="stack card verdict">{content}</section> : <></>;
}
