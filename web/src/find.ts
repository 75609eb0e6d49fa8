// Finding a unit, a place or a hex by what the player calls it.
import { call } from "./api";
import { centreOn, cursor } from "./map/camera";
import { choose } from "./play/selection";
import { context, errors, grid, notice, view } from "./state";
import { folded, say } from "./words";

interface Named {
  id?: string;
  name?: string | null;
  formation?: string | null;
}

/** With `isExact`, only an id will do, as something else has the very name. */
function unitCalled<Unit extends Named>(units: Unit[], wanted: string, isExact: boolean): Unit | undefined {
  const byId = units.find(({ id }) => folded(id) === wanted);
  if (byId || isExact) return byId;
  const byFormation = units.find(({ formation }) => folded(formation) === wanted);
  return byFormation ?? units.find(({ name }) => folded(name).includes(wanted));
}

export function goTo(hex: string): void {
  cursor.value = hex;
  centreOn(hex);
  document.querySelector<HTMLElement>(".map canvas")?.focus();
}

async function findOffMap(wanted: string): Promise<boolean> {
  const ids = new Set(view.value?.now["off-map"]);
  const listed = ids.size > 0 ? await call("unit-list", {}, context.value) : [];
  const offMap = listed.filter(({ id = "" }) => ids.has(id));
  const { id, hex = "", arrives } = unitCalled(offMap, wanted, false) ?? {};
  if (!id) return false;
  notice.value = [
    arrives ? say("page-arrives", { unit: id, turn: arrives, hex }) : say("page-is-off-map", { unit: id }),
  ];
  if (arrives) goTo(hex);
  return true;
}

export async function find(name: string): Promise<boolean> {
  const wanted = folded(name);
  const shown = await view.current();
  const places = Object.entries(shown?.names ?? {});
  const exact = grid.value?.find(name) ?? places.find(([, place]) => folded(place) === wanted)?.[0];
  const isOffMap = shown?.now["off-map"].some((id) => folded(id) === wanted);
  const unit = unitCalled(shown?.now.units ?? [], wanted, Boolean(exact ?? isOffMap));
  const near = isOffMap ? undefined : places.find(([, place]) => folded(place).startsWith(wanted))?.[0];
  const hex = unit?.hex ?? exact ?? near;
  if (unit) choose([unit.id]);
  if (hex) goTo(hex);
  if (hex || (await findOffMap(wanted))) return true;
  errors.value = [say("page-not-found", { name })];
  return false;
}
