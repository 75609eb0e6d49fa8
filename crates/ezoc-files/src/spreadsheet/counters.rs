//! The counters of a VASSAL module: a row for each counter and each side of one. A `?` marks a guess.

use std::collections::BTreeMap;
use std::path::Path;

use enumset::EnumSet;
use ezoc_core::{Class, Field, Mark, Named, Side, Status, Toggle, Trait, named};
use ezoc_words::{Arg, msg};

use super::cells::{heading, is_workbook, sheets};
use super::patch::{Changes, Unpatched, patched};
use super::workbook::Merge;
use super::{Cell, Format, save};
use crate::unit_fields::{figure, words};
use crate::{FORMAT, Fault, Faults, Place, suggest};

named! {
    pub enum Column: "field" {
        Name = "name" | "nom",
        Face = "face",
        Image = "image",
        /// That of the counter's entry in the module. A sheet need not have it:
        PaletteId = "palette-id" | "id-de-palette",
        Role = "role",
        Side = "side" | "camp",
        Class = "class" | "classe" | "colour" | "color" | "couleur",
        Attack = "attack" | "attaque",
        Defense = "defense" | "defence",
        Ma = "ma" | "am",
        Stacking = "stacking" | "empilement",
        Traits = "traits",
        Command = "command" | "commandement",
        Recovery = "recovery" | "recuperation",
        /// The columns whose guesses the player should look at. A sheet need not have it:
        Unsure = "unsure" | "a-verifier",
    }
}

const OPTIONAL: [Column; 2] = [Column::Unsure, Column::PaletteId];

impl From<Field> for Column {
    fn from(field: Field) -> Self {
        match field {
            Field::Role => Self::Role,
            Field::Side => Self::Side,
            Field::Class => Self::Class,
            Field::Attack => Self::Attack,
            Field::Defense => Self::Defense,
            Field::Ma => Self::Ma,
            Field::Stacking => Self::Stacking,
            Field::Traits => Self::Traits,
            Field::Command => Self::Command,
            Field::Recovery => Self::Recovery,
        }
    }
}

named! {
    /// The roles that are not markers of ezoc's own.
    pub enum Part: "role" {
        Unit = "unit" | "unite",
        Ignore = "ignore" | "ignorer" | "air",
        Pontoon = "pontoon" | "ponton",
        Interdiction = "interdiction",
        Transport = "transport",
    }
}

/// What a piece, or a layer of one, stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Is(Part),
    /// A marker on the units in its hex, or on the unit that it is a layer of.
    Status(Status),
    Mark(Mark),
}

impl Role {
    /// Each with its noun and its name.
    pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
        fn named<T: Named>() -> impl Iterator<Item = (&'static str, &'static str)> {
            T::ALL.iter().map(|value| (T::NOUN, value.name()))
        }
        named::<Part>()
            .chain(named::<Status>())
            .chain(named::<Mark>().filter(|&(_, name)| name != Mark::Unknown.name()))
    }

    fn read(text: &str) -> Result<Self, Box<Fault>> {
        let role = Part::parse(text)
            .map(Self::Is)
            .or(Status::parse(text).map(Self::Status))
            .or(Mark::parse(text).map(Self::Mark));
        role.ok_or_else(|| Fault::not_one_of(text, &Self::all().map(|(_, name)| name).collect::<Vec<_>>()).into())
    }
}

/// A row's cells.
pub type Cells = BTreeMap<Column, String>;

/// What a row says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub role: Option<Role>,
    pub side: Option<Side>,
    pub class: Option<Class>,
    pub traits: EnumSet<Trait>,
    pub figures: BTreeMap<Column, u16>,
    pub guessed: EnumSet<Column>,
    /// The guesses and the blanks that the player has still to look at.
    pub unsure: EnumSet<Column>,
}

/// The columns that an `unsure` cell names. A remark of the player's own stands for them all.
fn named_columns(text: &str) -> EnumSet<Column> {
    let words = text.split([' ', '\u{a0}', ',', ';', '?']).filter(|word| !word.is_empty());
    let columns: Option<EnumSet<Column>> = words.map(Column::parse).collect();
    columns.unwrap_or_else(|| Column::ALL.iter().copied().collect())
}

