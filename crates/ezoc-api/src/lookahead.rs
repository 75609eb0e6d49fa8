//! What a board needs to take back the moves that a program tries on it.

use ezoc_core::game::{GameState, Outcome};

/// The moves that have been made on a board only to look ahead.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookahead {
    /// For each move, its outcome and those of the retreats that followed.
    pub made: Vec<Vec<Outcome>>,
    /// A bare scenario is a game only while it looks ahead.
    pub was_game: bool,
}

impl Lookahead {
    pub fn is_under_way(&self) -> bool {
        !self.made.is_empty()
    }

    pub fn take_back(&mut self, state: &mut GameState) -> bool {
        let Some(outcomes) = self.made.pop() else { return false };
        for outcome in outcomes.iter().rev() {
            state.revert(outcome);
        }
        state.treat_as_game(self.was_game || self.is_under_way());
        true
    }

    pub fn take_all_back(&mut self, state: &mut GameState) {
        while self.take_back(state) {}
    }
}
