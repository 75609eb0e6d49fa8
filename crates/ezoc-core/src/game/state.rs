//! The position, the schedule and the history, which change together.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::replace;
use std::sync::Arc;

use super::{Assault, Clock, Effect, Outcome, UnitHistory};
use crate::{Change, Clash, Position, Schedule, Unit, UnitId};

/// A game at one moment, or a bare position, which leaves the limits of a turn aside.
#[derive(Clone, Debug)]
pub struct GameState {
    pub(super) position: Position,
    pub(super) schedule: Arc<Schedule>,
    pub(super) clock: Clock,
    pub(super) histories: Vec<UnitHistory>,
    /// The units whose history says so, kept apart as every move asks.
    retreating: BTreeSet<UnitId>,
    is_game: bool,
}

impl GameState {
    /// A game in which nothing has happened yet.
    pub fn game(position: Position, schedule: Schedule) -> Self {
        Self { is_game: true, ..Self::bare(position, schedule) }
    }

    /// A position with no past: no limit of the turn binds its units, and every phase is one of this turn.
    pub fn bare(position: Position, schedule: Schedule) -> Self {
        Self {
            clock: Clock { turn: schedule.first_turn, ..Clock::default() },
            histories: vec![UnitHistory::default(); position.units().count()],
            retreating: BTreeSet::new(),
            schedule: Arc::new(schedule),
            position,
            is_game: false,
        }
    }

    /// The same game on an [excerpt](Position::excerpt) of its position.
    #[must_use]
    pub fn excerpt(&self, is_kept: impl Fn(&Unit) -> bool) -> Self {
        Self {
            position: self.position.excerpt(is_kept),
            schedule: self.schedule.clone(),
            clock: self.clock,
            histories: self.histories.clone(),
            retreating: self.retreating.clone(),
            is_game: self.is_game,
        }
    }

    /// The units whose counter or history is not as it was; `None` if anything else has changed,
    /// other than the clock and whether it is a game.
    pub(crate) fn units_changed_since(&self, earlier: &Self) -> Option<Vec<UnitId>> {
        let is_same_game = Arc::ptr_eq(&self.schedule, &earlier.schedule)
            && self.retreating == earlier.retreating
            && self.position.is_same_but_for_units(&earlier.position);
        let has_changed = |&(id, unit): &(UnitId, &Unit)| {
            unit != earlier.position.unit(id) || self.history_of(id) != earlier.history_of(id)
        };
        is_same_game.then(|| self.position.units().filter(has_changed).map(|(id, _)| id).collect())
    }

    pub fn is_game(&self) -> bool {
        self.is_game
    }

    /// Puts the limits of the turn in force, or leaves them aside.
    pub fn treat_as_game(&mut self, is_game: bool) {
        self.is_game = is_game;
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// For changes that are no action of the game, such as a supposition. No unit may be added.
    pub fn position_mut(&mut self) -> &mut Position {
        &mut self.position
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The schedule of a scenario that would begin now.
    pub fn schedule_from_now(&self) -> Schedule {
        let mut schedule = Schedule { first_turn: self.clock.turn, ..Schedule::clone(&self.schedule) };
        schedule.arrivals.retain(|arrival| !self.history_of(arrival.unit).arrived);
        schedule
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// How many turns there are still to play, this one included.
    pub fn turns_left(&self) -> Option<u32> {
        Some(self.schedule.last_turn?.saturating_add(1).saturating_sub(self.clock.turn))
    }

    pub fn is_last_turn(&self) -> bool {
        self.turns_left().is_some_and(|left| left <= 1)
    }

    pub fn history_of(&self, unit: UnitId) -> UnitHistory {
        self.histories[unit.index()]
    }

    /// The defenders of an overrun that have yet to retreat.
    pub fn retreating(&self) -> &BTreeSet<UnitId> {
        &self.retreating
    }

    pub(super) fn set_history(&mut self, unit: UnitId, history: UnitHistory) -> UnitHistory {
        if history.retreating {
            self.retreating.insert(unit);
        } else {
            self.retreating.remove(&unit);
        }
        replace(&mut self.histories[unit.index()], history)
    }

    /// Returns the effect that reverts this one.
    pub(super) fn apply(&mut self, effect: Effect) -> Result<Effect, Clash> {
        Ok(match effect {
            Effect::Board(change) => Effect::Board(self.position.apply(change)?),
            Effect::Unit(unit, history) => Effect::Unit(unit, self.set_history(unit, history)),
            Effect::Clock(clock) => Effect::Clock(replace(&mut self.clock, clock)),
        })
    }

    /// Takes back the last action.
    pub fn revert(&mut self, outcome: &Outcome) {
        for &effect in outcome.reverts.iter().rev() {
            // Each returns to a position that was valid, so none can clash.
            let _ = self.apply(effect);
        }
        if let Some(replaced) = &outcome.replaced {
            self.reinstate(replaced);
        }
    }

    /// Applies the effects that a record gives for an action, and judges nothing. Units are put down last, so
    /// it does not matter who is listed first. A clash changes nothing.
    pub fn replay(&mut self, effects: &[Effect], assault: Option<Assault>) -> Result<Outcome, Clash> {
        let mut ordered = Vec::with_capacity(effects.len() + 1);
        let mut destinations = BTreeMap::new();
        for &effect in effects {
            if let Effect::Board(Change::Place(unit, hex)) = effect {
                destinations.insert(unit, hex);
                ordered.push(Effect::Board(Change::Place(unit, None)));
            } else {
                ordered.push(effect);
            }
        }
        ordered.extend(destinations.into_iter().map(|(unit, hex)| Effect::Board(Change::Place(unit, hex))));

        let mut outcome = Outcome { effects: ordered, assault, ..Outcome::default() };
        for &effect in &outcome.effects {
            match self.apply(effect) {
                Ok(revert) => outcome.reverts.push(revert),
                Err(clash) => {
                    self.revert(&outcome);
                    return Err(clash);
                }
            }
        }
        Ok(outcome)
    }
}
