//! The spreadsheet of a module's counters: adding rows to it, and the page's view of it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use ezoc_core::Named;
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, Role, key};
use ezoc_files::spreadsheet::{self, Format};
use ezoc_files::{Fault, Place, msg};
use ezoc_vassal::Look;

use super::roster::{ANY, Roster, has_row, heading};
use super::{Module, ground, guess};
use crate::{Error, Lang};

const MAX_ROWS: usize = 50_000;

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

impl Module {
    /// The spreadsheet in the folder; of several, the one saved last.
    pub(super) fn sheet_file(&self) -> PathBuf {
        let saved = |file: &PathBuf| self.referee.shelf.resolve(file).ok()?.metadata().ok()?.modified().ok();
        let files = ["ods", "xlsx", "tsv", "csv"].map(|ending| self.folder.join("counters").with_extension(ending));
        files.into_iter().max_by_key(saved).unwrap_or_default()
    }

    pub(super) fn sheet(&self) -> Result<CounterSheet, Error> {
        let (file, referee) = (self.sheet_file(), &self.referee);
        match referee.shelf.exists(&file) {
            true => Ok(referee.gather(|faults| CounterSheet::read(&file, &referee.shelf, faults))?.0),
            false => Ok(CounterSheet::new(|noun, name| referee.spelling(noun, name))),
        }
    }

    pub(super) fn save_sheet(&self, sheet: &CounterSheet) -> Result<(), Error> {
        let (file, referee) = (self.sheet_file(), &self.referee);
        let bytes = spreadsheet::save(
            &sheet.to_cells(),
            Format::of(&file).unwrap_or(Format::Csv),
            referee.words.0 == Lang::French,
        );
        referee.write(&[(&file, &referee.or_error(bytes)?)], true).map(drop)
    }

    /// Sets some cells, and gives the spreadsheet as it then is.
    pub(crate) fn set_counter(&self, SetCounter { row, cells }: &SetCounter) -> Result<CountersReply, Error> {
        let (mut sheet, referee) = (self.sheet()?, &self.referee);
        let line = |text: &String| ezoc_files::reader::line(text, 200);
        let cells: Cells =
            referee.or_error(cells.iter().map(|(column, text)| Ok((Fault::word(column)?, line(text)?))).collect())?;
        referee.gather(|faults| {
            Some(Facts::read(&cells, |column, fault| faults.add(fault.at(Place::File(column.to_string())))))
        })?;
        if !cells.is_empty() {
            let most = sheet.rows().count().saturating_sub(1);
            if *row > most || cells.keys().any(|&column| column < Column::Role) {
                return Err(referee.error(msg!("want-count", found = *row, least = 0, most = most)));
            }
            sheet.set(*row, &cells);
            self.save_sheet(&sheet)?;
        }
        let roles = Role::all().map(|(noun, name)| (name.to_owned(), referee.words.term(noun, name))).collect();
        Ok(CountersReply {
            file: self.sheet_file().display().to_string(),
            rows: sheet.rows().map(in_english).collect(),
            roles,
        })
    }

    /// Each picture that the module has, as a `data:` URL. A large one is no counter's.
    pub(crate) fn images(&mut self, Images { names }: &Images) -> BTreeMap<String, String> {
        let mut image = |name: &String| self.contents.image(name).ok().flatten().filter(|bytes| bytes.len() < 1 << 20);
        names.iter().take(100).filter_map(|name| Some((name.clone(), ground::data_url(&image(name)?)))).collect()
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
            word.map_or(text, |word| format!("{word}{}", if facts.guessed.has(column) { "?" } else { "" })),
        )
    };
    cells.into_iter().map(cell).collect()
}

/// Adds a row for each counter and each side of one that has none yet, and returns how many it added.
pub(super) fn add_rows(sheet: &mut CounterSheet, counters: &[(Look, Vec<String>)]) -> usize {
    let levels = |look: &Look| {
        look.layers
            .iter()
            .flat_map(|layer| (0..layer.levels.len()).map(move |level| (layer.clone(), level)))
            .collect::<Vec<_>>()
    };
    let picture = |cells: &Cells| key(cells)[1..].to_vec();
    // The first counter to bear each level, or `None` if several do.
    let mut bearers = HashMap::new();
    for (look, _) in counters {
        let own = key(&heading(look, None));
        for (layer, level) in levels(look) {
            let bearer =
                bearers.entry(picture(&heading(look, Some((&layer, level))))).or_insert_with(|| Some(own.clone()));
            bearer.take_if(|first| *first != own);
        }
    }
    let (roster, mut added, mut rows, mut shared_rows) = (Roster::new(sheet), HashSet::new(), Vec::new(), Vec::new());
    for (look, hints) in counters {
        let own = guess::counter(look, hints);
        let is_unit = own.get(&Column::Role).is_none_or(|role| role == "unit?");
        let sides =
            levels(look).into_iter().filter(|(layer, level)| has_row(look, layer, *level)).map(|(layer, level)| {
                let (mut name, (mut guesses, is_side)) =
                    (heading(look, Some((&layer, level))), guess::layer(&layer.name, &layer.levels[level]));
                let shared = !is_side && bearers[&picture(&name)].is_none();
                let role = guesses.entry(Column::Role).or_insert_with(|| "unit?".to_owned());
                if role == "unit?" && (shared || !is_unit) {
                    "ignore?".clone_into(role);
                } else if let Some(ma) = own.get(&Column::Ma).filter(|_| role == "unit?") {
                    guesses.entry(Column::Ma).or_insert_with(|| ma.clone());
                }
                name.extend(shared.then(|| (Column::Name, ANY.to_owned())));
                (name, guesses, shared)
            });
        for (name, guesses, shared) in [(heading(look, None), own.clone(), false)].into_iter().chain(sides) {
            if added.len() < MAX_ROWS && roster.find(&name).is_none() && added.insert(key(&name)) {
                if shared { &mut shared_rows } else { &mut rows }
                    .push(name.into_iter().chain(guesses).collect::<Cells>());
            }
        }
    }
    rows.iter().chain(&shared_rows).for_each(|row| sheet.set(usize::MAX, row));
    added.len()
}
