//! Everywhere that a unit or a stack can go in this phase.

use std::collections::BTreeMap;

use super::Way;
use crate::game::GameState;
use crate::movement::{Kind, Member, Party, Refusal};
use crate::rules::RuleId;
use crate::search::{Reach, Scout};
use crate::{Hex, UnitId};

/// The most steps in the paths of one reach, and the most moves in one list.
const MAX_STEPS: usize = 3_000_000;
const MAX_MOVES: usize = 400_000;

/// The answer would pass this limit, and might not fit in memory.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge(pub usize);

/// The best way to a hex: by the plainest kind of move that gets there, at its lowest cost.
#[derive(Clone, Debug)]
pub struct Destination {
    pub way: Way,
    /// The other kinds that get there.
    pub also: Vec<Kind>,
}

/// What one kind of move offers.
#[derive(Clone, Debug)]
pub struct KindTried {
    pub kind: Kind,
    /// Empty if the kind is barred.
    pub members: Vec<Member>,
    pub count: usize,
    /// Why it reaches no hex.
    pub refusals: Vec<Refusal>,
}

#[derive(Clone, Debug)]
pub struct Destinations {
    pub units: Vec<UnitId>,
    pub hexes: BTreeMap<Hex, Destination>,
    pub kinds: Vec<KindTried>,
    /// The figures that the answer rests on.
    pub rules: Vec<RuleId>,
}

impl Destinations {
    pub fn new(state: &GameState, scout: &mut Scout, units: &[UnitId], kind: Option<Kind>) -> Result<Self, TooLarge> {
        let mut found = Self { units: units.to_vec(), hexes: BTreeMap::new(), kinds: Vec::new(), rules: Vec::new() };
        for kind in state.kinds(units, kind) {
            let tried = match state.party(units, kind) {
                Ok(party) => found.add(party, scout)?,
                Err(refusals) => KindTried { kind, members: Vec::new(), count: 0, refusals },
            };
            found.kinds.push(tried);
        }
        Ok(found)
    }

    fn add(&mut self, party: Party<'_>, scout: &mut Scout) -> Result<KindTried, TooLarge> {
        let reach = listable_reach(&party, scout)?;
        for &end in reach.ends() {
            match self.hexes.get_mut(&end.hex) {
                Some(known) => known.also.push(party.kind),
                None => {
                    self.hexes.insert(end.hex, Destination { way: Way::to(end, reach, party.kind), also: Vec::new() });
                }
            }
        }
        self.rules.extend(self.figures_behind(&party));
        let count = reach.ends().len();
        let refusals = if count == 0 { hemmed_in(&party) } else { Vec::new() };
        Ok(KindTried { kind: party.kind, members: party.members, count, refusals })
    }

    /// The figures behind each way found by this party's kind, and behind the steps just beyond them.
    fn figures_behind(&self, party: &Party<'_>) -> Vec<RuleId> {
        let own: Vec<_> = self.hexes.iter().filter(|(_, found)| found.way.kind == party.kind).collect();
        if own.is_empty() && self.kinds.iter().any(|earlier| earlier.count > 0) {
            // A larger factor could have taken it further than the other kinds.
            let is_multiplied = party.members.iter().any(|member| member.allowance.factor.is_some());
            return Vec::from_iter(is_multiplied.then_some(party.position.rules().strategic.factor.rule));
        }
        let mut rules: Vec<_> =
            party.members.iter().flat_map(|member| member.allowance.rules.iter().copied()).collect();
        if party.kind == Kind::Overrun || party.kind.is_one_step() {
            rules.extend(own.iter().flat_map(|(_, found)| party.judge(&found.way.path).rules));
            return rules;
        }
        for from in own.iter().map(|&(&hex, _)| hex).chain([party.start]) {
            for (_, to) in party.position.map().neighbours(from).filter(|&(_, to)| to != party.start) {
                let entered_from = |found: &Destination| *found.way.path.iter().nth_back(1).unwrap_or(&party.start);
                if self.hexes.get(&to).is_none_or(|found| entered_from(found) == from) {
                    rules.extend(party.figures_for(from, to));
                }
            }
        }
        rules
    }
}

fn listable_reach<'a>(party: &Party<'_>, scout: &'a mut Scout) -> Result<&'a Reach, TooLarge> {
    let reach = scout.reach(party);
    let steps: usize =
        reach.ends().iter().map(|end| party.position.map().distance(party.start, end.hex) as usize).sum();
    if steps > MAX_STEPS { Err(TooLarge(MAX_STEPS)) } else { Ok(reach) }
}

/// Why no first step can be taken: one refusal for each different reason.
fn hemmed_in(party: &Party<'_>) -> Vec<Refusal> {
    let neighbours = party.position.map().neighbours(party.start);
    let mut refusals: Vec<_> = neighbours.flat_map(|(_, to)| party.judge(&[to]).refusals).collect();
    refusals.sort_by_key(|refusal| refusal.reason);
    refusals.dedup_by_key(|refusal| refusal.reason);
    refusals
}

/// The ways open to some units by one kind of move.
#[derive(Clone, Debug)]
pub struct LegalMove {
    pub units: Vec<UnitId>,
    pub ways: Vec<Way>,
}

/// The moves of a stack. With no units, those of each unit whose phase it is, and the overruns of each stack.
pub fn legal_moves(
    state: &GameState,
    scout: &mut Scout,
    units: &[UnitId],
    kind: Option<Kind>,
) -> Result<Vec<LegalMove>, TooLarge> {
    let mut moves = Vec::new();
    let mut count = 0;
    for (units, kind) in movers(state, units, kind) {
        for party in state.kinds(&units, kind).into_iter().filter_map(|kind| state.party(&units, kind).ok()) {
            let reach = listable_reach(&party, scout)?;
            count += reach.ends().len();
            if count > MAX_MOVES {
                return Err(TooLarge(MAX_MOVES));
            }
            let ways = reach.ends().iter().map(|&end| Way::to(end, reach, party.kind)).collect();
            moves.push(LegalMove { units: units.clone(), ways });
        }
    }
    Ok(moves)
}

fn movers(state: &GameState, units: &[UnitId], kind: Option<Kind>) -> Vec<(Vec<UnitId>, Option<Kind>)> {
    if !units.is_empty() {
        return vec![(units.to_vec(), kind)];
    }
    let side = state.position().phase().side();
    let mut movers: Vec<_> = state.position().deployed(side).map(|(id, ..)| (vec![id], kind)).collect();
    if kind.is_none_or(|kind| kind == Kind::Overrun) {
        let stacks = state.overrunning_stacks(side).into_iter().flatten().filter(|stack| stack.len() > 1);
        movers.extend(stacks.map(|stack| (stack, Some(Kind::Overrun))));
    }
    movers
}
