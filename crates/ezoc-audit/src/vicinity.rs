//! A move that fails is tried many times over. Each trial leaves out the units that are far from it, so that an
//! audit's time does not grow with its moves times its units.
//!
//! With distant enemies gone, a way can only be easier. So if there is none, there is none in the whole game, and
//! one that keeps to the vicinity is as it would be. Only a way that leaves it has to be tried again.

use ezoc_core::game::GameState;
use ezoc_core::{Hex, Map, Status, Unit};

use crate::claim::Claim;

/// How much longer than the straight line a way may be, and keep to the vicinity.
const DETOUR: u32 = 8;
/// A hex beside a way is at most this much further out of the way.
const BESIDE: u32 = 2;

/// How much a hex lies out of a move's way.
fn detour(claim: &Claim, map: &Map, hex: Hex) -> u32 {
    map.distance(claim.origin(), hex) + map.distance(hex, claim.goal()) - claim.distance(map)
}

/// Asks something of a copy of the game. `hexes` gives those that an answer goes through.
pub(crate) fn ask<T>(
    claim: &Claim,
    state: &GameState,
    mut question: impl FnMut(GameState) -> T,
    hexes: impl Fn(&T) -> Vec<Hex>,
) -> T {
    let map = state.position().map();
    let is_kept = |unit: &Unit| {
        // A friend may undo the zone of the furthest enemy, and command is shared out along the whole front.
        let furthest = DETOUR + if unit.side == claim.side() { 2 * BESIDE } else { BESIDE };
        let is_mover = claim.movers.iter().any(|mover| mover.unit.id == unit.id);
        let is_near = unit.hex.is_some_and(|hex| detour(claim, map, hex) <= furthest);
        is_near || is_mover || unit.is_hq() || unit.status.contains(Status::Activated)
    };
    let answer = question(state.excerpt(is_kept));
    if hexes(&answer).iter().all(|&hex| detour(claim, map, hex) <= DETOUR) { answer } else { question(state.clone()) }
}
