//! What the players decide on their own cards and tell the referee: combat, markers, weather and overrides.

use super::table::Play;
use super::{Action, Denial, Denied};
use crate::{Bridge, Change, Forecast, Hex, Hexside, Link, Mark, Outlook, Phase, Sky, Stage, Status, UnitId};

impl Play<'_> {
    pub fn record(&mut self, action: &Action) -> Result<(), Denied> {
        match action {
            Action::Retreat { units, path } => self.after_combat(units, path),
            Action::Advance { units, path } => {
                let first = path.first().copied();
                let attackers = units.iter().all(|&id| self.position().unit(id).side == self.position().phase().side());
                self.insist(
                    attackers && first.is_some_and(|hex| self.position().has(hex, Mark::Defender)),
                    Denial::BadAdvance.about(None, first),
                )?;
                self.after_combat(units, path)
            }
            Action::Lose { units, steps } => units.iter().try_for_each(|&id| self.lose(id, *steps)),
            Action::Activate(units) => {
                if let Some(denied) = self.table.view().activation_denied(units) {
                    self.insist(false, denied)?;
                }
                units.iter().for_each(|&id| self.mark(id, Status::Activated, true));
                Ok(())
            }
            Action::Mark(hexes, mark, on) => hexes.iter().try_for_each(|&hex| self.mark_hex(hex, *mark, *on)),
            Action::Bridge(sides, bridge, on) => sides.iter().try_for_each(|&side| self.mark_side(side, *bridge, *on)),
            Action::Interdict(hex, level) => {
                self.change(Change::Interdiction(*hex, *level));
                Ok(())
            }
            Action::Status(units, status, on) => units.iter().try_for_each(|&id| self.set_status(id, *status, *on)),
            Action::Place(units, hex) => {
                self.insist(false, Denial::NeedsReason)?;
                units.iter().for_each(|&id| self.eliminate(id));
                self.go(units, hex.as_slice())?;
                for &id in units {
                    self.change(Change::Began(id, *hex));
                    self.conduct(id, |conduct| conduct.arrived = true);
                }
                Ok(())
            }
            Action::Weather { outlook, next_turn } => self.enter_weather(*outlook, *next_turn),
            Action::Move { .. } | Action::Next => Ok(()),
        }
    }

    fn in_combat(&self, hex: Hex) -> bool {
        let position = self.position();
        Stage::of(position.phase()) == Stage::Combat
            && position.map().within(hex, 1).any(|near| position.has(near, Mark::Defender))
    }

    fn after_combat(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        for &id in units {
            let (from, unit) = (self.hex_of(id)?, self.position().unit(id));
            let (began, enemy) = (unit.began.unwrap_or(from), unit.side.enemy());
            self.insist(self.in_combat(began), Denial::NotInCombat.about(id, from))?;
            for (&from, &to) in [from].iter().chain(path).zip(path) {
                self.insist(self.position().map().direction(from, to).is_some(), Denial::BrokenPath.about(id, to))?;
                self.insist(!self.position().is_held_by(to, enemy), Denial::EnemyThere.about(id, to))?;
            }
        }
        self.go(units, path)
    }

    /// Losses come from combat, artillery and air support included, or from a hex that holds too much.
    fn lose(&mut self, id: UnitId, steps: Option<u8>) -> Result<(), Denied> {
        let (hex, position) = (self.hex_of(id)?, self.position());
        let overstacked = position.stacking(hex, position.unit(id).side) > *position.rules().stacking.limit;
        self.insist(overstacked || Stage::of(position.phase()) == Stage::Combat, Denial::NotInCombat.about(id, hex))?;
        match steps {
            Some(steps) => (0..steps).for_each(|_| self.lose_step(id)),
            None => self.eliminate(id),
        }
        Ok(())
    }

    fn mark_hex(&mut self, hex: Hex, mark: Mark, on: bool) -> Result<(), Denied> {
        let (position, phase) = (self.position(), self.position().phase());
        let around = || position.map().neighbours(hex);
        let (holds, denial) = match mark {
            Mark::Defender if !matches!(phase, Phase::AxisMovement | Phase::SovietMotorized) => {
                (false, Denial::AttackPhase)
            }
            Mark::Defender if on => {
                let attacked = position.is_held_by(hex, phase.side().enemy())
                    && around().any(|(_, next)| position.is_held_by(next, phase.side()));
                (attacked, Denial::NoAttack)
            }
            Mark::ConvertedRail if on => {
                (around().any(|(dir, _)| position.map().edge(hex, dir).links.has(Link::Rail)), Denial::NoTrack)
            }
            Mark::AxisSource | Mark::SovietSource => (false, Denial::NeedsReason),
            _ => (true, Denial::NeedsReason),
        };
        self.insist(holds, denial.about(None, hex))?;
        self.change(Change::Mark(hex, mark, on));
        Ok(())
    }

    fn mark_side(&mut self, side: Hexside, bridge: Bridge, on: bool) -> Result<(), Denied> {
        let ((a, b), map) = (side.hexes(), self.position().map());
        let edge = map.direction(a, b).map(|dir| map.edge(a, dir)).unwrap_or_default();
        self.insist(!on || edge.barrier.is_some(), Denial::NoRiver.about(None, a))?;
        self.insist(!on || bridge != Bridge::Blown || !edge.links.is_empty(), Denial::NoBridge.about(None, a))?;
        self.change(Change::Bridge(side, bridge, on));
        Ok(())
    }

    /// Markers that the referee keeps itself can be changed only with a reason.
    fn set_status(&mut self, id: UnitId, status: Status, on: bool) -> Result<(), Denied> {
        let unit = self.position().unit(id);
        let refereed = match status {
            Status::EmergencySupply | Status::OutOfSupply => {
                unit.class.is_ground() && self.position().marked(Mark::source(unit.side)).next().is_some()
            }
            Status::Overrun | Status::Activated | Status::NonOp => true,
            Status::Garrison | Status::DoNotMove | Status::FuelShortage => false,
        };
        self.insist(!refereed, Denial::NeedsReason.about(id, None))?;
        self.mark(id, status, on);
        Ok(())
    }

    fn enter_weather(&mut self, outlook @ (weather, storm): Outlook, next_turn: bool) -> Result<(), Denied> {
        if next_turn {
            let fixed_otherwise = matches!(self.table.schedule.forecast(self.clock().turn.saturating_add(1)), Some(Forecast::Fixed(fixed)) if *fixed != outlook);
            self.insist(!fixed_otherwise, Denial::WeatherFixed)?;
            self.set_clock(|clock| clock.entered = Some(outlook));
        } else {
            self.insist(false, Denial::NeedsReason)?;
            self.change(Change::Sky(Sky { weather, storm, ..self.position().sky() }));
        }
        Ok(())
    }
}
