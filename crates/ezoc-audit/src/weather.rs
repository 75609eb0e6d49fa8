//! The weather at each step of a log: as the player gives it, as the log announces it, or as it last was.

use std::collections::BTreeMap;

use ezoc_core::{TurnWeather, Weather};

use crate::cues::WeatherCue;
use crate::legs::LogStep;
use crate::plan::{Known, Segment, Source};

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
    /// It is the player's word for this turn.
    is_corrected: bool,
    /// The player's word goes before whatever is announced until the next drag or phase.
    is_overruling: bool,
    /// What it went before, if nothing has moved since: that may be the next turn's weather.
    overruled: Option<WeatherCue>,
}

impl Watch<'_> {
    fn set(&mut self, number: usize, turn_weather: TurnWeather, source: Source) {
        self.now = StepWeather { turn_weather, source: self.known.source(source) };
        self.weathers.insert(number, self.now);
        self.guessed_since = (source == Source::Inferred).then_some(number);
        self.is_corrected = source == Source::Given;
    }

    /// Mud lingers if the player says so, or the weather is known to have come straight after Mud.
    fn following(&self, weather: Weather) -> TurnWeather {
        let follows_mud = self.now.turn_weather.weather == Weather::Mud && self.now.source != Source::Inferred;
        let lingering_mud = self.known.lingering_mud || (follows_mud && weather == Weather::Dry);
        TurnWeather { weather, storm: self.known.storm, lingering_mud }
    }

    /// What was said of one turn's weather says nothing of the next.
    fn begin_turn(&mut self, number: usize) {
        if let Some(cue) = self.overruled {
            self.announce(number, cue);
        } else if self.has_moved || self.is_corrected {
            self.set(number, self.following(self.now.turn_weather.weather), Source::Inferred);
        }
    }

    fn announce(&mut self, number: usize, cue: WeatherCue) {
        let source = if cue.is_stated { Source::Stated } else { Source::Inferred };
        self.set(number, self.following(cue.weather), source);
        self.has_moved = false;
        self.holds_on = false;
        self.overruled = None;
    }

    fn hear(&mut self, step: &LogStep) {
        match step.cues.weather {
            Some(cue) if self.is_overruling => self.overruled = Some(cue),
            Some(cue) if cue.is_stated || !self.holds_on => self.announce(step.number, cue),
            _ => {}
        }
        if !step.legs.is_empty() {
            self.has_moved = true;
            self.is_overruling = false;
            self.overruled = None;
        }
    }

    /// Takes in what the player has said of some steps.
    fn obey(&mut self, first: usize, last: usize) {
        let known = self.known;
        for (&number, &weather) in known.weather.range(first..=last) {
            self.set(if number == 1 { 0 } else { number }, self.following(weather), Source::Given);
            self.holds_on = true;
            self.is_overruling = true;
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
            self.is_overruling = true;
        }
    }
}

impl Weathers {
    pub fn new(steps: &[LogStep], segments: &[Segment], opening: Weather, known: &Known) -> Self {
        let turn_weather = TurnWeather { weather: opening, storm: known.storm, lingering_mud: known.lingering_mud };
        let now = StepWeather { turn_weather, source: known.source(Source::Inferred) };
        let weathers = BTreeMap::from([(0, now)]);
        let mut watch = Watch {
            known,
            weathers,
            now,
            guessed_since: Some(0),
            has_moved: false,
            holds_on: false,
            is_corrected: false,
            is_overruling: false,
            overruled: None,
        };
        let mut unread = 0;
        for (at, segment) in segments.iter().enumerate() {
            if at > 0 && !watch.holds_on {
                watch.is_overruling = false;
                if segments[at - 1].phase >= segment.phase {
                    watch.begin_turn(segment.first_step);
                }
            }
            for step in &steps[segment.steps.clone()] {
                watch.obey(unread, step.number);
                unread = step.number + 1;
                watch.hear(step);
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
