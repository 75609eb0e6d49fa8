//! The whole folder as one zip, out and back. Unpacked, it is a folder like any other.

use std::io::{self, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use ezoc_api::Service;
use ezoc_files::store::{Contents, Facts, FileKind, Replaces, Write};
use ezoc_files::{FORMAT, Fault, Store};
use ezoc_words::msg;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

/// The zip's comment, before the format's number.
const TITLE: &str = "ezoc folder, format ";
const MAX_FILES: usize = 10_000;
/// In bytes, once unpacked.
const MAX_TOTAL: u64 = 2 << 30;
/// Most of a folder's bytes are a module's, which no effort makes smaller.
const FASTEST: i64 = 1;
/// One of these is at the top of every VASSAL module, save and log.
const VASSAL_ENTRIES: [&str; 4] = ["moduledata", "savedGame", "buildFile", "buildFile.xml"];
/// What a system adds to a folder that it zips.
const LITTER: [&str; 4] = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"];
/// The file that makes a folder a module's set-up.
const SET_UP: &str = "setup.toml";

/// Whose file keeps a name that both have. The other is set aside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prefer {
    Zip,
    Folder,
}

#[derive(Debug, Default, PartialEq, serde::Serialize)]
pub struct Unpacked {
    added: usize,
    same: usize,
    differing: Vec<PathBuf>,
    /// The folder for those that did not keep their name.
    aside: PathBuf,
}

fn files_under(store: &Store, folder: &Path) -> Vec<(PathBuf, Facts)> {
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

fn unreadable(name: &Path, error: impl ToString) -> Box<Fault> {
    Fault::about(name, msg!(ZipUnreadable { cause: error.to_string() }))
}

pub fn pack(store: &Store, out: impl io::Write, date: fn(SystemTime) -> Option<DateTime>) -> Result<(), Box<Fault>> {
    let whole = Path::new("");
    let mut files = files_under(store, whole);
    // The oldest first, so that the newest is still the newest once they are back.
    files.sort_by_key(|(_, facts)| facts.modified);
    let mut zip = ZipWriter::new_stream(out);
    zip.set_comment(format!("{TITLE}{FORMAT}")).map_err(|error| failed(whole, error))?;
    for (path, facts) in files {
        let modified = facts.modified.and_then(date).unwrap_or_default();
        let options = SimpleFileOptions::default().compression_level(Some(FASTEST)).last_modified_time(modified);
        zip.start_file_from_path(&path, options).map_err(|error| failed(&path, error))?;
        io::copy(&mut store.open(&path, u64::MAX)?, &mut zip).map_err(|error| failed(&path, error))?;
    }
    let mut out = zip.finish().map_err(|error| failed(whole, error))?;
    io::Write::flush(&mut out).map_err(|error| failed(whole, error))
}

/// A file of a zip.
struct Packed {
    index: usize,
    path: PathBuf,
}

fn contents_of(zip: &mut ZipArchive<impl Read + Seek>, name: &Path) -> Result<Vec<Packed>, Box<Fault>> {
    let too_large = || Fault::about(name, msg!(ZipTooLarge { files: MAX_FILES, limit: MAX_TOTAL >> 20 }));
    if zip.len() > MAX_FILES {
        return Err(too_large());
    }
    let mut files = Vec::new();
    let mut total = 0;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| unreadable(name, error))?;
        let path = entry.enclosed_name().ok_or_else(|| Fault::about(name, msg!(FileOutside)))?;
        let is_litter = path.iter().any(|part| LITTER.iter().any(|litter| part == *litter));
        if entry.is_dir() || is_litter {
            continue;
        }
        if entry.size() > Service::MAX_FILE as u64 {
            return Err(Fault::about(&name.join(path), msg!(FileTooLarge { limit: Service::MAX_FILE >> 20 })));
        }
        total += entry.size();
        files.push(Packed { index, path });
    }
    if total > MAX_TOTAL { Err(too_large()) } else { Ok(files) }
}

/// The one folder round all the files, which a system adds when a player zips a folder.
fn wrapper(files: &[Packed]) -> Option<PathBuf> {
    let Component::Normal(top) = files.first()?.path.components().next()? else { return None };
    let top = Path::new(top);
    let holds_all = files.iter().all(|file| file.path != top && file.path.starts_with(top));
    let is_set_up = files.iter().any(|file| file.path == top.join(SET_UP));
    (holds_all && !is_set_up).then(|| top.to_owned())
}

fn write(store: &Store, path: &Path, contents: Contents<'_>, replaces: Replaces) -> Result<(), Box<Fault>> {
    store.make_folder(path.parent().unwrap_or(Path::new("")))?;
    store.write(&[Write { path, contents, replaces }])
}

/// Adds a zip's files to the folder. No file of either is lost.
pub fn unpack(store: &Store, name: &Path, zip: impl Read + Seek, prefer: Prefer) -> Result<Unpacked, Box<Fault>> {
    let mut zip = ZipArchive::new(zip).map_err(|error| unreadable(name, error))?;
    let comment = String::from_utf8_lossy(zip.comment());
    let format: Option<u32> = comment.strip_prefix(TITLE).and_then(|number| number.parse().ok());
    if let Some(found) = format.filter(|&found| found > FORMAT) {
        return Err(Fault::about(name, msg!(LaterFormat { found, format: FORMAT })));
    }
    if VASSAL_ENTRIES.iter().any(|entry| zip.index_for_name(entry).is_some()) {
        return Err(Fault::about(name, msg!(ZipIsVassal)));
    }
    let files = contents_of(&mut zip, name)?;
    let wrapper = wrapper(&files).filter(|_| format.is_none()).unwrap_or_default();
    let is_free =
        |aside: &PathBuf| !store.exists(aside) && !files.iter().any(|file| file.path.starts_with(wrapper.join(aside)));
    let aside = (1..).map(|number| PathBuf::from(format!("set-aside-{number}"))).find(is_free).unwrap_or_default();
    let mut unpacked = Unpacked { aside, ..Unpacked::default() };
    for file in &files {
        let entry = zip.by_index(file.index).map_err(|error| unreadable(name, error))?;
        let size = entry.size();
        let mut bytes = Vec::with_capacity(size as usize);
        // One byte more lets the reader reach the end, where it checks the sum.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
        if bytes.len() as u64 != size {
            return Err(unreadable(name, file.path.display()));
        }
        let path = file.path.strip_prefix(&wrapper).unwrap_or(&file.path);
        unpacked.take(store, path, Contents::Bytes(&bytes), prefer)?;
    }
    Ok(unpacked)
}

impl Unpacked {
    fn take(&mut self, store: &Store, path: &Path, contents: Contents<'_>, prefer: Prefer) -> Result<(), Box<Fault>> {
        if !store.exists(path) {
            self.added += 1;
            return write(store, path, contents, Replaces::Nothing);
        }
        if store.holds(path, contents) {
            self.same += 1;
            return Ok(());
        }
        self.differing.push(path.to_owned());
        let aside = self.aside.join(path);
        if prefer == Prefer::Folder {
            return write(store, &aside, contents, Replaces::Nothing);
        }
        write(store, &aside, Contents::CopyOf(path), Replaces::Nothing)?;
        write(store, path, contents, Replaces::Anything)
    }
}

#[cfg(test)]
mod tests;
