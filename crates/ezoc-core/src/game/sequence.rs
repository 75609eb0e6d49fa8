//! The sequence of play: ending a phase, clearing up a turn, and opening the next.

use super::table::Play;
use super::{Denial, Denied, Roll, View};
use crate::supply::Lines;
use crate::{Change, Forecast, Hex, Mark, Named, Outlook, Phase, Side, Stage, Status, UnitId, Weather};

impl View<'_> {
    /// The hexes that hold too much, each with one of its units.
    pub fn overstacked(self) -> Vec<(UnitId, Hex)> {
        let position = self.position;
        let tops = position
            .units()
            .filter_map(|(id, unit)| Some((id, unit.side, unit.hex?)))
            .filter(|&(id, _, hex)| position.stack(hex).next() == Some(id));
        tops.filter(|&(_, side, hex)| position.stacking(hex, side) > *position.rules().stacking.limit)
            .map(|(id, _, hex)| (id, hex))
            .collect()
    }

    /// The hexes under a declared attack whose attackers have all gone, while it can still be withdrawn.
    pub fn abandoned_attacks(self) -> Vec<Hex> {
        let (position, phase) = (self.position, self.position.phase());
        let declaring = matches!(phase, Phase::AxisMovement | Phase::SovietMotorized);
        let attacked =
            |&hex: &Hex| position.map().neighbours(hex).any(|(_, next)| position.is_held_by(next, phase.side()));
        if declaring { position.marked(Mark::Defender).filter(|hex| !attacked(hex)).collect() } else { Vec::new() }
    }

    /// Whether the side in play can move, activate, declare an attack or fight.
    fn anyone_can_act(self) -> bool {
        let (position, phase) = (self.position, self.position.phase());
        let attacks = || position.marked(Mark::Defender).next().is_some();
        let declares = matches!(phase, Phase::AxisMovement | Phase::SovietMotorized);
        let in_contact =
            |hex: Hex| position.map().neighbours(hex).any(|(_, next)| position.is_held_by(next, phase.side().enemy()));
        let mut units = position.deployed(phase.side());
        match Stage::of(phase) {
            Stage::Combat => attacks(),
            Stage::Reaction if !attacks() => false,
            _ => units.any(|(id, _, hex)| {
                (declares && in_contact(hex)) || self.can_move(id) || self.activation_denied(&[id]).is_none()
            }),
        }
    }
}

impl Play<'_> {
    /// Ends the phase, and passes those after it in which nobody can act, for one turn at most.
    pub fn next(&mut self) -> Result<(), Denied> {
        if let Some(&(id, hex)) = self.table.view().overstacked().first() {
            self.insist(false, Denial::Overstacked.about(id, hex))?;
        }
        for _ in Phase::ALL {
            self.end_phase();
            match Phase::ALL.get(self.position().phase().index() + 1) {
                Some(&phase) => self.change(Change::Phase(phase)),
                None => self.end_turn(),
            }
            if self.clock().over || self.table.view().anyone_can_act() {
                break;
            }
        }
        Ok(())
    }

    fn ids(&self) -> Vec<UnitId> {
        self.position().units().map(|(id, _)| id).collect()
    }

    fn end_phase(&mut self) {
        let phase = self.position().phase();
        let rest = [Stage::Movement, Stage::Motorized].iter().position(|&stage| stage == Stage::of(phase));
        for id in self.ids() {
            let unit = self.position().unit(id);
            let (hex, craft) = (unit.hex, !unit.class.is_ground());
            let rest = rest.filter(|_| unit.side == phase.side() && unit.status.has(Status::Overrun));
            self.change(Change::Began(id, hex));
            self.conduct(id, |conduct| {
                conduct.spent |= conduct.moving.take().is_some() && craft;
                conduct.done = false;
                rest.into_iter().for_each(|stage| conduct.rested[stage] = true);
            });
            if self.table.history.of(id).rested == [true; 2] {
                self.mark(id, Status::Overrun, false);
            }
        }
        if Stage::of(phase) == Stage::Combat {
            self.position()
                .marked(Mark::Defender)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|hex| self.change(Change::Mark(hex, Mark::Defender, false)));
        }
    }

    fn end_turn(&mut self) {
        for id in self.ids() {
            let unit = self.position().unit(id);
            let recovery =
                (unit.is_hq() && unit.hex.is_some() && unit.status.has(Status::NonOp)).then_some(unit.recovery);
            if unit.status.has(Status::Activated) {
                self.mark(id, Status::Activated, false);
            }
            if recovery.is_some_and(|recovery| u16::from(self.roll(|die| Roll::Recovery(id, die))) <= recovery) {
                self.mark(id, Status::NonOp, false);
            }
            self.conduct(id, |conduct| conduct.spent = false);
        }
        let turn = self.clock().turn;
        if self.table.schedule.last_turn.is_some_and(|last| turn >= last) {
            return self.set_clock(|clock| clock.over = true);
        }
        let (before, (outlook, frost_held)) = (self.position().sky(), self.weather_of(turn.saturating_add(1)));
        self.set_clock(|clock| {
            (clock.turn, clock.rail_used, clock.entered, clock.frost_held) =
                (turn.saturating_add(1), [0; 2], None, frost_held)
        });
        self.change(Change::Sky(before.then(outlook)));
        Side::ALL.iter().for_each(|&side| self.trace_supply(side));
        self.reinforce();
        self.change(Change::Phase(Phase::AxisMovement));
    }

    /// The turn's weather, and whether it stands for a Frost that was rolled.
    fn weather_of(&mut self, turn: u32) -> (Outlook, bool) {
        let (now, clock) = (self.position().sky().weather, self.clock());
        let rolled = match (clock.entered, self.table.schedule.forecast(turn).cloned()) {
            (Some(entered), Some(Forecast::Rolled(_))) => entered,
            (Some(outlook), _) | (None, Some(Forecast::Fixed(outlook))) => return (outlook, false),
            (None, Some(Forecast::Rolled(table))) => table[usize::from(self.roll(Roll::Weather)) - 1],
            (None, None) => return ((now, false), false),
        };
        let held = rolled.0 == Weather::Frost && matches!(now, Weather::Snow | Weather::Arctic) && !clock.frost_held;
        ((if held { now } else { rolled.0 }, rolled.1), held)
    }

    fn trace_supply(&mut self, side: Side) {
        let Some(lines) = Lines::new(self.position(), side) else { return };
        let ground_units = self.position().deployed(side).filter(|(_, unit, _)| unit.class.is_ground());
        let changes = ground_units.flat_map(|(id, unit, hex)| {
            let (cut, was_cut) =
                (!lines.serve(hex), unit.status.has(Status::EmergencySupply) || unit.status.has(Status::OutOfSupply));
            let wanted = [(Status::EmergencySupply, cut && !was_cut), (Status::OutOfSupply, cut && was_cut)];
            wanted
                .into_iter()
                .filter(|&(status, on)| unit.status.has(status) != on)
                .map(move |(status, on)| Change::Status(id, status, on))
        });
        changes.collect::<Vec<_>>().into_iter().for_each(|change| self.change(change));
    }

    /// A reinforcement whose hex the enemy holds waits for a turn when it is free.
    fn reinforce(&mut self) {
        for arrival in &self.table.schedule.arrivals {
            let due = arrival.turn <= self.clock().turn && !self.table.history.of(arrival.unit).arrived;
            if due && self.go(&[arrival.unit], &[arrival.hex]).is_ok() {
                self.change(Change::Began(arrival.unit, Some(arrival.hex)));
                self.conduct(arrival.unit, |conduct| conduct.arrived = true);
            }
        }
    }
}
