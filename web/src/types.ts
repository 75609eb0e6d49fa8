// Names for the types that the generated file spells out in place.
import type { Action, Context, Way } from "./routes";

export type Kind = Way["kind"];
export type Order = Action["action"];
export type Lang = NonNullable<Context["lang"]>;
