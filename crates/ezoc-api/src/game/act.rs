//! Judging an action, and recording it.

use ezoc_core::game::{self, Denial, Denied, Outcome, Prospect};
use ezoc_core::movement::{Judgement, Reason};
use ezoc_core::{Hex, Named, UnitId};
use ezoc_files::reader::line;
use ezoc_files::record::{Entry, Journal, Order};
use ezoc_files::{Arg, msg};
use rand_chacha::rand_core::Rng;

use super::{Action, Game};
use crate::report::Report;
use crate::{Assumption, Bill, Board, CheckReply, Code, Error, Kind, Mp, Origin, Refusal, Why};

parts! {
    /// An overrun's odds, before the die is rolled.
    pub struct Chances {
        /// The stack's attack.
        pub attack: u32,
        /// The target's defense.
        pub defense: u32,
        /// What is added to the die.
        pub modifier: i32,
        /// The result of rolling 1, 2, … 10, such as `S0/1`.
        pub results: Vec<String>,
        /// The chance of success, in percent.
        pub success: u32,
        /// The same in a sentence.
        pub text: String,
    }
}

reply! {
    /// What came of an action.
    pub struct ActReply {
        /// Whether it was carried out and recorded.
        pub legal: bool,
        /// Its number in the record.
        pub action: Option<usize>,
        /// Whether the players overrode a rule for it.
        pub forced: bool,
        /// A move's kind.
        pub kind: Option<Kind>,
        /// A move's cost, earlier legs included.
        pub cost: Option<Mp>,
        /// A move's path.
        pub path: Vec<String>,
        /// Why it was refused, or what was overridden.
        pub refusals: Vec<Refusal>,
        /// What each unit paid for a move.
        pub bills: Vec<Bill>,
        /// An overrun's odds.
        pub chances: Option<Chances>,
        /// What happened, a sentence at a time.
        pub account: Vec<String>,
        /// What is legal but worth knowing.
        pub warnings: Vec<String>,
        /// What the ruling rests on.
        pub assumes: Vec<Assumption>,
    }
}

/// An action that has been judged, and carried out on the board if it passed.
pub(super) struct Tried {
    pub result: Result<(Entry, Outcome), Denied>,
    /// The ruling on a move, made before it.
    pub ruling: Option<CheckReply>,
}

impl Board {
    /// The odds of a legal overrun along this path.
    pub(crate) fn chances(&self, units: &[UnitId], path: &[Hex], ruling: &Judgement) -> Option<(Chances, Prospect)> {
        let (&target, approach) = path.split_last().filter(|_| ruling.kind == Kind::Overrun && ruling.is_legal())?;
        let prospect = Prospect::new(
            self.position(),
            units,
            approach.last().copied().or(self.position().unit(units[0]).hex)?,
            target,
        )?;
        let percent = |has: &dyn Fn(&ezoc_core::rules::OverrunResult) -> bool| {
            10 * prospect.results.iter().filter(|result| has(result)).count() as u32
        };
        let Prospect { attack, defense, modifier, column, .. } = prospect;
        let success = percent(&|result| result.success);
        let text = self.words().say(msg!(
            "chances",
            attack = attack,
            defense = defense,
            column = column,
            modifier = format!("{modifier:+}"),
            success = success,
            own = percent(&|result| result.attacker_loses > 0),
            enemy = percent(&|result| result.defender_loses > 0),
            origin = Arg::word(self.explainer().origin(prospect.rules.last().copied())),
        ));
        Some((
            Chances {
                attack,
                defense,
                modifier,
                results: prospect.results.iter().map(ToString::to_string).collect(),
                success,
                text,
            },
            prospect,
        ))
    }

    pub(crate) fn denial(&self, Denied { denial, unit, hex }: Denied) -> Refusal {
        let (words, at, units) = (self.words(), hex.map(|hex| self.label(hex)), self.names(unit.as_slice()));
        let limit = self.position().rules().stacking.limit;
        let args = msg!(
            "refusal",
            units = words.all_of(&units),
            at = at.clone().unwrap_or_default(),
            count = *limit,
            range = *self.position().rules().command.range
        )
        .args;
        let origin =
            if denial == Denial::Overstacked { self.explainer().origin(Some(limit.rule)) } else { Origin::Series };
        let ours = matches!(
            denial,
            Denial::GameOver | Denial::NeedsReason | Denial::NothingToUndo | Denial::WeatherFixed | Denial::OffMap
        );
        let text = words.filled(&format!("denial-{denial}"), &args)
            + &if ours { String::new() } else { format!(" [{}]", words.word(origin)) };
        let code = match denial {
            Denial::AttackPhase | Denial::ActivationPhase | Denial::NotInCombat | Denial::GameOver => Code::WrongPhase,
            Denial::EnemyThere => Code::EnemyOccupied,
            Denial::BrokenPath => Code::NotAdjacent,
            _ => Code::NotEligible,
        };
        Refusal {
            code,
            reason: denial.name().to_owned(),
            at,
            from: None,
            notes: Vec::new(),
            units,
            by: Vec::new(),
            needed: None,
            left: None,
            rule: None,
            origin,
            text,
        }
    }
}

