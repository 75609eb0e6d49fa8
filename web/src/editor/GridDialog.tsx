// Two hexes of the grid that was found in a scan, enlarged so that their labels can be read and typed.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog, submitted } from "../controls";
import type { Point } from "../map/grid";
import { INK } from "../map/paint";
import type { ScanGrid } from "../routes";
import { say } from "../words";

const PIXELS = 480;
/** How many hexes across are shown. */
const SPAN = 1.7;

function Enlarged({ image, centre, pitch }: { image: HTMLImageElement; centre: Point; pitch: number }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const brush = canvas.current?.getContext("2d");
    if (!brush) return;
    const scale = PIXELS / (SPAN * pitch);
    brush.imageSmoothingQuality = "high";
    const [left, top] = centre.map((along) => PIXELS / 2 - along * scale) as Point;
    brush.drawImage(image, left, top, image.width * scale, image.height * scale);
    const ring = new Path2D();
    ring.arc(PIXELS / 2, PIXELS / 2, 0.53 * pitch * scale, 0, 2 * Math.PI);
    ring.rect(0, 0, PIXELS, PIXELS);
    Object.assign(brush, { fillStyle: `${INK}70` }).fill(ring, "evenodd");
  }, []);
  return <canvas ref={canvas} width={PIXELS} height={PIXELS} data-centre={centre.join()} />;
}

interface Props {
  image: HTMLImageElement;
  found: ScanGrid;
  onLabels: (labels: [string, string]) => unknown;
  onByHand: () => unknown;
}

export function GridDialog({ image, found, onLabels, onByHand }: Props): JSX.Element {
  const send = (form: FormData): unknown => onLabels(form.getAll("label").map(String) as [string, string]);
  return (
    <Dialog title={say("page-grid-found", { count: found.count })}>
      <p>{say("page-grid-labels")}</p>
      <form class="stack" onSubmit={submitted(send)}>
        <div class="marks">
          {found.marks.map((centre, at) => (
            <div class="stack">
              <Enlarged image={image} centre={centre} pitch={found.pitch} />
              <input name="label" required aria-label={say("page-grid-label", { number: at + 1 })} placeholder="2128" />
            </div>
          ))}
        </div>
        <div class="row">
          <button class="main answer grow">{say("page-fit")}</button>
          <button type="button" onClick={onByHand}>
            {say("page-fit-by-hand")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
