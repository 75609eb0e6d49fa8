//! The way in: a language, and the files that may be opened.

use std::path::Path;
use std::sync::Arc;

use ezoc_core::rules::Rules;
use ezoc_files::{BUILT_IN_SCENARIOS, Fault, Faults, Scenario, Shelf, Source, Template, load_rules, msg, suggest};

use crate::words::Words;
use crate::{Board, Error, Lang, Problem, Severity};

/// Answers questions that need no map, and opens scenarios.
///
/// ```
/// use ezoc_api::{Ask, Class, Kind, Lang, Referee, Side, Weather};
///
/// let panzer = Ask::new(Side::Axis, Class::Motorized, 7).weather(Weather::Mud);
/// let answer = Referee::default().lang(Lang::French).ask(Kind::Overrun, &panzer)?;
/// assert!(!answer.allowed);
/// assert!(answer.refusals[0].text.contains("boue"));
/// # Ok::<(), ezoc_api::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Referee {
    pub(crate) words: Words,
    pub(crate) shelf: Shelf,
}

reply! {
    /// The files that a command wrote.
    pub struct Written {
        /// Their paths.
        pub files: Vec<String>,
    }
}

impl Referee {
    /// Answers in this language from now on.
    #[must_use]
    pub fn lang(self, lang: Lang) -> Self {
        Self { words: Words(lang), ..self }
    }

    /// Touches only files under this folder, where relative paths then start.
    pub fn within(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { shelf: self.or_error(Shelf::under(folder.as_ref()))?, ..self })
    }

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
        let (source, shelf) = self.source(scenario.as_ref())?;
        let mut board = self.board(&source, &shelf)?;
        if let Some(name) = self.built_in(scenario.as_ref()) {
            (board.scenario.title, board.scenario.about) =
                (Some(self.words.term("title", name)), Some(self.words.term("about", name)));
        }
        Ok(board)
    }

    /// Reads a scenario from text, which can name no other file. `name` is what errors call it.
    pub fn read(&self, name: &str, text: &str) -> Result<Board, Error> {
        self.board(&Source::detached(name, text), &self.shelf)
    }

    /// Writes a commented starter scenario. It never overwrites a file.
    pub fn new_scenario(&self, file: impl AsRef<Path>) -> Result<Written, Error> {
        self.create(&[(file.as_ref(), self.template(Template::Scenario).as_bytes())])
    }

    /// Writes a commented rule set to edit. It never overwrites a file.
    pub fn new_rules(&self, file: impl AsRef<Path>) -> Result<Written, Error> {
        self.create(&[(file.as_ref(), self.template(Template::Rules).as_bytes())])
    }

    fn template(&self, template: Template) -> &'static str {
        template.text(self.words.0 == Lang::French)
    }

    /// Writes text, such as a map or a printed reply, to a file. Unless `replace` is set, it never overwrites one.
    pub fn save_text(&self, text: &str, file: impl AsRef<Path>, replace: bool) -> Result<Written, Error> {
        self.write(&[(file.as_ref(), format!("{}\n", text.trim_end()).as_bytes())], replace)
    }

    pub(crate) fn create(&self, files: &[(&Path, &[u8])]) -> Result<Written, Error> {
        self.write(files, false)
    }

    pub(crate) fn write(&self, files: &[(&Path, &[u8])], replace: bool) -> Result<Written, Error> {
        // A file in the way is tried first, so that its refusal leaves nothing half made.
        let (taken, free): (Vec<&(&Path, &[u8])>, Vec<_>) = files.iter().partition(|(path, _)| self.shelf.exists(path));
        for (path, bytes) in taken.into_iter().chain(free) {
            self.or_error(self.shelf.write(path, bytes, replace))?;
        }
        let files: Vec<_> =
            files.iter().map(|(path, _)| path.strip_prefix(".").unwrap_or(path).display().to_string()).collect();
        Ok(Written { report: self.words.say(msg!("written", files = self.words.all_of(&files))), files })
    }

    pub(crate) fn board(&self, source: &Arc<Source>, shelf: &Shelf) -> Result<Board, Error> {
        let (scenario, warnings) = self.gather(|faults| Scenario::read(source, shelf, faults))?;
        Ok(Board::new(self.clone(), scenario, warnings))
    }

    /// A file wins over a built-in scenario of the same name, but a folder does not.
    pub(crate) fn built_in(&self, path: &Path) -> Option<&'static str> {
        let is_file = || self.shelf.resolve(path).is_ok_and(|path| path.exists() && !path.is_dir());
        BUILT_IN_SCENARIOS.into_iter().find(|name| path.as_os_str().eq_ignore_ascii_case(name) && !is_file())
    }

    /// The text of a file or a built-in scenario, and where the files that it names are.
    pub(crate) fn source(&self, path: &Path) -> Result<(Arc<Source>, Shelf), Error> {
        let (path, shelf) = match self.built_in(path) {
            Some(name) => (Path::new(name).with_extension("toml"), Shelf::built_in()),
            None => (path.to_owned(), self.shelf.clone()),
        };
        let source = shelf.text(&path, Shelf::MAX_TEXT).map_err(|fault| {
            let listed = || msg!("hint-built-in", known = BUILT_IN_SCENARIOS.join(", "));
            let near = || suggest(&path.to_string_lossy(), BUILT_IN_SCENARIOS.into_iter()).unwrap_or_else(listed);
            self.error(fault.hint((path.extension().is_none() && !shelf.exists(&path)).then(near)))
        })?;
        Ok((source, shelf))
    }

    pub(crate) fn rule_set(&self, name: Option<&str>) -> Result<Arc<Rules>, Error> {
        Ok(self.gather(|faults| load_rules(name.unwrap_or("chart"), &self.shelf, faults))?.0)
    }

    /// Runs a reader, and returns its result with its warnings, or else all its errors.
    pub(crate) fn gather<T>(&self, read: impl FnOnce(&Faults) -> Option<T>) -> Result<(T, Vec<Problem>), Error> {
        let faults = Faults::default();
        let result = read(&faults).filter(|_| faults.errors() == 0);
        let faults =
            faults.into_list().into_iter().filter(|fault| result.is_some() || fault.severity == Severity::Error);
        let problems = faults.map(|fault| Problem::new(fault, self.words)).collect();
        match result {
            Some(result) => Ok((result, problems)),
            None => Err(Error { errors: problems }),
        }
    }

    pub(crate) fn or_error<T>(&self, result: Result<T, Box<Fault>>) -> Result<T, Error> {
        result.map_err(|fault| self.error(fault))
    }

    pub(crate) fn error(&self, fault: impl Into<Box<Fault>>) -> Error {
        Error::of(fault, self.words)
    }
}
