//! The rules and the map at their most favourable, where they are not known. Each is made when first needed.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use ezoc_core::rules::{Feature, Origin, Rules};
use ezoc_core::{Barrier, Hex, Link, Map, Named, Position, Settlement, Terrain, Tile};

use crate::grounds::Ground;

pub(crate) struct Lenient {
    true_rules: Arc<Rules>,
    true_map: Arc<Map>,
    /// The guesses that are taken as right.
    taken: BTreeSet<Ground>,
    rules: OnceCell<Option<Arc<Rules>>>,
    unpainted_closed: OnceCell<Option<Arc<Map>>>,
    unpainted_eased: OnceCell<Option<Arc<Map>>>,
    guesses_eased: OnceCell<Option<Arc<Map>>>,
}

impl Lenient {
    pub fn new(position: &Position) -> Self {
        Self {
            true_rules: position.rules().clone(),
            true_map: position.map().clone(),
            taken: BTreeSet::new(),
            rules: OnceCell::new(),
            unpainted_closed: OnceCell::new(),
            unpainted_eased: OnceCell::new(),
            guesses_eased: OnceCell::new(),
        }
    }

    /// The same, as it would be if the player had confirmed some guesses.
    pub fn taking(&self, taken: &BTreeSet<Ground>) -> Self {
        let restored = |eased: Option<&Arc<Map>>| {
            OnceCell::from(eased.map(|eased| Arc::new(restored(eased, &self.true_map, taken))))
        };
        Self {
            true_rules: self.true_rules.clone(),
            true_map: self.true_map.clone(),
            taken: taken.clone(),
            rules: OnceCell::new(),
            unpainted_closed: OnceCell::new(),
            unpainted_eased: restored(self.unpainted_eased()),
            guesses_eased: restored(self.guesses_eased()),
        }
    }

    pub fn takes(&self, ground: &Ground) -> bool {
        self.taken.contains(ground)
    }

    /// Each stand-in at the lowest figure that a card could give. `None` if there is none.
    pub fn rules(&self) -> Option<&Arc<Rules>> {
        self.rules.get_or_init(|| lowered(&self.true_rules, &self.taken).map(Arc::new)).as_ref()
    }

    /// The map with its unpainted hexes closed. `None` if all are painted.
    pub fn unpainted_closed(&self) -> Option<&Arc<Map>> {
        let close = |map: &mut Map, hex: Hex| map.tile_mut(hex).terrain = Terrain::Water;
        self.unpainted_closed.get_or_init(|| altered(&self.true_map, |hex| self.is_unpainted(hex), close)).as_ref()
    }

    /// The map with its unpainted hexes as easy as can be. `None` if all are painted.
    pub fn unpainted_eased(&self) -> Option<&Arc<Map>> {
        self.unpainted_eased.get_or_init(|| altered(&self.true_map, |hex| self.is_unpainted(hex), ease)).as_ref()
    }

    /// The same with its guessed hexes eased too. `None` if none is guessed.
    pub fn guesses_eased(&self) -> Option<&Arc<Map>> {
        let eased =
            || altered(self.unpainted_eased().unwrap_or(&self.true_map), |hex| self.true_map.is_guessed(hex), ease);
        self.guesses_eased.get_or_init(eased).as_ref()
    }

    fn is_unpainted(&self, hex: Hex) -> bool {
        self.true_map.tile(hex).unpainted
    }
}

/// The lowest figure that a card could give for a key, where a stand-in for it bears on a move.
fn lowest(key: &[&str]) -> Option<&'static str> {
    match key {
        ["terrain", feature, ..] => Some(if Feature::parse(feature)?.terrain().is_some() { "1" } else { "0" }),
        ["strategic", "factor"] => Some("2"),
        ["overrun", "city-odds"] => Some("1"),
        _ => None,
    }
}

fn lowered(rules: &Rules, taken: &BTreeSet<Ground>) -> Option<Rules> {
    let mut lenient = rules.clone();
    let mut has_stand_ins = false;
    // Setting Snow sets Arctic too, so every cost is set again in its order.
    for entry in rules.entries() {
        let key: Vec<_> = entry.key.split('.').collect();
        let Some(lowest) = lowest(&key) else { continue };
        let is_stand_in = entry.origin == Origin::StandIn && !taken.contains(&Ground::Figure(entry.key.clone()));
        has_stand_ins |= is_stand_in;
        lenient.set(&key, if is_stand_in { lowest } else { &entry.text }, entry.origin).ok()?;
    }
    has_stand_ins.then_some(lenient)
}

/// `None` if no hex is to be changed.
fn altered(map: &Map, is_wanted: impl Fn(Hex) -> bool, change: impl Fn(&mut Map, Hex)) -> Option<Arc<Map>> {
    let hexes: Vec<_> = map.hexes().filter(|&hex| is_wanted(hex)).collect();
    hexes.first()?;
    let mut map = map.clone();
    for hex in hexes {
        change(&mut map, hex);
    }
    Some(Arc::new(map))
}

/// An eased map in which the hexes that are taken as right, and their sides, are as they were.
fn restored(eased: &Map, true_map: &Map, taken: &BTreeSet<Ground>) -> Map {
    let mut map = eased.clone();
    for ground in taken {
        let &Ground::Hex(hex) = ground else { continue };
        *map.tile_mut(hex) = true_map.tile(hex);
        for (dir, _) in true_map.neighbours(hex) {
            map.set_side(hex, dir, true_map.edge(hex, dir));
        }
    }
    map
}

/// Opens a hex to every road and shields it from every zone, as far as the player has not said otherwise.
fn ease(map: &mut Map, hex: Hex) {
    if map.tile(hex).unpainted || map.survey.holds_tracing(hex) {
        *map.tile_mut(hex) =
            Tile { terrain: Terrain::Clear, woods: false, settlement: Some(Settlement::MajorCity), ..map.tile(hex) };
    }
    for (dir, next) in Vec::from_iter(map.neighbours(hex)) {
        if !map.survey.is_side_checked(hex, next) {
            map.set_barrier(hex, dir, Some(Barrier::MajorRiver));
            for &link in Link::ALL {
                map.set_link(hex, dir, link, true);
            }
        }
    }
}
