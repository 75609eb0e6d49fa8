//! Changes some cells of a user's workbook, and leaves every other byte of its sheets, styles and formulas alone.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Read, Write};

use quick_xml::escape::escape;
use roxmltree::{Document, Node};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::Cell;
use super::save::ods_cell;

/// The new cells, by row and then by column, both from 0.
pub(super) type Changes = BTreeMap<usize, RowChanges>;
type RowChanges = BTreeMap<usize, Cell>;

type Book<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) enum Unpatched {
    /// This cell holds a formula, which would be lost.
    Formula {
        row: usize,
        column: usize,
    },
    Damaged(String),
}

impl<E: Error> From<E> for Unpatched {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

fn lacks(what: &str) -> Unpatched {
    Unpatched::Damaged(what.to_owned())
}

fn part(book: &mut Book<'_>, name: &str) -> Result<String, Unpatched> {
    let mut text = String::new();
    book.by_name(name)?.read_to_string(&mut text)?;
    Ok(text)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

fn find<'a, 'x>(document: &'a Document<'x>, tag: &str, key: &str, value: &str) -> Result<Node<'a, 'x>, Unpatched> {
    let is_wanted = |node: &Node<'_, '_>| node.has_tag_name(tag) && attribute(*node, key) == Some(value);
    document.descendants().find(is_wanted).ok_or_else(|| lacks(value))
}

fn source<'x>(node: Node<'_, 'x>) -> &'x str {
    &node.document().input_text()[node.range()]
}

/// An element's name as it is written, with any prefix.
fn written_name<'x>(node: Node<'_, 'x>) -> &'x str {
    source(node)[1..].split(|sign: char| sign.is_whitespace() || "/>".contains(sign)).next().unwrap_or_default()
}

/// Those of an element's attributes whose names pass a test, as they are written.
fn attributes(node: Node<'_, '_>, is_kept: impl Fn(&str) -> bool) -> String {
    let kept = node.attributes().filter(|attribute| is_kept(attribute.name()));
    kept.map(|attribute| format!(" {}", &node.document().input_text()[attribute.range()])).collect()
}

fn element(name: &str, attributes: &str, inside: &str) -> String {
    format!("<{name}{attributes}>{inside}</{name}>")
}

/// `A` for 0, `AA` for 26.
pub fn column_letters(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.to_string() } else { format!("{}{letter}", column_letters(index / 26 - 1)) }
}

/// An XLSX sheet's rows, or a row's cells, by their places from 0. One with no reference follows the one before.
fn placed<'a, 'x>(parent: Node<'a, 'x>, place_of: fn(&str) -> Option<usize>) -> BTreeMap<usize, Node<'a, 'x>> {
    let mut nodes = BTreeMap::new();
    let mut next = 0;
    for node in parent.children().filter(|node| node.has_tag_name("row") || node.has_tag_name("c")) {
        let place = attribute(node, "r").and_then(place_of).unwrap_or(next);
        nodes.insert(place, node);
        next = place.saturating_add(1);
    }
    nodes
}

fn column_of(reference: &str) -> Option<usize> {
    let letters = reference.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |column: usize, letter| 26 * column + usize::from(letter - b'A') + 1).checked_sub(1)
}

