//! Where a side's units can get to in one phase or two.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::overrunners::Overrunners;
use super::{Disturbance, Itinerary, Leg, Sweep, Way};
use crate::game::{Foresight, GameState};
use crate::movement::Kind;
use crate::{Hex, Phase, Position, Side, Stage, UnitId};

/// The time that a threat spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    /// This phase if the side moves in it, or else its next movement phase.
    NextMove,
    /// A phase of this turn.
    Phase(Phase),
    /// The side's two phases, from the next time that the first can be used.
    Turn,
}

/// How a unit gets to a hex, or a stack overruns it.
#[derive(Clone, Debug)]
pub struct Approach {
    pub units: Vec<UnitId>,
    /// The first phase in which it can, and where it starts that phase.
    pub phase: Phase,
    pub from: Hex,
    pub way: Way,
    /// The move of the phase before, if that is what takes it to `from`.
    pub before: Option<Way>,
}

impl Approach {
    /// `None` if the unit does not get there.
    pub fn along(itinerary: &Itinerary, target: Hex) -> Option<Self> {
        let mut legs = itinerary.legs_to(target);
        let Leg { phase, from, way, .. } = legs.pop()?;
        Some(Self { units: vec![itinerary.unit], phase, from, way, before: legs.pop().map(|leg| leg.way) })
    }
}

/// What is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub side: Side,
    pub horizon: Horizon,
    /// The kinds of move that count; all of them if it is empty.
    pub kinds: Vec<Kind>,
    pub foresight: Foresight,
}

#[derive(Clone, Debug)]
pub struct Threat {
    pub scope: Scope,
    /// The phases lie in a turn whose weather is still to be rolled.
    pub weather_unknown: bool,
    /// They lie after the end of the game.
    pub too_late: bool,
    /// The game as it stood when this was asked.
    present: Arc<GameState>,
    /// The game in each phase. Never empty.
    pub(super) states: Vec<Arc<GameState>>,
    pub(super) overrunners: OnceLock<Vec<Overrunners>>,
}

impl Threat {
    pub fn new(state: &GameState, scope: Scope) -> Self {
        let Scope { side, horizon, foresight, .. } = scope;
        let now = state.position().phase();
        let [earlier, later] = Stage::main_phases(side);
        let phase = match horizon {
            Horizon::NextMove if now.side() == side && Stage::of(now) != Stage::Combat => now,
            Horizon::NextMove => Stage::Movement.phase(side),
            Horizon::Phase(phase) => phase,
            Horizon::Turn => earlier,
        };
        let is_named = matches!(horizon, Horizon::Phase(_));
        let next_turn = state.is_past(phase) && !is_named;
        let present = Arc::new(state.clone());
        let first = if state.is_past(phase) && is_named {
            let mut rewound = state.clone();
            rewound.suppose_phase(phase);
            Cow::Owned(rewound)
        } else {
            state.projected(phase, foresight)
        };
        let mut states = vec![match first {
            Cow::Borrowed(_) => present.clone(),
            Cow::Owned(state) => Arc::new(state),
        }];
        if horizon == Horizon::Turn {
            states.push(Arc::new(states[0].projected(later, foresight).into_owned()));
        }
        let weather_unknown = next_turn && foresight.weather.is_none() && state.weather_is_to_be_rolled();
        let too_late = next_turn && state.is_last_turn();
        Self { scope, weather_unknown, too_late, present, states, overrunners: OnceLock::new() }
    }

    /// Whether this is the same question about the same game.
    pub fn still_holds(&self, state: &GameState, scope: &Scope) -> bool {
        self.scope == *scope
            && self.present.is_game() == state.is_game()
            && self.present.clock() == state.clock()
            && state.units_changed_since(&self.present).is_some_and(|units| units.is_empty())
    }

    /// What sets this threat apart from an earlier one; `None` if that may be anything.
    pub fn disturbance_since(&self, earlier: &Self) -> Option<Disturbance> {
        if self.scope != earlier.scope {
            return None;
        }
        let mut disturbance = Disturbance::none(self.position());
        for (before, after) in earlier.states.iter().zip(&self.states) {
            disturbance.add(self.scope.side, before, after)?;
        }
        Some(disturbance)
    }

    /// The position as the first phase begins.
    pub fn position(&self) -> &Position {
        self.states[0].position()
    }

    pub fn phases(&self) -> Vec<Phase> {
        self.states.iter().map(|state| state.position().phase()).collect()
    }

    /// The hexes that a unit can get to, by any kind of move but overrun.
    pub fn hexes_of<'s>(&self, sweep: &'s mut Sweep, id: UnitId, start: Hex) -> &'s [Hex] {
        sweep.begin(self.position(), start, None);
        for state in &self.states {
            sweep.advance(state, id, &self.scope.kinds, 0, |_, _, _| ());
        }
        sweep.hexes()
    }

    /// The ways to those hexes. With a goal, any that come after it may be left out.
    pub fn itinerary_of(&self, sweep: &mut Sweep, id: UnitId, goal: Option<Hex>) -> Itinerary {
        let mut itinerary = Itinerary::new(id);
        if let Some(start) = self.position().unit(id).hex {
            sweep.begin(self.position(), start, goal);
            for state in &self.states {
                itinerary.advance(sweep, state, 1, &self.scope.kinds, 0);
            }
        }
        itinerary.close();
        itinerary
    }

    pub(super) fn counts(&self, kind: Kind) -> bool {
        self.scope.kinds.is_empty() || self.scope.kinds.contains(&kind)
    }
}
