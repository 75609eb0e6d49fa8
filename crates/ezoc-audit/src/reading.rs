//! A piece as the rules see it. The caller makes these, from the player's list of counters.

use enumset::EnumSet;
use ezoc_core::{Mark, Status, Unit, named};

named! {
    /// Something about a counter that may be a guess, or not given.
    pub enum Value: "field" {
        /// Whether it is a unit at all:
        Role = "role",
        Side = "side",
        Class = "class",
        Attack = "attack",
        Defense = "defense",
        Ma = "ma",
        Stacking = "stacking",
        Traits = "traits",
        Command = "command",
        Recovery = "recovery",
    }
}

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
    /// Off the map, and with no id.
    pub unit: Option<Unit>,
    /// The markers that it is or bears.
    pub markers: Vec<ShownMarker>,
    pub guessed: EnumSet<Value>,
    pub missing: EnumSet<Value>,
    /// Nobody has said what it is, or whose.
    pub unknown: bool,
}

impl Reading {
    pub(crate) fn shows(&self, marker: Marker) -> bool {
        self.markers.iter().any(|shown| shown.marker == marker)
    }

    /// The values that are guesses, or not given at all.
    pub(crate) fn doubtful(&self) -> EnumSet<Value> {
        self.guessed | self.missing
    }

    pub(crate) fn doubts(&self, value: Value) -> bool {
        self.doubtful().contains(value)
    }
}
