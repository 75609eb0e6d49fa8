//! Supply lines: overland, then by road, then by friendly track to a source.
//!
//! One side's lines are found all at once, by walking each leg backwards from the sources.

use std::cell::LazyCell;
use std::collections::VecDeque;

use crate::rules::Profile;
use crate::{Barrier, Bridge, Dir, Hex, Link, Mark, Position, Side, Terrain, Unit, UnitId, Weather};

/// A leg's next hex, for each hex that it serves; the leg ends where a hex names itself.
type Leg = Vec<Option<Hex>>;

/// A line of supply: the hexes entered by each of its three legs.
pub type Line = [Vec<Hex>; 3];

/// What lines are traced as if it were not there, which shows why the real ones fail.
#[derive(Clone, Copy, Default)]
struct Ignoring {
    enemy: bool,
    soft_ground: bool,
}

/// Where one side can trace from.
pub struct Lines<'a> {
    position: &'a Position,
    side: Side,
    ignoring: Ignoring,
    /// The full first leg, the short one that may cross soft ground, the road leg and the rail leg.
    legs: [Leg; 4],
}

/// Whether a side has any source. If not, its markers are left to the players.
pub(crate) fn has_sources(position: &Position, side: Side) -> bool {
    let has = |mark: Mark| position.marked(mark).next().is_some();
    has(Mark::source(side)) || (side == Side::Soviet && has(Mark::CitySource))
}

/// The major cities that are sources for a side, and that it holds.
fn source_cities(position: &Position, side: Side) -> Vec<Hex> {
    let is_held = |&hex: &Hex| !position.has(hex, Mark::CapturedCity) && !position.is_held_by(hex, Side::Axis);
    if side == Side::Soviet { position.marked(Mark::CitySource).filter(is_held).collect() } else { Vec::new() }
}

impl<'a> Lines<'a> {
    /// `None` if the side has no source.
    pub fn new(position: &'a Position, side: Side) -> Option<Self> {
        has_sources(position, side).then(|| Self::to_any_source(position, side))
    }

    /// The same for a side whose only source may be its attack supply.
    pub(crate) fn to_any_source(position: &'a Position, side: Side) -> Self {
        Self::trace(position, side, Ignoring::default())
    }

    fn trace(position: &'a Position, side: Side, ignoring: Ignoring) -> Self {
        let mut lines = Self { position, side, ignoring, legs: Default::default() };
        let mut sources: Vec<_> = position.marked(Mark::source(side)).collect();
        let mut cities = source_cities(position, side);
        let must_trace = *position.rules().supply.cities_must_trace;
        // A city that traces is a source for the next, but none lives on attack supply.
        while !cities.is_empty() {
            if must_trace {
                lines.walk_from(sources.clone(), Vec::new());
            }
            let count = sources.len();
            sources.extend(cities.extract_if(.., |city| !must_trace || lines.serve(*city)));
            if sources.len() == count {
                break;
            }
        }
        lines.walk_from(sources, position.marked(Mark::attack_supply(side)).collect());
        lines
    }

    /// `depots` serve a first leg alone.
    fn walk_from(&mut self, sources: Vec<Hex>, depots: Vec<Hex>) {
        let position = self.position;
        let rule = &position.rules().supply;
        let (overland, road) = if rule.bad_weather.contains(position.weather()) {
            (*rule.bad_weather_overland, *rule.bad_weather_road)
        } else {
            (*rule.overland, *rule.road)
        };
        let friendly = |hex: Hex| position.is_friendly_track(hex, self.side);
        let (rail, served) = self.walk(sources, u32::MAX, |from, dir, to| {
            let has_track =
                position.edge(from, dir).links.contains(Link::Rail) || position.has_ferry(from, dir, self.side);
            has_track && friendly(from) && friendly(to)
        });
        let (road, mut served) =
            self.walk(served, road, |from, dir, _| !position.edge(from, dir).links.is_disjoint(*rule.roads));
        served.extend(depots);
        let (firm, _) = self
            .walk(served.clone(), overland, |from, dir, to| self.ignoring.soft_ground || !self.is_soft(from, dir, to));
        let (short, _) = self.walk(served, overland.min(*rule.bad_weather_overland), |_, _, _| true);
        self.legs = [firm, short, road, rail];
    }

