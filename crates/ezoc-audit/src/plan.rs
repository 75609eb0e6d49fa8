//! The phase and the weather of each step of a log, and how each is known.

use std::collections::BTreeMap;
use std::ops::Range;

use enumset::EnumSet;
use ezoc_core::{Phase, TurnWeather, Weather, named};
use ezoc_vassal::Log;

use crate::cues::Cues;
use crate::legs::{LogStep, survey};
use crate::phases::{Anchors, Cutter, Proposal};
use crate::replay::Replay;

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
    /// The proposal is right, so no move is excused by another reading.
    pub confirmed: bool,
}

impl Known {
    fn source(&self, unconfirmed: Source) -> Source {
        if self.confirmed { Source::Given } else { unconfirmed }
    }
}

/// A run of steps that is taken for one phase.
pub struct Segment {
    pub phase: Phase,
    /// The log's number for the first.
    pub first_step: usize,
    pub source: Source,
    /// Their places among the steps that stand.
    pub(crate) steps: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct StepWeather {
    pub weather: Weather,
    pub source: Source,
}

pub struct Plan {
    pub segments: Vec<Segment>,
    pub(crate) steps: Vec<LogStep>,
    /// For each step, the phases that it may be in.
    pub(crate) possible: Vec<EnumSet<Phase>>,
    /// By the number of the step that each begins with. There is always one for 0.
    weather: BTreeMap<usize, StepWeather>,
    known: Known,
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
        let anchors = Anchors::new(&steps, &known.phases);
        let cutter = Cutter::new(&steps, &anchors, replay.position().rules());
        let proposals = cutter.propose();
        let mut possible = if known.confirmed { vec![EnumSet::empty(); steps.len()] } else { cutter.possible() };
        for (phases, proposal) in possible.iter_mut().zip(&proposals) {
            phases.insert(proposal.phase);
        }
        let segments = segments(&steps, &proposals, &anchors, &known);
        let opening = start.weather.map_or(replay.position().weather(), |cue| cue.weather);
        let weather = weathers(&steps, &proposals, opening, &known);
        Self { segments, steps, possible, weather, known }
    }

    /// The weather at one of the log's steps, by its number.
    pub fn weather_at(&self, number: usize) -> StepWeather {
        let unknown = StepWeather { weather: Weather::Dry, source: Source::Inferred };
        self.weather.range(..=number).next_back().map_or(unknown, |(_, &weather)| weather)
    }

    /// Mud lingers if the player says so, or the weather is known to have come straight after Mud.
    pub(crate) fn turn_weather_at(&self, number: usize) -> TurnWeather {
        let before = self.weather.range(..=number).nth_back(1).map(|(_, before)| before);
        let follows_mud =
            before.is_some_and(|before| before.weather == Weather::Mud && before.source != Source::Inferred);
        TurnWeather {
            weather: self.weather_at(number).weather,
            storm: self.known.storm,
            lingering_mud: self.known.lingering_mud || follows_mud,
        }
    }
}

fn segments(steps: &[LogStep], proposals: &[Proposal], anchors: &Anchors, known: &Known) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    let first_drag = steps.iter().position(|step| !step.legs.is_empty()).unwrap_or(steps.len());
    for (at, proposal) in proposals.iter().enumerate().filter(|(_, proposal)| proposal.begins_here) {
        // Talk before the first drag is no phase of its own.
        if at <= first_drag && segments.len() == 1 && anchors.phases.range(..at).next().is_none() {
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

fn weathers(
    steps: &[LogStep],
    proposals: &[Proposal],
    opening: Weather,
    known: &Known,
) -> BTreeMap<usize, StepWeather> {
    let mut now = StepWeather { weather: opening, source: known.source(Source::Inferred) };
    let mut weathers = BTreeMap::from([(0, now)]);
    let mut moved_since = false;
    for (at, (step, proposal)) in steps.iter().zip(proposals).enumerate() {
        // What was said of one turn's weather says nothing of the next.
        if moved_since && proposal.begins_here && proposals[at - 1].phase >= proposal.phase {
            now.source = known.source(Source::Inferred);
            weathers.insert(step.number, now);
        }
        if let Some(cue) = step.cues.weather {
            let source = known.source(if cue.is_stated { Source::Stated } else { Source::Inferred });
            now = StepWeather { weather: cue.weather, source };
            weathers.insert(step.number, now);
            moved_since = false;
        }
        moved_since |= !step.legs.is_empty();
    }
    if let Some((&first_given, _)) = known.weather.first_key_value() {
        weathers.retain(|&number, _| number < first_given);
    }
    for (&number, &weather) in &known.weather {
        weathers.insert(if number == 1 { 0 } else { number }, StepWeather { weather, source: Source::Given });
    }
    weathers
}
