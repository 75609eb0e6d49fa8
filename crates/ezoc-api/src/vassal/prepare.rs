//! From a module and a log to a board that can be asked about, a short piece of work at a time.

use std::path::{Path, PathBuf};

use ezoc_core::named;
use ezoc_files::store::FileKind;
use ezoc_vassal::tidy;
use ezoc_words::msg;

use super::join::Sender;
use super::rows::{Wanted, in_play};
use super::{Module, SCENARIO};
use crate::{Error, Problem, Referee, Tracer};

/// About a second's reading.
const ROWS_AT_A_TIME: usize = 300;

named! {
    /// What is to be done next.
    #[derive(Default)]
    pub enum Task: "task" {
        /// Find the module and the folder that a save or a log needs:
        #[default]
        Find = "find",
        /// The player has to give the module:
        Module = "module",
        /// The player has to give a save or a log:
        Log = "log",
        /// The player has to name their edition:
        Edition = "edition",
        /// Make the folder, with the picture of the boards:
        Boards = "boards",
        /// Read the counters in play that have no row:
        Counters = "counters",
        /// Trace the map:
        Map = "map",
        /// Nothing:
        Ready = "ready",
    }
}

request! {
    /// One piece of the work that a save or a log needs before it is opened.
    pub struct Prepare {
        /// The task that the last reply named.
        pub task: Task,
        /// The path of a module that the player has just given.
        pub module: Option<String>,
        /// The built-in rule set of the player's box.
        pub edition: Option<String>,
    }
}

parts! {
    /// How far the work has come.
    pub struct Progress {
        /// What comes next.
        pub task: Task,
        /// The name of the module, if that is known.
        pub module: Option<String>,
        /// Its predefined set-ups, where a save is wanted.
        pub set_ups: Vec<String>,
        /// How many rows of counters are still to read.
        pub left: usize,
        /// What is odd about the files.
        pub warnings: Vec<Problem>,
    }
}

impl Progress {
    fn new(task: Task, module: Option<&str>) -> Self {
        Self { task, module: module.map(tidy), set_ups: Vec::new(), left: 0, warnings: Vec::new() }
    }
}

impl Referee {
    /// The module file for a log: the one just given, or else the latest of its name in the folder.
    fn module_file(&self, log: &Path, given: Option<&str>) -> Option<PathBuf> {
        let name = self.module_name(log);
        let is_its = |file: &PathBuf| name.is_none() || self.module_name(file).is_none_or(|own| Some(own) == name);
        let mut files = self.listing(Path::new(""), FileKind::File);
        files.retain(|file| crate::service::is_module(file) && is_its(file));
        let latest = files.into_iter().max_by_key(|file| self.store.facts(file).ok().and_then(|facts| facts.modified));
        given.map(PathBuf::from).filter(is_its).or(latest)
    }

    /// The tasks that come before there is a folder. `log` is empty if the player has given only a module.
    pub(crate) fn find_or_make_folder(&self, log: &Path, request: &Prepare) -> Result<Progress, Error> {
        if log.as_os_str().is_empty() {
            let module = self.module(request.module.as_deref().unwrap_or_default())?;
            return Ok(Progress {
                set_ups: module.set_up_names(),
                ..Progress::new(Task::Log, Some(&module.contents.name))
            });
        }
        let file = self.module_file(log, request.module.as_deref());
        let has_folder = !self.set_ups_for(log)?.is_empty();
        let known = has_folder.then(|| self.module_for(log)).transpose()?;
        let given = file
            .as_ref()
            .filter(|_| request.module.is_some() || !has_folder)
            .map(|file| self.module(file))
            .transpose()?;
        // A file that does not name its module may be of either.
        let known = known.filter(|known| given.as_ref().is_none_or(|given| given.contents.name == known.contents.name));
        if let Some(known) = &known
            && known.hexes_done(&known.read(log)?.0).is_some()
        {
            if let Some(given) = given {
                let newer = given.folder(&known.folder);
                newer.fill_folder(&[], &newer.sheet()?)?;
            }
            return Ok(Progress::new(Task::Counters, Some(&known.contents.name)));
        }

        let fellow = known.as_ref().map(Module::to_share).transpose()?;
        let Some(module) = given.or(known) else {
            return Ok(Progress::new(Task::Module, self.module_name(log).as_deref()));
        };
        let name = module.contents.name.clone();
        let scene = module.read(log)?.0.last_scene.clone();
        let edition = fellow.as_ref().map(|fellow| &fellow.board.position().rules().base).or(request.edition.as_ref());
        let Some(edition) = edition else { return Ok(Progress::new(Task::Edition, Some(&name))) };
        if request.task != Task::Boards {
            return Ok(Progress::new(Task::Boards, Some(&name)));
        }
        let stem = file.as_ref().and_then(|file| file.file_stem()?.to_str()).unwrap_or(&name);
        let mut module = module.folder(self.free_folder(&crate::service::plain_name(stem)));
        let starters = module.starters(&scene, None, Some(&module.edition(edition)?))?;
        module.fill_folder(&starters, &module.sheet()?)?;
        if let Some(fellow) = &fellow {
            module.join_shared(fellow, Sender::Player)?;
        }
        Ok(Progress::new(Task::Counters, Some(&name)))
    }

    fn free_folder(&self, stem: &str) -> PathBuf {
        let mut folder = PathBuf::from(format!("{stem}-ezoc"));
        for number in 2.. {
            if !self.is_set_up(&folder) {
                break;
            }
            folder = format!("{stem}-{number}-ezoc").into();
        }
        folder
    }
}

impl Module {
    pub(crate) fn read_some_counters(&mut self, log: &Path) -> Result<Progress, Error> {
        let words = self.referee.words;
        let looks = in_play(&self.read(log)?.0);
        let mut file = self.sheet()?;
        let rows = self.add_rows(&mut file.sheet, &looks, Wanted::InPlay { most: ROWS_AT_A_TIME }, &mut |_, _| ());
        self.save_sheet(&file)?;
        let task = if rows.left > 0 && rows.added > 0 { Task::Counters } else { Task::Map };
        let mut progress = Progress { left: rows.left, ..Progress::new(task, Some(&self.contents.name)) };
        if !rows.unread.is_empty() {
            progress.warnings.push(Problem::warning(msg!(SetUpUnread { images: words.some_of(&rows.unread) }), words));
        }
        Ok(progress)
    }

    /// A map that cannot be traced can still be checked hex by hex, so that is only a warning.
    pub(crate) fn trace_if_blank(&self, tracer: &mut Tracer) -> Result<Progress, Error> {
        let board = self.referee.open(self.folder.join(SCENARIO))?;
        let mut progress = Progress::new(Task::Ready, Some(&self.contents.name));
        if !board.position().map().survey.has_tracing() {
            progress.warnings = self.trace_the_rest(tracer).unwrap_or_else(|error| error.errors);
        }
        Ok(progress)
    }
}
