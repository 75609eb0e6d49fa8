//! The files that a set-up folder starts with. None that the player can edit is ever replaced.

use std::path::PathBuf;

use ezoc_files::store::{Contents, FileKind, Replaces, Write};
use ezoc_files::write::{self, quote};
use ezoc_files::{BUILT_IN_RULES, Boards, FORMAT, Fault, built_in_rules, spreadsheet};
use ezoc_vassal::{Scene, tidy};
use ezoc_words::msg;

use super::counters::SheetFile;
use super::ground::BoardPicture;
use super::{BOARDS, MAP, MODULE_COPY, Module, RULES, SCENARIO};
use crate::Error;

pub(super) struct Starter {
    path: PathBuf,
    bytes: Vec<u8>,
}

struct ModuleCopy {
    from: PathBuf,
    to: PathBuf,
}

impl Module {
    /// The name of a built-in rule set, as it is written.
    pub(super) fn edition(&self, name: &str) -> Result<String, Error> {
        let unknown = || self.referee.error(Fault::not_one_of(name, &BUILT_IN_RULES.map(|(name, _)| name)));
        Ok(built_in_rules(name).ok_or_else(unknown)?.name.clone())
    }

    /// Those that the folder lacks, for the boards of a scene.
    pub(super) fn starters(
        &mut self,
        scene: &Scene,
        map: Option<&str>,
        edition: Option<&str>,
    ) -> Result<Vec<Starter>, Error> {
        let referee = self.referee.clone();
        let folder = self.folder.clone();
        let edition = edition.unwrap_or("chart");
        let is_new = |name: &str| !referee.store.exists(&folder.join(name));
        let (_, lattice) = self.main_map(scene, map, None)?;
        let (blank, fit) = self.blank_map(&lattice)?;
        let boards = Boards { module: tidy(&self.contents.name), names: lattice.layout.names() };
        let pictures = BoardPicture::all(&lattice);
        let has_picture =
            referee.listing(&folder, FileKind::File).iter().any(|file| file.with_extension("").ends_with("board"));
        let picture = if is_new(MAP) || !has_picture { self.picture(&pictures, fit)? } else { None };

        let title = quote(&boards.module.chars().take(120).collect::<String>());
        let [of_rules, of_scenario] = [msg!(SetUpRules), msg!(SetUpScenario)].map(|comment| referee.words.say(comment));
        let mut texts = vec![
            (MAP, write::map_file(&blank, picture.as_ref().map(|(backdrop, _)| backdrop))),
            (
                RULES,
                format!("format = {FORMAT}\n# {of_rules}\nextends = \"{edition}\"\nterrain-table = \"terrain.csv\"\n"),
            ),
            (
                SCENARIO,
                format!("format = {FORMAT}\n# {of_scenario}\ntitle = {title}\nrules = \"{RULES}\"\nmap = \"{MAP}\"\n"),
            ),
        ];
        if is_new(MAP) {
            texts.push((BOARDS, boards.text()));
        }
        let terrain =
            spreadsheet::terrain_rows(&*referee.rule_set(Some(edition))?, |noun, name| referee.spelling(noun, name));
        let mut files = vec![("terrain.csv".to_owned(), referee.sheet_bytes(&terrain, "terrain.csv".as_ref())?)];
        files.extend(picture.map(|(backdrop, bytes)| (backdrop.name, bytes)));
        files.extend(texts.into_iter().map(|(name, text)| (name.to_owned(), text.into_bytes())));
        files.retain(|(name, _)| is_new(name));
        Ok(files.into_iter().map(|(name, bytes)| Starter { path: folder.join(name), bytes }).collect())
    }

    /// Writes them, with the sheet and the module's copy if those have changed, and gives their paths.
    pub(super) fn fill_folder(&self, starters: &[Starter], sheet: &SheetFile) -> Result<Vec<String>, Error> {
        let sheet_bytes = self.sheet_bytes(sheet)?;
        let copies = self.copies_needed()?;
        let mut writes = Vec::new();
        for ModuleCopy { from, to } in &copies {
            writes.push(Write { path: to, contents: Contents::CopyOf(from), replaces: Replaces::Anything });
        }
        writes.extend(starters.iter().map(|Starter { path, bytes }| Write::new(path, bytes, Replaces::Nothing)));
        writes.extend(sheet_bytes.as_ref().map(|bytes| Write::new(&sheet.path, bytes, sheet.as_read)));
        Ok(self.referee.write(&writes)?.files)
    }

    /// With its own copy of the module, the folder is all that the page and the audit need. This makes the
    /// folders, and lists the copies that are missing or out of date.
    fn copies_needed(&self) -> Result<Vec<ModuleCopy>, Error> {
        let store = &self.referee.store;
        let mut copies = vec![ModuleCopy { from: self.file.clone(), to: self.folder.join(MODULE_COPY) }];
        for from in &self.extensions {
            let to = self.folder.join("module_ext").join(from.file_name().unwrap_or_default());
            copies.push(ModuleCopy { from: from.clone(), to });
        }
        for folder in copies.iter().filter_map(|copy| copy.to.parent()) {
            self.referee.or_error(store.make_folder(folder))?;
        }
        copies.retain(|copy| match (store.facts(&copy.from), store.facts(&copy.to)) {
            (Ok(source), Ok(copied)) => source.length != copied.length || source.modified > copied.modified,
            _ => true,
        });
        Ok(copies)
    }
}
