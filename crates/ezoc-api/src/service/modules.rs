//! The VASSAL module behind a request, and the requests that only the page makes of it.

use std::path::Path;

use super::Service;
use super::folder::{Download, stem};
use crate::Error;
use crate::error::until_unopposed;
use crate::vassal::counters::{CountersReply, SetCounter};
use crate::vassal::{Audit, Module, SCENARIO, SetUp, SetUpReply};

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

impl Service {
    /// The folder that the request's scenario sets up for a module, if it does.
    pub(super) fn set_up_folder(&self) -> Option<&Path> {
        let file = Path::new(&self.context.scenario);
        file.parent().filter(|folder| file.ends_with(SCENARIO) && self.referee.is_set_up(folder))
    }

    pub(super) fn module(&self) -> Result<Module, Error> {
        match self.set_up_folder() {
            Some(folder) => self.referee.module(Path::new(".").join(folder)),
            None => self.referee.module_for(Path::new(&self.context.scenario)),
        }
    }

    pub(super) fn set_counter(&self, request: &SetCounter) -> Result<CountersReply, Error> {
        let module = self.module()?;
        until_unopposed(|| module.set_counter(request))
    }

    pub(super) fn init(&self, Init { module, with }: Init) -> Result<SetUpReply, Error> {
        if module.is_empty() { self.module() } else { self.referee.module(module) }?.set_up(&with)
    }

    pub(super) fn publish(&self, Publish { audit, as_log }: &Publish) -> Result<Download, Error> {
        let module = self.module()?;
        let log = Path::new(&self.context.scenario);
        let name = stem(&self.context.scenario);
        let findings = module.findings(log, audit, !as_log)?;
        Ok(match as_log {
            true => Download::new(&format!("{name}-audit.vlog"), &module.annotated(log, &findings)?),
            false => Download::new(&format!("{name}-audit.html"), module.page(log, &findings).as_bytes()),
        })
    }
}
