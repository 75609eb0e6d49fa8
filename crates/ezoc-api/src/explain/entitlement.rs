//! An allowance, shown as its sum.

use ezoc_core::Share;
use ezoc_core::movement::Allowance;
use ezoc_core::rules::{Column, Note};
use ezoc_files::{Arg, msg};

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
            return words.say(msg!("sum-rail", points = allowance.points, origin = origin("rail.")));
        }
        let mut terms = vec![words.say(msg!("sum-ma", ma = allowance.ma))];
        terms.extend(allowance.adjustments.iter().map(|&(note, by, column)| {
            let cause = if matches!(column, Column::OutOfSupply | Column::Storm) {
                Arg::word(column)
            } else {
                Arg::word(self.sky.weather)
            };
            words.say(msg!("sum-note", by = format!("{by:+}"), cause = cause, note = self.note_with_origin(note)))
        }));
        let permits =
            allowance.notes.iter().filter(|note| allowance.adjustments.iter().all(|(other, ..)| other != note));
        terms.extend(permits.map(|note| {
            words.say(msg!("sum-permit", weather = Arg::word(self.sky.weather), note = self.note_with_origin(note)))
        }));
        terms.extend((allowance.share != Share::WHOLE).then(|| match allowance.share {
            Share::HALF => words.say(msg!("sum-half", origin = origin("shares."))),
            share => words.say(msg!("sum-times", factor = words.decimal(share), origin = origin("shares."))),
        }));
        terms.extend(
            allowance.factor.map(|factor| {
                words.say(msg!("sum-times", factor = words.decimal(factor), origin = origin("strategic.")))
            }),
        );
        words.say(msg!("sum", terms = terms.join(", "), points = allowance.points))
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

    pub fn entitlements(&self, party: &ezoc_core::movement::Party<'_>) -> Vec<Entitlement> {
        let members = party.members.iter().map(|member| {
            let mut sum = self.sum(&member.allowance, party.kind);
            if member.progress.spent > Mp::ZERO {
                sum = self.words.say(msg!("sum-spent", sum = sum, spent = member.progress.spent));
            }
            let (unit, notes) = (party.position.unit(member.id).id.clone(), member.allowance.notes.numbers());
            Entitlement { unit, allowance: member.allowance.points, notes, sum }
        });
        members.collect()
    }
}
