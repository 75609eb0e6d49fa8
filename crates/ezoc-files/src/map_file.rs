//! Maps: a table in a scenario, or a file of their own.

use std::path::PathBuf;

use ezoc_core::{Barrier, Dir, Hex, Link, Map, Named, Numbering, Settlement, Terrain, Tile, named};

use crate::map_grid::blank_map;
use crate::reader::{self, Key, Reader, Table, Value};
use crate::shelf::beside;
use crate::{Arg, Fault, Message, Shelf, msg, survey};

const LAYOUT_KEYS: [&str; 16] = [
    "format",
    "columns",
    "rows",
    "letter",
    "row-first",
    "low-columns",
    "sheet",
    "labels",
    "sideways",
    "unlisted",
    "names",
    "credits",
    "image",
    "fortified-line",
    "checked",
    "traced",
];

named! {
    enum Unlisted: "unlisted" {
        Clear = "clear" | "clair",
        Unpainted = "unpainted" | "non-peint",
    }
}

/// A scan of the printed map, to paint over.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// As the map file names it.
    pub name: String,
    pub path: Option<PathBuf>,
    /// `[a, b, c, d, e, f]`: a point `x, y` of the grid is at pixel `a x + c y + e, b x + d y + f`.
    pub fit: [f64; 6],
}

pub(crate) struct MapFile {
    pub map: Map,
    pub backdrop: Option<Backdrop>,
    /// The map's own file, if it has one.
    pub path: Option<PathBuf>,
}

/// The hex with this label, or a fault that says which labels the map has.
pub fn find_hex(map: &Map, label: &str) -> Result<Hex, Box<Fault>> {
    map.find(label).ok_or_else(|| {
        let corner = |hex: Option<Hex>| hex.map(|hex| map.label(hex)).unwrap_or_default();
        let last = (0..map.grid().columns())
            .rev()
            .flat_map(|x| (0..map.grid().rows()).rev().filter_map(move |y| map.at(x, y)))
            .next();
        let sheets = if let Numbering::Sheets(sheets) = map.numbering() { &sheets[..] } else { &[] };
        let lettered = sheets.iter().filter_map(|sheet| map.find(&format!("{}{}", sheet.letter, label.trim())));
        let hint = match Vec::from_iter(lettered.map(|hex| map.label(hex))).join(", ") {
            labels if labels.is_empty() => {
                msg!("hint-map-runs", first = corner(map.hexes().next()), last = corner(last))
            }
            labels => msg!("hint-sheet-letter", labels = labels),
        };
        Box::new(Fault::from(msg!("unknown-hex", hex = Arg::quoted(label))).hint(hint))
    })
}

/// The side named `A/B`, as seen from A.
pub fn find_side(map: &Map, text: &str) -> Result<(Hex, Dir, Hex), Box<Fault>> {
    let (a, b) = text.split_once('/').ok_or_else(|| msg!("want-side", found = Arg::quoted(text)))?;
    touching(map, find_hex(map, a)?, find_hex(map, b)?)
}

fn touching(map: &Map, a: Hex, b: Hex) -> Result<(Hex, Dir, Hex), Box<Fault>> {
    let dir = map.direction(a, b).ok_or_else(|| {
        let around: Vec<_> = map.neighbours(a).map(|(_, next)| map.label(next)).collect();
        let hint = msg!("hint-touches", hex = map.label(a), around = around.join(", "));
        Fault::from(msg!("not-touching", from = map.label(a), to = map.label(b))).hint(hint).on(map.label(a))
    })?;
    Ok((a, dir, b))
}

impl Reader<'_> {
    pub(crate) fn hex(&self, map: &Map, value: &Value<'_>) -> Option<Hex> {
        self.parsed(value, |label| find_hex(map, label))
    }

    pub(crate) fn hex_key(&self, map: &Map, key: &Key<'_>) -> Option<Hex> {
        self.keep(key, find_hex(map, key.get_ref()))
    }

    pub(crate) fn side(&self, map: &Map, value: &Value<'_>) -> Option<(Hex, Dir, Hex)> {
        self.parsed(value, |text| find_side(map, text))
    }

    pub(crate) fn warn(&self, value: &Value<'_>, map: &Map, hex: Hex, message: Message) {
        self.fault(value, Fault::from(message).warning().on(map.label(hex)));
    }
}

/// The map that a scenario's `map` holds or names.
pub(crate) fn load(reader: &Reader<'_>, value: &Value<'_>, shelf: &Shelf) -> Option<MapFile> {
    if value.get_ref().is_table() {
        return read(reader, value);
    }
    let path = reader.parsed(value, |name| beside(reader.source, name))?;
    let source = reader.keep(value, shelf.text(&path, Shelf::MAX_TEXT))?;
    let file = reader::read(&source, reader.faults, read_file)?;
    Some(MapFile { path: Some(path), ..file })
}

