//! What came of an action, by the names that units and hexes then had: a unit's joining can be taken back, and
//! the map can grow.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::game::{Event, Outcome, Replaced};
use ezoc_core::{Hex, Map, Mark, Mp, Position, UnitId};
use ezoc_files::record::{Entry, Order};

use crate::Status;

/// What can befall units, in the order in which it is told.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    LostStep,
    Regained,
    Eliminated,
    CutOff,
    Unmarked(Status),
    Marked(Status),
    Arrived(String),
    Entered(String),
}

#[derive(Clone, Debug, Default)]
pub(super) struct News {
    /// Those about the turn, the phase and the weather.
    pub of_the_turn: Vec<Event>,
    /// The most MP that a mover has spent.
    pub spent: Mp,
    pub fates: BTreeMap<Fate, Vec<String>>,
    pub interdiction_ended: Vec<String>,
    /// Cities that are sources, and whether the Axis now has them.
    pub cities: Vec<(String, bool)>,
    pub hexes_added: usize,
    pub hexes_changed: Vec<String>,
    /// Where the units that the order sends somewhere started from.
    pub from: Option<String>,
    /// Where the units are, or were, that something befell.
    pub befallen: BTreeSet<String>,
}

impl News {
    /// `position` is the one that the action left.
    pub fn new(entry: &Entry, outcome: &Outcome, position: &Position) -> Self {
        let map = position.map();
        let order = &entry.action;
        let mut news = Self::default();
        let movers = match order {
            Order::Move { units, .. }
            | Order::Retreat { units, .. }
            | Order::Advance { units, .. }
            | Order::Place { units, .. } => &units[..],
            _ => &[],
        };
        let place = |unit: UnitId| outcome.origin(unit).or(position.unit(unit).hex).map(|hex| map.label(hex));
        for event in outcome.events() {
            if let Event::Entered { unit, .. } | Event::Spent { unit, .. } | Event::Eliminated(unit) = event
                && movers.contains(&position.unit(unit).id)
            {
                news.from = place(unit);
            }
            match event {
                Event::TurnBegan(_) | Event::GameEnded | Event::WeatherChanged(_) | Event::PhaseBegan(_) => {
                    news.of_the_turn.push(event);
                }
                Event::Spent { points, .. } => news.spent = news.spent.max(points),
                Event::InterdictionEnded(hex) if matches!(order, Order::Next {}) => {
                    news.interdiction_ended.push(map.label(hex));
                }
                Event::HexMarked { hex, mark: Mark::CapturedCity, on } if !matches!(order, Order::Mark { .. }) => {
                    news.cities.push((map.label(hex), on));
                }
                _ if let Some((unit, fate)) = fate(event, entry, position) => {
                    news.befallen.extend(position.unit(unit).hex.or(outcome.origin(unit)).map(|hex| map.label(hex)));
                    news.fates.entry(fate).or_default().push(position.name(unit));
                }
                _ => {}
            }
        }
        if let Some(Replaced::Map(old)) = &outcome.replaced {
            news.hexes_added = map.hexes().count().saturating_sub(old.hexes().count());
            news.hexes_changed = old.hexes().filter(|&hex| differs(old, hex, map)).map(|hex| old.label(hex)).collect();
        }
        news
    }
}

/// Whether a hex of the old map, or a side between two of its hexes, is otherwise on the new one.
fn differs(old: &Map, hex: Hex, new: &Map) -> bool {
    let same = |hex: Hex| new.find(&old.label(hex));
    let Some(own) = same(hex) else { return true };
    let edge_to = |next: Hex| Some(new.edge(own, new.direction(own, same(next)?)?));
    old.tile(hex) != new.tile(own) || old.neighbours(hex).any(|(dir, next)| edge_to(next) != Some(old.edge(hex, dir)))
}

fn fate(event: Event, entry: &Entry, position: &Position) -> Option<(UnitId, Fate)> {
    let label = |hex: Hex| position.map().label(hex);
    Some(match (event, &entry.action) {
        // Its steps are told with its return.
        (_, Order::Restore { hex: Some(_), .. }) => return None,
        (Event::LostStep(unit), _) => (unit, Fate::LostStep),
        (Event::RegainedStep(unit), _) => (unit, Fate::Regained),
        (Event::Eliminated(unit), _) => (unit, Fate::Eliminated),
        (Event::CutOff(unit), _) => (unit, Fate::CutOff),
        (Event::UnitMarked { unit, status, on: false }, _) => (unit, Fate::Unmarked(status)),
        (Event::UnitMarked { unit, status, on: true }, _) => (unit, Fate::Marked(status)),
        (Event::Entered { unit, hex }, Order::Next {}) => (unit, Fate::Arrived(label(hex))),
        // The victors of an overrun enter a hex that the order does not send them to.
        (Event::Entered { unit, hex }, Order::Move { path, .. })
            if entry.overrun.is_some() && path.last() == Some(&label(hex)) =>
        {
            (unit, Fate::Entered(label(hex)))
        }
        (Event::Entered { unit, hex }, Order::Retreat { units, .. }) if !units.contains(&position.name(unit)) => {
            (unit, Fate::Entered(label(hex)))
        }
        _ => return None,
    })
}
