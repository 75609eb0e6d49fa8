// The terrain costs as the player's card prints them, to type over.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Dialog, Field } from "../controls";
import { FEATURES, WEATHERS } from "../enums";
import type { Figure } from "../routes";
import { answer } from "../state";
import { Refused } from "../transport";
import { capital, say, saysAny } from "../words";
import { setFigures } from "./edit";

/** The sorts of word by which a line names its units. */
const NOUNS = ["side", "class", "trait", "status", "group", "weather"];
const OWN = ["card", "house"];

const isOpen = signal(false);
const rules = answer("rules", () => (isOpen.value ? {} : undefined), true);

/** A line's figures, by their weather. */
type Line = Record<string, Figure>;

/** Each by its key: `terrain.woods`, or `terrain.woods.vehicle`. */
function linesOf(figures: Figure[]): [string, Line][] {
  const lines = new Map<string, Line>();
  for (const figure of figures.filter(({ key }) => key.startsWith("terrain."))) {
    const parts = figure.key.split(".");
    const key = parts.slice(0, -1).join(".");
    lines.set(key, { ...lines.get(key), [parts.at(-1) ?? ""]: figure });
  }
  // The rules list a figure that has been set last, and a row must not move as it is typed in.
  const rank = ([key]: [string, Line]): number => FEATURES.findIndex((name) => name === key.split(".")[1]);
  return [...lines].sort((one, other) => rank(one) - rank(other) || one[0].localeCompare(other[0]));
}

function nameOf(key: string): string {
  const [, feature, units] = key.split(".");
  const words = units?.split(" ").map((word) => saysAny(NOUNS.map((noun) => `${noun}-${word}`)) ?? word);
  return [capital(say(`feature-${feature}`)), words?.join(" + ")].filter(Boolean).join(" · ");
}

function shown(figure?: Figure): string {
  const text = figure?.value ?? "";
  return saysAny([`cost-${text}`]) ?? text.replace(".", say("decimal-mark"));
}

async function save(key: string, line: Line, values: Record<string, string>): Promise<void> {
  if (Object.values(values).some((text) => !text.trim())) throw new Refused([say("page-cost-emptied")]);
  const figures = Object.entries(values).map(([weather, value]) => ({ key: `${key}.${weather}`, value }));
  // Snow sets Arctic too, unless the player has given that a figure of its own.
  const { arctic, snow } = line;
  const isApart =
    arctic && (arctic.value !== snow?.value || (OWN.includes(arctic.origin) && arctic.origin !== snow.origin));
  await setFigures(isApart && "snow" in values && !("arctic" in values) ? [...figures, arctic] : figures);
  await rules.current();
}

function Row({ lineKey, line }: { lineKey: string; line: Line }): JSX.Element {
  const standIns = WEATHERS.filter((weather) => line[weather]?.origin === "stand-in");
  const confirm = (): Promise<void> =>
    save(lineKey, line, Object.fromEntries(standIns.map((weather) => [weather, line[weather]?.value ?? ""])));
  const origin = (weather: string): string => line[weather]?.origin ?? "";
  return (
    <tr>
      <th scope="row">{nameOf(lineKey)}</th>
      {WEATHERS.map((weather) => (
        <td title={origin(weather) && say(`origin-${origin(weather)}`)}>
          <Field
            label={`${nameOf(lineKey)} · ${say(`weather-${weather}`)}`}
            style={OWN.includes(origin(weather)) ? "own" : origin(weather)}
            value={shown(line[weather])}
            onSave={(text) => save(lineKey, line, { [weather]: text })}
          />
        </td>
      ))}
      <td>
        {standIns.length > 0 && (
          <button
            aria-label={`${nameOf(lineKey)} · ${say("page-as-on-card")}`}
            title={say("page-as-on-card")}
            onClick={confirm}
          >
            ✓
          </button>
        )}
      </td>
    </tr>
  );
}

export function TerrainTable(): JSX.Element {
  useLayoutEffect(() => {
    isOpen.value = true;
    return () => void (isOpen.value = false);
  }, []);
  return (
    <Dialog title={say("page-terrain-table")} style="wide">
      <p class="soft" tabIndex={-1} autofocus>
        {say("page-terrain-table-about")}
      </p>
      <div class="sideways">
        <table class="figures costs">
          <tr>
            <td />
            {WEATHERS.map((weather) => (
              <th scope="col">{capital(say(`weather-${weather}`))}</th>
            ))}
          </tr>
          {linesOf(rules.value?.figures ?? []).map(([key, line]) => (
            <Row key={key} lineKey={key} line={line} />
          ))}
        </table>
      </div>
    </Dialog>
  );
}
