//! The rules engine inside ezoc: hexes, map, units, chart, zones, steps, search and the turn.
//!
//! It knows no files, clock, threads or wording. Its interface may change in any release:
//! programs should depend on `ezoc-api`.

mod carry;
mod hex;
mod map;
mod marker;
mod mp;
mod names;
mod numbering;
mod position;
mod schedule;
mod survey;
mod turn;
mod unit;
mod zone;

pub mod game;
pub mod movement;
pub mod questions;
pub mod rules;
pub mod search;
pub mod supply;

pub use hex::{Axial, Dir, Grid, Hex, Hexside};
pub use map::{Barrier, Edge, Link, Map, Settlement, Terrain, Tile};
pub use marker::{Bridge, Mark};
pub use mp::{Mp, Share};
pub use names::{Named, Toggle, fold};
pub use numbering::{Numbering, Run, Sheet};
pub use position::{Change, Clash, Position};
pub use schedule::{Arrival, Forecast, Outlook, Schedule};
pub use survey::{HexCopy, Survey};
pub use turn::{Phase, PhaseRun, Side, Stage, TurnWeather, Weather};
pub use unit::{Class, Face, Field, Size, Status, Symbol, Trait, Unit, UnitId, Values};
