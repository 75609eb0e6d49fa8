//! The part of a map file that lays out its hexes and labels them.

use std::collections::HashMap;

use ezoc_core::{Grid, Map, Numbering, Run, Sheet, named};
use ezoc_words::{Arg, msg};

use crate::reader::{Reader, Table, Value, line};

/// The highest printed column or row number.
const MAX_NUMBER: u32 = 9999;
const MAX_SHEETS: usize = 64;

named! {
    enum Parity: "parity" {
        Odd = "odd" | "impair" | "impaires",
        Even = "even" | "pair" | "paires",
    }
}

/// A map of clear hexes, laid out by `columns` and `rows`, by sheets, or by a table of labels.
pub(crate) fn blank_map(reader: &Reader<'_>, map: &Table<'_>, whole: &Value<'_>) -> Option<Map> {
    let odd_low = map.get("low-columns").and_then(|value| reader.word(value)) != Some(Parity::Even);
    let layouts = ["labels", "sheet", "columns"].map(|key| map.get(key));
    if let Some(second) = layouts.into_iter().flatten().nth(1) {
        reader.fault(second, msg!(MapTwoLayouts));
    }
    let grid = |columns: u32, rows: u32, first_low: bool| {
        let too_large = || msg!(MapSize { hexes: u64::from(columns) * u64::from(rows), limit: Grid::MAX_HEXES }).into();
        reader.keep(
            layouts.into_iter().flatten().next().unwrap_or(whole),
            Grid::new(columns, rows, first_low).ok_or_else(too_large),
        )
    };
    if let Some(labels) = layouts[0] {
        let columns: Vec<_> = reader.list(labels).iter().map(|column| reader.list(column)).collect();
        let grid =
            grid(columns.len() as u32, columns.iter().map(|column| column.len() as u32).max().unwrap_or(0), odd_low)?;
        let cells =
            (0..).zip(columns).flat_map(|(x, column)| (0..).zip(column).map(move |(y, cell)| (grid.at(x, y), cell)));
        let named =
            cells.filter_map(|(hex, cell)| Some((hex?, reader.parsed(cell, label).filter(|label| !label.is_empty())?)));
        let table = Numbering::table(named.collect::<HashMap<_, _>>())
            .map_err(|label| msg!(MapLabelTwice { hex: label }).into());
        return Some(Map::new(grid, reader.keep(labels, table)?));
    }
    let mut sheets = match layouts[1] {
        Some(list) => placed_sheets(reader, list)?,
        None => vec![(sheet(reader, map)?, (0, 0))],
    };
    let origin =
        sheets.iter().fold((0, 0), |least: (i64, i64), (_, corner)| (least.0.min(corner.0), least.1.min(corner.1)));
    for (sheet, corner) in &mut sheets {
        sheet.corner = ((corner.0 - origin.0) as u32, (corner.1 - origin.1) as u32);
    }
    let sheets: Vec<_> = sheets.into_iter().map(|(sheet, _)| sheet).collect();
    let columns = sheets.iter().map(|sheet| sheet.corner.0 + sheet.columns.count()).max().unwrap_or(0);
    let rows = sheets.iter().map(|sheet| sheet.corner.1 + sheet.rows.count()).max().unwrap_or(0);
    // `low-columns` speaks of the first sheet's printed numbers; the others follow from the geometry.
    let first_low = sheets.first().is_some_and(|first| ((first.columns.first + first.corner.0) % 2 == 1) == odd_low);
    Some(Map::new(grid(columns, rows, first_low)?, Numbering::Sheets(sheets)))
}

pub(crate) fn label(text: &str) -> Result<String, Box<crate::Fault>> {
    if text.contains('/') { Err(msg!(MapLabelSlash).into()) } else { line(text, 32) }
}

fn sheet(reader: &Reader<'_>, table: &Table<'_>) -> Option<Sheet> {
    let run = |key: &str| {
        let [first, last] =
            reader.tuple(reader.required(table, key)?, |number| reader.count(number, 0..=MAX_NUMBER))?;
        Some(Run { first, last })
    };
    let letter = table.get("letter").and_then(|value| {
        reader.parsed(value, |text| match text.len() <= 4 && text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            true => Ok(text.to_uppercase()),
            false => Err(msg!(MapLetter { found: Arg::quoted(text) }).into()),
        })
    });
    let columns = run("columns");
    let rows = run("rows");
    let row_first = reader.flag(table, "row-first");
    Some(Sheet { letter: letter.unwrap_or_default(), corner: (0, 0), columns: columns?, rows: rows?, row_first })
}

/// Each sheet with its north-west corner, counted from the first sheet's.
fn placed_sheets(reader: &Reader<'_>, list: &Value<'_>) -> Option<Vec<(Sheet, (i64, i64))>> {
    const SIDES: [&str; 4] = ["east-of", "west-of", "south-of", "north-of"];
    if reader.list(list).len() > MAX_SHEETS {
        reader.fault(list, msg!(MapTooManySheets { limit: MAX_SHEETS }));
        return None;
    }
    let mut sheets: Vec<(Sheet, (i64, i64))> = Vec::new();
    for value in reader.list(list) {
        let table = reader.table(value, &[&["letter", "columns", "rows", "row-first", "shift"], &SIDES[..]].concat());
        let new = sheet(reader, &table)?;
        let clash = |other: &Sheet| {
            let overlap = |a: Run, b: Run| {
                [a.first, a.last].iter().any(|&n| b.offset(n).is_some()) || a.offset(b.first).is_some()
            };
            other.letter == new.letter && overlap(other.columns, new.columns) && overlap(other.rows, new.rows)
        };
        if sheets.iter().any(|(other, _)| clash(other)) {
            reader.fault(value, msg!(MapSheetTwice { letter: &new.letter }));
        }
        let mut sides = SIDES.iter().filter_map(|&side| Some((side, table.get(side)?)));
        let (side, anchor) = match sides.next() {
            None => ("east-of", sheets.last()),
            Some((side, letter)) => {
                let find = |text: &str| {
                    let found = sheets.iter().rev().find(|(sheet, _)| sheet.letter.eq_ignore_ascii_case(text));
                    found.ok_or_else(|| msg!(MapNoSheet { letter: Arg::quoted(text) }).into())
                };
                (side, Some(reader.parsed(letter, find)?))
            }
        };
        for (_, second) in sides {
            reader.fault(second, msg!(MapTwoSides));
        }
        let shift = |value: &Value<'_>| {
            let whole = |text: &str| text.parse::<i64>().ok().filter(|by| by.unsigned_abs() <= MAX_NUMBER.into());
            reader.parsed(value, |text| {
                whole(text).ok_or_else(|| msg!(WantCount { found: Arg::quoted(text), least: -9999, most: 9999 }).into())
            })
        };
        let [right, down] = table.get("shift").map_or(Some([0, 0]), |value| reader.tuple(value, shift))?;
        let size = |sheet: &Sheet| (i64::from(sheet.columns.count()), i64::from(sheet.rows.count()));
        let (x, y) = anchor.map_or((0, 0), |(anchor, (x, y))| match side {
            "east-of" => (x + size(anchor).0, *y),
            "west-of" => (x - size(&new).0, *y),
            "south-of" => (*x, y + size(anchor).1),
            _ => (*x, y - size(&new).1),
        });
        sheets.push((new, (x + right, y + down)));
    }
    Some(sheets)
}