fn xlsx_row(old: Option<Node<'_, '_>>, row: usize, changes: &RowChanges, prefix: &str) -> Result<String, Unpatched> {
    let tag = |name: &str, attributes: &str, inside: &str| element(&format!("{prefix}{name}"), attributes, inside);
    let old_cells = old.map(|old| placed(old, column_of)).unwrap_or_default();
    let mut cells = BTreeMap::from_iter(old_cells.iter().map(|(&column, &cell)| (column, source(cell).to_owned())));
    for (&column, cell) in changes {
        let was = old_cells.get(&column);
        if was.is_some_and(|was| was.children().any(|child| child.has_tag_name("f"))) {
            return Err(Unpatched::Formula { row, column });
        }
        let style = was.map(|&was| attributes(was, |name| name == "s")).unwrap_or_default();
        let own = format!(r#" r="{}{}"{style}"#, column_letters(column), row + 1);
        let written = match cell {
            Cell::Number(number) => tag("c", &own, &tag("v", "", &number.to_string())),
            Cell::Text(text) => tag("c", &(own + r#" t="inlineStr""#), &tag("is", "", &tag("t", "", &escape(text)))),
        };
        cells.insert(column, written);
    }
    let kept = old.map(|old| attributes(old, |name| !["r", "spans"].contains(&name))).unwrap_or_default();
    Ok(tag("row", &format!(r#" r="{}"{kept}"#, row + 1), &String::from_iter(cells.into_values())))
}

/// The name of the part that holds a sheet, and its new text.
fn xlsx(book: &mut Book<'_>, tab: &str, changes: &Changes) -> Result<(String, String), Unpatched> {
    let workbook = part(book, "xl/workbook.xml")?;
    let workbook = Document::parse(&workbook)?;
    let id = attribute(find(&workbook, "sheet", "name", tab)?, "id").unwrap_or_default();
    let links = part(book, "xl/_rels/workbook.xml.rels")?;
    let links = Document::parse(&links)?;
    let target = attribute(find(&links, "Relationship", "Id", id)?, "Target").unwrap_or_default();
    let name = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);

    let text = part(book, &name)?;
    let sheet = Document::parse(&text)?;
    let child = |tag: &str| sheet.root_element().children().find(|node| node.has_tag_name(tag));
    let data = child("sheetData").ok_or_else(|| lacks("sheetData"))?;
    let prefix = written_name(data).trim_end_matches("sheetData");
    let old_rows = placed(data, |number| number.parse::<usize>().ok()?.checked_sub(1));
    let mut rows = BTreeMap::from_iter(old_rows.iter().map(|(&row, &node)| (row, source(node).to_owned())));
    for (&row, changes) in changes {
        rows.insert(row, xlsx_row(old_rows.get(&row).copied(), row, changes, prefix)?);
    }
    // The sheet's size may have grown, and need not be given.
    let head = &text[..data.range().start];
    let head = child("dimension").map_or(head.to_owned(), |size| head.replacen(source(size), "", 1));
    let data_text = element(written_name(data), "", &String::from_iter(rows.into_values()));
    Ok((name, head + &data_text + &text[data.range().end..]))
}

/// In ODS, one element may stand for a run of like rows or cells.
struct Repeats {
    tag: &'static str,
    count: &'static str,
}

const ODS_ROWS: Repeats = Repeats { tag: "table:table-row", count: "number-rows-repeated" };
const ODS_CELLS: Repeats = Repeats { tag: "table:table-cell", count: "number-columns-repeated" };

impl Repeats {
    /// So many of an old element, or of an empty one.
    fn run(&self, old: Option<Node<'_, '_>>, count: usize) -> String {
        let repeat = format!(r#" table:{}="{count}""#, self.count);
        match old {
            _ if count == 0 => String::new(),
            Some(old) => {
                let kept = attributes(old, |name| name != self.count);
                element(written_name(old), &(kept + &repeat), &String::from_iter(old.children().map(source)))
            }
            None if self.tag == ODS_ROWS.tag => element(self.tag, &repeat, &element(ODS_CELLS.tag, "", "")),
            None => element(self.tag, &repeat, ""),
        }
    }

    /// The text from the first of some elements to the last, with each place that changes written anew.
    fn splice<T>(
        &self,
        nodes: &[Node<'_, '_>],
        changes: &BTreeMap<usize, T>,
        write: impl Fn(Option<Node<'_, '_>>, usize, &T) -> Result<String, Unpatched>,
    ) -> Result<String, Unpatched> {
        let mut text = String::new();
        let mut place: usize = 0;
        // After the last come as many empty ones as are needed.
        for at in 0..=nodes.len() {
            let old = nodes.get(at).copied();
            if let Some((old, before)) = old.zip(at.checked_sub(1)) {
                text +=
                    old.document().input_text().get(nodes[before].range().end..old.range().start).unwrap_or_default();
            }
            let count = |old| attribute(old, self.count).and_then(|count| count.parse().ok()).unwrap_or(1);
            let end = place.saturating_add(old.map_or(usize::MAX, count));
            let first = place;
            for (&changed, change) in changes.range(place..end) {
                text += &self.run(old, changed - place);
                text += &write(old, changed, change)?;
                place = changed + 1;
            }
            match old {
                Some(old) if place == first => text += source(old),
                Some(_) => text += &self.run(old, end - place),
                None => {}
            }
            place = end;
        }
        Ok(text)
    }
}

fn ods_row(old: Option<Node<'_, '_>>, row: usize, changes: &RowChanges) -> Result<String, Unpatched> {
    let old_cells = Vec::from_iter(old.iter().flat_map(Node::children).filter(Node::is_element));
    let cells = ODS_CELLS.splice(&old_cells, changes, |was, column, cell| {
        if was.is_some_and(|was| attribute(was, "formula").is_some()) {
            return Err(Unpatched::Formula { row, column });
        }
        let style = was.map(|was| attributes(was, |name| name == "style-name")).unwrap_or_default();
        let notes = was.iter().flat_map(Node::children).filter(|child| child.has_tag_name("annotation"));
        Ok(ods_cell(cell, &style, &String::from_iter(notes.map(source))))
    })?;
    let kept = old.map(|old| attributes(old, |name| name != ODS_ROWS.count)).unwrap_or_default();
    Ok(element(ODS_ROWS.tag, &kept, &cells))
}

fn ods(book: &mut Book<'_>, tab: &str, changes: &Changes) -> Result<(String, String), Unpatched> {
    const CONTENT: &str = "content.xml";
    let mut text = part(book, CONTENT)?;
    let content = Document::parse(&text)?;
    let rows = find(&content, "table", "name", tab)?.descendants().filter(|node| node.has_tag_name("table-row"));
    let rows = Vec::from_iter(rows);
    let (first, last) = rows.first().zip(rows.last()).ok_or_else(|| lacks(tab))?;
    let span = first.range().start..last.range().end;
    let spliced = ODS_ROWS.splice(&rows, changes, ods_row)?;
    text.replace_range(span, &spliced);
    Ok((CONTENT.to_owned(), text))
}

/// A workbook that has been read, and so is within the limits, with these changes to one of its sheets.
pub(super) fn patched(bytes: &[u8], tab: &str, changes: &Changes) -> Result<Vec<u8>, Unpatched> {
    let mut book = ZipArchive::new(Cursor::new(bytes))?;
    let patch = if book.index_for_name("content.xml").is_some() { ods } else { xlsx };
    let (name, text) = patch(&mut book, tab, changes)?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for at in 0..book.len() {
        if book.index_for_name(&name) == Some(at) {
            copy.start_file(&name, SimpleFileOptions::default())?;
            copy.write_all(text.as_bytes())?;
        } else {
            copy.raw_copy_file(book.by_index_raw(at)?)?;
        }
    }
    Ok(copy.finish()?.into_inner())
}
