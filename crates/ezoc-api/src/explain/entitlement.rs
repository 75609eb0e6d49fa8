//! An allowance, shown as its sum.

use ezoc_core::Share;
use ezoc_core::movement::{Adjustment, Allowance, Member};
use ezoc_core::rules::{Column, Note};
use ezoc_words::{Arg, msg};

use super::Explainer;
use crate::{Kind, Mp};

parts! {
    /// One unit's MP for one kind of move.
    pub struct Entitlement {
        /// The unit's id.
        pub unit: String,
        /// Its MP.
        pub allowance: Mp,
        /// The chart's notes that went into them.
        pub notes: Vec<u8>,
        /// The sum, in words.
        pub sum: String,
    }
}

impl Explainer<'_> {
    /// `MA 7, -2 out of supply [note 1], -1 Frost [note 5], halved [series]: 2 MP`.
    pub fn sum(&self, allowance: &Allowance, kind: Kind) -> String {
        let words = self.words;
        let origin = |key: &str| {
            let rule = allowance.rules.iter().copied().find(|&rule| self.rules.entry(rule).key.starts_with(key));
            Arg::word(self.origin(rule))
        };
        if kind == Kind::Rail {
            return words.say(msg!(SumRail { points: allowance.points, origin: origin("rail.") }));
        }
        let mut terms = vec![words.say(msg!(SumMa { ma: allowance.ma }))];
        terms.extend(allowance.adjustments.iter().map(|&Adjustment { note, by, column }| {
            let cause = if matches!(column, Column::OutOfSupply | Column::Storm) {
                Arg::word(column)
            } else {
                Arg::word(self.turn_weather.weather)
            };
            words.say(msg!(SumNote { by: format!("{by:+}"), cause, note: self.note_with_origin(note) }))
        }));
        let permits = allowance
            .notes
            .iter()
            .filter(|note| allowance.adjustments.iter().all(|adjustment| adjustment.note != *note));
        terms.extend(permits.map(|note| {
            words.say(msg!(SumPermit {
                weather: Arg::word(self.turn_weather.weather),
                note: self.note_with_origin(note)
            }))
        }));
        terms.extend((allowance.share != Share::WHOLE).then(|| match allowance.share {
            Share::HALF => words.say(msg!(SumHalf { origin: origin("shares.") })),
            share => words.say(msg!(SumTimes { factor: words.decimal(share), origin: origin("shares.") })),
        }));
        terms.extend(
            allowance.factor.map(|factor| {
                words.say(msg!(SumTimes { factor: words.decimal(factor), origin: origin("strategic.") }))
            }),
        );
        words.say(msg!(Sum { terms: terms.join(", "), points: allowance.points }))
    }

    /// A note's number, with the origin of its figure where that is not the chart.
    fn note_with_origin(&self, note: Note) -> String {
        match self
            .rules
            .note(note)
            .ma
            .map(|ma| self.origin(Some(ma.rule)))
            .filter(|&origin| origin != crate::Origin::Chart)
        {
            Some(origin) => format!("{}, {}", note.number(), self.words.word(origin)),
            None => note.number().to_string(),
        }
    }

    pub fn entitlement(&self, member: &Member, kind: Kind) -> Entitlement {
        let mut sum = self.sum(&member.allowance, kind);
        if member.progress.spent > Mp::ZERO {
            sum = self.words.say(msg!(SumSpent { sum, spent: member.progress.spent }));
        }
        Entitlement {
            unit: self.position.map(|position| position.name(member.id)).unwrap_or_default(),
            allowance: member.allowance.points,
            notes: member.allowance.notes.numbers(),
            sum,
        }
    }
}
