//! One line of the record: an action and its outcome.

use ezoc_core::game::{Clock, Conduct, Effect, Outcome, Roll};
use ezoc_core::{Bridge, Change, Hex, Hexside, Map, Mark, Phase, Position, Sky, Status, UnitId};
use serde::{Deserialize, Serialize};

use super::Order;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entry {
    /// Counted from 1, undos included.
    pub n: usize,
    pub action: Order,
    /// The players' reason, where they overrode a rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forced: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<NotedRoll>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrun: Option<NotedOverrun>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Noted>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NotedRoll {
    Overrun(u8),
    Weather(u8),
    Recovery(String, u8),
}

impl NotedRoll {
    pub fn die(&self) -> u8 {
        let (Self::Overrun(die) | Self::Weather(die) | Self::Recovery(_, die)) = *self;
        die
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NotedOverrun {
    pub attack: u32,
    pub defense: u32,
    pub modifier: i32,
    pub result: String,
}

/// An [`Effect`], with ids and labels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Noted {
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

impl Entry {
    pub fn new(n: usize, action: Order, reason: Option<&str>, outcome: &Outcome, position: &Position) -> Self {
        let rolls = outcome.rolls.iter().map(|&roll| match roll {
            Roll::Overrun(die) => NotedRoll::Overrun(die),
            Roll::Weather(die) => NotedRoll::Weather(die),
            Roll::Recovery(id, die) => NotedRoll::Recovery(position.unit(id).id.clone(), die),
        });
        let overrun = outcome.overrun.as_ref().map(|(odds, result)| NotedOverrun {
            attack: odds.attack,
            defense: odds.defense,
            modifier: odds.modifier,
            result: result.to_string(),
        });
        let effects = outcome.effects.iter().map(|&effect| Noted::new(effect, position)).collect();
        Self {
            n,
            action,
            forced: reason.filter(|_| outcome.forced).map(str::to_owned),
            rolls: rolls.collect(),
            overrun,
            effects,
        }
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

impl Noted {
    fn new(effect: Effect, position: &Position) -> Self {
        let (id, label) = (|id: UnitId| position.unit(id).id.clone(), |hex: Hex| position.map().label(hex));
        match effect {
            Effect::Board(Change::Place(unit, hex)) => Self::Place(id(unit), hex.map(label)),
            Effect::Board(Change::Began(unit, hex)) => Self::Began(id(unit), hex.map(label)),
            Effect::Board(Change::Status(unit, status, on)) => Self::Status(id(unit), status, on),
            Effect::Board(Change::Losses(unit, losses)) => Self::Losses(id(unit), losses),
            Effect::Board(Change::Mark(hex, mark, on)) => Self::Mark(label(hex), mark, on),
            Effect::Board(Change::Bridge(side, bridge, on)) => {
                Self::Bridge(label(side.hexes().0), label(side.hexes().1), bridge, on)
            }
            Effect::Board(Change::Interdiction(hex, level)) => Self::Interdiction(label(hex), level),
            Effect::Board(Change::Sky(sky)) => Self::Sky(sky),
            Effect::Board(Change::Phase(phase)) => Self::Phase(phase),
            Effect::Conduct(unit, conduct) => Self::Conduct(id(unit), conduct),
            Effect::Clock(clock) => Self::Clock(clock),
        }
    }

    /// `None` if it names a unit, hex or hexside that the scenario lacks.
    pub fn effect(&self, map: &Map, id: impl Fn(&str) -> Option<UnitId>) -> Option<Effect> {
        let place = |label: &Option<String>| label.as_ref().map_or(Some(None), |label| map.find(label).map(Some));
        Some(Effect::Board(match self {
            Self::Place(unit, hex) => Change::Place(id(unit)?, place(hex)?),
            Self::Began(unit, hex) => Change::Began(id(unit)?, place(hex)?),
            Self::Status(unit, status, on) => Change::Status(id(unit)?, *status, *on),
            Self::Losses(unit, losses) => Change::Losses(id(unit)?, *losses),
            Self::Mark(hex, mark, on) => Change::Mark(map.find(hex)?, *mark, *on),
            Self::Bridge(a, b, bridge, on) => {
                let (a, b) = (map.find(a)?, map.find(b)?);
                map.direction(a, b).map(|_| Change::Bridge(Hexside::new(a, b), *bridge, *on))?
            }
            Self::Interdiction(hex, level) => Change::Interdiction(map.find(hex)?, *level),
            Self::Sky(sky) => Change::Sky(*sky),
            Self::Phase(phase) => Change::Phase(*phase),
            Self::Conduct(unit, conduct) => return Some(Effect::Conduct(id(unit)?, *conduct)),
            Self::Clock(clock) => return Some(Effect::Clock(*clock)),
        }))
    }
}
