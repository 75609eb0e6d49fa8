//! The files that one edit is at work on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ezoc_files::edit::Draft;
use ezoc_files::store::{Replaces, Version};
use ezoc_files::{Fault, FileKind, Source, Store, identify};
use ezoc_words::msg;

use super::history::Revision;
use crate::{Board, Error, Problem};

struct Opened {
    bytes: Vec<u8>,
    /// The draft's text before any change. It differs from the bytes where the file was not plain UTF-8 TOML.
    text: String,
    draft: Draft,
    groundwork: Option<String>,
}

pub(super) struct Bench {
    /// The scenario as it was read.
    pub board: Board,
    pub file: PathBuf,
    pub remarks: Vec<Problem>,
    /// The edit gives hexes other labels.
    pub relabels: bool,
    opened: BTreeMap<PathBuf, Opened>,
}

pub(super) fn draft_of(file: &Path, bytes: &[u8]) -> Result<Draft, Box<Fault>> {
    Draft::new(&Source::decode(bytes).unwrap_or_default()).map_err(|fault| Fault::about(file, *fault))
}

impl Bench {
    pub fn new(board: Board, file: &Path) -> Self {
        Self { board, file: file.to_owned(), remarks: Vec::new(), relabels: false, opened: BTreeMap::new() }
    }

    pub fn error(&self, fault: impl Into<Box<Fault>>) -> Error {
        self.board.referee.error(fault)
    }

    pub fn or_error<T>(&self, result: Result<T, Box<Fault>>) -> Result<T, Error> {
        self.board.referee.or_error(result)
    }

    /// The edit is worked out from the board, so it can replace only the version that the board was made of.
    fn open(&self, file: &Path) -> Result<Opened, Box<Fault>> {
        let store = &self.board.referee.store;
        let as_read = store.as_read(file);
        let bytes = store.bytes(file, Store::MAX_TEXT)?;
        if as_read != Replaces::Version(Version::of(&bytes)) {
            return Err(Fault::about(file, msg!(FileChanged)));
        }
        let draft = draft_of(file, &bytes)?;
        Ok(Opened { bytes, text: draft.text(), draft, groundwork: None })
    }

    pub fn draft(&mut self, file: PathBuf) -> Result<&mut Draft, Error> {
        let opened = match self.opened.remove(&file) {
            Some(opened) => opened,
            None => self.or_error(self.open(&file))?,
        };
        Ok(&mut self.opened.entry(file).or_insert(opened).draft)
    }

    /// Whether the file is a map's, which opens as a scenario but has no place for units or settings.
    pub fn is_map_alone(&self) -> Result<bool, Error> {
        Ok(identify(&self.board.referee.source(&self.file)?.0) == FileKind::Map)
    }

    pub fn scenario(&mut self) -> Result<&mut Draft, Error> {
        if self.is_map_alone()? {
            return Err(self.error(Fault::about(&self.file, msg!(EditMapAlone))));
        }
        self.draft(self.file.clone())
    }

    /// Notes the part of the change to the scenario's own file that alters nothing in the scenario.
    pub fn note_groundwork(&mut self, change: impl FnOnce(&mut Draft)) -> Result<(), Error> {
        let Some(opened) = self.opened.get_mut(&self.file) else { return Ok(()) };
        let mut draft = self.board.referee.or_error(draft_of(&self.file, &opened.bytes))?;
        change(&mut draft);
        opened.groundwork = Some(draft.text());
        Ok(())
    }

    pub fn map_file(&self) -> PathBuf {
        self.board.cover.map_file.clone().unwrap_or_else(|| self.file.clone())
    }

    pub fn map(&mut self) -> Result<&mut Draft, Error> {
        self.draft(self.map_file())
    }

    /// The files that have changed.
    pub fn revisions(&self) -> Vec<Revision> {
        let mut revisions = Vec::new();
        for (file, Opened { bytes, text, draft, groundwork }) in &self.opened {
            let after = draft.text();
            if after != *text {
                let groundwork = groundwork.as_ref().map(|text| text.as_bytes().into());
                let to = after.as_bytes().into();
                revisions.push(Revision { file: file.clone(), from: bytes[..].into(), to, groundwork });
            }
        }
        revisions
    }
}
