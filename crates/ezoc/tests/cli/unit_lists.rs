//! Unit lists and workbooks as players keep them.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};
use serde_json::{Value, json};

use crate::Desk;

const HEADINGS: &str = "id,side,class,hex,values";

struct Imported {
    units: Vec<Value>,
    warnings: String,
    toml: String,
}

#[track_caller]
fn import(bytes: impl AsRef<[u8]>) -> Imported {
    let desk = Desk::new();
    let units = desk.write("list", bytes).json("units import list", 0)["units"].as_array().unwrap().clone();
    let ran = desk.run("units import list");
    Imported { units, warnings: ran.err, toml: ran.out }
}

fn all(imported: &Imported, key: &str) -> Value {
    imported.units.iter().map(|unit| unit[key].clone()).collect()
}

fn sheet(name: &str, rows: &[&str]) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (row, cells) in (0..).zip(rows) {
        sheet.write_row(row, 0, cells.split(',')).unwrap();
    }
    sheet
}

fn book(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut book = Workbook::new();
    for sheet in sheets {
        book.push_worksheet(sheet);
    }
    book.save_to_buffer().unwrap()
}

fn ods(styles: &str, tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content>{styles}<office:spreadsheet>{tables}</office:spreadsheet></office:document-content>"
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ];
    ezoc_vassal::write::archive(&parts.map(|(name, text)| (name, text.as_bytes()))).unwrap()
}

/// `last` is the attributes of the last cell.
fn ods_row(cells: &str, last: &str) -> String {
    let count = cells.split(',').count();
    let cell = |(at, text): (usize, &str)| {
        let more = if at + 1 == count { last } else { "" };
        format!("<table:table-cell office:value-type='string' {more}><text:p>{text}</text:p></table:table-cell>")
    };
    format!("<table:table-row>{}</table:table-row>", String::from_iter(cells.split(',').enumerate().map(cell)))
}

#[test]
fn counters_read_as_they_are_printed_in_either_language() {
    let english = "No.,Division,Nationality,Type,MA colour,Values,Back,Steps,No ZOC,Setup hex,Size
        6/3,3 Pz,German,Panzer,red/yellow,9-6-7,5-3-7,2,,304,III
        2,,Romanian,Mountain Infantry,white,4-5-5,3-4-5 / 1-2-5,3,,305,XX
        9,,Luftwaffe,Anti-tank,orange,2-2-6,,1,x,306,I
        5,,Soviet,Guards Rocket,orange,4A-1-6,,1,x,404,III
        8,,Soviet,RR Artillery,grey,0-1-48,2A-1-0,1,x,405,I
        7,,Soviet,Armored Train,gray,1-1-48,,1,x,406,
        37,,Soviet,HQ,white,0-1-6,0-1-3,1,,407,XXXX
        Depot 1,,German,Supply,,,,,,307,";
    let french = "N°;Division;Nationalité;Type;Couleur de l’AM;Valeurs;Verso;Pas;Sans ZdC;Hex de départ;Taille
        6/3;3 Pz;Allemand;Blindé;rouge et jaune;9-6-7;5-3-7;2;;304;III
        2;;Roumain;Infanterie de montagne;blanc;4-5-5;3-4-5 / 1-2-5;3;;305;XX
        9;;Luftwaffe;Antichar;orange;2-2-6;;1;oui;306;I
        5;;Soviétique;Lance-roquettes de la Garde;orange;4A-1-6;;1;oui;404;III
        8;;URSS;Artillerie sur rail;gris;0-1-48;2A-1-0;1;oui;405;I
        7;;Soviétique;Train blindé;gris;1-1-48;;1;oui;406;
        37;;Soviétique;QG;blanc;0-1-6;0-1-3;1;non;407;XXXX
        Depot 1;;Allemand;Ravitaillement;;;;;;307;";
    let list = import(english);
    assert_eq!(list.warnings, "");
    assert_eq!(import(french).toml, list.toml);
    assert_eq!(all(&list, "side"), json!(["axis", "axis", "axis", "soviet", "soviet", "soviet", "soviet", "axis"]));
    let classes = ["motorized", "foot", "orange", "orange", "rail-only", "armored-train", "foot", "supply"];
    assert_eq!(all(&list, "class"), json!(classes));
    let traits = json!([
        ["yellow", "armor"],
        ["mountain", "allied"],
        ["no-zoc"],
        ["guards", "no-zoc", "artillery"],
        ["no-zoc", "artillery"],
        ["no-zoc"],
        ["hq"],
        []
    ]);
    assert_eq!(all(&list, "traits"), traits);
    assert_eq!(all(&list, "steps"), json!([2, 3, 1, 1, 1, 1, 1, 1]));
    assert_eq!(all(&list, "attack"), json!([9, 4, 2, 4, 0, 1, 0, 0]));
    assert_eq!(list.units[0]["formation"], "3 Pz");
    assert!(list.toml.contains("firing = \"2-1-0\"") && list.toml.contains("non-op = \"0-1-3\""), "{}", list.toml);
}

