//! The positions that come with a module, which open by their names.

use std::path::Path;
use std::sync::Arc;

use ezoc_core::fold;
use ezoc_files::store::FileKind;
use ezoc_files::{Fault, suggest};
use ezoc_vassal::{Archive, Lattice, Log, Predefined, Scene, tidy};
use ezoc_words::msg;

use super::{Module, fault};
use crate::{Error, Referee};

/// A set-up's name, and its boards.
type Named = (String, Arc<Scene>);

fn with_menus(set_up: &Predefined) -> String {
    tidy(&[&set_up.menus[..], std::slice::from_ref(&set_up.name)].concat().join(" > "))
}

impl Module {
    /// Its menus come first if another has the same name.
    pub(super) fn name_of_set_up(&self, set_up: &Predefined) -> String {
        let namesakes = self.contents.predefined.iter().filter(|other| fold(&other.name) == fold(&set_up.name));
        if namesakes.count() > 1 { with_menus(set_up) } else { tidy(&set_up.name) }
    }

    fn find_set_up(&self, name: &Path) -> Option<&Predefined> {
        let wanted = fold(name.to_str()?);
        let mut all = self.contents.predefined.iter();
        all.find(|set_up| [self.name_of_set_up(set_up), with_menus(set_up)].iter().any(|name| fold(name) == wanted))
    }

    fn holder_of(&self, set_up: &Predefined) -> Result<Archive, Box<Fault>> {
        self.referee.archive(set_up.archive.checked_sub(1).map_or(&self.file, |extension| &self.extensions[extension]))
    }

    fn archive_of(&self, set_up: &Predefined) -> Result<Archive, Box<Fault>> {
        let inner = self.holder_of(set_up)?.inner(&set_up.entry);
        inner.map_err(|damage| fault(self.name_of_set_up(set_up).as_ref(), damage).into())
    }

    pub(super) fn read_predefined(&self, set_up: &Predefined) -> Result<Log, Box<Fault>> {
        let log = Log::read(&self.contents, &mut self.archive_of(set_up)?);
        log.map_err(|damage| fault(self.name_of_set_up(set_up).as_ref(), damage).into())
    }

    /// A save or a log; if there is no such file, the set-up of that name.
    pub(super) fn game_archive(&self, file: &Path) -> Result<Archive, Error> {
        let referee = &self.referee;
        if referee.store.is_file(file) {
            return referee.or_error(referee.archive(file));
        }
        if let Some(set_up) = self.find_set_up(file) {
            return referee.or_error(self.archive_of(set_up));
        }
        let names = self.set_up_names();
        let near = suggest(&file.to_string_lossy(), names.iter().map(String::as_str));
        let is_a_name = !names.is_empty() && file.extension().is_none();
        let all = is_a_name.then(|| msg!(HintOneOf { known: referee.words.some_of(&names) }));
        referee.archive(file).map_err(|fault| referee.error(fault.hint(near.or(all))))
    }

    /// The boards of the set-up that has most hexes.
    pub(super) fn largest(&self, scenes: &[Named], map: Option<&str>) -> Option<Arc<Scene>> {
        let hexes = |scene: &Scene| self.main_map(scene, map, None).ok().map(|(_, lattice)| lattice.count());
        let counted = scenes.iter().rev().filter_map(|(_, scene)| Some((hexes(scene)?, scene)));
        counted.max_by_key(|&(count, _)| count).map(|(_, scene)| scene.clone())
    }

    /// The name of a set-up that uses just these boards.
    pub(super) fn set_up_on(&self, boards: &[String]) -> Option<String> {
        let uses_them = |set_up: &&Predefined| {
            let Ok(log) = self.read_predefined(set_up) else { return false };
            self.contents.maps.iter().any(|map| log.last_scene.layout(&self.contents, &map.name).names() == boards)
        };
        self.contents.predefined.iter().find(uses_them).map(|set_up| self.name_of_set_up(set_up))
    }

    pub(super) fn set_up_names(&self) -> Vec<String> {
        self.contents.predefined.iter().map(|set_up| self.name_of_set_up(set_up)).collect()
    }

    /// The bytes of a set-up's save.
    pub(crate) fn save_of(&self, name: &str) -> Result<Vec<u8>, Error> {
        let unknown = || {
            self.referee.error(Fault::not_one_of(name, &Vec::from_iter(self.set_up_names().iter().map(String::as_str))))
        };
        let set_up = self.find_set_up(name.as_ref()).ok_or_else(unknown)?;
        let bytes = self.referee.or_error(self.holder_of(set_up))?.file(&set_up.entry);
        Ok(bytes.map_err(|damage| self.damaged(name.as_ref(), damage))?.unwrap_or_default())
    }

    /// The set-ups that use a board which is not among these.
    pub(super) fn on_other_boards<'a>(&self, scenes: &'a [Named], map: &str, own: &Lattice<'_>) -> Vec<&'a String> {
        let is_own = |name: &str| own.layout.boards.iter().any(|placed| placed.board.name == name);
        let strays = |scene: &Scene| {
            let layout = scene.layout(&self.contents, map);
            layout.boards.iter().any(|placed| placed.board.has_hexes() && !is_own(&placed.board.name))
        };
        scenes.iter().filter(|(_, scene)| strays(scene)).map(|(name, _)| name).collect()
    }
}

impl Referee {
    /// The module, set up in the current folder or just below it, that has a set-up of this name. A file or a
    /// built-in scenario of that name comes first.
    pub(crate) fn module_with_set_up(&self, name: &Path) -> Option<Module> {
        if self.store.exists(name) || self.built_in(name).is_some() {
            return None;
        }
        let folders = [Path::new(".").to_owned()].into_iter().chain(self.listing(Path::new(""), FileKind::Folder));
        let modules = folders.filter(|folder| self.is_set_up(folder)).filter_map(|folder| self.module(folder).ok());
        let mut having = modules.filter(|module| module.find_set_up(name).is_some());
        having.next().filter(|_| having.next().is_none())
    }
}
