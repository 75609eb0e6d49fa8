//! Files on a shelf: in memory, built in, or a host's own.

use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use ezoc_words::msg;

use super::shelf::{Shelf, Shelved};
use super::volume::{
    Appender, Entry, Facts, FileKind, LockedJournal, Pending, Reader, Replaces, Version, Volume, failure,
};
use crate::Fault;

const FOLDER: Facts =
    Facts { kind: FileKind::Folder, length: 0, modified: None, read_only: false, number: 0, generation: [0; 2] };

fn facts_of(shelf: &dyn Shelf, place: &Path) -> Option<Facts> {
    if place.as_os_str().is_empty() {
        return Some(FOLDER);
    }
    Some(match shelf.look(place)? {
        Shelved::Folder => FOLDER,
        Shelved::File { length, written } => Facts {
            kind: FileKind::File,
            length,
            modified: UNIX_EPOCH.checked_add(Duration::from_millis(written)),
            read_only: written == 0,
            ..FOLDER
        },
    })
}

fn is_folder(shelf: &dyn Shelf, place: &Path) -> bool {
    facts_of(shelf, place).is_some_and(|facts| facts.kind == FileKind::Folder)
}

fn bytes_of(shelf: &dyn Shelf, place: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    shelf.open(place).ok_or(ErrorKind::NotFound)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[derive(Clone)]
pub(super) struct Memory {
    shelf: Arc<Mutex<dyn Shelf>>,
    root: PathBuf,
}

impl std::fmt::Debug for Memory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.shelf().names(&self.root)).finish()
    }
}

impl Memory {
    pub fn on(shelf: impl Shelf + 'static) -> Self {
        Self { shelf: Arc::new(Mutex::new(shelf)), root: PathBuf::new() }
    }

    fn shelf(&self) -> MutexGuard<'_, dyn Shelf + 'static> {
        self.shelf.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Volume for Memory {
    fn within(&self, folder: &Path) -> Result<Arc<dyn Volume>, Box<Fault>> {
        let root = self.locate(folder)?;
        if !is_folder(&*self.shelf(), &root) {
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
        facts_of(&*self.shelf(), &place).ok_or_else(|| Fault::about(path, msg!(FileMissing)))
    }

    fn is_fresh(&self, _: Facts) -> bool {
        false
    }

    fn list(&self, folder: &Path) -> Vec<Entry> {
        let Ok(folder) = self.locate(folder) else { return Vec::new() };
        let shelf = self.shelf();
        let mut names = shelf.names(&folder);
        names.sort();
        let entry = |name| Some(Entry { facts: facts_of(&*shelf, &folder.join(&name))?, name });
        names.into_iter().filter_map(entry).collect()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Reader>, Box<Fault>> {
        let place = self.locate(path)?;
        self.shelf().open(&place).ok_or_else(|| Fault::about(path, msg!(FileMissing)))
    }

    fn make_folder(&self, path: &Path) -> Result<(), Box<Fault>> {
        let place = self.locate(path)?;
        let mut shelf = self.shelf();
        let missing = Vec::from_iter(place.ancestors().filter(|folder| !is_folder(&*shelf, folder)));
        if missing.iter().any(|folder| shelf.look(folder).is_some()) {
            return Err(Fault::about(path, msg!(FileExists)));
        }
        for folder in missing {
            shelf.make_folder(folder);
        }
        Ok(())
    }

    fn write(&self, writes: Vec<Pending<'_>>) -> Result<(), Box<Fault>> {
        let mut shelf = self.shelf();
        let mut copies = Vec::new();
        let mut files = Vec::new();
        for mut write in writes {
            let place = self.locate(write.path)?;
            if !place.parent().is_some_and(|folder| is_folder(&*shelf, folder)) {
                return Err(Fault::about(write.path, msg!(FileNoFolder)));
            }
            write.may_replace(facts_of(&*shelf, &place), || bytes_of(&*shelf, &place))?;
            if let Some(source) = write.copy_of {
                copies.push((self.locate(source)?, place));
                continue;
            }
            let mut bytes = Vec::new();
            write.contents.read_to_end(&mut bytes).map_err(|error| failure(write.path, &error))?;
            files.push((place, bytes));
        }
        // A copy is of the file as it was before this write.
        for (source, place) in copies {
            shelf.copy(&source, &place);
        }
        for (place, bytes) in files {
            shelf.put(&place, bytes);
        }
        Ok(())
    }

    fn read_journal(&self, path: &Path, _: u64) -> Result<Vec<u8>, Box<Fault>> {
        let place = self.locate(path)?;
        bytes_of(&*self.shelf(), &place).map_err(|error| failure(path, &error))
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
        let write = Pending { path: &self.path, contents: Box::new(&longer[..]), copy_of: None, replaces };
        self.memory.write(vec![write])?;
        self.bytes = longer;
        Ok(())
    }
}
