// With no units in hand: what the phase is for, and the few controls that it needs.
import type { JSX } from "preact";
import { Lines } from "../controls";
import { goTo } from "../find";
import { touching, view } from "../state";
import { describe, transport } from "../transport";
import { capital, outlook, say } from "../words";
import { nextUnit, switchTool } from "./clicks";
import { Remark } from "./Remark";
import { isCombat, unmoved, verb } from "./selection";

const ATTACK_PHASES = ["axis-movement", "soviet-motorized"];

function Attacks(): JSX.Element {
  const hexes = view.value?.now.defenders ?? [];
  if (hexes.length === 0) return <></>;
  return (
    <div class="row">
      <span class="soft">{say("page-attacks")}</span>
      {hexes.map((hex) => (
        <button onClick={() => goTo(hex)}>{hex}</button>
      ))}
    </div>
  );
}

function Moves({ phase }: { phase: string }): JSX.Element {
  const count = unmoved().length;
  return (
    <>
      <p class="soft">{say(touching.value ? "page-hint-touch" : "page-hint")}</p>
      <div class="row">
        <button disabled={count === 0} onClick={nextUnit}>
          {say("page-next-unit", { count })}
          <kbd>n</kbd>
        </button>
        {ATTACK_PHASES.includes(phase) && (
          <button aria-pressed={verb.value === "attack"} onClick={() => switchTool("attack")}>
            {say("page-declare")}
            <kbd>a</kbd>
          </button>
        )}
      </div>
      <Attacks />
    </>
  );
}

function Combat(): JSX.Element {
  return (
    <>
      <p class="soft">{say("page-hint-combat")}</p>
      <Attacks />
      <Remark />
    </>
  );
}

/** What the turn has left, and what is known of the next. */
function Stocks(): JSX.Element {
  const rail = Object.entries(view.value?.now.rail ?? {}).map(([side, left]) => `${say(`side-${side}`)} ${left}`);
  const next = view.value?.["next-weather"];
  const lines = [];
  if (rail.length > 0 && view.value?.now.phase.endsWith("movement"))
    lines.push(`${capital(say("show-rail"))} · ${rail.join(", ")}`);
  if (next) lines.push(`${say("page-next-weather")} · ${outlook(next)}`);
  return <Lines lines={lines} style="soft" />;
}

export function PhaseCard(): JSX.Element {
  const shown = view.value;
  const { keeper } = transport;
  if (!shown) return <></>;
  const { awaiting, awaited, phase } = shown.now;
  return (
    <>
      <section class="stack card">
        <b>{awaiting === "retreat" ? say("page-hint-retreat") : awaited[0]}</b>
        {isCombat.value && awaiting !== "nothing" && <Combat />}
        {awaiting === "moves" && !isCombat.value && <Moves phase={phase} />}
        <Stocks />
      </section>
      {!shown["is-game"] && (
        <>
          <p class="soft">{say("page-scenario-hint")}</p>
          {keeper && <keeper.Caution />}
          <Lines lines={shown.warnings.map(describe)} style="bad" />
        </>
      )}
    </>
  );
}
