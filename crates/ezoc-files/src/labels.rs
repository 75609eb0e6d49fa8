//! Hexes and hexsides by their labels, with faults that say what would have done.

use ezoc_core::{Dir, Hex, Map, Numbering};
use ezoc_words::{Arg, Message, msg};

use crate::Fault;
use crate::reader::{Key, Reader, Value};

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
                msg!(HintMapRuns { first: corner(map.hexes().next()), last: corner(last) })
            }
            labels => msg!(HintSheetLetter { labels }),
        };
        Box::new(Fault::from(msg!(UnknownHex { hex: Arg::quoted(label) })).hint(hint))
    })
}

/// The side named `A/B`, as seen from A.
pub fn find_side(map: &Map, text: &str) -> Result<(Hex, Dir, Hex), Box<Fault>> {
    let (a, b) = text.split_once('/').ok_or_else(|| msg!(WantSide { found: Arg::quoted(text) }))?;
    touching(map, find_hex(map, a)?, find_hex(map, b)?)
}

pub(crate) fn touching(map: &Map, a: Hex, b: Hex) -> Result<(Hex, Dir, Hex), Box<Fault>> {
    let dir = map.direction(a, b).ok_or_else(|| {
        let around: Vec<_> = map.neighbours(a).map(|(_, next)| map.label(next)).collect();
        let hint = msg!(HintTouches { hex: map.label(a), around: around.join(", ") });
        Fault::from(msg!(NotTouching { from: map.label(a), to: map.label(b) })).hint(hint).on(map.label(a))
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
