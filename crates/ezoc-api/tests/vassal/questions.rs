//! What the page asks, and what comes of the answers.

use ezoc_api::vassal::{Audit, Verdict};
use ezoc_vassal::write::archive;
use serde_json::{Value, json};

use crate::forge::write_game;
use crate::plain::{GRID, Piece, Plain, drag, map};

/// A unit of MA 4 goes five hexes on a map that is all traced, as clear but for `more`.
fn too_far(rows: &str, more: &str) -> Plain {
    let plain = Plain::set_up("", rows);
    let hexes = Vec::from_iter((1..=20).flat_map(|column| (1..=12).map(move |row| format!("{column:02}{row:02}"))));
    plain.write(
        "m-ezoc/map.toml",
        &format!("{}\nunlisted = 'unpainted'\ntraced.clear = {hexes:?}\n{more}", plain.read("m-ezoc/map.toml")),
    );
    plain.log(&[Piece::new("1", "Inf").at("0803")], &[drag("1", "0808")]);
    plain
}

fn verdict(plain: &Plain) -> Verdict {
    plain.module().audit("t.vlog", &Audit::default()).unwrap().moves[0].verdict
}

fn listed(grounds: &Value, list: &str, key: &str) -> Vec<Value> {
    grounds[list].as_array().unwrap().iter().map(|card| card[key].clone()).collect()
}

