//! What the player has said of a VASSAL log's phases and weather. It is kept in a file beside the log.

use std::collections::BTreeMap;
use std::sync::Arc;

use ezoc_core::{Named, Phase, PhaseRun, TurnWeather};
use ezoc_words::msg;

use crate::edit::Draft;
use crate::reader::{self, Reader, Value};
use crate::write::{Entries, inline, list, quote};
use crate::{FORMAT, Fault, Faults, Source};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Corrections {
    /// The log's checksum, as another log may later take its name. Empty if any will do.
    pub log: String,
    /// In order. No two share a step.
    pub phases: Vec<PhaseRun>,
    /// By the step that each begins with.
    pub weather: BTreeMap<usize, TurnWeather>,
}

fn step(reader: &Reader<'_>, value: &Value<'_>) -> Option<usize> {
    reader.count(value, 1..=u32::MAX).map(|step| step as usize)
}

fn phase_run(reader: &Reader<'_>, value: &Value<'_>) -> Option<PhaseRun> {
    let table = reader.table(value, &["steps", "is"]);
    let [first, last] = reader.tuple(reader.required(&table, "steps")?, |value| step(reader, value))?;
    Some(PhaseRun { steps: first..=last, phase: reader.word::<Phase>(reader.required(&table, "is")?)? })
}

fn weather(reader: &Reader<'_>, value: &Value<'_>) -> Option<(usize, TurnWeather)> {
    let table = reader.table(value, &["step", "is", "storm", "lingering-mud"]);
    let turn_weather = TurnWeather {
        weather: reader.word(reader.required(&table, "is")?)?,
        storm: reader.flag(&table, "storm"),
        lingering_mud: reader.flag(&table, "lingering-mud"),
    };
    Some((step(reader, reader.required(&table, "step")?)?, turn_weather))
}

impl Corrections {
    pub fn read(source: &Arc<Source>, faults: &Faults) -> Option<Self> {
        reader::read(source, faults, |reader, root| {
            reader.format(root)?;
            let table = reader.table(root, &["format", "log", "phases", "weather"]);
            let log = table.get("log").and_then(|log| reader.line(log)).unwrap_or_default();
            let mut corrections = Self { log, ..Self::default() };
            for value in reader.list(table.get("phases")) {
                let Some(run) = phase_run(reader, value) else { continue };
                let is_in_order = corrections.phases.last().is_none_or(|last| last.steps.end() < run.steps.start());
                if run.steps.is_empty() || !is_in_order {
                    reader.fault(value, msg!(CorrectionsOrder));
                }
                corrections.phases.push(run);
            }
            for value in reader.list(table.get("weather")) {
                if let Some((step, turn_weather)) = weather(reader, value)
                    && corrections.weather.insert(step, turn_weather).is_some()
                {
                    reader.fault(value, msg!(CorrectionsOrder));
                }
            }
            Some(corrections)
        })
    }

    /// Takes back what was said of the phase of these steps, and of no others.
    pub fn forget_phase(&mut self, [first, last]: [usize; 2]) {
        for PhaseRun { steps, phase } in std::mem::take(&mut self.phases) {
            let before = *steps.start()..=(*steps.end()).min(first.saturating_sub(1));
            let after = (*steps.start()).max(last.saturating_add(1))..=*steps.end();
            let left = [before, after].into_iter().filter(|steps| !steps.is_empty());
            self.phases.extend(left.map(|steps| PhaseRun { steps, phase }));
        }
    }

    pub fn set_phase(&mut self, [first, last]: [usize; 2], phase: Phase) {
        self.forget_phase([first, last]);
        self.phases.push(PhaseRun { steps: first..=last, phase });
        self.phases.sort_by_key(|run| *run.steps.start());
    }

    fn entries(&self) -> Entries {
        let table = |entries: Entries| inline(entries.into_iter().map(|(key, value)| (key.to_owned(), value)));
        let phases = self.phases.iter().map(|PhaseRun { steps, phase }| {
            table(vec![("steps", format!("[{}, {}]", steps.start(), steps.end())), ("is", quote(phase.name()))])
        });
        let weather = self.weather.iter().map(|(step, own)| {
            table(vec![
                ("step", step.to_string()),
                ("is", quote(own.weather.name())),
                ("storm", own.storm.to_string()),
                ("lingering-mud", own.lingering_mud.to_string()),
            ])
        });
        vec![
            ("format", FORMAT.to_string()),
            ("log", quote(&self.log)),
            ("phases", list(phases)),
            ("weather", list(weather)),
        ]
    }

    /// The text of their file, which keeps the comments of the `old` text.
    pub fn text(&self, old: &str) -> Result<String, Box<Fault>> {
        let mut draft = Draft::new(old)?;
        draft.update_top(&Vec::new(), &self.entries());
        Ok(draft.text())
    }
}
