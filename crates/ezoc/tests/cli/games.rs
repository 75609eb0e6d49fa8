use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::Desk;

/// A game on a clear 12 x 9 map. Each unit is `id side class values hex`, then any other keys with `;` between.
pub fn game(top: &str, map: &str, units: &[&str]) -> Desk {
    let unit = |words: &&str| {
        let words: Vec<_> = words.splitn(6, ' ').collect();
        let keys = ["id", "side", "class", "values", "hex"]
            .iter()
            .zip(&words)
            .map(|(key, value)| format!("{key} = {value:?}\n"));
        format!("[[unit]]\n{}{}\n", keys.collect::<String>(), words.get(5).unwrap_or(&"").replace(';', "\n"))
    };
    let desk = Desk::new();
    desk.write(
        "s.toml",
        format!(
            "format = 1\n{top}\n[map]\ncolumns = [1, 12]\nrows = [1, 9]\n{map}\n{}",
            units.iter().map(unit).collect::<String>()
        ),
    );
    desk.json("game new s.toml g", 0);
    desk
}

impl Desk {
    /// Each action is done, or else refused for the reason after `!`, with the file untouched.
    #[track_caller]
    pub fn play(&self, actions: &[&str]) -> &Self {
        for action in actions {
            let (action, reason) =
                action.split_once(" !").map_or((*action, None), |(action, reason)| (action, Some(reason)));
            let (verb, rest) = action.split_once(' ').unwrap_or((action, ""));
            let before = self.read("g");
            let reply = self.json(&format!("game {verb} g {rest}"), reason.is_some().into());
            assert!(
                reason.is_none() || (reply["refusals"][0]["reason"] == json!(reason) && self.read("g") == before),
                "{action}: {reply}"
            );
        }
        self
    }

    pub fn unit(&self, id: &str) -> Value {
        self.json("game show g", 0)["units"]
            .as_array()
            .unwrap()
            .iter()
            .find(|unit| unit["id"] == id)
            .cloned()
            .unwrap_or_default()
    }

    pub fn next_turn(&self) -> Value {
        let turn = self.json("game show g", 0)["turn"].clone();
        (0..8).map(|_| self.play(&["next"]).json("game show g", 0)).find(|now| now["turn"] != turn).unwrap()
    }
}

#[test]
fn a_move_goes_in_legs_of_one_kind_and_idle_phases_pass() {
    let desk = game(
        "",
        "hill = ['0502']\nmain-road = ['0501', '0502']",
        &["a axis foot 1-1-4 0501", "b axis foot 1-1-4 0101"],
    );
    desk.play(&[
        "move a 0502",
        "move a 0503 --kind one-hex !other-kind",
        "move a 0602",
        "move a 0603 0604 !too-few-mp",
        "move b 0105",
    ]);
    assert_eq!(desk.unit("a")["spent"], 3);
    assert_eq!(desk.json("reach g a --at 1", 0)["hexes"]["0503"]["cost"], 3);
    let shown = desk.play(&["next", "move b 0106 --kind one-hex", "move b 0107 !already-moved"]).json("game show g", 0);
    assert_eq!((&shown["turn"], &shown["phase"]), (&json!(2), &json!("axis-movement")));
}

#[test]
fn an_overrun_runs_from_the_roll_to_moving_on_and_its_marker_lapses() {
    let units = [
        "pz axis motorized 10-4-9 0503 reduced=['5-2-9']",
        "hq soviet foot 1-2-4 0505 traits=['hq'];reduced=['1-1-4'];recovery=0",
    ];
    let desk = game("", "water = ['0507']", &units);
    desk.play(&["move pz 0505 --result F1/0", "move pz 0503 !already-moved"]);
    assert_eq!((&desk.unit("pz")["hex"], &desk.unit("pz")["attack"]), (&json!("0504"), &json!(5)));
    desk.play(&[
        "undo",
        "move pz 0505 --die 9",
        "next !retreat-first",
        "retreat hq 0507 !bad-retreat",
        "retreat hq 0607",
        "move pz 0506 0607 --result S0/0",
    ]);
    assert_eq!((&desk.unit("hq")["status"], &desk.unit("hq")["defense"]), (&json!(["overrun", "non-op"]), &json!(1)));
    desk.play(&["retreat hq 0609"]).next_turn();
    assert_eq!(desk.unit("hq")["status"], json!(["non-op"]));
    assert_eq!(desk.json("game verify g", 0)["undone-rolls"][0]["action"], 1);
}

