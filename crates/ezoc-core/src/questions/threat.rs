//! Where a side's units can get to in one phase or two, and who can overrun a hex.

use std::borrow::Cow;

use super::{Sweep, Way};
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

pub struct Threat<'a> {
    pub side: Side,
    /// The phases lie in a turn whose weather is still to be rolled.
    pub weather_unknown: bool,
    /// They lie after the end of the game.
    pub too_late: bool,
    /// The game in each phase. Never empty.
    states: Vec<Cow<'a, GameState>>,
    /// The kinds of move that count; all of them if it is empty.
    kinds: &'a [Kind],
}

impl<'a> Threat<'a> {
    pub fn new(state: &'a GameState, side: Side, horizon: Horizon, kinds: &'a [Kind], foresight: Foresight) -> Self {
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
        let mut states = Vec::new();
        if state.is_past(phase) && is_named {
            let mut rewound = state.clone();
            rewound.suppose_phase(phase);
            states.push(Cow::Owned(rewound));
        } else {
            states.push(state.projected(phase, foresight));
        }
        if horizon == Horizon::Turn {
            states.push(Cow::Owned(states[0].projected(later, foresight).into_owned()));
        }
        let weather_unknown = next_turn && foresight.weather.is_none() && state.weather_is_to_be_rolled();
        let too_late = next_turn && state.is_last_turn();
        Self { side, weather_unknown, too_late, states, kinds }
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
        self.follow(sweep, id, start, |_, _, _, _| ());
        sweep.hexes()
    }

    fn follow(&self, sweep: &mut Sweep, id: UnitId, start: Hex, mut arrive: impl FnMut(Phase, Kind, &Reach, End)) {
        sweep.begin(self.position(), start);
        for state in &self.states {
            let phase = state.position().phase();
            sweep.advance(state, id, self.kinds, |kind, reach, end| arrive(phase, kind, reach, end));
        }
    }

    fn counts(&self, kind: Kind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    /// How each of these units gets to a hex, then the largest stack in each hex that can overrun it.
    pub fn approaches(&self, movers: &[UnitId], target: Hex) -> Vec<Approach> {
        let mut sweep = Sweep::default();
        let mut scout = Scout::default();
        let mut found = Vec::new();
        for &id in movers {
            let Some(start) = self.position().unit(id).hex else { continue };
            self.follow(&mut sweep, id, start, |phase, kind, reach, end| {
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
        if self.position().is_held_by(target, self.side.enemy()) && self.counts(Kind::Overrun) {
            for stacks in self.states[0].overrunning_stacks(self.side) {
                found.extend(stacks.iter().find_map(|units| self.overrun(&mut scout, units, target)));
            }
        }
        for approach in &mut found {
            approach.before = self.first_move_to(&mut scout, &approach.units, approach.from);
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
