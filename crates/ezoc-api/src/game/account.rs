//! The record, told as an account of the game.

use std::collections::BTreeMap;

use ezoc_core::rules::OverrunResult;
use ezoc_core::{Bridge, Mark, Named};
use ezoc_files::record::{Entry, Noted, NotedRoll, Order};
use ezoc_files::{Arg, Message, msg};

use super::Game;
use crate::report::Report;
use crate::{Kind, Mp};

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

/// Whether a die was rolled for the action, by ezoc or by a player.
pub(super) fn has_roll(entry: &Entry) -> bool {
    !entry.rolls.is_empty() || entry.overrun.is_some()
}

/// For each entry, the index of the action that it takes back, if it is an undo.
pub(super) fn undos(entries: &[Entry]) -> Vec<Option<usize>> {
    let mut standing = Vec::new();
    let undone = entries.iter().enumerate().map(|(at, entry)| match entry.action {
        Order::Undo {} => standing.pop(),
        _ => {
            standing.push(at);
            None
        }
    });
    undone.collect()
}

impl Game {
    /// The game so far.
    pub fn log(&self) -> LogReply {
        let (words, undos, mut report) = (self.board.words(), undos(&self.entries), Report::default());
        let entry = |(entry, &undone): (&Entry, _)| LogEntry {
            action: entry.n,
            account: self.account(entry, undone),
            undone: false,
            forced: entry.forced.is_some(),
        };
        let mut actions: Vec<_> = self.entries.iter().zip(&undos).map(entry).collect();
        undos.iter().flatten().for_each(|&at| actions[at].undone = true);
        for (action, entry) in actions.iter().zip(&self.entries) {
            let undone = action.undone.then(|| words.say(msg!("log-undone")));
            report.item(
                &format!("{:>4}  ", action.action),
                &undone.iter().chain(&action.account).cloned().collect::<Vec<_>>().join(" "),
            );
            if matches!(entry.action, Order::Next {}) && !action.undone {
                report.gap();
            }
        }
        report.raw(&if actions.is_empty() { words.say(msg!("log-empty")) } else { String::new() });
        LogReply { actions, report: report.close(&[]) }
    }

    pub(super) fn account(&self, entry: &Entry, undone: Option<usize>) -> Vec<String> {
        let words = self.board.words();
        let mut lines: Vec<_> = self
            .deed(entry, undone)
            .into_iter()
            .chain(self.consequences(entry))
            .map(|message| words.say(message))
            .collect();
        lines.extend(entry.forced.iter().map(|reason| words.say(msg!("log-forced", reason = reason))));
        lines
    }

    /// What the player did.
    fn deed(&self, entry: &Entry, undone: Option<usize>) -> Vec<Message> {
        let words = self.board.words();
        let (all, way) = (|items: &[String]| words.all_of(items), |path: &[String]| path.join(" "));
        vec![match &entry.action {
            Order::Move { units, path, kind, die, .. } => {
                let spent = entry.effects.iter().filter_map(|noted| {
                    if let Noted::Conduct(_, conduct) = noted { Some(conduct.moving?.1.spent) } else { None }
                });
                let (kind, points) = (Arg::word(kind.unwrap_or(Kind::Regular)), spent.max().unwrap_or(Mp::ZERO));
                let moved = msg!("log-move", units = all(units), path = way(path), kind = kind, points = points);
                let moved = if entry.forced.is_some() { Message { id: "log-move-forced", ..moved } } else { moved };
                let Some(overrun) = &entry.overrun else { return vec![moved] };
                let result = OverrunResult::parse(&overrun.result).unwrap_or_default();
                let modifier = format!("{:+}", overrun.modifier);
                let how = match (entry.rolls.first(), die) {
                    (Some(roll), _) => msg!("log-die", die = roll.die(), modifier = modifier),
                    (None, Some(die)) => msg!("log-own-die", die = *die, modifier = modifier),
                    (None, None) => msg!("log-own-card"),
                };
                let told =
                    msg!("log-success", attack = overrun.attack, defense = overrun.defense, how = words.say(how));
                return vec![moved, if result.success { told } else { Message { id: "log-failure", ..told } }];
            }
            Order::Retreat { units, path } => msg!("log-retreat", units = all(units), path = way(path)),
            Order::Advance { units, path } => msg!("log-advance", units = all(units), path = way(path)),
            Order::Place { units, hex: Some(hex) } => msg!("log-place", units = all(units), hex = hex),
            Order::Mark { marker, at, remove } => {
                let marker = Mark::parse(marker)
                    .map(Arg::word)
                    .or(Bridge::parse(marker).map(Arg::word))
                    .unwrap_or_else(|| Arg::quoted(marker));
                if *remove {
                    msg!("log-unmark", marker = marker, at = all(at))
                } else {
                    msg!("log-mark", marker = marker, at = all(at))
                }
            }
            Order::Interdict { hex, level } => msg!("log-interdict", hex = hex, level = *level),
            Order::Weather { weather, storm, now: false } => msg!(
                "log-weather-entered",
                weather = words.sky(ezoc_core::Sky { weather: *weather, storm: *storm, lingering_mud: false })
            ),
            Order::Next {} => msg!("log-next"),
            Order::Undo {} => match undone.map(|at| &self.entries[at]) {
                Some(undone) if has_roll(undone) => msg!("log-undo-roll", action = undone.n),
                undone => msg!("log-undo", action = undone.map_or(0, |undone| undone.n)),
            },
            _ if entry.effects.is_empty() => msg!("log-no-change"),
            _ => return Vec::new(),
        }]
    }

