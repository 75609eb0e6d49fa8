//! What a refusal would be if the player had named another edition, or had left a trait off a counter.

use std::sync::Arc;

use ezoc_core::game::GameState;
use ezoc_core::rules::Rules;
use ezoc_core::{Hex, Named, Trait, UnitId};
use ezoc_files::{BUILT_IN_RULES, built_in_rules, set_figure};
use ezoc_words::{Words, msg};

use super::{Assumption, Basis, Explainer};
use crate::Kind;

/// A built-in rule set, with the figures that the player has typed into their own.
pub(super) fn edition_with_own_figures(name: &str, own: &Rules) -> Option<Arc<Rules>> {
    let mut rules = built_in_rules(name)?;
    for entry in own.entries().filter(|entry| entry.is_the_players()) {
        set_figure(Arc::make_mut(&mut rules), &entry.key, &entry.text, entry.origin).ok()?;
    }
    Some(rules)
}

impl Explainer<'_> {
    /// Names the other built-in rule sets that allow something, unless `assumes` has told of them already.
    pub fn name_editions(&self, assumes: &mut Vec<Assumption>, mut allows: impl FnMut(Arc<Rules>) -> bool) {
        let has_errata = assumes.iter().any(|assumption| assumption.basis == Basis::Errata);
        let mut names = Vec::new();
        for (name, _) in BUILT_IN_RULES {
            let is_told = name == self.rules.base || (name == "errata" && has_errata);
            if !is_told && edition_with_own_figures(name, self.rules).is_some_and(&mut allows) {
                names.push(name.to_owned());
            }
        }
        if !names.is_empty() {
            let message = msg!(AssumesEdition {
                names: self.words.all_of(names.iter().map(|name| self.words.term("rule-set", name)))
            });
            assumes.push(self.assumption(Basis::Edition, names, message));
        }
    }

    /// The same for something that is done in a game.
    pub fn name_editions_for(
        &self,
        state: &GameState,
        assumes: &mut Vec<Assumption>,
        allows: impl Fn(&mut GameState) -> bool,
    ) {
        self.name_editions(assumes, |rules| {
            let mut other = state.clone();
            other.position_mut().set_rules(rules);
            allows(&mut other)
        });
    }
}

/// Says so, if units could infiltrate into a hex but for a trait.
pub(crate) fn with_another_trait(state: &GameState, units: &[UnitId], goal: Hex, words: Words) -> Option<Assumption> {
    let position = state.position();
    let leader = position.unit(units[0]);
    let infiltrates =
        |state: &GameState, units: &[UnitId]| state.judge(units, &[goal], Some(Kind::Infiltration)).is_legal();
    position.map().direction(leader.hex?, goal)?;
    if !position.in_zone_of(goal, leader.side.enemy()) || infiltrates(state, units) {
        return None;
    }
    let lacking = Vec::from_iter(units.iter().copied().filter(|&id| !infiltrates(state, &[id])));
    let would_do = |&wanted: &Trait| {
        let mut other = state.clone();
        for &id in &lacking {
            let mut unit = position.unit(id).clone();
            unit.traits.insert(wanted);
            // It stays in its own hex.
            let _ = other.position_mut().replace(id, unit);
        }
        infiltrates(&other, units)
    };
    let traits = Vec::from_iter([Trait::Yellow, Trait::Mountain].into_iter().filter(would_do));
    traits.first()?;
    let message = msg!(AssumesTraits {
        traits: words.any_of(traits.iter().map(|&word| words.word(word))),
        units: words.all_of(position.names(&lacking)),
    });
    let items = traits.iter().map(|word| word.name().to_owned()).collect();
    Some(Explainer::on(position, words).assumption(Basis::Traits, items, message))
}