#[test]
fn the_colour_of_the_ma_is_known_under_any_such_heading() {
    for heading in ["Movement color", "Couleur des PM", "MA box colour"] {
        let list = import(format!("id,side,type,values,hex,{heading}\na,axis,Artillery,3-1-5,0304,green"));
        assert_eq!((all(&list, "class"), &*list.warnings), (json!(["green"]), ""));
    }
}

#[test]
fn allied_is_the_side_of_its_nation() {
    let list = import("id,side,nation,class,ma,hex\na,Allied,Romanian,foot,4,0304\nb,Alliés,URSS,foot,4,0305");
    assert_eq!((all(&list, "side"), all(&list, "traits")), (json!(["axis", "soviet"]), json!([["allied"], []])));
    Desk::new().write("u.csv", "id,side,class,ma\na,Allied,foot,4").refuses("units import u.csv", &["axis, soviet"]);
}

#[test]
fn what_a_list_does_not_settle_is_a_guess_and_is_said() {
    for (row, said) in [
        ("Artillery,3-1-5,1", "the class is a guess"),
        ("Camel Infantry,3-1-5,1", "`Camel Infantry`"),
        ("Infantry,6-6-5,3", "3 steps and values for 1"),
        ("Militia,?-?-4,1", "untried"),
    ] {
        let list = import(format!("id,side,hex,type,values,steps\na,soviet,0304,{row}"));
        assert!(list.warnings.contains(said) && list.toml.contains("guessed = true"), "{}{}", list.warnings, list.toml);
    }
    let counted = import("id,side,hex,type,values,steps\na,soviet,0304,Infantry,6-6-5,3");
    assert!(counted.toml.contains("[\"4-4-5\", \"2-2-5\"]"), "{}", counted.toml);
    Desk::new()
        .write("u.csv", "id,side,type,values\na,axis,Camel,1-1-4")
        .refuses("units import u.csv", &["column C", "Camel"]);
    Desk::new()
        .write("u.csv", "id,nation,type,values\na,Allied,Inf,1-1-4")
        .refuses("units import u.csv", &["column B", "Allied"]);
}

#[test]
fn an_untried_front_hides_the_strengths_on_its_back() {
    let list = import("id,side,class,hex,values,reduced\na,soviet,foot,0304,?-?-4,3-2-4");
    assert_eq!((all(&list, "status"), all(&list, "steps")), (json!([["untried"]]), json!([1])));
    assert!(list.toml.contains("attack = 3") && !list.toml.contains("guessed"), "{}", list.toml);
}

#[test]
fn a_list_with_its_own_keys_opens_whatever_its_other_columns_hold() {
    let list = import(
        "id,side,class,hex,values,Type,Nationality,Steps,Guards,Formation,Division\na,axis,red,304,7-4-7,Foo,Bar,many,maybe,XIV,11",
    );
    assert_eq!((&list.units[0]["class"], &list.units[0]["name"]), (&json!("motorized"), &json!("XIV")));
    for said in ["`Foo`", "`Bar`", "`many`", "`maybe`", "`Division`"] {
        assert!(list.warnings.contains(said), "{}", list.warnings);
    }
}

#[test]
fn one_number_on_several_counters_is_told_apart() {
    let rows = "Unit,Nation,Type,Values\n18,German,Inf,1-1-5\n18,Soviet,Inf,1-1-4\n18,Soviet,Tank,1-1-5\n18,Romanian,Inf,1-1-4";
    let list = import(rows);
    assert_eq!(all(&list, "id"), json!(["18", "18-soviet", "18-soviet-tank", "18-romanian"]));
    assert!(list.warnings.contains("this one is `18-soviet`"));
    Desk::new()
        .write("u.csv", format!("{rows}\n18,Soviet,Inf,2-2-4"))
        .refuses("units import u.csv", &["row 6", "twice"]);
}

#[test]
fn a_list_with_no_hexes_gives_units_off_the_map() {
    let list = import("Country,UnitType,Combat,Movement,ID\nItalian,CAV,2,6,Celere");
    let unit = &list.units[0];
    assert_eq!(
        [&unit["hex"], &unit["attack"], &unit["defense"], &unit["ma"]],
        [&json!(null), &json!(2), &json!(2), &json!(6)]
    );
    assert!(list.warnings.contains("off the map"));
}

