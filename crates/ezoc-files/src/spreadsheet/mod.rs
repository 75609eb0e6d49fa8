//! Unit lists and terrain tables, as the spreadsheets that players keep.

pub(crate) mod cells;
pub mod counters;
mod patch;
mod save;
mod terrain;
mod units;

use std::path::Path;

use ezoc_core::named;

pub use patch::column_letters;
pub use save::save;
pub use terrain::{apply_terrain, terrain_rows};
pub use units::{read_units, unit_rows};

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
