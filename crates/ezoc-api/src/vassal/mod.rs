//! Games played by e-mail in VASSAL: where the pieces are, what a log did, and whether it was legal.
//!
//! No reply or error holds a player's password, or anything that a hidden piece conceals.
//!
//! ```no_run
//! use ezoc_api::Referee;
//! use ezoc_api::vassal::{Audit, SetUp, Verdict};
//!
//! let mut module = Referee::default().module("Kiev.vmod")?;
//! module.set_up(&SetUp::default())?;
//! // … the player checks some hexes and some counters, and accepts the rest …
//! let audit = module.audit("turn-3.vlog", &Audit::default())?;
//! for ruled in audit.moves.iter().filter(|ruled| ruled.verdict == Verdict::Illegal) {
//!     println!("{}: {}", ruled.unit, ruled.text);
//! }
//! # Ok::<(), ezoc_api::Error>(())
//! ```

pub(crate) mod answers;
mod audit;
mod audit_text;
mod audited;
mod club;
mod corrections;
pub(crate) mod counters;
mod digest;
mod drafts;
mod evidence;
mod folders;
mod ground;
mod guess;
mod join;
mod join_maps;
mod palette;
mod periods;
mod position;
mod predefined;
pub(crate) mod prepare;
mod publish;
pub(crate) mod questions;
mod replay;
mod roster;
mod row_index;
mod rows;
mod set_up;
pub(crate) mod sight;
mod starters;
mod supply;
mod tracing;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ezoc_files::Fault;
use ezoc_files::store::{Facts, FileKind};
use ezoc_vassal::{Archive, Damage, Limit, Log, Missing, Scene, is_bare_game};
use ezoc_words::{Arg, Message, msg};

use self::palette::Palette;
use crate::referee::MAX_FILE;

pub use audit::{Audit, AuditReply};
pub use audited::AuditedMove;
pub(crate) use club::SHARED_ENDING;
pub(crate) use corrections::is_corrections;
pub use counters::AcceptReply;
pub use digest::{Deed, DigestReply, Happening};
pub use ezoc_audit::{Source, Verdict};
pub use join::JoinReply;
pub use periods::AuditedPhase;
pub(crate) use position::ShownPiece;
pub use position::{Piece, PositionsReply};
pub use set_up::{SetUp, SetUpReply};
pub use supply::{SupplyCheck, SupplySlip};

use crate::{Error, Problem, Referee};

/// Of saves and logs, with those that early versions of VASSAL gave them.
pub(crate) const LOG_ENDINGS: [&str; 4] = ["vlog", "vsav", "log", "sav"];
const MAX_EXTENSIONS: usize = 200;
const MOST_ODDITIES: usize = 20;
/// The files of a set-up folder that are found by their names.
const MODULE_COPY: &str = "module.vmod";
pub(crate) const SCENARIO: &str = "setup.toml";
const BOARDS: &str = "boards.toml";
const RULES: &str = "rules.toml";
const MAP: &str = "map.toml";

/// A VASSAL module with its extensions, and the folder that has been set up for it, if one has.
pub struct Module {
    referee: Referee,
    file: PathBuf,
    extensions: Vec<PathBuf>,
    contents: ezoc_vassal::Module,
    folder: PathBuf,
    warnings: Vec<Problem>,
    palette: OnceLock<Arc<Palette>>,
    /// A page asks many things of one log.
    last_read: Mutex<Option<ReadLog>>,
}

struct ReadLog {
    file: PathBuf,
    facts: Facts,
    log: Arc<Log>,
    /// The name of the module that it was saved with.
    module: Option<String>,
}

fn fault(file: &Path, damage: Damage) -> Fault {
    let message = match damage {
        Damage::Archive(cause) => msg!(VassalArchive { cause: Arg::quoted(&cause) }),
        Damage::NotAModule => msg!(VassalNotAModule),
        Damage::NotAGame => msg!(VassalNotAGame),
        Damage::Digits(at) => msg!(VassalDigits { at }),
        Damage::Unreleased => msg!(VassalUnreleased),
        Damage::CutShort => msg!(VassalCutShort),
        Damage::Xml(line, cause) => msg!(VassalXml { line, cause: Arg::quoted(&cause) }),
        Damage::Past(limit) => msg!(VassalPast { limit: limit.most(), what: counted_by(limit) }),
    };
    Fault::from(message).in_file(file)
}

