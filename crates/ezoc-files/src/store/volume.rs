//! What the disk and the memory each do for a store.

use std::ffi::OsString;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, ErrorKind, Read, Seek};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use ezoc_words::msg;

use crate::Fault;

/// What a file holds, in brief. It means nothing to another process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    length: usize,
    hash: u64,
}

impl Version {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self { length: bytes.len(), hash: hasher.finish() }
    }
}

/// What a write expects to find in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replaces {
    Nothing,
    Version(Version),
    /// For what ezoc makes afresh each time, such as a picture.
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device.
    Stream,
}

/// What can be told of a file without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    pub kind: FileKind,
    pub length: u64,
    pub modified: Option<SystemTime>,
    pub(super) read_only: bool,
    /// Tells one file from another that takes its name, where the system can.
    pub(super) number: u64,
    /// What else the system knows that changes when the file does.
    pub(super) generation: [i64; 2],
}

pub struct Entry {
    pub name: OsString,
    pub facts: Facts,
}

pub trait Reader: Read + Seek + Send + Sync + UnwindSafe + RefUnwindSafe {}
impl<T: Read + Seek + Send + Sync + UnwindSafe + RefUnwindSafe> Reader for T {}

pub(super) struct Pending<'a> {
    pub path: &'a Path,
    pub contents: Box<dyn Read + 'a>,
    /// The file that the contents are of, for a volume that can copy without reading.
    pub copy_of: Option<&'a Path>,
    pub replaces: Replaces,
}

impl Pending<'_> {
    /// Whether the write may take the place of what is there. `read` gives that file's bytes.
    pub fn may_replace(
        &self,
        there: Option<Facts>,
        read: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> Result<(), Box<Fault>> {
        let message = match (self.replaces, there) {
            (Replaces::Nothing | Replaces::Anything, None) => return Ok(()),
            (Replaces::Nothing, Some(_)) => msg!(FileExists),
            (_, Some(facts)) if facts.kind == FileKind::Folder => msg!(FileIsFolder),
            (_, Some(facts)) if facts.read_only => msg!(FileReadOnly),
            (Replaces::Anything, Some(_)) => return Ok(()),
            (Replaces::Version(version), Some(facts)) if facts.length == version.length as u64 => {
                if Version::of(&read().map_err(|error| failure(self.path, &error))?) == version {
                    return Ok(());
                }
                msg!(FileChanged)
            }
            (Replaces::Version(_), _) => msg!(FileChanged),
        };
        Err(Fault::about(self.path, message))
    }
}

/// A journal's file, locked.
pub(super) trait Appender {
    /// Cuts the file to a length, and adds bytes there.
    fn append(&mut self, length: usize, bytes: &[u8]) -> Result<(), Box<Fault>>;
}

/// What a journal holds, and the way to add to it.
pub(super) type LockedJournal = (Vec<u8>, Box<dyn Appender>);

pub(super) trait Volume: Debug + Send + Sync + RefUnwindSafe {
    fn within(&self, folder: &Path) -> Result<Arc<dyn Volume>, Box<Fault>>;
    fn locate(&self, path: &Path) -> Result<PathBuf, Box<Fault>>;
    fn facts(&self, path: &Path) -> Result<Facts, Box<Fault>>;
    /// Whether a file is too new for a further change to be sure to show in its facts.
    fn is_fresh(&self, facts: Facts) -> bool;
    /// In the order of their names.
    fn list(&self, folder: &Path) -> Vec<Entry>;
    fn open(&self, path: &Path) -> Result<Box<dyn Reader>, Box<Fault>>;
    fn make_folder(&self, path: &Path) -> Result<(), Box<Fault>>;
    fn write(&self, writes: Vec<Pending<'_>>) -> Result<(), Box<Fault>>;
    fn read_journal(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Box<Fault>>;
    fn lock_journal(&self, path: &Path, limit: u64) -> Result<LockedJournal, Box<Fault>>;
}

pub(super) fn too_large(path: &Path, limit: u64) -> Box<Fault> {
    Fault::about(path, msg!(FileTooLarge { limit: limit >> 20 }))
}

pub(super) fn failure(path: &Path, error: &io::Error) -> Box<Fault> {
    let message = match error.kind() {
        ErrorKind::NotFound => msg!(FileMissing),
        ErrorKind::AlreadyExists => msg!(FileExists),
        ErrorKind::PermissionDenied => msg!(FileDenied),
        ErrorKind::StorageFull | ErrorKind::FileTooLarge | ErrorKind::QuotaExceeded => msg!(FileDiskFull),
        _ => msg!(FileFailed { cause: error.to_string() }),
    };
    Fault::about(path, message)
}
