//! Where a side's units can get to in one phase or two, and who can overrun a hex.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Disturbance, Sweep, Way};
use crate::game::{Foresight, GameState};
use crate::movement::Kind;
use crate::search::{End, Reach, Scout};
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
    states: Vec<Arc<GameState>>,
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
        Self { scope, weather_unknown, too_late, present, states }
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
        self.follow(sweep, id, |_, _, _, _| ());
        sweep.hexes()
    }

    fn follow(&self, sweep: &mut Sweep, id: UnitId, mut arrive: impl FnMut(Phase, Kind, &Reach, End)) {
        for state in &self.states {
            let phase = state.position().phase();
            sweep.advance(state, id, &self.scope.kinds, 0, |kind, reach, end| arrive(phase, kind, reach, end));
        }
    }

    fn counts(&self, kind: Kind) -> bool {
        self.scope.kinds.is_empty() || self.scope.kinds.contains(&kind)
    }

    /// How each of these units gets to a hex, then the largest stack in each hex that can overrun it.
    pub fn approaches(&self, sweep: &mut Sweep, movers: &[UnitId], target: Hex) -> Vec<Approach> {
        let mut found = Vec::new();
        for &id in movers {
            let Some(start) = self.position().unit(id).hex else { continue };
            sweep.begin(self.position(), start, Some(target));
            self.follow(sweep, id, |phase, kind, reach, end| {
                if end.hex == target {
                    found.push(Approach {
                        units: vec![id],
                        phase,
                        from: reach.origin(end),
                        way: Way::to(end, reach, kind),
                        before: None,
                    });
                }
            });
        }
        let side = self.scope.side;
        let scout = &mut sweep.scout;
        if self.position().is_held_by(target, side.enemy()) && self.counts(Kind::Overrun) {
            for stacks in self.states[0].overrunning_stacks(side) {
                found.extend(stacks.iter().find_map(|units| self.overrun(scout, units, target)));
            }
        }
        for approach in &mut found {
            approach.before = self.first_move_to(scout, &approach.units, approach.from);
        }
        found
    }

    fn first_kinds(&self, units: &[UnitId]) -> impl Iterator<Item = Kind> {
        self.states[0].kinds(units, None).into_iter().filter(|&kind| kind != Kind::Overrun && self.counts(kind))
    }

    /// `None` if the units are there already.
    fn first_move_to(&self, scout: &mut Scout, units: &[UnitId], goal: Hex) -> Option<Way> {
        self.position().unit(units[0]).hex.filter(|&start| start != goal)?;
        self.first_kinds(units).find_map(|kind| {
            let reach = scout.reach(&self.states[0].party(units, kind).ok()?);
            Some(Way::to(reach.end(goal)?, reach, kind))
        })
    }

    /// From where the stack stands, or in the second phase from where the first can take it.
    fn overrun(&self, scout: &mut Scout, units: &[UnitId], target: Hex) -> Option<Approach> {
        let at_once = overrun_from(&self.states[0], scout, units, Vec::new(), target);
        at_once.or_else(|| {
            let later = self.states.get(1)?;
            let starts = self.first_moves(scout, units);
            overrun_from(later, scout, units, starts, target)
        })
    }

    fn first_moves(&self, scout: &mut Scout, units: &[UnitId]) -> Vec<Hex> {
        let mut hexes = Vec::new();
        for kind in self.first_kinds(units) {
            if let Ok(party) = self.states[0].party(units, kind) {
                hexes.extend(scout.reach(&party).ends().iter().map(|end| end.hex));
            }
        }
        hexes
    }
}

/// An overrun from the nearest of `starts`, or of the stack's own hex, that allows one.
fn overrun_from(
    state: &GameState,
    scout: &mut Scout,
    units: &[UnitId],
    mut starts: Vec<Hex>,
    target: Hex,
) -> Option<Approach> {
    let map = state.position().map();
    let mut party = state.party(units, Kind::Overrun).ok()?;
    // No step costs less than half a point.
    let range = party.members.iter().map(|member| member.allowance.points.halves()).min()?;
    starts.retain(|&start| state.non_op_limit(party.side, &vec![start; units.len()]).is_none());
    starts.push(party.start);
    starts.retain(|&start| map.distance(start, target) <= range);
    starts.sort_by_key(|&start| (map.distance(start, target), start));
    starts.dedup();
    starts.into_iter().find_map(|from| {
        let reach = scout.reach(party.moved_to(from));
        let way = Way::to(reach.end(target)?, reach, Kind::Overrun);
        Some(Approach { units: units.to_vec(), phase: state.position().phase(), from, way, before: None })
    })
}
