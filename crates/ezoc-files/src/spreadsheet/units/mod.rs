//! Unit lists, as players keep them.

mod headings;
mod row;
mod vocabulary;

use std::collections::HashMap;
use std::path::Path;

use ezoc_core::{Named, fold};
use ezoc_words::{Arg, msg};

use super::Cell;
use super::cells::{Sheet, heading, shown};
use crate::unit_fields::{Field, LONGEST_ID, Listed, fields};
use crate::{FORMAT, Fault, Faults};
use headings::{Column, Headings, Printed};
use row::{Entry, Row};
use vocabulary::Gist;

pub use headings::{Meanings, heading_choices};

/// A unit, with what may tell it from another that bears the same number: its side, nation, type and formation.
struct Counter {
    listed: Listed,
    marks: [String; 4],
}

/// A heading that ezoc does not know.
pub struct UnknownHeading {
    pub text: String,
    /// The first few things under it.
    pub samples: Vec<String>,
}

pub(super) fn has_headings(sheet: &Sheet) -> bool {
    Headings::find(sheet, &Meanings::new()).is_some()
}

/// Each once, and none of a table of figures or of a column that is empty.
pub fn unknown_headings(name: &Path, bytes: &[u8]) -> Vec<UnknownHeading> {
    const SAMPLES: usize = 3;
    const LONGEST_SAMPLE: usize = 40;
    const MOST: usize = 200;
    let mut unknown: Vec<UnknownHeading> = Vec::new();
    for sheet in shown(name, bytes, &Faults::default()).unwrap_or_default() {
        let presumed = || Headings::presume(&sheet).filter(|_| super::is_strange(&sheet));
        let Some(headings) = Headings::find(&sheet, &Meanings::new()).or_else(presumed) else { continue };
        for (at, text) in headings.texts.iter().enumerate().filter(|&(at, _)| headings.is_unknown(at)) {
            let cells = headings.cells(&sheet, at).take(SAMPLES);
            let samples: Vec<_> = cells.map(|cell| cell.chars().take(LONGEST_SAMPLE).collect()).collect();
            if !samples.is_empty() && unknown.len() < MOST && unknown.iter().all(|other| other.text != *text) {
                unknown.push(UnknownHeading { text: text.clone(), samples });
            }
        }
    }
    unknown
}

/// The units on every sheet that has a row of headings. `present` are the units that they are to join.
pub fn read_units(name: &Path, bytes: &[u8], meanings: &Meanings, present: &[Listed], faults: &Faults) -> Vec<Listed> {
    let Some(sheets) = shown(name, bytes, faults) else { return Vec::new() };
    let mut lists = Vec::new();
    let mut unread = Vec::new();
    for sheet in &sheets {
        super::letters::check(sheet, faults);
        match Headings::find(sheet, meanings) {
            Some(headings) => lists.push(read_sheet(sheet, &headings, faults)),
            None => unread.extend(Some(sheet).filter(|sheet| super::is_strange(sheet))),
        }
    }
    if lists.is_empty() {
        faults.add(*Fault::about(name, msg!(SheetNoUnitHeadings)));
        return Vec::new();
    }
    for sheet in unread {
        sheet.warn(faults, msg!(SheetNotOfUnits));
    }
    let mut units = told_apart(lists.into_iter().flatten(), present, faults);
    restore_leading_zeros(&mut units);
    units
}

/// A spreadsheet drops a label's leading zeros. The longest label shows how many digits they all have.
fn restore_leading_zeros(units: &mut [Listed]) {
    let numeric = |unit: &&mut Listed| !unit.hex.is_empty() && unit.hex.bytes().all(|byte| byte.is_ascii_digit());
    let longest = units.iter_mut().filter(numeric).map(|unit| unit.hex.len()).max().unwrap_or(0);
    let width = longest.next_multiple_of(2).max(4);
    for unit in units.iter_mut().filter(numeric).filter(|unit| unit.hex.len() >= 3) {
        unit.hex = format!("{:0>width$}", unit.hex);
    }
}

/// Counters of two sides or types may bear one number. The later takes what sets it apart into its id.
fn told_apart(counters: impl Iterator<Item = Counter>, present: &[Listed], faults: &Faults) -> Vec<Listed> {
    // Of a unit that is there already only the side is known, and one of the same side is to be replaced.
    let side_alone = |listed: &Listed| [listed.unit.side.name(), "", "", ""].map(str::to_owned);
    let mut holders: HashMap<_, _> =
        present.iter().map(|listed| (listed.unit.id.to_lowercase(), side_alone(listed))).collect();
    let mut units = Vec::new();
    for Counter { mut listed, marks } in counters {
        let unit = &mut listed.unit;
        let printed = unit.id.clone();
        while let Some(holder) = holders.get(&unit.id.to_lowercase())
            && let Some((own, _)) =
                marks.iter().zip(holder).find(|(own, other)| own != other && !own.is_empty() && !other.is_empty())
            && unit.id.len() + own.len() < LONGEST_ID
        {
            unit.id = format!("{}-{own}", unit.id);
        }
        if unit.id != printed {
            let renamed = msg!(SheetSameNumber { found: Arg::quoted(&printed), id: Arg::quoted(&unit.id) });
            faults.add(Fault::from(renamed).warning().at(listed.id_at.clone()));
            unit.name.get_or_insert(printed);
        }
        holders.insert(unit.id.to_lowercase(), marks);
        units.push(listed);
    }
    units
}