#[test]
fn a_defender_with_no_retreat_is_eliminated_and_so_is_a_truck_in_the_way() {
    let desk = game(
        "",
        "water = ['0201', '0202']",
        &["pz axis motorized 10-4-9 0104", "s soviet foot 1-1-4 0101", "t soviet supply 0-1-6 0103"],
    );
    desk.play(&["move pz 0103 0102 0101 --result S"]);
    assert_eq!(
        (&desk.unit("pz")["hex"], &desk.json("game show g", 0)["off-map"]),
        (&json!("0101"), &json!(["s", "t"]))
    );
    let account = desk.json("game log g", 0)["actions"][0]["account"].to_string();
    assert!(account.contains("Off the map: t.") && account.contains("no way to retreat: s."), "{account}");
}

#[test]
fn attacks_open_reaction_within_the_means_of_hexes_and_hqs() {
    let tanks = ["t1 soviet motorized 4-2-6 0704", "t2 soviet motorized 4-2-6 0706", "t3 soviet motorized 4-2-6 0705"];
    let others = [
        "a axis foot 5-5-5 0405",
        "d1 soviet foot 2-2-4 0504",
        "d2 soviet foot 2-2-4 0505",
        "hq soviet foot 0-1-4 0905 traits=['hq'];command=3",
    ];
    let desk = game("", "", &[tanks.as_slice(), &others].concat());
    desk.play(&[
        "attack 0704 !no-attack",
        "attack 0504 0505",
        "next",
        "move t1 0604",
        "move t2 0606",
        "move t3 0605 !reaction-limit",
        "lose d1 !not-in-combat",
    ]);
    desk.play(&["next", "retreat d2 0606", "advance a 0505", "eliminate d1", "next"]);
    assert_eq!((&desk.unit("a")["hex"], &desk.json("game show g", 0)["defenders"]), (&json!("0505"), &json!([])));
}

#[test]
fn hqs_activate_within_their_command_and_a_non_op_one_holds_units_back() {
    let units = [
        "hq soviet foot 0-1-4 0101 traits=['hq'];command=2",
        "a soviet foot 1-1-4 0102",
        "b soviet foot 1-1-4 0102",
        "g soviet foot 1-1-4 0102 traits=['guards']",
        "far soviet foot 1-1-4 0109",
        "down soviet foot 0-1-4 1209 traits=['hq'];status=['non-op'];recovery=2",
        "c soviet motorized 1-1-4 1208",
        "d soviet motorized 1-1-4 1208",
    ];
    let desk = game("phase = 'soviet-motorized'\ninterdiction = { 0101 = 1 }", "", &units);
    desk.play(&[
        "move a 0103 !no-share",
        "activate g",
        "activate a",
        "activate b !no-command",
        "activate far !no-hq-near",
        "move a 0103",
        "move c 1207",
        "move d 1207 !non-op-limit",
    ]);
    desk.play(&["next", "move a 0104 !no-share"]);
    assert!(desk.json("check g a 0104", 1)["refusals"][0]["text"].as_str().unwrap().contains("activated this turn"));
    assert_eq!(desk.next_turn()["interdiction"], json!({}));
    assert_eq!(desk.unit("a")["status"], json!([]));
}

#[test]
fn stacking_rail_capacity_and_trains_have_their_limits() {
    let units = [
        "a soviet foot 1-1-4 0101 stacking=6",
        "b soviet foot 1-1-4 0101 stacking=4",
        "c soviet foot 1-1-4 0104 stacking=5",
        "t soviet armored-train 1-1-9 0101 stacking=0",
    ];
    let desk = game(
        "phase = 'soviet-motorized'\n[game]\nrail-capacity = { soviet = 7 }",
        "rail = [101, 102, 103, 104]",
        &units,
    );
    desk.play(&[
        "move t 0102",
        "next",
        "move t 0103 !moved-this-turn",
        "move a 0104 --kind rail",
        "move b 0102 --kind rail !rail-capacity",
    ]);
    desk.play(&["next !overstacked", "eliminate b !not-in-combat", "eliminate c", "next"]);
}

#[test]
fn turns_bring_weather_supply_and_reinforcements() {
    let frost = format!("{:?}", ["frost"; 10]);
    let top = format!(
        "supply-sources = {{ axis = ['0101'] }}\n[game]\nlast-turn = 6\nweather = [{{ turns = 2, is = 'mud' }}, {{ turns = [5, 6], is = {frost} }}]"
    );
    let desk =
        game(&top, "", &["a axis foot 1-1-4 0107", "far axis foot 1-1-4 1209", "s soviet foot 1-1-4 1201 arrives=3"]);
    let state = || {
        let now = desk.next_turn();
        json!([
            now["weather"],
            now["lingering-mud"],
            desk.unit("a")["status"],
            desk.unit("far")["status"],
            desk.unit("s")["hex"]
        ])
    };
    desk.play(&["weather dry !weather-fixed"]);
    assert_eq!(state(), json!(["mud", false, ["emergency-supply"], ["emergency-supply"], null]));
    desk.play(&["weather dry"]);
    assert_eq!(state(), json!(["dry", true, [], ["out-of-supply"], "1201"]));
    desk.play(&["weather snow", "status s out-of-supply", "status a out-of-supply !needs-reason"]);
    assert_eq!([state(), state(), state()].map(|now| now[0].clone()), ["snow", "snow", "frost"]);
}

