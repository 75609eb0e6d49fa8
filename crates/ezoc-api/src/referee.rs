//! The way in: a language, and the files that may be opened.

use std::path::Path;
use std::sync::Arc;

use ezoc_core::rules::Rules;
use ezoc_files::store::{FileKind, Replaces, Write};
use ezoc_files::{BUILT_IN_SCENARIOS, Fault, Faults, Source, Store, load_rules, suggest};
use ezoc_words::{Words, msg};

use crate::{Error, Lang, Problem, Severity};

/// The largest file of any kind, in bytes: a VASSAL module.
pub(crate) const MAX_FILE: u64 = 1 << 30;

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
    pub(crate) store: Store,
}

reply! {
    /// The files that a command wrote.
    pub struct Written {
        /// Their paths.
        pub files: Vec<String>,
    }
}

impl Referee {
    /// A referee whose files are in memory, for a host with no disk. Its clones share them.
    ///
    /// ```
    /// use ezoc_api::{Action, Referee};
    ///
    /// let referee = Referee::in_memory();
    /// referee.save_bytes(referee.open("demo")?.to_toml().as_bytes(), "mine.toml", false)?;
    /// let mut game = referee.new_game(&referee.open("mine.toml")?, "mine.ezoc")?;
    /// game.act(&Action::travel(["11pz"], ["0706"]))?;
    /// assert_eq!(referee.read_bytes("mine.ezoc")?, game.record().as_bytes());
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn in_memory() -> Self {
        Self { store: Store::in_memory(), ..Self::default() }
    }

    /// For ezoc's own hosts, and no part of the released interface.
    #[doc(hidden)]
    pub fn on(store: Store) -> Self {
        Self { store, ..Self::default() }
    }

    /// Answers in this language from now on.
    #[must_use]
    pub fn lang(self, lang: Lang) -> Self {
        Self { words: Words(lang), ..self }
    }

    /// Touches only files under this folder, where relative paths then start.
    pub fn within(self, folder: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { store: self.or_error(self.store.within(folder.as_ref()))?, ..self })
    }

    /// Writes a commented starter scenario. It never overwrites a file.
    pub fn new_scenario(&self, file: impl AsRef<Path>) -> Result<Written, Error> {
        self.create(file.as_ref(), self.words.0.starter_scenario().as_bytes())
    }

    /// Writes a commented rule set to edit. It never overwrites a file.
    pub fn new_rules(&self, file: impl AsRef<Path>) -> Result<Written, Error> {
        self.create(file.as_ref(), self.words.0.starter_rules().as_bytes())
    }

    /// Writes text, such as a map or a printed reply, to a file. Unless `replace` is set, it never overwrites one.
    pub fn save_text(&self, text: &str, file: impl AsRef<Path>, replace: bool) -> Result<Written, Error> {
        self.save_bytes(format!("{}\n", text.trim_end()).as_bytes(), file, replace)
    }

    /// The same for any bytes.
    pub fn save_bytes(&self, bytes: &[u8], file: impl AsRef<Path>, replace: bool) -> Result<Written, Error> {
        let file = file.as_ref();
        if replace && self.store.has_read(file) {
            return Err(self.error(Fault::about(file, msg!(FileIsRead))));
        }
        self.write(&[Write::new(file, bytes, if replace { Replaces::Anything } else { Replaces::Nothing })])
    }

    /// A file's bytes, up to 1 GB.
    pub fn read_bytes(&self, file: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        self.or_error(self.store.bytes(file.as_ref(), MAX_FILE))
    }

    pub(crate) fn create(&self, file: &Path, bytes: &[u8]) -> Result<Written, Error> {
        self.save_bytes(bytes, file, false)
    }

    /// Writes all the files, or none.
    pub(crate) fn write(&self, writes: &[Write<'_>]) -> Result<Written, Error> {
        self.or_error(self.store.write(writes))?;
        let paths = writes.iter().map(|write| write.path.strip_prefix(".").unwrap_or(write.path));
        let files: Vec<_> = paths.map(|path| path.display().to_string()).collect();
        Ok(Written { report: self.words.say(msg!(Written { files: self.words.all_of(&files) })), files })
    }

    /// The same referee, with a store that notes what is read through it from now on. It saves over none of
    /// those files. For ezoc's own hosts, and no part of the released interface.
    #[doc(hidden)]
    #[must_use]
    pub fn noting(&self) -> Self {
        Self { store: self.store.noting(), words: self.words }
    }

    /// A file wins over a built-in scenario of the same name, but a folder does not.
    pub(crate) fn built_in(&self, path: &Path) -> Option<&'static str> {
        let is_file = || self.store.kind_of(path).is_some_and(|kind| kind != FileKind::Folder);
        BUILT_IN_SCENARIOS.into_iter().find(|name| path.as_os_str().eq_ignore_ascii_case(name) && !is_file())
    }

    /// The text of a file or a built-in scenario, and where the files that it names are.
    pub(crate) fn source(&self, path: &Path) -> Result<(Arc<Source>, Store), Error> {
        let (path, store) = match self.built_in(path) {
            Some(name) => (Path::new(name).with_extension("toml"), Store::built_in()),
            None => (path.to_owned(), self.store.clone()),
        };
        let source = store.text(&path, Store::MAX_TEXT).map_err(|fault| {
            let listed = || msg!(HintBuiltIn { known: BUILT_IN_SCENARIOS.join(", ") });
            let near = || suggest(&path.to_string_lossy(), BUILT_IN_SCENARIOS.into_iter()).unwrap_or_else(listed);
            self.error(fault.hint((path.extension().is_none() && !store.exists(&path)).then(near)))
        })?;
        Ok((source, store))
    }

    pub(crate) fn rule_set(&self, name: Option<&str>) -> Result<Arc<Rules>, Error> {
        if let Some(game) =
            name.filter(|&name| ezoc_files::built_in_rules(name).is_none() && self.is_game(name.as_ref()))
        {
            return Ok(self.open(game)?.position().rules().clone());
        }
        Ok(self.gather(|faults| load_rules(name.unwrap_or("chart"), &self.store, faults))?.0)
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
