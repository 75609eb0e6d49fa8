//! The labels printed on a map, kept apart from its geometry.

use std::collections::{BTreeMap, HashMap};

use crate::{Grid, Hex};

/// Printed numbers from west to east, or north to south. They count down if `first` is the larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub first: u32,
    pub last: u32,
}

impl Run {
    pub fn count(self) -> u32 {
        self.first.abs_diff(self.last) + 1
    }

    /// The printed number that is so far along the run.
    pub fn number(self, offset: u32) -> Option<u32> {
        (offset < self.count()).then(|| if self.first <= self.last { self.first + offset } else { self.first - offset })
    }

    /// How far along the run a printed number is.
    pub fn offset(self, number: u32) -> Option<u32> {
        (self.first.min(self.last)..=self.first.max(self.last)).contains(&number).then(|| number.abs_diff(self.first))
    }
}

/// One printed sheet of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// Upper-case letters in front of each label; may be empty.
    pub letter: String,
    /// The grid column and row of its north-west hex.
    pub corner: (u32, u32),
    pub columns: Run,
    pub rows: Run,
    /// Whether labels give the row before the column.
    pub row_first: bool,
}

impl Sheet {
    fn digits(&self) -> usize {
        let highest = [self.columns.first, self.columns.last, self.rows.first, self.rows.last].into_iter().max();
        highest.map_or(2, |number| number.max(10).ilog10() as usize + 1)
    }

    fn numbers(&self, (x, y): (u32, u32)) -> Option<(u32, u32)> {
        let column = self.columns.number(x.checked_sub(self.corner.0)?)?;
        let row = self.rows.number(y.checked_sub(self.corner.1)?)?;
        Some(if self.row_first { (row, column) } else { (column, row) })
    }

    /// It is written digit by digit, as one answer may hold a whole front's labels.
    fn label(&self, place: (u32, u32)) -> Option<String> {
        let (first, second) = self.numbers(place)?;
        let width = self.digits();
        let mut label = vec![b'0'; self.letter.len() + 2 * width];
        let (letter, digits) = label.split_at_mut(self.letter.len());
        letter.copy_from_slice(self.letter.as_bytes());
        for (mut number, digits) in [first, second].into_iter().zip(digits.chunks_mut(width)) {
            for digit in digits.iter_mut().rev() {
                *digit += (number % 10) as u8;
                number /= 10;
            }
        }
        String::from_utf8(label).ok()
    }

    /// Leading zeros may be missing, as they are once a label has been typed as a number.
    fn find(&self, letter: &str, digits: &str) -> Option<(u32, u32)> {
        let width = self.digits();
        if !letter.eq_ignore_ascii_case(&self.letter) || digits.len() > 2 * width {
            return None;
        }
        let number = digits.parse::<u32>().ok()?;
        let scale = 10u32.pow(width as u32);
        let (column, row) =
            if self.row_first { (number % scale, number / scale) } else { (number / scale, number % scale) };
        Some((self.corner.0 + self.columns.offset(column)?, self.corner.1 + self.rows.offset(row)?))
    }
}

/// A two-way mapping between hexes and labels. A hex with no label is not on the map.
#[derive(Clone, Debug)]
pub enum Numbering {
    /// Where sheets overlap, either label is read and the first sheet's is written.
    Sheets(Vec<Sheet>),
    /// Any labels at all, such as a VASSAL module's.
    Table { labels: HashMap<Hex, String>, hexes: HashMap<String, Hex> },
}

impl Numbering {
    /// A plain table. `Err` holds a label that two hexes share.
    pub fn table(labels: HashMap<Hex, String>) -> Result<Self, String> {
        let mut hexes = HashMap::with_capacity(labels.len());
        for (&hex, label) in &labels {
            if hexes.insert(label.to_uppercase(), hex).is_some() {
                return Err(label.clone());
            }
        }
        Ok(Self::Table { labels, hexes })
    }

    /// Gives a hex of a table a further name, unless that is another's. Tells whether it now answers to it.
    pub(crate) fn add_alias(&mut self, alias: &str, hex: Hex) -> bool {
        let Self::Table { hexes, .. } = self else { return false };
        *hexes.entry(alias.to_uppercase()).or_insert(hex) == hex
    }

    /// The further names in a table, in upper case and in order.
    pub fn aliases(&self) -> BTreeMap<&str, Hex> {
        let Self::Table { labels, hexes } = self else { return BTreeMap::new() };
        if labels.len() == hexes.len() {
            return BTreeMap::new();
        }
        let further = hexes.iter().filter(|&(name, hex)| labels[hex].to_uppercase() != *name);
        further.map(|(name, &hex)| (name.as_str(), hex)).collect()
    }

    pub(crate) fn covers(&self, grid: Grid, hex: Hex) -> bool {
        match self {
            Self::Sheets(sheets) => sheets.iter().any(|sheet| sheet.numbers(grid.place(hex)).is_some()),
            Self::Table { labels, .. } => labels.contains_key(&hex),
        }
    }

    pub(crate) fn label(&self, grid: Grid, hex: Hex) -> Option<String> {
        match self {
            Self::Sheets(sheets) => sheets.iter().find_map(|sheet| sheet.label(grid.place(hex))),
            Self::Table { labels, .. } => labels.get(&hex).cloned(),
        }
    }

    pub(crate) fn find(&self, grid: Grid, label: &str) -> Option<Hex> {
        let label = label.trim();
        match self {
            Self::Sheets(sheets) => {
                let (letter, digits) = label.split_at(label.find(|c: char| c.is_ascii_digit())?);
                let letter = letter.trim_end();
                // With a single sheet, its letter goes without saying.
                let letter = if letter.is_empty() && sheets.len() == 1 { &sheets[0].letter } else { letter };
                sheets.iter().find_map(|sheet| sheet.find(letter, digits)).and_then(|(x, y)| grid.at(x, y))
            }
            Self::Table { hexes, .. } => {
                let label = label.to_uppercase();
                let numeric = !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_digit());
                let mut spellings = (0..if numeric { 4 } else { 1 }).map(|zeros| "0".repeat(zeros) + &label);
                spellings.find_map(|spelling| hexes.get(&spelling).copied())
            }
        }
    }
}
