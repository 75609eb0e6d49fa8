//! Replays a record against the rules.

use std::path::Path;

use ezoc_core::Stage;
use ezoc_core::game::Denied;
use ezoc_files::record::{Entry, Order, Record};
use ezoc_words::{Arg, Message, Words, msg};

use super::orders::Understood;
use super::scrutiny::{Notice, notice};
use super::{Done, Game, Played};
use crate::explain::Explainer;
use crate::report::Report;
use crate::{Error, LogEntry, Problem, Referee, Side};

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
        /// Whether the earlier copy is still the start of this one, with none of its actions taken back.
        pub unchanged: Option<bool>,
        /// What is odd about the file.
        pub warnings: Vec<Problem>,
        /// The actions of the earlier copy that have since been taken back.
        pub taken_back: Vec<LogEntry>,
        /// The side that is taken to have made every action since the earlier copy.
        pub sender: Option<Side>,
        /// What the sender did to the other side, outside a declared combat or an overrun. With no earlier copy,
        /// what was done to the side whose phase it was not.
        pub to_other_side: Vec<LogEntry>,
        /// The other replacements, markers and changes to the set-up, since the earlier copy if there is one.
        pub changes: Vec<LogEntry>,
        /// Likewise, the other retreats that go through an enemy zone, are long, or follow an advance.
        pub retreats: Vec<LogEntry>,
    }
}

impl Referee {
    /// Judges every action of a game file afresh. Given the copy sent `earlier`, it also checks that nothing in that has changed.
    pub fn verify(&self, file: impl AsRef<Path>, earlier: Option<&Path>) -> Result<VerifyReply, Error> {
        self.verify_sent(file, earlier, None)
    }

    /// The same for a file that this side has sent. By default, it is the side that did not act last in the earlier copy.
    pub fn verify_sent(
        &self,
        file: impl AsRef<Path>,
        earlier: Option<&Path>,
        sender: Option<Side>,
    ) -> Result<VerifyReply, Error> {
        self.verify_against(file.as_ref(), earlier.map(|file| self.record(file)).transpose()?, sender)
    }

