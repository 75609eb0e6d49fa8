//! The one door to storage. Files are on a disk, in memory, with a host or built in. Nothing else in ezoc opens one.

mod disk;
mod draft;
mod lock;
mod memory;
mod reads;
mod shelf;
mod volume;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ezoc_words::msg;

use disk::Disk;
use memory::Memory;
use reads::Reads;
use shelf::Tree;
pub use shelf::{Shelf, Shelved};
use volume::{Appender, Pending, Volume, failure, too_large};
pub use volume::{Entry, Facts, FileKind, Reader, Replaces, Version};

use crate::{Fault, Source};

/// One file to write.
#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub path: &'a Path,
    pub contents: Contents<'a>,
    pub replaces: Replaces,
}

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Bytes(&'a [u8]),
    /// Another file of the store, which need not fit in memory.
    CopyOf(&'a Path),
}

impl<'a> Write<'a> {
    pub fn new(path: &'a Path, bytes: &'a [u8], replaces: Replaces) -> Self {
        Self { path, contents: Contents::Bytes(bytes), replaces }
    }
}

/// A file as it would be after a change that is not yet written.
#[derive(Debug)]
struct Supposed {
    place: PathBuf,
    bytes: Vec<u8>,
}

/// Clones share their files. By default, all those of the disk.
#[derive(Clone, Debug)]
pub struct Store {
    volume: Arc<dyn Volume>,
    reads: Option<Arc<Reads>>,
    supposed: Vec<Arc<Supposed>>,
}

impl Default for Store {
    fn default() -> Self {
        Self::on(Disk::default())
    }
}

impl Store {
    /// The largest scenario, map, rule set or spreadsheet, in bytes.
    pub const MAX_TEXT: u64 = 16 << 20;

    fn on(volume: impl Volume + 'static) -> Self {
        Self { volume: Arc::new(volume), reads: None, supposed: Vec::new() }
    }

    pub fn in_memory() -> Self {
        Self::on_shelf(Tree::default())
    }

    pub fn on_shelf(shelf: impl Shelf + 'static) -> Self {
        Self::on(Memory::on(shelf))
    }

    /// The files of the built-in scenarios, which cannot be changed.
    pub fn built_in() -> Self {
        Self::on_shelf(Tree::fixed(crate::builtin::scenario_files()))
    }

    /// Only the files under a folder, wherever links lead. Relative paths start there.
    pub fn within(&self, folder: &Path) -> Result<Self, Box<Fault>> {
        Ok(Self { volume: self.volume.within(folder)?, reads: None, supposed: Vec::new() })
    }

    /// The same files, through a store that notes all that it and its clones look at from now on.
    #[must_use]
    pub fn noting(&self) -> Self {
        Self { reads: Some(Arc::default()), ..self.clone() }
    }

    /// Whether all that was noted is still so, which is the key of any cache of what was read.
    pub fn is_unchanged(&self) -> bool {
        self.reads.as_ref().is_some_and(|reads| reads.still_hold(&*self.volume))
    }

    /// Whether a file is among those that were noted, by any path that leads to it.
    pub fn has_read(&self, path: &Path) -> bool {
        self.reads.as_ref().is_some_and(|reads| reads.has_file(path, &*self.volume))
    }

    /// For a write that replaces what was noted of a file: the version that was read, or else nothing.
    pub fn as_read(&self, path: &Path) -> Replaces {
        let version = self.reads.as_ref().and_then(|reads| reads.version_of(path, &*self.volume));
        version.map_or(Replaces::Nothing, Replaces::Version)
    }

    /// The same files, but for one that reads as if it had been written.
    pub fn supposing(&self, path: &Path, bytes: &[u8]) -> Result<Self, Box<Fault>> {
        let mut store = Self { reads: None, ..self.clone() };
        store.supposed.push(Arc::new(Supposed { place: self.locate(path)?, bytes: bytes.to_vec() }));
        Ok(store)
    }

    /// One spelling for all the paths that lead to the same place, whether or not a file is there.
    pub fn locate(&self, path: &Path) -> Result<PathBuf, Box<Fault>> {
        self.volume.locate(path)
    }

    pub fn is_same_place(&self, first: &Path, second: &Path) -> bool {
        matches!((self.locate(first), self.locate(second)), (Ok(first), Ok(second)) if first == second)
    }

    pub fn kind_of(&self, path: &Path) -> Option<FileKind> {
        let kind = self.volume.facts(path).ok().map(|facts| facts.kind);
        if let Some(reads) = &self.reads {
            reads.note_kind(path, kind);
        }
        kind
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.kind_of(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.kind_of(path) == Some(FileKind::File)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.kind_of(path) == Some(FileKind::Folder)
    }

    pub fn facts(&self, path: &Path) -> Result<Facts, Box<Fault>> {
        let facts = self.volume.facts(path);
        if let Some(reads) = &self.reads {
            reads.note_facts(path, facts.as_ref().ok().copied());
        }
        facts
    }

    /// Whether a file is too new for a further change to be sure to show in its facts.
    pub fn is_fresh(&self, facts: Facts) -> bool {
        self.volume.is_fresh(facts)
    }

    /// What a folder holds, in the order of the names. It is empty if it cannot be read.
    pub fn list(&self, folder: &Path) -> Vec<Entry> {
        let entries = self.volume.list(folder);
        if let Some(reads) = &self.reads {
            reads.note_listing(folder, &entries);
        }
        entries
    }

    /// Opens a file of at most `limit` bytes.
    pub fn open(&self, path: &Path, limit: u64) -> Result<Box<dyn Reader>, Box<Fault>> {
        self.admit(path, limit)?;
        self.volume.open(path)
    }

    fn admit(&self, path: &Path, limit: u64) -> Result<(), Box<Fault>> {
        let facts = self.facts(path)?;
        if facts.kind == FileKind::Folder {
            return Err(Fault::about(path, msg!(FileIsFolder)));
        }
        if facts.length > limit { Err(too_large(path, limit)) } else { Ok(()) }
    }

    /// The first bytes of a plain file, to tell its kind by; none if it cannot be read.
    pub fn first_bytes(&self, path: &Path) -> Vec<u8> {
        let mut start = Vec::new();
        if self.is_file(path)
            && let Ok(file) = self.open(path, u64::MAX)
        {
            let _ = file.take(64).read_to_end(&mut start);
        }
        start
    }

    pub fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Box<Fault>> {
        let mut bytes = Vec::new();
        let place = if self.supposed.is_empty() { None } else { Some(self.locate(path)?) };
        if let Some(supposed) = self.supposed.iter().rfind(|supposed| Some(&supposed.place) == place.as_ref()) {
            bytes.clone_from(&supposed.bytes);
        } else {
            // A pipe or a device has no length to check beforehand.
            self.open(path, limit)?.take(limit + 1).read_to_end(&mut bytes).map_err(|error| failure(path, &error))?;
        }
        if bytes.len() as u64 > limit {
            return Err(too_large(path, limit));
        }
        if let Some(reads) = &self.reads {
            reads.note_contents(path, &bytes);
        }
        Ok(bytes)
    }

    /// Whether a file has these very contents. Neither need fit in memory.
    pub fn holds(&self, path: &Path, contents: Contents<'_>) -> bool {
        const PART: u64 = 1 << 16;
        let Ok(length) = self.length_of(contents) else { return false };
        if !self.facts(path).is_ok_and(|facts| facts.length == length) {
            return false;
        }
        let Ok(mut file) = self.open(path, length) else { return false };
        let Ok(mut other) = self.reader_of(contents) else { return false };
        let next_part = |reader: &mut dyn Read| {
            let mut part = Vec::with_capacity(PART as usize);
            reader.take(PART).read_to_end(&mut part).ok().map(|_| part)
        };
        (0..length.div_ceil(PART)).all(|_| next_part(&mut file).is_some_and(|own| Some(own) == next_part(&mut other)))
    }

    pub fn length_of(&self, contents: Contents<'_>) -> Result<u64, Box<Fault>> {
        match contents {
            Contents::Bytes(bytes) => Ok(bytes.len() as u64),
            Contents::CopyOf(source) => Ok(self.facts(source)?.length),
        }
    }

    fn reader_of<'a>(&self, contents: Contents<'a>) -> Result<Box<dyn Read + 'a>, Box<Fault>> {
        Ok(match contents {
            Contents::Bytes(bytes) => Box::new(bytes),
            Contents::CopyOf(source) => self.open(source, u64::MAX)?,
        })
    }

    pub fn text(&self, path: &Path, limit: u64) -> Result<Arc<Source>, Box<Fault>> {
        let text = Source::decode(&self.bytes(path, limit)?).ok_or_else(|| Fault::about(path, msg!(FileNotText)))?;
        Ok(Arc::new(Source { name: path.display().to_string(), text, folder: path.parent().map(Path::to_owned) }))
    }

    /// Writes all the files whole, or else none. Each must find what it says that it replaces.
    pub fn write(&self, writes: &[Write<'_>]) -> Result<(), Box<Fault>> {
        let mut pending = Vec::new();
        let mut places = BTreeSet::new();
        for &Write { path, contents, replaces } in writes {
            if !places.insert(self.locate(path)?) {
                return Err(Fault::about(path, msg!(FileTwice)));
            }
            let copy_of = match contents {
                Contents::Bytes(_) => None,
                Contents::CopyOf(source) => Some(source),
            };
            pending.push(Pending { path, contents: self.reader_of(contents)?, copy_of, replaces });
        }
        self.volume.write(pending)
    }

    pub fn make_folder(&self, path: &Path) -> Result<(), Box<Fault>> {
        self.volume.make_folder(path)
    }

    /// Reads a file that is added to, once no writer is part-way through a line.
    pub fn read_journal(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Box<Fault>> {
        self.admit(path, limit)?;
        let bytes = self.volume.read_journal(path, limit)?;
        if let Some(reads) = &self.reads {
            reads.note_contents(path, &bytes);
        }
        Ok(bytes)
    }

    /// Waits for any other writer, and reads the file. Nobody else adds to it until the journal is dropped.
    pub fn journal(&self, path: &Path, limit: u64) -> Result<Journal, Box<Fault>> {
        self.admit(path, limit)?;
        let (bytes, appender) = self.volume.lock_journal(path, limit)?;
        Ok(Journal { bytes, appender, store: self.clone(), path: path.to_owned(), limit })
    }
}

/// A locked file that only ever grows at its end, so that no failure can touch what it has.
pub struct Journal {
    pub bytes: Vec<u8>,
    appender: Box<dyn Appender>,
    store: Store,
    path: PathBuf,
    limit: u64,
}

impl Journal {
    /// Writes a line after the first `length` bytes, in place of any that was cut short there, and returns once
    /// it is stored. If it cannot be, those bytes are left as they were.
    pub fn append(&mut self, length: usize, line: &str) -> Result<(), Box<Fault>> {
        let line = if self.bytes[..length].ends_with(b"\n") { line.to_owned() } else { format!("\n{line}") };
        if (length + line.len()) as u64 > self.limit {
            return Err(too_large(&self.path, self.limit));
        }
        self.appender.append(length, line.as_bytes())?;
        self.bytes.truncate(length);
        self.bytes.extend(line.bytes());
        // The writer knows what it has written, so its own cache still holds.
        if let Some(reads) = &self.store.reads {
            reads.renew(&self.path, &self.bytes, &*self.store.volume);
        }
        Ok(())
    }
}
