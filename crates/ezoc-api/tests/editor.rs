//! The editor's requests, on scenarios that are spread over several files.

use ezoc_api::{Referee, Service};
use serde_json::{Value, json};

const SCENARIO: &str = r#"format = 1
rules = "house.toml" # ours
map = "m.toml"
units = "u.csv"
strongpoints.soviet = ["0303"]
"#;
const MAP: &str = r#"format = 1
columns = [1, 4]
rows = [1, 4]
hill = ["0404"]
river = ["0102/0203"]
fortified-line = ["0303/0203"]
names = { 0101 = "West", 0201 = "East" }
image = { file = "scan.png", fit = [2, 0, 0, 2, 10, 10] }
"#;
const FILES: [(&str, &str); 4] = [
    ("s.toml", SCENARIO),
    ("m.toml", MAP),
    ("u.csv", "id,side,class,hex,ma,arrives\na,axis,foot,0101,4,\nlate,axis,foot,0102,4,3\n"),
    ("house.toml", "format = 1\nterrain.hill.dry = 5\n"),
];

struct Desk {
    referee: Referee,
    service: Service,
    scenario: &'static str,
}

impl Desk {
    fn new() -> Self {
        let referee = Referee::in_memory();
        for (name, text) in FILES {
            referee.save_text(text, name, false).unwrap();
        }
        Self { service: Service::new(referee.clone()), referee, scenario: "s.toml" }
    }

    fn ask(&mut self, name: &str, mut body: Value) -> Result<Value, String> {
        body["scenario"] = self.scenario.into();
        let reply = self.service.answer_as(Some(name), &body.to_string()).map_err(|error| error.to_string())?;
        Ok(serde_json::from_str(&reply).unwrap())
    }

    fn edit(&mut self, body: Value) -> String {
        self.ask("edit", body).unwrap()["account"].as_str().unwrap().to_owned()
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8(self.referee.read_bytes(name).unwrap()).unwrap()
    }

    /// A figure's value and origin.
    fn figure(&self, key: &str) -> String {
        let rules = self.referee.open(self.scenario).unwrap().rules();
        let figure = rules.figures.iter().find(|figure| figure.key == key).unwrap();
        format!("{} {}", figure.value, figure.origin)
    }
}

fn grid(edit: &str, columns: [u32; 2], even_low: bool) -> Value {
    let layout = json!({"columns": columns, "rows": [1, 4], "even-low": even_low, "letter": "", "row-first": false});
    json!({"edit": edit, "layout": layout})
}

