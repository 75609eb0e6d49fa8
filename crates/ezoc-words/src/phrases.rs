//! Lists, and the phrases that several words of the game make together.

use enumset::EnumSet;
use ezoc_core::movement::Kind;
use ezoc_core::rules::{Filter, Row, Term};
use ezoc_core::{Mp, Named, Phase, TurnWeather};

use crate::{Message, Words, msg};

/// The most items that [`Words::some_of`] names.
const FEW: usize = 8;

impl Words {
    fn join(self, mut items: Vec<String>, conjunction: Message) -> String {
        match items.pop() {
            None => self.say(msg!(None)),
            Some(only) if items.is_empty() => only,
            Some(last) => format!("{} {} {last}", items.join(", "), self.say(conjunction)),
        }
    }

    /// `a, b and c`.
    pub fn all_of(self, items: impl IntoIterator<Item = impl ToString>) -> String {
        self.join(items.into_iter().map(|item| item.to_string()).collect(), msg!(And))
    }

    /// The first few, and a sign if there are more.
    pub fn some_of(self, items: impl IntoIterator<Item = impl ToString>) -> String {
        let items: Vec<_> = items.into_iter().take(FEW + 1).map(|item| item.to_string()).collect();
        if items.len() > FEW { items[..FEW].join(", ") + "…" } else { self.all_of(items) }
    }

    /// `a, b or c`.
    pub fn any_of(self, items: impl IntoIterator<Item = String>) -> String {
        self.join(items.into_iter().collect(), msg!(Or))
    }

    pub fn all_words<T: Named>(self, values: impl IntoIterator<Item = T>) -> String {
        self.all_of(values.into_iter().map(|value| self.word(value)))
    }

    pub fn any_word<T: Named>(self, values: EnumSet<T>) -> String {
        self.any_of(values.iter().map(|value| self.word(value)))
    }

    /// The heading of a row of the chart.
    pub fn row(self, row: Row) -> String {
        self.term("row", row.name())
    }

    /// The units that a rule speaks of.
    pub fn units(self, filter: &Filter) -> String {
        if filter.0.is_empty() {
            return self.say(msg!(None));
        }
        Vec::from_iter(filter.0.iter().map(|term| self.units_of_term(term))).join(&self.say(msg!(UnitsOr)))
    }

    fn units_of_term(self, term: &Term) -> String {
        let mut wanted = Vec::new();
        let mut unwanted = Vec::new();
        for word in &term.words {
            let list = if word.negated { &mut unwanted } else { &mut wanted };
            list.push(self.term(word.noun, word.name));
        }
        if term.least_ma > 0 {
            wanted.push(self.say(msg!(UnitsMa { ma: term.least_ma })));
        }
        let units = if wanted.is_empty() { self.say(msg!(UnitsAll)) } else { wanted.join(" + ") };
        if unwanted.is_empty() { units } else { self.say(msg!(UnitsExcept { units, except: self.any_of(unwanted) })) }
    }

    /// What a move costs or is allowed. A rail move counts steps, whatever the unit's MP.
    pub fn cost(self, kind: Kind, points: Mp) -> String {
        self.say(if kind == Kind::Rail {
            msg!(RailSteps { count: points.halves() / 2 })
        } else {
            msg!(Points { points })
        })
    }

    /// `Dry + Storm`.
    pub fn turn_weather(self, turn_weather: TurnWeather) -> String {
        let mut parts = vec![self.word(turn_weather.weather)];
        if turn_weather.storm {
            parts.push(self.say(msg!(ColumnStorm)));
        }
        if turn_weather.mud_lingers() {
            parts.push(self.say(msg!(LingeringMud)));
        }
        parts.join(" + ")
    }

    /// `Axis movement phase, Frost`.
    pub fn moment(self, phase: Phase, turn_weather: TurnWeather) -> String {
        format!("{}, {}", self.word(phase), self.turn_weather(turn_weather))
    }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
