//! Unit lists.

use std::path::Path;

use ezoc_core::Named;
use ezoc_words::{Arg, msg};

use super::Cell;
use super::cells::{Row, Sheet, heading, sheets};
use crate::unit_fields::{Field, Listed, fields, read_unit};
use crate::{FORMAT, Fault, Faults, Place, suggest};

/// Headings that mean the id if no other column does, and else the name.
const UNIT: [&str; 5] = ["unit", "unite", "counter", "pion", "units"];

/// The units on every sheet that has a row of headings.
pub fn read_units(name: &Path, bytes: &[u8], faults: &Faults) -> Vec<Listed> {
    let Some(sheets) = faults.keep(sheets(name, bytes), Place::default) else { return Vec::new() };
    let lists: Vec<_> = sheets.iter().filter_map(|sheet| read_sheet(sheet, faults)).collect();
    if lists.is_empty() {
        faults.add(*Fault::about(name, msg!(SheetNoUnitHeadings)));
    }
    let mut units = lists.concat();
    // A spreadsheet drops a label's leading zeros. The longest label shows how many digits they all have.
    let numeric = |unit: &&mut Listed| !unit.hex.is_empty() && unit.hex.bytes().all(|byte| byte.is_ascii_digit());
    let longest = units.iter_mut().filter(numeric).map(|unit| unit.hex.len()).max().unwrap_or(0);
    let width = longest.next_multiple_of(2).max(4);
    for unit in units.iter_mut().filter(numeric).filter(|unit| unit.hex.len() >= 3) {
        unit.hex = format!("{:0>width$}", unit.hex);
    }
    units
}

fn columns(cells: &[String]) -> Vec<Option<Field>> {
    let mut columns: Vec<_> = cells.iter().map(|cell| Field::parse(&heading(cell))).collect();
    // With no other column of names, a formation is what the unit is called.
    if let Some(at) = columns.iter().position(|&field| field == Some(Field::Formation))
        && !columns.contains(&Some(Field::Name))
    {
        columns[at] = Some(Field::Name);
    }
    if let Some(at) = cells.iter().position(|cell| UNIT.contains(&heading(cell).as_str())) {
        columns[at] = [Field::Id, Field::Name].into_iter().find(|&field| !columns.contains(&Some(field)));
    }
    if let Some(at) =
        columns.iter().position(|&field| field == Some(Field::Name)).filter(|_| !columns.contains(&Some(Field::Id)))
    {
        columns[at] = Some(Field::Id);
    }
    columns
}

/// The place of the row of headings.
pub(super) fn top(sheet: &Sheet) -> Option<usize> {
    sheet.rows.iter().position(|(_, cells)| columns(cells).iter().flatten().count() >= 3)
}

fn read_sheet(sheet: &Sheet, faults: &Faults) -> Option<Vec<Listed>> {
    let top = top(sheet)?;
    let headings = &sheet.rows[top];
    let body = &sheet.rows[top + 1..];
    let errors = faults.errors();
    let columns = check_headings(sheet, headings, body, faults);
    if faults.errors() > errors {
        return Some(Vec::new());
    }
    let units = body.iter().filter(|(_, cells)| *cells != headings.1).filter_map(|(row, cells)| {
        let filled = || cells.iter().enumerate().filter(|(_, text)| !text.is_empty());
        if let [(at, title)] = filled().collect::<Vec<_>>()[..] {
            faults.add(
                Fault::from(msg!(SheetTitleRow { found: Arg::quoted(title) })).warning().at(sheet.place(*row, at)),
            );
            return None;
        }
        if let Some((at, text)) = filled().find(|&(at, _)| headings.1.get(at).is_none_or(String::is_empty)) {
            faults.add(
                Fault::from(msg!(SheetNoHeading { found: Arg::quoted(text) })).warning().at(sheet.place(*row, at)),
            );
        }
        let given: Vec<_> = filled()
            .filter_map(|(at, text)| Some(((*columns.get(at)?)?, text.as_str(), sheet.place(*row, at))))
            .collect();
        let strength = |field: &Option<Field>| matches!(field, Some(Field::Attack | Field::Defense));
        let blank = columns
            .iter()
            .enumerate()
            .find(|&(at, field)| strength(field) && cells.get(at).is_none_or(String::is_empty));
        if let Some((at, _)) = blank.filter(|_| given.iter().all(|(field, ..)| *field != Field::Values)) {
            faults.add(Fault::from(msg!(SheetBlankStrength)).warning().at(sheet.place(*row, at)));
        }
        read_unit(&given, &sheet.place(*row, 0), faults)
    });
    Some(units.collect())
}

