//! The weather at each step of a log: as the player gives it, as the log announces it, or as it last was.

use std::collections::BTreeMap;

use ezoc_core::{TurnWeather, Weather};

use crate::legs::LogStep;
use crate::phases::Proposal;
use crate::plan::{Known, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepWeather {
    pub turn_weather: TurnWeather,
    pub source: Source,
}

/// By the number of the step that each begins with. There is always one for 0.
pub(crate) struct Weathers(BTreeMap<usize, StepWeather>);

/// Follows the weather through a log.
struct Watch<'a> {
    known: &'a Known,
    weathers: BTreeMap<usize, StepWeather>,
    now: StepWeather,
    /// The step from which the weather has been the same guess, if it is one.
    guessed_since: Option<usize>,
    /// Some unit has moved since the weather was last set.
    has_moved: bool,
    /// It was given for the rest of the log, and not for one turn.
    holds_on: bool,
}

impl Watch<'_> {
    fn set(&mut self, number: usize, turn_weather: TurnWeather, source: Source) {
        self.now = StepWeather { turn_weather, source: self.known.source(source) };
        self.weathers.insert(number, self.now);
        self.guessed_since = (source == Source::Inferred).then_some(number);
    }

    /// Mud lingers if the player says so, or the weather is known to have come straight after Mud.
    fn following(&self, weather: Weather) -> TurnWeather {
        let follows_mud = self.now.turn_weather.weather == Weather::Mud && self.now.source != Source::Inferred;
        let lingering_mud = self.known.lingering_mud || (follows_mud && weather == Weather::Dry);
        TurnWeather { weather, storm: self.known.storm, lingering_mud }
    }

    /// What was said of one turn's weather says nothing of the next.
    fn begin_turn(&mut self, number: usize) {
        if self.has_moved && !self.holds_on {
            self.set(number, self.following(self.now.turn_weather.weather), Source::Inferred);
        }
    }

    /// The player's word goes before whatever is announced until the next drag.
    fn hear(&mut self, step: &LogStep, is_overruled: bool) {
        let Some(cue) = step.cues.weather.filter(|cue| !is_overruled && (cue.is_stated || !self.holds_on)) else {
            return;
        };
        let source = if cue.is_stated { Source::Stated } else { Source::Inferred };
        self.set(step.number, self.following(cue.weather), source);
        self.has_moved = false;
        self.holds_on = false;
    }

    /// Takes in what the player has said of some steps, and tells whether that is anything.
    fn obey(&mut self, first: usize, last: usize) -> bool {
        let known = self.known;
        let mut has_spoken = false;
        for (&number, &weather) in known.weather.range(first..=last) {
            self.set(if number == 1 { 0 } else { number }, self.following(weather), Source::Given);
            self.holds_on = true;
            has_spoken = true;
        }
        for (&number, &turn_weather) in known.corrected_weather.range(first..=last).filter(|_| known.weather.is_empty())
        {
            // A turn has one weather, so it takes the place of the whole guess. What follows the log is no part of it.
            let since =
                self.guessed_since.filter(|_| last < usize::MAX).unwrap_or(if number == 1 { 0 } else { number });
            let storm = turn_weather.storm || known.storm;
            let lingering_mud = turn_weather.lingering_mud || known.lingering_mud;
            self.weathers.split_off(&since);
            self.set(since, TurnWeather { storm, lingering_mud, ..turn_weather }, Source::Given);
            has_spoken = true;
        }
        self.has_moved &= !has_spoken;
        has_spoken
    }
}

impl Weathers {
    pub fn new(steps: &[LogStep], proposals: &[Proposal], opening: Weather, known: &Known) -> Self {
        let turn_weather = TurnWeather { weather: opening, storm: known.storm, lingering_mud: known.lingering_mud };
        let now = StepWeather { turn_weather, source: known.source(Source::Inferred) };
        let weathers = BTreeMap::from([(0, now)]);
        let mut watch = Watch { known, weathers, now, guessed_since: Some(0), has_moved: false, holds_on: false };
        let mut unread = 0;
        let mut is_overruled = false;
        for (at, (step, proposal)) in steps.iter().zip(proposals).enumerate() {
            if at > 0 && proposal.begins_here && proposals[at - 1].phase >= proposal.phase {
                watch.begin_turn(step.number);
            }
            is_overruled |= watch.obey(unread, step.number);
            unread = step.number + 1;
            watch.hear(step, is_overruled);
            if !step.legs.is_empty() {
                watch.has_moved = true;
                is_overruled = false;
            }
        }
        watch.obey(unread, usize::MAX);
        Self(watch.weathers)
    }

    pub fn at(&self, number: usize) -> StepWeather {
        let unknown = StepWeather { turn_weather: TurnWeather::default(), source: Source::Inferred };
        self.0.range(..=number).next_back().map_or(unknown, |(_, &weather)| weather)
    }
}
