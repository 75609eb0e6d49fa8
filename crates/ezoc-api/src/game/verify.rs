//! Replays a record against the rules.

use std::path::Path;

use ezoc_core::game::Denied;
use ezoc_files::record::{Entry, Order, Record};
use ezoc_words::{Message, Words, msg};

use super::orders::{Understood, understand};
use super::{Game, Played};
use crate::explain::Explainer;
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
        let record = self.record(file.as_ref())?;
        let earlier = earlier.map(|file| self.record(file)).transpose()?;
        let words = self.words;
        let mut game = self.opening(&record)?;
        let mut wrong = record.entries.iter().try_for_each(|entry| game.rejudge(entry)).err();
        if wrong.is_none() {
            wrong = record.damage.clone().map(|damage| vec![Problem::new(damage, words).text]);
        }
        let actions = game.played.len();
        let illegal = wrong.is_some().then_some(actions + 1);
        let change = earlier.as_ref().and_then(|earlier| difference(earlier, &record));
        let unchanged = earlier.is_some().then_some(change.is_none());
        let mut faults = Vec::from_iter(illegal.map(|action| words.say(msg!(VerifyIllegal { action }))));
        faults.extend(wrong.unwrap_or_default());
        faults.extend(change.map(|change| words.say(change)));

        let forced = (0..actions).filter(|&at| game.played[at].entry.forced.is_some());
        let undone = game.played.iter().filter_map(|played| played.undoes);
        let mut reply = VerifyReply {
            legal: faults.is_empty(),
            actions,
            illegal,
            faults,
            forced: forced.map(|at| game.log_entry(at)).collect(),
            undone_rolls: undone.filter(|&at| game.played[at].entry.has_roll()).map(|at| game.log_entry(at)).collect(),
            unchanged,
            warnings: game.board.warnings,
            report: String::new(),
        };
        let has_rolls = game.played.iter().any(|played| played.entry.has_roll());
        reply.report = reply.text(earlier.map_or(0, |earlier| earlier.entries.len()), has_rolls, words);
        Ok(reply)
    }

    fn record(&self, file: &Path) -> Result<Record, Error> {
        self.or_error(Record::parse(&file.to_string_lossy(), &self.record_bytes(file)?))
    }
}

impl VerifyReply {
    fn text(&self, earlier_actions: usize, has_rolls: bool, words: Words) -> String {
        let mut report = Report::default();
        if self.illegal.is_none() {
            report.line(&words.say(msg!(VerifyLegal { count: self.actions })));
        }
        if self.unchanged == Some(true) {
            report.line(&words.say(msg!(VerifyUnchanged { count: earlier_actions })));
        }
        report.lines(&self.faults);
        for (heading, actions) in [(msg!(VerifyForced), &self.forced), (msg!(VerifyUndone), &self.undone_rolls)] {
            if !actions.is_empty() {
                report.gap().line(&words.say(heading));
            }
            for action in actions {
                report.item(&action.lead(), &action.account.join(" "));
            }
        }
        if has_rolls {
            report.gap().line(&words.say(msg!(VerifyDice)));
        }
        report.text()
    }
}

impl Game {
    /// Plays a recorded action again with its dice. `Err` holds what is wrong, a sentence at a time.
    fn rejudge(&mut self, entry: &Entry) -> Result<(), Vec<String>> {
        let words = self.board.words();
        let understood = understand(&entry.action, &mut self.board)
            .map_err(|error| Vec::from_iter(error.errors.into_iter().map(|problem| problem.text)))?;
        let mut dice = entry.rolls.iter().map(|roll| roll.die());
        let again = match self.attempt(understood.clone(), entry.forced.as_deref(), &mut || dice.next().unwrap_or(0)) {
            Ok(again) => again,
            Err(denied) => return Err(self.why_denied(entry, &understood, denied)),
        };
        if again.entry.n != entry.n {
            return Err(vec![words.say(msg!(VerifyNumber { found: entry.n }))]);
        }
        if again.entry == *entry {
            self.commit(again.entry, again.outcome);
            return Ok(());
        }
        // The effects may be listed otherwise, so long as they lead to the same game.
        self.board.state.revert(&again.outcome);
        let is_same_action = Entry { effects: entry.effects.clone(), ..again.entry.clone() } == *entry;
        if is_same_action
            && !matches!(entry.action, Order::Undo {})
            && let Some(recorded) = self.apply(entry)
            && recorded.leads_where(&again.outcome)
        {
            self.commit(entry.clone(), recorded);
            return Ok(());
        }
        Err([vec![words.say(msg!(VerifyOutcome))], self.account(&again)].concat())
    }

    /// What the record says was done, then why it cannot be.
    fn why_denied(&mut self, entry: &Entry, understood: &Understood, denied: Denied) -> Vec<String> {
        let mut refusals = self.ruling(understood).map(|ruling| ruling.refusals).unwrap_or_default();
        if refusals.is_empty() {
            refusals.push(Explainer::on(self.board.position(), self.board.words()).denial(denied));
        }
        let mut sentences = Vec::new();
        if !matches!(entry.action, Order::Undo {}) {
            let claimed = Played { entry: entry.clone(), outcome: self.apply(entry).unwrap_or_default(), undoes: None };
            sentences.extend(self.account(&claimed).into_iter().next());
        }
        sentences.extend(refusals.into_iter().map(|refusal| refusal.text));
        sentences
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
        return Some(msg!(VerifyScenarioChanged));
    }
    let changed = earlier.entries.iter().enumerate().position(|(at, entry)| later.entries.get(at) != Some(entry));
    changed.map(|at| msg!(VerifyActionChanged { action: at + 1 }))
}