    pub(crate) fn verify_against(
        &self,
        file: &Path,
        earlier: Option<Record>,
        sender: Option<Side>,
    ) -> Result<VerifyReply, Error> {
        let record = self.record(file)?;
        let words = self.words;
        let known = earlier.as_ref().map_or(0, |earlier| earlier.entries.len());
        let (old, new) = record.entries.split_at(known.min(record.entries.len()));
        let mut game = self.opening(&record)?;
        let mut wrong = old.iter().try_for_each(|entry| game.rejudge(entry)).err();
        let sender = sender.or(earlier.is_some().then(|| game.side_awaited()));
        let mut notices = Vec::new();
        if wrong.is_none() {
            wrong = game.rejudge_all(new, sender, &mut notices).err();
        }
        if wrong.is_none() {
            wrong = record.damage.clone().map(|damage| vec![Problem::new(damage, words).text]);
        }
        let actions = game.played.len();
        let illegal = wrong.is_some().then_some(actions + 1);
        let taken_back = taken_back(&record.entries, known);
        let mut change = earlier.as_ref().and_then(|earlier| difference(earlier, &record));
        if change.is_none() && !taken_back.is_empty() {
            change = Some(msg!(VerifyTakenBack { actions: words.all_of(taken_back.iter().map(|at| at + 1)) }));
        }
        let unchanged = earlier.is_some().then_some(change.is_none());
        let mut faults = Vec::from_iter(illegal.map(|action| words.say(msg!(VerifyIllegal { action }))));
        faults.extend(wrong.unwrap_or_default());
        faults.extend(change.map(|change| words.say(change)));

        let entry = |at: usize| &game.played[at].entry;
        let undone = game.played.iter().filter_map(|played| played.undoes);
        // What was taken back no longer bears on anything.
        notices.retain(|&(at, _)| game.stands(at));
        let noticed =
            |wanted: Notice| game.log_entries(notices.iter().filter(|(_, own)| *own == wanted).map(|&(at, _)| at));
        let mut reply = VerifyReply {
            legal: faults.is_empty(),
            actions,
            illegal,
            faults,
            forced: game.log_entries((0..actions).filter(|&at| entry(at).forced.is_some())),
            undone_rolls: game.log_entries(undone.filter(|&at| entry(at).has_roll())),
            unchanged,
            taken_back: game.log_entries(taken_back.into_iter().filter(|&at| at < actions)),
            sender,
            to_other_side: noticed(Notice::ToOtherSide),
            changes: noticed(Notice::Change),
            retreats: noticed(Notice::Retreat),
            warnings: game.board.warnings.clone(),
            report: String::new(),
        };
        let has_rolls = game.played.iter().any(|played| played.entry.has_roll());
        reply.report = reply.text(known, has_rolls, words);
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
        if let Some(side) = self.sender {
            report.line(&words.say(msg!(VerifySender { side: Arg::word(side) })));
        }
        let by_sender = if self.sender.is_some() { msg!(VerifyBySender) } else { msg!(VerifyToOtherSide) };
        let lists = [
            (msg!(VerifyTakenBackList), &self.taken_back),
            (by_sender, &self.to_other_side),
            (msg!(VerifyChanges), &self.changes),
            (msg!(VerifyRetreats), &self.retreats),
            (msg!(VerifyForced), &self.forced),
            (msg!(VerifyUndone), &self.undone_rolls),
        ];
        for (heading, actions) in lists {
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
    fn log_entries(&self, places: impl Iterator<Item = usize>) -> Vec<LogEntry> {
        places.map(|at| self.log_entry(at)).collect()
    }

    /// The side that a player would send the game to now: the other one from that which acted last.
    fn side_awaited(&self) -> Side {
        let position = self.board.position();
        let actor = |played: &Played| match &played.entry.action {
            // After combat, each side retreats its own.
            Order::Retreat { units, .. } if Stage::of(played.moment.phase) == Stage::Combat => {
                Some(position.unit(self.board.find_unit(units.first()?)?).side)
            }
            Order::Move { .. } | Order::Advance { .. } | Order::Lose { .. } | Order::Next {} => {
                Some(played.moment.phase.side())
            }
            Order::Roll { .. } if Stage::of(played.moment.phase) == Stage::Combat => Some(played.moment.phase.side()),
            // Either side may do the rest as a turn opens.
            _ => None,
        };
        let last = self.standing.iter().rev().find_map(|&at| actor(&self.played[at]));
        last.map_or(position.phase().side(), Side::enemy)
    }

    /// Notes the place of each action that deserves a look.
    fn rejudge_all(
        &mut self,
        entries: &[Entry],
        sender: Option<Side>,
        notices: &mut Vec<(usize, Notice)>,
    ) -> Result<(), Vec<String>> {
        for entry in entries {
            let notice = notice(entry, &self.board, sender);
            self.rejudge(entry)?;
            notices.extend(notice.map(|notice| (self.played.len() - 1, notice)));
        }
        Ok(())
    }

    /// Plays a recorded action again with its dice. `Err` holds what is wrong, a sentence at a time.
    fn rejudge(&mut self, entry: &Entry) -> Result<(), Vec<String>> {
        let words = self.board.words();
        let understood = self
            .understand_recorded(&entry.action)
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
            self.commit(again);
            return Ok(());
        }
        // The effects may be listed otherwise, so long as they lead to the same game.
        let again = self.played(again);
        self.board.state.revert(&again.outcome);
        let is_same_action = Entry { effects: entry.effects.clone(), ..again.entry.clone() } == *entry;
        if is_same_action
            && !matches!(entry.action, Order::Undo {})
            && let Some(recorded) = self.apply(entry)
            && recorded.leads_where(&again.outcome)
        {
            self.commit(Done { entry: entry.clone(), outcome: recorded });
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
            let outcome = self.apply(entry).unwrap_or_default();
            let claimed = self.played(Done { entry: entry.clone(), outcome });
            sentences.extend(self.account(&claimed).into_iter().next());
        }
        sentences.extend(refusals.into_iter().map(|refusal| refusal.text));
        sentences
    }
}

/// The places of those of the first `known` actions that a later one takes back, in order.
fn taken_back(entries: &[Entry], known: usize) -> Vec<usize> {
    let mut standing = Vec::new();
    let mut taken = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        if !matches!(entry.action, Order::Undo {}) {
            standing.push(at);
        } else if let Some(undone) = standing.pop().filter(|&undone| undone < known && at >= known) {
            taken.push(undone);
        }
    }
    taken.sort();
    taken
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
