//! What a game remembers beside the position, and the limits that this puts on a move.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::movement::{Detail, Formed, Kind, Party, Progress, Reason, Refusal};
use crate::{Named, Outlook, Position, Schedule, Side, Stage, UnitId};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What one unit has done lately. Its JSON is part of the game record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Conduct {
    /// Its move in this phase; overruns count as the phase's own kind.
    #[serde(skip_serializing_if = "is_default")]
    pub moving: Option<(Kind, Progress)>,
    /// Its move in this phase is over.
    #[serde(skip_serializing_if = "is_default")]
    pub done: bool,
    /// It has won an overrun, and waits for the defenders to retreat.
    #[serde(skip_serializing_if = "is_default")]
    pub assaulting: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub retreating: bool,
    /// A train or flotilla that has had its move for the turn.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: bool,
    /// Whether its side has finished a movement phase, and a motorized one, since it was overrun.
    #[serde(skip_serializing_if = "is_default")]
    pub rested: [bool; 2],
    /// A reinforcement that has come.
    #[serde(skip_serializing_if = "is_default")]
    pub arrived: bool,
}

/// Where the game as a whole stands. Its JSON is part of the game record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Clock {
    pub turn: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub rail_used: [u32; 2],
    /// The last roll was a Frost that counted as Snow or Arctic.
    #[serde(skip_serializing_if = "is_default")]
    pub frost_held: bool,
    /// The weather that the players have entered for the next turn.
    #[serde(skip_serializing_if = "is_default")]
    pub entered: Option<Outlook>,
    #[serde(skip_serializing_if = "is_default")]
    pub over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    pub(super) clock: Clock,
    pub(super) conduct: Vec<Conduct>,
    /// The units whose conduct says so, kept apart as every action asks.
    pub(super) retreating: BTreeSet<UnitId>,
}

impl History {
    /// A game in which nothing has happened yet.
    pub fn new(position: &Position, schedule: &Schedule) -> Self {
        Self {
            clock: Clock { turn: schedule.first_turn, ..Clock::default() },
            retreating: BTreeSet::new(),
            conduct: vec![Conduct::default(); position.units().count()],
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn of(&self, unit: UnitId) -> Conduct {
        self.conduct[unit.index()]
    }
}

/// A game, to look at.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub position: &'a Position,
    pub schedule: &'a Schedule,
    pub history: &'a History,
}

impl<'a> View<'a> {
    /// A party for a move or its next leg, or every reason against it.
    pub fn party(self, units: &[UnitId], kind: Kind) -> Formed<'a> {
        let progress = |id: UnitId| self.history.of(id).moving.map_or(Progress::START, |(_, progress)| progress);
        let party = Party::resume(self.position, units, kind, progress)?;
        let mut refusals: Vec<_> =
            units.iter().filter_map(|&id| Some(Refusal::new(self.has_moved(id, kind)?).binding(id, None))).collect();
        if kind == Kind::Overrun
            && units.iter().any(|&id| self.position.unit(id).began != self.position.unit(units[0]).began)
        {
            refusals.push(Refusal::new(Reason::BeganApart));
        }
        let fresh: Vec<_> = units.iter().copied().filter(|&id| self.history.of(id).moving.is_none()).collect();
        if let Some(left) =
            self.rail_left(party.side).filter(|&left| kind == Kind::Rail && self.rail_points(&fresh) > left)
        {
            refusals.push(Refusal::new(Reason::RailCapacity).with(Detail::Count(left)));
        }
        if !fresh.is_empty() {
            refusals.extend(self.non_op_limit(party.side, &fresh));
            refusals.extend(
                (Stage::of(self.position.phase()) == Stage::Reaction)
                    .then(|| self.reaction_limit(party.side, &fresh))
                    .flatten(),
            );
        }
        if refusals.is_empty() { Ok(party) } else { Err(refusals) }
    }

    /// The kind that a move is remembered as.
    pub(super) fn remembered(self, kind: Kind) -> Kind {
        Kind::of_stage(Stage::of(self.position.phase())).filter(|_| kind == Kind::Overrun).unwrap_or(kind)
    }

    fn has_moved(self, id: UnitId, kind: Kind) -> Option<Reason> {
        let conduct = self.history.of(id);
        match conduct.moving {
            _ if conduct.done || self.history.clock.over => Some(Reason::AlreadyMoved),
            _ if conduct.spent => Some(Reason::MovedThisTurn),
            Some((begun, _)) if begun != self.remembered(kind) => Some(Reason::OtherKind),
            _ => None,
        }
    }

    pub(super) fn rail_points(self, units: &[UnitId]) -> u32 {
        units.iter().map(|&id| self.position.unit(id).rail_points()).sum()
    }

    /// The rail capacity that a side has left this turn; `None` if it has no limit.
    pub fn rail_left(self, side: Side) -> Option<u32> {
        let (rail, full) = (&self.position.rules().rail, self.schedule.rail_capacity[side.index()]?);
        let wintry = side == Side::Axis && rail.winter.has(self.position.sky().weather);
        Some(
            if wintry { rail.axis_winter_capacity.of_count(full) } else { full }
                .saturating_sub(self.history.clock.rail_used[side.index()]),
        )
    }

    /// Whether a unit has any step left to take in this phase.
    pub fn can_move(self, id: UnitId) -> bool {
        let (unit, map) = (self.position.unit(id), self.position.map());
        let mut parties = Kind::candidates(unit.class, self.position.phase())
            .into_iter()
            .filter_map(|kind| self.party(&[id], kind).ok());
        parties.any(|party| map.neighbours(party.start).any(|(_, to)| party.judge(&[to]).is_legal()))
    }

    /// The defenders of an overrun that have yet to retreat.
    pub fn retreating(self) -> Vec<UnitId> {
        self.history.retreating.iter().copied().collect()
    }
}
