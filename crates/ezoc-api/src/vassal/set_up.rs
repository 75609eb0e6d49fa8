//! The folder that holds what a module does not say: the terrain, the counters' values and the rules.

use std::path::PathBuf;

use ezoc_core::Map;
use ezoc_files::spreadsheet::counters::{Column, Facts, Part, Role};
use ezoc_files::store::{Contents, Replaces, Write};
use ezoc_files::write::{self, quote};
use ezoc_files::{BUILT_IN_RULES, Backdrop, FORMAT, Fault, built_in_rules, spreadsheet};
use ezoc_vassal::{Log, Look, tidy};
use ezoc_words::msg;

use super::counters::SheetFile;
use super::{MODULE_COPY, Module, SCENARIO};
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

struct ModuleCopy {
    from: PathBuf,
    to: PathBuf,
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
        let referee = self.referee.clone();
        let words = self.referee.words;
        let folder = self.folder.clone();
        let edition = request.edition.as_deref().unwrap_or("chart");
        let edition = built_in_rules(edition)
            .ok_or_else(|| referee.error(Fault::not_one_of(edition, &BUILT_IN_RULES.map(|(name, _)| name))))?
            .name
            .clone();
        let (log, mut warnings) = request
            .save
            .as_ref()
            .map(|save| self.read(save))
            .transpose()?
            .map_or((None, self.warnings.clone()), |(log, warnings)| (Some(log), warnings));
        let SheetFile { mut sheet, path: sheet_path, as_read } = self.sheet()?;
        let mut counters = self.contents.counters();
        counters.extend(log.iter().flat_map(in_play).map(|look| (look, Vec::new())));
        let mut scenes = Vec::new();
        for set_up in &self.contents.predefined {
            match self.read_predefined(set_up) {
                Ok(log) => {
                    counters.extend(in_play(&log).into_iter().map(|look| (look, Vec::new())));
                    scenes.push((self.name_of_set_up(set_up), log.last_scene));
                }
                Err(fault) => warnings.push(Problem::new(fault.warning(), words)),
            }
        }
        let mut warn = |message| warnings.push(Problem::warning(message, words));
        let chosen = log.map(|log| log.last_scene).or_else(|| self.largest(&scenes, request.map.as_deref()));
        let scene = chosen.clone().unwrap_or_default();
        let (name, lattice) = self.main_map(&scene, request.map.as_deref(), None)?;
        let elsewhere = self.on_other_boards(&scenes, name, &lattice);
        if request.save.is_none() && !elsewhere.is_empty() {
            warn(msg!(SetUpElsewhere { names: words.some_of(elsewhere) }));
        }
        if chosen.is_none()
            && self.contents.window(name).is_some_and(|map| map.boards.len() > lattice.layout.boards.len())
        {
            warn(msg!(SetUpBoards { map: name }));
        }
        let (blank, fit) = self.blank_map(&lattice)?;
        let boards = lattice.layout.boards.iter().filter_map(|placed| {
            Some((
                placed.board.image.clone()?,
                [placed.corner[0], placed.corner[1], placed.size[0], placed.size[1]],
                placed.reversed,
            ))
        });
        let boards: Vec<_> = boards.collect();

        let picture = self.picture(&boards)?.map(|(ending, bytes)| (format!("board.{ending}"), bytes));
        let rows = self.add_rows(&mut sheet, &counters, &mut progress);
        if !rows.unread.is_empty() {
            warn(msg!(SetUpUnread { images: words.some_of(&rows.unread) }));
        }
        let backdrop = picture.as_ref().map(|(name, _)| Backdrop { name: name.clone(), path: None, fit });
        let title = quote(&tidy(&self.contents.name).chars().take(120).collect::<String>());
        let texts = [
            ("map.toml", write::map_file(&blank, backdrop.as_ref())),
            (
                "rules.toml",
                format!(
                    "format = {FORMAT}\n# {}\nextends = \"{edition}\"\nterrain-table = \"terrain.csv\"\n",
                    words.say(msg!(SetUpRules))
                ),
            ),
            (
                SCENARIO,
                format!(
                    "format = {FORMAT}\n# {}\ntitle = {title}\nrules = \"rules.toml\"\nmap = \"map.toml\"\n",
                    words.say(msg!(SetUpScenario))
                ),
            ),
        ];
        let is_new = |name: &str| !referee.store.exists(&folder.join(name));
        if request.edition.is_some()
            && !is_new("rules.toml")
            && referee.rule_set(folder.join("rules.toml").to_str())?.base != edition
        {
            warn(msg!(SetUpEditionKept { edition: &edition }));
        }
        let terrain =
            spreadsheet::terrain_rows(&*referee.rule_set(Some(&edition))?, |noun, name| referee.spelling(noun, name));
        let mut starters = vec![("terrain.csv".to_owned(), referee.sheet_bytes(&terrain, "terrain.csv".as_ref())?)];
        starters.extend(picture);
        starters.extend(texts.map(|(name, text)| (name.to_owned(), text.into_bytes())));
        let starters: Vec<_> = starters
            .into_iter()
            .filter(|(name, _)| is_new(name))
            .map(|(name, bytes)| (folder.join(name), bytes))
            .collect();
        let copies = self.copies_needed()?;
        let sheet_bytes = referee.sheet_bytes(&sheet.to_cells(), &sheet_path)?;

        let mut writes = Vec::new();
        for ModuleCopy { from, to } in &copies {
            writes.push(Write { path: to, contents: Contents::CopyOf(from), replaces: Replaces::Anything });
        }
        writes.extend(starters.iter().map(|(path, bytes)| Write::new(path, bytes, Replaces::Nothing)));
        if rows.added > 0 || rows.upgraded || as_read == Replaces::Nothing {
            writes.push(Write::new(&sheet_path, &sheet_bytes, as_read));
        }
        let files = referee.write(&writes)?.files;

        let own = referee.open(folder.join(SCENARIO))?;
        let map: &Map = own.position().map();
        if blank.hexes().any(|hex| map.find(&blank.label(hex)).is_none()) {
            warn(msg!(SetUpOtherBoards));
        }
        let mut reply = SetUpReply {
            scenario: folder.join(SCENARIO).display().to_string(),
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

/// Each piece that a save or a log shows openly.
fn in_play(log: &Log) -> Vec<Look> {
    let changes = [&log.start].into_iter().chain(&log.steps).flat_map(|step| &step.changes);
    let mut seen = std::collections::HashSet::new();
    changes
        .filter_map(|change| {
            change.look().filter(|look| !look.masked && seen.insert(change.piece)).map(|look| Look::clone(look))
        })
        .collect()
}
