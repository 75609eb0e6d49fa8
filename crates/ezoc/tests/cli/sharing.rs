//! A running service, while its files are changed by hand or by another.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::Desk;

const SCENARIO: &str = "format = 1
rules = 'house.toml'
[map]
columns = [1, 20]
rows = [1, 10]
[[unit]]
id = 'a'
side = 'axis'
class = 'foot'
values = '1-1-9'
hex = '0101'
";

struct Service {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Service {
    fn start(desk: &Desk) -> Self {
        let mut child = desk.command("api").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    fn ask(&mut self, mut request: Value) -> Value {
        if request["scenario"].is_null() {
            request["scenario"] = "s.toml".into();
        }
        writeln!(self.child.stdin.as_mut().unwrap(), "{request}").unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    fn cost_of_a_step(&mut self) -> f64 {
        self.ask(json!({"request": "check", "units": ["a"], "path": ["0102"]}))["cost"].as_f64().unwrap()
    }

    fn paint(&mut self, brush: &str, hex: &str) {
        let reply =
            self.ask(json!({"request": "edit", "edit": "paint", "brush": brush, "over": [hex], "erase": false}));
        assert_eq!(reply["valid"], true, "{reply}");
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.child.wait().unwrap();
    }
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("s.toml", SCENARIO);
    desk.write("house.toml", "format = 1\nextends = 'club.toml'\n");
    desk.write("club.toml", "format = 1\nextends = 'chart'\nterrain.clear.all = 2\n");
    desk
}

#[test]
fn a_change_to_any_file_that_was_read_is_seen_at_once() {
    let desk = desk();
    let mut service = Service::start(&desk);
    assert_eq!(service.cost_of_a_step(), 2.0);
    desk.write("club.toml", desk.read("club.toml").replace('2', "3"));
    assert_eq!(service.cost_of_a_step(), 3.0);

    desk.write("club.toml", "format = 1\nextends = 'chart'\nterrain-table = 'terrain.csv'\n");
    for cost in [4, 5] {
        desk.write("terrain.csv", format!("terrain,units,dry\nclear,,{cost}\n"));
        assert_eq!(service.cost_of_a_step(), f64::from(cost));
    }
}

#[test]
fn two_editors_lose_no_stroke() {
    let desk = desk();
    std::thread::scope(|scope| {
        for (brush, columns) in [("hill", 1..=4), ("woods", 5..=8)] {
            let mut service = Service::start(&desk);
            scope.spawn(move || {
                for column in columns {
                    for row in 1..=10 {
                        service.paint(brush, &format!("{column:02}{row:02}"));
                    }
                }
            });
        }
    });
    let saved = desk.read("s.toml");
    for column in 1..=8 {
        for row in 1..=10 {
            assert!(saved.contains(&format!("\"{column:02}{row:02}\"")), "{column} {row} is lost:\n{saved}");
        }
    }
}

#[test]
fn undo_does_not_erase_what_was_typed_since() {
    let desk = desk();
    let mut service = Service::start(&desk);
    service.paint("hill", "0303");
    desk.write("s.toml", desk.read("s.toml") + "# typed by hand\n");
    service.ask(json!({"request": "edit", "edit": "undo"}));
    assert!(desk.read("s.toml").contains("# typed by hand"));
}

#[test]
fn an_edit_is_saved_whatever_moves_are_being_tried() {
    let desk = desk();
    let mut service = Service::start(&desk);
    assert_eq!(service.ask(json!({"request": "make", "units": ["a"], "path": ["0102"]}))["done"], true);
    service.ask(json!({"request": "edit", "edit": "unit", "keys": {"id": "a", "hex": "0102"}}));
    assert!(desk.read("s.toml").contains("0102"));
}

#[test]
#[cfg(unix)]
fn a_link_to_a_scenario_has_the_files_of_its_own_folder() {
    let desk = desk();
    std::fs::create_dir(desk.path("other")).unwrap();
    std::os::unix::fs::symlink(desk.path("s.toml"), desk.path("other/s.toml")).unwrap();
    desk.write("other/house.toml", "format = 1\nterrain.clear.all = 3\n");
    let mut service = Service::start(&desk);
    assert_eq!(service.cost_of_a_step(), 2.0);
    let check = json!({"request": "check", "scenario": "other/s.toml", "units": ["a"], "path": ["0102"]});
    assert_eq!(service.ask(check)["cost"], 3);
}
