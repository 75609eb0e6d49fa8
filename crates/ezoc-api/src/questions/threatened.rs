//! The units that threaten each hex. A whole front has a million such pairs, so all hexes share one list.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ezoc_core::questions::{Sweep, Threat};
use ezoc_core::{Hex, Position, UnitId};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::cores::both;

struct Shared {
    names: Vec<String>,
    /// Places in `names`, hex after hex.
    units: Vec<u16>,
}

/// A hex within a side's reach. In JSON it is `{"units": ["11pz", …]}`.
#[derive(Clone)]
pub struct Threatened {
    shared: Arc<Shared>,
    own: Range<usize>,
}

/// The most pairs of a unit and a hex in one answer.
pub(super) const MAX_PAIRS: usize = 30_000_000;

pub(super) struct UnitReach {
    pub unit: UnitId,
    pub hexes: Vec<Hex>,
}

/// Where each unit can get to, in the scenario's order. `None` if the pairs are too many.
pub(super) fn unit_reaches(threat: &Threat<'_>) -> Option<Vec<UnitReach>> {
    let mut units: Vec<_> = threat.position().deployed(threat.side).map(|(id, _, hex)| (id, hex)).collect();
    units.sort_by_key(|&(_, hex)| threat.position().map().grid().place(hex).1);
    let pairs = AtomicUsize::new(0);
    let taken = AtomicUsize::new(0);
    let work = |queue: &mut dyn Iterator<Item = &(UnitId, Hex)>| {
        let mut sweep = Sweep::default();
        let mut reaches = Vec::new();
        for &(unit, start) in queue.take_while(|_| taken.fetch_add(1, Ordering::Relaxed) < units.len()) {
            let hexes = threat.hexes_of(&mut sweep, unit, start);
            if pairs.fetch_add(hexes.len(), Ordering::Relaxed) >= MAX_PAIRS {
                return None;
            }
            reaches.push(UnitReach { unit, hexes: hexes.to_vec() });
        }
        Some(reaches)
    };
    // Two threads work from the ends of the front until they meet, so that they seldom price the same hex.
    let [north, south] = both(units.len(), || work(&mut units.iter()), || work(&mut units.iter().rev()));
    let mut reaches = north?;
    reaches.extend(south?);
    reaches.sort_by_key(|reach| reach.unit);
    Some(reaches)
}

/// For each slot of the grid, how many units reach it.
pub(super) fn counts(position: &Position, reaches: &[UnitReach]) -> Vec<u32> {
    let mut counts = vec![0; position.map().grid().slots()];
    for reach in reaches {
        for hex in &reach.hexes {
            counts[hex.slot()] += 1;
        }
    }
    counts
}

impl Threatened {
    /// Turns each unit's hexes into each hex's units.
    pub(super) fn by_label(position: &Position, reaches: &[UnitReach], counts: &[u32]) -> BTreeMap<String, Self> {
        const { assert!(Position::MAX_UNITS <= u16::MAX as usize) };
        // Each hex's part of the list is filled from its start, so this ends up as where the part ends.
        let mut next = Vec::with_capacity(counts.len());
        let mut total = 0;
        for &count in counts {
            next.push(total);
            total += count as usize;
        }
        let mut units = vec![0; total];
        for (place, reach) in (0..).zip(reaches) {
            for hex in &reach.hexes {
                units[next[hex.slot()]] = place;
                next[hex.slot()] += 1;
            }
        }
        let shared = Arc::new(Shared { names: reaches.iter().map(|reach| position.name(reach.unit)).collect(), units });
        let threatened = |hex: Hex| {
            let end = next[hex.slot()];
            (position.map().label(hex), Self { shared: shared.clone(), own: end - counts[hex.slot()] as usize..end })
        };
        position.map().hexes().filter(|hex| counts[hex.slot()] > 0).map(threatened).collect()
    }

    /// The ids of the units that can end a move there, in the scenario's order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.shared.units[self.own.clone()].iter().map(|&unit| self.shared.names[usize::from(unit)].as_str())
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
