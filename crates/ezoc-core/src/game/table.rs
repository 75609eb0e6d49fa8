//! A game being played: applies effects, and takes a refused action back whole.

use std::mem::replace;

use super::{Action, Clock, Conduct, Denial, Denied, History, Outcome, Roll, View};
use crate::{Change, Clash, Hex, Position, Schedule, Status, UnitId};

/// The smallest change to a game. Applying one returns the effect that reverts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Board(Change),
    Conduct(UnitId, Conduct),
    Clock(Clock),
}

/// A game, to change.
pub struct Table<'a> {
    pub position: &'a mut Position,
    pub schedule: &'a Schedule,
    pub history: &'a mut History,
}

impl<'a> Table<'a> {
    pub fn view(&self) -> View<'_> {
        View { position: self.position, schedule: self.schedule, history: self.history }
    }

    pub fn apply(&mut self, effect: Effect) -> Result<Effect, Clash> {
        Ok(match effect {
            Effect::Board(change) => Effect::Board(self.position.apply(change)?),
            Effect::Conduct(id, conduct) => {
                if conduct.retreating {
                    self.history.retreating.insert(id)
                } else {
                    self.history.retreating.remove(&id)
                };
                Effect::Conduct(id, replace(&mut self.history.conduct[id.index()], conduct))
            }
            Effect::Clock(clock) => Effect::Clock(replace(&mut self.history.clock, clock)),
        })
    }

    /// Takes back the last action, given what its effects returned.
    pub fn revert(&mut self, reverts: &[Effect]) {
        for &effect in reverts.iter().rev() {
            // Each returns to a position that was valid, so none can clash.
            let _ = self.apply(effect);
        }
    }

    /// Judges an action and carries it out. With `force`, the players' word overrides any rule that can be
    /// overridden. `die` gives rolls from 1 to 10. A refused action changes nothing.
    pub fn play(self, action: &Action, force: bool, die: &'a mut dyn FnMut() -> u8) -> Result<Outcome, Denied> {
        let mut play = Play { table: self, outcome: Outcome::default(), force, die };
        match play.act(action) {
            Ok(()) => Ok(play.outcome),
            Err(denied) => {
                play.table.revert(&play.outcome.reverts);
                Err(denied)
            }
        }
    }
}

/// One action under way.
pub(super) struct Play<'a> {
    pub table: Table<'a>,
    pub outcome: Outcome,
    force: bool,
    die: &'a mut dyn FnMut() -> u8,
}

impl Play<'_> {
    fn act(&mut self, action: &Action) -> Result<(), Denied> {
        self.insist(!self.clock().over, Denial::GameOver)?;
        let retreating = self.table.view().retreating();
        match (action, retreating.first()) {
            (Action::Retreat { units, path }, Some(_)) => self.retreat_overrun(units, path),
            (_, Some(&id)) => Err(Denial::RetreatFirst.about(id, self.position().unit(id).hex)),
            (Action::Move { units, kind, path, resolve, first_losses }, _) => {
                self.travel(units, *kind, path, *resolve, first_losses)
            }
            (Action::Next, _) => self.next(),
            (other, _) => self.record(other),
        }
    }

    pub fn position(&self) -> &Position {
        self.table.position
    }

    pub fn clock(&self) -> Clock {
        self.table.history.clock
    }

    /// A rule that the players may override.
    pub fn insist(&mut self, holds: bool, denied: impl Into<Denied>) -> Result<(), Denied> {
        self.outcome.forced |= !holds;
        if holds || self.force { Ok(()) } else { Err(denied.into()) }
    }

    pub fn roll(&mut self, what_for: impl FnOnce(u8) -> Roll) -> u8 {
        let die = (self.die)().clamp(1, 10);
        self.outcome.rolls.push(what_for(die));
        die
    }

    fn attempt(&mut self, effect: Effect) -> Result<(), Clash> {
        let revert = self.table.apply(effect)?;
        if revert != effect {
            self.outcome.effects.push(effect);
            self.outcome.reverts.push(revert);
        }
        Ok(())
    }

    /// Makes a change that puts no unit in a hex, and so cannot clash.
    pub fn change(&mut self, change: Change) {
        let _ = self.attempt(Effect::Board(change));
    }

    pub fn conduct(&mut self, id: UnitId, change: impl FnOnce(&mut Conduct)) {
        let mut conduct = self.table.history.of(id);
        change(&mut conduct);
        let _ = self.attempt(Effect::Conduct(id, conduct));
    }

    pub fn set_clock(&mut self, change: impl FnOnce(&mut Clock)) {
        let mut clock = self.clock();
        change(&mut clock);
        let _ = self.attempt(Effect::Clock(clock));
    }

    pub fn mark(&mut self, id: UnitId, status: Status, on: bool) {
        self.change(Change::Status(id, status, on));
        if status == Status::Overrun {
            self.conduct(id, |conduct| conduct.rested = [false; 2]);
        }
    }

    pub fn hex_of(&self, id: UnitId) -> Result<Hex, Denied> {
        self.position().unit(id).hex.ok_or(Denial::OffMap.about(id, None))
    }

    /// Takes units to the end of a path. Enemy supply trucks along it are lost.
    pub fn go(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        for (&id, &end) in units.iter().zip(path.last().into_iter().cycle()) {
            let (position, enemy) = (self.position(), self.position().unit(id).side.enemy());
            if position.is_held_by(end, enemy) {
                return Err(Denial::EnemyThere.about(id, end));
            }
            let trucks = path
                .iter()
                .flat_map(|&hex| position.stack(hex))
                .filter(|&other| position.unit(other).side == enemy && !position.unit(other).blocks());
            trucks.collect::<Vec<_>>().into_iter().for_each(|truck| self.eliminate(truck));
            self.attempt(Effect::Board(Change::Place(id, Some(end)))).map_err(|_| Denial::EnemyThere.about(id, end))?;
        }
        Ok(())
    }

    pub fn eliminate(&mut self, id: UnitId) {
        self.change(Change::Place(id, None));
    }

    pub fn lose_step(&mut self, id: UnitId) {
        match self.position().unit(id) {
            unit if unit.steps_left() > 1 => self.change(Change::Losses(id, unit.losses + 1)),
            _ => self.eliminate(id),
        }
    }
}
