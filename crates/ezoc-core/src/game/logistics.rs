//! Supply markers, attack supply, and the conversion of track.

use std::collections::BTreeSet;

use super::play::Play;
use super::{Clock, Denial, Denied, GameState};
use crate::supply::{Exemption, Lines, exemption};
use crate::{Change, Class, Hex, Link, Mark, Phase, Side, Status, UnitId};

impl GameState {
    /// Whether the turn is still as it was when supply was traced.
    pub fn is_supply_time(&self) -> bool {
        self.position.phase() == Phase::AxisMovement && self.histories.iter().all(|history| history.moving.is_none())
    }

    /// The hexes of track that the Axis may still convert this turn; `None` if it has no limit.
    pub fn conversion_left(&self) -> Option<u32> {
        Some(self.schedule.rail_conversion?.saturating_sub(self.clock.converted))
    }

    /// Those of some hexes that no track joins to the Axis's or to a source, even through the others.
    fn apart_from_axis_track(&self, hexes: &BTreeSet<Hex>) -> BTreeSet<Hex> {
        let position = &self.position;
        let map = position.map();
        let along_track = |hex: Hex| {
            let linked = map.neighbours(hex).filter(move |&(dir, _)| map.edge(hex, dir).links.contains(Link::Rail));
            linked.map(|(_, next)| next)
        };
        let is_railhead = |hex: Hex| position.has(hex, Mark::ConvertedRail) || position.has(hex, Mark::AxisSource);
        let mut apart = hexes.clone();
        let mut joined: Vec<_> =
            apart.extract_if(.., |&hex| is_railhead(hex) || along_track(hex).any(is_railhead)).collect();
        while let Some(hex) = joined.pop() {
            joined.extend(along_track(hex).filter(|next| apart.remove(next)));
        }
        apart
    }
}

impl Play<'_> {
    pub fn trace_supply(&mut self, side: Side) {
        let position = self.position();
        let Some(lines) = Lines::new(position, side) else { return };
        let mut changes = Vec::new();
        for (id, unit, hex) in position.deployed(side) {
            let is_cut = match exemption(position, unit) {
                // Their markers are the players' to keep.
                Some(Exemption::TrainOrFlotilla) => continue,
                Some(Exemption::ByRule | Exemption::InCitadel) => false,
                None => !lines.serve(hex),
            };
            let was_cut = unit.status.contains(Status::EmergencySupply) || unit.status.contains(Status::OutOfSupply);
            for (status, on) in
                [(Status::EmergencySupply, is_cut && !was_cut), (Status::OutOfSupply, is_cut && was_cut)]
            {
                if unit.status.contains(status) != on {
                    changes.push(Change::Status(id, status, on));
                }
            }
        }
        for change in changes {
            self.change(change);
        }
    }

    /// A supply unit has a point for each of its steps. The units that can then trace lose their markers.
    pub fn spend_attack_supply(&mut self, id: UnitId) -> Result<(), Denied> {
        let hex = self.hex_of(id)?;
        let side = self.position().unit(id).side;
        self.require(self.position().unit(id).class == Class::Supply, Denial::NotSupply.about(id, hex))?;
        self.require(self.state.is_supply_time(), Denial::SupplyTime)?;
        self.lose_step(id);
        self.change(Change::Mark(hex, Mark::attack_supply(side), true));

        let lines = Lines::to_any_source(self.position(), side);
        let served =
            self.position().deployed(side).filter(|&(_, unit, hex)| unit.class.is_ground() && lines.serve(hex));
        for id in Vec::from_iter(served.map(|(id, ..)| id)) {
            self.mark(id, Status::EmergencySupply, false);
            self.mark(id, Status::OutOfSupply, false);
        }
        Ok(())
    }

    /// Counts a conversion against the turn's limit, if the rules allow it.
    pub fn allow_conversion(&mut self, hexes: &[Hex]) -> Result<(), Denied> {
        let position = self.position();
        let fresh: BTreeSet<_> = hexes.iter().copied().filter(|&hex| !position.has(hex, Mark::ConvertedRail)).collect();
        if *position.rules().rail.conversion_joins_up {
            let is_held =
                |&hex: &Hex| position.is_held_by(hex, Side::Soviet) || position.is_fortified_by(hex, Side::Soviet);
            let held = fresh.iter().copied().find(is_held);
            let apart = self.state.apart_from_axis_track(&fresh).pop_first();
            self.require(held.is_none(), Denial::TrackHeld.about(None, held))?;
            self.require(apart.is_none(), Denial::TrackApart.about(None, apart))?;
        }
        if let Some(left) = self.state.conversion_left() {
            let count = fresh.len() as u32;
            self.require(count <= left, Denial::ConversionLimit)?;
            let clock = self.state.clock;
            self.set_clock(Clock { converted: clock.converted.saturating_add(count), ..clock });
        }
        Ok(())
    }
}
