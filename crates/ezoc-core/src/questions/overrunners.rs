//! Who can overrun a hex within the time of a threat.

use super::{Approach, Threat, Way};
use crate::game::GameState;
use crate::movement::{Kind, Party, Tally};
use crate::search::Scout;
use crate::{Hex, UnitId};

/// The stacks in one hex that may overrun, largest first.
#[derive(Clone, Debug)]
pub(super) struct Overrunners {
    hex: Hex,
    stacks: Vec<Vec<UnitId>>,
    /// None of them can strike further off.
    range: u32,
}

/// The most hexes that a move can enter: one for each half point, and some moves take one at any cost.
fn range_of(party: &Party<'_>) -> u32 {
    if party.position.rules().has_free_steps() {
        return u32::MAX;
    }
    party.members.iter().map(|member| member.allowance.points.halves()).min().unwrap_or(0).max(1)
}

impl Threat {
    /// The largest stack in each hex that can overrun the target.
    pub fn overruns(&self, scout: &mut Scout, target: Hex) -> Vec<Approach> {
        let position = self.position();
        if !position.is_held_by(target, self.scope.side.enemy()) || !self.counts(Kind::Overrun) {
            return Vec::new();
        }
        let mut found = Vec::new();
        for Overrunners { hex, stacks, range } in self.overrunners.get_or_init(|| self.find_overrunners()) {
            if position.map().distance(*hex, target) <= *range {
                found.extend(stacks.iter().find_map(|units| self.overrun(scout, units, target)));
            }
        }
        found
    }

    fn find_overrunners(&self) -> Vec<Overrunners> {
        let mut found = Vec::new();
        for stacks in self.states[0].overrunning_stacks(self.scope.side) {
            let hex = stacks.first().and_then(|units| self.position().unit(units[0]).hex);
            let range = stacks.iter().filter_map(|units| self.striking_range(units)).max();
            if let Some((hex, range)) = hex.zip(range) {
                found.push(Overrunners { hex, stacks, range });
            }
        }
        found
    }

    /// `None` if the stack may overrun in neither phase.
    fn striking_range(&self, units: &[UnitId]) -> Option<u32> {
        let range_in = |state: &GameState| state.party(units, Kind::Overrun).ok().map(|party| range_of(&party));
        let at_once = range_in(&self.states[0]);
        let Some(later) = self.states.get(1).and_then(|state| range_in(state)) else { return at_once };
        let first_move = self.first_parties(units).map(|party| range_of(&party)).max().unwrap_or(0);
        at_once.max(Some(first_move.saturating_add(later)))
    }

    /// The stack as it makes each kind of move that can come before an overrun.
    fn first_parties(&self, units: &[UnitId]) -> impl Iterator<Item = Party<'_>> {
        let state = &self.states[0];
        let kinds = state.kinds(units, None).into_iter().filter(|&kind| kind != Kind::Overrun && self.counts(kind));
        kinds.filter_map(|kind| state.party(units, kind).ok())
    }

    /// From where the stack stands, or in the second phase from where the first can take it.
    fn overrun(&self, scout: &mut Scout, units: &[UnitId], target: Hex) -> Option<Approach> {
        let now = &self.states[0];
        let at_once =
            assailants(now, units, target).and_then(|party| overrun_from(now, scout, party, Vec::new(), target));
        if at_once.is_some() {
            return at_once;
        }
        let later = self.states.get(1)?;
        let party = assailants(later, units, target)?;
        let mut starts = Vec::new();
        for first in self.first_parties(units) {
            starts.extend(scout.reach(&first).ends().iter().map(|end| end.hex));
        }
        let approach = overrun_from(later, scout, party, starts, target)?;
        Some(Approach { before: self.first_move_to(scout, units, approach.from), ..approach })
    }

    /// `None` if the units are there already.
    fn first_move_to(&self, scout: &mut Scout, units: &[UnitId], goal: Hex) -> Option<Way> {
        self.position().unit(units[0]).hex.filter(|&start| start != goal)?;
        self.first_parties(units).find_map(|party| {
            let reach = scout.reach(&party);
            Some(Way::to(reach.end(goal)?, reach, party.kind))
        })
    }
}

/// The stack, unless the target is barred to it from every side. Most stacks are too weak, and need no search.
fn assailants<'a>(state: &'a GameState, units: &[UnitId], target: Hex) -> Option<Party<'a>> {
    let party = state.party(units, Kind::Overrun).ok()?;
    let may_strike_from = |hex: Hex| {
        let mut tally = Tally::default();
        party.assault(hex, target, &mut tally);
        tally.faults == 0
    };
    let has_a_side = state.position().map().neighbours(target).any(|(_, hex)| may_strike_from(hex));
    has_a_side.then_some(party)
}

/// An overrun from the nearest of `starts`, or of the stack's own hex, that allows one.
fn overrun_from(
    state: &GameState,
    scout: &mut Scout,
    party: Party<'_>,
    mut starts: Vec<Hex>,
    target: Hex,
) -> Option<Approach> {
    let map = state.position().map();
    let range = range_of(&party);
    starts.retain(|&start| map.distance(start, target) <= range);
    starts.retain(|&start| state.non_op_limit(party.side, &vec![start; party.units().len()]).is_none());
    if map.distance(party.start, target) <= range {
        starts.push(party.start);
    }
    starts.sort_by_key(|&start| (map.distance(start, target), start));
    starts.dedup();
    for (tried, &from) in starts.iter().enumerate() {
        // The nearest usually serves. If not, one search from all the rest tells whether any does.
        if tried == 1 && scout.overrun(&party, &starts[tried..], target).is_none() {
            break;
        }
        if let Some((end, reach)) = scout.overrun(&party, &[from], target) {
            let units = party.units().to_vec();
            let way = Way::to(end, reach, Kind::Overrun);
            return Some(Approach { units, phase: state.position().phase(), from, way, before: None });
        }
    }
    None
}
