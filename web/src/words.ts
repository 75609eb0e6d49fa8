import { FluentBundle, FluentResource } from "@fluent/bundle";
import { batch, signal } from "@preact/signals";
import { LANGS } from "./enums";
import { transport } from "./transport";
import type { Lang } from "./types";

export const lang = signal<Lang>("en");
const bundle = signal(new FluentBundle("en"));

export async function speak(wanted: Lang): Promise<void> {
  const loaded = new FluentBundle(wanted, { useIsolating: false });
  loaded.addResource(new FluentResource(await transport.words(wanted)));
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

/** A browser that keeps nothing throws when its storage is so much as named. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function chosenLang(): Lang | undefined {
  return spoken(storage()?.getItem("lang") ?? null);
}

export async function chooseLang(wanted: Lang): Promise<void> {
  await speak(wanted);
  storage()?.setItem("lang", wanted);
}