impl Facts {
    /// Reads a row, handing each bad cell to `fault`.
    pub fn read(cells: &Cells, mut fault: impl FnMut(Column, Box<Fault>)) -> Self {
        let mut facts = Self::default();
        for (&column, text) in cells.range(Column::Role..Column::Unsure) {
            let value = text.trim_end_matches(['?', ' ', '\u{a0}']);
            facts.guessed.set(column, value.len() < text.len());
            let read = match column {
                _ if value.is_empty() => Ok(()),
                Column::Role => Role::read(value).map(|role| facts.role = Some(role)),
                Column::Side => Fault::word(value).map(|side| facts.side = Some(side)),
                Column::Class => Fault::word(value).map(|class| facts.class = Some(class)),
                Column::Traits => words(&value.replace('?', "")).map(|traits| facts.traits = traits),
                _ => figure(value).map(|figure| facts.figures.extend([(column, figure)])),
            };
            read.unwrap_or_else(|error| fault(column, error));
        }
        // A player who has given it an MA has said that it is a unit.
        let has_ma = facts.figures.contains_key(&Column::Ma) && !facts.guessed.contains(Column::Ma);
        if has_ma && (facts.role.is_none() || facts.guessed.contains(Column::Role)) {
            facts.role = Some(Role::Is(Part::Unit));
            facts.guessed.set(Column::Role, false);
        }
        let is_open =
            |&column: &Column| facts.guessed.contains(column) || (column == Column::Role && facts.role.is_none());
        facts.unsure =
            named_columns(cells.get(&Column::Unsure).map_or("", String::as_str)).iter().filter(is_open).collect();
        facts
    }
}

/// The sheet as the player keeps it, with any rows and columns of their own.
#[derive(Clone, Debug)]
pub struct CounterSheet {
    /// Down to the headings, and below them.
    above: Vec<Vec<String>>,
    body: Vec<Vec<String>>,
    columns: BTreeMap<Column, usize>,
    workbook: Option<Workbook>,
    changed: bool,
}

/// The workbook that a sheet was read from. It may hold much else, so only the cells that change are written.
#[derive(Clone, Debug)]
struct Workbook {
    bytes: Vec<u8>,
    tab: String,
    /// What errors call the sheet.
    name: String,
    /// The numbers of the row of headings, and then of each row of the body.
    rows: Vec<usize>,
    /// The first row below all that the sheet holds.
    free_row: usize,
    changes: Changes,
    merges: Vec<Merge>,
}

fn cell(text: &str) -> Cell {
    match text.parse::<u16>() {
        Ok(number) if number.to_string() == text => Cell::Number(number.into()),
        _ => Cell::Text(text.to_owned()),
    }
}

impl Workbook {
    /// Such a change would show in other rows too, or not at all.
    fn change_to_a_merged_cell(&self) -> Option<Place> {
        let mut changed = self.changes.iter().flat_map(|(&row, cells)| cells.keys().map(move |&column| (row, column)));
        let is_merged = |(row, column): &(usize, usize)| {
            self.merges.iter().any(|merge| merge.rows.contains(row) && merge.columns.contains(column))
        };
        changed.find(is_merged).map(|(row, column)| Place::Cell(self.name.clone(), row, column))
    }

    /// `row` is 0 for the headings, and at most one past the last.
    fn set(&mut self, row: usize, column: usize, text: &str) {
        if row == self.rows.len() {
            self.rows.push(self.free_row);
            self.free_row += 1;
        }
        self.changes.entry(self.rows[row]).or_default().insert(column, cell(text));
    }
}

