//! A set-up that goes to another player, and joins theirs.

use ezoc_api::vassal::SetUp;
use ezoc_vassal::Archive;
use serde_json::json;

use crate::plain::{GRID, HEADINGS, Plain, map};

fn player(rows: &str, answers: serde_json::Value) -> Plain {
    let plain = Plain::new(&map(GRID));
    plain.module().set_up(&SetUp::default()).unwrap();
    plain.write("m-ezoc/counters.csv", &format!("{HEADINGS},notes\n{rows}"));
    plain.log(&[], &[]);
    assert!(!plain.ask("vassal-answers", answers).is_string());
    plain
}

fn sender() -> Plain {
    let rows = "A,,,unit,axis,foot,1,1,5,,,,,my secret plan\nB,,,unit,axis,foot,1,1,6\nC,,,unit,soviet,foot,1,1,4\nD,,,unit?,axis?";
    let answers = json!({
        "check": ["0202=hill", "0202/0203=river", "0505=marsh", "0808=woods"],
        "figures": { "terrain.woods.dry": "2", "terrain.marsh.dry": "3" },
        "marks": [{ "marker": "axis-source", "hex": "0101" }],
    });
    let plain = player(rows, answers);
    plain.module().share(None).unwrap();
    plain
}

fn send(from: &Plain, to: &Plain) -> &'static str {
    std::fs::copy(from.path("Test.ezoc-setup"), to.path("theirs.ezoc-setup")).unwrap();
    "theirs.ezoc-setup"
}

#[test]
fn the_receivers_work_stays_and_the_rest_is_taken() {
    let answers = json!({ "check": ["0505=swamp", "1010=town"], "figures": { "terrain.marsh.dry": "4" } });
    let receiver = player("A,,,unit?,axis?,foot?,1?,1?,3?,,armor?,,,mine\nB,,,unit,axis,foot,1,1,7", answers);
    let file = send(&sender(), &receiver);
    let reply = receiver.module().join(file).unwrap();
    assert_eq!((reply.hexes, reply.rows, reply.figures), (2, 2, 1));
    assert_eq!(reply.kept, ["0505", "B", "terrain.marsh.dry"]);
    let joined = receiver.referee.open("t.vlog").unwrap().to_toml();
    let lines = [
        "hill = [\"0202\"]",
        "river = [\"0202/0203\"]",
        "swamp = [\"0505\"]",
        "town = [\"1010\"]",
        "axis = [\"0101\"]",
        "terrain.woods.dry = { value = \"2\", origin = \"card\" }",
        "terrain.marsh.dry = { value = \"4\"",
    ];
    for line in lines {
        assert!(joined.contains(line), "{line}");
    }
    let rows = receiver.read("m-ezoc/counters.csv");
    assert_eq!(
        Vec::from_iter(rows.lines().skip(1)),
        ["A,,,unit,axis,foot,1,1,5,,,,,mine", "B,,,unit,axis,foot,1,1,7,,,,,", "C,,,unit,soviet,foot,1,1,4,,,,,"]
    );
    assert_eq!(receiver.module().join(file).unwrap().files, [""; 0], "a second time changes nothing");
}

#[test]
fn a_player_with_only_the_module_gets_it_all_and_nothing_private() {
    let sender = sender();
    let receiver = Plain::new(&map(GRID));
    let file = send(&sender, &receiver);
    receiver.module().join(file).unwrap();
    let set_up = |plain: &Plain| plain.referee.open("m-ezoc/setup.toml").unwrap().to_toml();
    assert_eq!(set_up(&receiver), set_up(&sender));
    let mut archive = Archive::open(std::fs::File::open(receiver.path(file)).unwrap()).unwrap();
    assert!(!String::from_utf8(archive.file("counters.csv").unwrap().unwrap()).unwrap().contains("secret"));
}

