//! Maps: a table in a scenario, or a file of their own.

use std::path::PathBuf;

use ezoc_core::Map;
use ezoc_words::msg;

use crate::map_features::{feature_keys, paint};
use crate::map_grid::{self, blank_map};
use crate::reader::{self, Reader, Value};
use crate::{Store, survey};

const LAYOUT_KEYS: [&str; 17] = [
    "format",
    "columns",
    "rows",
    "letter",
    "row-first",
    "low-columns",
    "sheet",
    "labels",
    "aliases",
    "sideways",
    "unlisted",
    "names",
    "credits",
    "image",
    "fortified-line",
    "checked",
    "traced",
];

/// A scan of the printed map, to paint over.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// As the map file names it.
    pub name: String,
    pub path: Option<PathBuf>,
    /// `[a, b, c, d, e, f]`: a point `x, y` of the grid is at pixel `a x + c y + e, b x + d y + f`.
    pub fit: [f64; 6],
}

impl Backdrop {
    /// The fit for a map on whose paper the point `was` has come to lie at `is`.
    #[must_use]
    pub fn moved(&self, was: [f32; 2], is: [f32; 2]) -> Self {
        let [a, b, c, d, e, f] = self.fit;
        let [x, y] = [0, 1].map(|axis| f64::from(was[axis]) - f64::from(is[axis]));
        Self { fit: [a, b, c, d, e + a * x + c * y, f + b * x + d * y], ..self.clone() }
    }
}

pub(crate) struct MapFile {
    pub map: Map,
    pub backdrop: Option<Backdrop>,
    /// The map's own file, if it has one.
    pub path: Option<PathBuf>,
}

/// The map that a scenario's `map` holds or names.
pub(crate) fn load(reader: &Reader<'_>, value: &Value<'_>, store: &Store) -> Option<MapFile> {
    if value.get_ref().is_table() {
        return read(reader, value);
    }
    let path = reader.parsed(value, |name| reader.beside(name))?;
    let source = reader.keep(value, store.text(&path, Store::MAX_TEXT))?;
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

fn read(reader: &Reader<'_>, value: &Value<'_>) -> Option<MapFile> {
    let table = reader.table(value, &Vec::from_iter(LAYOUT_KEYS.into_iter().chain(feature_keys())));
    let mut map = blank_map(reader, &table, value)?;
    for (alias, label) in table.get("aliases").map(|aliases| reader.entries(aliases)).unwrap_or_default() {
        let name = reader.keep(alias, map_grid::label(alias.get_ref()));
        if let Some((name, hex)) = name.zip(reader.hex(&map, label))
            && !map.add_alias(&name, hex)
        {
            reader.fault(alias, msg!(MapAlias { hex: name }));
        }
    }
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

fn backdrop(reader: &Reader<'_>, value: &Value<'_>) -> Option<Backdrop> {
    let table = reader.table(value, &["file", "fit"]);
    let name = reader.required(&table, "file");
    let fit = reader.required(&table, "fit");
    let name = reader.line(name?)?;
    Some(Backdrop { path: reader.beside(&name).ok(), name, fit: reader.tuple(fit?, |number| reader.number(number))? })
}
