//! The phase and the weather of each step of a log, and how each is known.

use std::collections::BTreeMap;
use std::ops::Range;

use enum_map::EnumMap;
use enumset::EnumSet;
use ezoc_core::{Phase, PhaseRun, Side, Stage, TurnWeather, Weather, named};
use ezoc_vassal::Log;

use crate::cues::{Cues, PhaseCue};
use crate::legs::{LogStep, survey};
use crate::phases::{Anchors, Cutter, Proposal};
use crate::replay::Replay;
use crate::weather::{StepWeather, Weathers};

named! {
    /// How a phase or a weather is known.
    #[non_exhaustive]
    pub enum Source: "source" {
        /// The player set or confirmed it:
        Given = "given",
        /// The log announces it:
        Stated = "stated",
        /// It is a guess:
        Inferred = "inferred",
    }
}

/// What the player knows of a log. Steps go by the log's own numbers.
#[derive(Clone, Debug, Default)]
pub struct Known {
    pub phases: BTreeMap<usize, Phase>,
    pub weather: BTreeMap<usize, Weather>,
    pub storm: bool,
    pub lingering_mud: bool,
    /// Corrections, which leave the guesses round them as guesses. `phases` and `weather` go before them.
    pub corrected_phases: Vec<PhaseRun>,
    pub corrected_weather: BTreeMap<usize, TurnWeather>,
    /// The proposal is right, so no move is excused by another reading.
    pub confirmed: bool,
}

impl Known {
    pub(crate) fn source(&self, unconfirmed: Source) -> Source {
        if self.confirmed { Source::Given } else { unconfirmed }
    }
}

/// A run of steps that is taken for one phase.
pub(crate) struct Segment {
    pub phase: Phase,
    /// The log's number for the first.
    pub first_step: usize,
    pub source: Source,
    /// Their places among the steps that stand.
    pub steps: Range<usize>,
}

/// Some steps whose drags are all judged in one phase and one weather.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    /// The log's numbers for the first and the last.
    pub steps: [usize; 2],
    pub phase: Phase,
    pub source: Source,
    pub weather: StepWeather,
}

impl Period {
    /// Whether its phase or its weather is a guess.
    pub fn is_inferred(&self) -> bool {
        self.source == Source::Inferred || self.weather.source == Source::Inferred
    }
}

pub struct Plan {
    pub(crate) segments: Vec<Segment>,
    pub(crate) steps: Vec<LogStep>,
    /// For each step, the phases that it may be in.
    pub(crate) possible: Vec<EnumSet<Phase>>,
    /// For each step, how many before it have a drag that could be in either main phase of each side.
    pub(crate) torn_before: Vec<EnumMap<Side, usize>>,
    /// The same log, cut wherever what is known of its drags changes.
    pub periods: Vec<Period>,
    /// What follows the log's last step. A save has nothing else.
    pub next: Period,
    weathers: Weathers,
}

impl Plan {
    pub fn new(log: &Log, replay: &Replay, known: Known) -> Self {
        let start = Cues::of(&log.start, &replay.sightings.start.markers);
        let mut steps = survey(log, replay.clone());
        // A tracker that the log never moves may be one that the players do not use.
        let is_tracked =
            log.steps.iter().zip(&steps).any(|(raw, step)| !raw.trackers.is_empty() && step.cues.phase.is_some());
        if let Some(first) = steps.first_mut().filter(|_| is_tracked && !log.start.trackers.is_empty()) {
            first.cues.phase = first.cues.phase.or(start.phase);
        }
        let anchors = Anchors::new(&steps, &known);
        let cutter = Cutter::new(&steps, &anchors, replay.position().rules());
        let proposals = cutter.propose();
        let mut possible = if known.confirmed { vec![EnumSet::empty(); steps.len()] } else { cutter.possible() };
        for (phases, proposal) in possible.iter_mut().zip(&proposals) {
            phases.insert(proposal.phase);
        }
        let segments = segments(&steps, &proposals, &anchors, &known);
        let opening = start.weather.map_or(replay.position().weather(), |cue| cue.weather);
        let weathers = Weathers::new(&steps, &segments, opening, &known);
        let periods = periods(&segments, &steps, &anchors, &weathers, log.length);
        let after = log.length + 1;
        let (phase, source) = match known.corrected_phases.iter().find(|run| run.steps.contains(&after)) {
            Some(run) => (run.phase, Source::Given),
            None => next_phase(segments.last(), &steps, start.phase, replay.position().phase()),
        };
        let next = Period { steps: [after; 2], phase, source, weather: weathers.at(after) };
        Self { torn_before: torn_before(&steps, &possible), segments, steps, possible, periods, next, weathers }
    }

