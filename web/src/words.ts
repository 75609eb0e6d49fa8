import { FluentBundle, FluentResource } from "@fluent/bundle";
import { batch, signal } from "@preact/signals";
import type { Lang } from "./types";

export const lang = signal<Lang>("en");
const bundle = signal(new FluentBundle("en"));

export async function speak(wanted: Lang): Promise<void> {
  const loaded = new FluentBundle(wanted, { useIsolating: false });
  loaded.addResource(new FluentResource(await (await fetch(`/words/${wanted}`)).text()));
  document.documentElement.lang = wanted;
  batch(() => ([lang.value, bundle.value] = [wanted, loaded]));
}

export function say(id: string, args?: Record<string, string | number>): string {
  const pattern = bundle.value.getMessage(id)?.value;
  return pattern ? bundle.value.formatPattern(pattern, args) : id;
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function figure(number: number): string {
  return lang.value === "fr" ? String(number).replace(".", ",") : String(number);
}

export const SIDES = ["axis", "soviet"] as const;
export const WEATHERS = ["dry", "mud", "frost", "snow", "arctic"] as const;
export const STATUSES = [
  "emergency-supply",
  "out-of-supply",
  "overrun",
  "activated",
  "non-op",
  "garrison",
  "do-not-move",
  "fuel-shortage",
] as const;
export const HEX_MARKS = ["converted-rail", "axis-strongpoint", "soviet-strongpoint", "axis-source", "soviet-source"];
export const CLASSES = ["foot", "motorized", "orange", "green", "armored-train", "flotilla", "rail-only", "supply"];
export const EDITIONS = ["chart", "errata", "second-edition"];
export const PHASES = [
  "axis-movement",
  "soviet-reaction",
  "axis-combat",
  "axis-motorized",
  "soviet-motorized",
  "axis-reaction",
  "soviet-combat",
  "soviet-movement",
] as const;
