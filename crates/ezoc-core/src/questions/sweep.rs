//! Everywhere that one unit can be, phase after phase, while the enemy stands still.

use crate::game::GameState;
use crate::movement::Kind;
use crate::search::{End, Reach, Scout};
use crate::{Hex, Position, Stage, UnitId};

/// The hexes that a unit can have got to. Keep one: it serves one unit after another without being cleared.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    pub scout: Scout,
    /// The start, then the others in the order found.
    hexes: Vec<Hex>,
    /// How many of them were found before this turn.
    before_turn: usize,
    /// For each slot of the grid, the last sweep that found it.
    found_in: Vec<u32>,
    number: u32,
    /// Nothing more is looked for once this hex is found.
    goal: Option<Hex>,
}

impl Sweep {
    pub(super) fn begin(&mut self, position: &Position, start: Hex, goal: Option<Hex>) {
        self.goal = goal;
        let slots = position.map().grid().slots();
        if self.found_in.len() != slots || self.number == u32::MAX {
            self.found_in = vec![0; slots];
            self.number = 0;
        }
        self.number += 1;
        self.found_in[start.slot()] = self.number;
        self.hexes.clear();
        self.hexes.push(start);
        self.begin_turn();
    }

    pub(super) fn begin_turn(&mut self) {
        self.before_turn = self.hexes.len();
    }

    pub(super) fn has_grown_this_turn(&self) -> bool {
        self.hexes.len() > self.before_turn
    }

    /// The hexes found so far, without the start.
    pub(super) fn hexes(&self) -> &[Hex] {
        &self.hexes[1..]
    }

    pub(super) fn has_found_goal(&self) -> bool {
        self.goal.is_some_and(|goal| self.found_in[goal.slot()] == self.number)
    }

    /// Adds what the state's phase allows, by any kind but overrun, and tells `arrive` of each new hex.
    /// Unless `only` is empty, it lists the kinds to use. No move starts from the first `spent` hexes.
    /// Returns how many hexes have now been started from.
    pub(super) fn advance(
        &mut self,
        state: &GameState,
        id: UnitId,
        only: &[Kind],
        spent: usize,
        mut arrive: impl FnMut(Kind, &Reach, End),
    ) -> usize {
        let position = state.position();
        let side = position.unit(id).side;
        let count = if state.moves_once_a_turn(id) { self.before_turn } else { self.hexes.len() };
        let is_free = |&hex: &Hex| !state.heeds_non_op_hqs(id) || state.non_op_limit(side, &[hex]).is_none();
        let starts: Vec<_> = self.hexes[spent..count].iter().copied().filter(is_free).collect();
        // These limits rest on where the unit really is, and they bind it only in the first phase of a sweep.
        let is_bound_to_its_hex = state.history_of(id).moving.is_some()
            || (state.is_game() && Stage::of(position.phase()) == Stage::Reaction);
        for kind in state.kinds(&[id], None) {
            if self.has_found_goal() || kind == Kind::Overrun || !(only.is_empty() || only.contains(&kind)) {
                continue;
            }
            let reach = if is_bound_to_its_hex {
                let Ok(party) = state.party(&[id], kind) else { continue };
                self.scout.reach(&party)
            } else if state.turn_refusals(&[id], kind).is_empty() {
                self.scout
                    .spread(position, id, kind, &starts, self.goal, |hex| self.found_in[hex.slot()] == self.number)
            } else {
                continue;
            };
            for &end in reach.ends() {
                if std::mem::replace(&mut self.found_in[end.hex.slot()], self.number) != self.number {
                    self.hexes.push(end.hex);
                    arrive(kind, reach, end);
                }
            }
        }
        count
    }
}
