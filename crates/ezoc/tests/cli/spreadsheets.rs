use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;

use crate::Desk;

const CLEAN: &str =
    "id,side,class,hex,attack,defense,ma,traits\nLégion,axis,motorized,0304,7,4,7,\"armor, engineer\"\n";

#[test]
fn a_unit_list_reads_the_same_however_it_was_kept() {
    let desk = Desk::new();
    let units = |bytes: &[u8]| desk.write("u.csv", bytes).json("units import u.csv", 0)["units"].clone();
    let french = "Ordre de bataille;;\r\n;;\r\nHEX;Unité;Valeurs;Couleur;Camp;Traits\r\n\r\n304;Légion;7-4-7;Rouge;Axe;blindé génie\r\n";
    let windows: Vec<u8> = french.chars().map(|letter| letter as u8).collect();
    for variant in [french.as_bytes(), &windows, CLEAN.replace(',', "\t").replace("armor\t", "armor,").as_bytes()] {
        assert_eq!(units(variant), units(CLEAN.as_bytes()));
    }
    assert_eq!(units(CLEAN.as_bytes())[0]["hex"], "0304");
}

#[test]
fn values_turned_into_a_date_are_called_that() {
    let desk = Desk::new();
    for date in ["07/04/2007", "2007-04-07", "04-Jul-07", "39179"] {
        desk.write("u.csv", format!("id,side,class,hex,values\n\na,axis,foot,304,{date}"))
            .refuses("units import u.csv", &["row 3, column E", "is a date"]);
    }
    let mut book = Workbook::new();
    let sheet = book
        .add_worksheet()
        .write_row(0, 0, ["id", "side", "class", "hex", "values"])
        .unwrap()
        .write_row(1, 0, ["a", "axis", "foot", "304"])
        .unwrap();
    sheet
        .write_with_format(1, 4, ExcelDateTime::from_ymd(2007, 4, 7).unwrap(), &Format::new().set_num_format("d-m-y"))
        .unwrap();
    desk.write("u.xlsx", book.save_to_buffer().unwrap()).refuses("units import u.xlsx", &["2007-04-07", "is a date"]);
}

#[test]
fn units_and_terrain_come_back_from_every_format_in_both_languages() {
    let desk = Desk::new();
    desk.json("scenarios export kiev", 0);
    let original = desk.run("units import kiev.units.csv").out;
    for (ending, lang) in ["csv", "tsv", "xlsx", "ods"].into_iter().flat_map(|ending| [(ending, "en"), (ending, "fr")])
    {
        desk.json(&format!("units export kiev.toml u-{lang}.{ending} --lang {lang}"), 0);
        let back = desk.run(&format!("units import u-{lang}.{ending}"));
        assert_eq!((back.out.as_str(), back.err.as_str()), (original.as_str(), ""), "{ending} {lang}");
        desk.json(&format!("terrain export t-{lang}.{ending} --lang {lang}"), 0);
        assert_eq!(
            desk.json(&format!("terrain import t-{lang}.{ending}"), 0),
            json!({ "figures": [], "warnings": [] })
        );
    }
}

#[test]
fn costs_from_a_card_replace_the_stand_ins() {
    let desk = Desk::new();
    desk.write("card.csv", "Ma carte\nTerrain;Sec;Boue;Neige/Arctique\nRivière;½;0,5;1/2\n")
        .json("terrain import card.csv --out mine.toml", 0);
    for (rules, weather, cost) in [("mine.toml", "dry", 1.5), ("card.csv", "dry", 1.5), ("mine.toml", "mud", 3.5)] {
        let ruling = desk.json(&format!("check demo 11pz 0407 --rules {rules} --weather {weather}"), 0);
        assert_eq!((&ruling["cost"], weather == "mud" || ruling["assumes"] == json!([])), (&json!(cost), true));
    }
    desk.write("card.csv", "terrain,dry,mud\nhill,02-Jan,3")
        .refuses("terrain import card.csv", &["row 2, column B", "into a date"]);
}

#[test]
fn exported_text_never_becomes_a_formula() {
    let desk = Desk::new();
    desk.json("new s.toml", 0);
    desk.write("s.toml", desk.read("s.toml").replace("\"45rd\"", "\"=1+1\"")).json("units export s.toml u.csv", 0);
    assert!(desk.read("u.csv").contains("\n'=1+1,"));
    assert_eq!(desk.json("units import u.csv", 0)["units"][1]["id"], "=1+1");
}

#[test]
fn a_cell_repeated_past_the_limit_is_refused_before_it_is_unfolded() {
    let row = "<table:table-row table:number-rows-repeated='900000'><table:table-cell table:number-columns-repeated='100' office:value-type='float' office:value='1'/></table:table-row>";
    let book = ezoc_vassal::write::archive(&[(
        "content.xml",
        format!("<table:table table:name='a'>{row}</table:table>").as_bytes(),
    )]);
    Desk::new().write("units.ods", book.unwrap()).refuses("units import units.ods", &["units.ods", "60000"]);
}
