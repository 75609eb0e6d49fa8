//! The built-in scenarios, and maps built from geography.

use std::path::Path;

use ezoc_files::store::{Replaces, Write};
use ezoc_files::write::{self, Elsewhere};
use ezoc_files::{BUILT_IN_RULES, BUILT_IN_SCENARIOS, Backdrop, Fault, Recipe, built_in_files};
use ezoc_words::msg;

use crate::report::Report;
use crate::{Board, Error, Referee, Written};

parts! {
    /// A built-in scenario.
    pub struct BuiltIn {
        /// What to call it by.
        pub name: String,
        /// Its title.
        pub title: String,
        /// What it is about.
        pub about: String,
    }
}

reply! {
    /// The scenarios that need no file.
    pub struct ScenariosReply {
        /// Smallest first.
        pub scenarios: Vec<BuiltIn>,
    }
}

impl Referee {
    /// Lists the built-in scenarios.
    pub fn scenarios(&self) -> ScenariosReply {
        let words = self.words;
        let scenarios = BUILT_IN_SCENARIOS.map(|name| BuiltIn {
            name: name.to_owned(),
            title: words.term("title", name),
            about: words.term("about", name),
        });
        let rows: Vec<_> =
            scenarios.iter().map(|one| vec![one.name.clone(), format!("{}. {}", one.title, one.about)]).collect();
        ScenariosReply {
            report: Report::default().table("", &rows).gap().line(&words.say(msg!(ScenariosFooter))).text(),
            scenarios: scenarios.into(),
        }
    }

    /// Writes a built-in scenario's files into a folder, to be edited. It never overwrites a file.
    pub fn export_scenario(&self, name: &str, folder: impl AsRef<Path>) -> Result<Written, Error> {
        let files: Vec<_> = built_in_files(name).map(|(file, text)| (folder.as_ref().join(file), text)).collect();
        if files.is_empty() {
            return Err(self.error(Fault::not_one_of(name, &BUILT_IN_SCENARIOS)));
        }
        self.or_error(self.store.make_folder(folder.as_ref()))?;
        self.write(&Vec::from_iter(
            files.iter().map(|(path, text)| Write::new(path, text.as_bytes(), Replaces::Nothing)),
        ))
    }

    /// Builds a map from a recipe and returns the text of its file. The layers' files are looked for in
    /// `data`, or else beside the recipe. `progress` hears how many of how many steps are done.
    pub fn build_map(
        &self,
        recipe: impl AsRef<Path>,
        data: Option<&Path>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<String, Error> {
        let build = |faults: &_| {
            Recipe::read(recipe.as_ref(), data, &self.store, faults)?.build(&self.store, faults, &mut progress)
        };
        Ok(write::map_file(&self.gather(build)?.0, None))
    }
}

impl Board {
    /// The position as one scenario file that holds its map, its units and any house rules.
    pub fn to_toml(&self) -> String {
        self.toml_with(None)
    }

    pub(crate) fn toml_with(&self, picture: Option<&Backdrop>) -> String {
        let rules = self.position().rules();
        let built_in = BUILT_IN_RULES
            .iter()
            .any(|(name, _)| ezoc_files::built_in_rules(name).is_some_and(|own| std::sync::Arc::ptr_eq(&own, rules)));
        write::scenario(
            &self.snapshot(),
            Elsewhere { rules: built_in.then_some(&rules.name), picture, ..Elsewhere::default() },
        )
    }
}
