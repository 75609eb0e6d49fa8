//! Which set-up folder a save or a log belongs to. A module has one for each choice of boards.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ezoc_core::Map;
use ezoc_files::store::FileKind;
use ezoc_files::{Boards, Fault, Place, Store};
use ezoc_vassal::{Lattice, Log};
use ezoc_words::{Arg, msg};

use super::{BOARDS, MODULE_COPY, Module, SCENARIO};
use crate::{Error, Problem, Referee};

/// Whether each board's labels are its own, so that they mean the same whichever boards lie beside it.
pub(super) fn has_plain_labels(map: &Map) -> bool {
    map.hexes().all(|hex| !map.label(hex).contains(':'))
}

impl Referee {
    pub(super) fn module_name(&self, file: &Path) -> Option<String> {
        self.archive(file).ok()?.module_name()
    }

    /// The folders that are set up for the same module as the folder of a map, and lie beside it.
    pub(crate) fn fellow_set_ups(&self, map: &Path) -> Vec<PathBuf> {
        let module = |folder: &Path| self.module_name(&folder.join(MODULE_COPY)).filter(|_| self.is_set_up(folder));
        let folder = map.parent().unwrap_or(Path::new(""));
        let Some(name) = module(folder) else { return Vec::new() };
        let beside = self.listing(&folder.join(".."), FileKind::Folder).into_iter();
        beside
            .filter(|other| !self.store.is_same_place(other, folder) && module(other).as_ref() == Some(&name))
            .collect()
    }

    /// The folders that are set up for a file's module: in its folder, the current one, or just below either.
    pub(super) fn set_ups_for(&self, file: &Path) -> Result<Vec<PathBuf>, Error> {
        let name = self.or_error(self.archive(file))?.module_name();
        let is_its = |folder: &PathBuf| {
            let is_named = |name: &String| self.module_name(&folder.join(MODULE_COPY)).is_none_or(|own| own == *name);
            self.is_set_up(folder) && name.as_ref().is_none_or(is_named)
        };
        let homes = [file.parent().unwrap_or(Path::new("")), Path::new("")];
        let places = homes.into_iter().flat_map(|home| [vec![home.to_owned()], self.listing(home, FileKind::Folder)]);
        let mut found = places.map(|folders| Vec::from_iter(folders.into_iter().filter(is_its)));
        Ok(found.find(|folders| !folders.is_empty()).unwrap_or_default())
    }

    /// The module of a save or a log. Of several folders, it takes the one for its boards that has most work in it.
    pub(crate) fn module_for(&self, file: &Path) -> Result<Module, Error> {
        let folders = self.set_ups_for(file)?;
        let listed = self.words.all_of(folders.iter().map(|folder| folder.display()));
        let fault = |message| Fault::from(message).at(Place::File(file.display().to_string()));
        let modules: Result<Vec<_>, _> = folders.iter().map(|folder| self.module(folder.join(MODULE_COPY))).collect();
        let mut modules = modules?;
        if BTreeSet::from_iter(modules.iter().map(|module| &module.contents.name)).len() > 1 {
            return Err(self.error(fault(msg!(VassalSetUpTwice { folders: listed })).hint(msg!(HintNameModule))));
        }
        if modules.len() > 1 {
            let (log, _) = modules[0].read(file)?;
            let mut ranked = Vec::from_iter(modules.into_iter().map(|module| (module.hexes_done(&log), module)));
            ranked.sort_by_key(|&(done, _)| Reverse(done));
            let has_rival = ranked[1].0.is_some();
            modules = ranked.into_iter().map(|(_, module)| module).collect();
            if has_rival {
                let chosen =
                    msg!(VassalSetUpChosen { folders: listed, folder: modules[0].folder.display().to_string() });
                modules[0].warnings.push(Problem::warning(fault(chosen).hint(msg!(HintModule)), self.words));
            }
        }
        modules.into_iter().next().ok_or_else(|| {
            let name = self.module_name(file);
            self.error(fault(msg!(VassalNotSetUp { name: Arg::quoted(name.as_deref().unwrap_or("?")) })))
        })
    }
}

impl Module {
    /// The boards that the folder was made for. A folder of format 1 need not say.
    pub(super) fn boards(&self) -> Result<Vec<String>, Error> {
        let referee = &self.referee;
        let file = self.folder.join(BOARDS);
        if !referee.store.exists(&file) {
            return Ok(Vec::new());
        }
        let source = referee.or_error(referee.store.text(&file, Store::MAX_TEXT))?;
        Ok(referee.gather(|faults| Boards::read(&source, faults))?.0.names)
    }

    /// Whether the folder's map serves for a game on these boards.
    pub(super) fn serves(&self, lattice: &Lattice<'_>, map: &Map) -> Result<bool, Error> {
        let own = self.boards()?;
        let used = lattice.layout.names();
        if own.is_empty() || own == used {
            return Ok(!self.hexes_on(lattice, map).is_empty());
        }
        let has_all = lattice.hexes().all(|(_, label)| map.find(label).is_some());
        Ok(has_all
            && (own.starts_with(&used) || (used.iter().all(|board| own.contains(board)) && has_plain_labels(map))))
    }

    /// How many hexes the player has painted or checked; `None` if the folder is not for a log's boards.
    pub(super) fn hexes_done(&self, log: &Log) -> Option<usize> {
        let board = self.referee.open(self.folder.join(SCENARIO)).ok()?;
        let map = board.position().map();
        let (_, lattice) = self.main_map(&log.last_scene, None, Some(map)).ok()?;
        let done = map.hexes().filter(|&hex| !map.tile(hex).unpainted && !map.is_guessed(hex));
        self.serves(&lattice, map).ok()?.then(|| done.count())
    }
}
