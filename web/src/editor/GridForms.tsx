// The size and the numbering of a map in use.
import type { JSX } from "preact";
import { askFirst, submitted, thenClose } from "../controls";
import type { Layout } from "../routes";
import { say } from "../words";
import { edit } from "./edit";
import { NumberField, SizeFields, sizeIn } from "./SizeFields";

const AXES = ["columns", "rows"] as const;
const HIGHEST = 9999;

function resize(old: Layout, form: FormData): unknown {
  const layout = { ...old, ...sizeIn(form) };
  const isKept = (axis: "columns" | "rows"): boolean =>
    Math.min(...layout[axis]) <= Math.min(...old[axis]) && Math.max(...layout[axis]) >= Math.max(...old[axis]);
  const send = (): Promise<void> => edit({ edit: "resize", layout });
  return AXES.every(isKept) ? send() : askFirst(say("page-resize"), say("page-resize-cuts"), () => thenClose(send()));
}

function renumber(old: Layout, form: FormData): Promise<void> {
  const run = (axis: string): [number, number] => [Number(form.get(axis)), form.has(`${axis}-down`) ? 0 : HIGHEST];
  const labels = { letter: String(form.get("letter")), "row-first": form.has("row-first") };
  return edit({ edit: "renumber", layout: { ...old, ...labels, columns: run("columns"), rows: run("rows") } });
}

export function GridForms({ layout }: { layout: Layout }): JSX.Element {
  return (
    <>
      <form class="stack card" aria-label={say("page-size")} onSubmit={submitted((form) => resize(layout, form))}>
        <h3>{say("page-size")}</h3>
        <SizeFields size={layout}>
          <button>{say("page-resize")}</button>
        </SizeFields>
      </form>
      <form
        class="stack card"
        aria-label={say("page-numbering")}
        onSubmit={submitted((form) => renumber(layout, form))}
      >
        <h3>{say("page-numbering")}</h3>
        <p class="soft">{say("page-numbering-about")}</p>
        {AXES.map((axis) => (
          <div class="row">
            <span class="grow">{say(`page-first-${axis}`)}</span>
            <NumberField label={say(`page-first-${axis}`)} name={axis} value={layout[axis][0]} />
            <label class="soft">
              <input type="checkbox" name={`${axis}-down`} defaultChecked={layout[axis][0] > layout[axis][1]} />{" "}
              {say("page-counts-down")}
            </label>
          </div>
        ))}
        <label class="row">
          <span class="grow">{say("page-letter")}</span>
          <input class="number" name="letter" maxLength={4} defaultValue={layout.letter} />
        </label>
        <div class="row">
          <label class="grow">
            <input type="checkbox" name="row-first" defaultChecked={layout["row-first"]} /> {say("page-row-first")}
          </label>
          <button>{say("page-renumber")}</button>
        </div>
      </form>
    </>
  );
}
