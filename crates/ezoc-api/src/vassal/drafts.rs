//! Changes to several of a set-up's TOML files, which are saved together or not at all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ezoc_core::Weather;
use ezoc_core::rules::{Entry, Rules};
use ezoc_files::edit::Draft;
use ezoc_files::store::Write;

use super::counters::SheetFile;
use super::{Module, RULES, SCENARIO};
use crate::{Board, Error, Referee};

pub(super) struct Drafts<'a> {
    module: &'a Module,
    /// The set-up as it was read. Only the versions that it was made of can be replaced.
    pub board: Board,
    /// Each with its first text.
    drafts: BTreeMap<PathBuf, (String, Draft)>,
}

impl<'a> Drafts<'a> {
    pub fn new(module: &'a Module) -> Result<Self, Error> {
        let board = module.referee.noting().open(module.folder.join(SCENARIO))?;
        Ok(Self { module, board, drafts: BTreeMap::new() })
    }

    pub fn of(&mut self, file: &Path) -> Result<&mut Draft, Error> {
        let referee = &self.board.referee;
        let first = match self.drafts.remove(file) {
            Some(first) => first,
            None => {
                let draft = referee.or_error(Draft::new(&referee.source(file)?.0.text))?;
                (draft.text(), draft)
            }
        };
        Ok(&mut self.drafts.entry(file.to_owned()).or_insert(first).1)
    }

    pub fn of_map(&mut self) -> Result<&mut Draft, Error> {
        let file = self.board.cover.map_file.clone();
        self.of(&file.unwrap_or_else(|| self.module.folder.join(SCENARIO)))
    }

    /// Sets figures in `rules.toml`, and no others: Snow would set Arctic too.
    pub fn set_figures(&mut self, figures: &[Entry]) -> Result<(), Error> {
        let rules: Rules = Rules::clone(self.board.position().rules());
        for figure in figures {
            let draft = self.of(&self.module.folder.join(RULES))?;
            draft.set_figure(figure);
            let stem = figure.key.strip_suffix(&Weather::Snow.to_string());
            let arctic =
                stem.and_then(|stem| rules.find(&format!("{stem}{}", Weather::Arctic))).map(|rule| rules.entry(rule));
            if let Some(arctic) = arctic.filter(|arctic| figures.iter().all(|other| other.key != arctic.key)) {
                draft.set_figure(arctic);
            }
        }
        Ok(())
    }

    /// Saves those that have changed, with the sheet, unless that would spoil the set-up. Gives their paths.
    pub fn save(self, sheet: &SheetFile) -> Result<Vec<String>, Error> {
        let referee = &self.board.referee;
        let changed = self.drafts.iter().map(|(file, (first, draft))| (file, first, draft.text()));
        let changed = Vec::from_iter(changed.filter(|(_, first, text)| text != *first));
        let mut writes = Vec::new();
        for (file, _, text) in &changed {
            let trial = Referee {
                store: referee.or_error(referee.store.supposing(file, text.as_bytes()))?,
                words: referee.words,
            };
            trial.open(self.module.folder.join(SCENARIO))?;
            writes.push(Write::new(file, text.as_bytes(), referee.store.as_read(file)));
        }
        let sheet_bytes = self.module.sheet_bytes(sheet)?;
        writes.extend(sheet_bytes.as_ref().map(|bytes| Write::new(&sheet.path, bytes, sheet.as_read)));
        Ok(referee.write(&writes)?.files)
    }
}