    /// What followed. Units with the same fate are told together.
    fn consequences(&self, entry: &Entry) -> Vec<Message> {
        let (words, next) = (self.board.words(), matches!(entry.action, Order::Next {}));
        let mut lines: Vec<_> = entry
            .rolls
            .iter()
            .filter_map(|roll| match roll {
                NotedRoll::Overrun(_) => None,
                NotedRoll::Weather(die) => Some(msg!("log-weather-die", die = *die)),
                NotedRoll::Recovery(unit, die) => Some(msg!("log-recovery-die", unit = unit, die = *die)),
            })
            .collect();
        let moved = |unit: &String| matches!(&entry.action, Order::Retreat { units, .. } | Order::Advance { units, .. } | Order::Place { units, hex: Some(_) } if units.contains(unit));
        let won = |hex: &String| match &entry.action {
            Order::Move { path, .. } => entry.overrun.is_some() && path.last() == Some(hex),
            _ => true,
        };
        let (mut fates, mut phase) = (BTreeMap::<_, (Message, Vec<&str>)>::new(), None);
        // An overrun takes its losses first, so whoever falls once it is won had nowhere to go.
        let mut giving_way = false;
        for noted in &entry.effects {
            let (order, message, unit) = match noted {
                Noted::Losses(unit, _) => ((0, 0, ""), msg!("log-losses"), unit),
                Noted::Place(unit, None) if giving_way => ((1, 1, ""), msg!("log-no-retreat"), unit),
                Noted::Place(unit, None) if !moved(unit) => ((1, 0, ""), msg!("log-eliminated"), unit),
                Noted::Status(unit, status, on) => {
                    let message = if *on {
                        msg!("log-status", status = Arg::word(*status))
                    } else {
                        msg!("log-unstatus", status = Arg::word(*status))
                    };
                    ((2 + u8::from(*on), status.index(), ""), message, unit)
                }
                Noted::Place(unit, Some(hex)) if next => ((4, 0, hex.as_str()), msg!("log-arrives", hex = hex), unit),
                Noted::Place(unit, Some(hex)) if !moved(unit) && won(hex) => {
                    ((4, 0, hex.as_str()), msg!("log-enters", hex = hex), unit)
                }
                other => {
                    match other {
                        Noted::Clock(clock) if next => lines.push(if clock.over {
                            msg!("awaiting-nothing")
                        } else {
                            msg!("log-turn", turn = clock.turn)
                        }),
                        Noted::Conduct(_, conduct) if entry.overrun.is_some() => {
                            giving_way = conduct.assaulting || conduct.retreating;
                        }
                        Noted::Sky(sky) => lines.push(msg!("log-weather", weather = words.sky(*sky))),
                        Noted::Phase(begun) => phase = Some(msg!("log-phase", phase = Arg::word(*begun))),
                        _ => {}
                    }
                    continue;
                }
            };
            fates.entry(order).or_insert((message, Vec::new())).1.push(unit);
        }
        let fates = fates.into_values().map(|(mut message, units)| {
            message.args.push(("units", words.all_of(units).into()));
            message
        });
        lines.into_iter().chain(fates).chain(phase).collect()
    }
}
