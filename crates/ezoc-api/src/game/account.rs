//! The record, told as an account of the game.

use std::collections::BTreeMap;

use ezoc_core::game::Event;
use ezoc_core::rules::OverrunResult;
use ezoc_core::{Bridge, Hex, Mark, Named, Position, TurnWeather, UnitId};
use ezoc_files::record::{Entry, Order, Overrun, Roll};
use ezoc_words::{Arg, Message, Words, msg};

use super::{Game, Played};
use crate::report::Report;
use crate::{Kind, Status};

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
        let words = self.board.words();
        let actions: Vec<_> = (0..self.played.len()).map(|at| self.log_entry(at)).collect();
        let mut report = Report::default();
        for (action, played) in actions.iter().zip(&self.played) {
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
            report.line(&words.say(msg!(LogEmpty)));
        }
        LogReply { actions, report: report.text() }
    }

    pub(super) fn log_entry(&self, at: usize) -> LogEntry {
        let played = &self.played[at];
        let stands = matches!(played.entry.action, Order::Undo {}) || self.standing.binary_search(&at).is_ok();
        LogEntry {
            action: played.entry.n,
            account: self.account(played),
            undone: !stands,
            forced: played.entry.forced.is_some(),
        }
    }

    /// What was done and what came of it, a sentence at a time.
    pub(super) fn account(&self, played: &Played) -> Vec<String> {
        let teller = Teller {
            entry: &played.entry,
            events: played.outcome.events(),
            undone: played.undoes.map(|at| &self.played[at].entry),
            position: self.board.position(),
            words: self.board.words(),
        };
        teller.tell().into_iter().map(|message| teller.words.say(message)).collect()
    }
}

impl LogEntry {
    /// Its number, as it heads a line.
    pub(super) fn lead(&self) -> String {
        format!("{:>4}  ", self.action)
    }
}

/// What can befall units, in the order in which it is told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    LostStep,
    Eliminated,
    CutOff,
    Unmarked(Status),
    Marked(Status),
    Arrived(Hex),
    Entered(Hex),
}

/// One action, to be told.
struct Teller<'a> {
    entry: &'a Entry,
    events: Vec<Event>,
    /// The action that it takes back, if it is an undo.
    undone: Option<&'a Entry>,
    /// For the names of units and hexes.
    position: &'a Position,
    words: Words,
}

