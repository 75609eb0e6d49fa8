// Made by build.js from the engine's own enums.
export const SIDES = ["axis", "soviet"] as const;
export const PHASES = ["axis-movement", "soviet-reaction", "axis-combat", "axis-motorized", "soviet-motorized", "axis-reaction", "soviet-combat", "soviet-movement"] as const;
export const WEATHERS = ["dry", "mud", "frost", "snow", "arctic"] as const;
export const CLASSES = ["foot", "motorized", "orange", "green", "armored-train", "flotilla", "rail-only", "supply"] as const;
export const TRAITS = ["cavalry", "hq", "mountain", "ski", "yellow", "armor", "engineer", "nkvd", "guards", "allied", "no-zoc", "artillery"] as const;
export const STATUSES = ["emergency-supply", "out-of-supply", "overrun", "activated", "non-op", "garrison", "do-not-move", "fuel-shortage", "firing", "untried"] as const;
export const HEX_MARKS = ["converted-rail", "axis-strongpoint", "soviet-strongpoint", "axis-source", "soviet-source", "unknown-piece", "rail-cut", "fortified-belt", "citadel", "city-source", "captured-city"] as const;
export const SIDE_MARKS = ["blown-bridge", "axis-pontoon", "soviet-pontoon", "blown-road-bridge", "blown-rail-bridge", "ferry"] as const;
export const TERRAINS = ["clear", "hill", "mountain", "marsh", "swamp", "water", "alpine"] as const;
export const SETTLEMENTS = ["town", "city", "major-city"] as const;
export const BARRIERS = ["canal", "river", "major-river", "lake-side", "shallow-water"] as const;
export const LINKS = ["motorway", "main-road", "minor-road", "rail"] as const;
export const FEATURES = ["clear", "hill", "mountain", "marsh", "swamp", "water", "woods", "town", "extra", "city", "major-city", "motorway", "main-road", "minor-road", "rail", "rail-woods-saving", "rail-where-closed", "river", "major-river", "lake-side", "fortification", "alpine", "shallow-water"] as const;
export const EDITIONS = ["chart", "errata", "second-edition"] as const;
export const LANGS = ["en", "fr"] as const;
export const HEAT = [{ least: 1, colour: "#fde72566" }, { least: 2, colour: "#f9a242a0" }, { least: 4, colour: "#de5f65a8" }, { least: 8, colour: "#9c179eb0" }, { least: 16, colour: "#30096bb8" }] as const;
/** In megabytes. */
export const LARGEST_FILE = 512;
