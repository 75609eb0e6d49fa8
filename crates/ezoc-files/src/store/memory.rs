//! Files in memory: a host's own, or those built in.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use ezoc_words::msg;

use super::volume::{
    Appender, Entry, Facts, FileKind, LockedJournal, Pending, Reader, Replaces, Version, Volume, failure,
};
use crate::Fault;

#[derive(Clone)]
struct File {
    bytes: Arc<Cow<'static, [u8]>>,
    /// The number of the write that made it, which stands in for a clock. Built-in files have 0.
    written: u64,
}

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[derive(Default)]
struct Tree {
    files: BTreeMap<PathBuf, File>,
    folders: BTreeSet<PathBuf>,
    writes: u64,
}

impl Tree {
    fn is_folder(&self, place: &Path) -> bool {
        place.as_os_str().is_empty() || self.folders.contains(place)
    }

    fn facts(&self, place: &Path) -> Option<Facts> {
        let folder = Facts {
            kind: FileKind::Folder,
            length: 0,
            modified: None,
            read_only: false,
            number: 0,
            generation: [0; 2],
        };
        let Some(file) = self.files.get(place) else { return self.is_folder(place).then_some(folder) };
        Some(Facts {
            kind: FileKind::File,
            length: file.bytes.len() as u64,
            modified: Some(UNIX_EPOCH + Duration::from_secs(file.written)),
            read_only: file.written == 0,
            ..folder
        })
    }
}

#[derive(Clone, Default)]
pub(super) struct Memory {
    tree: Arc<Mutex<Tree>>,
    root: PathBuf,
}

impl std::fmt::Debug for Memory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.tree().files.keys()).finish()
    }
}

impl Memory {
    pub fn fixed(files: impl Iterator<Item = (&'static str, &'static str)>) -> Self {
        let memory = Self::default();
        for (name, text) in files {
            memory.tree().files.insert(name.into(), File { bytes: Arc::new(text.as_bytes().into()), written: 0 });
        }
        memory
    }

    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file(&self, path: &Path) -> Result<File, Box<Fault>> {
        let place = self.locate(path)?;
        self.tree().files.get(&place).cloned().ok_or_else(|| Fault::about(path, msg!(FileMissing)))
    }
}

impl Volume for Memory {
    fn within(&self, folder: &Path) -> Result<Arc<dyn Volume>, Box<Fault>> {
        let root = self.locate(folder)?;
        if !self.tree().is_folder(&root) {
            return Err(Fault::about(folder, msg!(FileMissing)));
        }
        Ok(Arc::new(Self { root, ..self.clone() }))
    }

    fn locate(&self, path: &Path) -> Result<PathBuf, Box<Fault>> {
        let mut place = PathBuf::new();
        for part in path.components() {
            match part {
                Component::Normal(name) => place.push(name),
                Component::CurDir => {}
                Component::ParentDir if place.pop() => {}
                _ => return Err(Fault::about(path, msg!(FileOutside))),
            }
        }
        Ok(self.root.components().chain(place.components()).collect())
    }

    fn facts(&self, path: &Path) -> Result<Facts, Box<Fault>> {
        let place = self.locate(path)?;
        self.tree().facts(&place).ok_or_else(|| Fault::about(path, msg!(FileMissing)))
    }

    fn is_fresh(&self, _: Facts) -> bool {
        false
    }

    fn list(&self, folder: &Path) -> Vec<Entry> {
        let Ok(folder) = self.locate(folder) else { return Vec::new() };
        let tree = self.tree();
        let places: BTreeSet<_> =
            tree.files.keys().chain(&tree.folders).filter(|place| place.parent() == Some(&folder)).collect();
        let entry = |place: &PathBuf| Some(Entry { name: place.file_name()?.to_owned(), facts: tree.facts(place)? });
        places.into_iter().filter_map(entry).collect()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Reader>, Box<Fault>> {
        Ok(Box::new(Cursor::new(self.file(path)?)))
    }

    fn make_folder(&self, path: &Path) -> Result<(), Box<Fault>> {
        let place = self.locate(path)?;
        let mut tree = self.tree();
        if place.ancestors().any(|folder| tree.files.contains_key(folder)) {
            return Err(Fault::about(path, msg!(FileExists)));
        }
        tree.folders.extend(place.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn write(&self, writes: Vec<Pending<'_>>) -> Result<(), Box<Fault>> {
        let mut tree = self.tree();
        let mut ready = Vec::new();
        for mut write in writes {
            let place = self.locate(write.path)?;
            if !place.parent().is_some_and(|folder| tree.is_folder(folder)) {
                return Err(Fault::about(write.path, msg!(FileNoFolder)));
            }
            write.may_replace(tree.facts(&place), || Ok(tree.files[&place].bytes.to_vec()))?;
            let mut bytes = Vec::new();
            write.contents.read_to_end(&mut bytes).map_err(|error| failure(write.path, &error))?;
            ready.push((place, bytes));
        }
        tree.writes += 1;
        let written = tree.writes;
        for (place, bytes) in ready {
            tree.files.insert(place, File { bytes: Arc::new(bytes.into()), written });
        }
        Ok(())
    }

    fn read_journal(&self, path: &Path, _: u64) -> Result<Vec<u8>, Box<Fault>> {
        Ok(self.file(path)?.bytes.to_vec())
    }

    fn lock_journal(&self, path: &Path, limit: u64) -> Result<LockedJournal, Box<Fault>> {
        let bytes = self.read_journal(path, limit)?;
        Ok((bytes.clone(), Box::new(MemoryJournal { memory: self.clone(), path: path.to_owned(), bytes })))
    }
}

/// It holds no lock: the slower of two writers is refused instead.
struct MemoryJournal {
    memory: Memory,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl Appender for MemoryJournal {
    fn append(&mut self, length: usize, line: &[u8]) -> Result<(), Box<Fault>> {
        let longer = [&self.bytes[..length], line].concat();
        let replaces = Replaces::Version(Version::of(&self.bytes));
        self.memory.write(vec![Pending { path: &self.path, contents: Box::new(&longer[..]), replaces }])?;
        self.bytes = longer;
        Ok(())
    }
}