#[test]
fn supply_follows_its_three_legs_and_says_who_cuts_it() {
    let top = "supply-sources = { axis = ['0101'] }\nconverted-rail = ['0101', '0102']\nweather = 'mud'";
    let desk = game(
        top,
        "rail = [101, 102]\nmain-road = [102, 103, 104]",
        &["a axis foot 1-1-4 0109", "b axis foot 1-1-4 0909", "s soviet foot 1-1-4 1201"],
    );
    let units = &desk.json("supply g", 0)["units"];
    assert_eq!(
        (&units["a"]["traced"], &units["b"]["traced"], &units["s"]["judged"]),
        (&json!(true), &json!(false), &json!(false))
    );
    let cut = &desk.json("supply g --place s=0207 --out cut.svg", 0)["units"]["a"];
    assert_eq!(
        (&cut["traced"], &cut["cut-by"], &cut["cut-at"]),
        (&json!(false), &json!(["s"]), &json!(["0107", "0106"]))
    );
}

#[test]
fn verify_lists_overrides_and_names_the_first_illegal_action() {
    let desk = game("", "", &["a axis foot 1-1-2 0101", "b axis foot 1-1-2 0501"]);
    desk.play(&["move a 0102", "place b 0909 !needs-reason", "move b 0509 --force \"air lift\""])
        .write("sent", desk.read("g").replace('\n', "\r\n"));
    desk.play(&["move a 0103"]);
    let verdict = desk.json("game verify g --since sent", 0);
    assert_eq!((&verdict["forced"][0]["action"], &verdict["unchanged"]), (&json!(2), &json!(true)));
    let honest = desk.read("g");
    for (truth, lie, action) in
        [("\"0103\"", "\"0104\"", 3), ("[\"a\",\"0103\"]", "[\"a\",\"0109\"]", 3), ("\"forced\":\"air lift\",", "", 2)]
    {
        assert_eq!(desk.write("g", honest.replace(truth, lie)).json("game verify g", 1)["illegal"], action);
        desk.json("game show g", 0);
    }
    assert_eq!(
        desk.write("g", honest.replace("ma = 2", "ma = 3")).json("game verify g --since sent", 1)["unchanged"],
        false
    );
}

#[test]
fn a_file_cut_anywhere_in_its_last_action_opens_with_the_others() {
    let desk = game("", "", &["é axis foot 1-1-9 0101"]);
    let before = desk.play(&["move é 0102"]).read("g").len();
    let whole = desk.play(&["move é 0103"]).read("g");
    for end in (before + 1..whole.len() - 1).step_by(7) {
        let ran = desk.write("g", &whole.as_bytes()[..end]).run("game log g");
        assert!(
            ran.err.contains("cut off") && ran.out.contains("0102") && !ran.out.contains("0103"),
            "{end}: {}",
            ran.err
        );
    }
    desk.play(&["move é 0202"]).write("g", desk.read("g").trim_end().replace('\n', "\r\n")).play(&["move é 0203"]);
    assert_eq!(desk.json("game verify g", 0)["actions"], 3);
    desk.refuses("game new demo g", &["already exists"]);
}