/// A map file: its keys stand at the top, or under `[map]` as in a scenario.
pub(crate) fn read_file(reader: &Reader<'_>, root: &Value<'_>) -> Option<MapFile> {
    reader.format(root)?;
    if root.get_ref().get("map").is_none() {
        return read(reader, root);
    }
    read(reader, reader.table(root, &["format", "map"]).get("map")?)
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

fn read(reader: &Reader<'_>, value: &Value<'_>) -> Option<MapFile> {
    let table = reader.table(value, &Vec::from_iter(LAYOUT_KEYS.into_iter().chain(feature_keys())));
    let mut map = blank_map(reader, &table, value)?;
    map.sideways = reader.flag(&table, "sideways");
    map.credits = reader.list(table.get("credits")).iter().filter_map(|credit| reader.line(credit)).collect();
    paint(reader, &table, &mut map);
    survey::read(reader, &table, &mut map);
    for (key, name) in table.get("names").map(|names| reader.entries(names)).unwrap_or_default() {
        let entry = reader.hex_key(&map, key).zip(reader.line(name));
        map.names.extend(entry);
    }
    Some(MapFile { map, backdrop: table.get("image").and_then(|image| backdrop(reader, image)), path: None })
}

fn paint_hexes(reader: &Reader<'_>, table: &Table<'_>, map: &mut Map) {
    if table.get("unlisted").and_then(|value| reader.word(value)) == Some(Unlisted::Unpainted) {
        map.grid().hexes().for_each(|hex| map.tile_mut(hex).unpainted = true);
    }
    let mut has_terrain = vec![false; map.grid().slots()];
    let mut paint = |key: &str, brush: &mut dyn FnMut(Hex, &mut Tile) -> Option<[Arg; 2]>| {
        for value in reader.list(table.get(key)) {
            let Some(hex) = reader.hex(map, value) else { continue };
            map.tile_mut(hex).unpainted = false;
            if let Some([first, second]) = brush(hex, map.tile_mut(hex)) {
                reader.fault(
                    value,
                    Fault::from(msg!("two-terrains", hex = map.label(hex), first = first, second = second))
                        .on(map.label(hex)),
                );
            }
        }
    };
    for &terrain in Terrain::ALL {
        paint(terrain.name(), &mut |hex, tile| {
            let before = std::mem::replace(&mut tile.terrain, terrain);
            let clash = std::mem::replace(&mut has_terrain[hex.slot()], true) && before != terrain;
            clash.then(|| [before, terrain].map(|terrain| Arg::Word("feature", terrain.name())))
        });
    }
    paint("woods", &mut |_, tile| {
        tile.woods = true;
        None
    });
    for &size in Settlement::ALL {
        paint(size.name(), &mut |_, tile| {
            let before = tile.settlement.replace(size).filter(|&before| before != size)?;
            Some([before, size].map(|size| Arg::Word("feature", size.name())))
        });
    }
}

fn draw_sides(reader: &Reader<'_>, table: &Table<'_>, map: &mut Map) {
    for &barrier in Barrier::ALL {
        for value in reader.list(table.get(barrier.name())) {
            let Some((hex, dir, _)) = reader.side(map, value) else { continue };
            if let Some(before) = map.edge(hex, dir).barrier.filter(|&before| before != barrier) {
                reader.warn(
                    value,
                    map,
                    hex,
                    msg!(
                        "two-waters",
                        first = Arg::Word("feature", before.name()),
                        second = Arg::Word("feature", barrier.name())
                    ),
                );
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
            let ends = |id: &'static str| Message {
                id,
                ..msg!(
                    "link-twice",
                    link = Arg::Word("feature", link.name()),
                    from = map.label(from),
                    to = map.label(to)
                )
            };
            if edge.links.has(link) {
                reader.warn(value, map, to, ends("link-twice"));
            } else if edge.barrier == Some(Barrier::LakeSide) {
                reader.warn(value, map, to, ends("link-over-lake"));
            }
            map.set_link(from, dir, link, true);
        } else if let Some(hex) = hex.filter(|_| chain.len() == 1) {
            reader.warn(value, map, hex, msg!("link-one-hex"));
        }
    }
}

fn backdrop(reader: &Reader<'_>, value: &Value<'_>) -> Option<Backdrop> {
    let table = reader.table(value, &["file", "fit"]);
    let (name, fit) = (reader.required(&table, "file"), reader.required(&table, "fit"));
    let name = reader.line(name?)?;
    Some(Backdrop {
        path: beside(reader.source, &name).ok(),
        name,
        fit: reader.tuple(fit?, |number| reader.number(number))?,
    })
}
