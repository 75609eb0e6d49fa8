//! Supply lines: overland, then by road, then by friendly track to a source.

mod country;
mod lines;

use std::cell::LazyCell;

use crate::rules::Profile;
use crate::{Hex, Mark, Position, Side, Unit, UnitId};
use country::Country;
use lines::Enemy;

pub(crate) use lines::has_sources;
pub use lines::{Line, Lines};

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
    let country = &has_sources(position, side).then(|| Country::surveyed(position, side))?;
    let lines = Lines::trace(country, Enemy::Heeded);
    let without_enemy = LazyCell::new(|| Lines::trace(country, Enemy::Ignored));
    let mut traces = Vec::new();
    for (unit, _, hex) in position.deployed(side).filter(|(_, unit, _)| exemption(position, unit).is_none()) {
        let mut trace = Trace { unit, hex, line: lines.from(hex), cuts: Vec::new(), shortened: None };
        if trace.line.is_none() {
            trace.line = without_enemy.from(hex);
            let cut = trace.line.iter().flatten().flatten().copied().filter(|&hex| country.is_cut(hex));
            trace.cuts = cut.map(|hex| Cut { hex, by: country.cutters(hex) }).collect();
            let mut longer = lines.unshortened(hex);
            if longer.is_none() && trace.line.is_none() {
                longer = without_enemy.unshortened(hex);
            }
            let shortened =
                |overland: Vec<Hex>| Shortened { by: country.soft_hexes(hex, &overland), length: overland.len() };
            trace.shortened = longer.map(shortened).filter(|shortened| !shortened.by.is_empty());
        }
        traces.push(trace);
    }
    Some(traces)
}
