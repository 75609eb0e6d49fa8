//! Lets one ezoc at a time replace files in a folder. The lock is a file, as some drives offer no other kind.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const LOCK_NAME: &str = ".ezoc-lock";

const PAUSE: Duration = Duration::from_millis(2);
/// A holder also takes the system's lock on the file. If that is free for this long, the holder has died.
const FREE_FOR: Duration = Duration::from_secs(1);
/// Where the drive has no locks, time alone can tell.
const UNCHANGED_FOR: Duration = Duration::from_secs(30);
/// How often a refusal is tried again: Windows gives one while the last holder's file is being removed.
const REFUSALS_BORNE: u32 = 25;

pub(super) struct FolderLock {
    path: PathBuf,
    _file: File,
}

impl FolderLock {
    /// Waits for any other holder.
    pub fn take(folder: &Path) -> io::Result<Self> {
        let path = folder.join(LOCK_NAME);
        let mut holder = None;
        let mut since = Instant::now();
        let mut refusals = 0;
        loop {
            match File::create_new(&path) {
                Ok(file) => {
                    // A drive that has no locks does without.
                    let _ = file.lock();
                    return Ok(Self { path, _file: file });
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) if error.kind() == ErrorKind::PermissionDenied && refusals < REFUSALS_BORNE => refusals += 1,
                Err(error) => return Err(error),
            }
            let made = path.symlink_metadata().and_then(|facts| facts.modified()).ok();
            if made != holder {
                holder = made;
                since = Instant::now();
            } else if is_abandoned(&path, since.elapsed()) {
                fs::remove_file(&path).or_else(|error| if path.exists() { Err(error) } else { Ok(()) })?;
            }
            std::thread::sleep(PAUSE);
        }
    }
}

fn is_abandoned(path: &Path, waited: Duration) -> bool {
    if waited < FREE_FOR {
        return false;
    }
    match File::open(path).map(|file| file.try_lock()) {
        Ok(Ok(())) => true,
        Ok(Err(TryLockError::WouldBlock)) => false,
        _ => waited > UNCHANGED_FOR,
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // If it stays, the next writer finds it abandoned.
        let _ = fs::remove_file(&self.path);
    }
}
