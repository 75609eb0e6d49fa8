//! A game in progress, and its record.

mod account;
mod act;
mod action;
mod amend;
mod changes;
mod log;
mod news;
mod orders;
mod scrutiny;
mod show;
mod verify;

use std::path::{Path, PathBuf};

use ezoc_core::game::{Assault, Outcome, Replaced};
use ezoc_core::rules::OverrunResult;
use ezoc_files::record::{Entry, MAX_RECORD, Order, Record, is_record, opening};
use ezoc_files::{Backdrop, Fault};
use ezoc_words::msg;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

pub use act::ActReply;
pub use action::Action;
pub(crate) use amend::{figures_between, rules_with};
pub use changes::ChangesReply;
pub use log::{LogEntry, LogReply};
pub(crate) use show::Standing;
pub use show::{Awaiting, GameUnit, ShowReply};
pub use verify::VerifyReply;

use self::news::News;
use crate::{Board, Error, Phase, Problem, Referee};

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
    played: Vec<Played>,
    /// The places in `played` of the actions that stand, in order.
    standing: Vec<usize>,
    file: Option<PathBuf>,
    /// `None` until the first action, so that a game can be read where there is no randomness.
    dice: Option<ChaCha8Rng>,
    /// Where the last action left the game.
    moment: Moment,
    /// Roughly the bytes that are kept to take changes of the set-up back.
    kept_for_undo: usize,
    /// What was odd about its file.
    flaws: Vec<Fault>,
}

/// An action of the record, and what it did to the game.
#[derive(Clone, Debug)]
struct Played {
    entry: Entry,
    outcome: Outcome,
    news: News,
    /// When it was done.
    moment: Moment,
    /// For an undo, the place of the action that it takes back.
    undoes: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    turn: u32,
    phase: Phase,
}

impl Moment {
    fn of(board: &Board) -> Self {
        Self { turn: board.state.clock().turn, phase: board.phase() }
    }
}

/// An action that has been carried out on the board, and is not in the record yet.
struct Done {
    entry: Entry,
    outcome: Outcome,
}

impl Board {
    /// Starts a game from this position, in memory. Moves made only to look ahead are no part of it.
    pub fn start(&self) -> Result<Game, Error> {
        self.start_with("game", None)
    }

    /// The same, for a record that will be kept in this file and so can name the picture under the map.
    pub(crate) fn start_for(&self, file: &Path) -> Result<Game, Error> {
        self.start_with(&file.to_string_lossy(), self.picture_from(file).as_ref())
    }

    fn start_with(&self, name: &str, picture: Option<&Backdrop>) -> Result<Game, Error> {
        self.referee.replay(name, opening(&self.before_lookahead().snapshot(), picture).into_bytes(), None)
    }
}

impl Referee {
    /// Starts a game from a position, in a new file. It never overwrites one.
    pub fn new_game(&self, board: &Board, file: impl AsRef<Path>) -> Result<Game, Error> {
        let mut game = board.start_for(file.as_ref())?;
        self.create(file.as_ref(), &game.text)?;
        game.file = Some(file.as_ref().to_owned());
        game.board.referee.store = self.store.clone();
        Ok(game)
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
        self.replay(&file.to_string_lossy(), self.record_bytes(file)?, until)
    }

    fn record_bytes(&self, file: &Path) -> Result<Vec<u8>, Error> {
        self.or_error(self.store.read_journal(file, MAX_RECORD))
    }

    pub(crate) fn is_game(&self, file: &Path) -> bool {
        // Windows lets nobody read a file while it is locked, so one that cannot be read goes by its name.
        let start = self.store.first_bytes(file);
        is_record(&start) || (start.is_empty() && file.extension().is_some_and(|ending| ending == "ezoc"))
    }

    /// A game with none of the record's actions applied yet.
    fn opening(&self, record: &Record) -> Result<Game, Error> {
        // What was odd about the scenario was said when the game began.
        let (scenario, _) = self.gather(|faults| record.read_scenario(&self.store, faults))?;
        let mut board = Board::of_scenario(self.clone(), scenario, Vec::new());
        board.state.treat_as_game(true);
        // A record holds all that the game needs. Its picture is only shown, where it is at hand.
        board.cover.backdrop = board.cover.backdrop.take().and_then(|backdrop| {
            let path = Path::new(&record.scenario.name).with_file_name(&backdrop.name);
            self.store.is_file(&path).then_some(Backdrop { path: Some(path), ..backdrop })
        });
        let remarks = [
            record.cut.then(|| msg!(RecordCut { count: record.entries.len() })),
            record.signed.then(|| msg!(RecordSigned)),
        ];
        let flaw = |remark| Fault::from(remark).warning().in_file(record.scenario.name.as_ref());
        let flaws = Vec::from_iter(remarks.into_iter().flatten().map(flaw));
        board.warnings.extend(flaws.iter().map(|flaw| Problem::new(flaw.clone(), self.words)));
        Ok(Game {
            moment: Moment::of(&board),
            board,
            text: Vec::new(),
            played: Vec::with_capacity(record.entries.len()),
            standing: Vec::new(),
            file: None,
            dice: None,
            kept_for_undo: 0,
            flaws,
        })
    }

