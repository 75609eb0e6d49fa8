//! What the players decide on their own cards and tell the referee: combat, markers, weather and overrides.

use super::play::Play;
use super::{Clock, Denial, Denied};
use crate::{Bridge, Change, Forecast, Hex, Hexside, Link, Mark, Outlook, Stage, Status, TurnWeather, UnitId};

impl Play<'_> {
    pub fn advance(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        let position = self.position();
        let first = path.first().copied();
        let are_attackers = units.iter().all(|&id| position.unit(id).side == position.phase().side());
        let enters_defender = first.is_some_and(|hex| position.has(hex, Mark::Defender));
        self.require(are_attackers && enters_defender, Denial::BadAdvance.about(None, first))?;
        self.move_after_combat(units, path)
    }

    fn in_combat(&self, hex: Hex) -> bool {
        let position = self.position();
        Stage::of(position.phase()) == Stage::Combat
            && position.map().within(hex, 1).any(|near| position.has(near, Mark::Defender))
    }

    pub fn move_after_combat(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        for &id in units {
            let mut from = self.hex_of(id)?;
            let began = self.position().unit(id).began.unwrap_or(from);
            let enemy = self.position().unit(id).side.enemy();
            self.require(self.in_combat(began), Denial::NotInCombat.about(id, from))?;
            for &to in path {
                self.require(self.position().map().direction(from, to).is_some(), Denial::BrokenPath.about(id, to))?;
                self.require(!self.position().is_held_by(to, enemy), Denial::EnemyThere.about(id, to))?;
                from = to;
            }
        }
        self.go(units, path)
    }

    /// Losses come from combat, artillery and air support included, or from a hex that holds too much.
    pub fn lose(&mut self, id: UnitId, steps: Option<u8>) -> Result<(), Denied> {
        let hex = self.hex_of(id)?;
        let is_overstacked = self.state.overstack(hex, self.position().unit(id).side, &[]).is_some();
        let in_combat = Stage::of(self.position().phase()) == Stage::Combat;
        self.require(is_overstacked || in_combat, Denial::NotInCombat.about(id, hex))?;
        match steps {
            Some(steps) => {
                for _ in 0..steps {
                    self.lose_step(id);
                }
            }
            None => self.eliminate(id),
        }
        Ok(())
    }

    pub fn activate(&mut self, units: &[UnitId]) -> Result<(), Denied> {
        if let Some(denied) = self.state.activation_denied(units) {
            self.require(false, denied)?;
        }
        for &id in units {
            self.mark(id, Status::Activated, true);
        }
        Ok(())
    }

    pub fn place(&mut self, units: &[UnitId], hex: Option<Hex>) -> Result<(), Denied> {
        self.require(false, Denial::NeedsReason)?;
        for &id in units {
            self.eliminate(id);
        }
        self.go(units, hex.as_slice())?;
        for &id in units {
            self.note_arrival(id);
        }
        Ok(())
    }

    pub fn mark_hex(&mut self, hex: Hex, mark: Mark, on: bool) -> Result<(), Denied> {
        if let Some(denial) = self.marking_denied(hex, mark, on) {
            self.require(false, denial.about(None, hex))?;
        }
        self.change(Change::Mark(hex, mark, on));
        Ok(())
    }

    fn marking_denied(&self, hex: Hex, mark: Mark, on: bool) -> Option<Denial> {
        let position = self.position();
        let attacker = position.phase().side();
        match mark {
            Mark::Defender if !position.phase().declares_attacks() => Some(Denial::AttackPhase),
            Mark::Defender => {
                let can_be_attacked = position.is_held_by(hex, attacker.enemy()) && position.is_next_to(hex, attacker);
                (on && !can_be_attacked).then_some(Denial::NoAttack)
            }
            Mark::ConvertedRail => (on && !position.map().has_link(hex, Link::Rail)).then_some(Denial::NoTrack),
            Mark::AxisSource | Mark::SovietSource => Some(Denial::NeedsReason),
            Mark::AxisStrongpoint | Mark::SovietStrongpoint | Mark::Unknown => None,
        }
    }

    pub fn mark_side(&mut self, side: Hexside, bridge: Bridge, on: bool) -> Result<(), Denied> {
        let map = self.position().map();
        let (hex, next) = side.hexes();
        let edge = map.direction(hex, next).map(|dir| map.edge(hex, dir)).unwrap_or_default();
        self.require(!on || edge.barrier.is_some(), Denial::NoRiver.about(None, hex))?;
        self.require(!on || bridge != Bridge::Blown || !edge.links.is_empty(), Denial::NoBridge.about(None, hex))?;
        self.change(Change::Bridge(side, bridge, on));
        Ok(())
    }

    /// Markers that the referee keeps itself can be changed only with a reason.
    pub fn set_status(&mut self, id: UnitId, status: Status, on: bool) -> Result<(), Denied> {
        let unit = self.position().unit(id);
        let is_refereed = match status {
            Status::EmergencySupply | Status::OutOfSupply => {
                unit.class.is_ground() && self.position().marked(Mark::source(unit.side)).next().is_some()
            }
            Status::Overrun | Status::Activated | Status::NonOp => true,
            Status::Garrison | Status::DoNotMove | Status::FuelShortage => false,
        };
        self.require(!is_refereed, Denial::NeedsReason.about(id, None))?;
        self.mark(id, status, on);
        Ok(())
    }

    pub fn enter_weather(&mut self, outlook: Outlook) -> Result<(), Denied> {
        let forecast = self.state.schedule.forecast(self.state.clock.turn.saturating_add(1));
        let fixed_otherwise = matches!(forecast, Some(Forecast::Fixed(fixed)) if *fixed != outlook);
        self.require(!fixed_otherwise, Denial::WeatherFixed)?;
        self.set_clock(Clock { entered: Some(outlook), ..self.state.clock });
        Ok(())
    }

    pub fn change_weather(&mut self, Outlook { weather, storm }: Outlook) -> Result<(), Denied> {
        self.require(false, Denial::NeedsReason)?;
        self.change(Change::TurnWeather(TurnWeather { weather, storm, ..self.position().turn_weather() }));
        Ok(())
    }
}
