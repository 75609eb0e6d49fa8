//! Whose reach can differ between two states of a game, so that a threat keeps the rest.

use crate::game::{GameState, UnitHistory};
use crate::movement::Kind;
use crate::{Hex, Position, Side, Stage, Status, Unit, UnitId};

/// A search looks one hex past those that it reaches, and a zone comes from one hex further.
const RANGE_OF_AN_ENEMY: u32 = 2;
const RANGE_OF_A_FRIEND: u32 = 1;
/// With more units changed than this, to start again is as quick.
const MOST_CHANGED: usize = 200;

/// The units that have changed, and the hexes from which a unit could tell.
#[derive(Clone, Debug)]
pub struct Disturbance {
    units: Vec<bool>,
    hexes: Vec<Hex>,
    /// For each slot of the grid, whether it is among them.
    slots: Vec<bool>,
}

impl Disturbance {
    pub(super) fn none(position: &Position) -> Self {
        let units = vec![false; position.units().count()];
        Self { units, hexes: Vec::new(), slots: vec![false; position.map().grid().slots()] }
    }

    /// A unit that could get to one of these may now get to other hexes than it did.
    pub fn hexes(&self) -> &[Hex] {
        &self.hexes
    }

    /// Whether that holds for a unit wherever it could get to.
    pub fn touches(&self, id: UnitId, start: Hex) -> bool {
        self.units[id.index()] || self.slots[start.slot()]
    }

    /// Adds what a side could tell of the change from one state to another; `None` if that may be anything.
    pub(super) fn add(&mut self, side: Side, before: &GameState, after: &GameState) -> Option<()> {
        let changed = after.units_changed_since(before)?;
        // Who may react rests on every attack, every HQ and all who have reacted.
        let is_reaction = Stage::of(after.position().phase()) == Stage::Reaction;
        let is_halted = |state: &GameState| state.clock().over || !state.retreating().is_empty();
        if is_reaction || is_halted(before) || is_halted(after) || changed.len() > MOST_CHANGED {
            return None;
        }
        for id in changed {
            self.units[id.index()] = true;
            for position in [before.position(), after.position()] {
                let unit = position.unit(id);
                if unit.side == side {
                    self.add_friend(position, unit);
                } else {
                    let range = RANGE_OF_AN_ENEMY.max(*position.rules().rail.enemy_distance);
                    self.add_disc(position, unit.hex, range);
                }
            }
        }
        let has_other_limits = before.is_game() != after.is_game();
        if has_other_limits {
            let position = after.position();
            for (_, hq) in position.hqs(side, false) {
                self.add_disc(position, Some(hq), *position.rules().command.range);
            }
        }
        if has_other_limits || before.rail_left(side) != after.rail_left(side) {
            for (id, ..) in after.position().deployed(side) {
                let may_entrain = |state: &GameState| state.turn_refusals(&[id], Kind::Rail).is_empty();
                let has_a_past = has_other_limits && after.history_of(id) != UnitHistory::default();
                self.units[id.index()] |= has_a_past || may_entrain(before) != may_entrain(after);
            }
        }
        Some(())
    }

    /// A friend counts only in an enemy zone, as an escort or a way in, and under a non-op HQ's limit.
    fn add_friend(&mut self, position: &Position, unit: &Unit) {
        for hex in [unit.hex, unit.began] {
            let in_a_zone = hex.filter(|&hex| position.in_zone_of(hex, unit.side.enemy()));
            self.add_disc(position, in_a_zone, RANGE_OF_A_FRIEND);
        }
        let range = *position.rules().command.range;
        if unit.is_hq() && unit.status.contains(Status::NonOp) {
            self.add_disc(position, unit.began.or(unit.hex), range);
        }
        for (_, hq) in position.hqs(unit.side, false) {
            if unit.began.is_some_and(|began| position.map().distance(began, hq) <= range) {
                self.add_disc(position, Some(hq), range);
            }
        }
    }

    fn add_disc(&mut self, position: &Position, centre: Option<Hex>, range: u32) {
        for hex in centre.into_iter().flat_map(|centre| position.map().within(centre, range)) {
            if !std::mem::replace(&mut self.slots[hex.slot()], true) {
                self.hexes.push(hex);
            }
        }
    }
}
