//! The list of a game's actions.

use ezoc_files::record::Order;
use ezoc_words::msg;

use super::Game;
use crate::Error;
use crate::report::Report;

parts! {
    /// One action of a game.
    pub struct LogEntry {
        /// Its number, from 1.
        pub action: usize,
        /// What happened, a sentence at a time.
        pub account: Vec<String>,
        /// Whether it was later taken back.
        pub undone: bool,
        /// Whether the players overrode a rule for it.
        pub forced: bool,
        /// The turn in which it was done.
        pub turn: u32,
    }
}

reply! {
    /// Every action of a game.
    pub struct LogReply {
        /// In order, undos included.
        pub actions: Vec<LogEntry>,
    }
}

impl Game {
    /// The game so far.
    pub fn log(&self) -> LogReply {
        self.log_from(0)
    }

    /// What has happened since the action with this number.
    pub fn log_since(&self, action: usize) -> Result<LogReply, Error> {
        if action > self.played.len() {
            return Err(self.board.referee.error(msg!(LogTooShort { since: action, count: self.played.len() })));
        }
        Ok(self.log_from(action))
    }

    fn log_from(&self, first: usize) -> LogReply {
        let words = self.board.words();
        let actions: Vec<_> = (first..self.played.len()).map(|at| self.log_entry(at)).collect();
        let mut report = Report::default();
        let mut turn = None;
        for (action, played) in actions.iter().zip(&self.played[first..]) {
            if turn.replace(action.turn) != Some(action.turn) {
                report.gap().line(&words.say(msg!(LogHeading { turn: action.turn })));
            }
            let mut text = action.account.join(" ");
            if action.undone {
                text = format!("{} {text}", words.say(msg!(LogUndone)));
            }
            report.item(&action.lead(), &text);
            if matches!(played.entry.action, Order::Next {}) && !action.undone {
                report.gap();
            }
        }
        if actions.is_empty() {
            report.line(&words.say(if first == 0 { msg!(LogEmpty) } else { msg!(LogNothingSince) }));
        }
        LogReply { actions, report: report.text() }
    }

    pub(super) fn stands(&self, at: usize) -> bool {
        matches!(self.played[at].entry.action, Order::Undo {}) || self.standing.binary_search(&at).is_ok()
    }

    pub(super) fn log_entry(&self, at: usize) -> LogEntry {
        let played = &self.played[at];
        let mut account = self.account(played);
        account.extend(self.caution(played));
        LogEntry {
            action: played.entry.n,
            account,
            undone: !self.stands(at),
            forced: played.entry.forced.is_some(),
            turn: played.moment.turn,
        }
    }
}

impl LogEntry {
    /// Its number, as it heads a line.
    pub(super) fn lead(&self) -> String {
        format!("{:>4}  ", self.action)
    }
}
