//! One side's lines, found all at once by walking each leg backwards from the sources.

use super::country::{Country, Going};
use crate::{Dir, Hex, Mark, Position, Side};

/// Where a leg goes from a hex.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Onward {
    Unserved,
    Ends,
    By(Dir),
}

type Leg = Vec<Onward>;

/// A line of supply: the hexes entered by each of its three legs.
pub type Line = [Vec<Hex>; 3];

/// Whether the enemy cuts lines. To trace them as if he did not shows where he does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Enemy {
    Heeded,
    Ignored,
}

/// Where one side can trace from.
pub struct Lines<'a> {
    position: &'a Position,
    enemy: Enemy,
    /// The first leg, where it keeps off soft ground.
    firm: Leg,
    /// The first leg over any ground, which serves only if it is short.
    soft: Leg,
    road: Leg,
    rail: Leg,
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
        Self::trace(&Country::new(position, side), Enemy::Heeded)
    }

    pub(super) fn trace(country: &Country<'a>, enemy: Enemy) -> Self {
        let Country { position, side, .. } = *country;
        let mut lines =
            Self { position, enemy, firm: Leg::new(), soft: Leg::new(), road: Leg::new(), rail: Leg::new() };
        let mut sources: Vec<_> = position.marked(Mark::source(side)).collect();
        let mut cities = source_cities(position, side);
        let must_trace = *position.rules().supply.cities_must_trace;
        // A city that traces is a source for the next, but none lives on attack supply.
        while !cities.is_empty() {
            if must_trace {
                lines.walk_from(country, sources.clone(), Vec::new());
            }
            let count = sources.len();
            sources.extend(cities.extract_if(.., |city| !must_trace || lines.serve(*city)));
            if sources.len() == count {
                break;
            }
        }
        lines.walk_from(country, sources, position.marked(Mark::attack_supply(side)).collect());
        lines
    }

    /// `depots` serve a first leg alone.
    fn walk_from(&mut self, country: &Country<'_>, sources: Vec<Hex>, depots: Vec<Hex>) {
        let rule = &self.position.rules().supply;
        let (overland, road) = if rule.bad_weather.contains(self.position.weather()) {
            (*rule.bad_weather_overland, *rule.bad_weather_road)
        } else {
            (*rule.overland, *rule.road)
        };
        let mut served = sources;
        self.rail = self.walk(country, &mut served, u32::MAX, Going::Track);
        self.road = self.walk(country, &mut served, road, Going::Road);
        served.extend(depots);
        self.firm = self.walk(country, &mut served.clone(), overland, Going::FirmGround);
        self.soft = self.walk(country, &mut served, overland, Going::AnyGround);
    }

    /// Adds to `served` each hex that is within `limit` steps of one of them, nearest first.
    fn walk(&self, country: &Country<'_>, served: &mut Vec<Hex>, limit: u32, going: Going) -> Leg {
        let grid = self.position.map().grid();
        let mut leg = vec![Onward::Unserved; grid.slots()];
        for hex in served.iter() {
            leg[hex.slot()] = Onward::Ends;
        }
        let mut walked = 0;
        for _ in 0..limit {
            let farthest = walked..served.len();
            if farthest.is_empty() {
                break;
            }
            walked = served.len();
            for at in farthest {
                let to = served[at];
                let entry = country.entry(to);
                if entry.is_cut && self.enemy == Enemy::Heeded {
                    continue;
                }
                for back in entry.sides(going) {
                    let from = grid.beside(to, back);
                    if leg[from.slot()] == Onward::Unserved {
                        leg[from.slot()] = Onward::By(back.opposite());
                        served.push(from);
                    }
                }
            }
        }
        leg
    }

    /// The hexes that a leg enters, from one that it serves.
    fn follow(&self, leg: &Leg, mut hex: Hex) -> Option<Vec<Hex>> {
        let grid = self.position.map().grid();
        let mut entered = Vec::new();
        while let Onward::By(dir) = leg[hex.slot()] {
            hex = grid.beside(hex, dir);
            entered.push(hex);
        }
        (leg[hex.slot()] == Onward::Ends).then_some(entered)
    }

    /// The first leg that a hex would have if soft ground did not shorten it.
    pub(super) fn unshortened(&self, hex: Hex) -> Option<Vec<Hex>> {
        self.follow(&self.soft, hex)
    }

    fn first_leg(&self, hex: Hex) -> Option<Vec<Hex>> {
        let short = *self.position.rules().supply.bad_weather_overland as usize;
        self.follow(&self.firm, hex).or_else(|| self.unshortened(hex).filter(|leg| leg.len() <= short))
    }

    pub fn serve(&self, hex: Hex) -> bool {
        self.first_leg(hex).is_some()
    }

    /// The line from a hex to a source.
    pub(super) fn from(&self, hex: Hex) -> Option<Line> {
        let overland = self.first_leg(hex)?;
        let roadside = *overland.last().unwrap_or(&hex);
        // A line that ends at attack supply has no further legs.
        let road = self.follow(&self.road, roadside).unwrap_or_default();
        let rail = self.follow(&self.rail, *road.last().unwrap_or(&roadside)).unwrap_or_default();
        Some([overland, road, rail])
    }
}
