//! The overrun table: a row for each roll and a column for each odds, then the modifiers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;

use ezoc_core::Named;
use ezoc_core::game::Modifier;
use ezoc_core::rules::{Cited, Entry, MAX_COUNT, Origin, OverrunResult, Rules};
use ezoc_words::{Arg, Words, msg};

use super::Cell;
use super::cells::{Sheet, heading, open};
use crate::{FORMAT, Fault, Faults, Place, Store, set_figure};

const DIE: [&str; 8] = ["die", "roll", "die-roll", "dr", "d10", "de", "jet", "jet-de-de"];
const LIMIT: [&str; 2] = ["limit", "limite"];
const MODIFIERS: [&str; 4] = ["modifier", "modifiers", "modificateur", "modificateurs"];
const ROLLS: RangeInclusive<i64> = -9..=30;
const FACES: RangeInclusive<i64> = 1..=10;

/// A cell of the table, by its odds and its roll.
type Spot = (u32, i8);

struct Typed {
    result: OverrunResult,
    starred: bool,
}

/// The first whole number in `5:1`, `12+`, `≤ 0` or `-1`.
fn first_number(text: &str) -> Option<i64> {
    let start = text.find(|sign: char| sign.is_ascii_digit())?;
    let number: i64 = text[start..].split(|sign: char| !sign.is_ascii_digit()).next()?.parse().ok()?;
    Some(if text[..start].ends_with(['-', '−']) { -number } else { number })
}

/// The rolls that a row is for: `3`, `3-4`, `0 or less`, `≥ 9`.
fn rolls(text: &str) -> Option<RangeInclusive<i64>> {
    let first = first_number(text)?;
    let start = text.find(|sign: char| sign.is_ascii_digit())?;
    let rest = text[start..].trim_start_matches(|sign: char| sign.is_ascii_digit());
    let says = |words: &[&str]| words.iter().any(|word| text.to_lowercase().contains(word));
    let rolls = match first_number(rest.trim_start().trim_start_matches(['-', '–'])) {
        Some(last) => first..=last,
        None if says(&["≤", "<=", "less", "lower", "moins"]) => first.min(*FACES.start())..=first,
        None if says(&["≥", ">=", "more", "higher", "plus"]) || rest.contains('+') => first..=first.max(*FACES.end()),
        None => first..=first,
    };
    (ROLLS.contains(rolls.start()) && ROLLS.contains(rolls.end()) && !rolls.is_empty()).then_some(rolls)
}

/// The row of headings, and the column of the rolls.
fn corner(sheet: &Sheet) -> Option<(usize, usize)> {
    sheet.rows.iter().enumerate().find_map(|(top, (_, cells))| {
        let rolls_at = cells.iter().position(|cell| DIE.contains(&heading(cell).as_str()))?;
        cells.iter().any(|cell| first_number(cell).is_some()).then_some((top, rolls_at))
    })
}

pub(super) fn has_headings(sheet: &Sheet) -> bool {
    corner(sheet).is_some()
}

/// Sets the table and the modifiers in a spreadsheet. A figure with a `*` is a stand-in, and never takes the place
/// of the player's own. Any other is from their card, unless it merely repeats one that is no stand-in.
pub fn apply_overrun(rules: &mut Rules, path: &Path, store: &Store, faults: &Faults) {
    let Some(sheets) = open(path, store, faults) else { return };
    let mut tables = sheets.iter().filter_map(|sheet| Some((sheet, corner(sheet)?)));
    let Some((sheet, (top, rolls_at))) = tables.next() else {
        return faults.add(*Fault::about(path, msg!(SheetNoOverrunHeadings)));
    };
    if let Some((other, (top, rolls_at))) = tables.next() {
        return faults.add(Fault::from(msg!(SheetOverrunTwice)).at(other.place(other.rows[top].0, rolls_at)));
    }
    let errors = faults.errors();
    let columns = read_odds(sheet, top, rolls_at, faults);
    let mut table = BTreeMap::new();
    for (row, cells) in sheet.rows[top + 1..].iter().filter(|(_, cells)| *cells != sheet.rows[top].1) {
        let line = Line { sheet, row: *row, cells, rolls_at };
        if first_number(line.name()).is_some() && line.cells.iter().filter(|cell| !cell.is_empty()).count() > 1 {
            line.read_results(&columns, &mut table, faults);
        } else {
            line.read_modifier(rules, faults);
        }
    }
    if table.is_empty() && faults.errors() == errors {
        faults.add(*Fault::about(path, msg!(SheetNoOverrunHeadings)));
    }
    if let Some(roll) = first_gap(&table).filter(|_| faults.errors() == errors) {
        faults.add(*Fault::about(path, msg!(SheetRollMissing { roll })));
    }
    if faults.errors() == errors {
        faults.keep(set_table(rules, &table), || Place::File(path.display().to_string()));
    }
}