#[test]
fn writers_that_race_or_are_killed_lose_no_acknowledged_action() {
    let desk = game("", "", &["a axis foot 1-1-4 0101"]);
    let mut acknowledged = 0;
    let mut delay = 1941u64;
    for _ in 0..30 {
        let [mut victim, mut rival] =
            [0, 1].map(|_| desk.command("game next g").stdout(Stdio::null()).spawn().unwrap());
        delay = delay * 48_271 % 2_147_483_647;
        std::thread::sleep(Duration::from_micros(delay % 25_000));
        victim.kill().unwrap();
        assert!(rival.wait().unwrap().success());
        acknowledged += 1 + u64::from(victim.wait().unwrap().success());
        let recorded = desk.json("game verify g", 0)["actions"].as_u64().unwrap();
        assert!((acknowledged..=acknowledged + 1).contains(&recorded));
        acknowledged = recorded;
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_record_as_it_was() {
    let desk = game("", "", &["a axis foot 1-1-4 0101"]);
    let before = desk.read("g");
    let script = format!(
        "trap '' XFSZ; ulimit -f {}; exec \"$0\" game place g a 0505 --reason {}",
        before.len().div_ceil(512),
        "é".repeat(400)
    );
    let ran = std::process::Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_ezoc")])
        .env("POSIXLY_CORRECT", "1")
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_eq!((ran.status.code(), desk.read("g")), (Some(2), before));
}

#[test]
fn a_threat_takes_the_weather_and_rail_capacity_of_the_turn_that_it_falls_in() {
    let units = ["m axis motorized 1-1-4 0101", "s soviet foot 1-1-4 1209"];
    let threat = |desk: &Desk, flags: &str| desk.json(&format!("threat g --side axis {flags}"), 0);
    let desk = game("phase = 'soviet-movement'\n[game]\nweather = [{ turns = 2, is = 'mud' }]", "", &units);
    let coming = threat(&desk, "");
    let supposed = threat(&desk, "--weather dry");
    assert_eq!((&coming["weather"], &supposed["weather"]), (&json!("mud"), &json!("dry")));
    assert!(coming["hexes"]["0105"].is_null() && supposed["hexes"]["0105"].is_object());
    desk.next_turn();
    assert_eq!(threat(&desk, "")["hexes"], coming["hexes"]);

    let faces = ["'mud'"; 10].join(", ");
    let rolled =
        game(&format!("phase = 'soviet-movement'\n[game]\nweather = [{{ turns = 2, is = [{faces}] }}]"), "", &units);
    let unknown = [&coming, &threat(&rolled, ""), &threat(&rolled, "--weather mud")];
    assert_eq!(unknown.map(|reply| reply["weather-unknown"] == true), [false, true, false]);

    let rail = "rail = [['1201', '1202', '1203', '1204', '1205']]";
    let by_rail = [0, 1].map(|capacity| {
        let top = format!("[game]\nrail-capacity = {{ soviet = {capacity} }}");
        let desk = game(&top, rail, &["s soviet foot 1-1-1 1201"]);
        desk.json("threat g --side soviet --turn", 0)["hexes"]["1205"].is_object()
    });
    assert_eq!(by_rail, [false, true]);
}

#[test]
fn slips_in_an_overrun_or_an_attack_are_named() {
    let units = [
        "p axis motorized 9-4-9 0505",
        "q axis motorized 9-4-9 0504",
        "d soviet foot 1-1-4 0507",
        "t soviet foot 1-1-4 1209",
    ];
    let desk = game("", "", &units);
    desk.refuses("game move g p 0506 0507 --result S1/1 --losses t", &["t takes no part"]);
    desk.play(&["move q 0505", "move p,q 0506 0507 !began-apart"]);

    let desk = game("", "", &["a axis foot 1-1-4 0505", "d soviet foot 1-1-4 0506"]);
    let warned = || desk.json("game show g", 0)["awaited"].to_string().contains("No attacker");
    desk.play(&["attack 0506"]);
    assert!(!warned());
    desk.play(&["move a 0504"]);
    assert!(warned());
}

#[test]
fn why_tells_a_train_that_it_has_had_its_move() {
    let track = "rail = [['0102', '0202', '0302', '0402', '0502', '0602']]";
    let desk = game("phase = 'soviet-motorized'", track, &["train soviet armored-train 1-1-3 0102"]);
    desk.play(&["move train 0402"]);
    let answer = desk.run("why g train 0602").out;
    assert!(answer.contains("has had its move this turn") && !answer.contains("it could"), "{answer}");
}

#[test]
fn a_route_from_a_later_phase_keeps_the_turn() {
    let weather = "game.weather = [{ turns = 2, is = 'frost' }, { turns = 3, is = 'snow' }]";
    let desk = game(weather, "", &["a axis foot 1-1-4 0101"]);
    desk.next_turn();
    assert_eq!(desk.json("route g a 0102 --phase axis-motorized", 0)["legs"][0]["weather"], "snow");
}

#[test]
fn the_order_of_an_actions_effects_does_not_matter() {
    let desk = game("", "", &["a axis foot 1-1-2 0101"]);
    desk.play(&["move a 0102"]);
    let record = desk.read("g");
    let (head, last) = record.trim_end().rsplit_once('\n').unwrap();
    let mut entry: Value = serde_json::from_str(last).unwrap();
    entry["effects"].as_array_mut().unwrap().swap(0, 1);
    desk.write("g", format!("{head}\n{entry}\n")).json("game verify g", 0);
}

#[test]
fn with_a_retreat_of_no_hexes_the_defenders_stay() {
    let units = ["pz axis motorized 10-4-9 0104", "s soviet foot 1-1-4 0105"];
    let desk = game("rules.overrun.retreat = 0", "", &units);
    desk.play(&["move pz 0105 --result S0/0"]);
    assert_eq!(desk.unit("s")["hex"], "0105");
    assert_eq!(desk.unit("pz")["hex"], "0104");
    desk.json("game verify g", 0);
}
