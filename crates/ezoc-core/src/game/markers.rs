//! The markers that players put on hexes, hexsides and units.

use super::play::Play;
use super::{Denial, Denied};
use crate::{Bridge, Change, Hex, Hexside, Link, Mark, Side, Status, Terrain, UnitId, supply};

impl Play<'_> {
    pub fn mark_hexes(&mut self, hexes: &[Hex], mark: Mark, on: bool) -> Result<(), Denied> {
        for &hex in hexes {
            if let Some(denial) = self.marking_denied(hex, mark, on) {
                self.require(false, denial.about(None, hex))?;
            }
        }
        if mark == Mark::ConvertedRail && on {
            self.allow_conversion(hexes)?;
        }
        for &hex in hexes {
            self.change(Change::Mark(hex, mark, on));
        }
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
            Mark::ConvertedRail | Mark::RailCut => {
                (on && !position.map().has_link(hex, Link::Rail)).then_some(Denial::NoTrack)
            }
            Mark::AxisSource
            | Mark::SovietSource
            | Mark::CitySource
            | Mark::CapturedCity
            | Mark::AxisAttackSupply
            | Mark::SovietAttackSupply => Some(Denial::NeedsReason),
            Mark::FortifiedBelt | Mark::Citadel if on && position.is_held_by(hex, Side::Axis) => {
                Some(Denial::EnemyThere)
            }
            Mark::FortifiedBelt | Mark::Citadel => {
                (on && position.map().tile(hex).terrain == Terrain::Water).then_some(Denial::InWater)
            }
            Mark::AxisStrongpoint | Mark::SovietStrongpoint | Mark::Unknown => None,
        }
    }

    pub fn mark_side(&mut self, side: Hexside, bridge: Bridge, on: bool) -> Result<(), Denied> {
        if let Some(denial) = self.bridge_denied(side, bridge).filter(|_| on) {
            self.require(false, denial.about(None, side.hexes().0))?;
        }
        self.change(Change::Bridge(side, bridge, on));
        Ok(())
    }

    fn bridge_denied(&self, side: Hexside, bridge: Bridge) -> Option<Denial> {
        let position = self.position();
        let (hex, next) = side.hexes();
        let dir = position.map().direction(hex, next)?;
        let edge = position.map().edge(hex, dir);
        match bridge {
            _ if edge.barrier.is_none() => Some(Denial::NoRiver),
            Bridge::Blown | Bridge::BlownRoad | Bridge::BlownRail => {
                (!edge.links.iter().any(|link| bridge.removes(link))).then_some(Denial::NoBridge)
            }
            Bridge::Ferry => (!position.is_rail_bridge_blown(hex, dir)).then_some(Denial::NoBlownRail),
            Bridge::AxisPontoon | Bridge::SovietPontoon => None,
        }
    }

    /// Markers that the referee keeps itself can be changed only with a reason.
    pub fn set_status(&mut self, id: UnitId, status: Status, on: bool) -> Result<(), Denied> {
        let unit = self.position().unit(id);
        let is_refereed = match status {
            Status::EmergencySupply | Status::OutOfSupply => {
                unit.class.is_ground() && supply::has_sources(self.position(), unit.side)
            }
            Status::Overrun | Status::Activated | Status::NonOp => true,
            // What has been seen cannot be made unknown again.
            Status::Untried => on && unit.hex.is_some(),
            Status::Garrison | Status::DoNotMove | Status::FuelShortage | Status::Firing => false,
        };
        self.require(!is_refereed, Denial::NeedsReason.about(id, None))?;
        self.mark(id, status, on);
        Ok(())
    }
}
