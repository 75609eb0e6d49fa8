//! The changes that an action makes, and what they come to in the end.

use std::collections::BTreeMap;

use super::{Assault, Clock, Prospect, Replaced, Roll, UnitHistory};
use crate::{Bridge, Change, Hex, Hexside, Mark, Status, UnitId};

/// The smallest change to a game. Applying one returns the effect that reverts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Board(Change),
    Unit(UnitId, UnitHistory),
    Clock(Clock),
}

/// What an effect sets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Clock,
    Weather,
    Place(UnitId),
    Began(UnitId),
    Status(UnitId, Status),
    Losses(UnitId),
    History(UnitId),
    Mark(Hex, Mark),
    Bridge(Hexside, Bridge),
    Interdiction(Hex),
    Phase,
}

impl Effect {
    fn subject(self) -> Subject {
        match self {
            Self::Board(Change::Place(unit, _)) => Subject::Place(unit),
            Self::Board(Change::Began(unit, _)) => Subject::Began(unit),
            Self::Board(Change::Status(unit, status, _)) => Subject::Status(unit, status),
            Self::Board(Change::Losses(unit, _)) => Subject::Losses(unit),
            Self::Board(Change::Mark(hex, mark, _)) => Subject::Mark(hex, mark),
            Self::Board(Change::Bridge(side, bridge, _)) => Subject::Bridge(side, bridge),
            Self::Board(Change::Interdiction(hex, _)) => Subject::Interdiction(hex),
            Self::Board(Change::TurnWeather(_)) => Subject::Weather,
            Self::Board(Change::Phase(_)) => Subject::Phase,
            Self::Unit(unit, _) => Subject::History(unit),
            Self::Clock(_) => Subject::Clock,
        }
    }
}

/// One subject before an action and after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Difference {
    pub before: Effect,
    pub after: Effect,
}

/// What an action did.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub effects: Vec<Effect>,
    /// What takes each effect back.
    pub(super) reverts: Vec<Effect>,
    pub rolls: Vec<Roll>,
    /// An overrun's odds, and how it came out.
    pub prospect: Option<Prospect>,
    pub assault: Option<Assault>,
    /// What a change to the set-up took the place of.
    pub replaced: Option<Replaced>,
    /// The hexes of a retreat that lie in an enemy zone, and that no friend holds.
    pub zones_crossed: Vec<Hex>,
    /// The players overrode a rule.
    pub forced: bool,
}

impl Outcome {
    /// All that the action left otherwise than it found it.
    pub(super) fn differences(&self) -> BTreeMap<Subject, Difference> {
        let mut differences = BTreeMap::new();
        for (&after, &before) in self.effects.iter().zip(&self.reverts) {
            differences.entry(after.subject()).or_insert(Difference { before, after }).after = after;
        }
        // A phase can come round again, a whole turn later.
        let turn_passed = differences.get(&Subject::Clock).is_some_and(|clock| clock.before != clock.after);
        differences.retain(|&subject, it| it.before != it.after || (subject == Subject::Phase && turn_passed));
        differences
    }

    /// Whether two outcomes lead from the same state to the same state, in whatever order.
    pub fn leads_where(&self, other: &Self) -> bool {
        self.differences() == other.differences()
    }
}
