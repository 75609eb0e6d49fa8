//! The list of a game's actions.

use ezoc_files::record::Order;
use ezoc_words::msg;

use super::{Game, Played};
use crate::report::Report;
use crate::{Error, Phase};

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
        /// The phase in which it was done.
        pub phase: Phase,
        /// Where its units started, and then the hexes that it sent them through.
        pub trail: Vec<String>,
        /// The other hexes that it is about.
        pub hexes: Vec<String>,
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
            phase: played.moment.phase,
            trail: trail(played),
            hexes: hexes(played),
        }
    }

    /// The action with this number, or else the last.
    pub(crate) fn entry_at(&self, action: Option<usize>) -> Option<LogEntry> {
        let at = action.unwrap_or(self.played.len()).checked_sub(1)?;
        (at < self.played.len()).then(|| self.log_entry(at))
    }
}

fn trail(played: &Played) -> Vec<String> {
    let path = match &played.entry.action {
        Order::Move { path, .. } | Order::Retreat { path, .. } | Order::Advance { path, .. } => path,
        Order::Place { hex, .. } => hex.as_slice(),
        _ => return Vec::new(),
    };
    played.news.from.iter().chain(path).cloned().collect()
}

fn hexes(played: &Played) -> Vec<String> {
    let places = match &played.entry.action {
        Order::Mark { at, .. } | Order::Paint { over: at, .. } => at,
        Order::Interdict { hex, .. } => std::slice::from_ref(hex),
        Order::Restore { hex, .. } => hex.as_slice(),
        Order::Join { keys } => keys.get("hex").filter(|hex| *hex != "-").map(std::slice::from_ref).unwrap_or_default(),
        _ => &played.news.hexes_changed,
    };
    let mut hexes = played.news.befallen.clone();
    hexes.extend(places.iter().flat_map(|place| place.split('/')).map(str::to_owned));
    hexes.into_iter().collect()
}

impl LogEntry {
    /// Its number, as it heads a line.
    pub(super) fn lead(&self) -> String {
        format!("{:>4}  ", self.action)
    }
}
