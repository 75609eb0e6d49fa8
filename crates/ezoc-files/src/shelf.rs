//! Reading and writing files: within bounds, in any usual encoding, and never half-way.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Fault, Place, msg};

/// A text file, decoded.
#[derive(Debug, Default)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The folder that the paths in it start from; `None` if it may name no other file.
    pub folder: Option<PathBuf>,
}

impl Source {
    /// Text that is no file, and may name none.
    pub fn detached(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.trim_start_matches('\u{feff}').to_owned(), folder: None })
    }

    /// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. `None` for bytes that are not text.
    pub fn decode(bytes: &[u8]) -> Option<String> {
        let unmarked = match bytes {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let text =
            match (Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(unmarked), std::str::from_utf8(bytes)) {
                (Some(encoding), _) => encoding.decode(bytes).0.into_owned(),
                (None, Ok(text)) => text.to_owned(),
                (None, Err(_)) => WINDOWS_1252.decode(bytes).0.into_owned(),
            };
        // DOS ends files with Ctrl-Z, and old Macs end lines with a lone CR.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
        (!text.contains('\0'))
            .then(|| if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
    }
}

/// The files that may be touched: all of them, or those under one folder.
#[derive(Clone, Debug, Default)]
pub struct Shelf {
    root: Option<PathBuf>,
    /// Reading gives the files of the built-in scenarios, and no others.
    built_in: bool,
}

impl Shelf {
    /// The largest scenario, map, rule set or spreadsheet, in bytes.
    pub const MAX_TEXT: u64 = 16 << 20;

    /// Only files under `folder`, wherever links lead. Relative paths start there.
    pub fn under(folder: &Path) -> Result<Self, Box<Fault>> {
        let root = folder
            .canonicalize()
            .and_then(|root| if root.is_dir() { Ok(root) } else { Err(ErrorKind::NotADirectory.into()) });
        Ok(Self { root: Some(root.map_err(|error| failure(folder, &error))?), built_in: false })
    }

    pub fn built_in() -> Self {
        Self { root: None, built_in: true }
    }

    /// The path to hand to the system, if it is within bounds.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf, Box<Fault>> {
        let Some(root) = &self.root else { return Ok(path.to_owned()) };
        let full = root.join(path);
        // The part that exists is resolved by the system; the rest must be plain names.
        let existing = full.ancestors().find(|part| part.symlink_metadata().is_ok());
        let resolved = existing.and_then(|existing| {
            let rest = full
                .strip_prefix(existing)
                .ok()
                .filter(|rest| rest.components().all(|part| matches!(part, Component::Normal(_))))?;
            Some(rest.components().fold(existing.canonicalize().ok()?, |path, part| path.join(part)))
        });
        resolved.filter(|path| path.starts_with(root)).ok_or_else(|| about(path, msg!("file-outside").into()))
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.resolve(path).is_ok_and(|path| path.exists())
    }

    /// Opens a plain file of at most `limit` bytes.
    pub fn open(&self, path: &Path, limit: u64) -> Result<File, Box<Fault>> {
        let real = self.resolve(path)?;
        let facts = real.metadata().map_err(|error| failure(path, &error))?;
        if facts.is_dir() {
            return Err(about(path, msg!("file-is-folder").into()));
        }
        if facts.len() > limit {
            return Err(too_large(path, limit));
        }
        File::open(real).map_err(|error| failure(path, &error))
    }

    /// The first bytes of a plain file, to tell its kind by; none if it cannot be read.
    pub fn starts(&self, path: &Path) -> Vec<u8> {
        let mut start = Vec::new();
        if let Some(Ok(file)) = self.resolve(path).is_ok_and(|path| path.is_file()).then(|| self.open(path, u64::MAX)) {
            let _ = file.take(64).read_to_end(&mut start);
        }
        start
    }

    pub fn bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Box<Fault>> {
        if self.built_in {
            let name = path.to_string_lossy();
            let file = crate::built_in_files(name.split('.').next().unwrap_or_default())
                .find(|(known, _)| known.eq_ignore_ascii_case(&name));
            return file.map(|(_, text)| text.into()).ok_or_else(|| about(path, msg!("file-missing").into()));
        }
        let mut bytes = Vec::new();
        // A pipe or a device has no length to check beforehand.
        self.open(path, limit)?.take(limit + 1).read_to_end(&mut bytes).map_err(|error| failure(path, &error))?;
        if bytes.len() as u64 > limit { Err(too_large(path, limit)) } else { Ok(bytes) }
    }

    pub fn text(&self, path: &Path, limit: u64) -> Result<Arc<Source>, Box<Fault>> {
        let text =
            Source::decode(&self.bytes(path, limit)?).ok_or_else(|| about(path, msg!("file-not-text").into()))?;
        Ok(Arc::new(Source { name: path.display().to_string(), text, folder: path.parent().map(Path::to_owned) }))
    }

    /// Writes a whole file or nothing. Unless `replace` is set, an existing file is left alone.
    pub fn write(&self, path: &Path, bytes: &[u8], replace: bool) -> Result<(), Box<Fault>> {
        self.write_from(path, bytes, replace)
    }

    pub fn write_from(&self, path: &Path, mut bytes: impl Read, replace: bool) -> Result<(), Box<Fault>> {
        let real = self.resolve(path)?;
        let existing = real.metadata().ok();
        let mut attempt = || -> io::Result<()> {
            if existing.as_ref().is_some_and(|facts| replace && !facts.is_file()) {
                return io::copy(&mut bytes, &mut File::create(&real)?).map(drop);
            }
            let real = real.canonicalize().unwrap_or_else(|_| real.clone());
            let folder = real.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            // Opened the plain way, so that the file gets the user's usual permissions.
            let mut draft = tempfile::Builder::new().prefix(".ezoc-").make_in(folder, |path| File::create_new(path))?;
            io::copy(&mut bytes, draft.as_file_mut())?;
            if let Some(facts) = &existing {
                draft.as_file().set_permissions(facts.permissions())?;
            }
            draft.as_file().sync_all()?;
            if replace { draft.persist(&real) } else { draft.persist_noclobber(&real) }
                .map(drop)
                .map_err(|error| error.error)
        };
        attempt().map_err(|error| match error.kind() {
            ErrorKind::NotFound => about(path, msg!("file-no-folder").into()),
            _ => failure(path, &error),
        })
    }

    pub fn make_folder(&self, path: &Path) -> Result<(), Box<Fault>> {
        std::fs::create_dir_all(self.resolve(path)?).map_err(|error| failure(path, &error))
    }
}

/// Where a file named inside `source` is.
pub(crate) fn beside(source: &Source, name: &str) -> Result<PathBuf, Box<Fault>> {
    let folder = source.folder.as_ref().ok_or_else(|| msg!("file-cannot-refer", name = name))?;
    // Files made on Windows travel to other systems.
    Ok(folder.join(name.replace('\\', "/")))
}

pub(crate) fn about(path: &Path, fault: Fault) -> Box<Fault> {
    Box::new(fault.at(Place::File(path.display().to_string())))
}

fn too_large(path: &Path, limit: u64) -> Box<Fault> {
    about(path, msg!("file-too-large", limit = limit >> 20).into())
}

pub(crate) fn failure(path: &Path, error: &io::Error) -> Box<Fault> {
    let message = match error.kind() {
        ErrorKind::NotFound => msg!("file-missing"),
        ErrorKind::AlreadyExists => msg!("file-exists"),
        ErrorKind::PermissionDenied => msg!("file-denied"),
        ErrorKind::StorageFull | ErrorKind::FileTooLarge | ErrorKind::QuotaExceeded => msg!("file-disk-full"),
        _ => msg!("file-failed", cause = error.to_string()),
    };
    about(path, message.into())
}
