use serde_json::json;

use crate::Desk;

#[test]
fn every_kind_of_move_can_be_tried_on_the_demo() {
    let tries = [
        "11pz --kind regular",
        "11pz --kind motorized --phase axis-motorized",
        "10tk --kind reaction --phase soviet-reaction",
        "14pz --kind infiltration",
        "57inf --kind one-hex",
        "11pz,16mot --kind overrun",
        "815art --kind strategic",
        "57inf --kind rail",
        "train --kind armored-train --phase soviet-movement",
        "boats --kind flotilla --phase soviet-movement",
    ];
    for unit in tries {
        assert_ne!(Desk::new().json(&format!("reach demo {unit}"), 0)["hexes"], json!({}), "{unit}");
    }
}

#[test]
fn a_unit_that_cannot_move_reaches_nothing_and_says_why() {
    let reply = Desk::new().json("reach demo 11pz --kind overrun --weather mud", 0);
    assert_eq!((&reply["hexes"], &reply["refusals"][0]["code"]), (&json!({}), &json!("weather")));
}

#[test]
fn check_finds_the_kind_or_the_nearest_miss() {
    let desk = Desk::new();
    assert_eq!(desk.json("check demo 14pz 0804", 0)["kind"], "infiltration");
    let miss = desk.json("check demo 16mot 0606 0706 0806", 1);
    assert_eq!((&miss["kind"], &miss["refusals"][0]["code"]), (&json!("overrun"), &json!("odds")));
    let crowded = desk.json("check demo 11pz,16mot 0507 0608 0708 --place 57inf=0708", 0);
    assert!(crowded["warnings"][0].as_str().unwrap().contains("14 stacking points"));
}

#[test]
fn why_names_the_zone_the_shortfall_and_the_other_kind() {
    let desk = Desk::new();
    let stopped = desk.json("why demo 11pz 0907", 0);
    assert_eq!((&stopped["refusals"][0]["by"], &stopped["refusals"][0]["notes"]), (&json!(["45rd"]), &json!([12])));
    let far = desk.json("why demo 815art 0606 --kind regular --weather mud", 0);
    assert_eq!((&far["detour"]["short"], &far["alternatives"][0]["kind"]), (&json!(1), &json!("strategic")));
}

#[test]
fn answers_own_up_to_stand_ins_and_errata() {
    let desk = Desk::new();
    assert_eq!(desk.json("check demo 11pz 0406", 0)["assumes"], json!([]));
    assert_eq!(desk.json("check demo 11pz 0407", 0)["assumes"][0]["items"], json!(["terrain.river.dry"]));
    for question in ["reach demo boats", "check demo boats 1207", "why demo boats 1207"] {
        let reply = desk.json(&format!("{question} --storm --phase soviet-movement"), 0);
        assert!(reply["assumes"].as_array().unwrap().iter().any(|given| given["basis"] == "errata"), "{question}");
    }
}

#[test]
fn french_comes_from_the_flag_or_the_locale() {
    let desk = Desk::new();
    let line = "ask debordement --side axe --class motorisé --ma 7 --weather BOUE";
    let by_locale = desk.command(line).env("LC_ALL", "fr_FR.UTF-8").output().unwrap();
    assert_eq!(String::from_utf8(by_locale.stdout).unwrap(), desk.run(&format!("{line} --lang fr")).out);
    assert!(desk.run(&format!("{line} --lang fr")).out.contains("Pas de débordement"));
}

#[test]
fn the_starter_files_work_as_written_and_with_every_line_switched_on() {
    for lang in ["en", "fr"] {
        let desk = Desk::new();
        desk.json(&format!("new s.toml --lang {lang}"), 0);
        desk.json(&format!("rules new r.toml --lang {lang}"), 0);
        assert_eq!(desk.json("validate s.toml", 0)["warnings"], json!([]));
        let is_setting = |line: &&str| line.starts_with("# [") || line.contains(" = ");
        let switched_on: Vec<_> = desk
            .read("r.toml")
            .lines()
            .filter(is_setting)
            .map(|line| line.trim_start_matches("# ").to_owned())
            .collect();
        desk.write("r.toml", switched_on.join("\n"));
        assert_eq!(desk.json("chart --rules r.toml", 0)["changed"], json!({ "overrun.mud": "house" }));
        desk.refuses("new s.toml", &["already exists"]);
    }
}
