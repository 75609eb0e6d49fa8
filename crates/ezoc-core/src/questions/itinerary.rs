//! The first way to each hex that a sweep finds, kept so that any of them can be read back.

use super::{Sweep, Way};
use crate::game::GameState;
use crate::movement::Kind;
use crate::search::Trails;
use crate::{Hex, Phase, TurnWeather, UnitId};

/// One phase's move on the way to a hex.
#[derive(Clone, Debug)]
pub struct Leg {
    /// Counting the present one as 1.
    pub turn: u32,
    pub phase: Phase,
    pub turn_weather: TurnWeather,
    pub from: Hex,
    pub way: Way,
}

/// One kind of move in one phase, which got to some hexes first.
#[derive(Clone, Debug)]
struct Move {
    turn: u32,
    phase: Phase,
    turn_weather: TurnWeather,
    kind: Kind,
    /// Where its hexes begin among the ends that are kept.
    first_end: usize,
}

/// How one unit gets to each hex.
#[derive(Clone, Debug)]
pub struct Itinerary {
    pub(super) unit: UnitId,
    trails: Trails,
    moves: Vec<Move>,
}

impl Itinerary {
    pub(super) fn new(unit: UnitId) -> Self {
        Self { unit, trails: Trails::new(), moves: Vec::new() }
    }

    /// Keeps the ways that [`Sweep::advance`] finds, and returns what it does.
    pub(super) fn advance(
        &mut self,
        sweep: &mut Sweep,
        state: &GameState,
        turn: u32,
        kinds: &[Kind],
        spent: usize,
    ) -> usize {
        let phase = state.position().phase();
        let turn_weather = state.position().turn_weather();
        let mut last_kind = None;
        sweep.advance(state, self.unit, kinds, spent, |kind, reach, end| {
            if last_kind.replace(kind) != Some(kind) {
                self.trails.next_search();
                self.moves.push(Move { turn, phase, turn_weather, kind, first_end: self.trails.kept.ends().len() });
            }
            self.trails.keep(reach, end);
        })
    }

    /// Frees the room for further moves.
    pub(super) fn close(&mut self) {
        self.trails.close();
    }

    /// Empty if no move got there.
    pub(super) fn legs_to(&self, goal: Hex) -> Vec<Leg> {
        let kept = &self.trails.kept;
        let mut legs = Vec::new();
        let mut wanted = goal;
        let mut earlier = kept.ends();
        for &Move { turn, phase, turn_weather, kind, first_end } in self.moves.iter().rev() {
            let (before, own) = earlier.split_at(first_end);
            earlier = before;
            if let Some(&end) = own.iter().find(|end| end.hex == wanted) {
                wanted = kept.origin(end);
                legs.push(Leg { turn, phase, turn_weather, from: wanted, way: Way::to(end, kept, kind) });
            }
        }
        legs.reverse();
        legs
    }
}
