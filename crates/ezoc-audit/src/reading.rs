//! A piece as the rules see it. The caller makes these, from the player's list of counters.

use std::sync::Arc;

use enumset::EnumSet;
use ezoc_core::{Field, Mark, Status, Unit};
use ezoc_vassal::Look;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// On the units in its hex, or on the unit that it is a layer of.
    Unit(Status),
    Hex(Mark),
    Pontoon,
    Interdiction,
    /// It carries units by air or sea.
    Transport,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShownMarker {
    pub marker: Marker,
    pub is_guess: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub name: String,
    pub look: Arc<Look>,
    /// Off the map, and with no id.
    pub unit: Option<Unit>,
    /// The markers that it is or bears.
    pub markers: Vec<ShownMarker>,
    /// Those that it may bear, on a layer that cannot be worked out.
    pub may_bear: Vec<Marker>,
    pub guessed: EnumSet<Field>,
    pub missing: EnumSet<Field>,
    /// Nobody has said what it is, or whose.
    pub unknown: bool,
}

impl Reading {
    pub(crate) fn shows(&self, marker: Marker) -> bool {
        self.markers.iter().any(|shown| shown.marker == marker)
    }

    /// The values that are guesses, or not given at all.
    pub(crate) fn doubtful(&self) -> EnumSet<Field> {
        self.guessed | self.missing
    }

    pub(crate) fn doubts(&self, value: Field) -> bool {
        self.doubtful().contains(value)
    }
}
