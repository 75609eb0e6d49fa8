//! A small map of a reach, in text, with low columns half a row down.

use std::collections::BTreeMap;
use std::ops::Range;

use ezoc_core::{Hex, Map, Numbering, UnitId};
use ezoc_files::msg;

use super::reach::Found;
use crate::{Board, Kind};

const MAX_WIDTH: usize = 92;
const MAX_ROWS: u32 = 15;

/// At most `most` of the numbers that `places` span, as near the centre as they allow.
fn window(places: impl Iterator<Item = u32> + Clone, centre: u32, most: u32, count: u32) -> Range<u32> {
    let (least, end) =
        (places.clone().min().unwrap_or(centre).saturating_sub(1), (places.max().unwrap_or(centre) + 2).min(count));
    let first = centre.saturating_sub(most / 2).min(end.saturating_sub(most)).max(least);
    first..end.min(first + most)
}

/// The map, its legend, and whether it holds every hex.
pub(super) fn sketch(board: &Board, unit: UnitId, ways: &BTreeMap<Hex, Found>) -> (String, String, bool) {
    let (position, words) = (board.position(), board.words());
    let (map, enemy) = (position.map(), position.unit(unit).side.enemy());
    let (grid, start) = (map.grid(), position.unit(unit).hex.unwrap_or_default());
    // Rail moves run too far for a small map, unless they are all that there is to show.
    let near = |way: &Found| way.kind != Kind::Rail || ways.values().all(|way| way.kind == Kind::Rail);
    let places: Vec<_> = ways
        .iter()
        .filter(|(_, way)| near(way))
        .map(|(&hex, _)| hex)
        .chain([start])
        .map(|hex| grid.place(hex))
        .collect();
    let width = coordinates(map, start).0.chars().count().max(5) + 1;
    let columns =
        window(places.iter().map(|place| place.0), grid.place(start).0, (MAX_WIDTH / width) as u32, grid.columns());
    let rows = window(places.iter().map(|place| place.1), grid.place(start).1, MAX_ROWS, grid.rows());
    let mut lines = vec![vec![String::new(); columns.len() + 1]; 2 * rows.len() + 1];
    let (mut letters, mut drawn) = (BTreeMap::new(), 0);
    // Backwards, so that the headings left standing are those of the north-west hexes.
    for (x, y, hex) in
        columns.clone().rev().flat_map(|x| rows.clone().rev().filter_map(move |y| Some((x, y, map.at(x, y)?))))
    {
        let (line, column) = (1 + 2 * (y - rows.start) as usize, 1 + (x - columns.start) as usize);
        (lines[0][column], lines[line][0]) = coordinates(map, hex);
        lines[line + usize::from(grid.is_low(x))][column] = match ways.get(&hex) {
            _ if hex == start => "@".to_owned(),
            Some(way) => {
                drawn += 1;
                letters.extend(Some((way.kind, way.kind.letter())).filter(|(_, letter)| !letter.is_empty()));
                let zone = way.kind != Kind::Overrun && position.in_zone_of(hex, enemy);
                format!("{}{}{}", words.mp(way.cost), way.kind.letter(), if zone { "z" } else { "" })
            }
            None if position.is_held_by(hex, enemy) => "XX".to_owned(),
            None => ".".to_owned(),
        };
    }
    let picture =
        lines.iter().map(|line| line.iter().map(|cell| format!("{cell:^width$}")).collect::<String>() + "\n").collect();
    let mut legend = vec![words.say(msg!("sketch-legend"))];
    legend.extend(letters.into_iter().map(|(kind, letter)| format!("{letter} {}", words.word(kind))));
    legend.extend((drawn < ways.len()).then(|| words.say(msg!("sketch-more", count = ways.len() - drawn))));
    (picture, legend.join(", "), drawn == ways.len())
}

/// What to head a hex's column and row with: `03..` and `..04`, or its whole label if that has no such parts.
fn coordinates(map: &Map, hex: Hex) -> (String, String) {
    let label = map.label(hex);
    match map.numbering() {
        Numbering::Sheets(sheets) if sheets.iter().all(|sheet| !sheet.row_first) => {
            let (column, row) = label.split_at(label.len() - label.bytes().filter(u8::is_ascii_digit).count() / 2);
            (format!("{column}.."), format!("..{row}"))
        }
        _ => (label.clone(), label),
    }
}
