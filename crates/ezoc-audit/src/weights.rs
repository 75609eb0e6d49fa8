//! How odd each drag is in each phase, and what a change of phase costs. Only the ratios matter.

use enum_map::EnumMap;
use ezoc_core::movement::{Kind, allowance};
use ezoc_core::rules::Rules;
use ezoc_core::{Class, Field, Named, Phase, Stage, Status, TurnWeather, Unit};

use crate::legs::{Leg, LogStep};

/// A drag by the side that is not moving, and one by a unit that has no business in the phase.
const INTRUDER: u32 = 80;
const MISFIT: u32 = 60;
/// The same where its class is only a guess.
const GUESSED_MISFIT: u32 = MISFIT / 3;
/// Things that happen, but less often than an ordinary move. Each is well below a change of phase, so that
/// one alone never decides.
const COMBAT_RESULT: u32 = 4;
const UNMARKED_ACTIVATION: u32 = 9;
const REACTION: u32 = 10;
const RETREAT_FROM_OVERRUN: u32 = 10;
/// Most dice are rolled in combat, though an overrun takes one too.
const ROLL_OUTSIDE_COMBAT: u32 = 7;
/// A unit that goes on after others have moved is likely to be in a later phase.
const RESUMED_MOVE: u32 = 12;

/// A single drag past a full allowance: roads and railways carry it far.
const LONG_DRAG: u32 = 3;
const PAST_ALLOWANCE: u32 = 12;
/// A second drag past the allowance is likelier to be the next phase's.
const SECOND_DRAG_PAST_ALLOWANCE: u32 = NEXT_PHASE + 5;
const TWICE_THE_ALLOWANCE: u32 = 30;

/// A new phase where the log shows that one ends, and where it does not.
const SIGNALLED_PHASE: u32 = 2;
const NEXT_PHASE: u32 = 20;
/// A phase in the other side's half of the turn, and one a whole turn later.
const NEXT_HALF: u32 = 50;
const NEXT_TURN: u32 = 300;
/// A log most often opens with a side's first phase, and seldom with a reaction or a combat.
const OPENS_MIDWAY: u32 = 10;
const OPENS_WITH_A_RESPONSE: u32 = 15;

/// Enough for one slip of the player's, but not for passing the turn to the other side and back.
pub(crate) const MARGIN: u32 = 95;

pub(crate) fn opening(phase: Phase) -> u32 {
    match phase {
        Phase::AxisMovement | Phase::SovietMotorized => 0,
        _ if phase.is_main() => OPENS_MIDWAY,
        _ => OPENS_WITH_A_RESPONSE,
    }
}

/// The price of beginning a phase at a step.
pub(crate) fn change(from: Phase, to: Phase, step: &LogStep) -> u32 {
    let phases = Phase::ALL.len();
    let skipped = ((to.index() + phases - from.index() - 1) % phases) as u32;
    if from.attacker() != to.attacker() {
        NEXT_HALF + skipped + if to.is_main() { 0 } else { NEXT_PHASE }
    } else if to <= from {
        NEXT_TURN
    } else if step.cues.ends {
        SIGNALLED_PHASE + skipped
    } else {
        NEXT_PHASE + skipped
    }
}

/// How one drag sits in one phase.
#[derive(Clone, Copy)]
struct Fit {
    cost: u32,
    /// The unit's allowance in hexes; `None` where nothing limits it, or it is not known.
    range: Option<u32>,
}

/// A step, with how each of its drags sits in each phase.
pub(crate) struct Weighed<'a> {
    pub step: &'a LogStep,
    fits: Vec<EnumMap<Phase, Fit>>,
}

impl<'a> Weighed<'a> {
    pub fn new(step: &'a LogStep, rules: &Rules) -> Self {
        Self { step, fits: step.legs.iter().map(|leg| EnumMap::from_fn(|phase| fit(leg, phase, rules))).collect() }
    }

    /// What the step costs in a phase. With `since`, what its units have done from that step on counts too.
    pub fn cost(&self, phase: Phase, since: Option<usize>) -> u32 {
        let legs = self.step.legs.iter().zip(&self.fits);
        let costs = legs
            .map(|(leg, fits)| fits[phase].cost + since.map_or(0, |since| trail_cost(leg, phase, fits[phase], since)));
        // A stack is one decision, however many units it holds.
        let drags = costs.max().unwrap_or(0);
        if self.step.cues.rolled && Stage::of(phase) != Stage::Combat { drags + ROLL_OUTSIDE_COMBAT } else { drags }
    }
}

fn fit(leg: &Leg, phase: Phase, rules: &Rules) -> Fit {
    let unit = &leg.drag.unit;
    let unlimited = |cost: u32| Fit { cost, range: None };
    let moving = |unit: &Unit, cost: u32| {
        let kind = Kind::candidates(unit.class, phase)[0];
        let points = allowance(rules, unit, kind, phase, TurnWeather::default()).ok()?.points;
        Some(Fit { cost, range: (!leg.drag.reading.doubts(Field::Ma)).then_some((points.halves() / 2).max(1)) })
    };
    if Stage::of(phase) == Stage::Combat {
        return unlimited(if leg.fights(phase) { COMBAT_RESULT } else { INTRUDER });
    }
    if unit.side != phase.side() {
        return unlimited(if leg.flees_overrun && phase.is_main() { RETREAT_FROM_OVERRUN } else { INTRUDER });
    }
    if let Some(fit) = moving(unit, if phase.is_main() { 0 } else { REACTION }) {
        return fit;
    }
    if phase == Phase::SovietMotorized && leg.is_led {
        let activated = Unit { status: unit.status | Status::Activated, ..unit.clone() };
        let is_marked = leg.drag.unsure.contains(Status::Activated);
        if let Some(fit) = moving(&activated, if is_marked { 0 } else { UNMARKED_ACTIVATION }) {
            return fit;
        }
    }
    unlimited(if leg.drag.reading.doubts(Field::Class) { GUESSED_MISFIT } else { MISFIT })
}

/// How odd a unit's drags since a step are, taken as one move.
fn trail_cost(leg: &Leg, phase: Phase, fit: Fit, since: usize) -> u32 {
    let trail = &leg.trail[leg.trail.partition_point(|stretch| stretch.step < since)..];
    let hexes: u32 = trail.iter().map(|stretch| stretch.hexes).sum();
    let is_resumed = Stage::of(phase) != Stage::Combat && trail.iter().any(|stretch| stretch.then_paused);
    let pause = if is_resumed { RESUMED_MOVE } else { 0 };
    let Some(range) = fit.range.filter(|&range| hexes > range) else { return pause };
    let has_full_allowance = phase == Phase::AxisMovement
        || (Stage::of(phase) == Stage::Movement && range >= u32::from(leg.drag.unit.full.ma));
    // A rail move is far longer than any allowance, in however many drags.
    let may_be_by_rail = Stage::of(phase) == Stage::Movement
        && leg.drag.unit.class != Class::Motorized
        && trail.iter().all(|stretch| stretch.on_track);
    let excess = if (has_full_allowance && trail.len() == 1) || may_be_by_rail {
        LONG_DRAG
    } else if hexes > 2 * range {
        TWICE_THE_ALLOWANCE
    } else if trail.len() > 1 {
        SECOND_DRAG_PAST_ALLOWANCE
    } else {
        PAST_ALLOWANCE
    };
    pause + excess
}
