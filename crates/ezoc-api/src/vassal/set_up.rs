//! The folder that holds what a module does not say: the terrain, the counters' values and the rules.

use std::path::PathBuf;

use ezoc_core::Map;
use ezoc_files::Fault;
use ezoc_files::spreadsheet::counters::{Column, Facts, Part, Role};
use ezoc_vassal::tidy;
use ezoc_words::msg;

use super::rows::{MAX_ROWS, Wanted, in_play};
use super::{Module, SCENARIO};
use crate::report::{Report, typed};
use crate::{Error, Problem};

request! {
    /// How to set a module up, for [`Module::set_up`].
    pub struct SetUp {
        /// A save, a log or the name of a predefined set-up, which shows the boards in use. By default they are
        /// those of the module's largest set-up.
        pub save: Option<PathBuf>,
        /// The built-in rule set of the box that the player owns; `chart` by default.
        pub edition: Option<String>,
        /// The name of the map that is played on; by default the one with most hexes.
        pub map: Option<String>,
    }
}

setters!(SetUp { save: PathBuf, edition: String, map: String });

reply! {
    /// What a set-up folder holds, and what is left to do in it.
    pub struct SetUpReply {
        /// The scenario in it, which opens in the page's editor.
        pub scenario: String,
        /// The files that were made. None that the player can edit is ever replaced.
        pub files: Vec<String>,
        /// How many hexes the map has.
        pub hexes: usize,
        /// How many of them are not painted yet.
        pub unpainted: usize,
        /// How many rows the spreadsheet of counters has.
        pub rows: usize,
        /// How many of them are new.
        pub added: usize,
        /// How many of them hold a guess, or lack a role or a unit's MA.
        pub unsettled: usize,
        /// How many of them hold a guess that the player should look at.
        pub unsure: usize,
        /// The names of the module's predefined set-ups, each of which opens as a position.
        pub set_ups: Vec<String>,
        /// What is odd about the files.
        pub warnings: Vec<Problem>,
    }
}

fn unsettled(facts: &Facts) -> bool {
    !facts.guessed.is_empty()
        || facts.role.is_none_or(|role| role == Role::Is(Part::Unit) && !facts.figures.contains_key(&Column::Ma))
}

impl Module {
    /// Whether [`Self::set_up`] has been run on this module's folder.
    pub fn is_set_up(&self) -> bool {
        self.referee.is_set_up(&self.folder)
    }

    /// Makes the folder, or adds to it whatever it lacks. The player's work in it is kept.
    pub fn set_up(&mut self, request: &SetUp) -> Result<SetUpReply, Error> {
        self.set_up_with_progress(request, |_, _| ())
    }