#[test]
fn renumbering_rewrites_every_file_and_one_undo_restores_them() {
    let mut desk = Desk::new();
    desk.edit(grid("renumber", [2, 9], false));
    let view = desk.ask("view", json!({})).unwrap();
    assert_eq!(view["names"], json!({"0201": "West", "0301": "East"}));
    assert_eq!(view["scan"][1], json!([2.0, 0.0, 0.0, 2.0, 10.0, 10.0]));
    let units = desk.ask("unit-list", json!({})).unwrap();
    assert_eq!([&units[0]["hex"], &units[1]["hex"], &units[1]["arrives"]], ["0201", "0202", "3"]);
    assert!(desk.read("m.toml").contains(r#"fortified-line = ["0403/0303"]"#));
    assert!(desk.read("s.toml").contains(r#"soviet = ["0403"]"#));
    assert_eq!(desk.edit(json!({"edit": "undo"})), "Taken back — The hexes are renumbered: 0101 is now 0201.");
    for (name, text) in FILES {
        assert_eq!(desk.read(name), text);
    }
}

#[test]
fn a_map_that_grows_keeps_its_scan_in_place_and_its_units_in_their_sheet() {
    let mut desk = Desk::new();
    desk.edit(grid("resize", [0, 6], false));
    let fit = desk.ask("view", json!({})).unwrap()["scan"][1].clone();
    let column = 2.0 * 30.0 * 3_f64.sqrt();
    assert!((fit[4].as_f64().unwrap() - (10.0 - column)).abs() < 0.01 && fit[5] == 10.0, "{fit}");
    assert_eq!(desk.read("s.toml"), SCENARIO);
}

#[test]
fn labels_that_gain_a_figure_still_name_the_same_hexes() {
    let mut desk = Desk::new();
    desk.edit(grid("resize", [1, 120], false));
    assert!(desk.read("m.toml").contains(r#"hill = ["004004"]"#));
    assert_eq!(desk.ask("unit-keys", json!({"unit": "late"})).unwrap()["hex"], "001002");
}

#[test]
fn a_grid_is_not_changed_so_as_to_lose_a_marker_or_part_a_river() {
    let mut desk = Desk::new();
    assert!(desk.ask("edit", grid("resize", [1, 2], false)).unwrap_err().contains("units or markers in 0303"));
    assert!(desk.ask("edit", grid("resize", [1, 4], true)).unwrap_err().contains("0102/0203 would no longer touch"));
    assert!(desk.ask("edit", grid("resize", [4, 1], false)).unwrap_err().contains("would mirror it"));
    assert_eq!(desk.read("m.toml"), MAP);
    assert!(desk.edit(grid("resize", [1, 3], false)).ends_with("Painted hexes cut off: 1."));
}

#[test]
fn figures_leave_a_shared_rule_set_alone_and_outlast_a_change_of_edition() {
    let mut desk = Desk::new();
    desk.edit(json!({"edit": "figures", "figures": [{"key": "terrain.marsh.dry", "value": "4"}]}));
    assert_eq!(desk.read("house.toml"), FILES[3].1);
    assert!(desk.read("s.toml").contains("# ours"));
    desk.edit(json!({"edit": "settings", "values": {"rules": "second-edition"}}));
    assert_eq!([desk.figure("terrain.hill.dry"), desk.figure("terrain.marsh.dry")], ["5 house", "4 card"]);
    assert_eq!(desk.ask("settings", json!({})).unwrap()["values"]["rules"], "second-edition");
}

#[test]
fn a_copy_that_holds_every_figure_still_takes_another_edition() {
    let mut desk = Desk::new();
    desk.ask("copy", json!({"file": "copy.toml"})).unwrap();
    desk.scenario = "copy.toml";
    desk.edit(json!({"edit": "settings", "values": {"rules": "second-edition"}}));
    let figures = desk.referee.open("copy.toml").unwrap().rules().figures;
    let edition = desk.referee.rules("second-edition").unwrap().figures;
    let own = Vec::from_iter(figures.iter().filter(|figure| !edition.contains(figure)).map(|figure| &figure.key));
    assert_eq!(own, ["terrain.hill.dry"]);
}

#[test]
fn a_sheet_may_hold_terrain_costs() {
    let mut desk = Desk::new();
    // "terrain,dry,mud\nmarsh,4,5\n"
    let file = json!({"name": "card.csv", "data": "dGVycmFpbixkcnksbXVkCm1hcnNoLDQsNQo="});
    assert_eq!(desk.edit(json!({"edit": "sheet", "file": file})), "Figures set from your card: 2.");
    assert_eq!(desk.figure("terrain.marsh.mud"), "5 card");
}

#[test]
fn undo_names_what_was_retyped_since_and_a_new_edit_ends_redo() {
    let mut desk = Desk::new();
    desk.edit(json!({"edit": "settings", "values": {"weather": "mud", "last-turn": "5"}}));
    desk.referee.save_text(&desk.read("s.toml").replace("mud", "snow"), "s.toml", true).unwrap();
    let reply = desk.ask("edit", json!({"edit": "undo"})).unwrap();
    assert!(reply["remarks"][0]["text"].as_str().unwrap().ends_with("stay as they are: weather."));
    let values = desk.ask("settings", json!({})).unwrap()["values"].clone();
    assert_eq!([&values["weather"], &values["last-turn"]], ["snow", ""]);
    desk.edit(json!({"edit": "name", "hex": "0202", "name": "Mill"}));
    assert!(desk.ask("edit", json!({"edit": "redo"})).unwrap_err().contains("no edit to make again"));
}

#[test]
fn a_bad_setting_names_itself_and_no_line() {
    let mut desk = Desk::new();
    let error = desk.ask("edit", json!({"edit": "settings", "values": {"axis-rail": "many"}})).unwrap_err();
    assert!(error.contains("Axis rail capacity") && error.contains("many"), "{error}");
    let rows = json!([{"turns": [2, 4], "is": ["mud"]}, {"turns": [4, 5], "is": ["snow"]}]);
    let error = desk.ask("edit", json!({"edit": "weather-table", "rows": rows})).unwrap_err();
    assert!(error.contains("turn 4") && !error.contains("s.toml"), "{error}");
    assert_eq!(desk.read("s.toml"), SCENARIO);
}

#[test]
fn a_map_alone_may_grow_but_keeps_the_labels_that_others_use_and_takes_no_units() {
    let mut desk = Desk { scenario: "m.toml", ..Desk::new() };
    assert!(desk.ask("edit", grid("renumber", [11, 20], false)).unwrap_err().contains("also used by s.toml"));
    desk.edit(grid("resize", [1, 11], false));
    let unit =
        json!({"edit": "new-unit", "keys": {"id": "b", "side": "axis", "class": "foot", "hex": "1101", "ma": "4"}});
    assert!(desk.ask("edit", unit).unwrap_err().contains("holds only a map"));
}

#[test]
fn units_leave_their_sheet_with_a_word_and_stay_if_they_are_then_typed_over() {
    let mut desk = Desk::new();
    let reply = desk.ask("edit", json!({"edit": "unit", "keys": {"id": "a", "ma": "9"}})).unwrap();
    assert!(reply["remarks"][0]["text"].as_str().unwrap().contains("u.csv stays as it was, and is no longer read"));
    desk.referee.save_text(&desk.read("s.toml").replace("arrives = 3", "arrives = 5"), "s.toml", true).unwrap();
    for (edit, ma) in [("undo", "4"), ("redo", "9"), ("undo", "4")] {
        desk.edit(json!({"edit": edit}));
        let units = desk.ask("unit-list", json!({})).unwrap();
        assert_eq!([&units[0]["ma"], &units[1]["arrives"]], [ma, "5"]);
    }
}

#[test]
fn taking_back_a_renumbering_warns_of_labels_typed_since() {
    let mut desk = Desk::new();
    desk.edit(grid("renumber", [3, 9], false));
    desk.referee.save_text(&(desk.read("m.toml") + "swamp = ['0401']"), "m.toml", true).unwrap();
    let reply = desk.ask("edit", json!({"edit": "undo"})).unwrap();
    assert!(reply["remarks"][0]["text"].as_str().unwrap().contains("now names another hex"));
}

#[test]
fn a_reinforcement_after_the_last_turn_is_a_finding() {
    let reply = Desk::new().ask("edit", json!({"edit": "settings", "values": {"last-turn": "2"}})).unwrap();
    assert!(reply["warnings"].to_string().contains("late arrives on turn 3, after the last turn"));
}
