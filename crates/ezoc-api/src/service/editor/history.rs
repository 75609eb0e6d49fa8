//! Saving an edit, taking it back, and making it again.

use std::path::PathBuf;
use std::sync::Arc;

use ezoc_files::store::{Replaces, Version, Write};
use ezoc_files::{Fault, Store};
use ezoc_words::{Message, Words, msg};

use super::EditReply;
use super::bench::draft_of;
use crate::{Error, Problem, Referee, Service};

const MAX_UNDO: usize = 200;

/// One file, before a change and after it.
#[derive(Clone)]
pub(super) struct Revision {
    pub file: PathBuf,
    pub from: Arc<[u8]>,
    pub to: Arc<[u8]>,
    /// `from`, with a spreadsheet's units moved in. Once the file has been typed in, they cannot move out again.
    pub groundwork: Option<Arc<[u8]>>,
}

#[derive(Clone)]
pub(super) struct Change {
    pub revisions: Vec<Revision>,
    pub told: Message,
    pub relabels: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Way {
    Back,
    Forward,
}

/// One scenario's edits, each list with the next to be used last.
#[derive(Default)]
pub(crate) struct History {
    done: Vec<Change>,
    undone: Vec<Change>,
}

impl Revision {
    /// A step this way, in the file as it is now. Adds to `left` what it leaves alone for having been retyped.
    fn on_top(&self, way: Way, store: &Store, left: &mut Vec<String>) -> Result<Self, Box<Fault>> {
        let now: Arc<[u8]> = store.bytes(&self.file, Store::MAX_TEXT)?.into();
        let step = match way {
            Way::Back if now != self.to => {
                Self { from: self.groundwork.clone().unwrap_or(self.from.clone()), groundwork: None, ..self.clone() }
            }
            _ => self.clone(),
        };
        let step = step.facing(way);
        if now == step.from {
            return Ok(step);
        }
        let mut draft = draft_of(&self.file, &now)?;
        left.extend(draft.carry_over(&draft_of(&self.file, &step.from)?, &draft_of(&self.file, &step.to)?));
        Ok(Self { from: now, to: draft.text().as_bytes().into(), groundwork: None, ..step })
    }

    fn facing(self, way: Way) -> Self {
        match way {
            Way::Back => Self { from: self.to, to: self.from, ..self },
            Way::Forward => self,
        }
    }
}

impl History {
    pub(super) fn add(&mut self, mut change: Change) {
        // One stroke begins where the last ended, and a large map is not worth keeping twice.
        let earlier = self.done.last().map_or(&[][..], |last| &last.revisions);
        for revision in &mut change.revisions {
            if let Some(same) = earlier.iter().find(|other| other.to == revision.from) {
                revision.from = same.to.clone();
            }
        }
        self.done.push(change);
        self.done.drain(..self.done.len().saturating_sub(MAX_UNDO));
        self.undone.clear();
    }

    fn next(&self, way: Way) -> Option<&Change> {
        match way {
            Way::Back => self.done.last(),
            Way::Forward => self.undone.last(),
        }
    }

    /// The edit that a step this way is about.
    pub(super) fn describe(&self, way: Way, words: Words) -> Option<String> {
        self.next(way).map(|change| words.say(change.told.clone()))
    }

    /// Keeps the change as it was really made, so that the step the other way is just its reverse.
    fn step(&mut self, way: Way, made: Change) {
        match way {
            Way::Back => {
                self.done.pop();
                self.undone.push(made);
            }
            Way::Forward => {
                self.undone.pop();
                self.done.push(made);
            }
        }
    }
}

impl Service {
    pub(super) fn history(&mut self) -> &mut History {
        self.histories.entry(self.identity()).or_default()
    }

    pub(super) fn step_history(&mut self, way: Way) -> Result<EditReply, Error> {
        let referee = self.referee.clone();
        let nothing = match way {
            Way::Back => msg!(EditNothingToUndo),
            Way::Forward => msg!(EditNothingToRedo),
        };
        let change = self.history().next(way).cloned().ok_or_else(|| referee.error(nothing))?;
        let mut left = Vec::new();
        let mut revisions = Vec::new();
        for revision in &change.revisions {
            revisions.push(referee.or_error(revision.on_top(way, &referee.store, &mut left))?);
        }
        let warnings = self.save_if_valid(&revisions)?;
        let revisions = Vec::from_iter(revisions.into_iter().map(|revision| revision.facing(way)));
        let words = referee.words;
        let mut remarks = Vec::new();
        if !left.is_empty() {
            remarks.push(Problem::warning(msg!(EditLeft { keys: words.some_of(&left) }), words));
        }
        if change.relabels && revisions.iter().zip(&change.revisions).any(|(made, meant)| made.to != meant.to) {
            remarks.push(Problem::warning(msg!(EditLabelsLeft), words));
        }
        let edit = words.say(change.told.clone());
        let account = words.say(match way {
            Way::Back => msg!(EditUndone { edit }),
            Way::Forward => msg!(EditRedone { edit }),
        });
        self.history().step(way, Change { revisions, ..change });
        Ok(EditReply { valid: true, errors: Vec::new(), warnings, account, remarks })
    }

    /// Gives what then looks like a slip.
    pub(super) fn save_if_valid(&self, revisions: &[Revision]) -> Result<Vec<Problem>, Error> {
        let referee = &self.referee;
        let mut store = referee.store.clone();
        let mut writes = Vec::new();
        for Revision { file, from, to, .. } in revisions {
            store = referee.or_error(store.supposing(file, to))?;
            writes.push(Write::new(file, to, Replaces::Version(Version::of(from))));
        }
        let report = Referee { store, words: referee.words }.validate(&self.context.scenario)?;
        if !report.valid {
            // Their lines are those of a text that is never saved.
            return Err(Error { errors: report.errors }.unplaced());
        }
        referee.write(&writes)?;
        Ok(report.warnings)
    }
}
