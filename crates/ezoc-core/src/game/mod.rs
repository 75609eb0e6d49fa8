//! A game: the turn, what has happened in it, and the actions that move it on.
//!
//! An action is judged once, and leaves a list of [`Effect`]s. Replaying a game applies those and judges
//! nothing, so a corrected rule never keeps an old game from opening.

mod action;
mod command;
mod history;
mod moves;
mod overrun;
mod records;
mod sequence;
mod table;

pub use action::{Action, Denial, Denied, Outcome, Resolve, Roll};
pub use history::{Clock, Conduct, History, View};
pub use overrun::Prospect;
pub use table::{Effect, Table};
