//! The turn. [`GameState`] owns it: every limit that a game puts on a move is here, and nowhere else.
//!
//! An action is judged once, and leaves a list of [`Effect`]s. Replaying a game applies those and judges
//! nothing, so a corrected rule never keeps an old game from opening.

mod action;
mod after_combat;
mod amendment;
mod command;
mod effect;
mod event;
mod follow;
mod history;
mod limits;
mod logistics;
mod markers;
mod moves;
mod overrun;
mod play;
mod projection;
mod prospect;
mod records;
mod replacements;
mod sequence;
mod state;

pub use action::{Action, Denial, Denied, Resolve, Roll};
pub use amendment::{Amendment, Replaced};
pub use effect::{Effect, Outcome};
pub use event::Event;
pub use history::{Clock, MoveSoFar, UnitHistory};
pub use limits::Overstack;
pub use overrun::Assault;
pub use projection::Foresight;
pub use prospect::{Modifier, Prospect};
pub use state::GameState;
