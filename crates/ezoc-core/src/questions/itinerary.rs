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
    /// The slot of each end that is kept. Bare numbers are searched many at a time.
    slots: Vec<u32>,
    moves: Vec<Move>,
}

impl Itinerary {
    pub(super) fn new(unit: UnitId) -> Self {
        Self { unit, trails: Trails::new(), slots: Vec::new(), moves: Vec::new() }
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
            self.slots.push(end.hex.0);
        })
    }

    /// Frees the room for further moves.
    pub(super) fn close(&mut self) {
        self.trails.close();
        self.slots.shrink_to_fit();
    }

    /// Where a hex is among the first so many ends.
    fn find(&self, hex: Hex, among: usize) -> Option<usize> {
        const RUN: usize = 64;
        let slots = &self.slots[..among];
        let skipped = RUN * slots.chunks(RUN).rposition(|run| run.contains(&hex.0))?;
        Some(skipped + slots[skipped..].iter().position(|&slot| slot == hex.0)?)
    }

    /// Empty if no move got there.
    pub(super) fn legs_to(&self, goal: Hex) -> Vec<Leg> {
        let kept = &self.trails.kept;
        let mut legs = Vec::new();
        let mut wanted = goal;
        let mut among = self.slots.len();
        while let Some(at) = self.find(wanted, among) {
            let own = self.moves.partition_point(|earlier| earlier.first_end <= at) - 1;
            let Move { turn, phase, turn_weather, kind, first_end } = self.moves[own];
            let end = kept.ends()[at];
            wanted = kept.origin(end);
            among = first_end;
            legs.push(Leg { turn, phase, turn_weather, from: wanted, way: Way::to(end, kept, kind) });
        }
        legs.reverse();
        legs
    }
}
