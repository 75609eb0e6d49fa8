//! One change that an action made, as the file spells it: with ids and labels.

use ezoc_core::{Bridge, Change, Hex, Hexside, Map, Mark, Phase, Position, Status, UnitId, game};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::{Clock, Conduct, Sky};

/// One change that an action made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Noted")]
pub enum Effect {
    Place(String, Option<String>),
    Began(String, Option<String>),
    Status(String, Status, bool),
    Losses(String, u8),
    Mark(String, Mark, bool),
    Bridge(String, String, Bridge, bool),
    Interdiction(String, u8),
    Sky(Sky),
    Phase(Phase),
    Conduct(String, Conduct),
    Clock(Clock),
}

impl Effect {
    pub(super) fn of(effect: game::Effect, position: &Position) -> Self {
        match effect {
            game::Effect::Board(change) => Self::of_change(change, position),
            game::Effect::Unit(unit, history) => Self::Conduct(position.unit(unit).id.clone(), history.into()),
            game::Effect::Clock(clock) => Self::Clock(clock.into()),
        }
    }

    fn of_change(change: Change, position: &Position) -> Self {
        let id = |unit: UnitId| position.unit(unit).id.clone();
        let label = |hex: Hex| position.map().label(hex);
        match change {
            Change::Place(unit, hex) => Self::Place(id(unit), hex.map(label)),
            Change::Began(unit, hex) => Self::Began(id(unit), hex.map(label)),
            Change::Status(unit, status, on) => Self::Status(id(unit), status, on),
            Change::Losses(unit, losses) => Self::Losses(id(unit), losses),
            Change::Mark(hex, mark, on) => Self::Mark(label(hex), mark, on),
            Change::Bridge(side, bridge, on) => {
                let (first, second) = side.hexes();
                Self::Bridge(label(first), label(second), bridge, on)
            }
            Change::Interdiction(hex, level) => Self::Interdiction(label(hex), level),
            Change::TurnWeather(weather) => Self::Sky(weather.into()),
            Change::Phase(phase) => Self::Phase(phase),
        }
    }

    /// The effect for the engine; `None` if it names a unit, hex or hexside that the scenario lacks.
    pub fn resolve(&self, map: &Map, id: impl Fn(&str) -> Option<UnitId>) -> Option<game::Effect> {
        let place = |label: &Option<String>| match label {
            Some(label) => map.find(label).map(Some),
            None => Some(None),
        };
        let change = match self {
            Self::Conduct(unit, conduct) => return Some(game::Effect::Unit(id(unit)?, (*conduct).into())),
            Self::Clock(clock) => return Some(game::Effect::Clock((*clock).into())),
            Self::Place(unit, hex) => Change::Place(id(unit)?, place(hex)?),
            Self::Began(unit, hex) => Change::Began(id(unit)?, place(hex)?),
            Self::Status(unit, status, on) => Change::Status(id(unit)?, *status, *on),
            Self::Losses(unit, losses) => Change::Losses(id(unit)?, *losses),
            Self::Mark(hex, mark, on) => Change::Mark(map.find(hex)?, *mark, *on),
            Self::Bridge(first, second, bridge, on) => {
                let first = map.find(first)?;
                let second = map.find(second)?;
                map.direction(first, second)?;
                Change::Bridge(Hexside::new(first, second), *bridge, *on)
            }
            Self::Interdiction(hex, level) => Change::Interdiction(map.find(hex)?, *level),
            Self::Sky(sky) => Change::TurnWeather((*sky).into()),
            Self::Phase(phase) => Change::Phase(*phase),
        };
        Some(game::Effect::Board(change))
    }
}
