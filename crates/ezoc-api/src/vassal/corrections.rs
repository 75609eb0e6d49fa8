//! The player's corrections to a log's phases and weather, in the file beside it.

use std::path::{Path, PathBuf};

use ezoc_audit::Known;
use ezoc_core::TurnWeather;
use ezoc_files::store::{Replaces, Version};
use ezoc_files::{Corrections, Fault, Source, Store};
use ezoc_words::msg;

use super::{Audit, Module};
use crate::{Error, Phase, Problem, Weather};

request! {
    /// The player's word on some steps of a log. The step after its last stands for what follows it.
    pub struct Correction {
        /// The first and the last.
        pub steps: [usize; 2],
        /// Their phase.
        pub phase: Option<Phase>,
        /// Their weather, which holds for the rest of its turn.
        pub weather: Option<Weather>,
        /// Whether there is a Storm with that weather.
        pub storm: bool,
        /// Whether mud lingers in it.
        pub lingering_mud: bool,
        /// First takes back whatever was said of them.
        pub forget: bool,
    }
}

/// The file of corrections as it was read.
pub(super) struct CorrectionsFile {
    pub path: PathBuf,
    pub as_read: Replaces,
    text: String,
    corrections: Corrections,
    /// They are for another log, that once had this name.
    is_stale: bool,
}

/// Whether a file's name is that of a log's corrections.
pub(crate) fn is_corrections(name: &str) -> bool {
    super::LOG_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(&format!(".{ending}.toml")))
}

impl Module {
    pub(super) fn corrections(&self, log: &Path) -> Result<CorrectionsFile, Error> {
        let referee = &self.referee;
        let path = log.with_added_extension("toml");
        let mut file = CorrectionsFile {
            path,
            as_read: Replaces::Nothing,
            text: String::new(),
            corrections: Corrections::default(),
            is_stale: false,
        };
        if !referee.store.is_file(log) || !referee.store.exists(&file.path) {
            return Ok(file);
        }
        let bytes = referee.or_error(referee.store.bytes(&file.path, Store::MAX_TEXT))?;
        file.as_read = Replaces::Version(Version::of(&bytes));
        file.text = Source::decode(&bytes).ok_or_else(|| referee.error(Fault::about(&file.path, msg!(FileNotText))))?;
        let source = Source::detached(&file.path.display().to_string(), &file.text);
        let (corrections, _) = referee.gather(|faults| Corrections::read(&source, faults))?;
        file.is_stale = !corrections.log.is_empty() && corrections.log != self.game_archive(log)?.fingerprint();
        if !file.is_stale {
            file.corrections = corrections;
        }
        Ok(file)
    }

    /// All that the player has said of a log, in the request or beside the log.
    pub(super) fn known(&self, log: &Path, request: &Audit, warnings: &mut Vec<Problem>) -> Result<Known, Error> {
        let CorrectionsFile { path, corrections, is_stale, .. } = self.corrections(log)?;
        if is_stale {
            warnings.push(Problem::new(Fault::about(&path, msg!(CorrectionsStale)).warning(), self.referee.words));
        }
        Ok(Known {
            phases: request.phases.clone(),
            weather: request.weather.clone(),
            storm: request.storm,
            lingering_mud: request.lingering_mud,
            confirmed: request.confirm,
            corrected_phases: corrections.phases,
            corrected_weather: corrections.weather,
        })
    }

    /// The text of the file with these changes.
    pub(super) fn corrected(
        &self,
        log: &Path,
        file: &CorrectionsFile,
        changes: &[Correction],
    ) -> Result<String, Error> {
        let referee = &self.referee;
        if file.is_stale {
            return Err(referee.error(Fault::about(&file.path, msg!(CorrectionsStale))));
        }
        let most = self.read(log)?.0.length + 1;
        let mut corrections = Corrections { log: self.game_archive(log)?.fingerprint(), ..file.corrections.clone() };
        for change in changes {
            let [first, last] = change.steps;
            if first == 0 || first > last || last > most {
                return Err(referee.error(msg!(WantCount { found: format!("{first}-{last}"), least: 1, most })));
            }
            if change.forget {
                corrections.forget_phase(change.steps);
            }
            if change.forget || change.weather.is_some() {
                corrections.weather.retain(|step, _| !(first..=last).contains(step));
            }
            if let Some(phase) = change.phase {
                corrections.set_phase(change.steps, phase);
            }
            if let Some(weather) = change.weather {
                corrections
                    .weather
                    .insert(first, TurnWeather { weather, storm: change.storm, lingering_mud: change.lingering_mud });
            }
        }
        referee.or_error(corrections.text(&file.text))
    }
}
