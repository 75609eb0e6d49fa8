//! What an answer rests on, beside the publisher's rules.

use std::collections::BTreeSet;

use ezoc_core::rules::RuleId;
use ezoc_core::{Hex, UnitId, named};
use ezoc_files::{Message, msg};

use super::Explainer;
use crate::Origin;

named! {
    /// The sort of thing that an answer rests on.
    #[non_exhaustive]
    pub enum Basis: "basis" {
        /// Figures of ezoc's own, in place of the publisher's:
        StandIn = "stand-in",
        /// A choice made where the chart is silent:
        Reading = "reading",
        /// The printed chart, where the errata would give another answer:
        Errata = "errata",
        /// Hexes whose terrain has not been entered:
        Unpainted = "unpainted",
        /// Units whose values are guesses:
        Guessed = "guessed",
        /// Hexes that were traced from the map's picture, and that the player has not checked:
        Traced = "traced",
    }
}

parts! {
    /// Something that an answer takes as given.
    pub struct Assumption {
        /// Its sort.
        pub basis: Basis,
        /// The rule keys, hexes or units concerned.
        pub items: Vec<String>,
        /// One sentence.
        pub text: String,
    }
}

impl Explainer<'_> {
    pub fn assumption(&self, basis: Basis, items: Vec<String>, message: Message) -> Assumption {
        Assumption { basis, items, text: self.words.say(message) }
    }

    /// What a figure is called: its terrain, a phrase from the message file, or else its key.
    pub fn figure_name(&self, key: &str) -> String {
        match key.split('.').collect::<Vec<_>>()[..] {
            ["terrain", feature, ..] => self.words.term("feature", feature),
            [table, ..] => {
                let find = |name: &str| self.words.find(&format!("figure-{name}"), &[]);
                find(&key.replace('.', "-")).or_else(|| find(table)).unwrap_or_else(|| key.to_owned())
            }
            [] => String::new(),
        }
    }

    /// One assumption for the stand-ins among `rules`, one for the readings, and one each for the hexes
    /// that are unpainted, the units that are guessed and the hexes that are traced.
    pub fn assumes(&self, rules: &[RuleId], hexes: &[Hex], units: &[UnitId]) -> Vec<Assumption> {
        let keys = |origin: Origin| {
            let entries = rules.iter().map(|&rule| self.rules.entry(rule)).filter(|entry| entry.origin == origin);
            entries.map(|entry| entry.key.clone()).collect::<BTreeSet<_>>()
        };
        let names = |keys: &BTreeSet<String>| {
            self.words.all_of(keys.iter().map(|key| self.figure_name(key)).collect::<BTreeSet<_>>())
        };
        let some = |items: &BTreeSet<String>| self.words.some_of(items);
        let unpainted = self.position.iter().flat_map(|position| {
            hexes.iter().filter(|&&hex| position.map().tile(hex).unpainted).map(|&hex| position.map().label(hex))
        });
        let guessed = self.position.iter().flat_map(|position| units.iter().map(|&id| position.unit(id)));
        let guessed = guessed.filter(|unit| unit.guessed).map(|unit| unit.id.clone()).collect();
        let (stand_ins, readings, unpainted) = (keys(Origin::StandIn), keys(Origin::Reading), unpainted.collect());
        let all = [
            (Basis::StandIn, msg!("assumes-stand-in", figures = names(&stand_ins)), stand_ins),
            (Basis::Reading, msg!("assumes-reading", figures = names(&readings)), readings),
            (Basis::Unpainted, msg!("assumes-unpainted", hexes = some(&unpainted)), unpainted),
            (Basis::Guessed, msg!("assumes-guessed", units = some(&guessed)), guessed),
        ];
        let made = all.into_iter().filter(|(.., items)| !items.is_empty());
        let made = made.map(|(basis, message, items)| self.assumption(basis, items.into_iter().collect(), message));
        made.chain(self.traced(hexes.iter().copied())).collect()
    }

    /// The assumption for those of some hexes that are traced, if any is.
    pub fn traced(&self, hexes: impl IntoIterator<Item = Hex>) -> Option<Assumption> {
        let map = self.position?.map();
        if !map.survey.has_tracing() {
            return None;
        }
        let traced = hexes.into_iter().filter(|&hex| map.is_traced(hex));
        let labels: BTreeSet<_> = traced.map(|hex| map.label(hex)).collect();
        let message = msg!("assumes-traced", hexes = self.words.some_of(&labels));
        (!labels.is_empty()).then(|| self.assumption(Basis::Traced, labels.into_iter().collect(), message))
    }

    /// Says what `errata` would answer instead.
    pub fn errata(&self, answer: String) -> Assumption {
        self.assumption(Basis::Errata, vec!["errata".to_owned()], msg!("assumes-errata", answer = answer))
    }
}
