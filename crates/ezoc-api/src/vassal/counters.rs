//! The spreadsheet of a module's counters: opening it, accepting its guesses, and the page's view of it.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use ezoc_core::Named;
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, Part, Role, key};
use ezoc_files::store::{Replaces, Version, Write};
use ezoc_files::{Fault, Place, Store};
use ezoc_words::{Arg, msg};

use super::Module;
use crate::Error;
use crate::images::data_url;
use crate::report::Report;

const LONGEST_CELL: usize = 200;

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
        /// The row, from 0, unless `key` names it.
        pub row: usize,
        /// The row's `name`, `face`, `image` and `palette-id`, which stay with it however the sheet is sorted.
        pub key: BTreeMap<String, String>,
        /// The guesses to take as right, as they were shown. A cell that has changed since stays as it is.
        pub accept: BTreeMap<String, String>,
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

    /// `None` if there is nothing to write.
    pub(super) fn sheet_bytes(&self, file: &SheetFile) -> Result<Option<Vec<u8>>, Error> {
        let bytes = || self.referee.or_error(file.sheet.to_bytes(&file.path, self.referee.words.has_decimal_comma()));
        file.sheet.is_changed().then(bytes).transpose()
    }

    pub(super) fn save_sheet(&self, file: &SheetFile) -> Result<(), Error> {
        let Some(bytes) = self.sheet_bytes(file)? else { return Ok(()) };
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
                (column, if column == Column::Unsure { String::new() } else { unmarked(text) })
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

    fn cells(&self, texts: &BTreeMap<String, String>) -> Result<Cells, Error> {
        let cell = |(column, text): (&String, &String)| Ok((Fault::word(column)?, text.clone()));
        self.referee.or_error(texts.iter().map(cell).collect())
    }

    /// The cells that a change types in, if they can be read.
    fn typed_cells(&self, change: &SetCounter) -> Result<Cells, Error> {
        let referee = &self.referee;
        let mut cells = self.cells(&change.cells)?;
        for (column, text) in &mut cells {
            if *column < Column::Role {
                return Err(referee.error(msg!(CounterKeyFixed { key: column.name() })));
            }
            *text = referee.or_error(ezoc_files::reader::line(text, LONGEST_CELL))?;
        }
        referee.gather(|faults| {
            Some(Facts::read(&cells, |column, fault| faults.add(fault.at(Place::File(column.to_string())))))
        })?;
        Ok(cells)
    }

    /// Makes all the changes in the sheet as it was read, or none.
    pub(super) fn change_rows(&self, file: &mut SheetFile, changes: &[SetCounter]) -> Result<(), Error> {
        let rows = Vec::from_iter(file.sheet.rows());
        let mut places = HashMap::<_, Vec<_>>::new();
        for (row, cells) in rows.iter().enumerate() {
            places.entry(key(cells)).or_default().push(row);
        }
        for change in changes.iter().filter(|change| !change.cells.is_empty() || !change.accept.is_empty()) {
            let wanted = match rows.get(change.row) {
                _ if !change.key.is_empty() => key(&self.cells(&change.key)?),
                Some(cells) => key(cells),
                None => {
                    return Err(self.referee.error(msg!(WantCount {
                        found: change.row,
                        least: 0,
                        most: rows.len().saturating_sub(1)
                    })));
                }
            };
            let gone = || {
                self.referee
                    .error(Fault::about(&file.path, msg!(CounterGone { name: Arg::quoted(&wanted.to_string()) })))
            };
            for &row in places.get(&wanted).ok_or_else(gone)? {
                let mut cells = rows[row].clone();
                let shown = in_english(cells.clone());
                for (column, text) in cells.range_mut(Column::Role..Column::Unsure) {
                    if change.accept.get(column.name()) == shown.get(column.name()) {
                        *text = unmarked(text);
                    }
                }
                cells.extend(self.typed_cells(change)?);
                if !change.cells.contains_key(Column::Role.name()) {
                    cells.extend(settled_role(&cells));
                }
                let facts = Facts::read(&cells, |_, _| ());
                if facts.guessed.is_empty()
                    && facts.role.is_some()
                    && cells.get(&Column::Unsure).is_some_and(|text| is_guess(text))
                {
                    cells.insert(Column::Unsure, String::new());
                }
                file.sheet.set(row, &cells);
            }
        }
        Ok(())
    }

    /// Sets some cells, and gives the spreadsheet as it then is.
    pub(crate) fn set_counter(&self, change: &SetCounter) -> Result<CountersReply, Error> {
        let mut file = self.sheet()?;
        self.change_rows(&mut file, std::slice::from_ref(change))?;
        if file.as_read != Replaces::Nothing {
            self.save_sheet(&file)?;
        }
        Ok(CountersReply {
            file: self.sheet_file().display().to_string(),
            rows: file.sheet.rows().map(in_english).collect(),
            roles: self.roles(),
        })
    }

    pub(super) fn roles(&self) -> Vec<(String, String)> {
        Role::all().map(|(noun, name)| (name.to_owned(), self.referee.words.term(noun, name))).collect()
    }

    /// Each picture that the module has, as a `data:` URL. A large one is no counter's.
    pub(crate) fn images(&mut self, Images { names }: &Images) -> BTreeMap<String, String> {
        let mut image = |name: &String| self.contents.image(name).ok().flatten().filter(|bytes| bytes.len() < 1 << 20);
        names.iter().take(100).filter_map(|name| Some((name.clone(), data_url(&image(name)?)))).collect()
    }
}

pub(super) fn is_guess(text: &str) -> bool {
    text.trim_end().ends_with('?')
}

fn unmarked(text: &str) -> String {
    text.replace('?', "").trim().to_owned()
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

pub(super) fn in_english(cells: Cells) -> BTreeMap<String, String> {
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
