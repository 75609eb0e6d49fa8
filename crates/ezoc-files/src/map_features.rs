//! The keys of a map file that list its terrain, water and links.

use ezoc_core::{Barrier, Hex, Link, Map, Named, Settlement, Terrain, Tile, named};
use ezoc_words::{Arg, msg};

use crate::Fault;
use crate::labels::touching;
use crate::reader::{Reader, Table, Value};

named! {
    enum Unlisted: "unlisted" {
        Clear = "clear" | "clair",
        Unpainted = "unpainted" | "non-peint",
    }
}

fn names<T: Named>() -> impl Iterator<Item = &'static str> {
    T::ALL.iter().map(|value| value.name())
}

/// The keys of the features that a picture can show.
pub(crate) fn feature_keys() -> impl Iterator<Item = &'static str> {
    let in_hexes = names::<Terrain>().chain(["woods"]).chain(names::<Settlement>());
    in_hexes.chain(names::<Barrier>()).chain(names::<Link>())
}

/// Paints whatever features a table lists.
pub(crate) fn paint(reader: &Reader<'_>, table: &Table<'_>, map: &mut Map) {
    paint_hexes(reader, table, map);
    draw_sides(reader, table, map);
    for &link in Link::ALL {
        let chains = reader.list(table.get(link.name()));
        let one_chain = chains.iter().all(|chain| !chain.get_ref().is_array());
        let chains = if one_chain { vec![chains] } else { chains.iter().map(|chain| reader.list(chain)).collect() };
        for chain in chains {
            draw_chain(reader, map, link, chain);
        }
    }
}

fn paint_hexes(reader: &Reader<'_>, table: &Table<'_>, map: &mut Map) {
    if table.get("unlisted").and_then(|value| reader.word(value)) == Some(Unlisted::Unpainted) {
        for hex in map.grid().hexes() {
            map.tile_mut(hex).unpainted = true;
        }
    }
    let mut has_terrain = vec![false; map.grid().slots()];
    let mut paint = |key: &str, brush: &mut dyn FnMut(Hex, &mut Tile) -> Option<[Arg; 2]>| {
        for value in reader.list(table.get(key)) {
            let Some(hex) = reader.hex(map, value) else { continue };
            map.tile_mut(hex).unpainted = false;
            if let Some([first, second]) = brush(hex, map.tile_mut(hex)) {
                reader.fault(
                    value,
                    Fault::from(msg!(TwoTerrains { hex: map.label(hex), first, second })).on(map.label(hex)),
                );
            }
        }
    };
    for &terrain in Terrain::ALL {
        paint(terrain.name(), &mut |hex, tile| {
            let before = std::mem::replace(&mut tile.terrain, terrain);
            let clash = std::mem::replace(&mut has_terrain[hex.slot()], true) && before != terrain;
            clash.then(|| [before, terrain].map(Arg::word))
        });
    }
    paint("woods", &mut |_, tile| {
        tile.woods = true;
        None
    });
    for &size in Settlement::ALL {
        paint(size.name(), &mut |_, tile| {
            let before = tile.settlement.replace(size).filter(|&before| before != size)?;
            Some([before, size].map(Arg::word))
        });
    }
}

fn draw_sides(reader: &Reader<'_>, table: &Table<'_>, map: &mut Map) {
    for &barrier in Barrier::ALL {
        for value in reader.list(table.get(barrier.name())) {
            let Some((hex, dir, _)) = reader.side(map, value) else { continue };
            if let Some(before) = map.edge(hex, dir).barrier.filter(|&before| before != barrier) {
                reader.warn(value, map, hex, msg!(TwoWaters { first: Arg::word(before), second: Arg::word(barrier) }));
            }
            map.set_barrier(hex, dir, Some(barrier));
        }
    }
    for value in reader.list(table.get("fortified-line")) {
        if let Some((hex, dir, _)) = reader.side(map, value) {
            map.set_fortified(hex, dir, true);
        }
    }
}

fn draw_chain(reader: &Reader<'_>, map: &mut Map, link: Link, chain: &[Value<'_>]) {
    let mut before = None;
    for value in chain {
        let hex = reader.hex(map, value);
        let step = std::mem::replace(&mut before, hex)
            .zip(hex)
            .and_then(|(from, to)| reader.keep(value, touching(map, from, to)));
        if let Some((from, dir, to)) = step {
            let edge = map.edge(from, dir);
            let word = Arg::word(link);
            if edge.links.contains(link) {
                reader.warn(value, map, to, msg!(LinkTwice { link: word, from: map.label(from), to: map.label(to) }));
            } else if edge.barrier == Some(Barrier::LakeSide) {
                let message = msg!(LinkOverLake { link: word, from: map.label(from), to: map.label(to) });
                reader.warn(value, map, to, message);
            }
            map.set_link(from, dir, link, true);
        } else if let Some(hex) = hex.filter(|_| chain.len() == 1) {
            reader.warn(value, map, hex, msg!(LinkOneHex));
        }
    }
}
