//! The key that lists each marker's hexes or hexsides in a scenario.

use ezoc_core::{Bridge, Mark, Named, Side};

/// The markers on hexsides, other than the pontoons that each side has.
pub(crate) const BRIDGE_KEYS: [(Bridge, &str); 4] = [
    (Bridge::Blown, "blown-bridges"),
    (Bridge::BlownRoad, "blown-road-bridges"),
    (Bridge::BlownRail, "blown-rail-bridges"),
    (Bridge::Ferry, "ferries"),
];

/// A marker that each side has shares its key with the other's, as `{ axis = […], soviet = […] }`.
pub(crate) const fn key_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Defender => "defenders",
        Mark::ConvertedRail => "converted-rail",
        Mark::AxisStrongpoint | Mark::SovietStrongpoint => "strongpoints",
        Mark::AxisSource | Mark::SovietSource => "supply-sources",
        Mark::Unknown => "unknown-pieces",
        Mark::RailCut => "rail-cuts",
        Mark::FortifiedBelt => "fortified-belts",
        Mark::Citadel => "citadels",
        Mark::CitySource => "city-sources",
        Mark::CapturedCity => "captured-cities",
        Mark::AxisAttackSupply | Mark::SovietAttackSupply => "attack-supply",
    }
}

/// One marker for each key.
pub(crate) fn first_of_each_key() -> impl Iterator<Item = Mark> {
    Mark::ALL.iter().copied().filter(|mark| mark.side() != Some(Side::Soviet))
}

/// The marker that a side has under the same key as another.
pub(crate) fn of_side(like: Mark, side: Side) -> Mark {
    let is_wanted = |mark: &Mark| key_of(*mark) == key_of(like) && mark.side() == Some(side);
    Mark::ALL.iter().copied().find(is_wanted).unwrap_or(like)
}
