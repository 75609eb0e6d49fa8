//! Where the pieces of a save or a log are: as a list, and as a board to ask questions about.

use std::path::Path;
use std::sync::Arc;

use ezoc_audit::Plan;
use ezoc_core::{Change, Field, Hex, Mark, UnitId};
use ezoc_files::Fault;
use ezoc_vassal::{Look, tidy};
use ezoc_words::msg;

use super::replay::{Stage, oddities};
use super::{Audit, Module};
use crate::report::Report;
use crate::{Board, Error, Problem};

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

/// A piece on the board that a save or a log opens as.
#[derive(Debug)]
pub(crate) struct ShownPiece {
    pub hex: Hex,
    pub unit: Option<UnitId>,
    pub look: Arc<Look>,
    pub is_unknown: bool,
    pub lacks_ma: bool,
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

    /// A save, or a log's last position, as a board. Unless the player or the log says otherwise, its phase is the
    /// first of the side that moves next.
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
        let Stage { mut replay, mut cover, warnings: of_set_up } = self.stage(file, &log)?;
        let until = step.unwrap_or(log.length);
        let plan = Plan::new(&log, &replay, self.known(file, &Audit::default(), &mut warnings)?);
        for at in 0..log.steps.partition_point(|own| own.number <= until) {
            replay.advance(at);
        }
        let period = step.map_or(plan.next, |step| plan.period_at(step));
        let turn_weather = period.weather.turn_weather;
        warnings.extend(of_set_up);
        warnings.extend(oddities(&replay, words));
        if period.is_inferred() {
            let assumed = Fault::from(msg!(VassalAssumed { moment: words.moment(period.phase, turn_weather) }));
            warnings.push(Problem::warning(assumed.hint(msg!(HintPhaseWeather)), words));
        }
        cover.title = file.file_name().map(|name| tidy(&name.to_string_lossy()));
        let shown = replay.pieces().map(|(hex, unit, reading)| ShownPiece {
            hex,
            unit,
            look: reading.look.clone(),
            is_unknown: reading.unknown,
            lacks_ma: reading.missing.contains(Field::Ma),
        });
        let shown: Arc<[_]> = shown.collect();
        let mut state = replay.state;
        state.treat_as_game(false);
        state.suppose_phase(period.phase);
        state.position_mut().set(Change::TurnWeather(turn_weather));
        for piece in shown.iter().filter(|piece| piece.is_unknown) {
            state.position_mut().set(Change::Mark(piece.hex, Mark::Unknown, true));
        }
        cover.pieces = Some(shown);
        Ok(Board::new(self.referee.clone(), state, cover, warnings))
    }
}
