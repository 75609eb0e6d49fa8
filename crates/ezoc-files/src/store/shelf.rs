//! Where files that are not on a disk are held: in this program's memory, or by its host.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::volume::Reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelved {
    Folder,
    /// `written` is in milliseconds, and grows with each write. A file with 0 cannot be changed.
    File {
        length: u64,
        written: u64,
    },
}

/// It only holds files: the store decides what may be written. A place is a path from the top, with no `.` or `..`.
pub trait Shelf: Send {
    fn look(&self, place: &Path) -> Option<Shelved>;
    /// Those of the files and folders just within a folder, in any order.
    fn names(&self, folder: &Path) -> Vec<OsString>;
    fn open(&self, place: &Path) -> Option<Box<dyn Reader>>;
    fn put(&mut self, place: &Path, bytes: Vec<u8>);
    fn copy(&mut self, from: &Path, to: &Path);
    fn make_folder(&mut self, place: &Path);
}

#[derive(Clone)]
struct File {
    bytes: Arc<Cow<'static, [u8]>>,
    written: u64,
}

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Files in memory. The count of writes stands in for a clock.
#[derive(Default)]
pub(super) struct Tree {
    files: BTreeMap<PathBuf, File>,
    folders: BTreeSet<PathBuf>,
    writes: u64,
}

impl Tree {
    pub fn fixed(texts: impl Iterator<Item = (&'static str, &'static str)>) -> Self {
        let mut tree = Self::default();
        for (name, text) in texts {
            tree.files.insert(name.into(), File { bytes: Arc::new(text.as_bytes().into()), written: 0 });
        }
        tree
    }

    fn insert(&mut self, place: &Path, bytes: Arc<Cow<'static, [u8]>>) {
        self.writes += 1;
        self.files.insert(place.to_owned(), File { bytes, written: self.writes });
    }
}

impl Shelf for Tree {
    fn look(&self, place: &Path) -> Option<Shelved> {
        match self.files.get(place) {
            Some(file) => Some(Shelved::File { length: file.bytes.len() as u64, written: file.written }),
            None => self.folders.contains(place).then_some(Shelved::Folder),
        }
    }

    fn names(&self, folder: &Path) -> Vec<OsString> {
        let places = self.files.keys().chain(&self.folders).filter(|place| place.parent() == Some(folder));
        places.filter_map(|place| place.file_name()).map(OsString::from).collect()
    }

    fn open(&self, place: &Path) -> Option<Box<dyn Reader>> {
        Some(Box::new(Cursor::new(self.files.get(place)?.clone())))
    }

    fn put(&mut self, place: &Path, bytes: Vec<u8>) {
        self.insert(place, Arc::new(bytes.into()));
    }

    fn copy(&mut self, from: &Path, to: &Path) {
        if let Some(file) = self.files.get(from) {
            self.insert(to, file.bytes.clone());
        }
    }

    fn make_folder(&mut self, place: &Path) {
        self.folders.insert(place.to_owned());
    }
}
