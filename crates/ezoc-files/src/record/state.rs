//! What a game remembers, as the file spells it. These types are the format, so they never follow the
//! engine's: when those change, only the conversions do.

use enum_map::enum_map;
use ezoc_core::game::{self, MoveSoFar, UnitHistory};
use ezoc_core::movement::{self, Kind};
use ezoc_core::{Mp, Outlook, Side, TurnWeather, Weather};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What one unit has done lately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Conduct {
    /// Its move in this phase; overruns count as the phase's own kind.
    #[serde(skip_serializing_if = "is_default")]
    moving: Option<(Kind, Progress)>,
    /// Its move in this phase is over.
    #[serde(skip_serializing_if = "is_default")]
    done: bool,
    /// It has won an overrun, and waits for the defenders to retreat.
    #[serde(skip_serializing_if = "is_default")]
    assaulting: bool,
    #[serde(skip_serializing_if = "is_default")]
    retreating: bool,
    /// A train or flotilla that has had its move for the turn.
    #[serde(skip_serializing_if = "is_default")]
    spent: bool,
    /// Whether its side has finished a movement phase, and a motorized one, since it was overrun.
    #[serde(skip_serializing_if = "is_default")]
    rested: [bool; 2],
    /// A reinforcement that has come.
    #[serde(skip_serializing_if = "is_default")]
    arrived: bool,
}

/// How far a unit's move has got, so that a move given in legs resumes where it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
struct Progress {
    spent: Mp,
    /// What turning off the link here would add; `None` where the hex is closed off route.
    turn_off: Option<Mp>,
    /// What the last step paid to enter a zone.
    zone_paid: Mp,
    /// It entered a zone that stops it.
    stopped: bool,
    /// It has been in a zone, and may not enter another.
    met_zone: bool,
    stepped: bool,
}

/// Where the game as a whole stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Clock {
    pub(super) turn: u32,
    /// The Axis's, then the Soviet's.
    #[serde(skip_serializing_if = "is_default")]
    rail_used: [u32; 2],
    /// The hexes of track converted this turn, where the scenario limits them.
    #[serde(skip_serializing_if = "is_default")]
    converted: u32,
    /// The last roll was a Frost that counted as Snow or Arctic.
    #[serde(skip_serializing_if = "is_default")]
    frost_held: bool,
    /// The weather that the players have entered for the next turn.
    #[serde(skip_serializing_if = "is_default")]
    entered: Option<(Weather, bool)>,
    #[serde(skip_serializing_if = "is_default")]
    over: bool,
}

/// A turn's weather, with Storm and lingering mud.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub struct Sky {
    weather: Weather,
    storm: bool,
    lingering_mud: bool,
}

impl From<UnitHistory> for Conduct {
    fn from(history: UnitHistory) -> Self {
        Self {
            moving: history.moving.map(|so_far| (so_far.kind, so_far.progress.into())),
            done: history.done,
            assaulting: history.assaulting,
            retreating: history.retreating,
            spent: history.moved_this_turn,
            rested: [history.rested_in_movement, history.rested_in_motorized],
            arrived: history.arrived,
        }
    }
}

impl From<Conduct> for UnitHistory {
    fn from(conduct: Conduct) -> Self {
        let [rested_in_movement, rested_in_motorized] = conduct.rested;
        Self {
            moving: conduct.moving.map(|(kind, progress)| MoveSoFar { kind, progress: progress.into() }),
            done: conduct.done,
            assaulting: conduct.assaulting,
            retreating: conduct.retreating,
            moved_this_turn: conduct.spent,
            rested_in_movement,
            rested_in_motorized,
            arrived: conduct.arrived,
        }
    }
}

impl From<movement::Progress> for Progress {
    fn from(progress: movement::Progress) -> Self {
        let movement::Progress { spent, turn_off, zone_paid, stopped, met_zone, stepped } = progress;
        Self { spent, turn_off, zone_paid, stopped, met_zone, stepped }
    }
}

impl From<Progress> for movement::Progress {
    fn from(progress: Progress) -> Self {
        let Progress { spent, turn_off, zone_paid, stopped, met_zone, stepped } = progress;
        Self { spent, turn_off, zone_paid, stopped, met_zone, stepped }
    }
}

impl From<game::Clock> for Clock {
    fn from(clock: game::Clock) -> Self {
        Self {
            turn: clock.turn,
            rail_used: [clock.rail_used[Side::Axis], clock.rail_used[Side::Soviet]],
            converted: clock.converted,
            frost_held: clock.frost_held,
            entered: clock.entered.map(|outlook| (outlook.weather, outlook.storm)),
            over: clock.over,
        }
    }
}

impl From<Clock> for game::Clock {
    fn from(clock: Clock) -> Self {
        let [axis, soviet] = clock.rail_used;
        Self {
            turn: clock.turn,
            rail_used: enum_map! { Side::Axis => axis, Side::Soviet => soviet },
            converted: clock.converted,
            frost_held: clock.frost_held,
            entered: clock.entered.map(|(weather, storm)| Outlook { weather, storm }),
            over: clock.over,
        }
    }
}

impl From<TurnWeather> for Sky {
    fn from(TurnWeather { weather, storm, lingering_mud }: TurnWeather) -> Self {
        Self { weather, storm, lingering_mud }
    }
}

impl From<Sky> for TurnWeather {
    fn from(Sky { weather, storm, lingering_mud }: Sky) -> Self {
        Self { weather, storm, lingering_mud }
    }
}
