import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { call } from "../api";
import { Choose, firstClick, Lines } from "../controls";
import { HEX_MARKS, SIDE_MARKS, STATUSES, WEATHERS } from "../enums";
import { isOneOf } from "../lists";
import { cursor } from "../map/camera";
import { paint, wipe } from "../map/paint";
import type { GameUnit } from "../routes";
import { context, revision, stacks, touching, view } from "../state";
import { transport } from "../transport";
import { capital, figure, say } from "../words";
import { KINDS } from "./highlight";
import { act, move } from "./orders";
import {
  account,
  choose,
  chosen,
  danger,
  hovered,
  itinerary,
  kind,
  laid,
  laidRuling,
  level,
  reach,
  removing,
  start,
  steps,
  units,
  verb,
  wayTo,
} from "./selection";
import { Remark } from "./Remark";
import { Bills, Refusals } from "./Rulings";
import { WhatIf } from "./WhatIf";

const VERBS = ["move", "path", "route", "suppose", "attack", "retreat", "advance", "restore", "place", "interdiction"];

function UnitRow({ unit }: { unit: GameUnit }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    void call("art", { counter: unit.id }, context.value).then(({ marks }) => {
      const brush = canvas.current?.getContext("2d");
      if (!brush) return;
      wipe(brush);
      brush.setTransform(2.2, 0, 0, 2.2, 64, 50);
      paint(brush, marks);
    });
  }, [unit.id, revision.value, context.value]);
  const on = chosen.value.includes(unit.id);
  const sum = reach.value?.kinds[0]?.allowances.find((own) => own.unit === unit.id)?.sum;
  return (
    <label class="unit">
      <input
        type="checkbox"
        checked={on}
        onChange={() => choose(on ? chosen.value.filter((id) => id !== unit.id) : [...chosen.value, unit.id])}
      />
      <canvas ref={canvas} width={112} height={104} />
      <span>
        <b>{unit.name ?? unit.id}</b>{" "}
        <span class="bad">{unit.status.map((status) => say(`status-${status}`)).join(", ")}</span>
        <p class="soft">{on && sum}</p>
      </span>
    </label>
  );
}

function Chosen(): JSX.Element {
  const ids = chosen.value;
  const marked = (status: (typeof STATUSES)[number]): boolean =>
    units.value.some((unit) => unit.status.includes(status));
  const truck = units.value.find((unit) => unit.class === "supply");
  return (
    <section class="stack card chosen">
      {(stacks.value.get(start.value ?? "") ?? []).map((unit) => (
        <UnitRow key={unit.id} unit={unit} />
      ))}
      {!start.value && <b>{ids.join(", ")}</b>}
      <div class="row">
        {reach.value?.kinds
          .filter(({ count }) => count > 0)
          .map((tried) => (
            <button
              aria-pressed={kind.value === tried.kind}
              title={tried.allowances[0]?.sum}
              onClick={() => (kind.value = kind.value ? undefined : tried.kind)}
            >
              <span class={`swatch ${tried.kind}`}>{KINDS[tried.kind]?.[0] ?? "#"}</span> {say(`row-${tried.kind}`)}
            </button>
          ))}
      </div>
      <Refusals refusals={reach.value?.refusals ?? []} />
      <div class="row soft" hidden={!start.value}>
        {view.value?.now.phase === "soviet-motorized" && (
          <button onClick={() => act({ do: "activate", units: ids })}>{say("page-activate")}</button>
        )}
        <button onClick={() => act({ do: "lose", units: ids, steps: 1 })}>{say("page-lose")}</button>
        <button onClick={() => act({ do: "lose", units: ids })}>{say("page-eliminate")}</button>
        <button onClick={firstClick(() => act({ do: "restore", units: ids }))}>{say("page-regain")}</button>
        {truck && <button onClick={firstClick(() => act({ do: "spend", unit: truck.id }))}>{say("page-spend")}</button>}
        <Choose
          label={say("page-marker")}
          blank={say("page-marker")}
          options={STATUSES}
          name={(status) => `${marked(status) ? "✓ " : ""}${say(`status-${status}`)}`}
          onChoose={(status) => status && act({ do: "status", units: ids, status, remove: marked(status) })}
        />
      </div>
    </section>
  );
}

function SecondTap(): JSX.Element {
  const hex = cursor.value ?? "";
  if (wayTo(hex)) return <p class="next-tap">{say("page-tap-to-move")}</p>;
  return stacks.value.has(hex) ? <p class="next-tap last">{say("page-tap-to-choose")}</p> : <></>;
}

/** The bill for the hex under the pointer or the path being laid, or why there is none. */
function Verdict(): JSX.Element {
  const why = start.value && hovered.value;
  const path = verb.value === "path" && laidRuling.value;
  const ruling = path || why;
  if (itinerary.value) {
    const { summary, legs, assumes } = itinerary.value;
    return (
      <section class="stack card verdict">
        <b>{summary}</b>
        <Lines lines={legs.map(({ text }, at) => `${at + 1}. ${text}`)} />
        <Lines lines={assumes.map(({ text }) => text)} style="soft" />
      </section>
    );
  }
  if (!ruling) return <Lines lines={reach.value?.assumes.map(({ text }) => text) ?? []} style="soft" />;
  const name = say(`kind-${ruling.kind}`);
  const verdict =
    path && say(path.legal ? "check-legal" : "check-illegal", { kind: name, points: figure(path.cost ?? 0) });
  const [first, ...rest] = path ? [verdict, ...path.warnings] : (hovered.value?.summary ?? []);
  return (
    <section class="stack card verdict">
      <b>{first}</b>
      {!path && touching.value && <SecondTap />}
      <Refusals refusals={ruling.refusals} />
      <Bills bills={ruling.bills} />
      <Lines lines={rest.map(String)} />
      <Lines lines={ruling.assumes.map(({ text }) => text)} style="soft" />
      {path && (
        <div class="row">
          <button class="main" onClick={() => move(laid.value)}>
            {say("page-go")}
          </button>
          <button onClick={() => (laid.value = laid.value.slice(0, -1))}>{say("page-back")}</button>
        </div>
      )}
    </section>
  );
}

