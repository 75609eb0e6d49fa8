//! Writes rows as a spreadsheet file. Text stays text: none of it can become a formula.

use std::error::Error;
use std::io::{Cursor, Write};

use ezoc_words::msg;
use rust_xlsxwriter::{Format as Style, Workbook};
use zip::write::SimpleFileOptions;

use super::{Cell, Format};
use crate::Fault;

/// The bytes of a file. `semicolons` suits spreadsheets in languages with a decimal comma.
pub fn save(rows: &[Vec<Cell>], format: Format, semicolons: bool) -> Result<Vec<u8>, Box<Fault>> {
    let bytes = match format {
        Format::Csv => delimited(rows, if semicolons { b';' } else { b',' }),
        Format::Tsv => delimited(rows, b'\t'),
        Format::Xlsx => xlsx(rows),
        Format::Ods => ods(rows),
    };
    bytes.map_err(|error| msg!(FileFailed { cause: error.to_string() }).into())
}

fn delimited(rows: &[Vec<Cell>], separator: u8) -> Result<Vec<u8>, Box<dyn Error>> {
    // The byte-order mark is what tells Excel that the file is UTF-8.
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        writer.write_record(row.iter().map(|cell| match cell {
            Cell::Text(text) if text.starts_with(['=', '+', '-', '@', '\'']) => format!("'{text}"),
            Cell::Text(text) => text.clone(),
            Cell::Number(number) => number.to_string(),
        }))?;
    }
    Ok(writer.into_inner()?)
}

fn xlsx(rows: &[Vec<Cell>]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name("ezoc")?;
    let text = Style::new().set_num_format("@");
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Text(heading) if row == 0 => {
                    sheet.write_string_with_format(row, column, heading, &Style::new().set_bold())?
                }
                Cell::Text(value) => sheet.write_string_with_format(row, column, value, &text)?,
                Cell::Number(number) => sheet.write_number(row, column, *number)?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    Ok(book.save_to_buffer()?)
}

/// `style` is an attribute with a space before it, and `notes` are elements. Either may be empty.
pub(super) fn ods_cell(cell: &Cell, style: &str, notes: &str) -> String {
    match cell {
        Cell::Text(text) => format!(
            r#"<table:table-cell{style} office:value-type="string">{notes}<text:p>{}</text:p></table:table-cell>"#,
            quick_xml::escape::escape(text.as_str())
        ),
        Cell::Number(number) => format!(
            r#"<table:table-cell{style} office:value-type="float" office:value="{number}">{notes}</table:table-cell>"#
        ),
    }
}

fn ods(rows: &[Vec<Cell>]) -> Result<Vec<u8>, Box<dyn Error>> {
    const KIND: &str = "application/vnd.oasis.opendocument.spreadsheet";
    const URN: &str = "urn:oasis:names:tc:opendocument:xmlns";
    let rows: String = rows
        .iter()
        .map(|row| {
            format!(
                "<table:table-row>{}</table:table-row>",
                row.iter().map(|cell| ods_cell(cell, "", "")).collect::<String>()
            )
        })
        .collect();
    let spaces: String =
        ["office", "table", "text"].map(|space| format!(r#" xmlns:{space}="{URN}:{space}:1.0""#)).concat();
    let table = format!(
        r#"<office:spreadsheet><table:table table:name="ezoc"><table:table-column/>{rows}</table:table></office:spreadsheet>"#
    );
    let entry = |path: &str, kind: &str| {
        format!(r#"<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{kind}"/>"#)
    };
    let entries = entry("/", KIND) + &entry("content.xml", "text/xml");
    let parts = [
        ("mimetype", KIND.to_owned()),
        (
            "content.xml",
            format!(
                r#"<office:document-content{spaces} office:version="1.2"><office:body>{table}</office:body></office:document-content>"#
            ),
        ),
        (
            "META-INF/manifest.xml",
            format!(
                r#"<manifest:manifest xmlns:manifest="{URN}:manifest:1.0" manifest:version="1.2">{entries}</manifest:manifest>"#
            ),
        ),
    ];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        let method = if name == "mimetype" { zip::CompressionMethod::Stored } else { zip::CompressionMethod::Deflated };
        archive.start_file(name, SimpleFileOptions::default().compression_method(method))?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
