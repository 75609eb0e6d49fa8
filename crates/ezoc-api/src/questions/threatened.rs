//! The units that threaten each hex. A whole front has a million such pairs, so all hexes share one list.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use ezoc_core::{Hex, Position, UnitId};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::ser::{Serialize, SerializeMap, Serializer};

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

/// For each slot of the grid, how many units reach it.
pub(super) fn counts(position: &Position, reaches: &[(UnitId, Vec<Hex>)]) -> Vec<u32> {
    let mut counts = vec![0; position.map().grid().slots()];
    reaches.iter().for_each(|(_, hexes)| hexes.iter().for_each(|hex| counts[hex.slot()] += 1));
    counts
}

impl Threatened {
    /// Turns each unit's hexes into each hex's units.
    pub(super) fn all(position: &Position, reaches: &[(UnitId, Vec<Hex>)]) -> Vec<(Hex, Self)> {
        const { assert!(Position::MAX_UNITS <= u16::MAX as usize) };
        let counts = counts(position, reaches);
        let mut next: Vec<_> =
            counts.iter().scan(0, |total, &count| Some(std::mem::replace(total, *total + count as usize))).collect();
        let mut units = vec![0; reaches.iter().map(|(_, hexes)| hexes.len()).sum()];
        for (unit, (_, hexes)) in (0..).zip(reaches) {
            for hex in hexes {
                units[next[hex.slot()]] = unit;
                next[hex.slot()] += 1;
            }
        }
        let shared =
            Arc::new(Shared { names: reaches.iter().map(|&(id, _)| position.unit(id).id.clone()).collect(), units });
        let reached = position.map().hexes().filter(|hex| counts[hex.slot()] > 0);
        reached
            .map(|hex| {
                (
                    hex,
                    Self {
                        shared: shared.clone(),
                        own: next[hex.slot()] - counts[hex.slot()] as usize..next[hex.slot()],
                    },
                )
            })
            .collect()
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