    fn replay(&self, name: &str, mut text: Vec<u8>, until: Option<usize>) -> Result<Game, Error> {
        let record = self.or_error(Record::parse(name, &text))?;
        let mut game = self.opening(&record)?;
        if let Some(damage) = record.damage {
            return Err(self.error(damage));
        }
        if let Some(until) = until.filter(|&until| until > record.entries.len()) {
            return Err(self.error(msg!(WantCount { found: until, least: 0, most: record.entries.len() })));
        }
        text.truncate(record.length);
        game.text = text;
        for entry in record.entries.into_iter().take(until.unwrap_or(usize::MAX)) {
            let misfit = msg!(RecordOutcome { action: game.played.len() + 1 });
            let outcome = game.apply(&entry).ok_or_else(|| self.error(Fault::about(name.as_ref(), misfit)))?;
            game.commit(Done { entry, outcome });
        }
        Ok(game)
    }
}

impl Game {
    /// The position now, to ask questions about. Its answers count what has happened in the turn.
    pub fn board(&mut self) -> &mut Board {
        &mut self.board
    }

    /// What was odd about its file, in the language now spoken.
    pub(crate) fn flaws(&self) -> Vec<Problem> {
        self.flaws.iter().map(|flaw| Problem::new(flaw.clone(), self.board.words())).collect()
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
        self.dice = Some(ChaCha8Rng::seed_from_u64(seed));
    }

    /// Applies an entry's effects. `None`, with nothing changed, if they do not fit the scenario.
    fn apply(&mut self, entry: &Entry) -> Option<Outcome> {
        if matches!(entry.action, Order::Undo {}) {
            return Some(Outcome::default());
        }
        let mut amended = Outcome::default();
        if let Some(amendment) = self.amendment(&entry.action).ok()? {
            amended.replaced = Some(self.board.state.amend(&amendment).ok()?);
        }
        let Some(mut outcome) = self.apply_effects(entry) else {
            self.board.state.revert(&amended);
            return None;
        };
        outcome.replaced = amended.replaced;
        Some(outcome)
    }

    fn apply_effects(&mut self, entry: &Entry) -> Option<Outcome> {
        let map = self.board.position().map();
        let effects: Option<Vec<_>> =
            entry.effects.iter().map(|effect| effect.resolve(map, |id| self.board.find_unit(id))).collect();
        let assault = self.assault_of(entry);
        self.board.state.replay(&effects?, assault).ok()
    }

    /// How the overrun of an entry that is about to be applied came out.
    fn assault_of(&self, entry: &Entry) -> Option<Assault> {
        let result = OverrunResult::parse(&entry.overrun.as_ref()?.result)?;
        let Order::Move { units, path, losses, .. } = &entry.action else { return None };
        let position = self.board.position();
        let enemy = position.unit(self.board.find_unit(units.first()?)?).side.enemy();
        let defenders = position.holders(position.map().find(path.last()?)?, enemy);
        let first_losses: Vec<_> = losses.iter().filter_map(|id| self.board.find_unit(id)).collect();
        Some(Assault::new(position, &defenders, result, &first_losses))
    }

    fn played(&self, Done { entry, outcome }: Done) -> Played {
        let news = News::new(&entry, &outcome, self.board.position());
        Played { entry, outcome, news, moment: self.moment, undoes: None }
    }

    /// Adds an action that has been carried out. An undo is carried out here.
    fn commit(&mut self, done: Done) {
        let mut played = self.played(done);
        if matches!(played.entry.action, Order::Undo {}) {
            played.undoes = self.standing.pop();
        } else {
            self.standing.push(self.played.len());
        }
        match &played.outcome.replaced {
            Some(Replaced::Nobody) => self.board.list_units_again(),
            Some(Replaced::Map(old)) => self.board.follow_map(old),
            _ => {}
        }
        if let Some(at) = played.undoes {
            self.take_back(at);
        }
        self.kept_for_undo += played.outcome.replaced.as_ref().map_or(0, amend::size_of_kept);
        self.moment = Moment::of(&self.board);
        self.played.push(played);
    }

    fn take_back(&mut self, at: usize) {
        let outcome = &self.played[at].outcome;
        let left_map = matches!(outcome.replaced, Some(Replaced::Map(_))).then(|| self.board.position().map().clone());
        self.board.state.revert(outcome);
        if let Some(map) = left_map {
            self.board.follow_map(&map);
        }
        if matches!(outcome.replaced, Some(Replaced::Nobody)) {
            self.board.list_units_again();
        }
    }

    /// Reads the file again if another writer has added to it.
    fn catch_up(&mut self, file: &Path, bytes: &[u8]) -> Result<(), Error> {
        if bytes != self.text {
            let fresh = self.board.referee.replay(&file.to_string_lossy(), bytes.to_vec(), None)?;
            *self = Self { file: self.file.take(), dice: self.dice.take(), ..fresh };
        }
        Ok(())
    }

    /// Takes in whatever other programs have added to the game's file.
    pub fn refresh(&mut self) -> Result<(), Error> {
        let Some(file) = self.file.clone() else { return Ok(()) };
        let bytes = self.board.referee.record_bytes(&file)?;
        self.catch_up(&file, &bytes)
    }
}
