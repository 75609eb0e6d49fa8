//! The files in the service's folder: listing, taking in, handing out and starting new ones.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ezoc_core::named;
use ezoc_files::spreadsheet::{self, Format};
use ezoc_files::{FORMAT, Fault};
use ezoc_words::{Arg, msg};

use super::Service;
use crate::vassal::{SHARED_ENDING, is_corrections};
use crate::{BuiltIn, Error, Written};

const MAX_LISTED: usize = 500;
pub(super) const MAX_SCAN: u64 = 128 << 20;
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "svg"];
const MODULES: [&str; 2] = ["vmod", "mod"];
const OTHER_UPLOADS: [&str; 12] =
    [SHARED_ENDING, "vlog", "vsav", "log", "sav", "toml", "ezoc", "txt", "csv", "tsv", "xlsx", "ods"];

parts! {
    /// What there is to open.
    pub struct FilesReply {
        /// The built-in scenarios.
        pub scenarios: Vec<BuiltIn>,
        /// The game files and VASSAL logs in the folder, last changed first.
        pub games: Vec<String>,
        /// The VASSAL modules in it, and the set-ups that other players have sent.
        pub modules: Vec<String>,
        /// Its other TOML files, and the scenarios of the modules that are set up.
        pub others: Vec<String>,
    }

    /// A file for the user to keep.
    pub struct Download {
        /// A name to save it under.
        pub name: String,
        /// Its bytes, in base 64.
        pub data: String,
    }
}

impl Download {
    pub(super) fn new(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.to_owned(), data: BASE64_STANDARD.encode(bytes) }
    }
}

request! {
    /// A file to make from the request's scenario.
    pub struct NewFile {
        /// Its path; by default a free name in the folder. It is never overwritten.
        pub file: Option<String>,
    }
}

request! {
    /// A file to keep in the folder. If its name is taken by another file, a number is added. One that is there
    /// already is not kept twice.
    pub struct Upload {
        /// Its name.
        pub name: String,
        /// Its bytes, in base 64.
        pub data: String,
    }
}

request! {
    /// A scenario to start, on a map with no hex painted.
    pub struct NewMap {
        /// Its title, from which its file is named.
        pub title: String,
        /// The first and last printed column.
        pub columns: [u32; 2],
        /// The first and last printed row.
        pub rows: [u32; 2],
        /// Whether the even columns are the low ones.
        pub even_low: bool,
    }
}

named! {
    /// What can be handed out.
    #[derive(Default)]
    pub enum Part: "part" {
        /// The game's record, or else the scenario with its map and units, as one file:
        #[default]
        Whole = "whole",
        /// The units, as a spreadsheet:
        Units = "units",
        /// The terrain costs, as a spreadsheet:
        Terrain = "terrain",
        /// The scan under the map:
        Scan = "scan",
    }
}

request! {
    /// What to hand out.
    pub struct Export {
        /// Which part.
        pub part: Part,
    }
}

