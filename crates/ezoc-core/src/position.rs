//! Everything that changes in play. A position changes only by [`Position::apply`].

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use enum_map::EnumMap;
use enumset::EnumSet;

use crate::rules::Rules;
use crate::{
    Bridge, Dir, Edge, Hex, HexCopy, Hexside, Link, Map, Mark, Named, Phase, Side, Status, Toggle, TurnWeather, Unit,
    UnitId, Weather, zone,
};

/// The smallest change to a position. Applying one returns the change that reverts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Place(UnitId, Option<Hex>),
    Began(UnitId, Option<Hex>),
    Status(UnitId, Status, bool),
    Losses(UnitId, u8),
    Mark(Hex, Mark, bool),
    Bridge(Hexside, Bridge, bool),
    Interdiction(Hex, u8),
    TurnWeather(TurnWeather),
    Phase(Phase),
}

/// A unit was to be placed in a hex that this enemy unit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash(pub UnitId);

/// What one side has in, or projects into, a hex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Presence {
    pub zones: u16,
    pub blockers: u16,
}

#[derive(Clone, Copy, Debug, Default)]
struct Spot {
    marks: EnumSet<Mark>,
    /// The unit with the highest id; the others hang from it by `Position::below`.
    top: Option<UnitId>,
    interdiction: u8,
    /// Some side of this hex is in `Position::bridges`.
    bridged: bool,
}

/// Units, markers, weather and phase on a map, under a rule set.
#[derive(Clone, Debug)]
pub struct Position {
    rules: Arc<Rules>,
    map: Arc<Map>,
    turn_weather: TurnWeather,
    phase: Phase,
    units: Vec<Unit>,
    below: Vec<Option<UnitId>>,
    spots: Vec<Spot>,
    presence: EnumMap<Side, Vec<Presence>>,
    bridges: BTreeMap<Hexside, EnumSet<Bridge>>,
    air_markers: BTreeMap<Hex, u8>,
    /// The HQs on the map that are not operational.
    non_op: BTreeSet<UnitId>,
    cost_stamp: u64,
}

fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Position {
    /// The most units that a position may hold, which keeps the zone counts within 16 bits.
    pub const MAX_UNITS: usize = 50_000;

    /// An empty map in the Axis movement phase of a Dry turn.
    pub fn new(rules: Arc<Rules>, map: Arc<Map>) -> Self {
        let slots = map.grid().slots();
        Self {
            rules,
            map,
            turn_weather: TurnWeather::default(),
            phase: Phase::AxisMovement,
            units: Vec::new(),
            below: Vec::new(),
            spots: vec![Spot::default(); slots],
            presence: EnumMap::from_fn(|_| vec![Presence::default(); slots]),
            bridges: BTreeMap::new(),
            air_markers: BTreeMap::new(),
            non_op: BTreeSet::new(),
            cost_stamp: new_stamp(),
        }
    }

    /// Adds a counter. After a clash it is in the list, but off the map.
    pub fn add(&mut self, unit: Unit) -> Result<UnitId, Clash> {
        let id = UnitId(self.units.len() as u32);
        let hex = unit.hex;
        self.units.push(Unit { hex: None, began: hex, ..unit });
        self.below.push(None);
        self.apply(Change::Place(id, hex)).map(|_| id)
    }

    /// A copy with only some of the units on the map, which is quick to make and to change. The rest are blank.
    #[must_use]
    pub fn excerpt(&self, is_kept: impl Fn(&Unit) -> bool) -> Self {
        let mut excerpt = Self {
            turn_weather: self.turn_weather,
            phase: self.phase,
            below: vec![None; self.units.len()],
            spots: self.spots.iter().map(|&spot| Spot { top: None, ..spot }).collect(),
            bridges: self.bridges.clone(),
            air_markers: self.air_markers.clone(),
            cost_stamp: self.cost_stamp,
            ..Self::new(self.rules.clone(), self.map.clone())
        };
        excerpt.units.reserve(self.units.len());
        for (id, unit) in self.units() {
            if is_kept(unit) {
                excerpt.units.push(Unit { hex: None, ..unit.clone() });
                excerpt.set(Change::Place(id, unit.hex));
            } else {
                excerpt.units.push(Unit::new("", unit.side, unit.class, 0));
            }
        }
        excerpt
    }

    /// The same units and markers under other rules.
    pub fn set_rules(&mut self, rules: Arc<Rules>) {
        self.rezone(|position| position.rules = rules);
    }

    /// The same units and markers on another map of the same grid.
    pub fn set_map(&mut self, map: Arc<Map>) {
        if map.grid() == self.map.grid() {
            self.rezone(|position| position.map = map);
        }
    }

    /// Corrects some hexes of the map, and returns them as they were.
    pub(crate) fn paste_hexes(&mut self, copies: &[HexCopy]) -> Vec<HexCopy> {
        self.rezone(|position| Arc::make_mut(&mut position.map).paste_hexes(copies))
    }

    /// Takes away the counter that was added last.
    pub(crate) fn remove_last(&mut self) {
        let Some((id, _)) = self.units().last() else { return };
        self.set(Change::Place(id, None));
        self.units.pop();
        self.below.pop();
    }

    /// Puts another counter in a unit's place in the list. After a clash it is off the map.
    pub fn replace(&mut self, id: UnitId, unit: Unit) -> Result<(), Clash> {
        let hex = unit.hex;
        self.alter(id, |old| *old = Unit { hex: None, ..unit });
        self.apply(Change::Place(id, hex)).map(drop)
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn turn_weather(&self) -> TurnWeather {
        self.turn_weather
    }

    pub fn weather(&self) -> Weather {
        self.turn_weather.weather
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn ground(&self, hex: Hex) -> Weather {
        self.turn_weather.ground(self.map.tile(hex))
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        &self.units[id.index()]
    }

    /// What files and commands call a unit.
    pub fn name(&self, id: UnitId) -> String {
        self.unit(id).id.clone()
    }

    pub fn names(&self, units: &[UnitId]) -> Vec<String> {
        units.iter().map(|&id| self.name(id)).collect()
    }

    pub fn units(&self) -> impl Iterator<Item = (UnitId, &Unit)> {
        self.units.iter().enumerate().map(|(index, unit)| (UnitId(index as u32), unit))
    }

    /// The units of a side that are on the map, with their hexes.
    pub fn deployed(&self, side: Side) -> impl Iterator<Item = (UnitId, &Unit, Hex)> {
        self.units().filter(move |(_, unit)| unit.side == side).filter_map(|(id, unit)| Some((id, unit, unit.hex?)))
    }

    /// A side's HQs on the map that are operational, or those that are not, each where it began the phase.
    pub(crate) fn hqs(&self, side: Side, operational: bool) -> Vec<(UnitId, Hex)> {
        let placed =
            |(id, unit): (UnitId, &Unit)| Some((id, unit.began.unwrap_or(unit.hex?))).filter(|_| unit.side == side);
        match operational {
            true => {
                self.units().filter(|(id, unit)| unit.is_hq() && !self.non_op.contains(id)).filter_map(placed).collect()
            }
            false => self.non_op.iter().filter_map(|&id| placed((id, self.unit(id)))).collect(),
        }
    }

    /// The units in a hex, last listed first.
    pub fn stack(&self, hex: Hex) -> impl Iterator<Item = UnitId> {
        successors(self.spots[hex.slot()].top, |id| self.below[id.index()])
    }

    /// The units of a side that keep the enemy out of a hex, in the order listed.
    pub fn holders(&self, hex: Hex, side: Side) -> Vec<UnitId> {
        let mut units: Vec<_> =
            self.stack(hex).filter(|&id| self.unit(id).side == side && self.unit(id).blocks()).collect();
        units.reverse();
        units
    }

    /// The stacking points of a side's units in a hex.
    pub fn stacking(&self, hex: Hex, side: Side) -> u32 {
        let units = self.stack(hex).map(|id| self.unit(id)).filter(|unit| unit.side == side);
        units.map(|unit| u32::from(unit.values().stacking)).sum()
    }

    pub fn is_held_by(&self, hex: Hex, side: Side) -> bool {
        self.presence[side][hex.slot()].blockers > 0
    }

    /// Whether `side` holds any of the hexes round this one.
    pub fn is_next_to(&self, hex: Hex, side: Side) -> bool {
        self.map.neighbours(hex).any(|(_, next)| self.is_held_by(next, side))
    }

    /// Whether any unit of `side` projects a zone into the hex.
    pub fn in_zone_of(&self, hex: Hex, side: Side) -> bool {
        self.presence[side][hex.slot()].zones > 0
    }

    pub(crate) fn presence(&self, side: Side) -> &[Presence] {
        &self.presence[side]
    }

    /// The units of `side` that project a zone into the hex, in the order listed.
    pub fn projectors(&self, hex: Hex, side: Side) -> Vec<UnitId> {
        let around = self.map.neighbours(hex).flat_map(|(dir, from)| self.stack(from).map(move |id| (id, from, dir)));
        let mut units: Vec<_> = around
            .filter(|&(id, from, dir)| {
                self.unit(id).side == side && zone::reaches(self, self.unit(id), from, dir.opposite())
            })
            .map(|(id, ..)| id)
            .collect();
        units.sort();
        units
    }

    pub fn has(&self, hex: Hex, mark: Mark) -> bool {
        self.spots[hex.slot()].marks.contains(mark)
    }

    pub fn marked(&self, mark: Mark) -> impl Iterator<Item = Hex> {
        self.map.hexes().filter(move |&hex| self.has(hex, mark))
    }

    /// Converted track is the Axis's, and all the rest Soviet. Track that is cut is nobody's.
    pub fn is_friendly_track(&self, hex: Hex, side: Side) -> bool {
        self.has(hex, Mark::ConvertedRail) == (side == Side::Axis) && !self.has(hex, Mark::RailCut)
    }

    /// Whether a hex holds a strongpoint, a belt or a citadel of this side's.
    pub fn is_fortified_by(&self, hex: Hex, side: Side) -> bool {
        self.spots[hex.slot()].marks.iter().any(|mark| mark.fortifies() == Some(side))
    }

    /// The level of air interdiction that binds `side` in a hex.
    pub fn interdiction(&self, hex: Hex, side: Side) -> u8 {
        if side.suffers_interdiction() { self.spots[hex.slot()].interdiction } else { 0 }
    }

    pub fn air_markers(&self) -> &BTreeMap<Hex, u8> {
        &self.air_markers
    }

    pub fn bridges(&self) -> &BTreeMap<Hexside, EnumSet<Bridge>> {
        &self.bridges
    }

    #[inline]
    fn bridges_on(&self, from: Hex, dir: Dir) -> EnumSet<Bridge> {
        if !self.spots[from.slot()].bridged {
            return EnumSet::empty();
        }
        self.bridges.get(&Hexside::new(from, self.map.grid().beside(from, dir))).copied().unwrap_or_default()
    }

    pub fn has_bridge(&self, from: Hex, dir: Dir, bridge: Bridge) -> bool {
        self.bridges_on(from, dir).contains(bridge)
    }

    /// A hexside as it is now, without the links of its blown bridges.
    #[inline]
    pub fn edge(&self, from: Hex, dir: Dir) -> Edge {
        let mut edge = self.map.edge(from, dir);
        for bridge in self.bridges_on(from, dir) {
            edge.links = edge.links.iter().filter(|&link| !bridge.removes(link)).collect();
        }
        edge
    }

    pub fn is_rail_bridge_blown(&self, from: Hex, dir: Dir) -> bool {
        self.bridges_on(from, dir).iter().any(|bridge| bridge.removes(Link::Rail))
            && self.map.edge(from, dir).links.contains(Link::Rail)
    }

    /// Whether a ferry of this side's stands in for a blown railway bridge.
    pub fn has_ferry(&self, from: Hex, dir: Dir, side: Side) -> bool {
        Bridge::Ferry.side() == Some(side)
            && self.has_bridge(from, dir, Bridge::Ferry)
            && self.is_rail_bridge_blown(from, dir)
    }

    /// Whether two positions list the same ids, and differ at most in what those units are and where they stand.
    pub(crate) fn is_same_but_for_units(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rules, &other.rules)
            && Arc::ptr_eq(&self.map, &other.map)
            && self.turn_weather == other.turn_weather
            && self.phase == other.phase
            && self.bridges == other.bridges
            && self.air_markers == other.air_markers
            && self.spots.iter().zip(&other.spots).all(|(own, other)| own.marks == other.marks)
            && self.units.iter().map(|unit| &unit.id).eq(other.units.iter().map(|unit| &unit.id))
    }

    /// Positions with equal stamps have equal terrain costs, so a table built for one serves the other.
    pub(crate) fn cost_stamp(&self) -> u64 {
        self.cost_stamp
    }

    /// Makes a change for good, unless it would put a unit in an enemy's hex.
    pub fn set(&mut self, change: Change) {
        let _ = self.apply(change);
    }

    /// Makes a change and returns the change that reverts it. A clash changes nothing.
    pub fn apply(&mut self, change: Change) -> Result<Change, Clash> {
        use std::mem::replace;
        Ok(match change {
            Change::Place(id, hex) => {
                let unit = self.unit(id);
                let enemy = unit.side.enemy();
                if let Some(hex) = hex.filter(|&hex| unit.blocks() && self.is_held_by(hex, enemy)) {
                    return Err(Clash(self.holders(hex, enemy)[0]));
                }
                Change::Place(id, self.alter(id, |unit| replace(&mut unit.hex, hex)))
            }
            Change::Began(id, hex) => Change::Began(id, replace(&mut self.units[id.index()].began, hex)),
            Change::Status(id, status, on) => {
                Change::Status(id, status, self.alter(id, |unit| swap(&mut unit.status, status, on)))
            }
            Change::Losses(id, losses) => Change::Losses(id, self.alter(id, |unit| replace(&mut unit.losses, losses))),
            Change::Mark(hex, mark, on) => Change::Mark(hex, mark, self.set_mark(hex, mark, on)),
            Change::Bridge(side, bridge, on) => Change::Bridge(side, bridge, self.set_bridge(side, bridge, on)),
            Change::Interdiction(hex, level) => Change::Interdiction(hex, self.set_air_marker(hex, level)),
            Change::TurnWeather(turn_weather) if turn_weather == self.turn_weather => change,
            Change::TurnWeather(turn_weather) => {
                Change::TurnWeather(self.rezone(|position| replace(&mut position.turn_weather, turn_weather)))
            }
            Change::Phase(phase) => Change::Phase(replace(&mut self.phase, phase)),
        })
    }

    fn set_mark(&mut self, hex: Hex, mark: Mark, on: bool) -> bool {
        if self.has(hex, mark) == on {
            return on;
        }
        if mark != Mark::Defender {
            self.cost_stamp = new_stamp();
        }
        let bears_on_zones = matches!(mark, Mark::FortifiedBelt | Mark::Citadel);
        let near = if bears_on_zones { self.map.within(hex, 1).collect() } else { Vec::new() };
        self.rezone_from(&near, |position| swap(&mut position.spots[hex.slot()].marks, mark, on))
    }

    fn set_bridge(&mut self, side: Hexside, bridge: Bridge, on: bool) -> bool {
        let (a, b) = side.hexes();
        self.cost_stamp = new_stamp();
        self.rezone_from(&[a, b], |position| {
            let marks = position.bridges.entry(side).or_default();
            let was = swap(marks, bridge, on);
            if marks.is_empty() {
                position.bridges.remove(&side);
            }
            position.spots[a.slot()].bridged = true;
            position.spots[b.slot()].bridged = true;
            was
        })
    }

    /// Makes a change that can alter the zones of the units in some hexes.
    fn rezone_from<T>(&mut self, hexes: &[Hex], change: impl FnOnce(&mut Self) -> T) -> T {
        let units: Vec<_> = hexes.iter().flat_map(|&hex| self.stack(hex)).collect();
        for &id in &units {
            self.count(id, -1);
        }
        let result = change(self);
        for &id in &units {
            self.count(id, 1);
        }
        result
    }

    fn set_air_marker(&mut self, hex: Hex, level: u8) -> u8 {
        let was = if level == 0 { self.air_markers.remove(&hex) } else { self.air_markers.insert(hex, level) };
        let around = |hex: Hex| self.map.neighbours(hex).map(|(_, next)| next).chain([hex]);
        for covered in around(hex) {
            let highest = around(covered).filter_map(|marker| self.air_markers.get(&marker)).max();
            self.spots[covered.slot()].interdiction = highest.copied().unwrap_or(0);
        }
        self.cost_stamp = new_stamp();
        was.unwrap_or(0)
    }

    /// Changes a unit, keeping its stack and the zone counts round it right.
    fn alter<T>(&mut self, id: UnitId, change: impl FnOnce(&mut Unit) -> T) -> T {
        self.count(id, -1);
        if let Some(link) = self.link_to(id) {
            let below = self.below[id.index()];
            *self.link_mut(link) = below;
        }
        let result = change(&mut self.units[id.index()]);
        if let Some(link) = self.link_to(id) {
            self.below[id.index()] = self.link_mut(link).replace(id);
        }
        self.count(id, 1);
        let unit = self.unit(id);
        if unit.status.contains(Status::NonOp) && unit.is_hq() && unit.hex.is_some() {
            self.non_op.insert(id)
        } else {
            self.non_op.remove(&id)
        };
        result
    }

    /// The unit's hex, and the unit that is or will be just above it there.
    fn link_to(&self, id: UnitId) -> Option<(Hex, Option<UnitId>)> {
        let hex = self.unit(id).hex?;
        Some((hex, self.stack(hex).take_while(|&other| other > id).last()))
    }

    fn link_mut(&mut self, (hex, above): (Hex, Option<UnitId>)) -> &mut Option<UnitId> {
        match above {
            Some(above) => &mut self.below[above.index()],
            None => &mut self.spots[hex.slot()].top,
        }
    }

    fn count(&mut self, id: UnitId, by: i16) {
        let unit = &self.units[id.index()];
        let Some(hex) = unit.hex else { return };
        let reached = Dir::ALL.map(|dir| self.map.neighbour(hex, dir).filter(|_| zone::reaches(self, unit, hex, dir)));
        let presence = &mut self.presence[unit.side];
        for next in reached.into_iter().flatten() {
            presence[next.slot()].zones = presence[next.slot()].zones.wrapping_add_signed(by);
        }
        if unit.blocks() {
            presence[hex.slot()].blockers = presence[hex.slot()].blockers.wrapping_add_signed(by);
        }
    }

    /// Makes a change that can alter every zone and cost.
    fn rezone<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let result = change(self);
        for presence in self.presence.values_mut() {
            presence.fill(Presence::default());
        }
        for index in 0..self.units.len() as u32 {
            self.count(UnitId(index), 1);
        }
        self.cost_stamp = new_stamp();
        result
    }
}

fn swap<T: Named>(set: &mut EnumSet<T>, value: T, on: bool) -> bool {
    let was = set.contains(value);
    set.set(value, on);
    was
}
