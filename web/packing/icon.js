// The icon of a home screen: a red hex on paper.
import { PNG } from "pngjs";

const PAPER = [0xfb, 0xf8, 0xee];
const RED = [0x96, 0x35, 0x2a];
const OPAQUE = 255;
/** From the middle to each side of the hex and of the counter on it, as a share of the icon. A system may crop more. */
const HEX = 0.32;
const COUNTER = 0.15;

/** @param {number} size @returns {Buffer} */
export function icon(size) {
  const picture = new PNG({ width: size, height: size });
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const across = Math.abs(column + 0.5 - size / 2);
      const down = Math.abs(row + 0.5 - size / 2);
      const inHex = HEX * size - Math.max(down, (across * Math.sqrt(3) + down) / 2);
      const offCounter = Math.max(across, down) - COUNTER * size;
      const ink = Math.min(Math.max(Math.min(inHex, offCounter) + 0.5, 0), 1);
      const colour = PAPER.map((paper, part) => paper + (RED[part] - paper) * ink);
      picture.data.set([...colour, OPAQUE], 4 * (row * size + column));
    }
  }
  return PNG.sync.write(picture);
}
