//! The player's spreadsheet of counters: only what must change in it does.

use ezoc_api::vassal::SetUp;
use ezoc_vassal::Archive;
use ezoc_vassal::write::archive;
use serde_json::json;

use crate::plain::{HEADINGS, Piece, Plain};

const ROW: &str = "Inf,,,unit?,axis,foot,5,5,5?";
const OTHER_SHEET: &str = "<worksheet><sheetData><row><c><f>1+1</f><v>2</v></c></row></sheetData></worksheet>";

/// Its counters are on its second sheet, below a title and a gap, with a formula in a column of the player's.
fn xlsx() -> Vec<u8> {
    let cells = |row: &str| {
        String::from_iter(row.split(',').map(|text| format!("<c s='1' t='inlineStr'><is><t>{text}</t></is></c>")))
    };
    let sheet = format!(
        "<worksheet><dimension ref='A1:N4'/><sheetData><row>{}</row><row r='3' ht='30'>{}</row><row>{}<c r='N4'><f>I4*2</f><v>10</v></c></row></sheetData><autoFilter/></worksheet>",
        cells("My counters"),
        cells(&format!("{HEADINGS},twice")),
        cells(ROW)
    );
    let book = "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets><sheet name='Notes' r:id='a'/><sheet name='Mine' r:id='b'/></sheets></workbook>";
    let links = "<Relationships><Relationship Id='a' Type='/worksheet' Target='worksheets/1.xml'/><Relationship Id='b' Type='/worksheet' Target='/xl/worksheets/2.xml'/></Relationships>";
    let root = "<Relationships><Relationship Id='w' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument' Target='xl/workbook.xml'/></Relationships>";
    let parts = [
        ("_rels/.rels", root),
        ("xl/workbook.xml", book),
        ("xl/_rels/workbook.xml.rels", links),
        ("xl/worksheets/1.xml", OTHER_SHEET),
        ("xl/worksheets/2.xml", &sheet),
    ];
    archive(&parts.map(|(name, text)| (name, text.as_bytes()))).unwrap()
}

/// The same, with the runs of empty cells and rows that LibreOffice writes.
fn ods() -> Vec<u8> {
    let cell = |text: &str| {
        format!(
            "<table:table-cell table:style-name='c' office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let empty = |count: usize| format!("<table:table-cell table:number-columns-repeated='{count}'/>");
    let row = |texts: &str, more: &str| {
        format!(
            "<table:table-row>{}{more}{}</table:table-row>",
            String::from_iter(texts.split(',').map(cell)),
            empty(900)
        )
    };
    let gap = |count: usize| {
        format!("<table:table-row table:number-rows-repeated='{count}'>{}</table:table-row>", empty(900))
    };
    let formula = empty(4) + "<table:table-cell table:formula='I4*2' office:value-type='float' office:value='10'/>";
    let rows = [row("My counters", ""), gap(1), row(&format!("{HEADINGS},twice"), ""), row(ROW, &formula), gap(1_000)]
        .concat();
    let content = format!(
        "<office:document-content xmlns:office='o' xmlns:table='t' xmlns:text='x'><office:body><office:spreadsheet><table:table table:name='Notes'>{}</table:table><table:table table:name='Mine'>{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        row("Keep me", "")
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ];
    archive(&parts.map(|(name, text)| (name, text.as_bytes()))).unwrap()
}

#[test]
fn a_workbook_keeps_its_other_sheets_its_formulas_and_its_styles() {
    let books = [
        (
            "xlsx",
            xlsx(),
            vec![
                ("xl/worksheets/1.xml", OTHER_SHEET),
                ("xl/worksheets/2.xml", "<f>I4*2</f>"),
                ("xl/worksheets/2.xml", "ht='30'"),
                ("xl/worksheets/2.xml", "<autoFilter/>"),
            ],
        ),
        (
            "ods",
            ods(),
            vec![
                ("content.xml", "Keep me"),
                ("content.xml", "table:formula='I4*2'"),
                ("content.xml", "repeated=\"999\""),
            ],
        ),
    ];
    for (ending, bytes, kept) in books {
        let plain = Plain::set_up("", "");
        let file = plain.path(&format!("m-ezoc/counters.{ending}"));
        std::fs::remove_file(plain.path("m-ezoc/counters.csv")).unwrap();
        std::fs::write(&file, bytes).unwrap();
        plain.log(&[Piece::new("1", "Soviet <2> 3-3-4").at("0202")], &[]);
        plain.module().set_up(&SetUp::default().save("t.vlog")).unwrap();
        let rows = plain.ask("counters", json!({ "key": { "name": "Inf" }, "cells": { "ma": "6" } }))["rows"].take();
        assert_eq!(rows, plain.ask("counters", json!({}))["rows"], "{ending}");
        assert_eq!(
            [&rows[0]["ma"], &rows[0]["role"], &rows[1]["name"], &rows[1]["ma"]],
            ["6", "unit", "Soviet <2> 3-3-4", "4?"]
        );
        let mut book = Archive::open(std::fs::File::open(&file).unwrap()).unwrap();
        for (part, text) in kept {
            assert!(String::from_utf8(book.file(part).unwrap().unwrap()).unwrap().contains(text), "{ending}: {text}");
        }
    }
}

#[test]
fn a_change_finds_its_row_after_a_sort_and_spares_what_was_typed_meanwhile() {
    let plain = Plain::set_up("", "A,,,unit,axis,foot,1?,1,4?\nB,,,unit,axis,foot,2,2,5");
    plain.log(&[], &[]);
    let shown = plain.ask("counters", json!({}))["rows"][0].take();
    plain.write("m-ezoc/counters.csv", &format!("{HEADINGS}\nB,,,unit,axis,foot,2,2,5\nA,,,unit,axis,foot,1?,1,9"));
    plain.ask("counters", json!({ "key": shown, "accept": shown, "cells": { "defense": "7" } }));
    let saved = plain.read("m-ezoc/counters.csv");
    assert_eq!(Vec::from_iter(saved.lines().skip(1)), ["B,,,unit,axis,foot,2,2,5,,,,", "A,,,unit,axis,foot,1,7,9,,,,"]);
    for refused in [
        json!({ "key": shown, "cells": { "ma": "fast" } }),
        json!({ "key": { "name": "Gone" }, "cells": { "ma": "1" } }),
    ] {
        assert!(plain.ask("counters", refused).is_string());
        assert_eq!(plain.read("m-ezoc/counters.csv"), saved);
    }
}
