//! The spreadsheet of a module's counters: opening it, accepting its guesses, and the page's view of it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ezoc_core::Named;
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, Part, Role};
use ezoc_files::store::{Replaces, Version, Write};
use ezoc_files::{Fault, Place, Store};
use ezoc_words::msg;

use super::Module;
use crate::Error;
use crate::images::data_url;
use crate::report::Report;

parts! {
    /// The spreadsheet of counters.
    pub struct CountersReply {
        /// Its path.
        pub file: String,
        /// Each row's cells, by column. Words are in English, and a guess ends in `?`.
        pub rows: Vec<BTreeMap<String, String>>,
        /// Each role that a row may have, with its name in the user's language.
        pub roles: Vec<(String, String)>,
    }
}

reply! {
    /// What [`Module::accept_counters`] did.
    pub struct AcceptReply {
        /// How many rows lost their `?`.
        pub accepted: usize,
        /// The names of the rows that the player has still to look at.
        pub unsure: Vec<String>,
    }
}

request! {
    /// A change to the spreadsheet of counters. With no cells, it changes nothing.
    pub struct SetCounter {
        /// The row, from 0.
        pub row: usize,
        /// The cells to set, by column.
        pub cells: BTreeMap<String, String>,
    }
}

request! {
    /// Pictures of the module.
    pub struct Images {
        /// Their names; at most 100.
        pub names: Vec<String>,
    }
}

/// The spreadsheet as it was read, so that saving it cannot write over a later version.
pub(super) struct SheetFile {
    pub sheet: CounterSheet,
    pub path: PathBuf,
    pub as_read: Replaces,
}

impl Module {
    /// The spreadsheet in the folder; of several, the one saved last.
    pub(super) fn sheet_file(&self) -> PathBuf {
        let saved = |file: &PathBuf| self.referee.store.facts(file).ok()?.modified;
        let files = ["ods", "xlsx", "tsv", "csv"].map(|ending| self.folder.join("counters").with_extension(ending));
        files.into_iter().max_by_key(saved).unwrap_or_default()
    }

    pub(super) fn sheet(&self) -> Result<SheetFile, Error> {
        let referee = &self.referee;
        let path = self.sheet_file();
        if !referee.store.exists(&path) {
            let sheet = CounterSheet::new(|noun, name| referee.spelling(noun, name));
            return Ok(SheetFile { sheet, path, as_read: Replaces::Nothing });
        }
        let bytes = referee.or_error(referee.store.bytes(&path, Store::MAX_TEXT))?;
        let (sheet, _) = referee.gather(|faults| CounterSheet::read(&path, &bytes, faults))?;
        Ok(SheetFile { sheet, path, as_read: Replaces::Version(Version::of(&bytes)) })
    }

    fn save_sheet(&self, file: &SheetFile) -> Result<(), Error> {
        let bytes = self.referee.sheet_bytes(&file.sheet.to_cells(), &file.path)?;
        self.referee.write(&[Write::new(&file.path, &bytes, file.as_read)]).map(drop)
    }

    /// Takes the guesses in the spreadsheet as right, except in the rows that are marked unsure.
    pub fn accept_counters(&self) -> Result<AcceptReply, Error> {
        let words = self.referee.words;
        if !self.is_set_up() {
            return Err(self.not_set_up());
        }
        let mut file = self.sheet()?;
        let sheet = &mut file.sheet;
        let mut accepted = 0;
        let mut unsure = Vec::new();
        for (row, cells) in Vec::from_iter(sheet.rows()).into_iter().enumerate() {
            let facts = Facts::read(&cells, |_, _| ());
            let guesses = cells.iter().filter(|&(&column, text)| column >= Column::Role && is_guess(text));
            let settled = |(&column, text): (&Column, &String)| {
                (column, if column == Column::Unsure { String::new() } else { text.replace('?', "").trim().to_owned() })
            };
            let mut settled: Cells = guesses.map(settled).collect();
            settled.extend(settled_role(&cells));
            // With no such column, no picture has been read, and every guess is from a name alone.
            if !facts.unsure.is_empty() || (!cells.contains_key(&Column::Unsure) && !settled.is_empty()) {
                unsure.push(format!("{} {}", cells[&Column::Name], cells[&Column::Face]).trim().to_owned());
            } else if !settled.is_empty() {
                sheet.set(row, &settled);
                accepted += 1;
            }
        }
        if accepted > 0 {
            self.save_sheet(&file)?;
        }
        let mut report = Report::default();
        report.line(
            &words.say(msg!(CountersAccepted { count: accepted, file: self.sheet_file().display().to_string() })),
        );
        if !unsure.is_empty() {
            report.line(&words.say(msg!(CountersLeft { count: unsure.len(), names: words.some_of(&unsure) })));
        }
        Ok(AcceptReply { accepted, unsure, report: report.text() })
    }

