//! Cuts a log into phases, which it does not name.
//!
//! Each drag is more or less at home in each phase, and each change of phase has a price. The proposal is
//! the cheapest reading of the whole log. Every reading that costs little more stays *possible*, and a move
//! that is legal in one of those is never called illegal.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use enum_map::EnumMap;
use enumset::EnumSet;
use ezoc_core::rules::Rules;
use ezoc_core::{Named, Phase, PhaseRun, Stage};

use crate::legs::LogStep;
use crate::plan::Known;
use crate::weights::{self, MARGIN, Weighed};

/// The cost of what cannot be. Three of them still add up without overflow.
const NEVER: u32 = u32::MAX / 4;
/// How many readings that end in one phase are carried from step to step.
const KEPT: usize = 6;

/// The player's word on one step. It says nothing of any other.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub phase: Phase,
    /// The same correction covers the step before, so no phase begins here.
    goes_on: bool,
}

fn pins(steps: &[LogStep], runs: &[PhaseRun]) -> Vec<Option<Pin>> {
    let mut pins = vec![None; steps.len()];
    for run in runs {
        let first = steps.partition_point(|step| step.number < *run.steps.start());
        for at in (first..steps.len()).take_while(|&at| run.steps.contains(&steps[at].number)) {
            pins[at] = Some(Pin { phase: run.phase, goes_on: at > first });
        }
    }
    pins
}

/// The phases that are known, each by the step that it begins with.
pub(crate) struct Anchors {
    pub phases: BTreeMap<usize, Phase>,
    /// The player set them, so no main phase lies between two of them.
    pub are_given: bool,
    /// For each step, the correction that covers it.
    pub pins: Vec<Option<Pin>>,
}

impl Anchors {
    /// Those that the player has set or, if they have set none, those that the log announces.
    pub fn new(steps: &[LogStep], known: &Known) -> Self {
        let given = &known.phases;
        let mut phases = BTreeMap::new();
        for (&number, &phase) in given {
            let at = steps.partition_point(|step| step.number < number);
            if at < steps.len() {
                phases.insert(at, phase);
            }
        }
        if given.is_empty() {
            for at in 0..steps.len() {
                let last = phases.values().next_back().copied();
                // A phase announced twice over has not begun again.
                if let Some(phase) = announced(&steps[at..], last).filter(|&phase| Some(phase) != last) {
                    phases.insert(at, phase);
                }
            }
        }
        let pins = pins(steps, if given.is_empty() { &known.corrected_phases } else { &[] });
        phases.retain(|&at, phase| pins[at].is_none_or(|pin| pin.phase == *phase && !pin.goes_on));
        Self { phases, are_given: !given.is_empty(), pins }
    }

    /// The phases that each step may be in.
    fn allowed(&self) -> Vec<EnumSet<Phase>> {
        let mut allowed = Vec::new();
        let mut anchor = None;
        for (at, pin) in self.pins.iter().enumerate() {
            anchor = self.phases.get_key_value(&at).or(anchor);
            // An announcement says nothing of what follows a correction that gainsays it.
            anchor.take_if(|(_, phase)| pin.is_some_and(|pin| pin.phase != **phase));
            allowed.push(match (pin, anchor) {
                (Some(pin), _) => EnumSet::only(pin.phase),
                (None, Some((&start, &first))) => self.allowed_after(start, first, at),
                (None, None) => EnumSet::all(),
            });
        }
        allowed
    }

    /// A player need not set the reactions and combats between their phases.
    fn allowed_after(&self, start: usize, first: Phase, at: usize) -> EnumSet<Phase> {
        let next_anchor = self.phases.range(at + 1..).next().map(|(_, &phase)| phase);
        let following = Phase::ALL.iter().copied().cycle().skip(first.index() + 1).take(Phase::ALL.len() - 1);
        let may_follow =
            |&phase: &Phase| start < at && Some(phase) != next_anchor && !(self.are_given && phase.is_main());
        following.take_while(may_follow).chain([first]).collect()
    }
}

/// The phase that the first of these steps announces. If it names no side, that is whoever moves next.
fn announced(steps: &[LogStep], last: Option<Phase>) -> Option<Phase> {
    let cue = steps[0].cues.phase?;
    let side = cue.side.or_else(|| {
        if cue.stage == Stage::Combat {
            return last.map(Phase::attacker);
        }
        let until_next = steps[1..].iter().take_while(|step| step.cues.phase.is_none());
        steps[..1].iter().chain(until_next).find_map(|step| Some(step.legs.first()?.side()))
    })?;
    Some(cue.stage.phase(side))
}

/// What the cheapest reading makes of a step.
#[derive(Clone, Copy)]
pub(crate) struct Proposal {
    pub phase: Phase,
    pub begins_here: bool,
}

