// Asks which alphabet a list is in, where its letters are too few to tell.
import type { JSX } from "preact";
import { Dialog, thenClose } from "../controls";
import { say } from "../words";

/** What a spreadsheet saves CSV in, by the alphabet of the player's Windows. */
const ENCODINGS = { cyrillic: "windows-1251", western: "windows-1252", central: "windows-1250" };
const SAMPLES = 3;
const LONGEST_SAMPLE = 40;

/** The first few cells that the encoding bears on. */
function sample(text: string): string {
  const cells = text.split(/[\n\r\t,;|"]/).filter((cell) => /\P{ASCII}/u.test(cell));
  const first = cells.slice(0, SAMPLES).map((cell) => cell.trim().slice(0, LONGEST_SAMPLE));
  return first.join(" · ");
}

interface Reading {
  alphabet: string;
  sample: string;
  /** In UTF-8. */
  file: File;
}

export async function readingsOf(file: File): Promise<Reading[]> {
  const bytes = await file.arrayBuffer();
  return Object.entries(ENCODINGS).map(([alphabet, encoding]) => {
    const text = new TextDecoder(encoding).decode(bytes);
    return { alphabet, sample: sample(text), file: new File([text], file.name) };
  });
}

export function LettersDialog(props: {
  file: File;
  /** A cell as ezoc has read it. */
  garbled: string;
  readings: Reading[];
  onChoice: (file: File) => Promise<void>;
}): JSX.Element {
  const { file, garbled, readings, onChoice } = props;
  const isListed = readings.some((reading) => reading.sample.includes(garbled));
  const choices = isListed ? readings : [...readings, { alphabet: "other", sample: garbled, file }];
  return (
    <Dialog title={say("page-letters")}>
      <p>{say("page-letters-about", { file: file.name })}</p>
      {choices.map((choice) => (
        <button onClick={() => thenClose(onChoice(choice.file))}>
          {say(`page-letters-${choice.alphabet}`, { sample: choice.sample })}
        </button>
      ))}
    </Dialog>
  );
}
