//! The files in the service's folder: listing, handing out and starting new ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use ezoc_core::named;
use ezoc_files::FORMAT;
use ezoc_files::record::Record;
use ezoc_files::spreadsheet::{self, Format};
use ezoc_words::msg;

use super::Service;
use super::name::Name;
use super::parcel::Parcel;
use crate::scan::MAX_PICTURE;
use crate::vassal::{SHARED_ENDING, is_corrections};
use crate::{BuiltIn, Error, Written};

const MAX_LISTED: usize = 500;
/// In characters.
const MAX_NAME: usize = 60;
/// The most bytes of games that are read for their turns, the last changed first, so that the list stays quick.
const MAX_SKIMMED: u64 = 16 << 20;
pub(super) const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "webp", "gif", "bmp", "svg"];
pub(super) const MODULES: [&str; 2] = ["vmod", "mod"];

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
        /// More about each of the `games`.
        pub about: BTreeMap<String, GameFile>,
    }

    /// What tells one copy of a game from another.
    pub struct GameFile {
        /// When it was last changed, in seconds since 1970.
        pub changed: Option<u64>,
        /// The turn that it has come to, unless it is a VASSAL file or was not read.
        pub turn: Option<u32>,
        /// How many actions it holds, likewise.
        pub actions: Option<usize>,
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
        /// The overrun table, as a spreadsheet:
        Overrun = "overrun",
    }
}

request! {
    /// What to hand out.
    pub struct Export {
        /// Which part.
        pub part: Part,
    }
}

pub(super) fn has_ending(file: &Path, endings: &[&str]) -> bool {
    file.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn is_module(file: &Path) -> bool {
    has_ending(file, &MODULES)
}

/// A title as part of a file's name, with nothing that a system might refuse.
pub(crate) fn plain_name(title: &str) -> String {
    let short = String::from_iter(title.chars().take(MAX_NAME));
    let words = Vec::from_iter(short.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()));
    if words.is_empty() { "ezoc".to_owned() } else { words.join("-") }
}

/// The same of a file's name, without its folder or its ending.
pub(crate) fn stem(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
    plain_name(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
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
            about: self.skim(&games),
            games,
            modules: with(&MODULES).chain(with(&[SHARED_ENDING])).collect(),
            others: set_up.chain(with(&["toml"]).filter(|name| !is_corrections(name))).collect(),
        }
    }

    fn skim(&self, games: &[String]) -> BTreeMap<String, GameFile> {
        let store = &self.referee.store;
        let mut allowance = MAX_SKIMMED;
        let mut about = BTreeMap::new();
        for name in games {
            let file = Path::new(name);
            let modified = store.facts(file).ok().and_then(|facts| facts.modified);
            let changed = modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).map(|since| since.as_secs());
            let mut bytes = Vec::new();
            if self.referee.is_game(file) {
                bytes = store.read_journal(file, allowance).unwrap_or_default();
            }
            allowance = allowance.saturating_sub(bytes.len() as u64);
            let record = Record::parse(name, &bytes).ok();
            let turn = record.as_ref().map(Record::turn);
            about.insert(name.clone(), GameFile { changed, turn, actions: record.map(|record| record.entries.len()) });
        }
        about
    }

    fn free_name(&self, stem: &str, ending: &str) -> PathBuf {
        let name = Name::new(stem, ending);
        name.numbered(name.free_number(&self.referee.store.list(Path::new("."))))
    }

    fn new_path(&self, request: &NewFile, ending: &str) -> PathBuf {
        request.file.as_ref().map_or_else(|| self.free_name(&stem(&self.context.scenario), ending), PathBuf::from)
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
        self.referee.read(title, &text).map_err(Error::unplaced)?;
        self.referee.create(&self.free_name(&plain_name(title), "toml"), text.as_bytes())
    }

    pub(super) fn export(&mut self, request: Export) -> Result<Parcel, Error> {
        let name = stem(&self.context.scenario);
        let referee = self.referee.clone();
        let say = |noun: &'static str, name: &str| referee.spelling(noun, name);
        let sheet = |suffix: &str, rows: Vec<_>| {
            Ok(Parcel::new(
                format!("{name}-{suffix}.xlsx"),
                referee.or_error(spreadsheet::save(&rows, Format::Xlsx, false))?,
            ))
        };
        match request.part {
            Part::Whole if let Ok(game) = self.game() => Ok(Parcel::new(format!("{name}.ezoc"), game.record())),
            Part::Whole => Ok(Parcel::new(format!("{name}.toml"), self.board()?.to_toml())),
            Part::Units => sheet("units", spreadsheet::unit_rows(&self.board()?.snapshot().listed(), say)),
            Part::Terrain => sheet("terrain", spreadsheet::terrain_rows(self.board()?.position().rules(), say)),
            Part::Overrun => {
                sheet("overrun", spreadsheet::overrun_rows(self.board()?.position().rules(), referee.words))
            }
            Part::Scan => {
                let scan = self
                    .board()?
                    .cover
                    .backdrop
                    .as_ref()
                    .and_then(|scan| scan.path.clone())
                    .filter(|path| has_ending(path, &PICTURES));
                let scan = scan.ok_or_else(|| referee.error(msg!(WantEnding { endings: PICTURES.join(", ") })))?;
                Ok(Parcel::new(scan.to_string_lossy(), referee.or_error(referee.store.bytes(&scan, MAX_PICTURE))?))
            }
        }
    }
}