#[test]
fn another_modules_set_up_is_refused_and_other_boards_give_only_counters() {
    let receiver = player("", json!({}));
    let file = send(&sender(), &receiver);
    receiver.rewrite("m-ezoc/boards.toml", "[\"A\"]", "[\"B\"]");
    let reply = receiver.module().join(file).unwrap();
    assert!(reply.hexes == 0 && reply.rows == 3 && reply.to_string().contains("other boards"));
    assert!(receiver.module().join("m.vmod").unwrap_err().to_string().contains("no set-up that ezoc has shared"));

    let stranger = Plain::new("");
    let xml = format!("<GameModule name='Other'>{}</GameModule>", map(GRID));
    std::fs::write(stranger.path("m.vmod"), ezoc_vassal::write::archive(&[("buildFile.xml", xml.as_bytes())]).unwrap())
        .unwrap();
    assert!(stranger.module().join(send(&sender(), &stranger)).unwrap_err().to_string().contains("\"Test\""));
}

#[test]
fn a_row_under_an_older_picture_and_a_painted_blank_side_are_the_receivers_too() {
    let [sender, receiver] = [(); 2].map(|()| player("", json!({})));
    sender.write("m-ezoc/counters.csv", &format!("{HEADINGS},palette id\nA,,new.png,unit,axis,foot,1,1,5,,,,,7"));
    sender.ask("vassal-answers", json!({ "check": ["0202/0203=river"] }));
    sender.module().share(None).unwrap();
    receiver.write("m-ezoc/counters.csv", &format!("{HEADINGS},palette id\nA,,old.png,unit,axis,foot,1,1,6,,,,,7"));
    receiver.write("m-ezoc/map.toml", &(receiver.read("m-ezoc/map.toml") + "clear = ['0202', '0203']\n"));
    let reply = receiver.module().join(send(&sender, &receiver)).unwrap();
    assert_eq!((reply.kept, reply.files), (vec!["0202/0203".to_owned(), "A".to_owned()], vec![]));
}

#[test]
fn a_folder_that_does_not_name_its_board_takes_hexes_only_if_the_module_has_no_other() {
    let second = format!("<Board name='B' width='1040' height='730'>{GRID}</Board></BoardPicker>");
    for (body, hexes) in [(map(GRID), 3), (map(GRID).replace("</BoardPicker>", &second), 0)] {
        let receiver = player("", json!({}));
        std::fs::remove_file(receiver.path("m-ezoc/boards.toml")).unwrap();
        crate::forge::write_module(&receiver.path("m.vmod"), &body);
        let reply = receiver.module().join(send(&sender(), &receiver)).unwrap();
        assert_eq!((reply.hexes, reply.to_string().contains("boards.toml")), (hexes, hexes == 0));
    }
}

#[test]
fn an_accepted_river_keeps_its_hexside_on_a_board_that_is_upside_down() {
    let [sender, receiver] = ["", "/rev"].map(|way| {
        let plain = Plain::new(&map(GRID).replace("name='A'", "name='A' reversible='true'"));
        plain.log(&[format!("MainBoardPicker\tA{way}\t0\t0")], &[]);
        plain.module().set_up(&SetUp::default().save("t.vlog")).unwrap();
        plain
    });
    let tracing = "traced.clear = ['0505', '0506']\ntraced.river = ['0505/0506']\ntraced.accepted = ['0505', '0506']\n";
    sender.write("m-ezoc/map.toml", &(sender.read("m-ezoc/map.toml") + tracing));
    sender.module().share(None).unwrap();
    assert_ne!(receiver.read("m-ezoc/map.toml") + tracing, sender.read("m-ezoc/map.toml"));
    receiver.module().join(send(&sender, &receiver)).unwrap();
    let sides = receiver.ask("vassal-questions", json!({ "hex": "0505" }))["hex"]["sides"].take();
    assert_eq!([&sides["0504"], &sides["0506"]], [&json!([]), &json!(["river"])]);
}