fn counted_by(limit: Limit) -> Arg {
    let what = match limit {
        Limit::Game | Limit::BuildFile | Limit::Image => "megabytes",
        Limit::Command => "command-megabytes",
        Limit::Entries => "entries",
        Limit::Nesting => "nesting",
        Limit::Elements | Limit::Commands | Limit::Changes => "commands",
        Limit::Pieces => "pieces",
        Limit::Steps => "steps",
        Limit::Hexes => "hexes",
        Limit::Boards => "boards",
        Limit::SetUps => "set-ups",
        Limit::Trackers => "trackers",
    };
    Arg::Word("vassal-limit", what)
}

fn missing(missing: &Missing) -> Message {
    match missing {
        Missing::Board(board) => msg!(VassalNoBoard { board: Arg::quoted(board) }),
        Missing::Picture { board, image } => {
            msg!(VassalNoPicture { board: Arg::quoted(board), image: Arg::quoted(image) })
        }
    }
}

impl Referee {
    /// Opens a module, or the folder that [`Module::set_up`] made for one.
    pub fn module(&self, path: impl AsRef<Path>) -> Result<Module, Error> {
        let path = path.as_ref();
        let file = if self.store.is_folder(path) { path.join(MODULE_COPY) } else { path.to_owned() };
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let home = file.parent().unwrap_or(Path::new(""));
        let own = PathBuf::from(format!("{stem}-ezoc"));
        let folders = [file.ends_with(MODULE_COPY).then(|| home.to_owned()), Some(own.clone()), Some(home.join(&own))];
        let folder = folders.into_iter().flatten().find(|folder| self.is_set_up(folder)).unwrap_or(own);

        let mut extensions = Vec::new();
        let mut archives = Vec::new();
        let mut faults = Vec::new();
        let listed = self.listing(&home.join(format!("{stem}_ext")), FileKind::File);
        if let Some(first_left_out) = listed.get(MAX_EXTENSIONS) {
            faults.push(*Fault::about(first_left_out, msg!(VassalTooManyExtensions { limit: MAX_EXTENSIONS })));
        }
        for extension in listed.into_iter().take(MAX_EXTENSIONS) {
            match self.archive(&extension) {
                Ok(archive) => {
                    archives.push(archive);
                    extensions.push(extension);
                }
                Err(fault) => faults.push(*fault),
            }
        }
        let contents = ezoc_vassal::Module::read(self.or_error(self.archive(&file))?, archives)
            .map_err(|damage| self.error(fault(&file, damage)))?;
        faults.extend(contents.spoilt_extensions.iter().map(|(at, damage)| fault(&extensions[*at], damage.clone())));
        for &limit in &contents.cut_short {
            faults.push(*Fault::about(&file, msg!(VassalOnlyFirst { limit: limit.most(), what: counted_by(limit) })));
        }
        let warnings = faults.into_iter().map(|fault| Problem::new(fault.warning(), self.words)).collect();
        Ok(Module {
            referee: self.clone(),
            extensions,
            contents,
            folder,
            warnings,
            file,
            palette: OnceLock::new(),
            last_read: Mutex::default(),
        })
    }

    fn archive(&self, file: &Path) -> Result<Archive, Box<Fault>> {
        Archive::open(self.store.open(file, MAX_FILE)?).map_err(|damage| fault(file, damage).into())
    }

    pub(crate) fn is_set_up(&self, folder: &Path) -> bool {
        [MODULE_COPY, SCENARIO].iter().all(|name| self.store.exists(&folder.join(name)))
    }

