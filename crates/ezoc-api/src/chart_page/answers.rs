//! The engine's answer for every sort of unit, kind of move and circumstance.

use ezoc_core::movement::{self, Allowance, allowance, default_phase};
use ezoc_core::rules::Rules;
use ezoc_core::{Named, Stage, TurnWeather, Unit};
use serde::Serialize;

use super::numbered::Numbered;
use super::sorts::{Sorts, variants};
use crate::{Ask, Basis, Kind, Phase, Referee, Weather};

/// The numbers of an answer's texts: kind, phase, verdict, reasons, cells, notes and zones.
type Answer = [usize; 7];

/// Each list holds numbers of the items in the next.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct AnswerTable {
    sort_of: Vec<usize>,
    /// For each sort, a series for each line of the page.
    sorts: Vec<Vec<usize>>,
    /// An answer for each MA, supply, weather and Storm.
    series: Vec<Vec<usize>>,
    answers: Vec<Answer>,
    texts: Vec<String>,
}

/// A line of the page.
#[derive(Clone, Copy)]
struct Line {
    kind: Kind,
    /// `None` for the kind's usual one.
    stage: Option<Stage>,
}

/// Each kind in its usual phase, then the two that a ground unit may also use in the motorized phase.
fn lines() -> impl Iterator<Item = Line> {
    let usual = Kind::ALL.iter().map(|&kind| Line { kind, stage: None });
    usual.chain([Kind::OneHex, Kind::Overrun].map(|kind| Line { kind, stage: Some(Stage::Motorized) }))
}

/// All that an answer's words rest on.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    kind: Kind,
    phase: Phase,
    turn_weather: TurnWeather,
    ruling: Result<Allowance, Vec<movement::Refusal>>,
}

struct Builder<'a> {
    referee: &'a Referee,
    rules: &'a Rules,
    series: Numbered<Vec<usize>, Vec<usize>>,
    answers: Numbered<Question, Answer>,
    texts: Numbered<String, String>,
}

impl AnswerTable {
    pub fn new(referee: &Referee, rules: &Rules, Sorts { sort_of, examples }: Sorts) -> Self {
        let mut builder =
            Builder { referee, rules, series: Numbered::new(), answers: Numbered::new(), texts: Numbered::new() };
        let mut sorts = Vec::new();
        for example in &examples {
            let units = variants(example);
            sorts.push(lines().map(|line| builder.series(&units, line)).collect());
        }
        Self {
            sort_of,
            sorts,
            series: builder.series.items,
            answers: builder.answers.items,
            texts: builder.texts.items,
        }
    }
}

impl Builder<'_> {
    fn series(&mut self, units: &[Unit], line: Line) -> usize {
        let mut answers = Vec::new();
        for unit in units {
            for &weather in Weather::ALL {
                for storm in [false, true] {
                    answers.push(self.answer(unit, line, TurnWeather { weather, storm, lingering_mud: false }));
                }
            }
        }
        self.series.number_of(answers)
    }

    fn answer(&mut self, unit: &Unit, Line { kind, stage }: Line, turn_weather: TurnWeather) -> usize {
        let phase = match stage {
            Some(stage) => stage.phase(unit.side),
            None => default_phase(self.rules, unit, kind, turn_weather),
        };
        let question =
            Question { kind, phase, turn_weather, ruling: allowance(self.rules, unit, kind, phase, turn_weather) };
        self.answers.number(question, || {
            let asked = Ask {
                traits: unit.traits.iter().collect(),
                status: unit.status.iter().collect(),
                storm: turn_weather.storm,
                ..Ask::new(unit.side, unit.class, unit.full.ma).weather(turn_weather.weather).phase(phase)
            };
            texts(self.referee, self.rules, kind, &asked).map(|text| self.texts.number_of(text))
        })
    }
}

fn texts(referee: &Referee, rules: &Rules, kind: Kind, asked: &Ask) -> [String; 7] {
    let reply = referee.answer(rules, kind, asked);
    let verdict = referee.words.say(reply.at_a_glance());
    let mut reasons = Vec::from_iter(reply.sum);
    reasons.extend(reply.refusals.into_iter().map(|refusal| refusal.text));
    reasons.extend(reply.assumes.into_iter().filter(|given| given.basis == Basis::StandIn).map(|given| given.text));
    let notes: Vec<_> = reply.notes.iter().map(u8::to_string).collect();
    [
        kind.to_string(),
        referee.words.word(reply.phase),
        verdict,
        reasons.join("\n"),
        reply.cells.join(" "),
        notes.join(" "),
        reply.zones.join("\n"),
    ]
}
