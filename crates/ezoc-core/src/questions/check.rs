//! Whether a move is legal, and what would come of it.

use crate::game::{GameState, Overstack, Prospect};
use crate::movement::{Judgement, Kind, Member};
use crate::rules::RuleId;
use crate::{Hex, UnitId};

/// The ruling on a move.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub units: Vec<UnitId>,
    pub path: Vec<Hex>,
    pub judgement: Judgement,
    /// Each unit with its allowance; empty if the kind is barred to them.
    pub members: Vec<Member>,
    /// The move is legal, but leaves too much in its last hex.
    pub overstack: Option<Overstack>,
    /// The odds of a legal overrun.
    pub prospect: Option<Prospect>,
}

impl Ruling {
    /// With no `kind`, by whichever makes the move legal, or else comes nearest.
    pub fn new(state: &GameState, units: &[UnitId], path: &[Hex], kind: Option<Kind>) -> Self {
        let leader = state.position().unit(units[0]);
        let judgement = state.judge(units, path, kind);
        let mut overstack = None;
        let mut prospect = None;
        if let Some((&end, approach)) = path.split_last().filter(|_| judgement.is_legal()) {
            overstack = state.overstack(end, leader.side, units);
            if let Some(from) = approach.last().copied().or(leader.hex).filter(|_| judgement.kind == Kind::Overrun) {
                prospect = Prospect::new(state.position(), units, from, end);
            }
        }
        let members = state.party(units, judgement.kind).map(|party| party.members).unwrap_or_default();
        Self { units: units.to_vec(), path: path.to_vec(), judgement, members, overstack, prospect }
    }

    /// The figures that it rests on.
    pub fn rules(&self) -> Vec<RuleId> {
        let mut rules = self.judgement.rules.clone();
        rules.extend(self.overstack.map(|overstack| overstack.limit.rule));
        rules.extend(self.prospect.iter().flat_map(|prospect| &prospect.rules));
        rules
    }
}