/// A face of the die that has no row, or a roll between two that have.
fn first_gap(table: &BTreeMap<Spot, Typed>) -> Option<i64> {
    let given: BTreeSet<_> = table.keys().map(|&(_, roll)| i64::from(roll)).collect();
    let mut wanted = *given.first()?.min(FACES.start())..=*given.last()?.max(FACES.end());
    wanted.find(|roll| !given.contains(roll))
}

/// Each column's place in a row, and its odds.
fn read_odds(sheet: &Sheet, top: usize, rolls_at: usize, faults: &Faults) -> Vec<(usize, u32)> {
    let (row, headings) = &sheet.rows[top];
    let mut columns: Vec<(usize, u32)> = Vec::new();
    for (at, text) in headings.iter().enumerate().filter(|&(at, text)| at != rolls_at && !text.is_empty()) {
        let place = sheet.place(*row, at);
        if sheet.is_format(text, place.clone(), faults) {
            continue;
        }
        let odds = first_number(text).and_then(|odds| u32::try_from(odds).ok());
        match odds.filter(|odds| (1..=MAX_COUNT).contains(odds)) {
            Some(odds) if columns.iter().all(|&(_, other)| other != odds) => columns.push((at, odds)),
            Some(odds) => faults.add(Fault::from(msg!(SheetColumnTwice { key: odds })).at(place)),
            None if odds.is_none() => {
                faults.add(Fault::from(msg!(SheetUnknownColumn { found: Arg::quoted(text) })).warning().at(place));
            }
            None => faults.add(Fault::from(msg!(WantOdds { found: Arg::quoted(text) })).at(place)),
        }
    }
    columns
}

/// A row below the headings.
struct Line<'a> {
    sheet: &'a Sheet,
    row: usize,
    cells: &'a [String],
    rolls_at: usize,
}

impl Line<'_> {
    fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    fn name(&self) -> &str {
        self.cell(self.rolls_at)
    }

    fn place(&self, at: usize) -> Place {
        self.sheet.place(self.row, at)
    }

    fn read_results(&self, columns: &[(usize, u32)], table: &mut BTreeMap<Spot, Typed>, faults: &Faults) {
        let Some(rolls) = rolls(self.name()) else {
            let message =
                msg!(WantCount { found: Arg::quoted(self.name()), least: *ROLLS.start(), most: *ROLLS.end() });
            return faults.add(Fault::from(message).at(self.place(self.rolls_at)));
        };
        for &(at, odds) in columns {
            let text = self.cell(at);
            let Some(result) = OverrunResult::parse(text.trim_end_matches(['*', ' '])) else {
                faults.add(Fault::from(msg!(WantResult { found: Arg::quoted(text) })).at(self.place(at)));
                continue;
            };
            for roll in rolls.clone() {
                if table.insert((odds, roll as i8), Typed { result, starred: text.ends_with('*') }).is_some() {
                    return faults.add(Fault::from(msg!(SheetRollTwice { roll })).at(self.place(self.rolls_at)));
                }
            }
        }
    }

    fn read_modifier(&self, rules: &mut Rules, faults: &Faults) {
        let name = heading(self.name());
        let known = Modifier::parse(&name).map(Modifier::name).or(LIMIT.contains(&name.as_str()).then_some(LIMIT[0]));
        let Some(known) = known else {
            if !MODIFIERS.contains(&name.as_str()) {
                let found = self.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
                faults.add(
                    Fault::from(msg!(SheetUnknownRow { found: Arg::quoted(found) }))
                        .warning()
                        .at(self.place(self.rolls_at)),
                );
            }
            return;
        };
        let key = format!("overrun-die.{known}");
        let mut others = (0..self.cells.len()).filter(|&at| at != self.rolls_at);
        let at = others.find(|&at| !self.cell(at).is_empty()).unwrap_or(self.rolls_at + 1);
        let typed = self.cell(at);
        let text = typed.trim_end_matches(['*', ' ']).trim_start_matches('+').replace('−', "-");
        let was = rules.find(&key).map(|rule| rules.entry(rule));
        if let Some(origin) = new_origin(was, was.is_some_and(|was| was.text == text), typed.ends_with('*'))
            && let Err(fault) = set_figure(rules, &key, &text, origin)
        {
            faults.add(fault.at(self.place(at)));
        }
    }
}

