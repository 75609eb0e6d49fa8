//! Reads XLSX and ODS into rows of text, within limits that hold whatever sizes a file declares.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Cursor, Read};
use std::ops::RangeInclusive;

use calamine::{Data, Ods, Reader, SheetVisible, Xlsx};
use ezoc_words::{Arg, Message, msg};
use quick_xml::events::Event;

use super::cells::{MAX_COLUMNS, MAX_ROWS, Sheet, tidy};

const MAX_UNPACKED: usize = 64 << 20;
/// Empty cells to the left of a filled one count, as they are held too.
const MAX_CELLS: usize = 4_000_000;

/// Why a workbook is not read.
pub(super) struct Unread(pub Message);

impl<Cause: Error> From<Cause> for Unread {
    fn from(cause: Cause) -> Self {
        Self(msg!(SheetDamaged { cause: Arg::quoted(&cause.to_string()) }))
    }
}

fn too_many_cells() -> Unread {
    Unread(msg!(SheetTooManyCells { rows: MAX_ROWS, columns: MAX_COLUMNS, cells: MAX_CELLS }))
}

fn too_much_text() -> Unread {
    Unread(msg!(FileTooLarge { limit: MAX_UNPACKED >> 20 }))
}

/// Cells that show as one.
#[derive(Clone, Debug)]
pub(crate) struct Merge {
    pub rows: RangeInclusive<usize>,
    pub columns: RangeInclusive<usize>,
}

/// The rows of the sheet being read, and what the whole workbook has taken so far. A few bytes of a file can put
/// one long text in millions of cells.
#[derive(Default)]
struct Gatherer {
    rows: BTreeMap<usize, Vec<String>>,
    cells: usize,
    text: usize,
}

impl Gatherer {
    fn put(&mut self, row: usize, column: usize, text: &str) -> Result<(), Unread> {
        if text.is_empty() {
            return Ok(());
        }
        let cells = self.rows.entry(row).or_default();
        self.cells += (column + 1).saturating_sub(cells.len()).max(1);
        self.text += text.len();
        if column >= MAX_COLUMNS || self.cells > MAX_CELLS {
            return Err(too_many_cells());
        }
        cells.resize(cells.len().max(column + 1), String::new());
        text.clone_into(&mut cells[column]);
        if self.rows.len() > MAX_ROWS {
            return Err(too_many_cells());
        }
        if self.text > MAX_UNPACKED { Err(too_much_text()) } else { Ok(()) }
    }

