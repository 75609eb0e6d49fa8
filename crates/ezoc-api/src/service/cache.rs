//! The scenarios and games that a service keeps open. Each is good for as long as every file that was read for
//! it, or looked for and not found, is as it was.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ezoc_files::{Fault, Store};
use ezoc_words::msg;

use super::Service;
use super::parcel::Upload;
use crate::vassal::Module;
use crate::{ActReply, Action, Board, ChangesReply, Error, Game, Referee, Threat};

/// Past this many open files, all that no program is looking ahead in are closed, and read again as needed.
const MAX_OPEN: usize = 8;

pub(super) enum Opened {
    Scenario(Box<Board>),
    Game(Box<Game>),
}

impl Opened {
    pub fn board(&mut self) -> &mut Board {
        match self {
            Self::Scenario(board) => board,
            Self::Game(game) => game.board(),
        }
    }
}

/// Something worked out for a request, which the same request may use again.
pub(super) struct Kept<T> {
    pub request: String,
    pub value: T,
}

#[derive(Default)]
pub(super) struct Cache {
    open: HashMap<PathBuf, Opened>,
    /// The last board that was supposed or wound back.
    derived: Option<Kept<Board>>,
    /// The VASSAL module that was last asked about, and the store that noted how it was found.
    pub module: Option<Kept<(Module, Store)>>,
}

impl Cache {
    /// A new set-up may be the one that a log now belongs to.
    pub fn forget_vassal(&mut self) {
        self.open.retain(|_, opened| opened.board().cover.pieces.is_none());
        self.module = None;
        self.forget_what_was_derived();
    }

    fn forget_what_was_derived(&mut self) {
        self.derived = None;
    }
}

fn is_current(board: &Board) -> bool {
    board.referee.store.is_unchanged()
}

impl Service {
    /// What the request's scenario is kept under, so that all spellings of a path are one board. A link in another
    /// folder is not the same, as the files that it names are looked for beside it.
    pub(super) fn identity(&self) -> PathBuf {
        let name = Path::new(&self.context.scenario);
        let store = &self.referee.store;
        let Some(folder) = name.parent() else { return name.to_owned() };
        let is_in_its_folder = |place: &PathBuf| place.parent() == store.locate(folder).ok().as_deref();
        store
            .locate(name)
            .ok()
            .filter(|place| store.is_file(name) && is_in_its_folder(place))
            .unwrap_or(name.to_owned())
    }

    /// The request's scenario or game, read again if its files have changed.
    pub(super) fn opened(&mut self) -> Result<&mut Opened, Error> {
        if self.context.scenario.is_empty() {
            return Err(self.referee.error(msg!(MissingKey { key: "scenario" })));
        }
        let identity = self.identity();
        let mut kept = self.cache.open.remove(&identity);
        kept.take_if(|opened| !is_current(opened.board()));
        let mut opened = kept.map_or_else(|| self.open_afresh(), Ok)?;
        opened.board().referee.words = self.referee.words;
        Ok(self.cache.open.entry(identity).or_insert(opened))
    }

    fn open_afresh(&mut self) -> Result<Opened, Error> {
        self.cache.forget_what_was_derived();
        if self.cache.open.len() >= MAX_OPEN {
            self.cache.open.retain(|_, opened| opened.board().lookahead.is_under_way());
        }
        let referee = self.referee.noting();
        let name = &PathBuf::from(&self.context.scenario);
        if referee.is_vassal(name) {
            Ok(Opened::Scenario(Box::new(self.sitting()?.module.open(name)?)))
        } else if referee.is_game(name) {
            Ok(Opened::Game(Box::new(referee.open_game(name)?)))
        } else {
            Ok(Opened::Scenario(Box::new(referee.open(name)?)))
        }
    }

    pub(super) fn game(&mut self) -> Result<&mut Game, Error> {
        let not_a_game = self.referee.error(Fault::about(self.context.scenario.as_ref(), msg!(RecordNotOne)));
        match self.opened()? {
            Opened::Game(game) => Ok(game),
            Opened::Scenario(_) => Err(not_a_game),
        }
    }

    pub(super) fn act(&mut self, action: &Action) -> Result<ActReply, Error> {
        self.own_board()?;
        self.game()?.act(action)
    }

    /// What a file that comes with the request would change in its game.
    pub(super) fn changes_in(&mut self, file: &Upload) -> Result<ChangesReply, Error> {
        let name = PathBuf::from(Path::new(&file.name).file_name().unwrap_or_default());
        let store = self.referee.or_error(self.referee.store.supposing(&name, &self.bytes_of(file)?))?;
        let referee = Referee { store, words: self.referee.words };
        self.game()?.changes_read_by(&referee, &name)
    }

    fn is_derived(&self) -> bool {
        self.context.at.is_some() || self.context.suppose.is_some()
    }

    /// The request's own board, to change.
    pub(super) fn own_board(&mut self) -> Result<&mut Board, Error> {
        if self.is_derived() {
            return Err(self.referee.error(msg!(RequestNotSupposed)));
        }
        self.cache.forget_what_was_derived();
        Ok(self.opened()?.board())
    }

    /// The position that the request is about.
    pub(super) fn board(&mut self) -> Result<&mut Board, Error> {
        if !self.is_derived() {
            return Ok(self.opened()?.board());
        }
        self.opened()?;
        let request = serde_json::to_string(&self.context).unwrap_or_default();
        let kept = self.cache.derived.take().filter(|kept| kept.request == request && is_current(&kept.value));
        let value = match kept {
            Some(kept) => kept.value,
            None => self.derive()?,
        };
        Ok(&mut self.cache.derived.insert(Kept { request, value }).value)
    }

    /// It notes its own reads, as a rule set that is only supposed is no part of the scenario.
    fn derive(&mut self) -> Result<Board, Error> {
        let referee = self.referee.noting();
        let board = match self.context.at {
            Some(step) if referee.is_vassal(self.context.scenario.as_ref()) => {
                self.sitting().and_then(|own| own.module.open_at(own.log, step))?
            }
            Some(action) => referee.open_at(&self.context.scenario, action)?,
            None => Board { referee, ..self.opened()?.board().clone() },
        };
        board.suppose(&self.context.suppose.clone().unwrap_or_default())
    }

    /// For each slot of the grid, how many units can get there.
    pub(super) fn heat(&mut self, threat: &Threat) -> Result<Vec<u32>, Error> {
        Ok(Threat { hex: None, ..threat.clone() }.answer_on(self.board()?)?.counts())
    }
}
