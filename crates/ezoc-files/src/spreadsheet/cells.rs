//! A spreadsheet as rows of text, whatever its format.

use std::path::Path;

use ezoc_core::fold;
use ezoc_words::msg;

use super::workbook::{self, Merge, Unread};
use crate::{FORMAT, Fault, Faults, Place, Source, Store};

pub(super) const MAX_COLUMNS: usize = 200;
pub(super) const MAX_ROWS: usize = 60_000;

/// A row's number from 0, and its cells, trimmed. Empty rows are left out.
pub(crate) type Row = (usize, Vec<String>);

/// One sheet of a workbook, or a whole text file.
pub(crate) struct Sheet {
    /// The file's name, with the sheet's if it has several.
    pub name: String,
    /// The sheet's own name; empty in a text file.
    pub tab: String,
    pub rows: Vec<Row>,
    pub is_hidden: bool,
    /// If not, its encoding was guessed.
    pub is_unicode: bool,
    pub merges: Vec<Merge>,
}

impl Sheet {
    pub fn place(&self, row: usize, column: usize) -> Place {
        Place::Cell(self.name.clone(), row, column)
    }

    /// The first row that is more than a title or a note.
    pub fn first_wide_row(&self) -> Option<usize> {
        self.rows.iter().position(|(_, cells)| cells.iter().filter(|cell| !cell.is_empty()).count() >= 3)
    }

    pub fn warn(&self, faults: &Faults, message: ezoc_words::Message) {
        faults.add(Fault::from(message).warning().at(Place::File(self.name.clone())));
    }

    /// Whether a heading is the `format 1` that ezoc writes. One from a later release is a fault.
    pub fn is_format(&self, heading: &str, place: Place, faults: &Faults) -> bool {
        let format = fold(heading).strip_prefix("format-").and_then(|number| number.parse::<u32>().ok());
        if let Some(found) = format.filter(|&found| found > FORMAT) {
            faults.add(Fault::from(msg!(LaterFormat { found, format: FORMAT })).at(place));
        }
        format.is_some()
    }
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Every sheet, hidden or not. It goes by a file's bytes, not its name.
pub(crate) fn sheets(name: &Path, bytes: &[u8]) -> Result<Vec<Sheet>, Box<Fault>> {
    if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        return Err(Fault::about(name, msg!(SheetXls)));
    }
    let file = name.display();
    if is_workbook(bytes) {
        let mut sheets = workbook::sheets(bytes).map_err(|Unread(cause)| Fault::about(name, cause))?;
        let several = sheets.len() > 1;
        for sheet in &mut sheets {
            sheet.name = if several { format!("{file} [{}]", sheet.tab) } else { file.to_string() };
        }
        return Ok(sheets);
    }
    let text = Source::decode(bytes).ok_or_else(|| Fault::about(name, msg!(FileNotText)))?;
    let mut rows = Vec::new();
    for row in split_rows(name, &text) {
        let (number, cells) = row?;
        if rows.len() == MAX_ROWS || cells.len() > MAX_COLUMNS {
            return Err(Fault::about(name, msg!(SheetTooLarge { rows: MAX_ROWS, columns: MAX_COLUMNS })));
        }
        rows.push((number, cells));
    }
    let is_unicode = Source::is_unicode(bytes);
    Ok(vec![Sheet {
        name: file.to_string(),
        tab: String::new(),
        rows,
        is_hidden: false,
        is_unicode,
        merges: Vec::new(),
    }])
}

/// The sheets that the player sees. A hidden one that holds a table is named in a warning.
pub(crate) fn shown(name: &Path, bytes: &[u8], faults: &Faults) -> Option<Vec<Sheet>> {
    let mut sheets = faults.keep(sheets(name, bytes), Place::default)?;
    for sheet in sheets.iter().filter(|sheet| sheet.is_hidden && !sheet.rows.is_empty()) {
        sheet.warn(faults, msg!(SheetHidden));
    }
    sheets.retain(|sheet| !sheet.is_hidden);
    Some(sheets)
}

pub(crate) fn open(path: &Path, store: &Store, faults: &Faults) -> Option<Vec<Sheet>> {
    shown(path, &faults.keep(store.bytes(path, Store::MAX_TEXT), Place::default)?, faults)
}

/// Splits at whichever separator gives the first rows the most cells.
pub(crate) fn split_rows(name: &Path, text: &str) -> impl Iterator<Item = Result<Row, Box<Fault>>> {
    let score = |&separator: &u8| {
        let first_rows = records(text, separator).take(60);
        first_rows.map(|(_, record)| filled(&record).min(MAX_COLUMNS).saturating_sub(2)).sum::<usize>()
    };
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let separator = declared.or_else(|| [b',', b'|', b';', b'\t'].into_iter().max_by_key(score)).unwrap_or(b',');
    records(text, separator).map(move |(line, record)| {
        if let Some(column) = unclosed_quote(text, &record) {
            let line = line + record.iter().take(column).map(|cell| cell.matches('\n').count()).sum::<usize>();
            let place = Place::Cell(name.display().to_string(), line, column);
            return Err(Box::new(Fault::from(msg!(SheetOpenQuote)).at(place)));
        }
        Ok((line, record.iter().take(filled(&record).min(MAX_COLUMNS + 1)).map(tidy).collect()))
    })
}

/// How many cells there are up to the last that is filled.
fn filled(record: &csv::StringRecord) -> usize {
    (0..record.len()).rev().find(|&at| !record[at].trim().is_empty()).map_or(0, |last| last + 1)
}

/// Each record that is not empty, with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (usize, csv::StringRecord)> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok).filter(|record| filled(record) > 0).map(|record| {
        // The reader's position is before any blank lines that it skipped.
        let line = record.position().map_or(0, |at| {
            at.line() as usize - 1
                + text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
        });
        (line, record)
    })
}

/// The column of a cell that a stray quote has run on into later lines. The file holds any other cell of several
/// lines whole, between two quotes.
fn unclosed_quote(text: &str, record: &csv::StringRecord) -> Option<usize> {
    let rest = text.get(record.position()?.byte() as usize..)?;
    let is_whole = |cell: &str| rest.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
    record.iter().take(MAX_COLUMNS).position(|cell| cell.contains('\n') && !is_whole(cell))
}

/// Removes the wrappings that keep a spreadsheet from changing a value: `'0304`, `="0304"`.
pub(super) fn tidy(text: &str) -> String {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let quoted = text
        .strip_prefix("=\"")
        .or(text.strip_prefix('"'))
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.contains('"'));
    let guarded =
        text.strip_prefix('\'').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@'".contains(c)));
    // A cell in scientific format holds `7E+00`.
    let scientific = text.parse::<f64>().ok().filter(|_| ["E+0", "E-0"].iter().any(|mark| text.contains(mark)));
    scientific.map_or_else(|| quoted.or(guarded).unwrap_or(text).to_owned(), |number| number.to_string())
}

/// A heading without what is in brackets after it, or marks such as `:` and `*`.
pub(crate) fn heading(text: &str) -> String {
    fold(&text.split(['(', '[']).next().unwrap_or_default().replace(['/', '.', ':', '*', '#'], " "))
}
