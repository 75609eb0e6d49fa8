//! Supply lines: overland, then by road, then by friendly track to a source.
//!
//! One side's lines are found all at once, by walking each leg backwards from the sources.

use std::cell::OnceCell;
use std::collections::VecDeque;

use crate::{Barrier, Bridge, Dir, Hex, Link, Mark, Position, Side, Terrain, UnitId, Weather};

/// A leg's next hex, for each hex that it serves; the leg ends where a hex names itself.
type Leg = Vec<Option<Hex>>;

/// A line of supply: the hexes entered by each of its three legs.
pub type Line = [Vec<Hex>; 3];

/// Where one side can trace from.
pub struct Lines<'a> {
    position: &'a Position,
    side: Side,
    ignores_enemy: bool,
    /// The full first leg, the short one that may cross soft ground, the road leg and the rail leg.
    legs: [Leg; 4],
}

impl<'a> Lines<'a> {
    /// `None` if the side has no source, which leaves its markers to the players.
    pub fn new(position: &'a Position, side: Side) -> Option<Self> {
        Self::trace(position, side, false)
    }

    /// The lines that there would be with no enemy, which show where the real ones are cut.
    pub fn without_enemy(position: &'a Position, side: Side) -> Option<Self> {
        Self::trace(position, side, true)
    }

    fn trace(position: &'a Position, side: Side, ignores_enemy: bool) -> Option<Self> {
        let rule = &position.rules().supply;
        let turn_weather = position.turn_weather();
        let map = position.map();
        let sources: Vec<_> = position.marked(Mark::source(side)).collect();
        sources.first()?;
        let mut lines = Self { position, side, ignores_enemy, legs: Default::default() };
        let bad_weather = rule.bad_weather.contains(turn_weather.weather);
        let (overland, road) = if bad_weather {
            (*rule.bad_weather_overland, *rule.bad_weather_road)
        } else {
            (*rule.overland, *rule.road)
        };
        let friendly = |hex: Hex| position.is_friendly_track(hex, side);
        let (rail, served) = lines.walk(sources, u32::MAX, |from, dir, to| {
            position.edge(from, dir).links.contains(Link::Rail) && friendly(from) && friendly(to)
        });
        let (road, served) =
            lines.walk(served, road, |from, dir, _| !position.edge(from, dir).links.is_disjoint(*rule.roads));
        let soft = |hex: Hex| {
            (map.tile(hex).terrain == Terrain::Marsh && turn_weather.weather == Weather::Dry)
                || position.ground(hex) != turn_weather.weather
        };
        let (firm, _) = lines
            .walk(served.clone(), overland, |from, dir, to| !soft(to) || !position.edge(from, dir).links.is_empty());
        let (short, _) = lines.walk(served, overland.min(*rule.bad_weather_overland), |_, _, _| true);
        lines.legs = [firm, short, road, rail];
        Some(lines)
    }

    /// Every hex from which one of `ends` is within `limit` steps that `follows` accepts.
    fn walk(&self, ends: Vec<Hex>, limit: u32, follows: impl Fn(Hex, Dir, Hex) -> bool) -> (Leg, Vec<Hex>) {
        let map = self.position.map();
        let mut leg = vec![None; map.grid().slots()];
        let mut queue = ends.iter().map(|&hex| (hex, 0)).collect::<VecDeque<_>>();
        for &hex in ends.iter() {
            leg[hex.slot()] = Some(hex);
        }
        let mut served = ends;
        while let Some((to, steps)) = queue.pop_front().filter(|&(_, steps)| steps < limit) {
            if map.tile(to).terrain == Terrain::Water || (!self.ignores_enemy && self.is_cut(to)) {
                continue;
            }
            for (back, from) in map.neighbours(to) {
                if leg[from.slot()].is_none()
                    && follows(from, back.opposite(), to)
                    && self.crosses(from, back.opposite(), to)
                {
                    leg[from.slot()] = Some(to);
                    served.push(from);
                    queue.push_back((from, steps + 1));
                }
            }
        }
        (leg, served)
    }

    /// Whether the enemy keeps lines out of a hex.
    pub fn is_cut(&self, hex: Hex) -> bool {
        let position = self.position;
        let enemy = self.side.enemy();
        let held_by_friend = || position.stack(hex).any(|id| position.unit(id).side == self.side);
        position.is_held_by(hex, enemy)
            || position.has(hex, Mark::strongpoint(enemy))
            || (position.in_zone_of(hex, enemy) && !held_by_friend())
    }

    /// The enemy units that cut a hex; none if only a strongpoint does.
    pub fn cutters(&self, hex: Hex) -> Vec<UnitId> {
        let holders = self.position.holders(hex, self.side.enemy());
        if holders.is_empty() { self.position.projectors(hex, self.side.enemy()) } else { holders }
    }

    fn crosses(&self, from: Hex, dir: Dir, to: Hex) -> bool {
        let position = self.position;
        let rule = &self.position.rules().supply;
        let edge = position.edge(from, dir);
        let ground = position.ground(to);
        let pontoon =
            || edge.barrier == Some(Barrier::MajorRiver) && position.has_bridge(from, dir, Bridge::pontoon(self.side));
        let wet = edge.is_wide_water() && !rule.across_water.contains(ground) && !pontoon();
        let bogged = position.map().tile(to).terrain == Terrain::Swamp && !rule.across_swamp.contains(ground);
        let fortified =
            self.side == Side::Axis && (edge.fortified || position.map().edge(to, dir.opposite()).fortified);
        !(fortified || (edge.links.is_empty() && (wet || bogged)))
    }

    pub fn serve(&self, hex: Hex) -> bool {
        self.legs[..2].iter().any(|leg| leg[hex.slot()].is_some())
    }

    /// The line from a hex to a source.
    pub fn from(&self, mut hex: Hex) -> Option<Line> {
        let first = self.legs[..2].iter().find(|leg| leg[hex.slot()].is_some())?;
        Some([first, &self.legs[2], &self.legs[3]].map(|leg| {
            let mut entered = Vec::new();
            while let Some(next) = leg[hex.slot()].filter(|&next| next != hex) {
                entered.push(next);
                hex = next;
            }
            entered
        }))
    }
}

/// One ground unit's supply.
pub struct Trace {
    pub unit: UnitId,
    pub hex: Hex,
    /// Its line, or else the one that it would have with no enemy.
    pub line: Option<Line>,
    pub cuts: Vec<Cut>,
}

/// A hex of a line that the enemy cuts, and the units that do.
pub struct Cut {
    pub hex: Hex,
    pub by: Vec<UnitId>,
}

/// Each of a side's ground units; `None` if the side has no source.
pub fn trace(position: &Position, side: Side) -> Option<Vec<Trace>> {
    let lines = Lines::new(position, side)?;
    let unhindered = OnceCell::new();
    let mut traces = Vec::new();
    for (unit, _, hex) in position.deployed(side).filter(|(_, unit, _)| unit.class.is_ground()) {
        let mut trace = Trace { unit, hex, line: lines.from(hex), cuts: Vec::new() };
        if trace.line.is_none() {
            let unhindered = unhindered.get_or_init(|| Lines::without_enemy(position, side));
            trace.line = unhindered.as_ref().and_then(|lines| lines.from(hex));
            let cut = trace.line.iter().flatten().flatten().copied().filter(|&hex| lines.is_cut(hex));
            trace.cuts = cut.map(|hex| Cut { hex, by: lines.cutters(hex) }).collect();
        }
        traces.push(trace);
    }
    Some(traces)
}
