//! A game in progress, and its record.

mod account;
mod act;
mod orders;
mod show;
mod verify;

use std::path::{Path, PathBuf};

use ezoc_core::game::{Effect, History, Table};
use ezoc_files::record::{Entry, Journal, Order, Record, opening};
use ezoc_files::{Fault, Place, msg};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

pub use account::{LogEntry, LogReply};
pub use act::{ActReply, Chances};
pub use orders::Action;
pub use show::{Awaiting, GameUnit, ShowReply};
pub use verify::VerifyReply;

use crate::{Board, Error, Problem, Referee};

/// A game: a board, and the actions that led to it.
///
/// ```
/// use ezoc_api::{Action, Phase, Referee};
///
/// let mut game = Referee::default().open("demo")?.start()?;
/// assert!(game.act(&Action::travel(["11pz"], ["0706"]))?.legal);
/// assert!(!game.act(&Action::travel(["11pz"], ["0707"]))?.legal);
/// game.act(&Action::next())?;
/// assert_eq!(game.show().phase, Phase::SovietReaction);
/// # Ok::<(), ezoc_api::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// The record as it was last read or written, up to its last whole action.
    text: Vec<u8>,
    entries: Vec<Entry>,
    /// The actions that stand, each with what takes it back.
    standing: Vec<(usize, Vec<Effect>)>,
    file: Option<PathBuf>,
    dice: ChaCha8Rng,
}

impl Board {
    /// Starts a game from this position, in memory. Moves made only to look ahead are no part of it.
    pub fn start(&self) -> Result<Game, Error> {
        let mut board = self.fork();
        board.lookahead = self.lookahead.clone();
        while board.unmake() {}
        self.referee.replay("game", opening(&board.snapshot()).into_bytes(), None)
    }

    pub(crate) fn table(&mut self) -> Table<'_> {
        let (position, schedule) = (&mut self.scenario.position, &self.scenario.schedule);
        Table { history: self.history.get_or_insert_with(|| History::new(position, schedule)), position, schedule }
    }
}

impl Referee {
    /// Starts a game from a position, in a new file. It never overwrites one.
    pub fn new_game(&self, board: &Board, file: impl AsRef<Path>) -> Result<Game, Error> {
        let game = board.start()?;
        self.create(&[(file.as_ref(), &game.text)])?;
        Ok(Game { file: Some(file.as_ref().to_owned()), ..game })
    }

    /// Opens a game file. Its outcomes are applied, not judged: [`Referee::verify`] does that.
    pub fn open_game(&self, file: impl AsRef<Path>) -> Result<Game, Error> {
        Ok(Game { file: Some(file.as_ref().to_owned()), ..self.game_at(file.as_ref(), None)? })
    }

    /// A game's position just after one of its actions, or a VASSAL log's after one of its steps; 0 is its start.
    pub fn open_at(&self, file: impl AsRef<Path>, action: usize) -> Result<Board, Error> {
        if self.is_vassal(file.as_ref()) {
            return self.module_for(file.as_ref())?.open_at(file, action);
        }
        Ok(self.game_at(file.as_ref(), Some(action))?.board)
    }

    pub(crate) fn game_at(&self, file: &Path, until: Option<usize>) -> Result<Game, Error> {
        self.replay(&file.to_string_lossy(), self.or_error(Journal::open(file, &self.shelf, false))?.bytes, until)
    }

    pub(crate) fn is_game(&self, file: &Path) -> bool {
        // Windows lets nobody read a file while it is locked, so one that cannot be read goes by its name.
        let start = self.shelf.starts(file);
        ezoc_files::record::is_record(&start)
            || (start.is_empty() && file.extension().is_some_and(|ending| ending == "ezoc"))
    }

