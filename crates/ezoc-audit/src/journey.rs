//! One unit's drags in one phase, and the other phases that they could belong to.

use std::ops::Range;

use ezoc_core::game::UnitHistory;
use ezoc_core::{Field, Hex, Map, Named, Phase, Position, Side, Stage, Status, Toggle};

use crate::claim::{Claim, Mover};
use crate::legs::Leg;
use crate::plan::Plan;

/// The most drags of one move between which a change of phase is tried.
const MOST_CUTS: usize = 16;
/// How many phases back a doubt about the phase can still bear on activations and the like.
const PHASES_THAT_BEAR: usize = 3;

/// Some of a claim's drops, and their phase.
#[derive(Clone)]
pub(crate) struct Run {
    pub phase: Phase,
    pub drops: Range<usize>,
}

/// One way to share a claim's drops out among phases.
pub(crate) type Timing = Vec<Run>;

pub(crate) struct Journey<'a> {
    /// Never empty, once it is under way.
    pub legs: Vec<&'a Leg>,
    /// Where it goes on from: its start, or the hex that it last overran.
    pub mover: Mover,
    /// How many legs that accounts for, and the path through them.
    pub done: usize,
    pub path: Vec<Hex>,
}

impl<'a> Journey<'a> {
    /// A unit about to make this drag. `is_activated` is what the audit has inferred in this turn, and
    /// `attack` its strength when the phase began.
    pub fn starting_with(leg: &Leg, phase: Phase, is_activated: bool, attack: u16) -> Self {
        let drag = &leg.drag;
        let mut mover = Mover {
            id: drag.id,
            unit: drag.unit.clone(),
            history: UnitHistory::default(),
            reading: drag.reading.clone(),
            unsure: drag.unsure,
        };
        // The marker matters only in the phase that an activated unit must sit out.
        let is_marked = drag.unsure.contains(Status::Activated) && phase == Phase::SovietMovement;
        mover.unit.status.set(Status::Activated, is_marked || is_activated);
        mover.unsure.set(Status::Activated, is_marked && !is_activated);
        // It may have been flipped for its loss in an overrun before it was dragged into the hex.
        mover.unit.full.attack = mover.unit.full.attack.max(attack);
        mover.unit.began = mover.unit.hex;
        Self { legs: Vec::new(), mover, done: 0, path: Vec::new() }
    }

    pub fn first_leg(&self) -> &'a Leg {
        self.legs[0]
    }

    pub fn last_leg(&self) -> &'a Leg {
        self.legs[self.legs.len() - 1]
    }

    /// The legs that no overrun accounts for.
    pub fn rest(&self) -> &[&'a Leg] {
        &self.legs[self.done..]
    }

    pub fn legs_before(&self, step: usize) -> usize {
        self.legs.partition_point(|leg| leg.step < step)
    }

    pub fn hex_before(&self, step: usize) -> Hex {
        self.legs[..self.legs_before(step)].last().map_or(self.first_leg().from, |leg| leg.to)
    }

    /// Its first leg from a step on.
    pub fn next_leg(&self, step: usize) -> Option<&'a Leg> {
        self.legs.get(self.legs_before(step)).copied()
    }

    pub fn could_overrun(&self, target: Hex, position: &Position) -> bool {
        let unit = &self.mover.unit;
        let is_able = self.mover.reading.doubts(Field::Class) || position.rules().may_overrun(unit, position.weather());
        is_able && unit.side == position.phase().side() && unit.hex != Some(target)
    }

    /// The step in which it goes into a hex that it stands beside, if that is its next leg.
    pub fn enters_from_beside(&self, target: Hex, step: usize, map: &Map) -> Option<usize> {
        let leg = self.next_leg(step)?;
        (leg.to == target && map.distance(self.hex_before(step), target) == 1).then_some(leg.step)
    }

    pub fn has_overrun(&self) -> bool {
        self.mover.history.moving.is_some()
    }

    /// The other phases that an overrun at this step could be in, or be an advance in.
    pub fn overrun_timings(&self, claim: &Claim, plan: &Plan, map: &Map, step: usize, now: Phase) -> Vec<Timing> {
        // An advance after combat is one hex long.
        let may_be_advance =
            self.rest().iter().any(|leg| leg.to == claim.goal() && map.distance(leg.from, leg.to) == 1);
        let suits =
            |&phase: &Phase| phase != now && phase.side() == claim.side() && (may_be_advance || phase.is_main());
        plan.possible[step].iter().filter(suits).map(|phase| vec![Run { phase, drops: 0..claim.drops.len() }]).collect()
    }

    /// The log's numbers for the first and last step whose phase bears on this move.
    pub fn steps_that_bear(&self, plan: &Plan, segment: usize) -> [usize; 2] {
        let own = [self.first_leg().step, self.last_leg().step];
        let all = [first_that_bears(plan, segment), plan.segments[segment].steps.end - 1];
        let is_torn = earlier_drags_are_torn(plan, segment, self.mover.unit.side);
        (if is_torn { all } else { own }).map(|at| plan.steps[at].number)
    }

    /// The other ways to share the rest of the drags out among phases, those with no combat first.
    pub fn timings(&self, plan: &Plan, segment: usize) -> Vec<Timing> {
        let legs = self.rest();
        let side = self.mover.unit.side;
        let mut timings = Vec::new();
        for phase in phases_for(legs, plan) {
            if phase != plan.segments[segment].phase || earlier_drags_are_torn(plan, segment, side) {
                timings.push(vec![Run { phase, drops: 0..legs.len() }]);
            }
        }
        for cut in (1..legs.len()).rev().take(MOST_CUTS) {
            let may_be_new_turn = enemy_may_have_moved(plan, legs[cut - 1].step..legs[cut].step, side);
            for first in phases_for(&legs[..cut], plan) {
                for second in phases_for(&legs[cut..], plan).filter(|&second| may_be_new_turn || first < second) {
                    timings
                        .push(vec![Run { phase: first, drops: 0..cut }, Run { phase: second, drops: cut..legs.len() }]);
                }
            }
        }
        timings.sort_by_key(|timing| timing.iter().any(|run| Stage::of(run.phase) == Stage::Combat));
        timings
    }
}

/// The phases that all these legs could be in.
fn phases_for(legs: &[&Leg], plan: &Plan) -> impl Iterator<Item = Phase> {
    let suits = |phase: Phase, leg: &Leg| {
        let takes_part = if Stage::of(phase) == Stage::Combat { leg.fights(phase) } else { phase.side() == leg.side() };
        takes_part && plan.possible[leg.step].contains(phase)
    };
    Phase::ALL.iter().copied().filter(move |&phase| legs.iter().all(|leg| suits(phase, leg)))
}

/// Whether some drag of this turn could be in either of a side's main phases. Activations and the like rest on it.
fn earlier_drags_are_torn(plan: &Plan, segment: usize, side: Side) -> bool {
    plan.torn_before[plan.segments[segment].steps.end][side] > plan.torn_before[first_that_bears(plan, segment)][side]
}

fn first_that_bears(plan: &Plan, segment: usize) -> usize {
    plan.segments[segment.saturating_sub(PHASES_THAT_BEAR)].steps.start
}

/// Whether the enemy may have had their turn in these steps.
fn enemy_may_have_moved(plan: &Plan, steps: Range<usize>, side: Side) -> bool {
    let mut phases = steps.filter(|&step| !plan.steps[step].legs.is_empty()).flat_map(|step| plan.possible[step]);
    phases.any(|phase| phase.is_main() && phase.side() != side)
}
