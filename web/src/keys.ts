// The keys that work on every tab, and which presses count.
import { step } from "./log/LogPanel";
import { zoomBy } from "./map/camera";
import type { Tool } from "./map/gestures";
import { endPhase, undo } from "./play/orders";
import { dialog, errors, tab, toggle } from "./state";

export const ZOOM_STEP = 1.4;

/** These may be held down. Some keyboards need Alt or AltGr to type them. */
const SIGNS: Tool["keys"] = {
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  "[": () => step(-1),
  "]": () => step(1),
  "/": () => document.querySelector<HTMLElement>("header input[type=search]")?.focus(),
};

const LETTERS: Tool["keys"] = {
  z: () => toggle("axis", "soviet"),
  s: () => toggle("supply"),
  m: () => toggle("unmoved"),
  e: endPhase,
  u: undo,
};

/** The name under which a press is listed, if it is the page's and not the browser's. */
function nameOf(event: KeyboardEvent): string | undefined {
  const key = event.key.toLowerCase();
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!isCommand && key in SIGNS) return key;
  if (event.repeat || event.altKey) return undefined;
  if (isCommand && key !== "z") return key === "y" ? "redo" : undefined;
  if (key === "u" || isCommand) return event.shiftKey ? "redo" : "u";
  return key;
}

export function onKey(event: KeyboardEvent, tool: Tool): void {
  const isTyping = (event.target as Element).closest("input:not([type=checkbox], [type=range]), select");
  if (isTyping || dialog.value || errors.value.length > 0 || tab.value === "counters") return;
  const name = nameOf(event) ?? "";
  const action = tool.keys[name] ?? SIGNS[name] ?? LETTERS[name];
  if (!action) return;
  event.preventDefault();
  action();
}
