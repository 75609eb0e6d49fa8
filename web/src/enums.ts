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
export const EDITIONS = ["chart", "errata", "second-edition"] as const;
export const LANGS = ["en", "fr"] as const;
/** In megabytes. */
export const LARGEST_FILE = 512;