function Tools(): JSX.Element {
  const marker = (name: string): string =>
    say("page-tool-mark", { marker: say(`${isOneOf(SIDE_MARKS, name) ? "bridge" : "mark"}-${name}`) });
  const outlooks = WEATHERS.flatMap((weather) => [weather, `${weather} storm`]);
  const outlook = (text: string): string =>
    text
      .split(" ")
      .map((word) => say(word === "storm" ? "column-storm" : `weather-${word}`))
      .join(" + ");
  const enter = (text?: string): unknown =>
    text && act({ do: "weather", weather: WEATHERS.find((name) => text.startsWith(name))!, storm: text.includes(" ") });
  return (
    <div class="row soft">
      {say("page-tool")}
      <Choose
        label={say("page-tool")}
        options={[...VERBS, ...HEX_MARKS, ...SIDE_MARKS]}
        value={verb.value}
        name={(name) => (VERBS.includes(name) ? say(`page-tool-${name}`) : marker(name))}
        onChoose={(name) => (verb.value = name ?? "move")}
      />
      {verb.value === "interdiction" && (
        <Choose
          label={say("page-level")}
          options={["1", "2", "3"]}
          name={(text) => `${say("page-level")} ${text}`}
          value={String(level.value)}
          onChoose={(text) => (level.value = Number(text))}
        />
      )}
      {["place", "restore"].includes(verb.value) && (
        <Choose
          label={say("page-off-map")}
          blank={say("page-off-map")}
          options={view.value?.now["off-map"] ?? []}
          name={(id) => id}
          value={start.value ? undefined : chosen.value[0]}
          onChoose={(id) => id && choose([id])}
        />
      )}
      {verb.value === "restore" && (
        <Choose
          label={say("page-with-steps", { count: "" })}
          options={["1", "2", "3", "4"]}
          name={(count) => say("page-with-steps", { count })}
          value={String(steps.value)}
          onChoose={(count) => (steps.value = Number(count))}
        />
      )}
      {!VERBS.slice(0, -1).includes(verb.value) && (
        <button aria-pressed={removing.value} onClick={() => (removing.value = !removing.value)}>
          {say("page-remove")}
        </button>
      )}
      <Choose
        label={say("page-next-weather")}
        blank={say("page-next-weather")}
        options={outlooks}
        name={outlook}
        onChoose={enter}
      />
    </div>
  );
}

/** The hex under the cursor in words, for those who cannot see the map. */
function Here(): JSX.Element {
  const hex = cursor.value ?? "";
  const parts = [hex, view.value?.names[hex], ...(stacks.value.get(hex) ?? []).map((unit) => unit.name ?? unit.id)];
  return (
    <p class="soft" aria-live="polite">
      {parts.filter(Boolean).join(" · ")}
    </p>
  );
}

export function PlayPanel(): JSX.Element {
  const { keeper } = transport;
  const rail = Object.entries(view.value?.now.rail ?? {}).map(([side, left]) => `${say(`side-${side}`)} ${left}`);
  return (
    <>
      <Tools />
      {chosen.value.length > 0 ? (
        <>
          <Chosen />
          <Verdict />
        </>
      ) : (
        <section class="stack card chosen" role="status">
          <Lines
            lines={account.value.length > 0 ? account.value : [say(touching.value ? "page-hint-touch" : "page-hint")]}
          />
          {!view.value?.["is-game"] && <p class="soft">{say("page-scenario-hint")}</p>}
          {!view.value?.["is-game"] && keeper && <keeper.Caution />}
          <Lines lines={view.value?.warnings.map(({ text }) => text) ?? []} style="bad" />
        </section>
      )}
      {danger.value && (
        <section class="stack card verdict">
          <b>
            {say(danger.value.approaches[0]?.kind === "overrun" ? "threat-overruns" : "threat-hex", {
              hex: cursor.value ?? "",
              count: danger.value.approaches.length,
            })}
          </b>
          <p>
            {capital(danger.value.phases.map((phase) => say(`phase-${phase}`)).join(", "))} ·{" "}
            {say(`weather-${danger.value.weather}`)}
          </p>
          {danger.value["weather-unknown"] && <p>{say("legend-weather-unknown")}</p>}
          <Lines
            lines={danger.value.approaches
              .slice(0, 12)
              .map(
                ({ units, kind, cost }) =>
                  `${units.join(", ")} · ${say("audit-route", { kind: say(`kind-${kind}`), points: figure(cost) })}`,
              )}
            style="soft"
          />
        </section>
      )}
      <Here />
      {view.value?.["is-game"] && <Remark />}
      <span class="grow" />
      <h3>{say("page-what-if")}</h3>
      <WhatIf />
      {rail.length > 0 && (
        <p class="soft">
          {capital(say("show-rail"))} · {rail.join(", ")}
        </p>
      )}
      {chosen.value.length === 0 && !touching.value && <p class="soft">{say("page-keys")}</p>}
    </>
  );
}
