//! The properties that a piece finds round it: those of its zone, its map and the module.

use std::collections::HashMap;

use crate::xml::Element;
use crate::{Module, Scene, Spot};

/// Where the module's own properties are kept. A map's are under its name, and a zone's under `map:zone`.
pub(crate) const MODULE: &str = "Module";

/// How the names begin, or end, of what VASSAL works out from more than a log holds.
const UNLOGGED_STARTS: [&str; 16] = [
    "Old",
    "Current",
    "Deck",
    "Stack",
    "Player",
    "player",
    "Selected",
    "Clicked",
    "PieceName",
    "pieceName",
    "PieceUID",
    "Obscured",
    "Invisible",
    "Mat",
    "Moved",
    "Restricted",
];
const UNLOGGED_ENDS: [&str; 7] =
    ["_Facing", "_Degrees", "_result", "_total", "_numPieces", "_isVisible", "_AttachCount"];

/// The properties that a module declares, with their first values. A player's own preference has none.
pub(crate) fn declared(root: &Element) -> HashMap<String, Option<String>> {
    let is_declaration =
        |element: &Element| element.get("initialValue").is_some() || element.class.ends_with("Preference");
    let mut declared = HashMap::new();
    for element in root.outermost(&is_declaration) {
        let value = element.get("initialValue").map(str::to_owned);
        let first = declared.entry(element.name().to_owned()).or_insert_with(|| value.clone());
        // Several maps or zones have it, each with its own.
        if *first != value {
            *first = None;
        }
    }
    declared
}

impl Module {
    /// A property that no game has set.
    pub(crate) fn unset_property(&self, name: &str) -> Option<String> {
        let is_unlogged = UNLOGGED_STARTS.iter().any(|start| name.starts_with(start))
            || UNLOGGED_ENDS.iter().any(|end| name.ends_with(end));
        self.declared.get(name).cloned().unwrap_or_else(|| (!is_unlogged).then(String::new))
    }
}

/// The values that a game has set, by name and then by where they are kept.
#[derive(Default)]
pub(crate) struct Globals(HashMap<String, HashMap<String, String>>);

impl Globals {
    /// Tells whether the value is new.
    pub fn set(&mut self, container: &str, name: &str, value: &str) -> bool {
        let container = if container.is_empty() { MODULE } else { container };
        let values = self.0.entry(name.to_owned()).or_default();
        values.insert(container.to_owned(), value.to_owned()).as_deref() != Some(value)
    }

    /// A property as a piece at this spot finds it; `None` if it cannot be known.
    pub fn get(&self, name: &str, spot: Option<&Spot>, scene: &Scene, module: &Module) -> Option<String> {
        let spot = spot?;
        let zone = || scene.layout(module, &spot.map).zone_name(spot.at).to_owned();
        match name {
            "CurrentMap" => return Some(spot.map.to_string()),
            "CurrentZone" => return Some(zone()),
            "LocationName" => return scene.location(module, spot),
            _ => {}
        }
        let Some(values) = self.0.get(name) else { return module.unset_property(name) };
        let nearest = [&format!("{}:{}", spot.map, zone()), &*spot.map, MODULE].map(|container| values.get(container));
        Some(nearest.into_iter().flatten().next().cloned().unwrap_or_default())
    }
}
