//! Turns the engine's data into the worded parts that replies share.

mod assumption;
mod bill;
mod entitlement;
mod refusal;

use ezoc_core::rules::{Notes, Origin, RuleId, Rules};
use ezoc_core::{Hex, Phase, Position, Sky};
use ezoc_files::msg;

pub use assumption::{Assumption, Basis};
pub use bill::{Bill, BillStep, Charge};
pub use entitlement::Entitlement;
pub use refusal::Refusal;

use crate::words::Words;

/// The circumstances that an explanation speaks of.
#[derive(Clone, Copy)]
pub(crate) struct Explainer<'a> {
    pub words: Words,
    pub rules: &'a Rules,
    pub phase: Phase,
    pub sky: Sky,
    /// `None` for a question with no map.
    pub position: Option<&'a Position>,
}

impl<'a> Explainer<'a> {
    pub fn on(position: &'a Position, words: Words) -> Self {
        Self { words, rules: position.rules(), phase: position.phase(), sky: position.sky(), position: Some(position) }
    }

    /// The rules that no figure governs are the series' own.
    pub fn origin(&self, rule: Option<RuleId>) -> Origin {
        rule.map_or(Origin::Series, |rule| self.rules.entry(rule).origin)
    }

    /// `[chart, note 12]`.
    pub fn citation(&self, origin: Origin, notes: Notes) -> String {
        let numbers = notes.numbers();
        let notes = (!numbers.is_empty())
            .then(|| self.words.say(msg!("cite-notes", count = numbers.len(), notes = self.words.all_of(&numbers))));
        format!("[{}]", [self.words.word(origin)].into_iter().chain(notes).collect::<Vec<_>>().join(", "))
    }

    pub fn label(&self, hex: Option<Hex>) -> Option<String> {
        Some(self.position?.map().label(hex?))
    }
}
