//! The rows, columns, cells and notes of the Effects on Movement Chart.

use enum_map::Enum;

use super::figure::{Cited, Figure, Wanted, read_flag};
use super::filter::Filter;
use crate::movement::Kind;
use crate::{Named, named};

/// A row of the chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Row {
    Move(Kind),
    /// Whether a unit projects a zone at all.
    Zoc,
}

impl Row {
    pub fn all() -> impl Iterator<Item = Self> {
        Kind::ALL.iter().copied().map(Self::Move).chain([Self::Zoc])
    }

    pub fn parse(text: &str) -> Option<Self> {
        let zoc = ["zoc", "zdc", "zone"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
        Kind::parse(text).map(Self::Move).or(zoc.then_some(Self::Zoc))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Move(kind) => kind.name(),
            Self::Zoc => "zoc",
        }
    }

    pub fn has(self, column: Column) -> bool {
        self != Self::Zoc || !column.is_about_zones()
    }
}

named! {
    /// A column of the chart. `arctic` and `storm` are not printed: corrections and house rules may add them.
    pub enum Column: "column" {
        OutOfSupply = "out-of-supply" | "hors-ravitaillement",
        Dry = "dry" | "sec",
        Mud = "mud" | "boue",
        Frost = "frost" | "froid" | "gel",
        Snow = "snow" | "neige",
        Enter = "enter" | "entrer",
        Pay = "pay" | "payer",
        Stop = "stop" | "arret",
        Direct = "direct",
        ReEnter = "re-enter" | "rentrer",
        Arctic = "arctic" | "arctique" | "artique",
        Storm = "storm" | "tempete",
    }
}

impl Column {
    pub fn is_printed(self) -> bool {
        self <= Self::ReEnter
    }

    pub fn is_about_zones(self) -> bool {
        (Self::Enter..=Self::ReEnter).contains(&self)
    }
}

/// The number of a note. The chart prints 1 to 18; house rules may add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Note(u8);

impl Note {
    pub const PRINTED: u8 = 18;
    pub const HIGHEST: u8 = 31;

    pub(crate) const FROST_TOWED: Self = Self(4);
    pub(crate) const ZONES_ON_ROADS: Self = Self(8);
    pub(crate) const FROZEN_GROUND: Self = Self(9);
    pub(crate) const DEFENDER_ONLY: Self = Self(10);
    pub(crate) const AXIS_INFILTRATION: Self = Self(13);
    pub(crate) const GAP_BETWEEN_ZONES: Self = Self(15);
    pub(crate) const NO_STAND_IN: Self = Self(16);
    pub(crate) const SOVIET_INFILTRATION: Self = Self(17);
    pub(crate) const ARCTIC_TOWED: Self = Self(18);

    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::HIGHEST).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

/// A set of notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notes(u32);

impl Notes {
    pub fn contains(self, note: Note) -> bool {
        self.0 >> note.0 & 1 == 1
    }

    #[must_use]
    pub fn and(self, other: impl Into<Self>) -> Self {
        Self(self.0 | other.into().0)
    }

    pub fn iter(self) -> impl Iterator<Item = Note> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| Note(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(lowest)
        })
    }

    pub fn numbers(self) -> Vec<u8> {
        self.iter().map(Note::number).collect()
    }
}

impl From<Note> for Notes {
    fn from(note: Note) -> Self {
        Self(1 << note.0)
    }
}

/// The figures of a note.
#[derive(Clone, Debug, Default)]
pub struct NoteFigures {
    /// What it adds to the MA.
    pub ma: Option<Cited<i8>>,
    /// The units that it binds; every unit if `None`.
    pub units: Option<Cited<Filter>>,
}

/// A yes or a no, with its notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clause {
    pub yes: bool,
    pub notes: Notes,
}

/// A cell, such as `Y`, `Y8,9` or `Y6 N7`. With no clause it is `-`: the case cannot arise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub Vec<Clause>);

impl Cell {
    pub fn notes(&self) -> Notes {
        self.0.iter().fold(Notes::default(), |notes, clause| notes.and(clause.notes))
    }

    pub fn text(&self) -> String {
        self.write()
    }
}

impl Figure for Cell {
    fn read(text: &str) -> Result<Self, Wanted> {
        let mut clauses: Vec<Clause> = Vec::new();
        let mut rest = text.trim();
        if matches!(rest, "-" | "–") {
            return Ok(Self::default());
        }
        while let Some(first) = rest.chars().next() {
            let numeric = first.is_ascii_digit();
            let end = rest.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != numeric).unwrap_or(rest.len());
            let (token, after) = rest.split_at(end);
            if numeric {
                let note = token.parse().ok().and_then(Note::new).ok_or(Wanted::Cell)?;
                let clause = clauses.last_mut().ok_or(Wanted::Cell)?;
                clause.notes = clause.notes.and(note);
            } else {
                clauses.push(Clause { yes: read_flag(token).ok_or(Wanted::Cell)?, notes: Notes::default() });
            }
            rest = after.trim_start_matches([' ', ',']);
        }
        if (1..=4).contains(&clauses.len()) { Ok(Self(clauses)) } else { Err(Wanted::Cell) }
    }

    fn write(&self) -> String {
        let clause = |clause: &Clause| {
            let notes: Vec<_> = clause.notes.iter().map(|note| note.0.to_string()).collect();
            format!("{}{}", if clause.yes { 'Y' } else { 'N' }, notes.join(","))
        };
        if self.0.is_empty() { "-".to_owned() } else { self.0.iter().map(clause).collect::<Vec<_>>().join(" ") }
    }
}
