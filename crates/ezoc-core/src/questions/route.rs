//! The quickest way to a hex over several turns, with the enemy standing still and supply as it is.

use std::collections::HashMap;

use super::{Sweep, Way};
use crate::game::{Foresight, GameState};
use crate::movement::Kind;
use crate::rules::RuleId;
use crate::{Change, Hex, Outlook, Phase, Stage, TurnWeather, UnitId, Weather};

/// No route is looked for beyond this many turns.
const MAX_TURNS: u32 = 200;
/// With the weather settled, mud stops lingering and an overrun marker goes within this many turns.
const TURNS_TO_SETTLE: u32 = 3;

/// One phase's move on a route.
#[derive(Clone, Debug)]
pub struct Leg {
    /// Counting the present one as 1.
    pub turn: u32,
    pub phase: Phase,
    pub turn_weather: TurnWeather,
    pub from: Hex,
    pub way: Way,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub unit: UnitId,
    pub goal: Hex,
    /// Empty if the unit is there already, or cannot get there.
    pub legs: Vec<Leg>,
    /// The goal, or else the hex nearest to it that the unit can get to.
    pub nearest: Hex,
    /// The figures that the legs rest on.
    pub rules: Vec<RuleId>,
}

impl Route {
    /// The way that arrives in the earliest phase; `None` for a unit off the map. `weathers` are those of this
    /// turn and each after it, if they are not the game's. Unless `kinds` is empty, it lists the kinds to use.
    pub fn new(state: &GameState, unit: UnitId, goal: Hex, weathers: &[Weather], kinds: &[Kind]) -> Option<Self> {
        let mut state = state.clone();
        state.treat_as_game(true);
        state.retreat_all();
        let start = state.position().unit(unit).hex?;
        let mut explorer = Explorer { state, unit, weathers, kinds, sweep: Sweep::default(), arrivals: HashMap::new() };
        if start != goal {
            explorer.explore(start, goal);
        }
        let Explorer { mut state, arrivals, .. } = explorer;
        let backwards = std::iter::successors(arrivals.get(&goal), |leg| arrivals.get(&leg.from));
        let mut legs: Vec<_> = backwards.cloned().collect();
        legs.reverse();
        let distance = |hex: &Hex| (state.position().map().distance(*hex, goal), *hex);
        let nearest = arrivals.keys().copied().chain([start]).min_by_key(distance).unwrap_or(start);
        let rules = legs.iter().flat_map(|leg| figures(&mut state, unit, leg)).collect();
        Some(Self { unit, goal, legs, nearest, rules })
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
    /// The first move that gets to each hex.
    arrivals: HashMap<Hex, Leg>,
}

impl Explorer<'_> {
    /// Goes on until a move gets to the goal, or no more can come.
    fn explore(&mut self, start: Hex, goal: Hex) {
        let position = self.state.position();
        let now = position.phase();
        let phases = Stage::main_phases(position.unit(self.unit).side);
        self.sweep.begin(position, start);
        let mut foretold = self.state.turns_foretold();
        if let Some(&weather) = self.weathers.first() {
            let turn_weather = TurnWeather { weather, ..position.turn_weather() };
            self.state.position_mut().set(Change::TurnWeather(turn_weather));
            foretold = self.weathers.len() as u32 - 1;
        }
        for turn in 1..=MAX_TURNS {
            self.sweep.begin_turn();
            for phase in phases.into_iter().filter(|&phase| turn > 1 || phase >= now) {
                if (turn, phase) != (1, now) {
                    let weather = self.weathers.get(turn as usize - 1).or(self.weathers.last());
                    self.state.skip_to(phase, Foresight::standing_still(weather.copied().map(Outlook::calm)));
                }
                self.move_in(turn);
                if self.arrivals.contains_key(&goal) {
                    return;
                }
            }
            if turn >= foretold + TURNS_TO_SETTLE && !self.sweep.has_grown_this_turn() {
                return;
            }
        }
    }

    fn move_in(&mut self, turn: u32) {
        let phase = self.state.position().phase();
        let turn_weather = self.state.position().turn_weather();
        self.sweep.advance(&self.state, self.unit, self.kinds, |kind, reach, end| {
            let way = Way::to(end, reach, kind);
            self.arrivals.insert(end.hex, Leg { turn, phase, turn_weather, from: reach.origin(end), way });
        });
    }
}
