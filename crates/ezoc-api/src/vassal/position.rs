//! Where the pieces of a save or a log are: as a list, and as a board to ask questions about.

use std::collections::BTreeSet;
use std::path::Path;

use ezoc_audit::{Known, Plan};
use ezoc_core::{Change, TurnWeather};
use ezoc_files::Fault;
use ezoc_files::store::FileKind;
use ezoc_vassal::tidy;
use ezoc_words::{Arg, msg};

use super::replay::{Stage, oddities};
use super::{MODULE_COPY, Module};
use crate::report::Report;
use crate::{Board, Error, Problem, Referee};

parts! {
    /// A piece on one of the module's maps.
    pub struct Piece {
        /// VASSAL's id for it, which lasts from file to file.
        pub id: String,
        /// Its name as shown; `?` if it is masked or face down.
        pub name: String,
        /// The name of its map.
        pub map: String,
        /// Its pixel there, from the left.
        pub x: i32,
        /// And from the top.
        pub y: i32,
        /// What VASSAL calls that place.
        pub location: String,
    }
}

reply! {
    /// Where everything is.
    pub struct PositionsReply {
        /// Every piece on a map, except those that are invisible.
        pub pieces: Vec<Piece>,
        /// What is odd about the files.
        pub warnings: Vec<Problem>,
    }
}

impl Module {
    /// Where every piece is in a save, or after a log's last step.
    pub fn positions(&self, file: impl AsRef<Path>) -> Result<PositionsReply, Error> {
        let (log, warnings) = self.read(file.as_ref())?;
        let pieces = log.pieces(log.length).into_iter().map(|(id, seen)| {
            let location = self.contents.place_name(&log.last_scene, &seen.spot);
            let [x, y] = seen.spot.at;
            Piece { id: tidy(id), name: seen.look.shown_name(), map: tidy(&seen.spot.map), x, y, location }
        });
        let pieces = pieces.collect::<Vec<_>>();
        let mut report = Report::default();
        let mut sorted: Vec<_> = pieces.iter().collect();
        sorted.sort_by_key(|piece| (&piece.map, &piece.location));
        for map in sorted.chunk_by(|a, b| a.map == b.map) {
            let places = map.chunk_by(|a, b| a.location == b.location);
            let rows = places.map(|place| {
                vec![
                    place[0].location.clone(),
                    place.iter().map(|piece| piece.name.as_str()).collect::<Vec<_>>().join(", "),
                ]
            });
            report.line(&self.referee.words.say(msg!(PositionsMap { map: &map[0].map, count: map.len() })));
            report.table("  ", &rows.collect::<Vec<_>>()).gap();
        }
        if pieces.is_empty() {
            report.line(&self.referee.words.say(msg!(PositionsNone)));
        }
        Ok(PositionsReply { report: report.text(), pieces, warnings })
    }

    /// A save, or a log's last position, as a board. Its phase is the first of the side that moves next.
    pub fn open(&self, file: impl AsRef<Path>) -> Result<Board, Error> {
        self.board(file.as_ref(), None)
    }

    /// A log's position just after one of its steps; 0 is its start.
    pub fn open_at(&self, file: impl AsRef<Path>, step: usize) -> Result<Board, Error> {
        self.board(file.as_ref(), Some(step))
    }

    fn board(&self, file: &Path, step: Option<usize>) -> Result<Board, Error> {
        let words = self.referee.words;
        let (log, mut warnings) = self.read(file)?;
        if let Some(step) = step.filter(|&step| step > log.length) {
            return Err(self.referee.error(msg!(WantCount { found: step, least: 0, most: log.length })));
        }
        let Stage { mut replay, mut cover, warnings: of_set_up } = self.stage(&log)?;
        let until = step.unwrap_or(log.length);
        let plan = Plan::new(&log, &replay, Known::default());
        for at in 0..log.steps.partition_point(|own| own.number <= until) {
            replay.advance(at);
        }
        let phase = match plan.segments.iter().rfind(|segment| segment.first_step <= until.max(1)) {
            None => replay.state.position().phase(),
            Some(segment) if step.is_some() => segment.phase,
            // After the whole log, it is the other player's turn.
            Some(last) => ezoc_core::Stage::main_phases(last.phase.attacker().enemy())[0],
        };
        let turn_weather =
            TurnWeather { weather: plan.weather_at(until).weather, ..replay.state.position().turn_weather() };
        warnings.extend(of_set_up);
        warnings.extend(oddities(&replay, words));
        warnings.push(Problem::warning(msg!(VassalAssumed { moment: words.moment(phase, turn_weather) }), words));
        cover.title = file.file_name().map(|name| tidy(&name.to_string_lossy()));

        let mut state = replay.state;
        state.treat_as_game(false);
        state.suppose_phase(phase);
        state.position_mut().set(Change::TurnWeather(turn_weather));
        Ok(Board::new(self.referee.clone(), state, cover, warnings))
    }
}

impl Referee {
    /// The module of a save or a log: the one of its name that is set up in its folder, the current one, or just below either.
    pub(crate) fn module_for(&self, file: &Path) -> Result<Module, Error> {
        let name = self.or_error(self.archive(file))?.module_name();
        let fits = |folder: &Path| {
            let own = || self.archive(&folder.join(MODULE_COPY)).ok().and_then(|mut archive| archive.module_name());
            self.is_set_up(folder) && name.as_ref().is_none_or(|name| own().is_none_or(|own| own == *name))
        };
        let homes = [file.parent().unwrap_or(Path::new("")), Path::new("")];
        let places = homes.into_iter().flat_map(|home| [vec![home.to_owned()], self.listing(home, FileKind::Folder)]);
        let found = places
            .map(|folders| folders.into_iter().filter(|folder| fits(folder)).collect::<BTreeSet<_>>())
            .find(|found| !found.is_empty());
        let message = match &Vec::from_iter(found.unwrap_or_default())[..] {
            [folder] => return self.module(folder.join(MODULE_COPY)),
            [] => msg!(VassalNotSetUp { name: Arg::quoted(name.as_deref().unwrap_or("?")) }),
            several => {
                msg!(VassalSetUpTwice { folders: self.words.all_of(several.iter().map(|folder| folder.display())) })
            }
        };
        Err(self.error(Fault::from(message).at(ezoc_files::Place::File(file.display().to_string()))))
    }
}
