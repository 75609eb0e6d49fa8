//! Reads CSV, TSV, XLSX and ODS into rows of text.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, Ods, Reader, Xlsx};
use ezoc_core::fold;
use ezoc_words::{Arg, msg};

use crate::{FORMAT, Fault, Faults, Place, Source, Store};

const MAX_UNPACKED: u64 = 64 << 20;
const MAX_COLUMNS: usize = 200;
const MAX_ROWS: usize = 60_000;

/// A row's number from 0, and its cells, trimmed. Empty rows are left out.
pub(crate) type Row = (usize, Vec<String>);

/// One sheet of a workbook, or a whole text file.
pub(crate) struct Sheet {
    /// The file's name, with the sheet's if it has several.
    pub name: String,
    /// The sheet's own name; empty in a text file.
    pub tab: String,
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn place(&self, row: usize, column: usize) -> Place {
        Place::Cell(self.name.clone(), row, column)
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

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Goes by a file's bytes, not its name.
pub(crate) fn sheets(name: &Path, bytes: &[u8]) -> Result<Vec<Sheet>, Box<Fault>> {
    let damaged = |cause: String| Fault::about(name, msg!(SheetDamaged { cause: Arg::quoted(&cause) }));
    let tabs = if is_workbook(bytes) {
        workbook(bytes).map_err(|error| damaged(error.to_string()))?.map_err(|limit| Fault::about(name, limit))?
    } else if bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0]) {
        return Err(Fault::about(name, msg!(SheetXls)));
    } else {
        let text = Source::decode(bytes).ok_or_else(|| Fault::about(name, msg!(FileNotText)))?;
        vec![(String::new(), split_rows(&text).take(MAX_ROWS + 1).collect())]
    };
    if tabs.iter().any(|(_, rows): &(_, Vec<Row>)| {
        rows.len() > MAX_ROWS || rows.iter().any(|(_, cells)| cells.len() > MAX_COLUMNS)
    }) {
        return Err(Fault::about(name, msg!(SheetTooLarge { rows: MAX_ROWS, columns: MAX_COLUMNS })));
    }
    let file = name.display();
    let several = tabs.len() > 1;
    Ok(tabs
        .into_iter()
        .map(|(tab, rows)| Sheet {
            name: if several { format!("{file} [{tab}]") } else { file.to_string() },
            tab,
            rows,
        })
        .collect())
}

pub(crate) fn open(path: &Path, store: &Store) -> Result<Vec<Sheet>, Box<Fault>> {
    sheets(path, &store.bytes(path, Store::MAX_TEXT)?)
}

/// Splits at whichever separator gives the first rows the most cells.
pub(crate) fn split_rows(text: &str) -> impl Iterator<Item = Row> {
    let score = |&separator: &u8| {
        records(text, separator).take(60).map(|(_, cells)| cells.len().saturating_sub(2)).sum::<usize>()
    };
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    records(text, declared.or_else(|| [b',', b'|', b';', b'\t'].into_iter().max_by_key(score)).unwrap_or(b','))
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok).map(move |record| {
        // The reader's position is before any blank lines that it skipped.
        let line = record.position().map_or(0, |at| {
            at.line() as usize - 1
                + text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
        });
        let filled = (0..record.len()).rev().find(|&at| !record[at].trim().is_empty()).map_or(0, |last| last + 1);
        (line, record.iter().take(filled.min(MAX_COLUMNS + 1)).map(tidy).collect::<Vec<_>>())
    });
    rows.filter(|(_, cells)| !cells.is_empty())
}

