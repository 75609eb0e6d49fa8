// Every face of a counter, with the one that is up marked.
import type { JSX } from "preact";
import { capital, say } from "../words";
import { FIGURES, OTHER_FACES, wordsIn, type Face, type Faces, type Keys } from "./faces";

interface Props {
  faces: Faces;
  keys: Keys;
  onFaces: (faces: Faces) => void;
  /** Missing in a game, where steps are lost in play. */
  onLosses?: (losses: number) => void;
}

function Row(props: {
  name: string;
  face: Face;
  hints?: Face;
  isUp: boolean;
  onFace: (face: Face) => void;
  children?: JSX.Element;
}): JSX.Element {
  const { name, face, hints, isUp, onFace, children } = props;
  return (
    <tr class={isUp ? "up" : ""}>
      <th scope="row">
        {capital(name)}
        {isUp && <small>{say("page-face-up")}</small>}
        {children}
      </th>
      {FIGURES.map((key, at) => (
        <td>
          <input
            aria-label={`${capital(name)} · ${say(`field-${key}`)}`}
            inputMode="numeric"
            pattern="[0-9]{1,3}|\?"
            required={!hints}
            placeholder={hints?.[at]}
            value={face[at]}
            onInput={(event) => onFace(face.with(at, event.currentTarget.value.trim()))}
          />
        </td>
      ))}
    </tr>
  );
}

export function FaceTable({ faces, keys, onFaces, onLosses }: Props): JSX.Element {
  const { steps, others } = faces;
  const front = steps[0] ?? [];
  const status = wordsIn(keys.status);
  const losses = Number(keys.losses ?? 0);
  const isLikely: Record<string, unknown> = {
    untried: status.includes("untried"),
    firing: ["green", "rail-only"].includes(keys.class ?? ""),
    "non-op": wordsIn(keys.traits).includes("hq"),
  };
  const has = (name: string): boolean => Boolean(others[name]?.some(Boolean));
  const turnedTo = OTHER_FACES.find((name) => status.includes(name) && has(name));
  const stepName = (at: number): string =>
    at === 0 ? say("page-face-full") : `${say("field-reduced")}${steps.length > 2 ? ` ${at}` : ""}`;
  const turnUp = (at: number): JSX.Element | undefined =>
    onLosses && at !== losses ? (
      <button type="button" class="quiet" onClick={() => onLosses(at)}>
        {say("page-turn-face-up")}
      </button>
    ) : undefined;
  return (
    <>
      <table class="figures">
        <tr>
          <td />
          {FIGURES.map((key) => (
            <th scope="col">{say(`field-${key}`)}</th>
          ))}
        </tr>
        {steps.map((face, at) => (
          <Row
            name={stepName(at)}
            face={face}
            isUp={!turnedTo && at === losses && (steps.length > 1 || OTHER_FACES.some(has))}
            onFace={(typed) => onFaces({ others, steps: steps.with(at, typed) })}
          >
            {turnUp(at)}
          </Row>
        ))}
        {OTHER_FACES.filter((name) => has(name) || isLikely[name]).map((name) => (
          <Row
            name={say(`field-${name}`)}
            face={others[name] ?? []}
            hints={name === "untried" ? ["?", "?", ...front.slice(2)] : front}
            isUp={turnedTo === name}
            onFace={(typed) => onFaces({ steps, others: { ...others, [name]: typed } })}
          />
        ))}
      </table>
      <div class="row soft">
        <button type="button" onClick={() => onFaces({ others, steps: [...steps, ["", "", ...front.slice(2)]] })}>
          {say("page-add-step")}
        </button>
        {steps.length > losses + 1 && (
          <button type="button" onClick={() => onFaces({ others, steps: steps.slice(0, -1) })}>
            {say("page-remove-step")}
          </button>
        )}
      </div>
    </>
  );
}
