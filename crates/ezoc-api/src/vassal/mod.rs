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

mod audit;
mod audit_text;
mod audited;
pub(crate) mod counters;
mod digest;
mod evidence;
mod ground;
mod guess;
mod position;
mod predefined;
mod publish;
mod replay;
mod roster;
mod rows;
mod set_up;
mod sight;

use std::path::{Path, PathBuf};

use ezoc_files::Fault;
use ezoc_files::store::FileKind;
use ezoc_vassal::{Archive, Damage, Limit, Log};
use ezoc_words::{Arg, msg};

use crate::referee::MAX_FILE;

pub use audit::{Audit, AuditReply, AuditedPhase};
pub use audited::AuditedMove;
pub use counters::AcceptReply;
pub use digest::{Deed, DigestReply, Happening};
pub use ezoc_audit::{Source, Verdict};
pub use position::{Piece, PositionsReply};
pub use set_up::{SetUp, SetUpReply};

use crate::{Error, Problem, Referee};

const MAX_EXTENSIONS: usize = 200;
/// The files of a set-up folder that are found by their names.
const MODULE_COPY: &str = "module.vmod";
pub(crate) const SCENARIO: &str = "setup.toml";

/// A VASSAL module with its extensions, and the folder that has been set up for it, if one has.
pub struct Module {
    referee: Referee,
    file: PathBuf,
    extensions: Vec<PathBuf>,
    contents: ezoc_vassal::Module,
    folder: PathBuf,
    warnings: Vec<Problem>,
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
        Damage::Past(limit) => {
            let what = match limit {
                Limit::Game | Limit::BuildFile | Limit::Image => "megabytes",
                Limit::Entries => "entries",
                Limit::Nesting => "nesting",
                Limit::Elements | Limit::Commands | Limit::Changes => "commands",
                Limit::Pieces => "pieces",
                Limit::Steps => "steps",
                Limit::Hexes => "hexes",
            };
            msg!(VassalPast { limit: limit.most(), what: Arg::Word("vassal-limit", what) })
        }
    };
    Fault::from(message).in_file(file)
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
        for extension in
            self.listing(&home.join(format!("{stem}_ext")), FileKind::File).into_iter().take(MAX_EXTENSIONS)
        {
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
        let warnings = faults.into_iter().map(|fault| Problem::new(fault.warning(), self.words)).collect();
        Ok(Module { referee: self.clone(), extensions, contents, folder, warnings, file })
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

    /// The folders that are set up for the same module as the folder of a map, and lie beside it.
    pub(crate) fn fellow_set_ups(&self, map: &Path) -> Vec<PathBuf> {
        let module = |folder: &Path| {
            self.archive(&folder.join(MODULE_COPY)).ok().filter(|_| self.is_set_up(folder))?.module_name()
        };
        let folder = map.parent().unwrap_or(Path::new(""));
        let Some(name) = module(folder) else { return Vec::new() };
        let beside = self.listing(&folder.join(".."), FileKind::Folder).into_iter();
        beside
            .filter(|other| !self.store.is_same_place(other, folder) && module(other).as_ref() == Some(&name))
            .collect()
    }

    /// Whether a file is a VASSAL save or log.
    pub(crate) fn is_vassal(&self, file: &Path) -> bool {
        let named = file
            .extension()
            .is_some_and(|ending| ["vsav", "vlog"].iter().any(|known| ending.eq_ignore_ascii_case(known)));
        named
            || (self.store.first_bytes(file).starts_with(b"PK")
                && self.archive(file).is_ok_and(|archive| archive.is_game()))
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

    /// A save, a log or a predefined set-up, with all that is odd about it and the module.
    fn read(&self, file: &Path) -> Result<(Log, Vec<Problem>), Error> {
        let mut archive = self.game_archive(file)?;
        let log = Log::read(&self.contents, &mut archive).map_err(|damage| self.damaged(file, damage))?;
        let other = archive.module_name().filter(|name| *name != self.contents.name);
        let other = other
            .map(|name| msg!(VassalOtherModule { name: Arg::quoted(&name), module: Arg::quoted(&self.contents.name) }));
        let missing =
            self.contents.maps.iter().flat_map(|map| log.last_scene.layout(&self.contents, &map.name).missing);
        let odd =
            other.into_iter().chain(missing.take(20).map(|board| msg!(VassalNoBoard { board: Arg::quoted(&board) })));
        let odd = odd.map(|message| Problem::new(Fault::from(message).warning().in_file(file), self.referee.words));
        let warnings = self.warnings.iter().cloned().chain(odd).collect();
        Ok((log, warnings))
    }
}
