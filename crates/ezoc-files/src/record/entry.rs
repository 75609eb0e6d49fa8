//! One line of the record: an action and its outcome.

use ezoc_core::Position;
use ezoc_core::game::{self, Outcome};
use serde::{Deserialize, Serialize};

use super::{Effect, Order};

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
    pub rolls: Vec<Roll>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrun: Option<Overrun>,
    /// The hexes of a retreat that lie in an enemy zone, and that no friend holds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "NotedRoll")]
pub enum Roll {
    Overrun(u8),
    Weather(u8),
    Recovery(String, u8),
    Free(u8),
}

impl Roll {
    pub fn die(&self) -> u8 {
        let (Self::Overrun(die) | Self::Weather(die) | Self::Recovery(_, die) | Self::Free(die)) = *self;
        die
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "NotedOverrun")]
pub struct Overrun {
    pub attack: u32,
    pub defense: u32,
    pub modifier: i32,
    pub result: String,
    /// Untried defenders proved too strong for any roll.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub too_weak: bool,
}

impl Entry {
    pub fn new(n: usize, action: Order, reason: Option<&str>, outcome: &Outcome, position: &Position) -> Self {
        let rolls = outcome.rolls.iter().map(|&roll| match roll {
            game::Roll::Overrun(die) => Roll::Overrun(die),
            game::Roll::Weather(die) => Roll::Weather(die),
            game::Roll::Free(die) => Roll::Free(die),
            game::Roll::Recovery(id, die) => Roll::Recovery(position.unit(id).id.clone(), die),
        });
        let overrun = outcome.prospect.as_ref().zip(outcome.assault.as_ref()).map(|(odds, assault)| Overrun {
            attack: odds.attack,
            defense: odds.defense,
            modifier: odds.modifier,
            result: assault.result.to_string(),
            too_weak: assault.too_weak,
        });
        let effects = outcome.effects.iter().map(|&effect| Effect::of(effect, position)).collect();
        Self {
            n,
            action,
            forced: reason.filter(|_| outcome.forced).map(str::to_owned),
            rolls: rolls.collect(),
            overrun,
            zones: position.map().labels(&outcome.zones_crossed),
            effects,
        }
    }

    /// Whether a die was rolled for the action, by ezoc or by a player, or untried units were seen.
    pub fn has_roll(&self) -> bool {
        let is_seen = matches!(self.action, Order::Roll { .. } | Order::Move { turn_up: true, .. });
        is_seen || !self.rolls.is_empty() || self.overrun.is_some()
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}