    /// The weather at one of the log's steps, by its number.
    pub fn weather_at(&self, number: usize) -> StepWeather {
        self.weathers.at(number)
    }

    /// The period of a step, by its number. A log's start goes with its first step.
    pub fn period_at(&self, number: usize) -> Period {
        let mut periods = self.periods.iter().copied();
        periods.find(|period| number <= period.steps[1]).unwrap_or(self.next)
    }

    /// For each turn that opens in the log, how many steps stand before its first drag.
    pub fn turn_openings(&self) -> Vec<usize> {
        let mut openings = Vec::new();
        let mut last = None;
        for segment in &self.segments {
            if segment.phase == Phase::AxisMovement || last.is_some_and(|last| last > segment.phase) {
                let first_drag = segment.steps.clone().find(|&at| !self.steps[at].legs.is_empty());
                openings.push(first_drag.unwrap_or(segment.steps.end));
            }
            last = Some(segment.phase);
        }
        openings
    }
}

/// The phase in which play goes on after a log, or in a save.
fn next_phase(last: Option<&Segment>, steps: &[LogStep], tracked: Option<PhaseCue>, default: Phase) -> (Phase, Source) {
    let Some(last) = last else {
        // A tracker that nobody is seen to move may be one that the players do not use.
        return (tracked.and_then(|cue| Some(cue.stage.phase(cue.side?))).unwrap_or(default), Source::Inferred);
    };
    if last.source == Source::Stated && steps[last.steps.clone()].iter().all(|step| step.legs.is_empty()) {
        return (last.phase, Source::Stated);
    }
    (Stage::main_phases(last.phase.attacker().enemy())[0], Source::Inferred)
}

fn torn_before(steps: &[LogStep], possible: &[EnumSet<Phase>]) -> Vec<EnumMap<Side, usize>> {
    let mut so_far = EnumMap::<Side, usize>::default();
    let mut counts = vec![so_far];
    for (step, phases) in steps.iter().zip(possible) {
        for (side, count) in &mut so_far {
            let is_torn = Stage::main_phases(side).iter().all(|&phase| phases.contains(phase));
            *count += usize::from(is_torn && !step.legs.is_empty());
        }
        counts.push(so_far);
    }
    counts
}

fn periods(
    segments: &[Segment],
    steps: &[LogStep],
    anchors: &Anchors,
    weathers: &Weathers,
    length: usize,
) -> Vec<Period> {
    let mut periods: Vec<Period> = Vec::new();
    for segment in segments {
        let drags = Vec::from_iter(segment.steps.clone().filter(|&at| !steps[at].legs.is_empty()));
        let telling = if drags.is_empty() { vec![segment.steps.end - 1] } else { drags };
        let mut known = None;
        for at in telling {
            let source = if anchors.pins[at].is_some() { Source::Given } else { segment.source };
            let weather = weathers.at(steps[at].number);
            let before = known.replace((source, weather));
            if before == known {
                continue;
            }
            let first = if before.is_none() { segment.first_step } else { steps[at].number };
            if let Some(last) = periods.last_mut() {
                last.steps[1] = first - 1;
            }
            periods.push(Period { steps: [first, length], phase: segment.phase, source, weather });
        }
    }
    periods
}

fn segments(steps: &[LogStep], proposals: &[Proposal], anchors: &Anchors, known: &Known) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    let first_drag = steps.iter().position(|step| !step.legs.is_empty()).unwrap_or(steps.len());
    for (at, proposal) in proposals.iter().enumerate().filter(|(_, proposal)| proposal.begins_here) {
        // Talk before the first drag is no phase of its own.
        if at <= first_drag
            && segments.len() == 1
            && anchors.phases.range(..at).next().is_none()
            && anchors.pins[0].is_none()
        {
            segments.clear();
        }
        let source = match anchors.phases.get(&at) {
            None => Source::Inferred,
            Some(_) if anchors.are_given => Source::Given,
            Some(_) => Source::Stated,
        };
        let mut segment =
            Segment { phase: proposal.phase, first_step: 1, source: known.source(source), steps: 0..steps.len() };
        if let Some(last) = segments.last_mut() {
            last.steps.end = at;
            segment.steps.start = at;
            segment.first_step = steps[at].number;
        }
        segments.push(segment);
    }
    segments
}
