//! The sequence of play: ending a phase, clearing up a turn, and opening the next.

use enumset::EnumSet;

use super::play::Play;
use super::{Clock, Denial, Denied, Foresight, GameState, Roll, UnitHistory};
use crate::{Change, Forecast, Hex, Mark, Named, Outlook, Phase, Side, Stage, Status, UnitId, Weather};

/// The weather of a new turn.
struct ComingWeather {
    outlook: Outlook,
    /// It stands for a Frost that was rolled.
    frost_held: bool,
}

impl GameState {
    /// The hexes under a declared attack whose attackers have all gone, while it can still be withdrawn.
    pub fn abandoned_attacks(&self) -> Vec<Hex> {
        let phase = self.position.phase();
        if !phase.declares_attacks() {
            return Vec::new();
        }
        self.position.marked(Mark::Defender).filter(|&hex| !self.position.is_next_to(hex, phase.side())).collect()
    }

    /// Whether the side in play can move, activate, declare an attack or fight.
    fn anyone_can_act(&self) -> bool {
        let position = &self.position;
        let phase = position.phase();
        let attacks_declared = || position.marked(Mark::Defender).next().is_some();
        let can_attack = |hex: Hex| phase.declares_attacks() && position.is_next_to(hex, phase.side().enemy());
        match Stage::of(phase) {
            Stage::Combat => attacks_declared(),
            Stage::Reaction if !attacks_declared() => false,
            _ => position
                .deployed(phase.side())
                .any(|(id, _, hex)| can_attack(hex) || self.can_move(id) || self.activation_denied(&[id]).is_none()),
        }
    }

    /// Whether the next turn's weather waits on a die.
    pub fn weather_is_to_be_rolled(&self) -> bool {
        let forecast = self.schedule.forecast(self.clock.turn.saturating_add(1));
        self.clock.entered.is_none() && matches!(forecast, Some(Forecast::Rolled(_)))
    }
}

