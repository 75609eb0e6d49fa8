// The way in: what is still wanted of the player, or how far the work has come.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api";
import { FileButton, Language } from "../controls";
import { EDITIONS } from "../enums";
import { transport } from "../transport";
import { capital, say } from "../words";
import { waited } from "../Working";
import { given, isStopping, leave, nameEdition, openAny, startFrom, takeFiles, type Waiting } from "./arrival";

const WORK = ["find", "boards", "counters", "map"];

function Buttons(props: { title: string; names: string[]; onPick: (name: string) => unknown }): JSX.Element {
  if (props.names.length === 0) return <></>;
  return (
    <>
      <h3>{say(props.title)}</h3>
      <div class="row">
        {props.names.map((name) => (
          <button onClick={() => props.onPick(name)}>{name}</button>
        ))}
      </div>
    </>
  );
}

function WantFile({ at }: { at: Waiting }): JSX.Element {
  const [logs, setLogs] = useState<string[]>([]);
  useEffect(
    () => void call("files", {}).then(({ games }) => setLogs(games.filter((name) => /\.v(log|sav)$/i.test(name)))),
    [],
  );
  const wanted = at.task === "log" ? "page-door-log" : at.name ? "page-door-named-module" : "page-door-module";
  return (
    <>
      <h2>{say(wanted, { module: at.name ?? "" })}</h2>
      <div class="row">
        <FileButton label={say("page-open")} onFiles={takeFiles} />
        <span class="soft">{say("page-door-drop")}</span>
      </div>
      {!given.value.log && <Buttons title="page-games" names={logs} onPick={openAny} />}
      <Buttons title="page-door-set-ups" names={at.setUps ?? []} onPick={startFrom} />
    </>
  );
}

function WantEdition(): JSX.Element {
  return (
    <>
      <h2>{say("page-set-up-edition")}</h2>
      {EDITIONS.map((edition) => (
        <button class="main answer" onClick={() => nameEdition(edition)}>
          {capital(say(`edition-${edition}`))}
        </button>
      ))}
    </>
  );
}

function Work({ at }: { at: Waiting }): JSX.Element {
  const label = say(`task-${at.task}`, { file: at.name ?? "" });
  const done = WORK.slice(0, Math.max(0, WORK.indexOf(at.task)));
  return (
    <div class="stack" role="status">
      {done.map((task) => (
        <p class="soft">✓ {say(`task-${task}`)}</p>
      ))}
      <h2>{label}…</h2>
      <progress
        key={at.share === undefined}
        aria-label={label}
        {...(at.share === undefined ? {} : { value: at.share })}
      />
      <div class="row">
        <span class="soft grow" aria-live="off">
          {waited.value > 1 && say("page-seconds", { count: waited.value })}
        </span>
        <button disabled={isStopping.value} onClick={leave}>
          {say("page-stop")}
        </button>
      </div>
    </div>
  );
}

export function Door({ at }: { at: Waiting }): JSX.Element {
  const { module, log, shared } = given.value;
  const { keeper } = transport;
  const wantsFile = at.task === "module" || at.task === "log";
  return (
    <main class="start door stack">
      <div class="row">
        <h1 class="grow">ezoc</h1>
        <button onClick={leave}>{say("page-home")}</button>
        <Language />
      </div>
      <div class="row">{[module, log, ...shared].map((name) => name && <span class="banner">✓ {name}</span>)}</div>
      <div class="card stack">
        {wantsFile ? <WantFile at={at} /> : at.task === "edition" ? <WantEdition /> : <Work at={at} />}
      </div>
      <p class="soft">{say("page-private")}</p>
      {keeper && <keeper.Caution />}
    </main>
  );
}
