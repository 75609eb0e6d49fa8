//! The VASSAL module behind a request, and the requests that only the page makes of it.

use std::path::{Path, PathBuf};

use ezoc_files::Store;
use ezoc_files::store::Contents;

use super::Service;
use super::cache::Kept;
use super::folder::stem;
use super::parcel::Parcel;
use crate::error::until_unopposed;
use crate::vassal::counters::{CountersReply, SetCounter};
use crate::vassal::prepare::{Prepare, Progress, Task};
use crate::vassal::sight::Album;
use crate::vassal::{Audit, Module, SCENARIO, SetUp, SetUpReply};
use crate::{Error, Tracer, Written};

request! {
    /// A module to set up.
    pub struct Init {
        /// Its path; by default, that of the request's save or log.
        pub module: String,
        /// How.
        pub with: SetUp,
    }
}

request! {
    /// An audit to hand out.
    pub struct Publish {
        /// What the player knows of the log.
        pub audit: Audit,
        /// As an annotated log, not as a page.
        pub as_log: bool,
    }
}

request! {
    /// A predefined set-up to keep in the folder, as a save.
    pub struct Extract {
        /// The module's path.
        pub module: String,
        /// The set-up's name.
        pub name: String,
    }
}

request! {
    /// Another player's set-up, to join to the request's.
    pub struct Join {
        /// Its path.
        pub file: String,
    }
}

/// A module, the save or log that a request is about, and what the service keeps between requests.
pub(super) struct Sitting<'a> {
    pub module: &'a mut Module,
    pub log: PathBuf,
    pub tracer: &'a mut Tracer,
    pub album: &'a mut Album,
}

impl Service {
    /// The folder that the request's scenario sets up for a module, if it does.
    pub(super) fn set_up_folder(&self) -> Option<&Path> {
        let file = Path::new(&self.context.scenario);
        file.parent().filter(|folder| file.ends_with(SCENARIO) && self.referee.is_set_up(folder))
    }

    pub(super) fn log(&self) -> PathBuf {
        PathBuf::from(&self.context.scenario)
    }

    fn find_module(&self) -> Result<(Module, Store), Error> {
        let referee = self.referee.noting();
        let module = match self.set_up_folder() {
            Some(folder) => referee.module(Path::new(".").join(folder))?,
            None => referee.module_for(&self.log())?,
        };
        Ok((module, referee.store))
    }

    /// The request's module, opened again if anything that it was found by has changed.
    pub(super) fn sitting(&mut self) -> Result<Sitting<'_>, Error> {
        let request = self.context.scenario.clone();
        let kept = self.cache.module.take().filter(|kept| kept.request == request).map(|kept| kept.value);
        let value = kept.filter(|(_, store)| store.is_unchanged()).map_or_else(|| self.find_module(), Ok)?;
        let log = self.log();
        let (module, _) = &mut self.cache.module.insert(Kept { request, value }).value;
        module.answer_to(self.referee.noting());
        Ok(Sitting { module, log, tracer: &mut self.tracer, album: &mut self.album })
    }

    pub(super) fn init(&mut self, Init { module, with }: Init) -> Result<SetUpReply, Error> {
        self.cache.forget_vassal();
        if module.is_empty() {
            self.sitting()?.module.set_up(&with)
        } else {
            self.referee.module(module)?.set_up(&with)
        }
    }

    pub(super) fn prepare(&mut self, request: &Prepare) -> Result<Progress, Error> {
        if ![Task::Counters, Task::Map].contains(&request.task) {
            self.cache.forget_vassal();
            return self.referee.find_or_make_folder(&self.log(), request);
        }
        let Sitting { module, log, tracer, .. } = self.sitting()?;
        if request.task == Task::Map {
            module.trace_if_blank(tracer)
        } else {
            until_unopposed(|| module.read_some_counters(&log))
        }
    }

    pub(super) fn extract(&self, Extract { module, name }: &Extract) -> Result<Written, Error> {
        let save = self.referee.module(module)?.save_of(name)?;
        self.keep(&format!("{}.vsav", super::plain_name(name)), Contents::Bytes(&save))
    }
}

impl Sitting<'_> {
    pub fn set_counter(self, request: &SetCounter) -> Result<CountersReply, Error> {
        until_unopposed(|| self.module.set_counter(request))
    }

    pub fn publish(self, Publish { audit, as_log }: &Publish) -> Result<Parcel, Error> {
        let Self { module, log, .. } = self;
        let name = stem(&log.to_string_lossy());
        let findings = module.findings(&log, audit, !as_log)?;
        Ok(match as_log {
            true => Parcel::new(format!("{name}-audit.vlog"), module.annotated(&log, &findings)?),
            false => Parcel::new(format!("{name}-audit.html"), module.page(&log, &findings)),
        })
    }
}
