//! `validate`: all of a file's faults at once.

use std::path::Path;

use ezoc_files::spreadsheet::Format;
use ezoc_files::{Faults, FileKind, Place, Scenario, gaps, identify, load_rules};
use ezoc_words::msg;

use crate::{Error, Problem, Referee, Severity};

reply! {
    /// What is wrong with a file, if anything.
    pub struct ValidateReply {
        /// Whether the file can be used.
        pub valid: bool,
        /// What keeps it from being used.
        pub errors: Vec<Problem>,
        /// What looks like a slip.
        pub warnings: Vec<Problem>,
    }
}

impl Referee {
    /// Checks a scenario, a map or a rule set. Only a file that cannot be read at all is an `Err`.
    pub fn validate(&self, file: impl AsRef<Path>) -> Result<ValidateReply, Error> {
        let faults = Faults::default();
        let words = self.words;
        let name = file.as_ref().to_string_lossy();
        if Format::of(file.as_ref()).is_some() {
            return Err(self.error(msg!(ValidateSpreadsheet { file: &*name })));
        }
        if self.is_game(file.as_ref()) || self.is_vassal(file.as_ref()) {
            let warnings = self.open(file.as_ref())?.warnings;
            let verdict = msg!(Valid { file: &*name, contents: words.say(msg!(ValidGame)), warnings: warnings.len() });
            return Ok(ValidateReply { valid: true, errors: Vec::new(), warnings, report: words.say(verdict) });
        }
        let (source, store) = self.source(file.as_ref())?;
        let contents = match identify(&source) {
            FileKind::Rules => {
                load_rules(&name, &self.store, &faults).map(|rules| msg!(ValidRules { base: &rules.base }))
            }
            FileKind::Scenario | FileKind::Map => Scenario::read(&source, &store, &faults).map(|scenario| {
                let position = &scenario.position;
                for gap in gaps(position.map()) {
                    faults.add(gap.at(Place::File(name.to_string())));
                }
                msg!(ValidScenario { hexes: position.map().hexes().count(), units: position.units().count() })
            }),
        };
        let problems = faults.into_list().into_iter().map(|fault| Problem::new(fault, words));
        let (errors, warnings): (Vec<_>, Vec<_>) = problems.partition(|problem| problem.severity == Severity::Error);
        let verdict = match contents.filter(|_| errors.is_empty()) {
            Some(contents) => msg!(Valid { file: &*name, contents: words.say(contents), warnings: warnings.len() }),
            None => msg!(Invalid { file: &*name, errors: errors.len() }),
        };
        Ok(ValidateReply { valid: errors.is_empty(), errors, warnings, report: words.say(verdict) })
    }
}
