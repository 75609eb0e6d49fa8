//! From a map, a rule set or a spreadsheet that the player has worked on, to the action that brings it into a game.

use std::path::Path;

use ezoc_core::rules::{Origin, Rules};
use ezoc_files::record::Order;
use ezoc_files::spreadsheet::{Format, apply_either};
use ezoc_files::{FileKind, identify, load_rules, write};

use super::amend::figures_between;
use super::{Action, Game};
use crate::{Error, Problem, Referee};

parts! {
    /// What a file would change in a game.
    pub struct ChangesReply {
        /// The action that makes the change, for [`Game::act`].
        pub action: Action,
        /// What was passed over in the file, or looked like a slip.
        pub warnings: Vec<Problem>,
    }
}

impl Game {
    /// Reads a map or a scenario for its map, a rule set for the player's own figures, or a spreadsheet of terrain
    /// costs or of the overrun table. It changes nothing itself.
    pub fn changes_in(&self, file: impl AsRef<Path>) -> Result<ChangesReply, Error> {
        self.changes_read_by(&self.board.referee, file.as_ref())
    }

    pub(crate) fn changes_read_by(&self, referee: &Referee, file: &Path) -> Result<ChangesReply, Error> {
        let held = self.board.position().rules();
        let (order, warnings) = if Format::of(file).is_some() {
            referee.gather(|faults| {
                let mut rules = Rules::clone(held);
                apply_either(&mut rules, file, &referee.store, faults);
                Some(Order::Figures { figures: figures_between(held, &rules) })
            })?
        } else if !referee.is_game(file)
            && !referee.is_vassal(file)
            && identify(&referee.source(file)?.0) == FileKind::Rules
        {
            referee.gather(|faults| {
                // A game keeps its edition, and takes only what the player has typed.
                let mut figures = figures_between(held, &*load_rules(&file.to_string_lossy(), &referee.store, faults)?);
                figures.retain(|figure| matches!(figure.origin, Some(Origin::Card | Origin::House)));
                Some(Order::Figures { figures })
            })?
        } else {
            let board = referee.open(file)?;
            (Order::Map { text: write::map_file(board.position().map(), None) }, board.warnings)
        };
        Ok(ChangesReply { action: Action::of(order), warnings })
    }
}