    /// The set-up folder that a path is, or that belongs to the module that it is.
    pub(crate) fn set_up_folder(&self, path: &Path) -> Result<Option<PathBuf>, Error> {
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("vmod")) {
            return Ok(self.is_set_up(path).then(|| path.to_owned()));
        }
        let module = self.module(path)?;
        if module.is_set_up() { Ok(Some(module.folder)) } else { Err(module.not_set_up()) }
    }

    /// Whether a file is a VASSAL save or log.
    pub(crate) fn is_vassal(&self, file: &Path) -> bool {
        let named = file
            .extension()
            .is_some_and(|ending| ["vsav", "vlog"].iter().any(|known| ending.eq_ignore_ascii_case(known)));
        let start = self.store.first_bytes(file);
        named
            || is_bare_game(&start)
            || (start.starts_with(b"PK") && self.archive(file).is_ok_and(|archive| archive.is_game()))
    }

    /// The folders in a folder, or else its files, in order. Hidden ones are left out.
    pub(crate) fn listing(&self, folder: &Path, kind: FileKind) -> Vec<PathBuf> {
        let entries = self.store.list(folder).into_iter();
        let wanted =
            entries.filter(|entry| entry.facts.kind == kind && !entry.name.as_encoded_bytes().starts_with(b"."));
        wanted.map(|entry| folder.join(entry.name)).collect()
    }
}

impl Module {
    /// Keeps the player's map and counters in this folder. By default it is the module's name with `-ezoc`.
    #[must_use]
    pub fn folder(self, folder: impl AsRef<Path>) -> Self {
        Self { folder: folder.as_ref().to_owned(), ..self }
    }

    fn not_set_up(&self) -> Error {
        self.referee.error(Fault::from(msg!(ModuleNotSetUp)).in_file(&self.file))
    }

    fn damaged(&self, file: &Path, damage: Damage) -> Error {
        self.referee.error(fault(file, damage))
    }

    /// Speaks, and notes what it reads, as this referee does from now on.
    pub(crate) fn answer_to(&mut self, referee: Referee) {
        // What is made of the module is out of date when that is.
        let _ = referee.store.facts(&self.file);
        self.referee = referee;
    }

    fn read_once(&self, file: &Path) -> Result<(Arc<Log>, Option<String>), Error> {
        let facts = self.referee.store.facts(file).ok();
        let mut last = self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(last) = last.as_ref().filter(|last| last.file == file && Some(last.facts) == facts) {
            return Ok((last.log.clone(), last.module.clone()));
        }
        let mut archive = self.game_archive(file)?;
        let log = Arc::new(Log::read(&self.contents, &mut archive).map_err(|damage| self.damaged(file, damage))?);
        let module = archive.module_name();
        // Two changes within one tick of a drive's clock may leave the same facts.
        let settled = facts.filter(|&facts| !self.referee.store.is_fresh(facts));
        *last = settled.map(|facts| ReadLog { file: file.to_owned(), facts, log: log.clone(), module: module.clone() });
        Ok((log, module))
    }

    /// A save, a log or a predefined set-up, with all that is odd about it and the module.
    fn read(&self, file: &Path) -> Result<(Arc<Log>, Vec<Problem>), Error> {
        let (log, saved_with) = self.read_once(file)?;
        let mut oddities = Vec::new();
        if let Some(name) = saved_with.filter(|name| *name != self.contents.name) {
            oddities
                .push(msg!(VassalOtherModule { name: Arg::quoted(&name), module: Arg::quoted(&self.contents.name) }));
        }
        oddities.extend(self.board_oddities(&log.last_scene));
        let mut warnings = self.warnings.clone();
        for oddity in oddities {
            warnings.push(Problem::new(Fault::from(oddity).warning().in_file(file), self.referee.words));
        }
        Ok((log, warnings))
    }

    fn board_oddities(&self, scene: &Scene) -> Vec<Message> {
        let mut oddities = Vec::new();
        for map in self.contents.maps.iter().filter(|map| !map.private) {
            let layout = scene.layout(&self.contents, &map.name);
            oddities.extend(layout.missing.iter().map(missing));
            for board in layout.boards.iter().map(|placed| placed.board) {
                if let Some(class) = board.custom_numbering() {
                    oddities.push(msg!(VassalCustomNumbering {
                        board: Arg::quoted(&board.name),
                        class: Arg::quoted(class)
                    }));
                }
            }
        }
        oddities.truncate(MOST_ODDITIES);
        oddities
    }
}
