//! What an answer rests on, beside the publisher's rules.

use std::collections::BTreeSet;

use ezoc_core::rules::RuleId;
use ezoc_core::{Hex, Mark, Named, Position, UnitId, Weather, named};
use ezoc_words::{Message, msg};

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
        /// Hexes that hold a piece which is masked, or has no known role or side:
        Unknown = "unknown",
        /// The rule set in force, where another that is built in would allow what it refuses:
        Edition = "edition",
        /// A unit's traits, where one more would let it infiltrate:
        Traits = "traits",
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

/// The hexes with an unknown piece that could block some hexes or units, or have them in its zone.
fn unknown_beside(position: &Position, hexes: &[Hex], units: &[UnitId]) -> BTreeSet<Hex> {
    let concerned = units.iter().filter_map(|&id| position.unit(id).hex).chain(hexes.iter().copied());
    let near = concerned.flat_map(|hex| position.map().neighbours(hex).map(|(_, next)| next).chain([hex]));
    near.filter(|&hex| position.has(hex, Mark::Unknown)).collect()
}

impl Explainer<'_> {
    pub fn assumption(&self, basis: Basis, items: Vec<String>, message: Message) -> Assumption {
        Assumption { basis, items, text: self.words.say(message) }
    }

    /// What a figure is called: its terrain, a phrase from the message file, or else its key.
    fn figure_name(&self, key: &str) -> String {
        match key.split('.').collect::<Vec<_>>()[..] {
            ["terrain", feature, ..] => self.words.term("feature", feature),
            [table, ..] => {
                let find = |name: &str| self.words.find(&Message::named("figure", name));
                find(&key.replace('.', "-")).or_else(|| find(table)).unwrap_or_else(|| key.to_owned())
            }
            [] => String::new(),
        }
    }

    /// The same, with the units and the weather that a terrain cost is for.
    pub fn figure_in_full(&self, key: &str) -> String {
        let mut parts = vec![self.figure_name(key)];
        for part in key.strip_prefix("terrain.").into_iter().flat_map(|rest| rest.split('.').skip(1)) {
            let weather = Weather::parse(part).map(|weather| self.words.word(weather));
            parts.push(weather.or_else(|| self.words.translation("group", part)).unwrap_or_else(|| part.to_owned()));
        }
        parts.join(", ")
    }

    /// The keys of those of some figures that have this origin.
    pub fn keys_from(&self, origin: Origin, rules: &[RuleId]) -> BTreeSet<String> {
        let entries = rules.iter().map(|&rule| self.rules.entry(rule));
        entries.filter(|entry| entry.origin == origin).map(|entry| entry.key.clone()).collect()
    }

    pub fn figure_names(&self, keys: &BTreeSet<String>) -> String {
        self.words.all_of(BTreeSet::from_iter(keys.iter().map(|key| self.figure_name(key))))
    }

    /// One assumption for the stand-ins among `rules`, one for the readings, and one each for the hexes
    /// that are unpainted, the units that are guessed, the unknown pieces and the hexes that are traced.
    pub fn assumes(&self, rules: &[RuleId], hexes: &[Hex], units: &[UnitId]) -> Vec<Assumption> {
        let mut assumes = Vec::new();
        let mut add = |basis: Basis, items: BTreeSet<String>, message: &dyn Fn(&BTreeSet<String>) -> Message| {
            if !items.is_empty() {
                assumes.push(self.assumption(basis, items.iter().cloned().collect(), message(&items)));
            }
        };
        add(Basis::StandIn, self.keys_from(Origin::StandIn, rules), &|keys| {
            msg!(AssumesStandIn { figures: self.figure_names(keys) })
        });
        add(Basis::Reading, self.keys_from(Origin::Reading, rules), &|keys| {
            msg!(AssumesReading { figures: self.figure_names(keys) })
        });
        if let Some(position) = self.position {
            let map = position.map();
            let unpainted = hexes.iter().filter(|&&hex| map.tile(hex).unpainted).map(|&hex| map.label(hex));
            add(Basis::Unpainted, unpainted.collect(), &|labels| {
                msg!(AssumesUnpainted { hexes: self.words.some_of(labels) })
            });
            let guessed = units.iter().filter(|&&id| position.unit(id).guessed).map(|&id| position.name(id));
            add(Basis::Guessed, guessed.collect(), &|ids| msg!(AssumesGuessed { units: self.words.some_of(ids) }));
            let unknown = unknown_beside(position, hexes, units).into_iter().map(|hex| map.label(hex));
            add(Basis::Unknown, unknown.collect(), &|labels| {
                msg!(AssumesUnknown { hexes: self.words.some_of(labels) })
            });
        }
        assumes.extend(self.traced(hexes.iter().copied()));
        assumes
    }

    /// The assumption for those of some hexes that are traced, if any is.
    pub fn traced(&self, hexes: impl IntoIterator<Item = Hex>) -> Option<Assumption> {
        let map = self.position?.map();
        if !map.survey.has_tracing() {
            return None;
        }
        let traced = hexes.into_iter().filter(|&hex| map.is_traced(hex));
        let labels: BTreeSet<_> = traced.map(|hex| map.label(hex)).collect();
        let message = msg!(AssumesTraced { hexes: self.words.some_of(&labels) });
        (!labels.is_empty()).then(|| self.assumption(Basis::Traced, labels.into_iter().collect(), message))
    }
}
