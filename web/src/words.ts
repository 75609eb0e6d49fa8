import { FluentBundle, FluentResource } from "@fluent/bundle";
import { batch, signal } from "@preact/signals";
import { LANGS } from "./enums";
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
  return String(number).replace(".", say("decimal-mark"));
}

/** The language that a tag such as `fr-CA` names, if ezoc speaks it. */
export function spoken(tag: string | null): Lang | undefined {
  return LANGS.find((known) => known === tag?.split("-")[0]);
}
