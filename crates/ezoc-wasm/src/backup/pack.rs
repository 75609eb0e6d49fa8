//! The folder, written as a zip.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ezoc_files::store::{Facts, FileKind, Reader};
use ezoc_files::{FORMAT, Fault, Store};
use ezoc_words::msg;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{DateTime, ZipWriter};

use super::TITLE;

/// The bytes that are packed at a time.
const PART: u64 = 4 << 20;
/// Most of a folder's bytes are a module's, which no effort makes smaller.
const FASTEST: i64 = 1;

pub(super) fn files_under(store: &Store, folder: &Path) -> Vec<(PathBuf, Facts)> {
    let mut files = Vec::new();
    for entry in store.list(folder) {
        let path = folder.join(&entry.name);
        if entry.facts.kind == FileKind::Folder {
            files.extend(files_under(store, &path));
        } else {
            files.push((path, entry.facts));
        }
    }
    files
}

fn failed(path: &Path, error: impl ToString) -> Box<Fault> {
    Fault::about(path, msg!(FileFailed { cause: error.to_string() }))
}

/// A zip that is being written. It goes a part at a time, so that the browser can put each away.
pub struct Packing<W: io::Write> {
    store: Store,
    zip: ZipWriter<StreamWriter<W>>,
    date: fn(SystemTime) -> Option<DateTime>,
    waiting: std::vec::IntoIter<(PathBuf, Facts)>,
    begun: Option<(PathBuf, Box<dyn Reader>)>,
}

impl<W: io::Write> Packing<W> {
    pub fn new(store: Store, out: W, date: fn(SystemTime) -> Option<DateTime>) -> Self {
        let mut files = files_under(&store, Path::new(""));
        // The oldest first, so that the newest is still the newest once they are back.
        files.sort_by_key(|(_, facts)| facts.modified);
        Self { store, zip: ZipWriter::new_stream(out), date, waiting: files.into_iter(), begun: None }
    }

    /// Does the next part; `None` once the zip is whole.
    pub fn advance(mut self) -> Result<Option<Self>, Box<Fault>> {
        if let Some((path, file)) = &mut self.begun {
            let copied = io::copy(&mut file.take(PART), &mut self.zip).map_err(|error| failed(path, error))?;
            if copied < PART {
                self.begun = None;
            }
        } else if let Some((path, facts)) = self.waiting.next() {
            let modified = facts.modified.and_then(self.date).unwrap_or_default();
            let options = SimpleFileOptions::default().compression_level(Some(FASTEST)).last_modified_time(modified);
            self.zip.start_file_from_path(&path, options).map_err(|error| failed(&path, error))?;
            let file = self.store.open(&path, u64::MAX)?;
            self.begun = Some((path, file));
        } else {
            self.finish().map_err(|error| failed(Path::new(""), error))?;
            return Ok(None);
        }
        Ok(Some(self))
    }

    fn finish(mut self) -> io::Result<()> {
        self.zip.set_comment(format!("{TITLE}{FORMAT}"))?;
        io::Write::flush(&mut self.zip.finish()?)
    }
}
