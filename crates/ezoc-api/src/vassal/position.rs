//! Where the pieces of a save or a log are: as a list, and as a board to ask questions about.

use std::collections::BTreeSet;
use std::path::Path;

use ezoc_core::{Change, Named, Sky};
use ezoc_files::{Arg, Fault, msg};

use super::phases::Plan;
use super::replay::Replay;
use super::{Audit, MODULE_COPY, Module, name_of, tidy};
use crate::report::Report;
use crate::{Board, Error, Phase, Problem, Referee};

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
            let (location, [x, y]) = (self.location(&log.last_scene, &seen.spot), seen.spot.at);
            Piece { id: tidy(id), name: name_of(&seen.look), map: tidy(&seen.spot.map), x, y, location }
        });
        let (pieces, mut report) = (pieces.collect::<Vec<_>>(), Report::default());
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
            report.line(&self.referee.words.say(msg!("positions-map", map = &map[0].map, count = map.len())));
            report.table("  ", &rows.collect::<Vec<_>>()).gap();
        }
        if pieces.is_empty() {
            report.line(&self.referee.words.say(msg!("positions-none")));
        }
        Ok(PositionsReply { report: report.close(&[]), pieces, warnings })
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
        let ((log, mut warnings), words) = (self.read(file)?, self.referee.words);
        if let Some(step) = step.filter(|&step| step > log.length) {
            return Err(self.referee.error(msg!("want-count", found = step, least = 0, most = log.length)));
        }
        let mut replay = Replay::new(self, &log)?;
        let (given, until) = (replay.board.position().phase(), step.unwrap_or(log.length));
        let plan = Plan::new(&log, replay.clone(), &Audit::default());
        (0..log.steps.partition_point(|own| own.number <= until)).for_each(|at| drop(replay.advance(at + 1)));
        let phase = match (step, plan.segments.iter().rfind(|segment| segment.first_step <= until.max(1))) {
            (_, None) => given,
            (Some(_), Some(segment)) => segment.phase,
            (None, Some(last)) if last.phase.index() < Phase::SovietMotorized.index() => Phase::SovietMotorized,
            (None, Some(_)) => Phase::AxisMovement,
        };
        let sky = Sky { weather: plan.weather_at(until).0, ..replay.board.position().sky() };
        let odd = replay.oddities().into_iter().chain([msg!("vassal-assumed", moment = words.moment(phase, sky))]);
        warnings.extend(
            replay
                .board
                .warnings
                .drain(..)
                .chain(odd.map(|message| Problem::new(Fault::from(message).warning(), words))),
        );
        let mut board = replay.board;
        (board.warnings, board.history) = (warnings, None);
        board.scenario.title = file.file_name().map(|name| tidy(&name.to_string_lossy()));
        for change in [Change::Phase(phase), Change::Sky(sky)] {
            board.change(change);
        }
        Ok(board)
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
        let places = homes.into_iter().flat_map(|home| [vec![home.to_owned()], self.listing(home, true)]);
        let found = places
            .map(|folders| folders.into_iter().filter(|folder| fits(folder)).collect::<BTreeSet<_>>())
            .find(|found| !found.is_empty());
        let message = match &Vec::from_iter(found.unwrap_or_default())[..] {
            [folder] => return self.module(folder.join(MODULE_COPY)),
            [] => msg!("vassal-not-set-up", name = Arg::quoted(name.as_deref().unwrap_or("?"))),
            several => {
                msg!("vassal-set-up-twice", folders = self.words.all_of(several.iter().map(|folder| folder.display())))
            }
        };
        Err(self.error(Fault::from(message).at(ezoc_files::Place::File(file.display().to_string()))))
    }
}
