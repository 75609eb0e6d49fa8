//! Taking a player's file into the folder. It keeps its name, because other files name it.

use std::path::{Path, PathBuf};

use ezoc_files::Fault;
use ezoc_files::record::is_record;
use ezoc_files::store::{Contents, Entry, Replaces, Write};
use ezoc_words::{Arg, msg};

use super::Service;
use super::folder::{MODULES, PICTURES, has_ending};
use super::parcel::Upload;
use crate::vassal::SHARED_ENDING;
use crate::{Error, Lang, Written};

const LOGS: [&str; 4] = ["vlog", "vsav", "log", "sav"];
const TEXTS_AND_SHEETS: [&str; 7] = ["toml", "ezoc", "txt", "csv", "tsv", "xlsx", "ods"];
/// In bytes. It leaves room for a number and endings within the 255 that systems allow.
const MAX_STEM: usize = 200;
const MAX_NUMBER: usize = 10_000;
const REFUSED_BY_WINDOWS: &str = "<>:\"|?*";

/// A file's name, in the two parts between which a number may go.
struct Name {
    stem: String,
    ending: String,
}

impl Name {
    /// The name as given, less its folder and whatever a system would refuse or hide.
    fn new(given: &str, known_ending: &str) -> Self {
        let whole = given.rsplit(['/', '\\']).next().unwrap_or_default();
        let parts = whole.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case(known_ending));
        let (stem, ending) = parts.unwrap_or((whole, known_ending));
        let stem = stem.trim_start_matches(['.', ' ']);
        let stem = &stem[..stem.floor_char_boundary(MAX_STEM)];
        let stem = stem.replace(|letter: char| letter.is_control() || REFUSED_BY_WINDOWS.contains(letter), "-");
        let stem = if stem.is_empty() || is_device(&stem) { format!("ezoc{stem}") } else { stem };
        Self { stem, ending: ending.to_owned() }
    }

    fn numbered(&self, number: usize) -> String {
        let Self { stem, ending } = self;
        if number == 1 { format!("{stem}.{ending}") } else { format!("{stem}-{number}.{ending}") }
    }
}

/// Whether Windows takes a file of this name for a device, whatever its ending.
fn is_device(stem: &str) -> bool {
    let first = stem.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let port = first.strip_suffix(|last: char| last.is_ascii_digit());
    ["con", "prn", "aux", "nul"].contains(&first.as_str()) || matches!(port, Some("com" | "lpt"))
}

fn already_there(file: &Path) -> Written {
    Written { files: vec![file.display().to_string()], report: String::new() }
}

impl Service {
    /// Keeps a file in the folder, as the request `upload` does, and gives the same reply. Its bytes come as they are.
    pub fn receive(&mut self, name: &str, bytes: &[u8], lang: Option<Lang>) -> Result<String, Error> {
        self.receive_contents(name, Contents::Bytes(bytes), lang)
    }

    /// For ezoc's own hosts, and no part of the released interface.
    #[doc(hidden)]
    pub fn receive_contents(
        &mut self,
        name: &str,
        contents: Contents<'_>,
        lang: Option<Lang>,
    ) -> Result<String, Error> {
        self.referee.words.0 = lang.unwrap_or(self.lang);
        Ok(serde_json::to_string(&self.keep(name, contents)?).unwrap_or_default())
    }

    pub(super) fn upload(&self, file: &Upload) -> Result<Written, Error> {
        self.keep(&file.name, Contents::Bytes(&self.bytes_of(file)?))
    }

    pub(super) fn keep(&self, given: &str, contents: Contents<'_>) -> Result<Written, Error> {
        let referee = &self.referee;
        if referee.or_error(referee.store.length_of(contents))? > Self::MAX_FILE as u64 {
            let too_large = msg!(FileTooLarge { limit: Self::MAX_FILE >> 20 });
            return Err(referee.error(Fault::about(given.as_ref(), too_large)));
        }
        let ending = self.ending_of(given, contents)?;
        let name = Name::new(given, ending);
        let entries = referee.store.list(Path::new("."));
        if let Some(twin) = self.vassal_twin(&entries, ending, contents) {
            return Ok(already_there(&twin));
        }
        // Windows and macOS take names that differ only by case for one.
        let taken = Vec::from_iter(entries.iter().map(|entry| entry.name.to_string_lossy().to_lowercase()));
        let mut path = PathBuf::new();
        for number in 1..MAX_NUMBER {
            let candidate = name.numbered(number);
            path = PathBuf::from(&candidate);
            if referee.store.holds(&path, contents) {
                return Ok(already_there(&path));
            }
            if !taken.contains(&candidate.to_lowercase()) {
                break;
            }
        }
        referee.write(&[Write { path: &path, contents, replaces: Replaces::Nothing }])
    }

    /// A game is taken whatever its name, as mail programs change it.
    fn ending_of(&self, name: &str, contents: Contents<'_>) -> Result<&'static str, Error> {
        let endings = [&[SHARED_ENDING][..], &LOGS, &TEXTS_AND_SHEETS, &PICTURES, &MODULES].concat();
        if let Some(ending) = endings.iter().find(|ending| has_ending(name.as_ref(), &[ending])) {
            return Ok(ending);
        }
        let is_game = match contents {
            Contents::Bytes(bytes) => is_record(bytes),
            Contents::CopyOf(file) => self.referee.is_game(file),
        };
        if is_game {
            return Ok("ezoc");
        }
        let unknown = Fault::from(msg!(WantEnding { endings: endings.join(", ") }));
        Err(self.referee.error(unknown.hint(msg!(BadValue { found: Arg::quoted(name) }))))
    }

    /// No file names a module or a log, so one is known under any name, such as that of a second download.
    fn vassal_twin(&self, entries: &[Entry], ending: &str, contents: Contents<'_>) -> Option<PathBuf> {
        if ending != SHARED_ENDING && !LOGS.contains(&ending) && !MODULES.contains(&ending) {
            return None;
        }
        let mut files = entries.iter().map(|entry| PathBuf::from(&entry.name));
        files.find(|file| has_ending(file, &[ending]) && self.referee.store.holds(file, contents))
    }
}