/// A reading of the log up to some step.
#[derive(Clone, Copy)]
struct Candidate {
    cost: u32,
    phase: Phase,
    /// The step at which that phase began.
    since: usize,
    /// Which candidate of the step before it goes on from.
    parent: usize,
}

pub(crate) struct Cutter<'a> {
    steps: Vec<Weighed<'a>>,
    allowed: Vec<EnumSet<Phase>>,
    anchors: &'a Anchors,
}

impl<'a> Cutter<'a> {
    pub fn new(steps: &'a [LogStep], anchors: &'a Anchors, rules: &Rules) -> Self {
        Self {
            allowed: anchors.allowed(),
            steps: steps.iter().map(|step| Weighed::new(step, rules)).collect(),
            anchors,
        }
    }

    fn is_anchored(&self, at: usize) -> bool {
        self.anchors.phases.contains_key(&at)
    }

    fn price(&self, from: Phase, to: Phase, at: usize) -> u32 {
        if self.is_anchored(at) { 0 } else { weights::change(from, to, self.steps[at].step) }
    }

    /// The cheapest reading, step by step.
    pub fn propose(&self) -> Vec<Proposal> {
        let mut candidates: Vec<Vec<Candidate>> = Vec::new();
        for at in 0..self.steps.len() {
            let earlier = candidates.last().map_or(&[][..], Vec::as_slice);
            let here = self.allowed[at].iter().flat_map(|phase| self.ending_in(phase, at, earlier)).collect();
            candidates.push(here);
        }
        let cheapest = |last: &Vec<Candidate>| (0..last.len()).min_by_key(|&at| last[at].cost);
        let mut chosen = candidates.last().and_then(cheapest).unwrap_or(0);
        let mut proposals = Vec::new();
        for (at, here) in candidates.iter().enumerate().rev() {
            proposals.push(Proposal { phase: here[chosen].phase, begins_here: here[chosen].since == at });
            chosen = here[chosen].parent;
        }
        proposals.reverse();
        proposals
    }

    /// The best readings that have a step in a phase: it goes on, or it begins here.
    fn ending_in(&self, phase: Phase, at: usize, earlier: &[Candidate]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (parent, &from) in earlier.iter().enumerate() {
            if from.phase == phase && !self.is_anchored(at) {
                candidates.push(Candidate { parent, ..from });
            }
        }
        let changes =
            earlier.iter().enumerate().map(|(parent, from)| (from.cost + self.price(from.phase, phase, at), parent));
        let (cost, parent) = changes.min().unwrap_or((weights::opening(phase), 0));
        if self.anchors.pins[at].is_none_or(|pin| !pin.goes_on) {
            candidates.push(Candidate { cost, phase, since: at, parent });
        }
        for candidate in &mut candidates {
            candidate.cost += self.steps[at].cost(phase, Some(candidate.since));
        }
        // A dearer reading may yet win if its phase began later, as fewer units have moved in it.
        candidates.sort_by_key(|candidate| (candidate.cost, Reverse(candidate.since)));
        candidates.dedup_by(|dearer, cheaper| dearer.since <= cheaper.since);
        candidates.truncate(KEPT);
        candidates
    }

    /// For each step, the phases that it is in under some reading nearly as cheap as the best.
    pub fn possible(&self) -> Vec<EnumSet<Phase>> {
        let count = self.steps.len();
        let own = |at: usize, phase: Phase| {
            if self.allowed[at].contains(phase) { self.steps[at].cost(phase, None) } else { NEVER }
        };
        let link = |from: Phase, to: Phase, at: usize| if from == to { 0 } else { self.price(from, to, at) };
        // The least that the steps before one can cost, and those after it, if it is in each phase.
        let mut before = vec![EnumMap::<Phase, u32>::default(); count];
        let mut after = before.clone();
        for at in 1..count {
            before[at] = EnumMap::from_fn(|phase| {
                least(|from| before[at - 1][from] + own(at - 1, from) + link(from, phase, at))
            });
        }
        for at in (1..count).rev() {
            after[at - 1] = EnumMap::from_fn(|phase| least(|to| after[at][to] + own(at, to) + link(phase, to, at)));
        }
        let within_margin = |at: usize| {
            let total = |phase: Phase| before[at][phase] + own(at, phase) + after[at][phase];
            let best = least(total);
            self.allowed[at].iter().filter(|&phase| total(phase) <= best + MARGIN).collect()
        };
        (0..count).map(within_margin).collect()
    }
}

fn least(cost: impl Fn(Phase) -> u32) -> u32 {
    Phase::ALL.iter().map(|&phase| cost(phase)).min().unwrap_or(0).min(NEVER)
}
