//! Sets a log on the player's map, with their list of counters, for the audit to follow.

use std::path::Path;
use std::sync::Arc;

use ezoc_audit::{MainMap, Replay, TooManyUnits};
use ezoc_core::{Field, Position};
use ezoc_files::{Fault, Scenario};
use ezoc_vassal::Log;
use ezoc_words::{Words, msg};

use super::roster::Roster;
use super::{Module, SCENARIO};
use crate::board::Cover;
use crate::{Board, Error, Problem};

/// The start of a log, and what its set-up has beside the game.
pub(super) struct Stage {
    pub replay: Replay,
    pub cover: Cover,
    pub warnings: Vec<Problem>,
}

impl Module {
    /// The player's map, rules and markers; with no folder, a map on which nothing is painted.
    fn own_board(&self, log: &Log) -> Result<Board, Error> {
        if self.is_set_up() {
            return self.referee.open(self.folder.join(SCENARIO));
        }
        let (_, lattice) = self.main_map(&log.last_scene, None, None)?;
        let (map, _) = self.blank_map(&lattice)?;
        let position = Position::new(self.referee.rule_set(None)?, Arc::new(map));
        Ok(Board::of_scenario(self.referee.clone(), Scenario::bare(position), Vec::new()))
    }

    pub(super) fn stage(&self, file: &Path, log: &Log) -> Result<Stage, Error> {
        let Board { state, cover, mut warnings, .. } = self.own_board(log)?;
        let roster = Roster::new(self, &self.sheet()?.sheet);
        if state.position().units().next().is_some() {
            return Err(self
                .referee
                .error(msg!(VassalOwnUnits { file: self.folder.join(SCENARIO).display().to_string() })));
        }
        let (name, lattice) = self.main_map(&log.last_scene, None, Some(state.position().map()))?;
        // A map of only the first boards is right as far as it goes.
        let own_boards = self.boards()?;
        let is_partial = !own_boards.is_empty() && lattice.layout.names().starts_with(&own_boards);
        if self.is_set_up() && !is_partial && !self.serves(&lattice, state.position().map())? {
            let boards = self.referee.words.all_of(lattice.layout.names());
            let fault = Fault::about(&self.folder, msg!(VassalOtherBoards { boards }));
            return Err(self.referee.error(fault.hint(msg!(HintInitBoards))));
        }
        let hexes = self.hexes_on(&lattice, state.position().map());
        if hexes.len() < lattice.count() {
            warnings.push(Problem::warning(
                msg!(VassalHexesLacking { count: lattice.count() - hexes.len() }),
                self.referee.words,
            ));
        }
        let map =
            MainMap { module: &self.contents, name, lattice: &lattice, hexes: &hexes, read: &|look| roster.read(look) };
        let too_many = || Fault::about(file, msg!(TooManyUnits { limit: Position::MAX_UNITS }));
        let replay = Replay::new(log, &map, state.position().clone(), state.schedule().clone())
            .map_err(|TooManyUnits| self.referee.error(too_many()))?;
        Ok(Stage { replay, cover, warnings })
    }
}

/// What keeps the board from being the whole of the log's position.
pub(super) fn oddities(replay: &Replay, words: Words) -> Vec<Problem> {
    let unknown = replay.names_of(|reading| reading.unknown);
    let with_no_ma = replay.names_of(|reading| reading.missing.contains(Field::Ma));
    let waiting = replay.names_waiting();
    let messages = [
        (!unknown.is_empty()).then(|| msg!(VassalUnknown { pieces: words.some_of(&unknown) })),
        (!with_no_ma.is_empty()).then(|| msg!(VassalNoMa { pieces: words.some_of(&with_no_ma) })),
        (!waiting.is_empty()).then(|| msg!(VassalWaiting { pieces: words.some_of(&waiting) })),
    ];
    messages.into_iter().flatten().map(|message| Problem::warning(message, words)).collect()
}
