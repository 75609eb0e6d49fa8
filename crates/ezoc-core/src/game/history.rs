//! What a game remembers beside the position.

use enum_map::EnumMap;

use crate::movement::{Kind, Progress};
use crate::{Outlook, Side};

/// A unit's move in this phase. Overruns count as the phase's own kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveSoFar {
    pub kind: Kind,
    pub progress: Progress,
}

/// What one unit has done lately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitHistory {
    pub moving: Option<MoveSoFar>,
    /// Its move in this phase is over.
    pub done: bool,
    /// It has won an overrun, and waits for the defenders to retreat.
    pub assaulting: bool,
    pub retreating: bool,
    /// A train or flotilla that moved in an earlier phase of the turn.
    pub moved_this_turn: bool,
    /// Since it was overrun, its side has finished a movement phase, and a motorized one.
    pub rested_in_movement: bool,
    pub rested_in_motorized: bool,
    /// A reinforcement that has come.
    pub arrived: bool,
}

/// Where the game as a whole stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub turn: u32,
    pub rail_used: EnumMap<Side, u32>,
    /// The hexes of track converted this turn, where the scenario limits them.
    pub converted: u32,
    /// The last roll was a Frost that counted as Snow or Arctic.
    pub frost_held: bool,
    /// The weather that the players have entered for the next turn.
    pub entered: Option<Outlook>,
    pub over: bool,
}
