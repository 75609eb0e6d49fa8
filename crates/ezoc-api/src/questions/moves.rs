//! For programs that play: the legal moves, and making and unmaking one to look ahead.

use ezoc_core::game::{Action, Denial};
use ezoc_core::questions::{LegalMove, TooLarge, legal_moves};
use ezoc_words::msg;

use crate::explain::Explainer;
use crate::lookup::resolve;
use crate::{Board, Error, Kind, Mp, Reach, Refusal};

/// The die that decides an overrun while looking ahead, unless the move names one.
const MIDDLING_DIE: u8 = 5;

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

impl Board {
    /// Runs with the limits of a turn in force, as in a game.
    pub(crate) fn as_in_a_game<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        if !self.lookahead.is_under_way() {
            self.lookahead.was_game = self.state.is_game();
        }
        self.state.treat_as_game(true);
        let result = run(self);
        self.state.treat_as_game(self.lookahead.was_game || self.lookahead.is_under_way());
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
        let units = if request.units.is_empty() { Vec::new() } else { self.stack(&request.units)? };
        let found = self
            .as_in_a_game(|board| legal_moves(&board.state, &mut board.scout, &units, request.kind))
            .map_err(|TooLarge(limit)| self.referee.error(msg!(AnswerTooLarge { limit })))?;
        let position = self.position();
        let mut moves = Vec::new();
        for LegalMove { units, ways } in found {
            moves.extend(ways.into_iter().map(|way| Move {
                units: position.names(&units),
                kind: Some(way.kind),
                path: position.map().labels(&way.path),
                cost: way.cost,
                die: None,
            }));
        }
        let report = self.words().say(msg!(MovesCount { count: moves.len() }));
        Ok(MovesReply { moves, report })
    }

    /// Makes a move on this board alone, to look ahead. Zones and cost tables are patched, not rebuilt.
    /// Overrun defenders retreat by the first way open to them.
    pub fn make(&mut self, chosen: &Move) -> Result<Made, Error> {
        let units = self.stack(&chosen.units)?;
        let path = self.path(&chosen.path)?;
        let resolve = self.referee.or_error(resolve(Some(chosen.die.unwrap_or(MIDDLING_DIE)), None))?;
        let refusals = self.as_in_a_game(|board| {
            let kind = chosen.kind.unwrap_or_else(|| board.state.judge(&units, &path, None).kind);
            let action =
                Action::Move { units: units.clone(), kind, path: path.clone(), resolve, first_losses: Vec::new() };
            let denied = match board.state.play(&action, false, &mut || MIDDLING_DIE) {
                Ok(outcome) => {
                    let retreats = board.state.retreat_all();
                    board.lookahead.made.push([outcome].into_iter().chain(retreats).collect());
                    return Vec::new();
                }
                Err(denied) => denied,
            };
            let explainer = Explainer::on(board.position(), board.words());
            if denied.denial != Denial::IllegalMove {
                return vec![explainer.denial(denied)];
            }
            let judgement = board.state.judge(&units, &path, Some(kind));
            explainer.refusals(&judgement.refusals, kind, board.position().unit(units[0]).side)
        });
        Ok(Made { done: refusals.is_empty(), refusals })
    }

    /// Takes back the last move that [`Self::make`] made; `false` if there is none. A game takes them all
    /// back before its next action.
    pub fn unmake(&mut self) -> bool {
        self.lookahead.take_back(&mut self.state)
    }
}
