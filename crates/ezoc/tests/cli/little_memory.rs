//! With 1 GB of memory, a large input gets an answer or a refusal.

use std::process::Command;

use crate::Desk;

/// The exit status, and all that was printed.
fn run(desk: &Desk, line: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v 1048576; exec \"$0\" --lang en {line} 2>&1");
    let mut shell = Command::new("sh");
    let ran = shell.args(["-c", &script, env!("CARGO_BIN_EXE_ezoc")]).current_dir(desk.path("")).output().unwrap();
    (ran.status.code(), String::from_utf8(ran.stdout).unwrap())
}

#[test]
fn the_fastest_unit_threatens_a_vast_map() {
    let desk = Desk::new();
    let unit = "unit = [{ id = 'a', side = 'axis', class = 'motorized', hex = '250250', ma = 999 }]";
    desk.write("s.toml", format!("format = 1\nmap = {{ columns = [1, 500], rows = [1, 500] }}\n{unit}"));
    let (status, printed) = run(&desk, "threat s.toml --side axis");
    assert!(status == Some(0) && printed.replace(',', "").contains("249999 hexes"), "{printed}");
}

#[test]
fn a_game_that_is_too_long_for_the_memory_is_refused() {
    let desk = Desk::new();
    desk.json("game new demo g.ezoc", 0);
    let opening = desk.read("g.ezoc");
    desk.json("game note g.ezoc a", 0);
    let note = desk.read("g.ezoc").split_off(opening.len());
    desk.write("g.ezoc", opening.clone() + &note.repeat(50_000));
    assert_eq!(run(&desk, "game log g.ezoc").0, Some(0));
    desk.write("g.ezoc", opening + &note.repeat(1_500_000));
    for command in ["show", "log", "verify"] {
        let (status, printed) = run(&desk, &format!("game {command} g.ezoc"));
        assert!(status == Some(2) && printed.contains("g.ezoc: this game is too long"), "{printed}");
    }
}
