//! All that a store has looked at, to tell later whether anything made from it is out of date.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::volume::{Entry, Facts, FileKind, Version, Volume};

struct FileRead {
    /// `None` if it was not there.
    facts: Option<Facts>,
    /// `None` unless it was read whole.
    version: Option<Version>,
    /// Its contents were seen to be the same when it was no longer fresh, so its facts now tell all.
    is_settled: bool,
}

#[derive(Default)]
struct Notes {
    kinds: BTreeMap<PathBuf, Option<FileKind>>,
    files: BTreeMap<PathBuf, FileRead>,
    listings: BTreeMap<PathBuf, Vec<OsString>>,
}

/// The first look at each thing is the one that is kept, as something may have been made from it.
#[derive(Default)]
pub(super) struct Reads(Mutex<Notes>);

impl std::fmt::Debug for Reads {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.notes().files.keys()).finish()
    }
}

fn names(entries: &[Entry]) -> Vec<OsString> {
    entries.iter().map(|entry| entry.name.clone()).collect()
}

impl Reads {
    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_kind(&self, path: &Path, kind: Option<FileKind>) {
        self.notes().kinds.entry(path.to_owned()).or_insert(kind);
    }

    pub fn note_facts(&self, path: &Path, facts: Option<Facts>) {
        self.notes().files.entry(path.to_owned()).or_insert(FileRead { facts, version: None, is_settled: false });
    }

    pub fn note_contents(&self, path: &Path, bytes: &[u8]) {
        if let Some(read) = self.notes().files.get_mut(path) {
            read.version.get_or_insert_with(|| Version::of(bytes));
        }
    }

    pub fn note_listing(&self, folder: &Path, entries: &[Entry]) {
        self.notes().listings.entry(folder.to_owned()).or_insert_with(|| names(entries));
    }

    /// Notes a file as its reader has just written it.
    pub fn renew(&self, path: &Path, bytes: &[u8], volume: &dyn Volume) {
        let read = FileRead { facts: volume.facts(path).ok(), version: Some(Version::of(bytes)), is_settled: false };
        self.notes().files.insert(path.to_owned(), read);
    }

    /// The first thing that `pick` finds in what was noted of a file, under any path that leads to it.
    fn noted<T>(&self, path: &Path, volume: &dyn Volume, pick: impl Fn(&FileRead) -> Option<T>) -> Option<T> {
        let place = volume.locate(path).ok()?;
        let is_same = |other: &Path| volume.locate(other).is_ok_and(|other| other == place);
        self.notes().files.iter().filter(|(other, _)| is_same(other)).find_map(|(_, read)| pick(read))
    }

    pub fn version_of(&self, path: &Path, volume: &dyn Volume) -> Option<Version> {
        self.noted(path, volume, |read| read.version)
    }

    pub fn has_file(&self, path: &Path, volume: &dyn Volume) -> bool {
        self.noted(path, volume, |read| read.facts).is_some()
    }

    pub fn still_hold(&self, volume: &dyn Volume) -> bool {
        let Notes { kinds, files, listings } = &mut *self.notes();
        kinds.iter().all(|(path, &kind)| volume.facts(path).ok().map(|facts| facts.kind) == kind)
            && files.iter_mut().all(|(path, read)| read.still_holds(path, volume))
            && listings.iter().all(|(folder, known)| names(&volume.list(folder)) == *known)
    }
}

impl FileRead {
    fn still_holds(&mut self, path: &Path, volume: &dyn Volume) -> bool {
        let facts = volume.facts(path).ok();
        if facts != self.facts {
            return false;
        }
        let Some((facts, version)) = facts.zip(self.version) else { return true };
        if self.is_settled || facts.kind != FileKind::File {
            return true;
        }
        // Two changes within one tick of a drive's clock leave the same facts.
        let is_fresh = volume.is_fresh(facts);
        let mut bytes = Vec::new();
        let is_read = volume.open(path).is_ok_and(|mut file| file.read_to_end(&mut bytes).is_ok());
        let is_same = is_read && Version::of(&bytes) == version;
        self.is_settled = is_same && !is_fresh;
        is_same
    }
}