impl CounterSheet {
    /// `say` words a heading in the user's language.
    pub fn new(say: impl Fn(&'static str, &str) -> String) -> Self {
        let columns = Column::ALL.iter().copied().filter(|column| !OPTIONAL.contains(column)).chain(OPTIONAL);
        let headings =
            columns.clone().map(|column| say(Column::NOUN, column.name())).chain([format!("format {FORMAT}")]);
        Self {
            above: vec![headings.collect()],
            body: Vec::new(),
            columns: columns.zip(0..).collect(),
            workbook: None,
            changed: true,
        }
    }

    pub fn read(path: &Path, bytes: &[u8], faults: &Faults) -> Option<Self> {
        let column = |cell: &String| Column::parse(&heading(cell));
        let is_headings = |cells: &[String]| cells.iter().filter_map(column).count() >= 4;
        let (hidden, shown): (Vec<_>, _) =
            faults.keep(sheets(path, bytes), Place::default)?.into_iter().partition(|sheet| sheet.is_hidden);
        let found = shown
            .into_iter()
            .chain(hidden)
            .find_map(|sheet| Some((sheet.rows.iter().position(|(_, cells)| is_headings(cells))?, sheet)));
        let (top, sheet) =
            faults.keep(found.ok_or_else(|| Fault::about(path, msg!(SheetNoCounterHeadings))), Place::default)?;
        let (row, headings) = &sheet.rows[top];
        let mut columns = BTreeMap::new();
        for (at, text) in headings.iter().enumerate() {
            match column(text) {
                Some(column) if columns.insert(column, at).is_some() => {
                    faults.add(Fault::from(msg!(SheetColumnTwice { key: column.name() })).at(sheet.place(*row, at)))
                }
                _ => drop(sheet.is_format(text, sheet.place(*row, at), faults)),
            }
        }
        // Every other column counts: one that was passed over would turn its figures into blanks.
        for column in
            Column::ALL.iter().filter(|&&column| !OPTIONAL.contains(&column) && !columns.contains_key(&column))
        {
            let near = headings.iter().position(|text| suggest(text, column.spellings().iter().copied()).is_some());
            faults.add(
                Fault::from(msg!(SheetMissingColumn { key: column.name() })).at(sheet.place(*row, near.unwrap_or(0))),
            );
        }
        let below: Vec<_> = sheet.rows[top + 1..].iter().filter(|(_, cells)| cells != headings).collect();
        let above = sheet.rows[..=top].iter().map(|(_, cells)| cells.clone()).collect();
        let workbook = is_workbook(bytes).then(|| Workbook {
            bytes: bytes.to_vec(),
            tab: sheet.tab.clone(),
            name: sheet.name.clone(),
            rows: [*row].into_iter().chain(below.iter().map(|(row, _)| *row)).collect(),
            free_row: sheet.rows.last().map_or(0, |(row, _)| row + 1),
            changes: Changes::new(),
            merges: sheet.merges.clone(),
        });
        let whole = Self {
            above,
            body: below.iter().map(|(_, cells)| cells.clone()).collect(),
            columns,
            workbook,
            changed: false,
        };
        let mut seen = BTreeMap::new();
        for ((row, own), cells) in below.iter().zip(whole.rows()) {
            let facts =
                Facts::read(&cells, |column, fault| faults.add(fault.at(sheet.place(*row, whole.columns[&column]))));
            if seen.insert(key(&cells), facts.clone()).is_some_and(|other| other != facts) {
                faults.add(
                    Fault::from(msg!(CounterTwice { name: Arg::quoted(&key(&cells).to_string()) }))
                        .at(sheet.place(*row, 0)),
                );
            }
            if own.len() > headings.len() {
                faults.add(Fault::from(msg!(SheetExtraCells)).at(sheet.place(*row, headings.len())));
            }
        }
        Some(whole)
    }

    pub fn rows(&self) -> impl Iterator<Item = Cells> {
        self.body.iter().map(|row| {
            self.columns.iter().map(|(&column, &at)| (column, row.get(at).cloned().unwrap_or_default())).collect()
        })
    }

    /// Adds a column at the right, unless the sheet has it. Returns whether it was added.
    pub fn add_column(&mut self, column: Column, heading: String) -> bool {
        let Some(headings) = self.above.last_mut().filter(|_| !self.columns.contains_key(&column)) else {
            return false;
        };
        self.changed = true;
        if let Some(workbook) = &mut self.workbook {
            workbook.set(0, headings.len(), &heading);
        }
        self.columns.insert(column, headings.len());
        headings.push(heading);
        true
    }

    /// Sets cells of a row, counted from 0 below the headings. A row past the last is added.
    pub fn set(&mut self, row: usize, cells: &Cells) {
        let row = row.min(self.body.len());
        self.body.resize(self.body.len().max(row + 1), Vec::new());
        for (text, &at) in cells.iter().filter_map(|(column, text)| Some((text, self.columns.get(column)?))) {
            let own = &mut self.body[row];
            own.resize(own.len().max(at + 1), String::new());
            if own[at] != *text {
                own[at].clone_from(text);
                self.changed = true;
                if let Some(workbook) = &mut self.workbook {
                    workbook.set(row + 1, at, text);
                }
            }
        }
    }

    /// Whether it differs from what was read, or is new.
    pub fn is_changed(&self) -> bool {
        self.changed
    }

    /// Its file's bytes. `semicolons` suits spreadsheets in languages with a decimal comma.
    pub fn to_bytes(&self, path: &Path, semicolons: bool) -> Result<Vec<u8>, Box<Fault>> {
        if let Some(workbook @ Workbook { bytes, tab, name, changes, .. }) = &self.workbook {
            if let Some(place) = workbook.change_to_a_merged_cell() {
                return Err(Fault::from(msg!(SheetMerged)).at(place).into());
            }
            return patched(bytes, tab, changes).map_err(|unpatched| match unpatched {
                Unpatched::Formula { row, column } => {
                    Fault::from(msg!(SheetFormula)).at(Place::Cell(name.clone(), row, column)).into()
                }
                Unpatched::Damaged(cause) => Fault::about(path, msg!(SheetDamaged { cause: Arg::quoted(&cause) })),
            });
        }
        let width = self.above.last().map_or(0, Vec::len);
        let padded = |row: &Vec<String>| {
            (0..width.max(row.len())).map(|at| cell(row.get(at).map_or("", String::as_str))).collect()
        };
        let rows = Vec::from_iter(self.above.iter().chain(&self.body).map(padded));
        save(&rows, Format::of(path).unwrap_or(Format::Csv), semicolons)
    }
}

/// What tells a row from the others, in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub name: String,
    pub face: String,
    pub image: String,
    pub palette_id: String,
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str([&*self.name, &self.face, &self.image, &self.palette_id].join(" ").trim())
    }
}

pub fn key(cells: &Cells) -> Key {
    let text = |column: Column| cells.get(&column).map_or(String::new(), |text| text.trim().to_lowercase());
    Key {
        name: text(Column::Name),
        face: text(Column::Face),
        image: text(Column::Image),
        palette_id: text(Column::PaletteId),
    }
}
