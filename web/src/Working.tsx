// Work that takes long enough to be noticed: how long it has taken, and the way to stop it.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { revision, stopped } from "./state";
import { transport } from "./transport";
import { say } from "./words";

const SECOND = 1000;
const NOTICED_AFTER = 2;

/** How many whole seconds have passed with work under way and no answer. */
export const waited = signal(0);
let underWay = 0;
let clock: ReturnType<typeof setInterval> | undefined;

function restartClock(): void {
  clearInterval(clock);
  waited.value = 0;
  if (underWay > 0) clock = setInterval(() => waited.value++, SECOND);
}

export function timed<T>(work: Promise<T>): Promise<T> {
  underWay++;
  if (underWay === 1) restartClock();
  return work.finally(() => {
    underWay--;
    restartClock();
  });
}

function askAgain(): void {
  stopped.value = false;
  revision.value++;
}

export function Working(): JSX.Element {
  if (waited.value >= NOTICED_AFTER)
    return (
      <div class="toast row">
        <span role="status">{say("page-working")}</span>
        <progress aria-label={say("page-working")} />
        {say("page-seconds", { count: waited.value })}
        {transport.keeper && <button onClick={transport.stop}>{say("page-stop")}</button>}
      </div>
    );
  if (!stopped.value) return <></>;
  return (
    <div class="toast row">
      <span role="status">{say("page-stopped")}</span>
      <button onClick={askAgain}>{say("page-again")}</button>
      <button onClick={() => (stopped.value = false)}>{say("page-close")}</button>
    </div>
  );
}
