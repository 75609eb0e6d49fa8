//! Taking a player's file into the folder. It keeps its name, because other files name it.

use std::path::{Path, PathBuf};

use ezoc_files::Fault;
use ezoc_files::record::is_record;
use ezoc_files::store::{Contents, Entry, Replaces, Write};
use ezoc_words::{Arg, msg};

use super::Service;
use super::folder::{MODULES, PICTURES, has_ending};
use super::name::Name;
use super::parcel::Upload;
use crate::vassal::{LOG_ENDINGS, SHARED_ENDING};
use crate::{Error, Lang, Written};

const TEXTS_AND_SHEETS: [&str; 7] = ["toml", "ezoc", "txt", "csv", "tsv", "xlsx", "ods"];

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
        let free = name.free_number(&entries);
        let mut namesakes = (1..free).map(|number| name.numbered(number));
        if let Some(twin) = namesakes.find(|path| referee.store.holds(path, contents)) {
            return Ok(already_there(&twin));
        }
        referee.write(&[Write { path: &name.numbered(free), contents, replaces: Replaces::Nothing }])
    }

    /// A game is taken whatever its name, as mail programs change it.
    fn ending_of(&self, name: &str, contents: Contents<'_>) -> Result<&'static str, Error> {
        let endings = [&[SHARED_ENDING][..], &LOG_ENDINGS, &TEXTS_AND_SHEETS, &PICTURES, &MODULES].concat();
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
        if ending != SHARED_ENDING && !LOG_ENDINGS.contains(&ending) && !MODULES.contains(&ending) {
            return None;
        }
        let mut files = entries.iter().map(|entry| PathBuf::from(&entry.name));
        files.find(|file| has_ending(file, &[ending]) && self.referee.store.holds(file, contents))
    }
}
