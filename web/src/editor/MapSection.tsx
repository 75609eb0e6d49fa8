// The scan under the map, its tracing, and the grid.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { FileButton } from "../controls";
import type { Tool } from "../map/gestures";
import { oneAtATime } from "../queue";
import { answer, scenario, tab, view } from "../state";
import { Lesson, teacherOf } from "../vassal/Lesson";
import { say } from "../words";
import { edit, redo, section, settings, takeBack } from "./edit";
import { findGridAgain, FitByHand, fitByHand, pins } from "./fitting";
import { GridForms } from "./GridForms";
import { take } from "./intake";

export const isTracing = signal(false);
const isWaiting = signal(false);
const chosenHex = signal<string | undefined>(undefined);
for (const cause of [scenario, section, tab]) cause.subscribe(() => (isTracing.value = false));
isTracing.subscribe(() => (chosenHex.value = undefined));

const lesson = answer("lesson", () => (isTracing.value ? { more: true, hex: chosenHex.value } : undefined), true);
export const tracer: Tool = { ...teacherOf(() => lesson.value?.hex, chosenHex), keys: { u: takeBack, redo } };

const trace = oneAtATime(async (check: string[]): Promise<void> => {
  isWaiting.value = true;
  try {
    await edit({ edit: "trace", check });
    chosenHex.value = undefined;
    isTracing.value = section.value === "map";
    await lesson.current();
  } finally {
    isWaiting.value = false;
  }
});

function Scan(): JSX.Element {
  const scan = view.value?.scan;
  return (
    <section class="stack card">
      <h3>{say("page-scan-heading")}</h3>
      <p class="soft">{scan ? scan[0] : say("page-scan-about")}</p>
      <div class="row">
        <FileButton label={say("page-scan")} accept="image/*" onFile={take} />
        {scan && <button onClick={findGridAgain}>{say("page-find-grid")}</button>}
        {scan && <button onClick={fitByHand}>{say("page-fit-by-hand")}</button>}
      </div>
      {scan && (
        <>
          <button class="main answer" disabled={isWaiting.value} onClick={() => trace([])}>
            {say(isWaiting.value ? "page-working" : "page-trace")}
          </button>
          <p class="soft">{say("page-trace-about")}</p>
        </>
      )}
    </section>
  );
}

export function MapSection(): JSX.Element {
  const layout = settings.value?.layout;
  const leave = (): void => void (isTracing.value = false);
  if (pins.value) return <FitByHand count={pins.value.length} />;
  if (lesson.value)
    return <Lesson asked={lesson.value} isWaiting={isWaiting.value} onConfirm={trace} onLeave={leave} />;
  return (
    <>
      <Scan />
      {layout && <GridForms key={JSON.stringify(layout)} layout={layout} />}
      {layout === null && <p class="soft">{say("page-several-sheets")}</p>}
    </>
  );
}