#[test]
fn two_rows_of_headings_read_and_a_row_of_data_is_none() {
    let list = import("Unit,Side,Class,Hex,Front,,,Reduced,,\n,,,,Att,Def,MA,Att,Def,MA\na,axis,red,304,7,4,7,3,2,6");
    assert!(list.toml.contains("defense = 4") && list.toml.contains("[\"3-2-6\"]"), "{}{}", list.toml, list.warnings);
    assert_eq!(list.warnings, "");
    Desk::new()
        .write("u.csv", "ink,layer,glyph,text\nblue,counter,move,2-2-8,code")
        .refuses("units import u.csv", &["no row holds"]);
}

#[test]
fn the_side_may_be_the_name_of_a_sheet_or_a_title() {
    let headings = "id,class,hex,values";
    let sheets = [
        sheet("Axis", &[headings, "a,foot,304,1-1-4", "Hungarian", "b,foot,304,1-1-4"]),
        sheet("URSS", &[headings, "c,foot,404,1-1-4"]),
    ];
    let list = import(book(sheets));
    assert_eq!(
        (all(&list, "side"), all(&list, "traits")),
        (json!(["axis", "axis", "soviet"]), json!([[], ["allied"], []]))
    );
}

#[test]
fn a_quote_that_is_never_closed_is_an_error_in_its_line() {
    let rows = format!("{HEADINGS},notes\na,axis,foot,304,1-1-4,\"two\nlines, and \"\"these\"\"\"\n");
    assert_eq!(import(&rows).units.len(), 1);
    for later in ["", "\"closed\""] {
        let stray = format!("{rows}b,axis,foot,304,1-1-4,\"Das Reich\nc,axis,foot,304,1-1-4,{later}\n");
        Desk::new().write("u.csv", stray).refuses("units import u.csv", &["row 4, column F", "quote"]);
    }
}

#[test]
fn a_name_that_a_spreadsheet_has_spoilt_is_pointed_out() {
    let mut dated =
        sheet("A", &[HEADINGS, ",axis,foot,304,1-1-4", "39/17,axis,foot,304,1-1-4", "2-Jan,axis,foot,304,1-1-4"]);
    dated
        .write_with_format(1, 0, ExcelDateTime::from_ymd(2026, 3, 7).unwrap(), &Format::new().set_num_format("d-m"))
        .unwrap();
    let warnings = import(book([dated])).warnings;
    assert!(
        warnings.contains("`2026-03-07` is a date")
            && warnings.contains("`2-Jan` is a date")
            && !warnings.contains("39/17")
    );
}

#[test]
fn letters_too_few_to_tell_their_alphabet_read_right_or_are_pointed_out() {
    let cyrillic: [(&str, &[u8]); 4] =
        [("сд", b"\xf1\xe4"), ("кд", b"\xea\xe4"), ("мк", b"\xec\xea"), ("НКВД", b"\xcd\xca\xc2\xc4")];
    let desk = Desk::new();
    for (word, bytes) in cyrillic {
        desk.write("list", [HEADINGS.as_bytes(), b"\n7 ", bytes, b",soviet,foot,304,1-1-4"].concat());
        let reply = desk.json("units import list", 0);
        let is_right = reply["units"][0]["id"] == format!("7 {word}");
        assert_ne!(is_right, reply["warnings"].to_string().contains("CSV UTF-8"), "{reply}");
    }
    desk.write("french", [HEADINGS.as_bytes(), b"\n1\xe8re \xe0 pied,soviet,foot,304,1\x961\x964"].concat());
    desk.write("unicode", format!("{HEADINGS}\n歩兵,axis,foot,304,1-1-4"));
    for (file, id) in [("french", "1ère à pied"), ("unicode", "歩兵")] {
        let reply = desk.json(&format!("units import {file}"), 0);
        assert_eq!([&reply["units"][0]["id"], &reply["warnings"]], [&json!(id), &json!([])]);
    }
}

#[test]
fn a_list_is_read_in_the_encoding_that_the_player_names() {
    let desk = Desk::new();
    desk.write("list", [HEADINGS.as_bytes(), b"\n12-\xff \xf2\xe4,soviet,foot,304,1-1-4"].concat());
    desk.write("book", book([sheet("A", &[HEADINGS, "12-я тд,soviet,foot,304,1-1-4"])]));
    for file in ["list", "book"] {
        let reply = desk.json(&format!("units import {file} --encoding CP1251"), 0);
        assert_eq!([&reply["units"][0]["id"], &reply["warnings"]], [&json!("12-я тд"), &json!([])]);
    }
    assert!(desk.run("units import list --encoding utf-8").err.contains("is not in `utf-8`"));
    assert!(desk.run("units import list --encoding russian").err.contains("`russian` is not an encoding"));
}