    /// Whether a step shortens the first leg.
    fn is_soft(&self, from: Hex, dir: Dir, to: Hex) -> bool {
        let position = self.position;
        let rule = &position.rules().supply;
        let links = position.edge(from, dir).links;
        let is_dry = position.weather() == Weather::Dry;
        let terrain = position.map().tile(to).terrain;
        let is_muddy = position.ground(to) != position.weather();
        let soft_off_link = is_muddy || (is_dry && terrain == Terrain::Marsh);
        let soft_off_road = is_dry && terrain == Terrain::Swamp && *rule.swamp_shortens;
        (soft_off_link && links.is_empty()) || (soft_off_road && links.is_disjoint(*rule.roads))
    }

    /// The soft hexes that a first leg enters.
    fn soft_hexes(&self, mut from: Hex, overland: &[Hex]) -> Vec<Hex> {
        let mut soft = Vec::new();
        for &to in overland {
            if self.position.map().direction(from, to).is_some_and(|dir| self.is_soft(from, dir, to)) {
                soft.push(to);
            }
            from = to;
        }
        soft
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
            if map.tile(to).terrain == Terrain::Water || (!self.ignoring.enemy && self.is_cut(to)) {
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
            || position.is_fortified_by(hex, enemy)
            || (position.in_zone_of(hex, enemy) && !held_by_friend())
    }

    /// The enemy units that cut a hex; none if only a fortification does.
    pub fn cutters(&self, hex: Hex) -> Vec<UnitId> {
        let holders = self.position.holders(hex, self.side.enemy());
        if holders.is_empty() { self.position.projectors(hex, self.side.enemy()) } else { holders }
    }

    fn crosses(&self, from: Hex, dir: Dir, to: Hex) -> bool {
        let position = self.position;
        let rule = &self.position.rules().supply;
        let mut edge = position.edge(from, dir);
        let ground = position.ground(to);
        let is_spanned =
            edge.barrier != Some(Barrier::LakeSide) && position.has_bridge(from, dir, Bridge::pontoon(self.side));
        if position.has_ferry(from, dir, self.side) {
            edge.links.insert(Link::Rail);
        }
        let wet = edge.is_wide_water() && !rule.across_water.contains(ground) && !is_spanned;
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
    pub shortened: Option<Shortened>,
}

/// A first leg that would serve, if soft ground did not shorten it.
pub struct Shortened {
    pub by: Vec<Hex>,
    pub length: usize,
}

/// A hex of a line that the enemy cuts, and the units that do.
pub struct Cut {
    pub hex: Hex,
    pub by: Vec<UnitId>,
}

/// Why a unit needs no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exemption {
    TrainOrFlotilla,
    ByRule,
    InCitadel,
}

pub fn exemption(position: &Position, unit: &Unit) -> Option<Exemption> {
    if !unit.class.is_ground() {
        Some(Exemption::TrainOrFlotilla)
    } else if position.rules().supply.exempt.matches(Profile::of(unit, position.weather())) {
        Some(Exemption::ByRule)
    } else {
        let in_citadel = unit.side == Side::Soviet && unit.hex.is_some_and(|hex| position.has(hex, Mark::Citadel));
        in_citadel.then_some(Exemption::InCitadel)
    }
}

/// Each of a side's units that needs a line; `None` if the side has no source.
pub fn trace(position: &Position, side: Side) -> Option<Vec<Trace>> {
    let lines = Lines::new(position, side)?;
    let lazily = |ignoring: Ignoring| LazyCell::new(move || Lines::trace(position, side, ignoring));
    let without_enemy = lazily(Ignoring { enemy: true, soft_ground: false });
    let on_firm_ground = lazily(Ignoring { enemy: false, soft_ground: true });
    let without_either = lazily(Ignoring { enemy: true, soft_ground: true });
    let mut traces = Vec::new();
    for (unit, _, hex) in position.deployed(side).filter(|(_, unit, _)| exemption(position, unit).is_none()) {
        let mut trace = Trace { unit, hex, line: lines.from(hex), cuts: Vec::new(), shortened: None };
        if trace.line.is_none() {
            trace.line = without_enemy.from(hex);
            let cut = trace.line.iter().flatten().flatten().copied().filter(|&hex| lines.is_cut(hex));
            trace.cuts = cut.map(|hex| Cut { hex, by: lines.cutters(hex) }).collect();
            let mut longer = on_firm_ground.from(hex);
            if longer.is_none() && trace.line.is_none() {
                longer = without_either.from(hex);
            }
            let shortened =
                |[overland, ..]: Line| Shortened { by: lines.soft_hexes(hex, &overland), length: overland.len() };
            trace.shortened = longer.map(shortened).filter(|shortened| !shortened.by.is_empty());
        }
        traces.push(trace);
    }
    Some(traces)
}
