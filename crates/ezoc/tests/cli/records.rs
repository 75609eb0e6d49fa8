//! A record that goes to and fro by mail.

use serde_json::{Value, json};

use crate::Desk;
use crate::games::game;

const UNITS: [&str; 4] = [
    "a axis foot 4-4-5 0504",
    "b axis foot 4-4-5 0101",
    "d soviet foot 3-3-4 0505 reduced=['1-1-4']",
    "far soviet foot 3-3-4 1209 reduced=['1-1-4']",
];

fn numbers(actions: &Value) -> Vec<u64> {
    actions.as_array().unwrap().iter().map(|entry| entry["action"].as_u64().unwrap()).collect()
}

fn keep_copy(desk: &Desk) {
    desk.write("sent", desk.read("g"));
}

#[test]
fn taking_back_actions_of_the_earlier_copy_changes_it() {
    let desk = game("", "", &UNITS);
    keep_copy(desk.play(&["move b 0102", "move b 0103", "undo", "move b 0202", "next"]));
    desk.play(&["note mine", "undo"]);
    assert_eq!(desk.json("game verify g --since sent", 0)["unchanged"], true);

    desk.play(&["undo", "undo", "move b 0202", "next"]);
    let reply = desk.json("game verify g --since sent", 1);
    assert_eq!([&reply["unchanged"], &reply["legal"], &reply["illegal"]], [&json!(false), &json!(false), &Value::Null]);
    assert_eq!(numbers(&reply["taken-back"]), [4, 5]);
    assert!(desk.run("game verify g --since sent").out.contains("taken back: 4 and 5."));
}

#[test]
fn what_the_sender_did_to_the_other_side_is_listed() {
    let desk = game("phase = 'soviet-movement'\nsupply-sources.axis = ['0101']", "rail = ['0101', '0102']", &UNITS);
    keep_copy(desk.play(&["next"]));
    desk.play(&[
        "move b 0102",
        "mark converted-rail 0101",
        "status far do-not-move",
        "mark axis-strongpoint 0102",
        "attack 0505",
        "next",
        "lose d",
        "lose far",
        "lose a",
        "next",
        "next",
    ]);
    let reply = desk.json("game verify g --since sent", 0);
    assert_eq!(reply["sender"], "axis");
    // Track, a marker, a loss far from the attack, and the end of the Soviet's own phase.
    assert_eq!(numbers(&reply["to-other-side"]), [3, 4, 9, 12]);
    assert_eq!(numbers(&reply["changes"]), [5]);
    assert_eq!(numbers(&desk.json("game verify g", 0)["to-other-side"]), [4, 9]);
    assert!(numbers(&desk.json("game verify g --since sent --sender soviet", 0)["to-other-side"]).contains(&2));
}

#[test]
fn a_copy_sent_in_the_middle_of_a_combat_comes_back_from_the_defender() {
    let desk = game("", "", &UNITS);
    keep_copy(desk.play(&["attack 0505", "next", "roll 1:1", "lose d", "note your retreat"]));
    desk.play(&["retreat 0506", "eliminate b", "lose a"]);
    assert_eq!(numbers(&desk.json("game verify g --since sent", 0)["to-other-side"]), [7]);
    keep_copy(desk.play(&["undo", "undo"]));
    assert!(desk.run("game verify g --since sent").out.contains("The sender is taken to be: Axis."));
}

#[test]
fn what_only_a_card_could_justify_is_listed_even_in_a_combat() {
    let desk = game("", "", &[&UNITS[..], &["beside soviet foot 1-1-4 0506"]].concat());
    keep_copy(&desk);
    desk.play(&["attack 0505", "next", "eliminate beside", "status d garrison", "retreat d 0508"]);
    desk.play(&["advance a 0505", "retreat a 0606", "eliminate b", "restore b 1208"]);
    let reply = desk.json("game verify g --since sent", 0);
    assert_eq!(numbers(&reply["to-other-side"]), [3, 4]);
    assert_eq!(numbers(&reply["retreats"]), [5, 7]);
    assert_eq!(numbers(&reply["changes"]), [9]);
}

#[test]
fn changes_to_the_set_up_and_exposed_retreats_are_shown_and_cannot_be_hidden() {
    let desk = game("", "", &UNITS);
    keep_copy(desk.play(&["paint woods 0909"]));
    desk.play(&["figure terrain.woods.dry=2", "attack 0505", "next", "retreat 0405"]);
    let reply = desk.json("game verify g --since sent", 0);
    assert_eq!([numbers(&reply["changes"]), numbers(&reply["retreats"])], [[2], [5]]);

    desk.write("hidden", desk.read("g").replace(r#","zones":["0405"]"#, ""));
    assert_eq!(desk.json("game verify hidden", 1)["illegal"], 5);
}

#[test]
fn a_retreat_into_the_sea_verifies_only_in_a_game_of_an_earlier_format() {
    let desk = game("", "water = ['0506']", &UNITS);
    desk.play(&["attack 0505", "next", "retreat d 0506 !closed-hex", "retreat d 0506 --reason boats"]);
    let unexplained = desk.read("g").replace(r#","forced":"boats""#, "");
    assert_eq!(desk.write("new", &unexplained).json("game verify new", 1)["illegal"], 3);
    desk.write("old", unexplained.replacen("game, format 3", "game, format 1", 1)).json("game verify old", 0);
}

#[test]
fn a_mail_signature_and_any_line_ends_do_no_harm() {
    let desk = game("", "", &UNITS);
    keep_copy(desk.play(&["move b 0102"]));
    let record = desk.play(&["move b 0103"]).read("g");
    for ending in ["\n", "\r\n", "\r"] {
        for signature in ["", "\n-- \nSent from my tablet {really}\n", "\"No plan survives\": a saying"] {
            desk.write("g", format!("{record}{signature}").replace('\n', ending));
            assert_eq!(desk.json("game verify g --since sent", 0)["actions"], 2);
            assert_eq!(desk.run("game show g").err.contains("mail signature"), !signature.is_empty());
            assert_eq!(desk.play(&["move b 0104"]).json("game verify g --since sent", 0)["actions"], 3);
        }
    }
    // The second half of a line that was wrapped is no signature.
    let (head, tail) = record.rsplit_once(r#""effects""#).unwrap();
    desk.write("g", format!("{head}\n\"effects\"{tail}")).refuses("game show g", &["is not an action"]);
}

#[test]
fn the_log_has_turn_headings_rolls_and_notes_and_can_start_from_last_time() {
    let desk = game("", "", &UNITS);
    keep_copy(desk.play(&["attack 0505", "next"]));
    desk.play(&["roll 1:1 on 0505 --die 7", "note \"defender loses one\"", "roll", "lose 0505"]).next_turn();
    desk.play(&["move b 0102"]);
    let log = desk.run("game log g --since sent").out;
    assert!(log.starts_with("Turn 1\n   3  The player's die shows 7. Note: \"1:1 on 0505\"\n   4  Note:"), "{log}");
    assert!(log.contains("   5  ezoc rolls") && log.contains("\nTurn 2\n"), "{log}");
    assert_eq!(log, desk.run("game log g --since 2").out);
    desk.refuses("game log g --since 99", &["nothing after action 99"]);
    desk.refuses("game roll g --die 11", &["11"]);
    desk.refuses("game note g \" \"", &["needs some text"]);
}
