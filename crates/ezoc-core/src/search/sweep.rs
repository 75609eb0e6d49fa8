//! Everywhere that one unit can be, phase after phase, while the enemy stands still.

use super::{End, Reach, Scout};
use crate::game::View;
use crate::movement::Kind;
use crate::{Hex, Position, UnitId};

/// The hexes that a unit can have got to. Keep one: it serves one unit after another without being cleared.
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    /// The start, then the others in the order found.
    hexes: Vec<Hex>,
    /// For each hex, the last unit's turn in which it was found.
    found: Vec<u32>,
    turn: u32,
}

impl Sweep {
    pub fn begin(&mut self, position: &Position, start: Hex) {
        if self.found.len() != position.map().grid().slots() || self.turn == u32::MAX {
            (self.found, self.turn) = (vec![0; position.map().grid().slots()], 0);
        }
        self.turn += 1;
        self.found[start.slot()] = self.turn;
        self.hexes.clear();
        self.hexes.push(start);
    }

    /// The hexes found so far, without the start.
    pub fn hexes(&self) -> &[Hex] {
        &self.hexes[1..]
    }

    /// Adds what the position's phase allows by `kinds`, from the first `sources` hexes found, and tells
    /// `arrive` of each new hex. With `history`, the unit goes on from its start as the game allows.
    pub fn advance(
        &mut self,
        scout: &mut Scout,
        (position, history): (&Position, Option<View<'_>>),
        id: UnitId,
        kinds: &[Kind],
        sources: usize,
        mut arrive: impl FnMut(Kind, &Reach, End),
    ) {
        let sources = sources.min(self.hexes.len());
        for &kind in kinds {
            let reach = match history.map(|view| view.party(&[id], kind)) {
                Some(Ok(party)) => scout.reach(&party),
                Some(Err(_)) => continue,
                None => {
                    scout.spread(position, id, kind, &self.hexes[..sources], |hex| self.found[hex.slot()] == self.turn)
                }
            };
            for &end in reach.ends() {
                if std::mem::replace(&mut self.found[end.hex.slot()], self.turn) != self.turn {
                    self.hexes.push(end.hex);
                    arrive(kind, reach, end);
                }
            }
        }
    }
}