fn has_ending(file: &Path, endings: &[&str]) -> bool {
    file.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn is_module(file: &Path) -> bool {
    has_ending(file, &MODULES)
}

/// The name of a file without its folder, its ending, or anything that a system might refuse.
pub(crate) fn stem(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain =
        name.split('.').next().unwrap_or_default().chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' });
    Some(plain.collect::<String>().trim_matches('-').to_owned())
        .filter(|stem| !stem.is_empty())
        .unwrap_or_else(|| "ezoc".to_owned())
}

impl Service {
    pub(super) fn files(&self) -> FilesReply {
        let mut entries = self.referee.store.list(Path::new("."));
        entries
            .sort_by(|first, second| (second.facts.modified, &second.name).cmp(&(first.facts.modified, &first.name)));
        let (games, others): (Vec<_>, Vec<_>) = entries
            .into_iter()
            .filter_map(|entry| entry.name.into_string().ok())
            .take(MAX_LISTED)
            .partition(|name| self.referee.is_game(name.as_ref()) || has_ending(name.as_ref(), &["vlog", "vsav"]));
        let with = |endings: &'static [&str]| others.iter().filter(|name| has_ending(name.as_ref(), endings)).cloned();
        let set_up = others
            .iter()
            .filter(|name| self.referee.is_set_up(name.as_ref()))
            .map(|name| format!("{name}/{}", crate::vassal::SCENARIO));
        FilesReply {
            scenarios: self.referee.scenarios().scenarios,
            games,
            modules: with(&MODULES).chain(with(&[SHARED_ENDING])).collect(),
            others: set_up.chain(with(&["toml"]).filter(|name| !is_corrections(name))).collect(),
        }
    }

    fn free_name(&self, name: &str, ending: &str) -> PathBuf {
        let stem = stem(name);
        let names = (1..10_000)
            .map(|n| PathBuf::from(if n == 1 { format!("{stem}.{ending}") } else { format!("{stem}-{n}.{ending}") }));
        names
            .into_iter()
            .find(|name| !self.referee.store.exists(name))
            .unwrap_or_else(|| format!("{stem}.{ending}").into())
    }

    fn new_path(&self, request: &NewFile, ending: &str) -> PathBuf {
        request.file.as_ref().map_or_else(|| self.free_name(&self.context.scenario, ending), PathBuf::from)
    }

    pub(super) fn new_game(&mut self, request: &NewFile) -> Result<Written, Error> {
        let file = self.new_path(request, "ezoc");
        let record = self.board()?.start_for(&file)?.record();
        self.referee.create(&file, record.as_bytes())
    }

    pub(super) fn copy(&mut self, request: &NewFile) -> Result<Written, Error> {
        let file = self.new_path(request, "toml");
        let board = self.board()?;
        let text = board.toml_with(board.picture_from(&file).as_ref());
        self.referee.create(&file, text.as_bytes())
    }

    pub(super) fn new_map(&self, NewMap { title, columns, rows, even_low }: &NewMap) -> Result<Written, Error> {
        let quoted = ezoc_files::write::quote(title);
        let low = if *even_low { "even" } else { "odd" };
        let text = format!(
            "format = {FORMAT}\ntitle = {quoted}\n\n[map]\ncolumns = {columns:?}\nrows = {rows:?}\nlow-columns = \"{low}\"\nunlisted = \"unpainted\"\n"
        );
        self.referee.read(title, &text)?;
        self.referee.create(&self.free_name(title, "toml"), text.as_bytes())
    }

    pub(super) fn decode(&self, file: &Upload) -> Result<Vec<u8>, Error> {
        BASE64_STANDARD
            .decode(&file.data)
            .map_err(|error| self.referee.error(msg!(RequestMalformed { cause: error.to_string() })))
    }

    pub(super) fn upload(&self, file: &Upload) -> Result<Written, Error> {
        self.keep(&file.name, &self.decode(file)?)
    }

    /// The file of the folder that has this ending and these very bytes. A game or a scenario counts only under its own
    /// name, as a player may well want two that begin alike.
    fn twin(&self, name: &str, ending: &str, bytes: &[u8]) -> Option<PathBuf> {
        let store = &self.referee.store;
        let is_alike = |file: &PathBuf| {
            has_ending(file, &[ending])
                && (!["toml", "ezoc"].contains(&ending) || stem(&file.to_string_lossy()) == stem(name))
        };
        let files = store.list(Path::new(".")).into_iter().filter(|entry| entry.facts.length == bytes.len() as u64);
        files.map(|entry| PathBuf::from(entry.name)).filter(is_alike).find(|file| store.holds(file, bytes))
    }

    pub(super) fn keep(&self, name: &str, bytes: &[u8]) -> Result<Written, Error> {
        if bytes.len() > Self::MAX_FILE {
            return Err(self
                .referee
                .error(Fault::about(name.as_ref(), msg!(FileTooLarge { limit: Self::MAX_FILE >> 20 }))));
        }
        let endings = [&OTHER_UPLOADS[..], &PICTURES, &MODULES].concat();
        let ending = endings
            .iter()
            .copied()
            .find(|ending| has_ending(name.as_ref(), &[ending]))
            .or(ezoc_files::record::is_record(bytes).then_some("ezoc"));
        let unknown = || {
            Fault::from(msg!(WantEnding { endings: endings.join(", ") }))
                .hint(msg!(BadValue { found: Arg::quoted(name) }))
        };
        let ending = ending.ok_or_else(|| self.referee.error(unknown()))?;
        match self.twin(name, ending, bytes) {
            Some(twin) => Ok(Written { files: vec![twin.display().to_string()], report: String::new() }),
            None => self.referee.create(&self.free_name(name, ending), bytes),
        }
    }

    pub(super) fn export(&mut self, request: Export) -> Result<Download, Error> {
        let name = stem(&self.context.scenario);
        let referee = self.referee.clone();
        let say = |noun: &'static str, name: &str| referee.spelling(noun, name);
        let sheet = |suffix: &str, rows: Vec<_>| {
            Ok(Download::new(
                &format!("{name}-{suffix}.xlsx"),
                &referee.or_error(spreadsheet::save(&rows, Format::Xlsx, false))?,
            ))
        };
        match request.part {
            Part::Whole if let Ok(game) = self.game() => {
                Ok(Download::new(&format!("{name}.ezoc"), game.record().as_bytes()))
            }
            Part::Whole => Ok(Download::new(&format!("{name}.toml"), self.board()?.to_toml().as_bytes())),
            Part::Units => sheet("units", spreadsheet::unit_rows(&self.board()?.snapshot().listed(), say)),
            Part::Terrain => sheet("terrain", spreadsheet::terrain_rows(self.board()?.position().rules(), say)),
            Part::Scan => {
                let scan = self
                    .board()?
                    .cover
                    .backdrop
                    .as_ref()
                    .and_then(|scan| scan.path.clone())
                    .filter(|path| has_ending(path, &PICTURES));
                let scan = scan.ok_or_else(|| referee.error(msg!(WantEnding { endings: PICTURES.join(", ") })))?;
                Ok(Download::new(&scan.to_string_lossy(), &referee.or_error(referee.store.bytes(&scan, MAX_SCAN))?))
            }
        }
    }
}
