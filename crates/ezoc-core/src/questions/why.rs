//! The cheapest way to a hex, or what is in the way and what else would do it.

use super::Ruling;
use crate::game::{Foresight, GameState};
use crate::movement::{Judgement, Kind, Refusal};
use crate::rules::RuleId;
use crate::search::{End, LongWay, Obstacles, Reach, Scout, obstacles};
use crate::{Hex, Mp, Phase, Stage, UnitId};

/// A legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Way {
    pub kind: Kind,
    pub cost: Mp,
    /// The hexes entered.
    pub path: Vec<Hex>,
}

impl Way {
    pub(super) fn to(end: End, reach: &Reach, kind: Kind) -> Self {
        Self { kind, cost: end.cost, path: reach.path(end) }
    }
}

fn way_by(state: &GameState, scout: &mut Scout, units: &[UnitId], goal: Hex, kind: Kind) -> Option<Way> {
    let reach = scout.reach(&state.party(units, kind).ok()?);
    Some(Way::to(reach.end(goal)?, reach, kind))
}

/// The cheapest way to a hex by the kind asked for, or else by the plainest that has one.
pub fn best_way(state: &GameState, scout: &mut Scout, units: &[UnitId], goal: Hex, kind: Option<Kind>) -> Option<Way> {
    state.kinds(units, kind).into_iter().find_map(|kind| way_by(state, scout, units, goal, kind))
}

/// A way that breaks no rule, but costs more than the units have.
#[derive(Clone, Debug)]
pub struct Detour {
    pub path: Vec<Hex>,
    pub cost: Mp,
    pub short: Mp,
    /// False if a cheaper one has not been ruled out.
    pub is_cheapest: bool,
}

/// What keeps units from a hex.
#[derive(Clone, Debug)]
pub struct Barred {
    pub kind: Kind,
    /// The way that the refusals are about.
    pub path: Vec<Hex>,
    pub refusals: Vec<Refusal>,
    pub detour: Option<Detour>,
    /// The figures that the answer rests on.
    pub rules: Vec<RuleId>,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Open(Box<Ruling>),
    Barred(Barred),
}

/// Another kind of move, or another phase, that gets there.
#[derive(Clone, Debug)]
pub struct Alternative {
    pub phase: Phase,
    pub next_turn: bool,
    pub way: Way,
}

#[derive(Clone, Debug)]
pub struct Why {
    pub units: Vec<UnitId>,
    pub goal: Hex,
    /// The kind of move asked about.
    pub asked: Option<Kind>,
    pub finding: Finding,
    pub alternatives: Vec<Alternative>,
    /// The units that cannot use their side's later phase, as they have had their move this turn.
    pub spent: Vec<UnitId>,
}

impl Why {
    pub fn new(
        state: &GameState,
        scout: &mut Scout,
        units: &[UnitId],
        goal: Hex,
        asked: Option<Kind>,
        foresight: Foresight,
    ) -> Self {
        let phase = state.position().phase();
        let best = best_way(state, scout, units, goal, asked);
        let finding = match &best {
            Some(way) => Finding::Open(Box::new(Ruling::new(state, units, &way.path, Some(way.kind)))),
            None => Finding::Barred(Barred::new(state, scout, units, goal, asked)),
        };
        let mut why = Self { units: units.to_vec(), goal, asked, finding, alternatives: Vec::new(), spent: Vec::new() };
        for kind in state.kinds(units, None) {
            if best.as_ref().is_none_or(|best| best.kind != kind)
                && let Some(way) = way_by(state, scout, units, goal, kind)
            {
                why.alternatives.push(Alternative { phase, next_turn: false, way });
            }
        }
        if best.is_none() && why.alternatives.is_empty() {
            why.try_other_phases(state, scout, foresight);
        }
        why
    }

    fn try_other_phases(&mut self, state: &GameState, scout: &mut Scout, foresight: Foresight) {
        let side = state.position().unit(self.units[0]).side;
        let phases = [Stage::Movement.phase(side), Stage::Motorized.phase(side)];
        for phase in phases.into_iter().filter(|&phase| phase != state.position().phase()) {
            let next_turn = state.is_past(phase);
            if state.clock().over || (next_turn && state.is_last_turn()) {
                continue;
            }
            let then = state.projected(phase, foresight);
            // Another weather would cost the scout the tables that it keeps for this one.
            let same_weather = then.position().turn_weather() == state.position().turn_weather();
            let scout = if same_weather { &mut *scout } else { &mut Scout::default() };
            if let Some(way) = best_way(&then, scout, &self.units, self.goal, None) {
                self.alternatives.push(Alternative { phase, next_turn, way });
            }
            self.spent.extend(self.units.iter().filter(|&&id| then.history_of(id).moved_this_turn));
        }
    }
}

impl Barred {
    pub fn new(state: &GameState, scout: &mut Scout, units: &[UnitId], goal: Hex, asked: Option<Kind>) -> Self {
        let enemy = state.position().unit(units[0]).side.enemy();
        let kinds = state.kinds(units, asked);
        let is_target = state.position().is_held_by(goal, enemy) && kinds.contains(&Kind::Overrun);
        let kind = if is_target { Kind::Overrun } else { kinds[0] };
        let Obstacles { blocked, too_far } = match state.party(units, kind) {
            Ok(party) => obstacles(&party, scout, goal),
            barred => Obstacles { blocked: Some((Vec::new(), Judgement::of(kind, barred, &[]))), too_far: None },
        };
        let mut barred = Self { kind, path: Vec::new(), refusals: Vec::new(), detour: None, rules: Vec::new() };
        if let Some(LongWay { path, judgement, short, is_cheapest }) = too_far {
            barred.detour = Some(Detour { path: path.clone(), cost: judgement.cost(), short, is_cheapest });
            barred.blame(path, judgement);
        }
        // A rule in the way explains more than a lack of MP does.
        if let Some((path, judgement)) = blocked {
            barred.blame(path, judgement);
        }
        barred
    }

    fn blame(&mut self, path: Vec<Hex>, judgement: Judgement) {
        self.path = path;
        self.refusals = judgement.refusals;
        self.rules.extend(judgement.rules);
    }
}
