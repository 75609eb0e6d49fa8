//! Judging an action, and recording it.

use ezoc_core::game::{self, Denial, Denied, GameState, Outcome};
use ezoc_core::questions::Ruling;
use ezoc_files::reader::line;
use ezoc_files::record::{Entry, MAX_RECORD, Order};
use ezoc_files::store::Journal;
use ezoc_words::msg;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::orders::Understood;
use super::show::pressing;
use super::{Action, Done, Game};
use crate::explain::Explainer;
use crate::report::Report;
use crate::{Assumption, Bill, Chances, CheckReply, Code, Error, Kind, Mp, Referee, Refusal, Why};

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

/// The longest reason for an override, in characters.
const MAX_REASON: usize = 500;

impl Game {
    /// Judges an action and, if it passes, carries it out. For a game in a file, it is on the disk when this
    /// returns. A refused action is a reply, and changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<ActReply, Error> {
        self.board.lookahead.take_all_back(&mut self.board.state);
        let referee = self.board.referee.clone();
        let reason = referee.or_error(line(action.reason.as_deref().unwrap_or_default(), MAX_REASON))?;
        let reason = Some(reason.as_str()).filter(|reason| !reason.is_empty());
        let journal = self.lock()?;

        let understood = self.understand(&action.action)?;
        let ruling = self.ruling(&understood);
        let mut dice = self.dice.clone().map_or_else(|| system_dice(&referee), Ok)?;
        // 32 bits leave a bias of about one in a billion.
        let attempt = self.attempt(understood.clone(), reason, &mut || (dice.next_u32() % 10 + 1) as u8);
        self.dice = Some(dice);
        let done = match attempt {
            Ok(done) => done,
            Err(denied) => return Ok(self.refused(&understood, denied, ruling)),
        };
        self.write_down(&done, journal)?;
        self.commit(done);
        Ok(self.accepted(ruling))
    }

    /// The odds of an action, if it is a legal overrun. Nothing is rolled or recorded.
    pub fn chances(&mut self, action: &Action) -> Result<Option<Chances>, Error> {
        self.board.lookahead.take_all_back(&mut self.board.state);
        let understood = self.understand(&action.action)?;
        Ok(self.ruling(&understood).and_then(|ruling| ruling.chances))
    }

    /// Keeps other writers out of the game's file, and takes in what they have added.
    fn lock(&mut self) -> Result<Option<Journal>, Error> {
        let Some(file) = self.file.clone() else { return Ok(None) };
        let referee = &self.board.referee;
        let journal = referee.or_error(referee.store.journal(&file, MAX_RECORD))?;
        self.catch_up(&file, &journal.bytes)?;
        Ok(Some(journal))
    }

    /// The ruling on a move, which has to be worded before the move is made.
    pub(super) fn ruling(&self, understood: &Understood) -> Option<CheckReply> {
        let Some(game::Action::Move { units, kind, path, .. }) = &understood.action else { return None };
        let ruling = Ruling::new(&self.board.state, units, path, Some(*kind));
        // Another edition may allow a refused move by another kind.
        let asked = if ruling.judgement.is_legal() { Some(*kind) } else { understood.asked };
        Some(CheckReply::new(&ruling, asked, &self.board.state, self.board.words()))
    }

    /// Carries an order out on the board, but does not record it. An undo is left for `commit`.
    pub(super) fn attempt(
        &mut self,
        understood: Understood,
        reason: Option<&str>,
        die: &mut dyn FnMut() -> u8,
    ) -> Result<Done, Denied> {
        let outcome = match &understood.action {
            _ if understood.is_idle => return Err(Denial::NoChange.into()),
            Some(action) => self.board.state.play(action, reason.is_some(), die)?,
            None if self.standing.is_empty() => return Err(Denial::NothingToUndo.into()),
            None => Outcome::default(),
        };
        let entry = Entry::new(self.played.len() + 1, understood.order, reason, &outcome, self.board.position());
        Ok(Done { entry, outcome })
    }

    /// Adds an action to the record. One that cannot be stored is taken back.
    fn write_down(&mut self, done: &Done, journal: Option<Journal>) -> Result<(), Error> {
        let Some(mut journal) = journal else {
            self.text.extend(done.entry.line().bytes());
            return Ok(());
        };
        if let Err(fault) = journal.append(self.text.len(), &done.entry.line()) {
            self.board.state.revert(&done.outcome);
            return Err(self.board.referee.error(fault));
        }
        self.text = journal.bytes;
        // The action has taken the place of whatever was odd at the end.
        self.flaws.clear();
        Ok(())
    }

    /// The reply to the action that has just been recorded.
    fn accepted(&self, ruling: Option<CheckReply>) -> ActReply {
        let played = &self.played[self.played.len() - 1];
        let mut reply = ActReply {
            legal: true,
            action: Some(played.entry.n),
            forced: played.entry.forced.is_some(),
            account: self.account(played),
            ..ActReply::of(ruling)
        };
        let words = self.board.words();
        reply.warnings.extend(self.caution(played));
        // ezoc's table has no bearing on a result from the player's card, or on an overrun that came to no roll.
        let entry = &played.entry;
        let is_on_table = entry.overrun.as_ref().is_some_and(|overrun| !overrun.too_weak)
            && !matches!(entry.action, Order::Move { result: Some(_), .. });
        let mut assumes = reply.assumes.clone();
        assumes.retain(|given| is_on_table || !given.items.iter().all(|key| key.starts_with("overrun-")));
        let chances = reply.chances.as_ref().filter(|chances| is_on_table && !chances.untried);
        let mut report = Report::default();
        report.lines(chances.map(|chances| &chances.text)).lines(&reply.account);
        report.refusals(&reply.refusals).bills(&reply.bills, reply.kind.unwrap_or(Kind::Regular), words).gap();
        report.lines(&reply.warnings).lines(&pressing(&self.board.state, words));
        reply.report = report.close(&assumes);
        reply
    }

    fn refused(&mut self, understood: &Understood, denied: Denied, ruling: Option<CheckReply>) -> ActReply {
        let words = self.board.words();
        let mut reply = match denied.denial {
            Denial::IllegalMove => ActReply::of(ruling),
            _ => ActReply {
                refusals: vec![Explainer::on(self.board.position(), words).denial(denied)],
                ..ActReply::of(None)
            },
        };
        if let Some(action) = understood.action.as_ref().filter(|_| denied.denial == Denial::NotActivatable) {
            let allows = |other: &mut GameState| other.play(action, false, &mut || 1).is_ok();
            Explainer::on(self.board.position(), words).name_editions_for(
                &self.board.state,
                &mut reply.assumes,
                allows,
            );
        }
        // A destination that cannot be reached deserves better than "the hexes do not touch".
        if denied.denial == Denial::IllegalMove
            && reply.refusals.iter().any(|refusal| refusal.code == Code::NotAdjacent)
            && let Order::Move { units, path, .. } = &understood.order
            && let [hex] = &path[..]
            && let Ok(why) = self.board.why(&Why { units: units.clone(), hex: hex.clone(), kind: understood.asked })
            && !why.refusals.is_empty()
        {
            reply.warnings = why.remarks().to_vec();
            reply.refusals = why.refusals;
            reply.assumes = why.assumes;
        }
        let mut report = Report::default();
        report.line(&words.say(msg!(ActRefused))).refusals(&reply.refusals).lines(&reply.warnings);
        if denied.denial == Denial::NeedsReason {
            report.line(&words.say(msg!(ActReasonFlag)));
        }
        reply.report = report.close(&reply.assumes);
        reply
    }
}

fn system_dice(referee: &Referee) -> Result<ChaCha8Rng, Error> {
    let mut seed = [0; 32];
    getrandom::fill(&mut seed).map_err(|error| referee.error(msg!(FileFailed { cause: error.to_string() })))?;
    Ok(ChaCha8Rng::from_seed(seed))
}

impl ActReply {
    /// A refusal, with as much as a ruling says.
    fn of(ruling: Option<CheckReply>) -> Self {
        let blank = Self {
            legal: false,
            action: None,
            forced: false,
            kind: None,
            cost: None,
            path: Vec::new(),
            refusals: Vec::new(),
            bills: Vec::new(),
            chances: None,
            account: Vec::new(),
            warnings: Vec::new(),
            assumes: Vec::new(),
            report: String::new(),
        };
        let Some(CheckReply { kind, cost, path, refusals, bills, chances, warnings, assumes, .. }) = ruling else {
            return blank;
        };
        Self { kind: Some(kind), cost, path, refusals, bills, chances, warnings, assumes, ..blank }
    }
}
