//! The runs of a log's steps that share a phase and a weather.

use ezoc_audit::{Period, Source};
use ezoc_core::TurnWeather;
use ezoc_words::{Words, capital};

use crate::{Phase, Weather};

parts! {
    /// A run of a log's steps that is judged in one phase and one weather.
    pub struct AuditedPhase {
        /// Its first step and its last.
        pub steps: [usize; 2],
        /// The phase.
        pub phase: Phase,
        /// How that is known.
        pub source: Source,
        /// The weather.
        pub weather: Weather,
        /// How that is known.
        pub weather_source: Source,
        /// Whether there is a Storm.
        pub storm: bool,
        /// Whether mud lingers in the woods.
        pub lingering_mud: bool,
    }
}

/// `3-7`, or `3` alone.
pub(super) fn span([first, last]: [usize; 2]) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

impl AuditedPhase {
    pub(super) fn new(&Period { steps, phase, source, weather: known }: &Period) -> Self {
        let TurnWeather { weather, storm, lingering_mud } = known.turn_weather;
        Self { steps, phase, source, weather, weather_source: known.source, storm, lingering_mud }
    }

    /// Its steps, its phase and its weather.
    pub(super) fn cells(&self, words: Words) -> Vec<String> {
        let known = |what: String, source: Source| format!("{what} ({})", words.word(source));
        let turn_weather = TurnWeather { weather: self.weather, storm: self.storm, lingering_mud: self.lingering_mud };
        vec![
            span(self.steps),
            known(capital(&words.word(self.phase)), self.source),
            known(words.turn_weather(turn_weather), self.weather_source),
        ]
    }

    pub(super) fn is_inferred(&self) -> bool {
        self.source == Source::Inferred || self.weather_source == Source::Inferred
    }
}
