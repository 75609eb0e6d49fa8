//! Unit lists, terrain tables and overrun tables, as the spreadsheets that players keep.

pub(crate) mod cells;
pub mod counters;
mod letters;
mod overrun;
mod patch;
mod save;
mod terrain;
mod units;
mod workbook;

use std::path::Path;

use ezoc_core::named;
use ezoc_core::rules::Rules;

use crate::{Faults, Store};
use cells::Sheet;

pub use cells::is_workbook;
pub use letters::garbled_cell;
pub use overrun::{apply_overrun, overrun_rows};
pub use patch::column_letters;
pub use save::save;
pub use terrain::{apply_terrain, terrain_rows};
pub use units::{Meanings, UnknownHeading, heading_choices, read_units, unit_rows, unknown_headings};

named! {
    /// A kind of spreadsheet file, by its ending.
    pub enum Format: "format" {
        Csv = "csv",
        Tsv = "tsv" | "txt" | "tab",
        Xlsx = "xlsx" | "xlsm",
        Ods = "ods",
    }
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        ezoc_core::Named::parse(path.extension()?.to_str()?)
    }
}

/// A cell to write.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
}

fn is_of_figures(sheet: &Sheet) -> bool {
    terrain::top(sheet).is_some() || overrun::has_headings(sheet)
}

/// Whether a sheet holds a table, and none of those that ezoc knows.
fn is_strange(sheet: &Sheet) -> bool {
    sheet.first_wide_row().is_some() && !is_of_figures(sheet) && !units::has_headings(sheet)
}

/// Whether a spreadsheet holds a terrain table or an overrun table, and no unit list.
pub fn holds_figures(name: &Path, bytes: &[u8]) -> bool {
    let sheets = cells::shown(name, bytes, &Faults::default()).unwrap_or_default();
    !sheets.iter().any(units::has_headings) && sheets.iter().any(is_of_figures)
}

/// Sets the figures of an overrun table, if that is what a spreadsheet holds, or else of a terrain table.
pub fn apply_either(rules: &mut Rules, path: &Path, store: &Store, faults: &Faults) {
    let sheets = cells::open(path, store, &Faults::default()).unwrap_or_default();
    let holds_overruns = sheets.iter().any(overrun::has_headings);
    if holds_overruns {
        apply_overrun(rules, path, store, faults);
    } else {
        apply_terrain(rules, path, store, faults);
    }
}
