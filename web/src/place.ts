// Where the player was looking, so that a reload comes back to it.
import { batch } from "@preact/signals";
import { section, type Section } from "./editor/edit";
import { camera, look } from "./map/camera";
import type { Point } from "./map/grid";
import { recall, remember } from "./memory";
import { layers, scenario, tab, type Layer, type Tab } from "./state";

const KEY = "ezoc-place";

interface Place {
  scenario: string;
  tab: Tab;
  section: Section;
  layers: Layer[];
  at: Point;
  zoom: number;
}

addEventListener("pagehide", () => {
  const place = { scenario: scenario.value, tab: tab.value, section: section.value, layers: layers.value };
  remember("sessionStorage", KEY, JSON.stringify({ ...place, ...camera.value } satisfies Place));
});

export function returnToPlace(): void {
  const place: Place | null = JSON.parse(recall("sessionStorage", KEY) ?? "null");
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (arrival?.type === "navigate" || !scenario.value || place?.scenario !== scenario.value) return;
  batch(() => {
    tab.value = place.tab;
    section.value = place.section;
    layers.value = place.layers;
    look(place.at, place.zoom);
  });
}
