//! A small map of a reach, in text, with low columns half a row down.

use std::collections::BTreeSet;
use std::ops::Range;

use ezoc_core::questions::{Destination, Destinations};
use ezoc_core::{Hex, Map, Numbering, Position};
use ezoc_words::{Words, msg};

use crate::Kind;

const MAX_WIDTH: usize = 92;
const MAX_ROWS: u32 = 15;

/// At most `most` of the numbers that `places` span, as near the centre as they allow.
fn window(places: &[u32], centre: u32, most: u32, count: u32) -> Range<u32> {
    let least = places.iter().min().unwrap_or(&centre).saturating_sub(1);
    let end = (places.iter().max().unwrap_or(&centre) + 2).min(count);
    let first = centre.saturating_sub(most / 2).min(end.saturating_sub(most)).max(least);
    first..end.min(first + most)
}

pub(super) struct Sketch {
    pub picture: String,
    pub legend: String,
    /// It holds every hex reached.
    pub is_whole: bool,
}

impl Sketch {
    pub fn new(position: &Position, found: &Destinations, words: Words) -> Self {
        let map = position.map();
        let grid = map.grid();
        let start = position.unit(found.units[0]).hex.unwrap_or_default();
        // Rail moves run too far for a small map, unless they are all that there is to show.
        let is_all_rail = found.hexes.values().all(|to| to.way.kind == Kind::Rail);
        let near = found.hexes.iter().filter(|(_, to)| is_all_rail || to.way.kind != Kind::Rail).map(|(&hex, _)| hex);
        let (xs, ys): (Vec<_>, Vec<_>) = near.chain([start]).map(|hex| grid.place(hex)).unzip();
        let width = coordinates(map, start).0.chars().count().max(5) + 1;
        let (start_x, start_y) = grid.place(start);
        let columns = window(&xs, start_x, (MAX_WIDTH / width) as u32, grid.columns());
        let rows = window(&ys, start_y, MAX_ROWS, grid.rows());

        let mut lines = vec![vec![String::new(); columns.len() + 1]; 2 * rows.len() + 1];
        let mut drawn = Vec::new();
        // Backwards, so that the headings left standing are those of the north-west hexes.
        for x in columns.clone().rev() {
            for y in rows.clone().rev() {
                let Some(hex) = map.at(x, y) else { continue };
                let line = 1 + 2 * (y - rows.start) as usize;
                let column = 1 + (x - columns.start) as usize;
                (lines[0][column], lines[line][0]) = coordinates(map, hex);
                lines[line + usize::from(grid.is_low(x))][column] = cell(position, found, hex, words);
                drawn.extend(found.hexes.get(&hex).map(|to| to.way.kind));
            }
        }
        let padded = |line: &Vec<String>| line.iter().map(|cell| format!("{cell:^width$}")).collect::<String>() + "\n";
        let left_out = found.hexes.len() - drawn.len();
        Self {
            picture: lines.iter().map(padded).collect(),
            legend: legend(drawn, left_out, words),
            is_whole: left_out == 0,
        }
    }
}

fn cell(position: &Position, found: &Destinations, hex: Hex, words: Words) -> String {
    let leader = position.unit(found.units[0]);
    let enemy = leader.side.enemy();
    match found.hexes.get(&hex) {
        _ if leader.hex == Some(hex) => "@".to_owned(),
        Some(Destination { way, .. }) => {
            let zone = if way.kind != Kind::Overrun && position.in_zone_of(hex, enemy) { "z" } else { "" };
            format!("{}{}{zone}", words.mp(way.cost), way.kind.letter())
        }
        None if position.is_held_by(hex, enemy) => "XX".to_owned(),
        None => ".".to_owned(),
    }
}

fn legend(kinds: Vec<Kind>, left_out: usize, words: Words) -> String {
    let mut parts = vec![words.say(msg!(SketchLegend))];
    for kind in BTreeSet::from_iter(kinds).into_iter().filter(|kind| !kind.letter().is_empty()) {
        parts.push(format!("{} {}", kind.letter(), words.word(kind)));
    }
    if left_out > 0 {
        parts.push(words.say(msg!(SketchMore { count: left_out })));
    }
    parts.join(", ")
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
