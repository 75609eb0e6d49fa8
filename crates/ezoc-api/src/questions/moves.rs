//! For programs that play: the legal moves, and making and unmaking one to look ahead.

use ezoc_core::game::{Action, Denial, Effect, History};
use ezoc_core::{Stage, UnitId};

use crate::report::Report;
use crate::{Board, Error, Kind, Mp, Reach, Refusal};

/// The most moves that are listed at once.
const MAX_MOVES: usize = 400_000;

request! {
    /// A legal move, from [`Board::moves`], to [`make`](Board::make) or to turn into an [`Action`](crate::Action).
    #[derive(PartialEq, Eq)]
    pub struct Move {
        /// The units that move together.
        pub units: Vec<String>,
        /// Its kind; if that is left out, the first that makes it legal.
        pub kind: Option<Kind>,
        /// The hexes entered. An overrun's path ends in its target.
        pub path: Vec<String>,
        /// What it costs, earlier legs included.
        pub cost: Mp,
        /// The die, from 1 to 10, that decides an overrun. Looking ahead, it is 5 by default.
        pub die: Option<u8>,
    }
}

reply! {
    /// The moves that can be made now.
    pub struct MovesReply {
        /// The cheapest way to each hex by each kind of move.
        pub moves: Vec<Move>,
    }
}

parts! {
    /// What came of [`Board::make`].
    pub struct Made {
        /// False if the move is not legal, and then nothing has changed.
        pub done: bool,
        /// Why it is not.
        pub refusals: Vec<Refusal>,
    }
}

/// The moves that have been made on a board only to look ahead.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookahead {
    reverts: Vec<Vec<Effect>>,
    /// A bare scenario has a history only while it looks ahead. Between times it is kept here, blank.
    parked: Option<History>,
    borrowed: bool,
}

impl Lookahead {
    pub fn is_under_way(&self) -> bool {
        !self.reverts.is_empty()
    }
}

impl From<Move> for crate::Action {
    fn from(Move { units, kind, path, die, .. }: Move) -> Self {
        die.into_iter().fold(kind.into_iter().fold(Self::travel(units, path), Self::kind), Self::die)
    }
}

impl Board {
    /// Runs with the limits of a turn in force, as in a game.
    fn as_in_a_game<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        if self.history.is_none() {
            (self.history, self.lookahead.borrowed) = (self.lookahead.parked.take(), true);
            self.table();
        }
        let result = run(self);
        if self.lookahead.borrowed && self.lookahead.reverts.is_empty() {
            (self.lookahead.parked, self.lookahead.borrowed) = (self.history.take(), false);
        }
        result
    }

    /// The legal moves of a unit or a stack. With no units named, those of each unit whose phase it is,
    /// and the overruns of each stack.
    ///
    /// ```
    /// use ezoc_api::{Reach, Referee, Side};
    ///
    /// let mut board = Referee::default().open("demo")?;
    /// let before = board.zoc(Side::Axis);
    /// for candidate in board.moves(&Reach::new(["11pz"]))?.moves {
    ///     assert!(board.make(&candidate)?.done);
    ///     // … weigh the position here …
    ///     board.unmake();
    /// }
    /// assert_eq!(board.zoc(Side::Axis), before);
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn moves(&mut self, request: &Reach) -> Result<MovesReply, Error> {
        let (position, side) = (self.position(), self.position().phase().side());
        let parties: Vec<(Vec<UnitId>, _)> = if request.units.is_empty() {
            let stacks = self
                .overrunners(side)
                .into_iter()
                .flatten()
                .filter(|stack| stack.len() > 1 && request.kind.is_none_or(|kind| kind == Kind::Overrun));
            position
                .deployed(side)
                .map(|(id, ..)| (vec![id], request.kind))
                .chain(stacks.map(|stack| (stack, Some(Kind::Overrun))))
                .collect()
        } else {
            vec![(self.stack(&request.units)?, request.kind)]
        };
        let mut moves = Vec::new();
        let list = |board: &Self, scout: &mut ezoc_core::search::Scout| {
            let open = Stage::of(board.position().phase()) != Stage::Combat
                && board.view().is_some_and(|view| view.retreating().is_empty());
            for (units, asked) in parties.iter().filter(|_| open) {
                for party in board.kinds(units, *asked).into_iter().filter_map(|kind| board.form(units, kind).ok()) {
                    let (reach, kind) = (scout.reach(&party), Some(party.kind));
                    board.listable(party.start, reach)?;
                    if moves.len() + reach.ends().len() > MAX_MOVES {
                        return Err(board.referee.error(ezoc_files::msg!("answer-too-large", limit = MAX_MOVES)));
                    }
                    moves.extend(reach.ends().iter().map(|&end| Move {
                        units: board.names(units),
                        kind,
                        path: board.labels(&reach.path(end)),
                        cost: end.cost,
                        die: None,
                    }));
                }
            }
            Ok(())
        };
        self.as_in_a_game(|board| board.scouting(list))?;
        let count = self.words().say(ezoc_files::msg!("moves-count", count = moves.len()));
        Ok(MovesReply { moves, report: Report::default().line(&count).close(&[]) })
    }

    /// Makes a move on this board alone, to look ahead. Zones and cost tables are patched, not rebuilt.
    /// Overrun defenders retreat by the first way open to them.
    pub fn make(&mut self, chosen: &Move) -> Result<Made, Error> {
        let (units, path) = (self.stack(&chosen.units)?, self.path(&chosen.path)?);
        let resolve = self.resolve(chosen.die.or(Some(5)), None)?;
        let refusals = self.as_in_a_game(|board| {
            let kind = chosen.kind.unwrap_or_else(|| board.judge(&units, &path, None).kind);
            let action =
                Action::Move { units: units.clone(), kind, path: path.clone(), resolve, first_losses: Vec::new() };
            let mut reverts = match board.table().play(&action, false, &mut || 1) {
                Ok(outcome) => outcome.reverts,
                Err(denied) if denied.denial == Denial::IllegalMove => {
                    return Err(board.ruling(&units, &path, &board.judge(&units, &path, Some(kind))).refusals);
                }
                Err(denied) => return Err(vec![board.denial(denied)]),
            };
            while let Some(Ok(outcome)) =
                board.first_retreat().map(|retreat| board.table().play(&retreat, false, &mut || 1))
            {
                reverts.extend(outcome.reverts);
            }
            board.lookahead.reverts.push(reverts);
            Ok(())
        });
        Ok(Made { done: refusals.is_ok(), refusals: refusals.err().unwrap_or_default() })
    }

    fn first_retreat(&self) -> Option<Action> {
        let id = *self.view()?.retreating().first()?;
        Some(Action::Retreat { units: vec![id], path: self.position().retreats(id).into_iter().next()? })
    }

    /// Takes back the last move that [`Self::make`] made; `false` if there is none. A game takes them all
    /// back before its next action.
    pub fn unmake(&mut self) -> bool {
        let last = self.lookahead.reverts.pop();
        last.map(|reverts| self.as_in_a_game(|board| board.table().revert(&reverts))).is_some()
    }
}