/// Removes the wrappings that keep a spreadsheet from changing a value: `'0304`, `="0304"`.
fn tidy(text: &str) -> String {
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

fn text_of(data: &Data) -> String {
    match data {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => tidy(&other.to_string()),
    }
}

/// Whether the filled cells lie within the limits. An ODS file is read as whole rectangles, and a few
/// bytes of it can repeat a cell a billion times.
fn ods_fits(content: impl io::BufRead) -> Result<bool, quick_xml::Error> {
    use quick_xml::events::Event;
    const MAX_CELLS: usize = 4_000_000;
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    let mut rows = 0usize;
    let mut columns = 0usize;
    let mut widest = 0;
    let mut area = 0;
    let mut earlier = 0;
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(true),
            _ => continue,
        };
        let mut attributes = tag.attributes();
        let attributes: Vec<_> = attributes.with_checks(false).map_while(Result::ok).collect();
        let times = attributes
            .iter()
            .filter(|pair| pair.key.0.ends_with("-repeated") || pair.key.0 == "text:c")
            .map(|pair| pair.value.parse().unwrap_or(usize::MAX))
            .max()
            .unwrap_or(1);
        match tag.name().0 {
            "table:table" => (earlier, rows, widest, area) = (earlier + area, 0, 0, 0),
            "table:table-row" => (rows, columns) = (rows.saturating_add(times), 0),
            "text:s" if times > 1000 => return Ok(false),
            "table:table-cell" | "table:covered-table-cell" => {
                columns = columns.saturating_add(times);
                if attributes.iter().any(|pair| pair.key.0.contains("value") || pair.key.0.contains("formula")) {
                    widest = columns.max(widest);
                    area = rows.saturating_mul(widest);
                }
            }
            _ => {}
        }
        if area > MAX_CELLS - earlier {
            return Ok(false);
        }
    }
}

type Tab = (String, Vec<Row>);

/// The inner error is a limit that the archive is past, whatever sizes it declares.
fn workbook(bytes: &[u8]) -> Result<Result<Vec<Tab>, ezoc_words::Message>, Box<dyn std::error::Error>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut unpacked = 0;
    for at in 0..archive.len() {
        unpacked += io::copy(&mut archive.by_index(at)?.take(MAX_UNPACKED + 1 - unpacked), &mut io::sink())?;
        if unpacked > MAX_UNPACKED {
            return Ok(Err(msg!(FileTooLarge { limit: MAX_UNPACKED >> 20 })));
        }
    }
    let mut tabs = Vec::new();
    if archive.by_name("content.xml").is_ok() {
        if !ods_fits(io::BufReader::new(archive.by_name("content.xml")?))? {
            return Ok(Err(msg!(SheetTooLarge { rows: MAX_ROWS, columns: MAX_COLUMNS })));
        }
        for (name, range) in Ods::new(Cursor::new(bytes))?.worksheets() {
            let (top, left) = range.start().unwrap_or_default();
            let cells = range
                .used_cells()
                .map(|(row, column, data)| (top as usize + row, left as usize + column, text_of(data)));
            tabs.push((name, gather(cells)));
        }
        return Ok(Ok(tabs));
    }
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    for name in book.sheet_names() {
        // Cell by cell: one stray cell in a far corner would make a whole range enormous.
        let Ok(mut reader) = book.worksheet_cells_reader(&name) else { continue };
        let mut cells = Vec::new();
        while let Some(cell) = reader.next_cell()? {
            cells.push((
                cell.get_position().0 as usize,
                cell.get_position().1 as usize,
                text_of(&cell.get_value().clone().into()),
            ));
        }
        tabs.push((name, gather(cells.into_iter())));
    }
    Ok(Ok(tabs))
}

fn gather(cells: impl Iterator<Item = (usize, usize, String)>) -> Vec<Row> {
    let mut rows: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for (row, column, text) in cells.filter(|(.., text)| !text.is_empty()) {
        let cells = rows.entry(row).or_default();
        let column = column.min(MAX_COLUMNS);
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        if rows.len() > MAX_ROWS {
            break;
        }
    }
    rows.into_iter().collect()
}

/// A heading without what is in brackets after it, or marks such as `:` and `*`.
pub(crate) fn heading(text: &str) -> String {
    fold(&text.split(['(', '[']).next().unwrap_or_default().replace(['/', '.', ':', '*', '#'], " "))
}
