//! What is traced stays apart from the player's own work, in the file and in every answer.

use ezoc_api::{Basis, Board, Check, Reach, Referee, Render, Service, Side, Trace};
use serde_json::json;

use crate::art::{self, Print};
use crate::trace::lay_out;

const SCENARIO: &str = r#"format = 1
supply-sources = { axis = ["0101"] }
unit = [{ id = "a", side = "axis", class = "foot", hex = "0102", values = "1-1-2" }]

[map]
columns = [1, 3]
rows = [1, 4]
unlisted = "unpainted"
checked = ["0101", "0102", "0201/0301"]
traced.woods = ["0103"] # by the picture
traced.river = ["0103/0104"]
traced.rail = [["0103", "0203"]]
traced.accepted = ["0103"]
"#;

fn board() -> Board {
    Referee::default().read("test.toml", SCENARIO).unwrap()
}

fn traced(assumes: &[ezoc_api::Assumption]) -> Vec<&str> {
    let traced = assumes.iter().filter(|given| given.basis == Basis::Traced);
    traced.flat_map(|given| &given.items).map(String::as_str).collect()
}

#[test]
fn each_answer_names_the_traced_hexes_that_it_rests_on() {
    let mut board = board();
    assert_eq!(traced(&board.check(&Check::new(["a"], ["0101"])).unwrap().assumes), [""; 0]);
    assert_eq!(traced(&board.check(&Check::new(["a"], ["0103"])).unwrap().assumes), ["0103"]);
    assert!(traced(&board.reach(&Reach::new(["a"])).unwrap().assumes).contains(&"0103"));
    assert!(traced(&board.zoc(Side::Axis).assumes).contains(&"0103"));
    assert_eq!(traced(&board.supply().assumes), [""; 0]);
    assert!(board.render(&Render::default()).unwrap().svg().contains("traced, not checked"));
}

#[test]
fn a_copy_of_a_scenario_keeps_the_two_apart() {
    let copy = board().to_toml();
    for line in
        ["checked = [\"0101\", \"0102\", \"0201/0301\"]", "traced.woods = [\"0103\"]", "traced.accepted = [\"0103\"]"]
    {
        assert!(copy.contains(line), "{copy}");
    }
    assert!(!copy.contains("\nwoods"));
    assert_eq!(Referee::default().read("copy.toml", &copy).unwrap().to_toml(), copy);
}

#[test]
fn a_hex_checked_by_hand_drops_its_tracing_with_a_warning() {
    let board =
        Referee::default().read("test.toml", &SCENARIO.replace("\"0102\", \"0201", "\"0103\", \"0201")).unwrap();
    assert!(board.warnings()[0].text.starts_with("0103 is checked"));
    assert!(!board.to_toml().contains("woods = "));
}

#[test]
fn painting_over_a_tracing_makes_it_the_players_own() {
    let desk = tempfile::tempdir().unwrap();
    std::fs::write(desk.path().join("own.toml"), SCENARIO).unwrap();
    let mut service = Service::new(Referee::default().within(desk.path()).unwrap());
    for (brush, over, erase) in [("hill", "0103", false), ("river", "0103/0104", true)] {
        let edit = json!({ "scenario": "own.toml", "edit": "paint", "brush": brush, "over": [over], "erase": erase });
        service.answer_as(Some("edit"), &edit.to_string()).unwrap();
    }
    let text = std::fs::read_to_string(desk.path().join("own.toml")).unwrap();
    for line in [
        "\nhill = [\"0103\"]",
        "\nwoods = [\"0103\"]",
        "\"0103/0104\", \"0201/0301\"]",
        "traced.river = []",
        "by the picture",
    ] {
        assert!(text.contains(line), "no {line} in\n{text}");
    }
}

