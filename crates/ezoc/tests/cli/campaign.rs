//! Files that a player brings into a game, and the overrun table. The rules' own cases are in `ezoc-api`.

use serde_json::json;

use crate::Desk;
use crate::games::game;

const OVERRUN: [&str; 2] = ["pz axis motorized 12-4-9 0104", "s soviet foot 1-2-4 0105"];
const CARD: &str =
    "Overrun table\nDie;5:1;6:1;8+\n0 or less;F1/0;F0/0;S0/0\n1-4;F0/0;S1/0;S0/1\n5+;S0/0;S0/2;S0/2\n\nTown;-3\n";

#[test]
fn a_map_grows_to_the_west_under_a_game_and_shrinks_again_on_an_undo() {
    let top = "blown-bridges = ['0202/0203']\ninterdiction = { 0909 = 1 }\nconverted-rail = ['0202']";
    let features = "river = ['0202/0203']\nrail = ['0202', '0203']";
    let desk = game(top, features, &["a axis foot 1-1-4 0102", "late soviet foot 1-1-4 0808 arrives=2"]);
    desk.write(
        "wide.toml",
        format!("format = 1\ncolumns = [0, 14]\nrows = [1, 12]\nhill = ['0102', '0003']\n{features}"),
    );
    desk.write("narrow.toml", "format = 1\ncolumns = [2, 14]\nrows = [1, 12]");
    desk.play(&["move a 0103", "take narrow.toml !map-lacks-hex"]);
    desk.json("new before.toml --from g", 0);

    let reply = desk.json("game take g wide.toml", 0);
    assert_eq!(reply["account"], json!(["The map is replaced. Hexes added: 72. Hexes changed: 0102."]));
    desk.play(&["take wide.toml !no-change"]);
    assert_eq!(desk.json("game move g a 0003", 0)["cost"], 3);
    desk.json("new wider.toml --from g", 0);
    assert!(desk.read("wider.toml").contains(r#"blown-bridges = ["0202/0203"]"#));
    desk.next_turn();
    assert_eq!(desk.unit("late")["hex"], "0808");
    desk.json("game verify g", 0);

    while desk.run("zoc g --side axis").out.contains("000") {
        desk.play(&["undo"]);
    }
    desk.json("new after.toml --from g", 0);
    assert_eq!(desk.read("after.toml"), desk.read("before.toml"));
    assert!(desk.json("game log g", 0).to_string().contains("Arriving in 0808: late."));
}

#[test]
fn a_game_takes_the_players_own_figures_and_keeps_its_edition() {
    let desk = game("", "woods = ['0102']", &["a axis foot 1-1-4 0101"]);
    desk.write("costs.csv", "terrain,dry,mud\nwoods,3,1*\n");
    desk.write("house.toml", "format = 1\nextends = 'second-edition'\nstacking.limit = 8");
    assert_eq!(
        desk.json("game take g costs.csv", 0)["account"][0],
        "Rules changed: terrain.woods.dry = 3 [your card] (was 1)."
    );
    assert_eq!(
        desk.json("game take g house.toml", 0)["account"][0],
        "Rules changed: stacking.limit = 8 [house rule] (was 10)."
    );
    let ruling = desk.json("check g a 0102", 0);
    assert_eq!([&ruling["cost"], &ruling["assumes"]], [&json!(4), &json!([])]);
    desk.json("new copy.toml --from g", 0);
    assert_eq!(desk.json("check copy.toml a 0102", 0)["cost"], 4);
}

#[test]
fn the_overrun_table_goes_out_and_comes_back_unchanged() {
    let desk = Desk::new();
    for rules in ["chart", "second-edition"] {
        for (lang, ending) in [("en", "csv"), ("fr", "csv"), ("fr", "xlsx"), ("en", "ods")] {
            let file = format!("{rules}-{lang}.{ending}");
            desk.json(&format!("overrun export {file} --rules {rules} --lang {lang}"), 0);
            assert_eq!(
                desk.json(&format!("overrun import {file} --rules {rules}"), 0),
                json!({"figures": [], "warnings": []})
            );
        }
    }
}

#[test]
fn a_table_typed_from_a_card_has_its_own_columns_and_rows() {
    let desk = game("", "town = ['0105']", &OVERRUN);
    let chances = |file: &str| desk.json(&format!("check {file} pz 0105"), 0)["chances"].clone();
    assert_eq!(chances("g")["needs-result"], true);
    desk.write("card.csv", CARD).json("overrun import card.csv --out card.toml", 0);
    desk.write("named.toml", "format = 1\noverrun-sheet = 'card.csv'").play(&["take card.csv"]);
    let results = ["F0/0", "F0/0", "F0/0", "S1/0", "S1/0", "S1/0", "S1/0", "S0/2", "S0/2", "S0/2"];
    for file in ["g", "s.toml --rules card.toml", "s.toml --rules card.csv", "s.toml --rules named.toml"] {
        assert_eq!(
            [&chances(file)["results"], &chances(file)["needs-result"]],
            [&json!(results), &json!(false)],
            "{file}"
        );
    }
    let mirrored =
        CARD.lines().map(|row| Vec::from_iter(row.split(';').rev()).join(";").replace("-3;Town", ";;-3;Town"));
    desk.write("mirrored.csv", Vec::from_iter(mirrored).join("\n"));
    assert_eq!(chances("s.toml --rules mirrored.csv")["results"], json!(results));
    // A column that was typed by mistake goes when the sheet is taken in again.
    desk.write("card.csv", CARD.replace("6:1", "7:1")).play(&["take card.csv"]);
    assert_eq!(chances("g")["results"][9], "S0/0");

    desk.write("bad.csv", CARD.replace("S1/0", "win"))
        .refuses("overrun import bad.csv", &["bad.csv", "row 4, column C", "`win`"]);
    desk.write("bad.csv", CARD.replace("1-4", "1-3")).refuses("overrun import bad.csv", &["roll 4 has no row"]);
    desk.write("bad.csv", CARD.replace("1-4", "1-5")).refuses("overrun import bad.csv", &["roll 5 has two rows"]);
    desk.write("bad.csv", CARD.replace("6:1", "5 to 1")).refuses("overrun import bad.csv", &["two columns"]);
    desk.write("bad.csv", "terrain,dry\nwoods,1").refuses("overrun import bad.csv", &["no overrun table"]);
}

#[test]
fn a_sheet_left_as_it_was_exported_replaces_nothing_of_the_players() {
    let desk = game("", "", &OVERRUN);
    desk.json("overrun export overrun.csv", 0);
    desk.json("terrain export terrain.csv", 0);
    let taken = desk.write("card.csv", CARD).json("game take g card.csv", 0);
    assert!(
        taken["account"].to_string().contains("overruns at 8 to 1, from a roll of 0 up: S0/0 S0/1 S0/1"),
        "{taken}"
    );
    desk.play(&["figure terrain.woods.snow=2", "take overrun.csv !no-change", "take terrain.csv !no-change"]);
    desk.json("overrun export own.csv --rules g", 0);
    assert!(desk.read("own.csv").contains("8 to 1"));
    desk.play(&["take own.csv !no-change"]);
}

/// Runs a command at a terminal, which `script` lends it.
#[cfg(target_os = "linux")]
fn at_a_terminal(desk: &Desk, line: &str, typed: &str) -> String {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let command = format!("'{}' {line} --lang en", env!("CARGO_BIN_EXE_ezoc"));
    let mut script = Command::new("script");
    script.args(["-qc", &command, "/dev/null"]).current_dir(desk.0.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = script.spawn().unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn at_a_terminal_an_overrun_asks_for_its_result_until_a_table_is_chosen() {
    let desk = game("", "", &OVERRUN);
    let before = desk.read("g");
    let shown = at_a_terminal(&desk, "game move g pz 0105", "\n");
    assert!(shown.contains("Odds 12 to 2, which is 6 to 1.") && shown.contains("Cancelled"), "{shown}");
    assert_eq!(desk.read("g"), before);

    let shown = at_a_terminal(&desk, "game move g pz 0105", "7\nf0/0\n");
    assert!(shown.contains("`7` is not") && shown.contains("own card: the overrun fails"), "{shown}");
    assert!(at_a_terminal(desk.play(&["undo"]), "game move g pz 0105", "ezoc\n").contains("ezoc rolls"));
    let shown = at_a_terminal(desk.play(&["undo"]), "game move g pz 0105", "");
    assert!(shown.contains("ezoc rolls") && !shown.contains("Type the result"), "{shown}");

    let desk = game("", "", &["pz axis motorized 12-4-9 0102", "s soviet foot 1-2-4 0105 status=['untried']"]);
    let shown = at_a_terminal(&desk, "game move g pz 0105", "yes\nS0/1\n");
    assert!(shown.contains("at least 0") && shown.contains("which is 6 to 1"), "{shown}");
    assert_eq!(desk.unit("pz")["hex"], "0105");
}