/// The answers that take all the grounds as they are shown.
fn confirming(grounds: &Value) -> Value {
    let counters =
        listed(grounds, "counters", "cells").into_iter().map(|cells| json!({ "key": cells, "accept": cells }));
    let phases = grounds["phases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!({ "steps": row["steps"], "phase": row["phase"], "weather": row["weather"] }));
    let figures = listed(grounds, "figures", "key").into_iter().map(|key| key.as_str().unwrap().to_owned());
    json!({
        "check": listed(grounds, "hexes", "hex"),
        "counters": Vec::from_iter(counters),
        "corrections": Vec::from_iter(phases),
        "figures": serde_json::Map::from_iter(figures.zip(listed(grounds, "figures", "value"))),
    })
}

#[test]
fn one_confirmation_settles_a_verdict_and_no_hex_of_it_can_be_spared() {
    let start = || too_far("Inf,,,unit?,axis?,foot?,2?,2?,4?", "");
    let plain = start();
    assert_eq!(verdict(&plain), Verdict::Doubtful);
    let grounds = plain.ask("vassal-grounds", json!({}));
    let hexes = listed(&grounds, "hexes", "hex");
    assert!((3..=20).contains(&hexes.len()), "{hexes:?}");
    assert!(!plain.ask("vassal-answers", confirming(&grounds)).is_string());
    assert_eq!((verdict(&plain), plain.ask("vassal-grounds", json!({}))), (Verdict::Illegal, Value::Null));
    for (spared, hex) in hexes.iter().enumerate() {
        let plain = start();
        let mut answers = confirming(&grounds);
        answers["check"].as_array_mut().unwrap().remove(spared);
        plain.ask("vassal-answers", answers);
        assert_eq!(verdict(&plain), Verdict::Doubtful, "without {hex}");
    }
}

#[test]
fn a_mended_hex_or_counter_makes_the_verdict_fall() {
    let mends = [
        json!({ "check": Vec::from_iter((3..8).map(|row| format!("080{row}/080{}=main-road", row + 1))) }),
        json!({ "counters": [{ "key": { "name": "Inf" }, "cells": { "ma": "5" } }] }),
    ];
    for mend in mends {
        let plain = too_far("Inf,,,unit,axis,foot,2,2,4?", "");
        plain.ask("vassal-answers", mend);
        assert_eq!(verdict(&plain), Verdict::LegalByRoute);
    }
}

#[test]
fn a_stand_in_that_a_verdict_rests_on_is_asked_for_and_becomes_the_cards() {
    for (typed, expected) in [("1", Verdict::Illegal), ("0", Verdict::LegalByRoute)] {
        let plain = Plain::set_up("", "Inf,,,unit,axis,foot,2,2,5");
        plain.write("m-ezoc/map.toml", &(plain.read("m-ezoc/map.toml") + "woods = ['0805']\n"));
        plain.log(
            &[Piece::new("1", "Inf").at("0803")],
            &["CHAT<me> - Weather: dry".into(), "CHAT<me> - Axis movement phase".into(), drag("1", "0808")],
        );
        let grounds = plain.ask("vassal-grounds", json!({}));
        assert_eq!(grounds["figures"], json!([{ "key": "terrain.woods.dry", "name": "woods, Dry", "value": "1" }]));
        let rules = plain.read("m-ezoc/rules.toml");
        assert!(plain.ask("vassal-answers", json!({ "figures": { "terrain.woods.dry": "lots" } })).is_string());
        assert_eq!(plain.read("m-ezoc/rules.toml"), rules);
        plain.ask("vassal-answers", json!({ "figures": { "terrain.woods.dry": typed } }));
        assert_eq!(verdict(&plain), expected);
    }
}

#[test]
fn a_figure_typed_in_the_table_is_not_overruled_in_silence() {
    let plain = Plain::set_up("", "");
    plain.log(&[], &[]);
    plain.ask("vassal-answers", json!({ "figures": { "terrain.woods.snow": "2" } }));
    let warnings = || plain.module().audit("t.vlog", &Audit::default()).unwrap().warnings;
    assert!(warnings().is_empty());
    plain.write("m-ezoc/terrain.csv", "terrain,snow,arctic\nwoods,2,4\n");
    assert!(warnings().len() == 1 && warnings()[0].text.contains("the table has 4 for `terrain.woods.arctic`"));
}

#[test]
fn opening_a_log_traces_nothing_between_hexes_that_the_player_has_painted() {
    let plain = Plain::new("");
    let xml =
        format!("<GameModule name='Test'>{}</GameModule>", map(GRID).replace("name='A'", "name='A' image='a.svg'"));
    let art = "<svg xmlns='http://www.w3.org/2000/svg' width='1040' height='730'>\
        <rect width='1040' height='730' fill='#e8e4c8'/><path d='M78 0V730' stroke='#c22' stroke-width='4'/></svg>";
    let entries = [("buildFile.xml", xml.as_bytes()), ("images/a.svg", art.as_bytes())];
    std::fs::write(plain.path("m.vmod"), archive(&entries).unwrap()).unwrap();
    plain.module().set_up(&Default::default()).unwrap();
    plain.rewrite("m-ezoc/map.toml", "unlisted = \"unpainted\"", "unlisted = 'unpainted'\nclear = ['0202', '0203']");
    plain.log(&[], &[]);
    let progress = plain.ask("vassal-prepare", json!({ "task": "map" }));
    assert!(progress["warnings"][0]["text"].as_str().unwrap().contains("you painted"));
    plain.ask("vassal-answers", json!({ "check": ["0206=clear", "0205/0206=main-road", "0206/0207=main-road"] }));
    let side =
        |hex: &str, next: &str| plain.ask("vassal-questions", json!({ "hex": hex }))["hex"]["sides"][next].take();
    assert_eq!([side("0202", "0203"), side("0209", "0210")], [json!([]), json!(["main-road"])]);
}

/// Does the tasks that need nothing of the player, and gives the one that is left.
fn prepare(plain: &Plain, mut request: Value) -> Value {
    loop {
        let task = plain.ask("vassal-prepare", request.clone())["task"].take();
        if !["boards", "counters", "map"].map(Value::from).contains(&task) {
            return task;
        }
        request["task"] = task;
    }
}

fn folders(plain: &Plain) -> usize {
    std::fs::read_dir(plain.desk.path()).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
}

#[test]
fn a_module_is_set_up_once_for_each_choice_of_boards_and_only_with_the_counters_in_play() {
    let second = format!("<Board name='B' width='1040' height='730'>{GRID}</Board></BoardPicker>");
    let plain = Plain::new(&(map(GRID).replace("</BoardPicker>", &second) + &Piece::new("null", "Idle 1-1-1").slot()));
    let on = |board: &str| [format!("MainBoardPicker\t{board}\t0\t0"), Piece::new("1", "German 2-2-4").at("0202")];
    plain.log(&on("A"), &[]);
    assert_eq!(prepare(&plain, json!({})), "edition");
    for _ in 0..2 {
        assert_eq!(prepare(&plain, json!({ "edition": "errata", "module": "m.vmod" })), "ready");
    }
    assert_eq!((folders(&plain), plain.read("m-ezoc/counters.csv").lines().count()), (1, 2));
    let cells = plain.ask("vassal-questions", json!({}))["counters"][0]["cells"].take();
    plain.ask("vassal-answers", json!({ "counters": [{ "key": cells, "accept": cells }], "check": ["0202=hill"] }));
    plain.write("m-ezoc/rules.toml", &(plain.read("m-ezoc/rules.toml") + "terrain.hill.dry = 5\n"));

    write_game(&plain.path("b.vlog"), &on("B"), &[]);
    assert!(plain.referee.open("b.vlog").unwrap_err().to_string().contains("not for the boards in use"));
    assert_eq!((prepare(&plain, json!({ "scenario": "b.vlog" })), folders(&plain)), ("ready".into(), 2));
    assert_eq!(plain.ask("vassal-questions", json!({ "scenario": "b.vlog" }))["counters"], json!([]));
    let boards = ["t.vlog", "b.vlog"].map(|log| plain.referee.open(log).unwrap().to_toml());
    assert!(boards[1].contains("terrain.hill.dry = "), "the player's house rules go with them");
    assert!(
        boards[0].contains("hill = [\"0202\"]")
            && !boards[1].contains("hill = [")
            && boards[1].contains("extends = \"errata\"")
    );
}

#[test]
fn a_log_without_its_module_asks_for_it_by_name() {
    let plain = Plain::new(&map(GRID));
    let entries = [("savedGame", &b"begin_save\x1bend_save"[..]), ("moduledata", b"<data><name>Crimea</name></data>")];
    std::fs::write(plain.path("t.vlog"), archive(&entries).unwrap()).unwrap();
    let module =
        [("buildFile.xml", &b"<GameModule name='Kiev'/>"[..]), ("moduledata", b"<data><name>Kiev</name></data>")];
    std::fs::write(plain.path("m.vmod"), archive(&module).unwrap()).unwrap();
    let reply = plain.ask("vassal-prepare", json!({ "module": "m.vmod" }));
    assert_eq!([&reply["task"], &reply["module"]], ["module", "Crimea"]);
}

#[test]
fn a_second_folder_for_the_same_boards_locks_no_log_out() {
    let plain = Plain::set_up("", "Inf,,,unit,axis,foot,2,2,4");
    plain.module().folder("a-second-ezoc").set_up(&Default::default()).unwrap();
    plain.log(&[Piece::new("1", "Inf").at("0202")], &[]);
    let board = plain.referee.open("t.vlog").unwrap();
    assert!(board.unit_info("Inf").is_ok() && board.warnings()[0].text.contains("m-ezoc has most work"));
    assert!(board.warnings()[0].to_string().contains("--module names another"));
}
