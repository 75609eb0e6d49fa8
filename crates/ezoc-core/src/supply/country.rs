//! Which steps one side's supply lines may take.

use std::cell::OnceCell;

use enum_map::{Enum, EnumMap, enum_map};
use enumset::EnumSet;

use crate::{Barrier, Bridge, Dir, Edge, Hex, Link, Position, Side, Terrain, UnitId, Weather};

/// What a leg keeps to.
#[derive(Clone, Copy, Enum)]
pub(super) enum Going {
    Track,
    Road,
    FirmGround,
    AnyGround,
}

/// How lines can enter a hex.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// A bit for each side that they may come by.
    sides: EnumMap<Going, u8>,
    pub is_cut: bool,
}

impl Entry {
    pub fn sides(self, going: Going) -> impl Iterator<Item = Dir> {
        let mut left = self.sides[going];
        std::iter::from_fn(move || {
            let dir = Dir::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*dir)
        })
    }
}

/// The position as one side's lines meet it.
pub(super) struct Country<'a> {
    pub position: &'a Position,
    pub side: Side,
    /// Walks jump all over the map, and these few bytes stay in the processor's cache where the position does not.
    entries: Vec<OnceCell<Entry>>,
}

impl<'a> Country<'a> {
    /// Looks at each hex when a line first comes to it.
    pub fn new(position: &'a Position, side: Side) -> Self {
        Self { position, side, entries: vec![OnceCell::new(); position.map().grid().slots()] }
    }

    /// Looks at every hex now, in the order of memory, which is quicker if lines will come to most of them.
    pub fn surveyed(position: &'a Position, side: Side) -> Self {
        let country = Self::new(position, side);
        for hex in position.map().hexes() {
            country.entry(hex);
        }
        country
    }

    pub fn entry(&self, hex: Hex) -> Entry {
        *self.entries[hex.slot()].get_or_init(|| self.survey(hex))
    }

    fn survey(&self, to: Hex) -> Entry {
        let map = self.position.map();
        let mut entry = Entry { is_cut: self.is_cut(to), ..Entry::default() };
        if map.tile(to).terrain == Terrain::Water {
            return entry;
        }
        // Most sides have nothing on them, and one of those answers for all.
        let mut bare = None;
        for (back, from) in map.neighbours(to) {
            let dir = back.opposite();
            let is_bare = map.edge(to, back) == Edge::default() && !map.edge(from, dir).fortified;
            let goings = if is_bare {
                *bare.get_or_insert_with(|| self.goings(from, dir, to))
            } else {
                self.goings(from, dir, to)
            };
            for (going, allowed) in goings {
                entry.sides[going] |= u8::from(allowed) << back.index();
            }
        }
        entry
    }

    /// Which legs may take a step.
    fn goings(&self, from: Hex, dir: Dir, to: Hex) -> EnumMap<Going, bool> {
        let position = self.position;
        let edge = position.edge(from, dir);
        let has_ferry = position.has_ferry(from, dir, self.side);
        if !self.crosses(from, dir, to, edge, has_ferry) {
            return EnumMap::default();
        }
        let has_track = edge.links.contains(Link::Rail) || has_ferry;
        let is_friendly = |hex: Hex| position.is_friendly_track(hex, self.side);
        enum_map! {
            Going::Track => has_track && is_friendly(from) && is_friendly(to),
            Going::Road => !edge.links.is_disjoint(*position.rules().supply.roads),
            Going::FirmGround => !self.is_soft(edge.links, to),
            Going::AnyGround => true,
        }
    }

    /// Whether a step along these links shortens the first leg.
    fn is_soft(&self, links: EnumSet<Link>, to: Hex) -> bool {
        let position = self.position;
        let rule = &position.rules().supply;
        let is_dry = position.weather() == Weather::Dry;
        let terrain = position.map().tile(to).terrain;
        let is_muddy = position.ground(to) != position.weather();
        let soft_off_link = is_muddy || (is_dry && terrain == Terrain::Marsh);
        let soft_off_road = is_dry && terrain == Terrain::Swamp && *rule.swamp_shortens;
        (soft_off_link && links.is_empty()) || (soft_off_road && links.is_disjoint(*rule.roads))
    }

    /// The soft hexes that a first leg enters.
    pub fn soft_hexes(&self, mut from: Hex, overland: &[Hex]) -> Vec<Hex> {
        let mut soft = Vec::new();
        for &to in overland {
            let edge = self.position.map().direction(from, to).map(|dir| self.position.edge(from, dir));
            if edge.is_some_and(|edge| self.is_soft(edge.links, to)) {
                soft.push(to);
            }
            from = to;
        }
        soft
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

    fn crosses(&self, from: Hex, dir: Dir, to: Hex, edge: Edge, has_ferry: bool) -> bool {
        let position = self.position;
        let rule = &position.rules().supply;
        if self.side == Side::Axis && (edge.fortified || position.map().edge(to, dir.opposite()).fortified) {
            return false;
        }
        let is_spanned =
            || edge.barrier != Some(Barrier::LakeSide) && position.has_bridge(from, dir, Bridge::pontoon(self.side));
        let wet = edge.is_wide_water() && !rule.across_water.contains(position.ground(to)) && !is_spanned();
        let is_swamp = position.map().tile(to).terrain == Terrain::Swamp;
        let bogged = is_swamp && !rule.across_swamp.contains(position.ground(to));
        has_ferry || !edge.links.is_empty() || !(wet || bogged)
    }
}
