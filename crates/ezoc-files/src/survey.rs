//! A map's `checked` and `traced` keys.

use ezoc_core::{Hex, Map};
use ezoc_words::msg;

use crate::Fault;
use crate::labels::{find_hex, find_side};
use crate::map_features::{feature_keys, paint};
use crate::reader::{Reader, Table, Value};

fn check(map: &mut Map, place: &str) -> Result<Option<Hex>, Box<Fault>> {
    if map.find(place).is_none() && place.contains('/') {
        let (hex, _, next) = find_side(map, place)?;
        map.check_side(hex, next);
        return Ok(None);
    }
    let hex = find_hex(map, place)?;
    map.check(hex);
    Ok(Some(hex))
}

/// Whether a tracing shows something in a hex or on its sides that the map has not.
fn shows_more(tracing: &Map, map: &Map, hex: Hex) -> bool {
    let mut sides = map.neighbours(hex).map(|(dir, _)| (tracing.edge(hex, dir), map.edge(hex, dir)));
    let on_sides = sides.any(|(traced, own)| {
        traced.links.iter().any(|link| !own.links.contains(link)) || (traced.barrier.is_some() && own.barrier.is_none())
    });
    on_sides || (!tracing.tile(hex).unpainted && tracing.tile(hex) != map.tile(hex))
}

/// Adds what is checked and what is traced to a map that has the player's painting.
pub(crate) fn read(reader: &Reader<'_>, table: &Table<'_>, map: &mut Map) {
    let mut checked: Vec<(Hex, &Value<'_>)> = Vec::new();
    for value in reader.list(table.get("checked")) {
        let hex = reader.parsed(value, |place| check(map, place)).flatten();
        checked.extend(hex.map(|hex| (hex, value)));
    }
    let Some(traced) = table.get("traced") else { return };
    let traced = reader.table(traced, &Vec::from_iter(feature_keys().chain(["accepted"])));
    let mut tracing = map.unpainted();
    paint(reader, &traced, &mut tracing);
    for (hex, value) in checked {
        if shows_more(&tracing, map, hex) {
            reader.warn(value, map, hex, msg!(TracedUnderChecked { hex: map.label(hex) }));
        }
    }
    *map = map.with_tracing(&tracing);
    for value in reader.list(traced.get("accepted")) {
        let hex = reader.hex(map, value).filter(|&hex| map.is_traced(hex));
        map.survey.accepted.extend(hex);
    }
}
