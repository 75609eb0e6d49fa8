//! One action under way: it gathers its effects, so that a denial can take them all back.

use super::{Action, Clock, Denial, Denied, Effect, GameState, Outcome, Roll, UnitHistory};
use crate::{Change, Clash, Hex, Mark, Position, Side, Status, UnitId};

impl GameState {
    /// Judges an action and carries it out. With `force`, the players' word overrides any rule that can be
    /// overridden. `die` gives rolls from 1 to 10. A denied action changes nothing.
    pub fn play(&mut self, action: &Action, force: bool, die: &mut dyn FnMut() -> u8) -> Result<Outcome, Denied> {
        let mut play = Play { state: self, outcome: Outcome::default(), force, die: Some(die) };
        match play.act(action) {
            Ok(()) => Ok(play.outcome),
            Err(denied) => {
                play.state.revert(&play.outcome);
                Err(denied)
            }
        }
    }
}

pub(super) struct Play<'a> {
    pub state: &'a mut GameState,
    pub outcome: Outcome,
    force: bool,
    die: Option<&'a mut dyn FnMut() -> u8>,
}

impl<'a> Play<'a> {
    /// For looking ahead, and for following a game played elsewhere.
    pub fn without_dice(state: &'a mut GameState) -> Self {
        Self { state, outcome: Outcome::default(), force: false, die: None }
    }

    fn act(&mut self, action: &Action) -> Result<(), Denied> {
        // These change nothing, so they may come at any time.
        match action {
            Action::Roll => self.roll(Roll::Free),
            Action::Note => None,
            _ => return self.change_game(action),
        };
        Ok(())
    }

    fn change_game(&mut self, action: &Action) -> Result<(), Denied> {
        self.require(!self.state.clock.over, Denial::GameOver)?;
        if let Some(&id) = self.state.retreating().first() {
            return match action {
                Action::Retreat { units, path } => self.retreat_from_overrun(units, path),
                _ => Err(Denial::RetreatFirst.about(id, self.position().unit(id).hex)),
            };
        }
        match action {
            Action::Move { units, kind, path, resolve, first_losses } => {
                self.travel(units, *kind, path, *resolve, first_losses)
            }
            Action::Retreat { units, path } => self.retreat(units, path),
            Action::Advance { units, path } => self.advance(units, path),
            Action::Lose { units, steps } => units.iter().try_for_each(|&id| self.lose(id, *steps)),
            Action::Activate(units) => self.activate(units),
            Action::Restore { units, steps, hex } => units.iter().try_for_each(|&id| self.restore(id, *steps, *hex)),
            Action::Spend(id) => self.spend_attack_supply(*id),
            Action::Amend(amendment) => self.amend(amendment),
            Action::Roll | Action::Note => Ok(()),
            Action::Mark(hexes, mark, on) => self.mark_hexes(hexes, *mark, *on),
            Action::Bridge(sides, bridge, on) => sides.iter().try_for_each(|&side| self.mark_side(side, *bridge, *on)),
            Action::Interdict(hex, level) => {
                self.change(Change::Interdiction(*hex, *level));
                Ok(())
            }
            Action::Status(units, status, on) => units.iter().try_for_each(|&id| self.set_status(id, *status, *on)),
            Action::Place(units, hex) => self.place(units, *hex),
            Action::Weather { outlook, next_turn: true } => self.enter_weather(*outlook),
            Action::Weather { outlook, next_turn: false } => self.change_weather(*outlook),
            Action::Next => self.next(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.state.position
    }

    /// A rule that the players may override.
    pub fn require(&mut self, holds: bool, denied: impl Into<Denied>) -> Result<(), Denied> {
        self.outcome.forced |= !holds;
        if holds || self.force { Ok(()) } else { Err(denied.into()) }
    }

    /// `None` where no die is rolled.
    pub fn roll(&mut self, what_for: impl FnOnce(u8) -> Roll) -> Option<u8> {
        let die = self.die.as_mut()?().clamp(1, 10);
        self.outcome.rolls.push(what_for(die));
        Some(die)
    }

    fn attempt(&mut self, effect: Effect) -> Result<(), Clash> {
        let revert = self.state.apply(effect)?;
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

    pub fn remember(&mut self, id: UnitId, history: UnitHistory) {
        if history != self.state.history_of(id) {
            let _ = self.attempt(Effect::Unit(id, history));
        }
    }

    pub fn set_clock(&mut self, clock: Clock) {
        let _ = self.attempt(Effect::Clock(clock));
    }

    pub fn mark(&mut self, id: UnitId, status: Status, on: bool) {
        self.change(Change::Status(id, status, on));
        if status == Status::Overrun {
            let history = self.state.history_of(id);
            self.remember(id, UnitHistory { rested_in_movement: false, rested_in_motorized: false, ..history });
        }
    }

    pub fn hex_of(&self, id: UnitId) -> Result<Hex, Denied> {
        self.position().unit(id).hex.ok_or(Denial::OffMap.about(id, None))
    }

    /// Takes units to the end of a path. Enemy supply trucks along it are lost.
    pub fn go(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        let Some(&end) = path.last() else { return Ok(()) };
        for &id in units {
            let position = self.position();
            let enemy = position.unit(id).side.enemy();
            let denied = Denial::EnemyThere.about(id, end);
            if position.is_held_by(end, enemy) {
                return Err(denied);
            }
            let met = path.iter().flat_map(|&hex| position.stack(hex));
            let trucks: Vec<_> =
                met.filter(|&other| position.unit(other).side == enemy && !position.unit(other).blocks()).collect();
            for truck in trucks {
                self.eliminate(truck);
            }
            self.attempt(Effect::Board(Change::Place(id, Some(end)))).map_err(|_| denied)?;
            self.take_cities(id, path);
        }
        Ok(())
    }

    /// A city that is a source belongs to the last side whose combat unit came through it.
    pub fn take_cities(&mut self, id: UnitId, path: &[Hex]) {
        let unit = self.position().unit(id);
        let is_captured = unit.side == Side::Axis;
        let cities = path.iter().copied().filter(|&hex| unit.blocks() && self.position().has(hex, Mark::CitySource));
        for hex in Vec::from_iter(cities) {
            self.change(Change::Mark(hex, Mark::CapturedCity, is_captured));
        }
    }

    /// Takes a unit that has just been put down as having begun the phase there.
    pub fn note_arrival(&mut self, id: UnitId) {
        self.change(Change::Began(id, self.position().unit(id).hex));
        self.remember(id, UnitHistory { arrived: true, ..self.state.history_of(id) });
    }

    pub fn eliminate(&mut self, id: UnitId) {
        self.change(Change::Place(id, None));
    }

    pub fn lose_step(&mut self, id: UnitId) {
        let unit = self.position().unit(id);
        if unit.steps_left() > 1 {
            self.change(Change::Losses(id, unit.losses + 1));
        } else {
            self.eliminate(id);
        }
    }
}