impl Game {
    /// Judges an action and, if it passes, carries it out. For a game in a file, it is on the disk when this
    /// returns. A refused action is a reply, and changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<ActReply, Error> {
        while self.board.unmake() {}
        let referee = self.board.referee.clone();
        let reason = action
            .reason
            .as_deref()
            .map(|reason| referee.or_error(line(reason, 500)))
            .transpose()?
            .filter(|reason| !reason.is_empty());
        let mut journal = None;
        if let Some(file) = self.file.clone() {
            self.catch_up(&file, &journal.insert(referee.or_error(Journal::open(&file, &referee.shelf, true))?).bytes)?;
        }
        let mut dice = self.dice.clone();
        // 32 bits leave a bias of about one in a billion.
        let Tried { result, ruling } =
            self.attempt(&action.action, reason.as_deref(), true, &mut || (dice.next_u32() % 10 + 1) as u8)?;
        self.dice = dice;
        let (entry, outcome) = match result {
            Ok(done) => done,
            Err(denied) => return self.refused(&action.action, denied, ruling),
        };
        match &mut journal {
            Some(journal) => {
                if let Err(fault) = journal.append(self.text.len(), &entry.line()) {
                    self.board.table().revert(&outcome.reverts);
                    return Err(referee.error(fault));
                }
                self.text.clone_from(&journal.bytes);
            }
            None => self.text.extend(entry.line().bytes()),
        }
        let undone = self.commit(entry, outcome);
        let entry = &self.entries[self.entries.len() - 1];
        let mut reply = ActReply {
            legal: true,
            action: Some(entry.n),
            forced: entry.forced.is_some(),
            account: self.account(entry, undone),
            ..ActReply::of(ruling)
        };
        let mut report = Report::default();
        reply
            .chances
            .iter()
            .map(|chances| &chances.text)
            .chain(&reply.account)
            .fold(&mut report, |report, line| report.line(line));
        report.refusals(&reply.refusals).bills(&reply.bills, referee.words).gap();
        reply.warnings.iter().chain(&self.awaited().1).fold(&mut report, |report, line| report.line(line));
        reply.report = report.close(&reply.assumes);
        Ok(reply)
    }

    /// Carries an order out on the board, but does not record it. An undo is left for `commit`.
    pub(super) fn attempt(
        &mut self,
        order: &Order,
        reason: Option<&str>,
        explain: bool,
        die: &mut dyn FnMut() -> u8,
    ) -> Result<Tried, Error> {
        let (mut order, n) = (order.clone(), self.entries.len() + 1);
        let action = self.board.interpret(&mut order)?;
        let ruling = match &action {
            Some(game::Action::Move { units, kind, path, .. }) if explain => {
                Some(self.board.checked(units, path, Some(*kind)))
            }
            _ => None,
        };
        let result = match action {
            Some(action) => self.board.table().play(&action, reason.is_some(), die),
            None => self.standing.last().map(|_| Outcome::default()).ok_or(Denial::NothingToUndo.into()),
        };
        Ok(Tried {
            result: result.map(|outcome| (Entry::new(n, order, reason, &outcome, self.board.position()), outcome)),
            ruling,
        })
    }

    /// Returns the index of the action that an undo takes back.
    pub(super) fn commit(&mut self, entry: Entry, outcome: Outcome) -> Option<usize> {
        let undone = if matches!(entry.action, Order::Undo {}) { self.take_back() } else { None };
        self.standing.extend(undone.is_none().then_some((self.entries.len(), outcome.reverts)));
        self.entries.push(entry);
        undone
    }

    fn refused(&mut self, order: &Order, denied: Denied, ruling: Option<CheckReply>) -> Result<ActReply, Error> {
        let mut report = Report::default();
        report.line(&self.board.words().say(msg!("act-refused")));
        let mut reply = ActReply::of(ruling.filter(|_| denied.denial == Denial::IllegalMove));
        if denied.denial != Denial::IllegalMove {
            reply.refusals = vec![self.board.denial(denied)];
        }
        // A destination that cannot be reached deserves better than "the hexes do not touch".
        let astray = reply.refusals.iter().any(|refusal| refusal.reason == Reason::NotAdjacent.name());
        if let Order::Move { units, path, kind, .. } = order
            && let [hex] = &path[..]
            && astray
            && let Ok(why) = self.board.why(&Why { units: units.clone(), hex: hex.clone(), kind: *kind })
            && !why.refusals.is_empty()
        {
            (reply.refusals, reply.assumes, reply.warnings) = (why.refusals, why.assumes, why.summary[1..].to_vec());
        }
        reply.warnings.iter().fold(report.refusals(&reply.refusals), |report, line| report.line(line));
        reply.report = report.close(&reply.assumes);
        Ok(reply)
    }
}

impl ActReply {
    fn of(ruling: Option<CheckReply>) -> Self {
        let (kind, cost, chances) = (
            ruling.as_ref().map(|it| it.kind),
            ruling.as_ref().and_then(|it| it.cost),
            ruling.as_ref().and_then(|it| it.chances.clone()),
        );
        let (path, refusals, bills, warnings, assumes) =
            ruling.map(|it| (it.path, it.refusals, it.bills, it.warnings, it.assumes)).unwrap_or_default();
        Self {
            legal: false,
            action: None,
            forced: false,
            kind,
            cost,
            path,
            refusals,
            bills,
            chances,
            account: Vec::new(),
            warnings,
            assumes,
            report: String::new(),
        }
    }
}