#[test]
fn a_merged_cell_holds_for_all_that_it_covers() {
    let headings = format!("{HEADINGS},status");
    let mut merged =
        sheet("A", &["", &headings, "a,axis,foot,304,1-1-4", "b,axis,foot,304,1-1-4", "c,axis,foot,304,1-1-4"]);
    merged.merge_range(0, 0, 0, 5, "Units", &Format::new()).unwrap();
    merged.merge_range(2, 5, 3, 5, "oos", &Format::new()).unwrap();
    let rows = [
        ods_row(&headings, ""),
        ods_row("a,axis,foot,304,1-1-4,oos", "table:number-rows-spanned='2'"),
        ods_row("b,axis,foot,304,1-1-4", ""),
        ods_row("c,axis,foot,304,1-1-4", ""),
    ];
    for file in [book([merged]), ods("", &format!("<table:table table:name='A'>{}</table:table>", rows.concat()))] {
        assert_eq!(all(&import(file), "status"), json!([["out-of-supply"], ["out-of-supply"], []]));
    }
    let mut costs = sheet("Card", &["terrain,dry,mud,frost", "hill"]);
    costs.merge_range(1, 1, 1, 3, "5", &Format::new()).unwrap();
    let figures = Desk::new().write("t.xlsx", book([costs])).run("terrain import t.xlsx").out;
    assert_eq!(figures.lines().filter(|line| line.contains("hill") && line.contains('5')).count(), 3, "{figures}");
}

#[test]
fn a_sheet_that_is_hidden_or_cannot_be_read_is_named() {
    let mut hidden = sheet("Old", &[HEADINGS, "old,axis,foot,304,1-1-4"]);
    hidden.set_hidden(true);
    let sheets = [
        sheet("Now", &[HEADINGS, "a,axis,foot,304,1-1-4"]),
        sheet("Notes", &["Read me"]),
        sheet("Bare", &["b,soviet,foot,404,1-1-4"]),
        hidden,
    ];
    let list = import(book(sheets));
    assert_eq!(all(&list, "id"), json!(["a"]));
    assert!(
        list.warnings.contains("[Old]: this sheet is hidden") && list.warnings.contains("[Bare]"),
        "{}",
        list.warnings
    );
    assert!(!list.warnings.contains("[Notes]"));

    let table = |name: &str| {
        let rows = ods_row(HEADINGS, "") + &ods_row(&format!("{name},axis,foot,304,1-1-4"), "");
        format!("<table:table table:name='{name}' table:style-name='{name}'>{rows}</table:table>")
    };
    let style = "<style:style style:name='old'><style:table-properties table:display='false'/></style:style>";
    assert_eq!(all(&import(ods(style, &(table("old") + &table("new")))), "id"), json!(["new"]));
}

#[test]
fn terrain_sheets_are_for_the_units_that_they_are_named_after() {
    let desk = Desk::new();
    let costs = |names: [&str; 2]| {
        book([sheet(names[0], &["terrain,dry", "hill,3"]), sheet(names[1], &["terrain,dry", "hill,4"])])
    };
    desk.write("t.xlsx", costs(["Foot", "Motorisé"]));
    let figures = desk.json("terrain import t.xlsx", 0)["figures"].as_array().unwrap().clone();
    let figures = Vec::from_iter(figures.iter().map(|figure| format!("{} {}", figure["key"], figure["value"])));
    assert_eq!(figures, [r#""terrain.hill.foot.dry" "3""#, r#""terrain.hill.motorized.dry" "4""#]);
    desk.write("t.xlsx", costs(["Old", "New"])).refuses("terrain import t.xlsx", &["[New]", "row 2", "`Old` has `3`"]);
}

#[test]
fn one_long_text_in_many_cells_is_refused() {
    let long = "x".repeat(30_000);
    let mut shared = sheet("A", &[HEADINGS]);
    shared.write_column(1, 0, vec![&*long; 3_000]).unwrap();
    let repeated =
        format!("<table:table table:name='A'>{}</table:table>", ods_row(&long, "table:number-columns-repeated='100'"));
    let repeated = repeated.replace("<table:table-row>", "<table:table-row table:number-rows-repeated='30000'>");
    for file in [book([shared]), ods("", &repeated)] {
        Desk::new().write("u.xlsx", file).refuses("units import u.xlsx", &["u.xlsx", "64"]);
    }
}
