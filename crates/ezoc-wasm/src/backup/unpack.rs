//! A zip's files, added to the folder.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use ezoc_api::Service;
use ezoc_files::store::{Contents, Reader, Replaces, Write};
use ezoc_files::{FORMAT, Fault, Store};
use ezoc_words::msg;
use zip::{CompressionMethod, ZipArchive};

use super::TITLE;

pub(super) const MAX_FILES: usize = 10_000;
/// In bytes, once unpacked.
const MAX_TOTAL: u64 = 2 << 30;
/// A file of more bytes than this is left to the browser to unpack, and is never in memory.
pub(super) const LARGEST_HELD: u64 = 256 << 10;
/// So are the small ones, after this many bytes of them.
const MOST_HELD: u64 = 16 << 20;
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
    pub added: usize,
    pub same: usize,
    differing: Vec<PathBuf>,
    /// The folder for those that did not keep their name.
    aside: PathBuf,
}

fn unreadable(name: &Path, error: impl ToString) -> Box<Fault> {
    Fault::about(name, msg!(ZipUnreadable { cause: error.to_string() }))
}

type Archive = ZipArchive<Box<dyn Reader>>;

/// A file of a zip.
struct Packed {
    index: usize,
    path: PathBuf,
    /// Once unpacked.
    size: u64,
}

impl Packed {
    fn place_beside(&self, zip: &str) -> PathBuf {
        format!("{zip}-{}", self.index).into()
    }

    /// Fails unless it has the size and the sum that the zip gives.
    fn copy(&self, zip: &mut Archive, name: &Path, out: &mut dyn io::Write) -> Result<(), Box<Fault>> {
        let entry = zip.by_index(self.index).map_err(|error| unreadable(name, error))?;
        // One byte more lets the reader reach the end, where it checks the sum.
        let copied = io::copy(&mut entry.take(self.size + 1), out).map_err(|error| unreadable(name, error))?;
        if copied == self.size { Ok(()) } else { Err(unreadable(name, self.path.display())) }
    }
}

fn contents_of(zip: &mut Archive, name: &Path) -> Result<Vec<Packed>, Box<Fault>> {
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
        files.push(Packed { index, path, size: entry.size() });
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

pub(super) fn write(store: &Store, path: &Path, contents: Contents<'_>, replaces: Replaces) -> Result<(), Box<Fault>> {
    store.make_folder(path.parent().unwrap_or(Path::new("")))?;
    store.write(&[Write { path, contents, replaces }])
}

/// A zip of a folder, within the limits.
struct Opened {
    zip: Archive,
    files: Vec<Packed>,
    /// `None` unless ezoc made it.
    format: Option<u32>,
}

fn open(store: &Store, name: &Path, place: &str) -> Result<Opened, Box<Fault>> {
    let zip = store.open(Path::new(place), u64::MAX)?;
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
    Ok(Opened { zip, files, format })
}

/// Where a file lies in a zip.
#[derive(Debug, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Span {
    /// Where `unpack` will look for it.
    pub place: PathBuf,
    pub start: u64,
    pub end: u64,
    pub is_deflated: bool,
    pub size: u64,
}

/// The files of the zip at `place` that are too large to hold, each found to be sound.
pub fn large_files(store: &Store, name: &Path, place: &str) -> Result<Vec<Span>, Box<Fault>> {
    let Opened { mut zip, files, .. } = open(store, name, place)?;
    let mut spans = Vec::new();
    let mut held = 0;
    for file in &files {
        if file.size <= LARGEST_HELD && held + file.size <= MOST_HELD {
            held += file.size;
            continue;
        }
        file.copy(&mut zip, name, &mut io::sink())?;
        let entry = zip.by_index_raw(file.index).map_err(|error| unreadable(name, error))?;
        let start = entry.data_start().ok_or_else(|| unreadable(name, file.path.display()))?;
        spans.push(Span {
            place: file.place_beside(place),
            start,
            end: start.saturating_add(entry.compressed_size()),
            is_deflated: entry.compression() != CompressionMethod::Stored,
            size: file.size,
        });
    }
    Ok(spans)
}

/// Adds the files of the zip at `place` to the folder. No file of either is lost. Any of its `large_files` that the
/// browser has laid out are taken from there.
pub fn unpack(store: &Store, name: &Path, place: &str, prefer: Prefer) -> Result<Unpacked, Box<Fault>> {
    let Opened { mut zip, files, format } = open(store, name, place)?;
    let wrapper = wrapper(&files).filter(|_| format.is_none()).unwrap_or_default();
    let is_free =
        |aside: &PathBuf| !store.exists(aside) && !files.iter().any(|file| file.path.starts_with(wrapper.join(aside)));
    let aside = (1..).map(|number| PathBuf::from(format!("set-aside-{number}"))).find(is_free).unwrap_or_default();
    let mut unpacked = Unpacked { aside, ..Unpacked::default() };
    for file in &files {
        let path = file.path.strip_prefix(&wrapper).unwrap_or(&file.path);
        let laid = file.place_beside(place);
        if store.exists(&laid) {
            unpacked.take(store, path, Contents::CopyOf(&laid), prefer)?;
        } else {
            let mut bytes = Vec::with_capacity(file.size as usize);
            file.copy(&mut zip, name, &mut bytes)?;
            unpacked.take(store, path, Contents::Bytes(&bytes), prefer)?;
        }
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
