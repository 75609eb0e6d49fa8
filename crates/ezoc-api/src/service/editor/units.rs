//! Units, one at a time or from a spreadsheet.

use std::collections::BTreeMap;
use std::path::Path;

use ezoc_core::{Position, Schedule};
use ezoc_files::spreadsheet::Meanings;
use ezoc_files::{Fault, Faults, Listed, Scenario, spreadsheet};
use ezoc_words::{Message, msg};

use super::bench::Bench;
use crate::service::Service;
use crate::service::parcel::Upload;
use crate::{Error, Problem, Severity};

type Keys = BTreeMap<String, String>;

parts! {
    /// What the player is to be asked of a spreadsheet before it is taken in.
    pub struct HeadingsReply {
        /// The headings of a unit list that ezoc does not know.
        pub unknown: Vec<UnknownHeading>,
        /// What each may be said to mean. It may also be `ignore`.
        pub choices: Vec<HeadingChoice>,
        /// A cell that may have been read in the wrong alphabet, as the file does not name its encoding.
        pub garbled: Option<String>,
    }

    /// A heading that ezoc does not know.
    pub struct UnknownHeading {
        /// As it is typed.
        pub text: String,
        /// The first few things under it.
        pub samples: Vec<String>,
    }

    /// A heading that ezoc knows.
    pub struct HeadingChoice {
        /// Its spelling in a request.
        pub key: String,
        /// Its name in the request's language.
        pub name: String,
    }
}

impl Service {
    pub(in crate::service) fn headings(&self, file: &Upload) -> Result<HeadingsReply, Error> {
        let name = Path::new(&file.name);
        let bytes = self.bytes_of(file)?;
        let mut unknown = Vec::new();
        let mut garbled = None;
        if !spreadsheet::holds_figures(name, &bytes) {
            garbled = spreadsheet::garbled_cell(name, &bytes);
            let found = spreadsheet::unknown_headings(name, &bytes).into_iter();
            unknown.extend(found.map(|own| UnknownHeading { text: own.text, samples: own.samples }));
        }
        let choice =
            |(key, noun): (&str, &str)| HeadingChoice { key: key.to_owned(), name: self.referee.words.term(noun, key) };
        let choices = spreadsheet::heading_choices().into_iter().map(choice).collect();
        Ok(HeadingsReply { unknown, choices, garbled })
    }
}

fn folded_id(listed: &Listed) -> String {
    listed.unit.id.to_lowercase()
}

/// The old units, with those of the same id replaced and the rest added.
fn merged(old: &[Listed], new: Vec<Listed>) -> Vec<Listed> {
    let mut places = BTreeMap::from_iter(old.iter().enumerate().map(|(at, listed)| (folded_id(listed), at)));
    let mut units = old.to_vec();
    for listed in new {
        match places.remove(&folded_id(&listed)) {
            Some(at) => units[at] = listed,
            None => units.push(listed),
        }
    }
    units
}

impl Bench {
    pub(super) fn listed(&self) -> Vec<Listed> {
        self.board.snapshot().listed()
    }

    /// A spreadsheet is never rewritten, so the first change to one of its units moves them all into the scenario.
    pub(super) fn set_units(&mut self, old: &[Listed], new: &[Listed]) -> Result<(), Error> {
        if old.iter().map(Listed::fields).eq(new.iter().map(Listed::fields)) {
            return Ok(());
        }
        if let Some(file) = self.scenario()?.file_named("units") {
            self.remarks.push(Problem::warning(msg!(EditSheetLeft { file }), self.board.words()));
            self.note_groundwork(|draft| draft.update_units(old, old))?;
        }
        self.scenario()?.update_units(old, new);
        Ok(())
    }

    fn put_unit(&mut self, before: Option<&Listed>, keys: &Keys) -> Result<String, Error> {
        let old = self.listed();
        let (unit, _) = self.board.referee.gather(|faults| Listed::amended(before, keys, faults))?;
        let id = unit.unit.id.clone();
        if before.is_none() && self.board.find_unit(&id).is_some() {
            return Err(self.error(msg!(EditIdTaken { unit: id })));
        }
        self.set_units(&old, &merged(&old, vec![unit]))?;
        Ok(id)
    }

    pub(super) fn add_unit(&mut self, keys: &Keys) -> Result<Message, Error> {
        Ok(msg!(EditUnitAdded { unit: self.put_unit(None, keys)? }))
    }

    pub(super) fn set_unit(&mut self, keys: &Keys) -> Result<Message, Error> {
        let Some(id) = keys.get("id").and_then(|id| self.board.find_unit(id.trim())) else {
            return self.add_unit(keys);
        };
        let before = self.listed().swap_remove(id.index());
        Ok(msg!(EditUnitChanged { unit: self.put_unit(Some(&before), keys)? }))
    }

    pub(super) fn remove_unit(&mut self, id: &str) -> Result<Message, Error> {
        let old = self.listed();
        let mut new = old.clone();
        let removed = new.remove(self.board.unit(id)?.index());
        self.set_units(&old, &new)?;
        Ok(msg!(EditUnitRemoved { unit: removed.unit.id }))
    }

    /// Lays a sheet's units out among the others, so that a fault is found while it still has its row.
    fn try_out(&self, old: &[Listed], new: &[Listed], faults: &Faults) {
        let position = self.board.position();
        let mut trial = Scenario::bare(Position::new(position.rules().clone(), position.map().clone()));
        trial.schedule = Schedule { first_turn: self.board.state.clock().turn, ..Schedule::default() };
        let replaced = std::collections::BTreeSet::from_iter(new.iter().map(folded_id));
        let staying = old.iter().filter(|listed| !replaced.contains(&folded_id(listed)));
        trial.deploy(staying.chain(new).cloned().collect(), faults);
    }

    /// Takes all of a sheet's units, or none.
    pub(super) fn take_units(&mut self, file: &Path, bytes: &[u8], meanings: &Meanings) -> Result<Message, Error> {
        let words = self.board.words();
        let old = self.listed();
        let faults = Faults::default();
        let new = spreadsheet::read_units(file, bytes, meanings, &old, &faults);
        self.try_out(&old, &new, &faults);
        let mut problems = Vec::from_iter(faults.into_list().into_iter().map(|fault| Problem::new(fault, words)));
        problems.retain(|problem| problem.severity == Severity::Error || problem.file.is_some());
        if problems.iter().any(|problem| problem.severity == Severity::Error) {
            problems.push(Problem::new(*Fault::about(file, msg!(EditNoUnitsCame)), words));
            return Err(Error { errors: problems });
        }
        self.remarks = problems;
        let count = new.len();
        let units = merged(&old, new);
        self.set_units(&old, &units)?;
        let added = units.len() - old.len();
        Ok(msg!(EditUnitsCame { file: file.display().to_string(), count, added, replaced: count - added }))
    }

    pub(super) fn take_sheet(&mut self, file: &Path, bytes: &[u8], meanings: &Meanings) -> Result<Message, Error> {
        if spreadsheet::holds_figures(file, bytes) {
            self.take_figures(file, bytes)
        } else {
            self.take_units(file, bytes, meanings)
        }
    }
}