#[test]
fn tracing_again_never_changes_the_players_work() {
    let print = Print::of("Konotop", 4, 64.0, &[]);
    let desk = lay_out(&print, "map.png");
    let text = || std::fs::read_to_string(&desk.file).unwrap();
    let mut tracer = Referee::default().tracer();
    let first = tracer.trace(&desk.file, &Trace::default()).unwrap();
    let [painted, checked] = [0, 1].map(|at| first.unsure[at].clone());
    let side = first.map["rail"].iter().find(|side| !side.contains(&checked)).unwrap().clone();
    let own = format!("{}# My own notes.\nmountain = [\"{painted}\"] # whatever it looks like\n", text());
    std::fs::write(&desk.file, &own).unwrap();
    tracer.trace(&desk.file, &Trace::default()).unwrap();
    assert_eq!(text(), own);

    let mut request = Trace::default();
    request.check = vec![format!("{checked}=Swamp, bois"), format!("{side}=none")];
    let mended = tracer.trace(&desk.file, &request).unwrap();
    let saved = text();
    assert_eq!(tracer.trace(&desk.file, &request).unwrap().map, mended.map);
    assert_eq!(text(), saved);

    request.check.clear();
    request.accept = true;
    let reply = tracer.trace(&desk.file, &request).unwrap();
    assert!(reply.map["mountain"].contains(&painted) && reply.map["swamp"].contains(&checked));
    assert!(!reply.map["rail"].contains(&side) && !reply.traced.contains(&checked));
    assert!(text().contains(&own[own.find("# My own").unwrap()..]));
    let on_disk = art::read_map(&desk.file);
    assert_eq!(on_disk.position.map().survey.accepted.len(), reply.traced.len());
}

#[test]
fn a_bad_check_changes_nothing() {
    let print = Print::of("Konotop", 3, 64.0, &[]);
    let desk = lay_out(&print, "map.png");
    let before = std::fs::read(&desk.file).unwrap();
    let hex = desk.shown.first().unwrap();
    let mut tracer = Referee::default().tracer();
    let slips = [
        (format!("{hex}=wods"), "woods"),
        (format!("{hex}=river"), "hexside"),
        (format!("{hex}=hill,marsh"), "marsh"),
        ("0101".to_owned(), "not on the picture"),
    ];
    for (slip, cause) in slips {
        let mut request = Trace::default();
        request.check = vec![hex.clone(), slip];
        assert!(tracer.trace(&desk.file, &request).unwrap_err().to_string().contains(cause), "{cause}");
    }
    let mut request = Trace::default();
    request.check = vec![format!("{hex}=hill"), format!("{hex}=woods")];
    assert!(tracer.trace(&desk.file, &request).unwrap_err().to_string().contains("twice"));
    assert_eq!(std::fs::read(&desk.file).unwrap(), before);
}

#[test]
fn a_listed_hex_whose_reading_changes_is_shown_again() {
    let print = Print::of("Konotop", 5, 64.0, &[]);
    let desk = lay_out(&print, "map.png");
    let mut tracer = Referee::default().tracer();
    let mut trace = |request: &Trace| tracer.trace(&desk.file, request).unwrap();
    let first = trace(&Trace::default());
    let mut look = Trace::default();
    look.look = first.unsure[..10].to_vec();
    let rows = |text: String| {
        Vec::from_iter(text.lines().filter(|line| line.starts_with("  ") && !line.contains("ezoc")).map(str::to_owned))
    };
    let before = rows(trace(&look).to_string());
    assert_eq!(before, rows(first.to_string()));

    let mut check = Trace::default();
    check.check = first.unsure[10..25].iter().map(|label| format!("{label}=mountain")).collect();
    let shown = trace(&check).to_string();
    let (_, revised) = shown.split_once("otherwise").unwrap();
    let revised = revised.split("\n\n").next().unwrap();
    for row in rows(trace(&look).to_string()) {
        assert!(before.contains(&row) || revised.contains(&row), "{row} in {shown}");
    }
}

#[test]
fn to_accept_a_trace_that_nothing_has_taught_draws_a_warning() {
    let desk = lay_out(&Print::of("Konotop", 3, 64.0, &[]), "map.png");
    let mut request = Trace::default();
    request.accept = true;
    let reply = Referee::default().tracer().trace(&desk.file, &request).unwrap();
    assert!(reply.warnings[0].text.starts_with("few hexes are checked (0)"));
}
