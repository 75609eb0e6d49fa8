//! A player who asks no question: it tries things, and keeps what play accepts.

use ezoc_core::game::{Action, GameState, Resolve};
use ezoc_core::movement::Kind;
use ezoc_core::{Hex, Mark, Named, Phase, UnitId};
use fastrand::Rng;

/// No HQ recovers on this roll, and none does when a question looks ahead.
const DIE: u8 = 10;
const TRIES: usize = 40;

/// A moment of a game. Later ones are greater.
pub type When = (u32, Phase);

pub fn now(state: &GameState) -> When {
    (state.clock().turn, state.position().phase())
}

pub fn play(state: &mut GameState, action: &Action) -> bool {
    state.play(action, false, &mut || DIE).is_ok()
}

pub fn travel(units: &[UnitId], kind: Kind, path: &[Hex]) -> Action {
    Action::Move { units: units.to_vec(), kind, path: path.to_vec(), resolve: Resolve::Roll, first_losses: Vec::new() }
}

/// Ends phases until a moment, and tells whether play stops there.
pub fn wait_for(state: &mut GameState, when: When) -> bool {
    state.retreat_all();
    while now(state) < when {
        assert!(play(state, &Action::Next));
    }
    now(state) == when
}

fn random_path(state: &GameState, rng: &mut Rng, start: Hex) -> Vec<Hex> {
    let mut path = Vec::new();
    for _ in 0..rng.usize(1..=4) {
        let from = path.last().copied().unwrap_or(start);
        let neighbours: Vec<_> = state.position().map().neighbours(from).map(|(_, to)| to).collect();
        path.extend(rng.choice(neighbours));
    }
    path
}

/// Makes one move by one of these kinds, if a few tries find any.
pub fn stumble(state: &mut GameState, rng: &mut Rng, units: &[UnitId], kinds: &[Kind]) -> Option<(Kind, Vec<Hex>)> {
    let start = state.position().unit(units[0]).hex?;
    for _ in 0..TRIES {
        let path = random_path(state, rng, start);
        let mut kinds = kinds.to_vec();
        rng.shuffle(&mut kinds);
        if let Some(kind) = kinds.into_iter().find(|&kind| play(state, &travel(units, kind, &path))) {
            return Some((kind, path));
        }
    }
    None
}

pub fn on_the_map(state: &GameState) -> Vec<UnitId> {
    state.position().units().filter(|(_, unit)| unit.hex.is_some()).map(|(id, _)| id).collect()
}

/// Tries one action of any sort.
pub fn act(state: &mut GameState, rng: &mut Rng) {
    let Some(id) = rng.choice(on_the_map(state)) else { return };
    let hex = state.position().unit(id).hex.unwrap();
    state.retreat_all();
    let action = match rng.u8(..10) {
        0..2 => Action::Next,
        2..4 => Action::Activate(vec![id]),
        4 => Action::Mark(vec![hex], Mark::Defender, true),
        _ => {
            stumble(state, rng, &[id], Kind::ALL);
            return;
        }
    };
    play(state, &action);
}