    /// Sets some cells, and gives the spreadsheet as it then is.
    pub(crate) fn set_counter(&self, SetCounter { row, cells }: &SetCounter) -> Result<CountersReply, Error> {
        let referee = &self.referee;
        let mut file = self.sheet()?;
        let sheet = &mut file.sheet;
        let line = |text: &String| ezoc_files::reader::line(text, 200);
        let cells: Cells =
            referee.or_error(cells.iter().map(|(column, text)| Ok((Fault::word(column)?, line(text)?))).collect())?;
        referee.gather(|faults| {
            Some(Facts::read(&cells, |column, fault| faults.add(fault.at(Place::File(column.to_string())))))
        })?;
        if !cells.is_empty() {
            let most = sheet.rows().count().saturating_sub(1);
            if *row > most || cells.keys().any(|&column| column < Column::Role) {
                return Err(referee.error(msg!(WantCount { found: *row, least: 0, most })));
            }
            sheet.set(*row, &cells);
            if !cells.contains_key(&Column::Role) {
                let whole_row = sheet.rows().nth(*row).unwrap_or_default();
                sheet.set(*row, &settled_role(&whole_row));
            }
            self.save_sheet(&file)?;
        }
        let roles = Role::all().map(|(noun, name)| (name.to_owned(), referee.words.term(noun, name))).collect();
        Ok(CountersReply {
            file: self.sheet_file().display().to_string(),
            rows: file.sheet.rows().map(in_english).collect(),
            roles,
        })
    }

    /// Each picture that the module has, as a `data:` URL. A large one is no counter's.
    pub(crate) fn images(&mut self, Images { names }: &Images) -> BTreeMap<String, String> {
        let mut image = |name: &String| self.contents.image(name).ok().flatten().filter(|bytes| bytes.len() < 1 << 20);
        names.iter().take(100).filter_map(|name| Some((name.clone(), data_url(&image(name)?)))).collect()
    }
}

fn is_guess(text: &str) -> bool {
    text.trim_end().ends_with('?')
}

/// The cell to write where a guess at the role has given way to an MA that the player has typed.
fn settled_role(cells: &Cells) -> Cells {
    let was_guessed = cells.get(&Column::Role).is_some_and(|text| is_guess(text));
    if was_guessed && !Facts::read(cells, |_, _| ()).guessed.contains(Column::Role) {
        Cells::from([(Column::Role, Part::Unit.name().to_owned())])
    } else {
        Cells::new()
    }
}

fn in_english(cells: Cells) -> BTreeMap<String, String> {
    let facts = Facts::read(&cells, |_, _| ());
    let cell = |(column, text): (Column, String)| {
        let word = match column {
            Column::Role => facts.role.map(|role| match role {
                Role::Is(part) => part.name(),
                Role::Status(status) => status.name(),
                Role::Mark(mark) => mark.name(),
            }),
            Column::Side => facts.side.map(Named::name),
            Column::Class => facts.class.map(Named::name),
            _ => None,
        };
        (
            column.to_string(),
            word.map_or(text, |word| format!("{word}{}", if facts.guessed.contains(column) { "?" } else { "" })),
        )
    };
    cells.into_iter().map(cell).collect()
}
