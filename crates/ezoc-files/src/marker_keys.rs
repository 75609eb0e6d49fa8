//! The key that lists each marker's hexes in a scenario.

use ezoc_core::{Mark, Named, Side};

/// A marker that each side has shares its key with the other's, as `{ axis = […], soviet = […] }`.
pub(crate) const fn key_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Defender => "defenders",
        Mark::ConvertedRail => "converted-rail",
        Mark::AxisStrongpoint | Mark::SovietStrongpoint => "strongpoints",
        Mark::AxisSource | Mark::SovietSource => "supply-sources",
        Mark::Unknown => "unknown-pieces",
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
