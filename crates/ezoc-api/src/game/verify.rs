//! Replays a record against the rules.

use std::path::Path;

use ezoc_files::record::{Entry, Journal, Order, Record};
use ezoc_files::{Message, msg};

use super::Game;
use super::account::has_roll;
use crate::report::Report;
use crate::{Error, LogEntry, Problem, Referee};

reply! {
    /// Whether a record can be trusted.
    pub struct VerifyReply {
        /// Whether every action is legal, and the earlier copy, if one was given, is unchanged.
        pub legal: bool,
        /// How many actions passed.
        pub actions: usize,
        /// The number of the first action that did not.
        pub illegal: Option<usize>,
        /// What is wrong, a sentence at a time.
        pub faults: Vec<String>,
        /// The actions for which the players overrode a rule.
        pub forced: Vec<LogEntry>,
        /// The actions that were taken back after their die was seen.
        pub undone_rolls: Vec<LogEntry>,
        /// Whether the earlier copy is still the start of this one.
        pub unchanged: Option<bool>,
        /// What is odd about the file.
        pub warnings: Vec<Problem>,
    }
}

impl Referee {
    /// Judges every action of a game file afresh. Given the copy sent `earlier`, it also checks that nothing in that has changed.
    pub fn verify(&self, file: impl AsRef<Path>, earlier: Option<&Path>) -> Result<VerifyReply, Error> {
        let read = |file: &Path| {
            self.or_error(
                Journal::open(file, &self.shelf, false)
                    .and_then(|journal| Record::parse(&file.to_string_lossy(), &journal.bytes)),
            )
        };
        let (record, earlier, words) = (read(file.as_ref())?, earlier.map(read).transpose()?, self.words);
        let (mut game, mut undone_rolls) = (self.opening(&record)?, Vec::new());
        let wrong = record
            .entries
            .iter()
            .try_for_each(|entry| game.rejudge(entry).map(|undone| undone_rolls.extend(undone)))
            .err();
        let wrong = wrong.or_else(|| record.damage.clone().map(|damage| vec![Problem::new(damage, words).text]));
        let actions = game.entries.len();
        let illegal = wrong.as_ref().map(|_| actions + 1);
        let mut faults: Vec<_> = illegal
            .iter()
            .map(|&action| words.say(msg!("verify-illegal", action = action)))
            .chain(wrong.into_iter().flatten())
            .collect();
        let change = earlier.as_ref().map(|earlier| difference(earlier, &record));
        let unchanged = change.as_ref().map(Option::is_none);
        faults.extend(change.flatten().map(|change| words.say(change)));
        let log = game.log().actions;
        let forced: Vec<_> = log.iter().filter(|action| action.forced).cloned().collect();
        let undone_rolls: Vec<_> =
            undone_rolls.into_iter().filter(|&at| has_roll(&game.entries[at])).map(|at| log[at].clone()).collect();

        let mut report = Report::default();
        let passed = [
            illegal.is_none().then(|| msg!("verify-legal", count = actions)),
            earlier
                .filter(|_| unchanged == Some(true))
                .map(|earlier| msg!("verify-unchanged", count = earlier.entries.len())),
        ];
        passed
            .into_iter()
            .flatten()
            .map(|message| words.say(message))
            .chain(faults.iter().cloned())
            .fold(&mut report, |report, line| report.line(&line));
        for (heading, actions) in [(msg!("verify-forced"), &forced), (msg!("verify-undone"), &undone_rolls)]
            .into_iter()
            .filter(|(_, actions)| !actions.is_empty())
        {
            actions.iter().fold(report.gap().line(&words.say(heading)), |report, action| {
                report.item(&format!("{:>4}  ", action.action), &action.account.join(" "))
            });
        }
        if game.entries.iter().any(has_roll) {
            report.gap().line(&words.say(msg!("verify-dice")));
        }
        let warnings = game.board.warnings;
        Ok(VerifyReply {
            legal: faults.is_empty(),
            actions,
            illegal,
            faults,
            forced,
            undone_rolls,
            unchanged,
            warnings,
            report: report.close(&[]),
        })
    }
}

impl Game {
    /// Plays a recorded action again with its dice. `Ok` holds what an undo takes back; `Err` what is wrong.
    fn rejudge(&mut self, entry: &Entry) -> Result<Option<usize>, Vec<String>> {
        let words = self.board.words();
        let mut replay = |explain: bool| {
            let mut dice = entry.rolls.iter().map(|roll| roll.die());
            let tried = self.attempt(&entry.action, entry.forced.as_deref(), explain, &mut || dice.next().unwrap_or(0));
            tried.map_err(|error| error.errors.into_iter().map(|problem| problem.text).collect::<Vec<_>>())
        };
        match replay(false)?.result {
            Ok((again, outcome)) if again == *entry => Ok(self.commit(again, outcome)),
            Ok((again, _)) if again.n != entry.n => Err(vec![words.say(msg!("verify-number", found = entry.n))]),
            Ok((again, _)) => {
                Err([words.say(msg!("verify-outcome"))].into_iter().chain(self.account(&again, None)).collect())
            }
            Err(denied) => {
                let refusals =
                    replay(true)?.ruling.map(|ruling| ruling.refusals).filter(|refusals| !refusals.is_empty());
                let told = if matches!(entry.action, Order::Undo {}) { Vec::new() } else { self.account(entry, None) };
                Err(told
                    .into_iter()
                    .take(1)
                    .chain(
                        refusals
                            .unwrap_or_else(|| vec![self.board.denial(denied)])
                            .into_iter()
                            .map(|refusal| refusal.text),
                    )
                    .collect())
            }
        }
    }
}

/// How a record fails to begin with an earlier copy. Line ends and blank lines are a mail program's doing.
fn difference(earlier: &Record, later: &Record) -> Option<Message> {
    let lines = |record: &Record| {
        record
            .scenario
            .text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    if lines(earlier) != lines(later) || earlier.damage.is_some() {
        return Some(msg!("verify-scenario-changed"));
    }
    let changed = earlier.entries.iter().enumerate().position(|(at, entry)| later.entries.get(at) != Some(entry));
    changed.map(|at| msg!("verify-action-changed", action = at + 1))
}