/// The only cell of a row that is filled, if only one is.
fn title(cells: &[String]) -> Option<(usize, &String)> {
    let mut filled = cells.iter().enumerate().filter(|(_, text)| !text.is_empty());
    filled.next().filter(|_| filled.next().is_none())
}

fn read_sheet(sheet: &Sheet, headings: &Headings, faults: &Faults) -> Vec<Counter> {
    let nation_in = |cells: &[String]| Gist::of_nation(title(cells)?.1);
    let titles_give_sides =
        !headings.has(Field::Side) && !headings.columns.contains(&Some(Column::Printed(Printed::Nation)));
    let above = sheet.rows[..headings.top].iter().rev().find_map(|(_, cells)| nation_in(cells));
    let mut nation = above.or_else(|| Gist::of_nation(&sheet.tab)).filter(|_| titles_give_sides);
    let body = &sheet.rows[headings.below..];
    let errors = faults.errors();
    headings.check(sheet, nation.is_some() || body.iter().any(|(_, cells)| nation_in(cells).is_some()), faults);
    if faults.errors() > errors {
        return Vec::new();
    }
    let is_repeated = |cells: &[String]| sheet.rows[headings.top..headings.below].iter().any(|(_, own)| own == cells);
    let mut counters = Vec::new();
    for (row, cells) in body.iter().filter(|(_, cells)| !is_repeated(cells)) {
        match title(cells) {
            Some(_) if titles_give_sides && nation_in(cells).is_some() => nation = nation_in(cells),
            Some((at, text)) => {
                let passed_over = Fault::from(msg!(SheetTitleRow { found: Arg::quoted(text) })).warning();
                faults.add(passed_over.at(sheet.place(*row, at)));
            }
            None => counters.extend(read_row(sheet, headings, *row, cells, nation, faults)),
        }
    }
    counters
}

fn read_row(
    sheet: &Sheet,
    headings: &Headings,
    row: usize,
    cells: &[String],
    nation: Option<Gist>,
    faults: &Faults,
) -> Option<Counter> {
    let filled = || cells.iter().enumerate().filter(|(_, text)| !text.is_empty());
    if let Some((at, text)) = filled().find(|&(at, _)| headings.texts.get(at).is_none_or(String::is_empty)) {
        faults.add(Fault::from(msg!(SheetNoHeading { found: Arg::quoted(text) })).warning().at(sheet.place(row, at)));
    }
    let entry = |(at, text): (usize, &String)| {
        Some(Entry { column: (*headings.columns.get(at)?)?, text: text.clone(), place: sheet.place(row, at) })
    };
    let counter = Row::new(filled().filter_map(entry).collect(), sheet.place(row, 0), faults);
    let column_of = |field: Field| headings.columns.iter().position(|&column| column == Some(Column::Key(field)));
    let blank = |field: Field| column_of(field).filter(|_| counter.text(Column::Key(field)).is_none());
    if let Some(at) = blank(Field::Attack).or(blank(Field::Defense))
        && counter.text(Column::Key(Field::Values)).is_none()
    {
        faults.add(Fault::from(msg!(SheetBlankStrength)).warning().at(sheet.place(row, at)));
    }
    let mark = |column: Column| {
        let words = counter.text(column).unwrap_or_default().replace(|sign: char| !sign.is_alphanumeric(), " ");
        fold(&words)
    };
    let nationality = mark(Column::Printed(Printed::Nation));
    let kind = mark(Column::Printed(Printed::Type));
    let formation = mark(Column::Key(Field::Formation));
    let blank_hex = blank(Field::Hex).map(|at| sheet.place(row, at));
    let mut listed = counter.read(nation, blank_hex)?;
    // With no other column of names, a column headed `formation` gives them too.
    if !headings.has(Field::Name)
        && column_of(Field::Formation).is_some_and(|at| heading(&headings.texts[at]) == "formation")
    {
        listed.unit.name.clone_from(&listed.unit.formation);
    }
    Some(Counter { marks: [listed.unit.side.name().to_owned(), nationality, kind, formation], listed })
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
