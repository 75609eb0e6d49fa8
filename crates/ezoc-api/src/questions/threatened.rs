//! The units that threaten each hex. A whole front has a million such pairs, so all hexes share one list.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use ezoc_core::questions::Itinerary;
use ezoc_core::{Hex, Position, UnitId};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::ser::{Serialize, SerializeMap, Serializer};

struct Shared {
    /// Every unit's id.
    names: Arc<[String]>,
    /// Places in `names`, hex after hex.
    units: Vec<u16>,
}

/// A hex within a side's reach. In JSON it is `{"units": ["11pz", …]}`.
#[derive(Clone)]
pub struct Threatened {
    shared: Arc<Shared>,
    own: Range<usize>,
}

/// Where a unit can get to.
#[derive(Clone, Debug)]
pub(super) struct UnitReach {
    pub unit: UnitId,
    pub hexes: Vec<Hex>,
    /// Worked out when a hex is first asked about.
    pub itinerary: OnceLock<Arc<Itinerary>>,
}

impl UnitReach {
    pub fn new(unit: UnitId, hexes: &[Hex]) -> Self {
        Self { unit, hexes: hexes.to_vec(), itinerary: OnceLock::new() }
    }

    /// Adds one to the count of each of its hexes' slots.
    pub fn count_in(&self, counts: &mut [u32]) {
        for hex in &self.hexes {
            counts[hex.slot()] += 1;
        }
    }
}

fn place(unit: UnitId) -> u16 {
    const { assert!(Position::MAX_UNITS <= u16::MAX as usize) };
    unit.index() as u16
}

/// The units that get to each hex, in the scenario's order.
#[derive(Clone, Debug)]
pub(super) struct Lists {
    names: Arc<[String]>,
    /// For each slot of the grid, how many there are.
    pub counts: Vec<u32>,
    pub by_label: BTreeMap<String, Threatened>,
}

impl Lists {
    /// Turns each unit's hexes into each hex's units.
    pub fn new(position: &Position, reaches: &[UnitReach]) -> Self {
        let mut counts = vec![0; position.map().grid().slots()];
        for reach in reaches {
            reach.count_in(&mut counts);
        }
        Self::counted(position, reaches, counts)
    }

    /// The same, where the units have been counted already.
    pub fn counted(position: &Position, reaches: &[UnitReach], counts: Vec<u32>) -> Self {
        let map = position.map();
        // Each hex's part of the list is filled from its start, so this ends up as where the part ends.
        let mut next = Vec::with_capacity(counts.len());
        let mut total = 0;
        for &count in &counts {
            next.push(total);
            total += count;
        }
        let mut units = vec![0; total as usize];
        for reach in reaches {
            for hex in &reach.hexes {
                units[next[hex.slot()] as usize] = place(reach.unit);
                next[hex.slot()] += 1;
            }
        }
        let names: Arc<[String]> = position.units().map(|(_, unit)| unit.id.clone()).collect();
        let shared = Arc::new(Shared { names: names.clone(), units });
        let threatened = |hex: Hex| {
            let end = next[hex.slot()] as usize;
            (map.label(hex), Threatened { shared: shared.clone(), own: end - counts[hex.slot()] as usize..end })
        };
        let by_label = map.hexes().filter(|hex| counts[hex.slot()] > 0).map(threatened).collect();
        Self { names, counts, by_label }
    }

    /// For each unit, whether it gets to any of these hexes.
    pub fn reaching(&self, position: &Position, hexes: &[Hex]) -> Vec<bool> {
        let mut reaching = vec![false; self.names.len()];
        for list in hexes.iter().filter_map(|&hex| self.by_label.get(&position.map().label(hex))) {
            for &unit in list.places() {
                reaching[usize::from(unit)] = true;
            }
        }
        reaching
    }

    /// Adds a unit to a hex's list, or takes it off. Replies that were given keep the list as it was.
    pub fn toggle(&mut self, position: &Position, hex: Hex, unit: UnitId) {
        let label = position.map().label(hex);
        let mut units = self.by_label.get(&label).map(|list| list.places().to_vec()).unwrap_or_default();
        match units.binary_search(&place(unit)) {
            Ok(at) => drop(units.remove(at)),
            Err(at) => units.insert(at, place(unit)),
        }
        self.counts[hex.slot()] = units.len() as u32;
        if units.is_empty() {
            self.by_label.remove(&label);
        } else {
            let own = 0..units.len();
            self.by_label
                .insert(label, Threatened { shared: Arc::new(Shared { names: self.names.clone(), units }), own });
        }
    }
}

impl Threatened {
    fn places(&self) -> &[u16] {
        &self.shared.units[self.own.clone()]
    }

    pub(super) fn includes(&self, unit: UnitId) -> bool {
        self.places().binary_search(&place(unit)).is_ok()
    }

    /// The ids of the units that can end a move there, in the scenario's order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.places().iter().map(|&unit| self.shared.names[usize::from(unit)].as_str())
    }
}

impl PartialEq for Threatened {
    fn eq(&self, other: &Self) -> bool {
        self.units().eq(other.units())
    }
}

impl fmt::Debug for Threatened {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.units()).finish()
    }
}

impl Serialize for Threatened {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut keys = to.serialize_map(Some(1))?;
        keys.serialize_entry("units", &Vec::from_iter(self.units()))?;
        keys.end()
    }
}

impl JsonSchema for Threatened {
    fn schema_name() -> Cow<'static, str> {
        "Threatened".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "required": ["units"], "properties": { "units": { "type": "array", "items": { "type": "string" } } } })
    }
}
