//! Files on a disk: all of them, or those under one folder.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ezoc_words::msg;
use tempfile::TempPath;

use super::draft::{clear_stale, stage, unless_refused};
use super::lock::FolderLock;
use super::volume::{Appender, Entry, Facts, FileKind, LockedJournal, Pending, Reader, Replaces, Volume, failure};
use crate::Fault;

/// The most entries of a folder that are looked at.
const MAX_ENTRIES: usize = 10_000;
/// The coarsest clock that a drive keeps is FAT's, of two seconds.
const CLOCK_TICK: Duration = Duration::from_secs(3);

#[derive(Debug, Default)]
pub(super) struct Disk {
    root: Option<PathBuf>,
}

/// The part of a path that exists, as the system resolves it, then the rest, which must be plain names.
fn real_path(path: &Path) -> Option<PathBuf> {
    let existing = path.ancestors().find(|part| part.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    let mut real = existing.canonicalize().ok()?;
    for part in rest.components() {
        let Component::Normal(name) = part else { return None };
        real.push(name);
    }
    Some(real)
}

fn facts_of(metadata: &Metadata) -> Facts {
    #[cfg(unix)]
    let (number, generation) = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), [metadata.ctime(), metadata.ctime_nsec()])
    };
    #[cfg(not(unix))]
    let (number, generation) = Default::default();
    let kind = if metadata.is_file() {
        FileKind::File
    } else if metadata.is_dir() {
        FileKind::Folder
    } else {
        FileKind::Stream
    };
    Facts {
        kind,
        length: metadata.len(),
        modified: metadata.modified().ok(),
        read_only: metadata.permissions().readonly(),
        number,
        generation,
    }
}

fn folder_of(place: &Path) -> &Path {
    place.parent().unwrap_or(place)
}

fn write_failure(path: &Path, error: &io::Error) -> Box<Fault> {
    if error.kind() == ErrorKind::NotFound { Fault::about(path, msg!(FileNoFolder)) } else { failure(path, error) }
}

impl Disk {
    /// The path to hand to the system, if it is within bounds.
    fn resolve(&self, path: &Path) -> Result<PathBuf, Box<Fault>> {
        let Some(root) = &self.root else { return Ok(Path::new(".").join(path)) };
        let real = real_path(&root.join(path)).filter(|real| real.starts_with(root));
        real.ok_or_else(|| Fault::about(path, msg!(FileOutside)))
    }

    fn read_locked(path: &Path, file: &File, limit: u64) -> Result<Vec<u8>, Box<Fault>> {
        let mut bytes = Vec::new();
        file.take(limit).read_to_end(&mut bytes).map_err(|error| failure(path, &error))?;
        Ok(bytes)
    }
}

impl Volume for Disk {
    fn within(&self, folder: &Path) -> Result<Arc<dyn Volume>, Box<Fault>> {
        let root = folder.canonicalize().map_err(|error| failure(folder, &error))?;
        if !root.is_dir() {
            return Err(failure(folder, &ErrorKind::NotADirectory.into()));
        }
        Ok(Arc::new(Self { root: Some(root) }))
    }

    fn locate(&self, path: &Path) -> Result<PathBuf, Box<Fault>> {
        let path = self.resolve(path)?;
        Ok(real_path(&path).unwrap_or(path))
    }

    fn facts(&self, path: &Path) -> Result<Facts, Box<Fault>> {
        Ok(facts_of(&self.resolve(path)?.metadata().map_err(|error| failure(path, &error))?))
    }

    fn is_fresh(&self, facts: Facts) -> bool {
        facts.modified.and_then(|time| time.elapsed().ok()).is_none_or(|age| age < CLOCK_TICK)
    }