    /// The same, while `progress` hears how many of how many counters have been read.
    pub fn set_up_with_progress(
        &mut self,
        request: &SetUp,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<SetUpReply, Error> {
        let words = self.referee.words;
        let edition = request.edition.as_deref().map(|name| self.edition(name)).transpose()?;
        let (log, mut warnings) = match &request.save {
            Some(save) => self.read(save).map(|(log, warnings)| (Some(log), warnings))?,
            None => (None, self.warnings.clone()),
        };
        let mut sheet_file = self.sheet()?;
        let mut looks = Vec::from_iter(log.iter().flat_map(|log| in_play(log)));
        let mut scenes = Vec::new();
        for set_up in &self.contents.predefined {
            match self.read_predefined(set_up) {
                Ok(log) => {
                    looks.extend(in_play(&log));
                    scenes.push((self.name_of_set_up(set_up), log.last_scene));
                }
                Err(fault) => warnings.push(Problem::new(fault.warning(), words)),
            }
        }
        let mut warn = |fault: Fault| warnings.push(Problem::warning(fault, words));
        let chosen = log.map(|log| log.last_scene.clone()).or_else(|| self.largest(&scenes, request.map.as_deref()));
        let scene = chosen.clone().unwrap_or_default();
        let (name, lattice) = self.main_map(&scene, request.map.as_deref(), None)?;
        if request.save.is_none() {
            let elsewhere = self.on_other_boards(&scenes, name, &lattice);
            if !elsewhere.is_empty() {
                warn(Fault::from(msg!(SetUpElsewhere { names: words.some_of(elsewhere) })).hint(msg!(HintOtherSetUp)));
            }
            for oddity in self.board_oddities(&scene) {
                warn(oddity.into());
            }
        }
        if chosen.is_none()
            && self.contents.window(name).is_some_and(|map| map.boards.len() > lattice.layout.boards.len())
        {
            warn(msg!(SetUpBoards { map: name }).into());
        }

        let starters = self.starters(&scene, request.map.as_deref(), edition.as_deref())?;
        let rows = self.add_rows(&mut sheet_file.sheet, &looks, Wanted::All, &mut progress);
        if !rows.unread.is_empty() {
            warn(msg!(SetUpUnread { images: words.some_of(&rows.unread) }).into());
        }
        if rows.is_cut_short {
            warn(msg!(SetUpTooManyRows { limit: MAX_ROWS }).into());
        }
        let files = self.fill_folder(&starters, &sheet_file)?;

        let own = self.referee.open(self.folder.join(SCENARIO))?;
        let map: &Map = own.position().map();
        let (_, lattice) = self.main_map(&scene, request.map.as_deref(), None)?;
        if self.hexes_on(&lattice, map).len() < lattice.count() || !self.serves(&lattice, map)? {
            warn(Fault::from(msg!(SetUpOtherBoards)).hint(msg!(HintOtherFolder)));
        }
        if let Some(edition) = edition.filter(|edition| *edition != own.position().rules().base) {
            warn(msg!(SetUpEditionKept { edition }).into());
        }
        let sheet = &sheet_file.sheet;
        let mut reply = SetUpReply {
            scenario: self.folder.join(SCENARIO).display().to_string(),
            hexes: map.hexes().count(),
            unpainted: map.hexes().filter(|&hex| map.tile(hex).unpainted).count(),
            rows: sheet.rows().count(),
            unsettled: sheet.rows().filter(|cells| unsettled(&Facts::read(cells, |_, _| ()))).count(),
            unsure: sheet.rows().filter(|cells| !Facts::read(cells, |_, _| ()).unsure.is_empty()).count(),
            set_ups: scenes.into_iter().map(|(name, _)| name).collect(),
            report: String::new(),
            added: rows.added,
            files,
            warnings,
        };
        reply.report = self.next_steps(&reply, &own.position().rules().base, own.cover.backdrop.is_some());
        Ok(reply)
    }

    fn next_steps(&self, reply: &SetUpReply, edition: &str, has_picture: bool) -> String {
        let words = self.referee.words;
        let SetUpReply { unpainted, hexes, .. } = *reply;
        let mut report = Report::default();
        let steps = [
            if has_picture {
                msg!(SetUpTrace { unpainted, hexes, folder: typed(&self.folder) })
            } else {
                msg!(SetUpPaint { unpainted, hexes, scenario: typed(reply.scenario.as_ref()) })
            },
            msg!(SetUpCounters {
                unsure: reply.unsure,
                rows: reply.rows,
                added: reply.added,
                file: self.sheet_file().display().to_string(),
                folder: typed(&self.folder)
            }),
            msg!(SetUpTerrain { file: self.folder.join("terrain.csv").display().to_string() }),
            msg!(SetUpAudit { folder: typed(&self.folder) }),
        ];
        report
            .line(&words.say(msg!(SetUpHeading {
                name: tidy(&self.contents.name),
                folder: self.folder.display().to_string(),
                edition
            })))
            .gap();
        for (number, step) in (1..).zip(steps) {
            report.item(&format!("{number}. "), &words.say(step));
        }
        if !reply.set_ups.is_empty() {
            let names = reply.set_ups.iter().map(|name| format!("\"{name}\""));
            report.gap().line(&words.say(msg!(SetUpPredefined { names: words.some_of(names) })));
        }
        report.text()
    }
}
