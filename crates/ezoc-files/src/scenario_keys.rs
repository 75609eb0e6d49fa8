//! The keys at the top of a scenario.

use crate::marker_keys::{BRIDGE_KEYS, first_of_each_key, key_of};

const SETTINGS: [&str; 8] = ["format", "title", "about", "rules", "phase", "weather", "storm", "lingering-mud"];
const AFTER_MARKERS: [&str; 3] = ["interdiction", "pontoons", "units"];
const TABLES: [&str; 3] = ["game", "map", "unit"];

pub(crate) fn all() -> Vec<&'static str> {
    let markers: Vec<_> = first_of_each_key().map(key_of).chain(BRIDGE_KEYS.map(|(_, key)| key)).collect();
    [&SETTINGS[..], &markers, &AFTER_MARKERS, &TABLES].concat()
}

/// Whether a key belongs at the top of a scenario, where people often fail to put it.
pub(crate) fn is_top_level(key: &str) -> bool {
    !TABLES.contains(&key) && all().contains(&key)
}
