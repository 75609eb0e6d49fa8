// The stack in hand, and the few things that the phase lets it do.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { call } from "../api";
import { paint, wipe } from "../map/paint";
import type { GameUnit } from "../routes";
import { context, reportStop, revision, stacks, view } from "../state";
import { say } from "../words";
import { switchTool } from "./clicks";
import { KINDS } from "./highlight";
import { act } from "./orders";
import { choose, chosen, isCombat, kind, letGo, reach, start, units, verb } from "./selection";

function Counter({ unit }: { unit: GameUnit }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let isWanted = true;
    void call("art", { counter: unit.id }, context.value).then(({ marks }) => {
      const brush = canvas.current?.getContext("2d");
      if (!brush || !isWanted) return;
      wipe(brush);
      brush.setTransform(2.2, 0, 0, 2.2, 64, 50);
      paint(brush, marks);
    }, reportStop);
    return () => void (isWanted = false);
  }, [unit.id, revision.value, context.value]);
  const on = chosen.value.includes(unit.id);
  return (
    <label class="unit" title={unit.name ?? unit.id}>
      <input
        type="checkbox"
        checked={on}
        onChange={() => choose(on ? chosen.value.filter((id) => id !== unit.id) : [...chosen.value, unit.id])}
      />
      <canvas ref={canvas} width={112} height={104} />
      <span class="unseen">{unit.name ?? unit.id}</span>
    </label>
  );
}

function Kinds(): JSX.Element {
  const open = reach.value?.kinds.filter(({ count }) => count > 0) ?? [];
  return (
    <div class="row kinds">
      {open.map((tried) => (
        <button
          aria-pressed={kind.value === tried.kind}
          title={tried.allowances[0]?.sum}
          onClick={() => (kind.value = kind.value ? undefined : tried.kind)}
        >
          <span class={`swatch ${tried.kind}`}>{KINDS[tried.kind]?.[0] ?? "#"}</span> {say(`row-${tried.kind}`)}
        </button>
      ))}
      {view.value?.now.phase === "soviet-motorized" && units.value[0]?.side === "soviet" && (
        <button onClick={() => act({ do: "activate", units: chosen.value })}>{say("page-activate")}</button>
      )}
    </div>
  );
}

export function Losses(): JSX.Element {
  return (
    <>
      <button onClick={() => act({ do: "lose", units: chosen.value, steps: 1 })}>{say("page-lose")}</button>
      <button onClick={() => act({ do: "lose", units: chosen.value })}>{say("page-eliminate")}</button>
    </>
  );
}

function CombatResults(): JSX.Element {
  const isAttacker = view.value?.now.phase.startsWith(units.value[0]?.side ?? "");
  return (
    <div class="row">
      <Losses />
      {(isAttacker ? ["retreat", "advance"] : ["retreat"]).map((name) => (
        <button aria-pressed={verb.value === name} onClick={() => switchTool(name)}>
          {say(`page-${name}`)}
        </button>
      ))}
    </div>
  );
}

export function Chosen(): JSX.Element {
  return (
    <section class={`stack chosen ${isCombat.value ? "in-combat" : ""}`}>
      <div class="row">
        {(stacks.value.get(start.value ?? "") ?? []).map((unit) => (
          <Counter key={unit.id} unit={unit} />
        ))}
        <span class="grow" />
        <button class="quiet" aria-label={say("page-let-go")} title={say("page-let-go")} onClick={letGo}>
          ✕
        </button>
      </div>
      {isCombat.value ? <CombatResults /> : <Kinds />}
    </section>
  );
}
