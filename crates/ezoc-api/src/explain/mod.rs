//! Turns the engine's data into the worded parts that replies share.

mod assumption;
mod bill;
mod chances;
mod denial;
mod editions;
mod entitlement;
mod errata;
mod layout;
mod refusal;

use ezoc_core::rules::{Notes, Origin, RuleId, Rules};
use ezoc_core::{Hex, Phase, Position, TurnWeather, UnitId};
use ezoc_words::{Words, msg};

pub use assumption::{Assumption, Basis};
pub use bill::{Bill, BillStep, Charge};
pub use chances::Chances;
pub(crate) use editions::with_another_trait;
pub use entitlement::Entitlement;
pub(crate) use errata::under_errata;
pub use refusal::Refusal;

/// The circumstances that an explanation speaks of.
#[derive(Clone, Copy)]
pub(crate) struct Explainer<'a> {
    pub words: Words,
    pub rules: &'a Rules,
    pub phase: Phase,
    pub turn_weather: TurnWeather,
    /// `None` for a question with no map.
    pub position: Option<&'a Position>,
}

/// `11pz and 16mot in 0506: Axis movement phase, Dry`.
pub(crate) fn heading(position: &Position, units: &[UnitId], words: Words) -> String {
    let hex = position.unit(units[0]).hex.map_or_else(|| "-".to_owned(), |hex| position.map().label(hex));
    let moment = words.moment(position.phase(), position.turn_weather());
    words.say(msg!(Heading { units: words.all_of(position.names(units)), hex, moment }))
}

impl<'a> Explainer<'a> {
    pub fn on(position: &'a Position, words: Words) -> Self {
        Self {
            words,
            rules: position.rules(),
            phase: position.phase(),
            turn_weather: position.turn_weather(),
            position: Some(position),
        }
    }

    /// The rules that no figure governs are the series' own.
    pub fn origin(&self, rule: Option<RuleId>) -> Origin {
        rule.map_or(Origin::Series, |rule| self.rules.entry(rule).origin)
    }

    /// `[chart, note 12]`.
    pub fn citation(&self, origin: Origin, notes: Notes) -> String {
        let numbers = notes.numbers();
        let notes = (!numbers.is_empty())
            .then(|| self.words.say(msg!(CiteNotes { count: numbers.len(), notes: self.words.all_of(&numbers) })));
        format!("[{}]", [self.words.word(origin)].into_iter().chain(notes).collect::<Vec<_>>().join(", "))
    }

    pub fn label(&self, hex: Option<Hex>) -> Option<String> {
        Some(self.position?.map().label(hex?))
    }
}
