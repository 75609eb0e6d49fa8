// A counter's faces, between a scenario's keys and the rows of a table.

export type Keys = Record<string, string>;
export const FIGURES = ["attack", "defense", "ma", "stacking"] as const;
export const OTHER_FACES = ["untried", "firing", "non-op"] as const;

/** The texts of one face's `FIGURES`. */
export type Face = string[];

export interface Faces {
  /** The front, then the face after each step lost. */
  steps: Face[];
  /** A face that a counter does not have is blank. */
  others: Record<string, Face>;
}

export function wordsIn(text = ""): string[] {
  return text.split(/, */).filter(Boolean);
}

export function facesOf(keys: Keys): Faces {
  const read = (text?: string): Face =>
    text ? [...text.split("-"), keys.stacking ?? ""].slice(0, FIGURES.length) : FIGURES.map(() => "");
  return {
    steps: [FIGURES.map((key) => keys[key] ?? ""), ...wordsIn(keys.reduced).map(read)],
    others: Object.fromEntries(OTHER_FACES.map((name) => [name, read(keys[name])])),
  };
}

export function keysOf({ steps: [front = [], ...reduced], others }: Faces): Keys {
  const keys: Keys = { reduced: reduced.map((face) => face.join("-")).join(", ") };
  for (const [at, key] of FIGURES.entries()) keys[key] = front[at] ?? "";
  for (const [name, face] of Object.entries(others)) {
    const whole = face.map((text, at) => text || (name === "untried" && at < 2 ? "?" : front[at]));
    keys[name] = face.some(Boolean) ? whole.join("-") : "";
  }
  return keys;
}