    /// A game with none of the record's actions applied yet.
    fn opening(&self, record: &Record) -> Result<Game, Error> {
        let mut board = self.board(&record.scenario, &self.shelf)?;
        // What was odd about the scenario was said when the game began.
        board.warnings.clear();
        let cut = Fault::from(msg!("record-cut", count = record.entries.len()))
            .warning()
            .at(Place::File(record.scenario.name.clone()));
        board.warnings.extend(record.cut.then(|| Problem::new(cut, self.words)));
        board.table();
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| self.error(msg!("file-failed", cause = error.to_string())))?;
        Ok(Game {
            board,
            text: Vec::new(),
            entries: Vec::new(),
            standing: Vec::new(),
            file: None,
            dice: ChaCha8Rng::from_seed(seed),
        })
    }

    pub(crate) fn replay(&self, name: &str, mut text: Vec<u8>, until: Option<usize>) -> Result<Game, Error> {
        let record = self.or_error(Record::parse(name, &text))?;
        let mut game = self.opening(&record)?;
        if let Some(damage) = record.damage {
            return Err(self.error(damage));
        }
        if let Some(until) = until.filter(|&until| until > record.entries.len()) {
            return Err(self.error(msg!("want-count", found = until, least = 0, most = record.entries.len())));
        }
        text.truncate(record.length);
        game.text = text;
        for (at, entry) in record.entries.into_iter().take(until.unwrap_or(usize::MAX)).enumerate() {
            game.apply(entry).ok_or_else(|| {
                self.error(Fault::from(msg!("record-outcome", action = at + 1)).at(Place::File(name.to_owned())))
            })?;
        }
        Ok(game)
    }
}

impl Game {
    /// The position now, to ask questions about. Its answers count what has happened in the turn.
    pub fn board(&mut self) -> &mut Board {
        &mut self.board
    }

    /// How many actions there are, and whether the last that stands had a die rolled for it.
    pub(crate) fn progress(&self) -> (usize, bool) {
        (self.entries.len(), self.standing.last().is_some_and(|&(at, _)| account::has_roll(&self.entries[at])))
    }

    /// The length of the record in bytes.
    pub(crate) fn length(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn into_board(self) -> Board {
        self.board
    }

    /// The record: the text of the game's file.
    pub fn record(&self) -> String {
        String::from_utf8_lossy(&self.text).into_owned()
    }

    /// Makes ezoc's die repeatable from here on. By default it is seeded by the system.
    pub fn seed_dice(&mut self, seed: u64) {
        self.dice = ChaCha8Rng::seed_from_u64(seed);
    }

    /// `None` if the outcome does not fit the scenario.
    fn apply(&mut self, entry: Entry) -> Option<()> {
        if matches!(entry.action, Order::Undo {}) {
            self.take_back();
        } else {
            let mut reverts = Vec::with_capacity(entry.effects.len());
            for noted in &entry.effects {
                let effect = noted.effect(self.board.position().map(), |id| self.board.find_unit(id))?;
                reverts.push(self.board.table().apply(effect).ok()?);
            }
            self.standing.push((self.entries.len(), reverts));
        }
        self.entries.push(entry);
        Some(())
    }

    /// Returns the index of the action taken back.
    fn take_back(&mut self) -> Option<usize> {
        let (at, reverts) = self.standing.pop()?;
        self.board.table().revert(&reverts);
        Some(at)
    }

    /// Reads the file again if another writer has added to it.
    fn catch_up(&mut self, file: &Path, bytes: &[u8]) -> Result<(), Error> {
        if bytes != self.text {
            let fresh = self.board.referee.replay(&file.to_string_lossy(), bytes.to_vec(), None)?;
            *self = Self { file: self.file.take(), dice: self.dice.clone(), ..fresh };
        }
        Ok(())
    }

    /// Takes in whatever other programs have added to the game's file.
    pub fn refresh(&mut self) -> Result<(), Error> {
        let Some(file) = self.file.clone() else { return Ok(()) };
        let journal = self.board.referee.or_error(Journal::open(&file, &self.board.referee.shelf, false))?;
        self.catch_up(&file, &journal.bytes)
    }
}
