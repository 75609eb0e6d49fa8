//! A position to ask questions about.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ezoc_core::game::{Foresight, GameState};
use ezoc_core::search::Scout;
use ezoc_core::{Map, Outlook, Position, UnitId};
use ezoc_files::{Backdrop, Scenario};
use ezoc_words::Words;

use crate::lookahead::Lookahead;
use crate::questions::ThreatMemory;
use crate::vassal::ShownPiece;
use crate::{Error, Phase, Problem, Referee};

/// An open scenario. Units go by their ids and hexes by their labels, in any case.
///
/// It keeps cost tables from one question to the next, which is why searches take `&mut self`.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) referee: Referee,
    pub(crate) state: GameState,
    pub(crate) cover: Cover,
    pub(crate) scout: Scout,
    pub(crate) threats: ThreatMemory,
    /// Each unit by its id, in lower case.
    pub(crate) ids: Arc<HashMap<String, UnitId>>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) lookahead: Lookahead,
    /// A weather that the user has named holds for the next turn too.
    pub(crate) weather_supposed: bool,
}

/// What a scenario has beside its game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    pub title: Option<String>,
    pub about: Option<String>,
    pub backdrop: Option<Backdrop>,
    /// The file that holds the map, if the scenario's own does not.
    pub map_file: Option<PathBuf>,
    /// The pieces of the VASSAL file that it was made from, if it was.
    pub pieces: Option<Arc<[ShownPiece]>>,
}

fn ids_of(position: &Position) -> Arc<HashMap<String, UnitId>> {
    Arc::new(position.units().map(|(id, unit)| (unit.id.to_lowercase(), id)).collect())
}

impl Board {
    pub(crate) fn new(referee: Referee, state: GameState, cover: Cover, warnings: Vec<Problem>) -> Self {
        let ids = ids_of(state.position());
        // The scan is one of the scenario's files, though no question reads it.
        if let Some(scan) = cover.backdrop.as_ref().and_then(|backdrop| backdrop.path.as_ref()) {
            let _ = referee.store.facts(scan);
        }
        Self {
            referee,
            state,
            cover,
            scout: Scout::default(),
            threats: ThreatMemory::default(),
            ids,
            warnings,
            lookahead: Lookahead::default(),
            weather_supposed: false,
        }
    }

    pub(crate) fn of_scenario(referee: Referee, scenario: Scenario, warnings: Vec<Problem>) -> Self {
        let Scenario { title, about, position, schedule, backdrop, map_file } = scenario;
        Self::new(
            referee,
            GameState::bare(position, schedule),
            Cover { title, about, backdrop, map_file, pieces: None },
            warnings,
        )
    }

    /// For when a unit has joined the game, or that is taken back.
    pub(crate) fn list_units_again(&mut self) {
        self.ids = ids_of(self.position());
    }

    /// For when the map has taken the place of another, whose hexes may have lain elsewhere on the paper.
    pub(crate) fn follow_map(&mut self, old: &Map) {
        self.scout = Scout::default();
        let new = self.state.position().map();
        let shared = old.hexes().find_map(|hex| Some((hex, new.find(&old.label(hex))?)));
        let Some((backdrop, (was, is))) = self.cover.backdrop.as_mut().zip(shared) else { return };
        *backdrop = backdrop.moved(old.centre(was, Map::PAPER_PITCH), new.centre(is, Map::PAPER_PITCH));
    }

    /// The board without the moves that were made only to look ahead.
    pub(crate) fn before_lookahead(&self) -> Cow<'_, Self> {
        if !self.lookahead.is_under_way() {
            return Cow::Borrowed(self);
        }
        let mut board = self.clone();
        board.lookahead.take_all_back(&mut board.state);
        Cow::Owned(board)
    }

    /// A scenario that begins where the board stands.
    pub(crate) fn snapshot(&self) -> Scenario {
        let Cover { title, about, backdrop, map_file, .. } = self.cover.clone();
        Scenario {
            title,
            about,
            position: self.position().clone(),
            schedule: self.state.schedule_from_now(),
            backdrop,
            map_file,
        }
    }

    /// The picture under the map, as a new file would name it.
    pub(crate) fn picture_from(&self, file: &Path) -> Option<Backdrop> {
        let backdrop = self.cover.backdrop.as_ref()?;
        let store = &self.referee.store;
        let picture = store.locate(backdrop.path.as_ref()?).ok()?;
        let name = pathdiff::diff_paths(picture, store.locate(file).ok()?.parent()?)?;
        Some(Backdrop { name: name.to_str()?.replace('\\', "/"), ..backdrop.clone() })
    }

    /// What looked like a slip in the files that were read.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The phase.
    pub fn phase(&self) -> Phase {
        self.position().phase()
    }

    /// How many hexes apart two hexes are.
    pub fn distance(&self, from: &str, to: &str) -> Result<u32, Error> {
        Ok(self.position().map().distance(self.hex(from)?, self.hex(to)?))
    }

    pub(crate) fn position(&self) -> &Position {
        self.state.position()
    }

    pub(crate) fn words(&self) -> Words {
        self.referee.words
    }

    /// How a question that looks into the next turn is to open it.
    pub(crate) fn foresight(&self) -> Foresight {
        let now = self.position().turn_weather();
        let weather = self.weather_supposed.then_some(Outlook { weather: now.weather, storm: now.storm });
        Foresight { weather, ..Foresight::AS_PLAYED }
    }
}
