//! The quickest way to a hex over several turns, with the enemy standing still and supply as it is.

use std::ops::ControlFlow;

use super::{Itinerary, Leg, Sweep};
use crate::game::{Effect, Foresight, GameState};
use crate::movement::Kind;
use crate::rules::RuleId;
use crate::{Change, Hex, Outlook, Phase, Stage, TurnWeather, UnitId, Weather};

/// With the weather settled, mud stops lingering and an overrun marker goes within this many turns.
const TURNS_TO_SETTLE: u32 = 3;

#[derive(Clone, Debug)]
pub struct Route {
    pub unit: UnitId,
    pub goal: Hex,
    /// Empty if the unit is there already, or cannot get there.
    pub legs: Vec<Leg>,
    /// The goal, or else the hex nearest to it that the unit can get to.
    pub nearest: Hex,
    /// The unit was still getting to new hexes when the turns ran out.
    pub is_cut_short: bool,
    /// The figures that the legs rest on.
    pub rules: Vec<RuleId>,
}

impl Route {
    /// No route is looked for beyond this many turns.
    pub const MAX_TURNS: u32 = 200;

    /// The way that arrives in the earliest phase; `None` for a unit off the map. `weathers` are those of this
    /// turn and each after it, if they are not the game's. Unless `kinds` is empty, it lists the kinds to use.
    pub fn new(state: &GameState, unit: UnitId, goal: Hex, weathers: &[Weather], kinds: &[Kind]) -> Option<Self> {
        let mut state = state.clone();
        state.treat_as_game(true);
        state.retreat_all();
        let start = state.position().unit(unit).hex?;
        let mut explorer = Explorer {
            state,
            unit,
            weathers,
            kinds,
            sweep: Sweep::default(),
            itinerary: Itinerary::new(unit),
            spent: [0; 2],
        };
        let is_cut_short = explorer.explore(start, goal).is_continue();
        let legs = explorer.itinerary.legs_to(goal);
        let Explorer { mut state, sweep, .. } = explorer;
        let distance = |hex: &Hex| (state.position().map().distance(*hex, goal), *hex);
        let reached = sweep.hexes().iter().copied();
        let nearest = if legs.is_empty() { reached.chain([start]).min_by_key(distance).unwrap_or(start) } else { goal };
        let rules = legs.iter().flat_map(|leg| figures(&mut state, unit, leg)).collect();
        Some(Self { unit, goal, legs, nearest, is_cut_short, rules })
    }

    /// The turn in which the unit arrives, if it does.
    pub fn turns(&self) -> Option<u32> {
        (self.nearest == self.goal).then(|| self.legs.last().map_or(1, |last| last.turn))
    }
}

fn figures(state: &mut GameState, unit: UnitId, leg: &Leg) -> Vec<RuleId> {
    state.treat_as_game(false);
    state.suppose_phase(leg.phase);
    state.position_mut().set(Change::TurnWeather(leg.turn_weather));
    state.position_mut().set(Change::Place(unit, Some(leg.from)));
    state.judge(&[unit], &leg.way.path, Some(leg.way.kind)).rules
}

struct Explorer<'a> {
    state: GameState,
    unit: UnitId,
    weathers: &'a [Weather],
    kinds: &'a [Kind],
    sweep: Sweep,
    itinerary: Itinerary,
    /// For each of the side's two phases, how many hexes have nothing more to give until the board changes.
    spent: [usize; 2],
}

impl Explorer<'_> {
    /// Goes on until a move gets to the goal, or no more can come, or the turns run out.
    fn explore(&mut self, start: Hex, goal: Hex) -> ControlFlow<()> {
        let position = self.state.position();
        let now = position.phase();
        let phases = Stage::main_phases(position.unit(self.unit).side);
        self.sweep.begin(position, start, Some(goal));
        if start == goal {
            return ControlFlow::Break(());
        }
        let mut foretold = self.state.turns_foretold();
        if let Some(&weather) = self.weathers.first() {
            let turn_weather = TurnWeather { weather, ..position.turn_weather() };
            self.state.position_mut().set(Change::TurnWeather(turn_weather));
            foretold = self.weathers.len() as u32 - 1;
        }
        let settled = foretold + TURNS_TO_SETTLE;
        for turn in 1..=Route::MAX_TURNS {
            self.sweep.begin_turn();
            for (at, phase) in phases.into_iter().enumerate().filter(|&(_, phase)| turn > 1 || phase >= now) {
                if turn > settled {
                    self.state.position_mut().set(Change::Phase(phase));
                } else if (turn, phase) != (1, now) {
                    self.wait_for(turn, phase);
                }
                let spent = self.itinerary.advance(&mut self.sweep, &self.state, turn, self.kinds, self.spent[at]);
                // In the first turn, what has been done so far may bar some moves.
                self.spent[at] = if turn == 1 { 0 } else { spent };
                if self.sweep.has_found_goal() {
                    return ControlFlow::Break(());
                }
            }
            if turn >= settled && !self.sweep.has_grown_this_turn() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn wait_for(&mut self, turn: u32, phase: Phase) {
        let weather = self.weathers.get(turn as usize - 1).or(self.weathers.last());
        let before = self.state.position().turn_weather();
        let outcome = self.state.skip_to(phase, Foresight::standing_still(weather.copied().map(Outlook::calm)));
        let changes_the_board = |effect: &Effect| match *effect {
            Effect::Board(Change::TurnWeather(after)) => after != before,
            Effect::Board(Change::Phase(_)) | Effect::Unit(..) | Effect::Clock(_) => false,
            Effect::Board(_) => true,
        };
        if outcome.effects.iter().any(changes_the_board) {
            self.spent = [0; 2];
        }
    }
}