fn check_headings(sheet: &Sheet, (row, cells): &Row, body: &[Row], faults: &Faults) -> Vec<Option<Field>> {
    let mut columns = columns(cells);
    for (at, text) in cells.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let place = sheet.place(*row, at);
        let three_figures = |cell: &String| {
            cell.split('-').count() == 3
                && cell.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit())
                && cell.len() < 9
        };
        let holds_values = || body.iter().filter_map(|(_, cells)| cells.get(at)).any(three_figures);
        match columns[at] {
            Some(field) if columns[..at].contains(&Some(field)) => {
                faults.add(Fault::from(msg!(SheetColumnTwice { key: field.name() })).at(place))
            }
            Some(_) => {}
            None if sheet.is_format(text, place.clone(), faults) => {}
            None if !columns.contains(&Some(Field::Values))
                && !columns.contains(&Some(Field::Ma))
                && holds_values() =>
            {
                columns[at] = Some(Field::Values)
            }
            None => {
                let unused = Field::ALL
                    .iter()
                    .filter(|&&field| !columns.contains(&Some(field)))
                    .flat_map(|field| field.spellings());
                let fault = Fault::from(msg!(SheetUnknownColumn { found: Arg::quoted(text) })).warning();
                faults.add(fault.hint(suggest(text, unused.copied().filter(|word| word.len() > 4))).at(place));
            }
        }
    }
    for field in [Field::Id, Field::Side, Field::Class, Field::Hex, Field::Ma] {
        if !(columns.contains(&Some(field)) || (field == Field::Ma && columns.contains(&Some(Field::Values)))) {
            let near = cells.iter().position(|text| suggest(text, field.spellings().iter().copied()).is_some());
            faults.add(
                Fault::from(msg!(SheetMissingColumn { key: field.name() })).at(sheet.place(*row, near.unwrap_or(0))),
            );
        }
    }
    columns
}

/// A row of headings and a row for each unit. `say` words a heading or a value in the user's language.
pub fn unit_rows(units: &[Listed], say: impl Fn(&'static str, &str) -> String) -> Vec<Vec<Cell>> {
    let all: Vec<_> = units.iter().map(fields).collect();
    let used = |&field: &Field| {
        field <= Field::Status && field != Field::Values || all.iter().flatten().any(|(other, _)| *other == field)
    };
    let columns: Vec<_> = Field::ALL.iter().copied().filter(used).collect();
    let cell = |(field, text): &(Field, String)| match field {
        Field::Hex if text == "-" => Cell::Text("off-map".to_owned()),
        Field::Side | Field::Class => Cell::Text(say(field.name(), text)),
        // In brackets, so that no spreadsheet takes it for a date.
        Field::Reduced | Field::NonOp | Field::Firing | Field::Untried => {
            Cell::Text(format!("({})", text.replace(", ", "), (")))
        }
        Field::Id | Field::Name | Field::Formation | Field::Hex => Cell::Text(text.clone()),
        _ => text.parse().map_or_else(|_| Cell::Text(text.clone()), Cell::Number),
    };
    let headings =
        columns.iter().map(|field| say("field", field.name())).chain([format!("format {FORMAT}")]).map(Cell::Text);
    let row = |own: &Vec<(Field, String)>| {
        columns
            .iter()
            .map(|&column| own.iter().find(|(field, _)| *field == column).map_or(Cell::Text(String::new()), cell))
            .collect()
    };
    [headings.collect()].into_iter().chain(all.iter().map(row)).collect()
}