impl Teller<'_> {
    fn tell(&self) -> Vec<Message> {
        let mut messages = Vec::from_iter(self.deed());
        messages.extend(self.entry.overrun.as_ref().map(|overrun| self.overrun(overrun)));
        messages.extend(self.entry.rolls.iter().filter_map(roll));
        messages.extend(self.events.iter().filter_map(|&event| self.news_of_the_turn(event)));
        messages.extend(self.fates());
        for event in &self.events {
            if let Event::PhaseBegan(phase) = *event {
                messages.push(msg!(LogPhase { phase: Arg::word(phase) }));
            }
        }
        if messages.is_empty() {
            messages.push(msg!(LogNoChange));
        }
        messages.extend(self.entry.forced.as_ref().map(|reason| msg!(LogForced { reason })));
        messages
    }

    /// What the player did; `None` where what came of it says all.
    fn deed(&self) -> Option<Message> {
        let all = |items: &[String]| self.words.all_of(items);
        Some(match &self.entry.action {
            Order::Move { units, path, kind, .. } => {
                self.movement(all(units), path.join(" "), kind.unwrap_or(Kind::Regular))
            }
            Order::Retreat { units, path } => msg!(LogRetreat { units: all(units), path: path.join(" ") }),
            Order::Advance { units, path } => msg!(LogAdvance { units: all(units), path: path.join(" ") }),
            Order::Place { units, hex: Some(hex) } => msg!(LogPlace { units: all(units), hex }),
            Order::Mark { marker, at, remove: false } => msg!(LogMark { marker: marker_word(marker), at: all(at) }),
            Order::Mark { marker, at, remove: true } => msg!(LogUnmark { marker: marker_word(marker), at: all(at) }),
            Order::Interdict { hex, level } => msg!(LogInterdict { hex, level: *level }),
            &Order::Weather { weather, storm, now: false } => {
                msg!(LogWeatherEntered {
                    weather: self.words.turn_weather(TurnWeather { weather, storm, lingering_mud: false })
                })
            }
            Order::Next {} => msg!(LogNext),
            Order::Undo {} => match self.undone {
                Some(undone) if undone.has_roll() => msg!(LogUndoRoll { action: undone.n }),
                undone => msg!(LogUndo { action: undone.map_or(0, |undone| undone.n) }),
            },
            Order::Lose { .. }
            | Order::Activate { .. }
            | Order::Status { .. }
            | Order::Place { hex: None, .. }
            | Order::Weather { now: true, .. } => return None,
        })
    }

    fn movement(&self, units: String, path: String, kind: Kind) -> Message {
        let kind = Arg::word(kind);
        // A forced move has no true cost.
        if self.entry.forced.is_some() {
            return msg!(LogMoveForced { units, path, kind });
        }
        let spent = self
            .events
            .iter()
            .filter_map(|event| if let Event::Spent { points, .. } = *event { Some(points) } else { None });
        msg!(LogMove { units, path, kind, points: spent.max().unwrap_or_default() })
    }

    fn overrun(&self, overrun: &Overrun) -> Message {
        let &Overrun { attack, defense, modifier, .. } = overrun;
        let modifier = format!("{modifier:+}");
        let how = self.words.say(match (self.entry.rolls.first(), &self.entry.action) {
            (Some(roll), _) => msg!(LogDie { die: roll.die(), modifier }),
            (None, &Order::Move { die: Some(die), .. }) => msg!(LogOwnDie { die, modifier }),
            (None, _) => msg!(LogOwnCard),
        });
        if OverrunResult::parse(&overrun.result).is_some_and(|result| result.success) {
            msg!(LogSuccess { attack, defense, how })
        } else {
            msg!(LogFailure { attack, defense, how })
        }
    }

    fn news_of_the_turn(&self, event: Event) -> Option<Message> {
        match event {
            Event::TurnBegan(turn) => Some(msg!(LogTurn { turn })),
            Event::GameEnded => Some(msg!(AwaitingNothing)),
            Event::WeatherChanged(weather) => Some(msg!(LogWeather { weather: self.words.turn_weather(weather) })),
            _ => None,
        }
    }

    /// Units with the same fate are told together.
    fn fates(&self) -> Vec<Message> {
        let mut fates = BTreeMap::<Fate, Vec<String>>::new();
        for (unit, fate) in self.events.iter().filter_map(|&event| self.fate(event)) {
            fates.entry(fate).or_default().push(self.position.name(unit));
        }
        let tell = |(fate, units): (Fate, Vec<String>)| {
            let units = self.words.all_of(units);
            match fate {
                Fate::LostStep => msg!(LogLosses { units }),
                Fate::Eliminated => msg!(LogEliminated { units }),
                Fate::CutOff => msg!(LogNoRetreat { units }),
                Fate::Unmarked(status) => msg!(LogUnstatus { units, status: Arg::word(status) }),
                Fate::Marked(status) => msg!(LogStatus { units, status: Arg::word(status) }),
                Fate::Arrived(hex) => msg!(LogArrives { units, hex: self.position.map().label(hex) }),
                Fate::Entered(hex) => msg!(LogEnters { units, hex: self.position.map().label(hex) }),
            }
        };
        fates.into_iter().map(tell).collect()
    }

    fn fate(&self, event: Event) -> Option<(UnitId, Fate)> {
        Some(match event {
            Event::LostStep(unit) => (unit, Fate::LostStep),
            Event::Eliminated(unit) => (unit, Fate::Eliminated),
            Event::CutOff(unit) => (unit, Fate::CutOff),
            Event::UnitMarked { unit, status, on: false } => (unit, Fate::Unmarked(status)),
            Event::UnitMarked { unit, status, on: true } => (unit, Fate::Marked(status)),
            Event::Entered { unit, hex } if matches!(self.entry.action, Order::Next {}) => (unit, Fate::Arrived(hex)),
            Event::Entered { unit, hex } if self.has_won(unit, hex) => (unit, Fate::Entered(hex)),
            _ => return None,
        })
    }

    /// Whether a unit enters a hex as the victor of an overrun, and not merely as the order says.
    fn has_won(&self, unit: UnitId, hex: Hex) -> bool {
        match &self.entry.action {
            Order::Move { path, .. } => {
                self.entry.overrun.is_some() && path.last() == Some(&self.position.map().label(hex))
            }
            Order::Retreat { units, .. } => !units.contains(&self.position.name(unit)),
            _ => false,
        }
    }
}

/// An overrun's die is told with its result.
fn roll(roll: &Roll) -> Option<Message> {
    match roll {
        Roll::Overrun(_) => None,
        Roll::Weather(die) => Some(msg!(LogWeatherDie { die: *die })),
        Roll::Recovery(unit, die) => Some(msg!(LogRecoveryDie { unit, die: *die })),
    }
}

fn marker_word(name: &str) -> Arg {
    Mark::parse(name).map(Arg::word).or(Bridge::parse(name).map(Arg::word)).unwrap_or_else(|| Arg::quoted(name))
}