    fn list(&self, folder: &Path) -> Vec<Entry> {
        let Some(listing) = self.resolve(folder).ok().and_then(|folder| folder.read_dir().ok()) else {
            return Vec::new();
        };
        let entry = |entry: fs::DirEntry| {
            Some(Entry { name: entry.file_name(), facts: facts_of(&entry.path().metadata().ok()?) })
        };
        let mut entries: Vec<_> = listing.flatten().take(MAX_ENTRIES).filter_map(entry).collect();
        entries.sort_by(|first, second| first.name.cmp(&second.name));
        entries
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Reader>, Box<Fault>> {
        Ok(Box::new(File::open(self.resolve(path)?).map_err(|error| failure(path, &error))?))
    }

    fn make_folder(&self, path: &Path) -> Result<(), Box<Fault>> {
        fs::create_dir_all(self.resolve(path)?).map_err(|error| failure(path, &error))
    }

    fn write(&self, writes: Vec<Pending<'_>>) -> Result<(), Box<Fault>> {
        let mut files = Vec::new();
        for mut write in writes {
            if self.facts(write.path).is_ok_and(|facts| facts.kind == FileKind::Stream) {
                pour(&self.resolve(write.path)?, &mut write)?;
            } else {
                files.push((self.locate(write.path)?, write));
            }
        }
        // In one order, so that two writers never wait for each other.
        files.sort_by(|(first, _), (second, _)| folder_of(first).cmp(folder_of(second)));
        let mut locks = Vec::new();
        let mut locked = BTreeSet::new();
        for (place, write) in &files {
            if locked.insert(folder_of(place)) {
                locks.push(FolderLock::take(folder_of(place)).map_err(|error| write_failure(write.path, &error))?);
                clear_stale(folder_of(place));
            }
        }
        let needs_backups = files.len() > 1;
        let staged: Result<Vec<_>, _> =
            files.into_iter().map(|(place, write)| Staged::new(place, write, needs_backups)).collect();
        commit(staged?)
    }

    fn read_journal(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Box<Fault>> {
        let file = File::open(self.resolve(path)?).map_err(|error| failure(path, &error))?;
        // With no lock to be had, a line that is half written reads as one cut short.
        let _ = file.lock_shared();
        Self::read_locked(path, &file, limit)
    }

    fn lock_journal(&self, path: &Path, limit: u64) -> Result<LockedJournal, Box<Fault>> {
        if self.facts(path)?.read_only {
            return Err(Fault::about(path, msg!(FileReadOnly)));
        }
        let place = self.locate(path)?;
        loop {
            let journal = DiskJournal::lock(path, &place).map_err(|error| failure(path, &error))?;
            if journal.is_in_place() {
                let bytes = Self::read_locked(path, &journal.file, limit)?;
                return Ok((bytes, Box::new(journal)));
            }
        }
    }
}

/// A pipe or a device cannot be replaced, only written to.
fn pour(place: &Path, write: &mut Pending<'_>) -> Result<(), Box<Fault>> {
    if write.replaces != Replaces::Anything {
        return Err(Fault::about(write.path, msg!(FileExists)));
    }
    let poured = File::create(place).and_then(|mut stream| io::copy(&mut write.contents, &mut stream));
    poured.map(drop).map_err(|error| failure(write.path, &error))
}

/// A file that is ready to take its place.
struct Staged<'a> {
    path: &'a Path,
    place: PathBuf,
    draft: TempPath,
    /// A copy of the file that is there, should it have to be put back.
    backup: Option<TempPath>,
}

impl<'a> Staged<'a> {
    fn new(place: PathBuf, mut write: Pending<'a>, needs_backup: bool) -> Result<Self, Box<Fault>> {
        let path = write.path;
        let failed = |error: io::Error| write_failure(path, &error);
        let draft = stage(&place, folder_of(&place), &mut write.contents).map_err(failed)?;
        // A link that leads nowhere is in the way too.
        let there = place.symlink_metadata().ok().map(|metadata| facts_of(&metadata));
        write.may_replace(there, || fs::read(&place))?;
        let mut backup = None;
        if needs_backup && there.is_some() {
            backup = Some(stage(&place, folder_of(&place), File::open(&place).map_err(failed)?).map_err(failed)?);
        }
        Ok(Self { path, place, draft, backup })
    }
}

/// Puts each file in its place. If one fails, those before it are taken back.
fn commit(staged: Vec<Staged<'_>>) -> Result<(), Box<Fault>> {
    let mut placed: Vec<(PathBuf, Option<TempPath>)> = Vec::new();
    for Staged { path, place, draft, backup } in staged {
        if let Err(error) = fs::rename(&draft, &place) {
            for (place, backup) in placed {
                // Nothing more can be done for a file that will not go back.
                let _ = backup.map_or_else(|| fs::remove_file(&place), |backup| fs::rename(&backup, &place));
            }
            return Err(write_failure(path, &error));
        }
        placed.push((place, backup));
    }
    Ok(())
}

/// The locks are held until this is dropped, or the process dies.
struct DiskJournal {
    file: File,
    path: PathBuf,
    place: PathBuf,
    _folder_lock: Option<FolderLock>,
}

impl DiskJournal {
    fn lock(path: &Path, place: &Path) -> io::Result<Self> {
        let file = OpenOptions::new().read(true).write(true).open(place)?;
        let folder_lock = match file.lock() {
            Ok(()) => None,
            Err(_) => Some(FolderLock::take(folder_of(place))?),
        };
        Ok(Self { file, path: path.to_owned(), place: place.to_owned(), _folder_lock: folder_lock })
    }

    /// A program that syncs folders heeds no lock, and may put another file in this one's place.
    fn is_in_place(&self) -> bool {
        let number = |metadata: Metadata| facts_of(&metadata).number;
        self.place.metadata().map(number).ok() == self.file.metadata().map(number).ok()
    }

    fn write_at(&mut self, end: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.set_len(end)?;
        self.file.seek(SeekFrom::Start(end))?;
        self.file.write_all(bytes)?;
        unless_refused(self.file.sync_all())
    }
}

impl Appender for DiskJournal {
    fn append(&mut self, length: usize, bytes: &[u8]) -> Result<(), Box<Fault>> {
        self.write_at(length as u64, bytes).map_err(|error| {
            // Should this fail too, the next reader drops the part that was written.
            let _ = self.file.set_len(length as u64);
            failure(&self.path, &error)
        })?;
        if self.is_in_place() { Ok(()) } else { Err(Fault::about(&self.path, msg!(FileChanged))) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_already_in_place_are_taken_back_when_a_later_one_fails() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, last] = ["old", "new", "last"].map(|name| folder.path().join(name));
        fs::write(&old, "mine").unwrap();
        let staged = [&old, &new, &last].map(|path| {
            let write =
                Pending { path, contents: Box::new(&b"theirs"[..]), copy_of: None, replaces: Replaces::Anything };
            Staged::new(path.clone(), write, true).unwrap()
        });
        fs::create_dir(&last).unwrap();
        assert!(commit(staged.into()).is_err());
        assert_eq!(fs::read_to_string(&old).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
