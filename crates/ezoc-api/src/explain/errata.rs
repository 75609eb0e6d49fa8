//! Where the printed chart is in force, answers say what the errata would change.

use std::sync::Arc;

use ezoc_core::UnitId;
use ezoc_core::game::GameState;
use ezoc_core::movement::allowance;
use ezoc_core::rules::Rules;
use ezoc_words::{Message, msg};

use super::editions::edition_with_own_figures;
use super::{Assumption, Basis, Explainer};
use crate::{Kind, Mp};

fn errata_of(rules: &Rules) -> Option<Arc<Rules>> {
    if rules.name == "chart" { edition_with_own_figures("errata", rules) } else { None }
}

/// The same game under `errata`, if it is under `chart` and the two differ for these units.
pub(crate) fn under_errata(state: &GameState, units: &[UnitId], asked: Option<Kind>) -> Option<GameState> {
    let position = state.position();
    let errata = errata_of(position.rules())?;
    let points = |rules: &Rules, id: UnitId, kind: Kind| {
        allowance(rules, position.unit(id), kind, position.phase(), position.turn_weather()).ok().map(|sum| sum.points)
    };
    let differs = |id: UnitId, kind: Kind| points(position.rules(), id, kind) != points(&errata, id, kind);
    if !state.kinds(units, asked).into_iter().any(|kind| units.iter().any(|&id| differs(id, kind))) {
        return None;
    }
    let mut other = state.clone();
    other.position_mut().set_rules(errata);
    Some(other)
}

impl Explainer<'_> {
    /// The errata, if the chart is in force.
    pub fn errata_rules(&self) -> Option<Arc<Rules>> {
        errata_of(self.rules)
    }

    /// Says what `errata` would answer instead.
    pub fn errata(&self, answer: Message) -> Assumption {
        let message = msg!(AssumesErrata { answer: self.words.say(answer) });
        self.assumption(Basis::Errata, vec!["errata".to_owned()], message)
    }

    /// The same for the cost of a move, which is `None` where the move is not legal.
    pub fn errata_cost(&self, kind: Kind, cost: Option<Mp>) -> Assumption {
        self.errata(cost.map_or(msg!(ErrataBarred), |points| msg!(ErrataLegal { cost: self.words.cost(kind, points) })))
    }
}
