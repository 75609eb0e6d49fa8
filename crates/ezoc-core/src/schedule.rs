//! What a scenario fixes for a whole game: its length, weather, rail capacity and reinforcements.

use std::ops::RangeInclusive;

use enum_map::EnumMap;

use crate::{Hex, Side, UnitId, Weather};

/// A weather, and whether a Storm comes with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    pub weather: Weather,
    pub storm: bool,
}

impl Outlook {
    pub const fn calm(weather: Weather) -> Self {
        Self { weather, storm: false }
    }
}

/// How the weather of some turns is decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forecast {
    Fixed(Outlook),
    /// One result for each face of a ten-sided die.
    Rolled([Outlook; 10]),
}

/// A reinforcement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub unit: UnitId,
    pub turn: u32,
    pub hex: Hex,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    pub first_turn: u32,
    /// `None` plays on without end.
    pub last_turn: Option<u32>,
    /// Stacking points a turn, by side; `None` sets no limit.
    pub rail_capacity: EnumMap<Side, Option<u32>>,
    /// The hexes of track that the Axis may convert in a turn; `None` sets no limit.
    pub rail_conversion: Option<u32>,
    /// A turn with no forecast keeps the weather of the turn before.
    pub weather: Vec<(RangeInclusive<u32>, Forecast)>,
    pub arrivals: Vec<Arrival>,
}

impl Schedule {
    /// The highest turn number that a scenario may name.
    pub const MAX_TURN: u32 = 9999;
    /// The highest rail capacity, and the most hexes converted in a turn.
    pub const MAX_RAIL: u32 = 9999;

    pub fn forecast(&self, turn: u32) -> Option<&Forecast> {
        self.weather.iter().find(|(turns, _)| turns.contains(&turn)).map(|(_, forecast)| forecast)
    }
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            first_turn: 1,
            last_turn: None,
            rail_capacity: EnumMap::default(),
            rail_conversion: None,
            weather: Vec::new(),
            arrivals: Vec::new(),
        }
    }
}