    /// A merged cell holds for all that it covers. A title that is alone in its row stays so, and no row is added.
    fn spread(&mut self, Merge { rows, columns }: &Merge) -> Result<(), Unread> {
        let Some(first_row) = self.rows.get(rows.start()) else { return Ok(()) };
        let text = first_row.get(*columns.start()).cloned().unwrap_or_default();
        let is_title = columns.start() < columns.end() && first_row.iter().filter(|cell| !cell.is_empty()).count() == 1;
        if is_title || text.is_empty() || rows.is_empty() || columns.is_empty() {
            return Ok(());
        }
        for row in Vec::from_iter(self.rows.range(rows.clone()).map(|(&row, _)| row)) {
            for column in columns.clone().take_while(|&column| column < MAX_COLUMNS) {
                self.put(row, column, &text)?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, about: &calamine::Sheet, merges: Vec<Merge>) -> Result<Sheet, Unread> {
        for merge in &merges {
            self.spread(merge)?;
        }
        Ok(Sheet {
            name: String::new(),
            tab: about.name.clone(),
            rows: std::mem::take(&mut self.rows).into_iter().collect(),
            is_hidden: about.visible != SheetVisible::Visible,
            is_unicode: true,
            merges,
        })
    }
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

/// How far into an ODS file a survey has come.
#[derive(Default)]
struct Extent {
    rows: usize,
    columns: usize,
    widest: usize,
    /// The rectangle that holds the sheet's filled cells.
    area: usize,
}

/// The merged cells of each sheet of an ODS file, which calamine does not give. It reads whole rectangles, and a few
/// bytes can repeat a cell a billion times, so they are measured first.
fn survey_ods(content: impl io::BufRead) -> Result<Vec<Vec<Merge>>, Unread> {
    const MOST_SPACES: usize = 1_000;
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    let mut merges = Vec::new();
    let mut extent = Extent::default();
    let mut earlier_area = 0;
    // The text of the cell at hand is held once for each time that the cell is repeated.
    let mut rows_repeated: usize = 1;
    let mut copies: usize = 1;
    let mut text: usize = 0;
    while text <= MAX_UNPACKED {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(merges),
            Event::Text(words) if !words.trim().is_empty() => {
                text = text.saturating_add(words.len().saturating_mul(copies));
                continue;
            }
            _ => continue,
        };
        let mut attributes = tag.attributes();
        let attributes: Vec<_> = attributes.with_checks(false).map_while(Result::ok).collect();
        let number = |ending: &str| {
            let given = attributes.iter().filter(|pair| pair.key.0.ends_with(ending));
            given.map(|pair| pair.value.parse().unwrap_or(usize::MAX)).max().unwrap_or(1)
        };
        match tag.name().0 {
            "table:table" => {
                earlier_area += std::mem::take(&mut extent).area;
                merges.push(Vec::new());
            }
            "table:table-row" => {
                rows_repeated = number("-repeated");
                extent.rows = extent.rows.saturating_add(rows_repeated);
                extent.columns = 0;
            }
            "text:s" if number("text:c") > MOST_SPACES => return Err(too_much_text()),
            "text:s" => text = text.saturating_add(number("text:c").saturating_mul(copies)),
            "table:table-cell" | "table:covered-table-cell" => {
                let span = |first: usize, ending: &str| first..=first.saturating_add(number(ending).max(1) - 1);
                let rows = span(extent.rows.saturating_sub(1), "rows-spanned");
                let columns = span(extent.columns, "columns-spanned");
                if let Some(own) = merges.last_mut().filter(|_| number("-spanned") > 1) {
                    own.push(Merge { rows, columns });
                }
                extent.columns = extent.columns.saturating_add(number("-repeated"));
                copies = rows_repeated.saturating_mul(number("-repeated"));
                for pair in
                    attributes.iter().filter(|pair| pair.key.0.contains("value") || pair.key.0.contains("formula"))
                {
                    extent.widest = extent.widest.max(extent.columns);
                    extent.area = extent.rows.saturating_mul(extent.widest);
                    text = text.saturating_add(pair.value.len().saturating_mul(copies));
                }
            }
            _ => {}
        }
        if extent.area > MAX_CELLS - earlier_area {
            return Err(too_many_cells());
        }
    }
    Err(too_much_text())
}

fn ods_sheets(bytes: &[u8], merges: Vec<Vec<Merge>>) -> Result<Vec<Sheet>, Unread> {
    let mut book = Ods::new(Cursor::new(bytes))?;
    let mut gatherer = Gatherer::default();
    let mut sheets = Vec::new();
    for (about, merges) in book.sheets_metadata().to_vec().iter().zip(merges) {
        let range = book.worksheet_range(&about.name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            gatherer.put(top as usize + row, left as usize + column, &text_of(data))?;
        }
        sheets.push(gatherer.finish(about, merges)?);
    }
    Ok(sheets)
}

fn xlsx_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Unread> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut gatherer = Gatherer::default();
    let mut sheets = Vec::new();
    for about in book.sheets_metadata().to_vec() {
        if about.typ != calamine::SheetType::WorkSheet {
            continue;
        }
        let merged = book.merge_cells_by_sheet_name(&about.name)?;
        let merges = merged.iter().map(|calamine::Dimensions { start, end }| Merge {
            rows: start.0 as usize..=end.0 as usize,
            columns: start.1 as usize..=end.1 as usize,
        });
        // Cell by cell: one stray cell in a far corner would make a whole range enormous.
        let mut reader = book.worksheet_cells_reader(&about.name)?;
        while let Some(cell) = reader.next_cell()? {
            let (row, column) = cell.get_position();
            gatherer.put(row as usize, column as usize, &text_of(&cell.get_value().clone().into()))?;
        }
        sheets.push(gatherer.finish(&about, merges.collect())?);
    }
    Ok(sheets)
}

/// Every sheet, hidden or not. Their `name` is left for the caller.
pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Unread> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut room = MAX_UNPACKED as u64;
    for at in 0..archive.len() {
        let unpacked = io::copy(&mut archive.by_index(at)?.take(room + 1), &mut io::sink())?;
        room = room.checked_sub(unpacked).ok_or_else(too_much_text)?;
    }
    match archive.by_name("content.xml") {
        Ok(content) => ods_sheets(bytes, survey_ods(io::BufReader::new(content))?),
        Err(_) => xlsx_sheets(bytes),
    }
}