/// `None` where the figure in force stays as it is.
fn new_origin(was: Option<&Entry>, is_same: bool, starred: bool) -> Option<Origin> {
    if starred {
        (!is_same && !was.is_some_and(Entry::is_the_players)).then_some(Origin::StandIn)
    } else {
        (!is_same || was.is_some_and(|was| was.origin == Origin::StandIn)).then_some(Origin::Card)
    }
}

fn cells_in_force(rules: &Rules) -> BTreeMap<Spot, Cited<OverrunResult>> {
    let mut cells = BTreeMap::new();
    for column in rules.overrun_columns() {
        cells.extend(column.results.into_iter().map(|(roll, result)| ((column.odds, roll), result)));
    }
    cells
}

fn set_table(rules: &mut Rules, table: &BTreeMap<Spot, Typed>) -> Result<(), Box<Fault>> {
    let before = cells_in_force(rules);
    let is_untouched = table.values().all(|typed| typed.starred);
    if is_untouched && before.values().any(|cell| rules.entry(cell.rule).is_the_players()) {
        return Ok(());
    }
    let key = |(odds, roll): Spot| format!("overrun-table.{odds}.{roll}");
    for (&spot, typed) in table {
        let was = before.get(&spot);
        let is_same = was.is_some_and(|was| was.value == typed.result);
        if let Some(origin) = new_origin(was.map(|was| rules.entry(was.rule)), is_same, typed.starred) {
            set_figure(rules, &key(spot), &typed.result.to_string(), origin)?;
        }
    }
    for &spot in before.keys().filter(|spot| !table.contains_key(spot)) {
        set_figure(rules, &key(spot), "-", Origin::Card)?;
    }
    Ok(())
}

/// The table and its modifiers, with a `*` on each stand-in.
pub fn overrun_rows(rules: &Rules, words: Words) -> Vec<Vec<Cell>> {
    let columns = rules.overrun_columns();
    let star = |rule| if rules.entry(rule).origin == Origin::StandIn { "*" } else { "" };
    // A spreadsheet takes `5:1` for a time of day.
    let mut headings = vec![words.say(msg!(SheetDie))];
    headings.extend(columns.iter().map(|column| words.say(msg!(SheetOdds { odds: column.odds }))));
    headings.push(format!("format {FORMAT}"));
    let mut rows = vec![Vec::from_iter(headings.into_iter().map(Cell::Text))];

    let mut rolls: Vec<_> = columns.iter().flat_map(|column| column.results.keys().copied()).collect();
    rolls.sort();
    rolls.dedup();
    for roll in rolls {
        let results = columns.iter().map(|column| column.result(roll.into()));
        let mut row = vec![Cell::Number(roll.into())];
        row.extend(results.map(|result| Cell::Text(format!("{}{}", *result, star(result.rule)))));
        rows.push(row);
    }

    let limit = rules.overrun_die.limit;
    let mut figures = Vec::new();
    for &modifier in Modifier::ALL {
        let figure = modifier.figure(rules);
        figures.push((words.word(modifier), i64::from(*figure), star(figure.rule)));
    }
    figures.push((words.say(msg!(SheetLimit)), i64::from(*limit), star(limit.rule)));
    rows.push(vec![Cell::Text(words.say(msg!(SheetModifiers)))]);
    for (name, figure, star) in figures {
        // Text that starts with a hyphen would be taken for a formula.
        let starred = || Cell::Text(format!("{figure}{star}").replace('-', "−"));
        rows.push(vec![Cell::Text(name), if star.is_empty() { Cell::Number(figure as f64) } else { starred() }]);
    }
    rows
}
