//! A game file, locked. Actions are only ever added at its end, so that no failure can touch earlier ones.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::MAX_RECORD;
use crate::shelf::{about, failure};
use crate::{Fault, Shelf, msg};

/// The lock is held until this is dropped, or the process dies.
pub struct Journal {
    file: File,
    path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Journal {
    /// Waits for any writer, and reads the file.
    pub fn open(path: &Path, shelf: &Shelf, to_write: bool) -> Result<Self, Box<Fault>> {
        let (reading, real) = (shelf.open(path, MAX_RECORD)?, shelf.resolve(path)?);
        let attempt = || -> io::Result<Self> {
            let mut file = if to_write { OpenOptions::new().read(true).write(true).open(real)? } else { reading };
            match if to_write { file.lock() } else { file.lock_shared() } {
                // Some network drives have no locks; the game is still playable by one writer.
                Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
                _ => {}
            }
            let mut bytes = Vec::new();
            Read::take(&mut file, MAX_RECORD).read_to_end(&mut bytes)?;
            Ok(Self { file, path: path.to_owned(), bytes })
        };
        attempt().map_err(|error| failure(path, &error))
    }

    /// Writes a line after the first `length` bytes, in place of any action cut short there, and returns
    /// once it is on the disk. If it cannot be, the whole actions are left as they were.
    pub fn append(&mut self, length: usize, line: &str) -> Result<(), Box<Fault>> {
        let line = if self.bytes[..length].ends_with(b"\n") { line.to_owned() } else { format!("\n{line}") };
        if (length + line.len()) as u64 > MAX_RECORD {
            return Err(about(&self.path, msg!("file-too-large", limit = MAX_RECORD >> 20).into()));
        }
        let (file, end) = (&mut self.file, length as u64);
        let written = file
            .set_len(end)
            .and_then(|()| file.seek(SeekFrom::Start(end)))
            .and_then(|_| file.write_all(line.as_bytes()))
            .and_then(|()| file.sync_all());
        if let Err(error) = written {
            // Should this fail too, the next reader drops the part that was written.
            let _ = file.set_len(end);
            return Err(failure(&self.path, &error));
        }
        self.bytes.truncate(length);
        self.bytes.extend(line.bytes());
        Ok(())
    }
}
