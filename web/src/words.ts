import { FluentBundle, FluentResource } from "@fluent/bundle";
import { batch, signal } from "@preact/signals";
import { EDITIONS, LANGS } from "./enums";
import { isOneOf } from "./lists";
import { recall, remember } from "./memory";
import { transport } from "./transport";
import type { Kind, Lang } from "./types";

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

/** The first of these messages that there is. */
export function saysAny(ids: string[]): string | undefined {
  const id = ids.find((id) => bundle.value.hasMessage(id));
  return id && say(id);
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function figure(number: number): string {
  return String(number).replace(".", say("decimal-mark"));
}

/** What a move costs. A rail move counts steps, whatever the unit's MP. */
export function cost(kind: Kind, points: number): string {
  return kind === "rail" ? say("rail-steps", { count: points }) : say("points", { points: figure(points) });
}

/** `mud storm` in words. */
export function outlook(text: string): string {
  return text
    .split(" ")
    .map((word) => say(word === "storm" ? "column-storm" : `weather-${word}`))
    .join(" + ");
}

/** A rule set's name in words, unless it is the player's own. */
export function edition(name: string): string {
  return isOneOf(EDITIONS, name) ? say(`edition-${name}`) : name;
}

/** Text as it is searched: in any case, with or without accents. */
export function folded(text?: string | null): string {
  return (text ?? "").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The language that a tag such as `fr-CA` names, if ezoc speaks it. */
export function spoken(tag: string | null): Lang | undefined {
  return LANGS.find((known) => known === tag?.split("-")[0]);
}

export function chosenLang(): Lang | undefined {
  return spoken(recall("localStorage", "lang"));
}

export async function chooseLang(wanted: Lang): Promise<void> {
  await speak(wanted);
  remember("localStorage", "lang", wanted);
}