impl Play<'_> {
    /// Ends the phase, and passes those after it in which nobody can act, for one turn at most.
    pub fn next(&mut self) -> Result<(), Denied> {
        if let Some(&(id, hex)) = self.state.overstacked().first() {
            self.require(false, Denial::Overstacked.about(id, hex))?;
        }
        for _ in Phase::ALL {
            self.pass_phase((!self.state.is_last_turn()).then_some(Foresight::AS_PLAYED));
            if self.state.clock.over || self.state.anyone_can_act() {
                break;
            }
        }
        Ok(())
    }

    /// Ends a phase and begins the next. With no `next_turn`, the game ends with this turn.
    pub fn pass_phase(&mut self, next_turn: Option<Foresight>) {
        self.end_phase();
        if let Some(phase) = self.position().phase().next_in_turn() {
            return self.change(Change::Phase(phase));
        }
        self.end_turn();
        match next_turn {
            Some(foresight) => self.begin_turn(foresight),
            None => self.set_clock(Clock { over: true, ..self.state.clock }),
        }
    }

    fn ids(&self) -> Vec<UnitId> {
        self.position().units().map(|(id, _)| id).collect()
    }

    fn end_phase(&mut self) {
        for id in self.ids() {
            self.end_phase_of(id);
        }
        if Stage::of(self.position().phase()) == Stage::Combat {
            for hex in Vec::from_iter(self.position().marked(Mark::Defender)) {
                self.change(Change::Mark(hex, Mark::Defender, false));
            }
        }
    }

    fn end_phase_of(&mut self, id: UnitId) {
        let phase = self.position().phase();
        let unit = self.position().unit(id);
        let rests = unit.side == phase.side() && unit.status.contains(Status::Overrun);
        let is_released = unit.status.contains(Status::Garrison) && self.is_garrison_released(id);
        if unit.began != unit.hex {
            self.change(Change::Began(id, unit.hex));
        }
        if is_released {
            self.mark(id, Status::Garrison, false);
        }
        let before = self.state.history_of(id);
        let after = UnitHistory {
            moving: None,
            done: false,
            moved_this_turn: before.moved_this_turn || (before.moving.is_some() && self.state.moves_once_a_turn(id)),
            rested_in_movement: before.rested_in_movement || (rests && Stage::of(phase) == Stage::Movement),
            rested_in_motorized: before.rested_in_motorized || (rests && Stage::of(phase) == Stage::Motorized),
            ..before
        };
        self.remember(id, after);
        if after.rested_in_movement && after.rested_in_motorized {
            self.mark(id, Status::Overrun, false);
        }
    }

    fn is_garrison_released(&self, id: UnitId) -> bool {
        let position = self.position();
        let unit = position.unit(id);
        let is_engaged = |hex: Hex| position.has(hex, Mark::Defender) || position.in_zone_of(hex, unit.side.enemy());
        *position.rules().movement.garrisons_released && unit.hex.is_some_and(is_engaged)
    }

    fn lift_markers_of_the_turn(&mut self) {
        if *self.position().rules().interdiction.lapses {
            for hex in Vec::from_iter(self.position().air_markers().keys().copied()) {
                self.change(Change::Interdiction(hex, 0));
            }
        }
        for mark in Side::ALL.iter().map(|&side| Mark::attack_supply(side)) {
            for hex in Vec::from_iter(self.position().marked(mark)) {
                self.change(Change::Mark(hex, mark, false));
            }
        }
    }

    /// Markers lapse, and non-op HQs roll to recover.
    fn end_turn(&mut self) {
        self.lift_markers_of_the_turn();
        let lapsing = *self.position().rules().movement.lapse_with_turn | EnumSet::only(Status::Activated);
        for id in self.ids() {
            let unit = self.position().unit(id);
            let is_non_op = unit.is_hq() && unit.hex.is_some() && unit.status.contains(Status::NonOp);
            let recovery = unit.recovery;
            for status in unit.status & lapsing {
                self.mark(id, status, false);
            }
            if is_non_op && self.roll(|die| Roll::Recovery(id, die)).is_some_and(|die| u16::from(die) <= recovery) {
                self.mark(id, Status::NonOp, false);
            }
            self.remember(id, UnitHistory { moved_this_turn: false, ..self.state.history_of(id) });
        }
    }

    fn begin_turn(&mut self, foresight: Foresight) {
        let turn = self.state.clock.turn.saturating_add(1);
        let coming = match foresight.weather {
            Some(outlook) => ComingWeather { outlook, frost_held: false },
            None => self.weather_of(turn),
        };
        self.set_clock(Clock { turn, frost_held: coming.frost_held, over: self.state.clock.over, ..Clock::default() });
        self.change(Change::TurnWeather(self.position().turn_weather().then(coming.outlook)));
        if foresight.supplies_and_reinforces {
            for &side in Side::ALL {
                self.trace_supply(side);
            }
            self.reinforce();
        }
        self.change(Change::Phase(Phase::AxisMovement));
    }

    /// With no forecast, or no die for it, the weather stays and a Storm ends.
    fn weather_of(&mut self, turn: u32) -> ComingWeather {
        let now = self.position().weather();
        let clock = self.state.clock;
        let certain = |outlook: Outlook| ComingWeather { outlook, frost_held: false };
        let rolled = match (clock.entered, self.state.schedule.forecast(turn).cloned()) {
            (Some(entered), Some(Forecast::Rolled(_))) => entered,
            (Some(outlook), _) | (None, Some(Forecast::Fixed(outlook))) => return certain(outlook),
            (None, Some(Forecast::Rolled(table))) if let Some(die) = self.roll(Roll::Weather) => {
                table[usize::from(die) - 1]
            }
            (None, _) => return certain(Outlook::calm(now)),
        };
        let is_winter = matches!(now, Weather::Snow | Weather::Arctic);
        let frost_held = rolled.weather == Weather::Frost && is_winter && !clock.frost_held;
        let weather = if frost_held { now } else { rolled.weather };
        ComingWeather { outlook: Outlook { weather, ..rolled }, frost_held }
    }

    /// A reinforcement whose hex the enemy holds waits for a turn when it is free.
    fn reinforce(&mut self) {
        let schedule = self.state.schedule.clone();
        for arrival in &schedule.arrivals {
            let is_due = arrival.turn <= self.state.clock.turn && !self.state.history_of(arrival.unit).arrived;
            if is_due && self.go(&[arrival.unit], &[arrival.hex]).is_ok() {
                self.note_arrival(arrival.unit);
            }
        }
    }
}
