// The printed numbers that a map runs between, for a new map or for one in use.
import type { ComponentChildren, JSX } from "preact";
import type { Layout } from "../routes";
import { say } from "../words";

type Size = Pick<Layout, "columns" | "rows" | "even-low">;

export const FIRST_SIZE: Size = { columns: [1, 30], rows: [1, 20], "even-low": false };

export function sizeIn(form: FormData): Size {
  const run = (name: string): [number, number] => form.getAll(name).map(Number) as [number, number];
  return { columns: run("columns"), rows: run("rows"), "even-low": form.has("even") };
}

export function NumberField({ label, name, value }: { label: string; name: string; value: number }): JSX.Element {
  return (
    <input
      class="number"
      type="number"
      aria-label={label}
      name={name}
      min={0}
      max={999}
      defaultValue={value}
      required
    />
  );
}

export function SizeFields({ size, children }: { size: Size; children: ComponentChildren }): JSX.Element {
  return (
    <>
      {(["columns", "rows"] as const).map((name) => (
        <div class="row">
          <span class="grow">{say(`page-${name}`)}</span>
          {size[name].map((value) => (
            <NumberField label={say(`page-${name}`)} name={name} value={value} />
          ))}
        </div>
      ))}
      <div class="row">
        <label class="grow">
          <input type="checkbox" name="even" defaultChecked={size["even-low"]} /> {say("page-even-low")}
        </label>
        {children}
      </div>
    </>
  );
}
