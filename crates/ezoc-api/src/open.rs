//! Opening a file of any kind as a board.

use std::path::Path;
use std::sync::Arc;

use ezoc_files::spreadsheet::Format;
use ezoc_files::{Fault, Scenario, Source, Store};
use ezoc_words::msg;

use crate::scan::is_named_as_picture;
use crate::{Board, Error, Referee};

impl Referee {
    /// Opens a scenario file, a map file, a game file as it now stands, or a built-in scenario by its name.
    /// A VASSAL save or log opens too, if its module has been set up beside it or in the current folder,
    /// and so does one of such a module's predefined set-ups, by its name.
    pub fn open(&self, scenario: impl AsRef<Path>) -> Result<Board, Error> {
        if self.is_game(scenario.as_ref()) {
            return Ok(self.game_at(scenario.as_ref(), None)?.into_board());
        }
        if self.is_vassal(scenario.as_ref()) {
            return self.module_for(scenario.as_ref())?.open(scenario);
        }
        if let Some(module) = self.module_with_set_up(scenario.as_ref()) {
            return module.open(scenario);
        }
        let read = self.source(scenario.as_ref()).and_then(|(source, store)| self.board(&source, &store));
        let mut board = read.map_err(|error| self.of_another_kind(scenario.as_ref()).unwrap_or(error))?;
        if let Some(name) = self.built_in(scenario.as_ref()) {
            board.cover.title = Some(self.words.term("title", name));
            board.cover.about = Some(self.words.term("about", name));
        }
        Ok(board)
    }

    /// Says more about a spreadsheet or a picture than that it is bad TOML.
    fn of_another_kind(&self, file: &Path) -> Option<Error> {
        let is_sheet = Format::of(file).is_some() && !file.extension()?.eq_ignore_ascii_case("txt");
        let kind = is_sheet.then(|| msg!(OpenSheet)).or(is_named_as_picture(file).then(|| msg!(OpenPicture)))?;
        self.store.is_file(file).then(|| self.error(Fault::about(file, kind)))
    }

    /// Reads a scenario from text, which can name no other file. `name` is what errors call it.
    pub fn read(&self, name: &str, text: &str) -> Result<Board, Error> {
        self.board(&Source::detached(name, text), &self.store)
    }

    pub(crate) fn board(&self, source: &Arc<Source>, store: &Store) -> Result<Board, Error> {
        let (scenario, warnings) = self.gather(|faults| Scenario::read(source, store, faults))?;
        Ok(Board::of_scenario(self.clone(), scenario, warnings))
    }
}
