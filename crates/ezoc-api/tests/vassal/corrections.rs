//! Corrected phases and weather: kept beside the log, heard by every command, and speaking of their own steps alone.

use ezoc_api::vassal::{Audit, AuditReply, Source, Verdict};
use ezoc_api::{Phase, Reach, Weather};
use serde_json::{Value, json};

use crate::plain::{Piece, Plain, drag};

fn game(steps: &[String]) -> Plain {
    let plain =
        Plain::set_up("", "Pz,,,unit,axis,motorized,5,5,6\nInf,,,unit,axis,foot,5,5,5\nSov,,,unit,soviet,foot,2,2,4");
    plain.log(
        &[Piece::new("p", "Pz").at("0202"), Piece::new("i", "Inf").at("0402"), Piece::new("s", "Sov").at("1802")],
        steps,
    );
    plain
}

fn correct(plain: &Plain, correction: Value) -> Value {
    plain.ask("vassal-answers", json!({ "corrections": [correction] }))
}

fn audit(plain: &Plain) -> AuditReply {
    plain.module().audit("t.vlog", &Audit::default()).unwrap()
}

fn weathers(reply: &AuditReply) -> Vec<(usize, Weather, Source)> {
    reply.phases.iter().map(|row| (row.steps[0], row.weather, row.weather_source)).collect()
}

#[test]
fn correcting_one_phase_leaves_the_other_guesses_as_guesses() {
    // The infantry moves last, so the panzer's second drag is taken for part of its first move.
    let plain = game(&[drag("s", "1804"), drag("p", "0207"), drag("p", "0209"), drag("i", "0403")]);
    correct(&plain, json!({ "steps": [2, 4], "weather": "dry" }));
    let panzer = || audit(&plain).moves.into_iter().find(|ruled| ruled.unit == "Pz").unwrap().verdict;
    assert_eq!(panzer(), Verdict::Doubtful);
    correct(&plain, json!({ "steps": [1, 1], "phase": "soviet-movement" }));
    assert_eq!(Vec::from_iter(audit(&plain).phases.iter().map(|row| row.source)), [Source::Given, Source::Inferred]);
    assert_eq!(panzer(), Verdict::Doubtful);
    correct(&plain, json!({ "steps": [2, 4], "phase": "axis-movement" }));
    assert_eq!(panzer(), Verdict::Illegal);
    correct(&plain, json!({ "steps": [2, 4], "forget": true }));
    assert_eq!(panzer(), Verdict::Doubtful);
}

#[test]
fn a_corrected_weather_leaves_later_announcements_and_each_row_shows_the_weather_of_its_moves() {
    let plain = game(&[
        drag("i", "0403"),
        "CHAT<me> - Weather: frost".into(),
        drag("p", "0203"),
        "CHAT<me> - Weather: snow".into(),
    ]);
    assert_eq!(weathers(&audit(&plain)), [(1, Weather::Dry, Source::Inferred), (3, Weather::Frost, Source::Stated)]);
    let expected = [(1, Weather::Mud, Source::Given), (3, Weather::Frost, Source::Stated)];
    let mut flags = Audit::default();
    flags.weather.insert(1, Weather::Mud);
    assert_eq!(weathers(&plain.module().audit("t.vlog", &flags).unwrap()), expected);
    correct(&plain, json!({ "steps": [1, 2], "weather": "mud" }));
    let reply = audit(&plain);
    assert_eq!((weathers(&reply), reply.next.weather), (expected.into(), Weather::Snow));
    assert_eq!(Vec::from_iter(reply.moves.iter().map(|ruled| ruled.cost.unwrap().to_string())), ["2", "1"]);
}

#[test]
fn corrections_reach_the_board_and_keep_the_players_comments() {
    let plain = game(&[drag("s", "1803")]);
    let reach = || plain.referee.open("t.vlog").unwrap().reach(&Reach::new(["Inf"])).unwrap().hexes.len();
    let in_the_dry = reach();
    plain.write("t.vlog.toml", "format = 1\n# As we agreed.\nphases = [{ steps = [1, 1], is = 'soviet-motorized' }]\n");
    correct(&plain, json!({ "steps": [1, 1], "weather": "mud", "storm": true }));
    assert!(reach() < in_the_dry && plain.read("t.vlog.toml").contains("# As we agreed."));
    let now = plain.ask("view", json!({ "at": 1 }))["now"].take();
    assert_eq!(
        [&now["phase"], &now["weather"], &now["storm"]],
        [&json!("soviet-motorized"), &json!("mud"), &json!(true)]
    );
    correct(&plain, json!({ "steps": [2, 2], "phase": "soviet-movement" }));
    assert_eq!(plain.referee.open("t.vlog").unwrap().phase(), Phase::SovietMovement);
    assert!(correct(&plain, json!({ "steps": [2, 3], "phase": "axis-combat" })).is_string());
}

#[test]
fn corrections_to_another_log_of_the_same_name_are_set_aside() {
    let plain = game(&[drag("i", "0403")]);
    correct(&plain, json!({ "steps": [1, 1], "weather": "mud" }));
    let saved = plain.read("t.vlog.toml");
    plain.log(&[Piece::new("i", "Inf").at("0402")], &[drag("i", "0404")]);
    let reply = audit(&plain);
    assert!(reply.phases[0].weather == Weather::Dry && reply.warnings[0].text.contains("another file"));
    assert!(correct(&plain, json!({ "steps": [1, 1], "weather": "snow" })).is_string());
    assert_eq!(plain.read("t.vlog.toml"), saved);
}

#[test]
fn a_weather_that_is_corrected_where_nothing_moves_ends_with_its_turn() {
    let [soviet, axis, frost, talk] = ["Soviet movement phase", "Axis movement phase", "Weather: frost", "Hello"]
        .map(|text| format!("CHAT<me> - {text}"));
    for (second, third, expected) in [
        (&axis, &frost, (Weather::Frost, Source::Stated)),
        (&frost, &axis, (Weather::Frost, Source::Stated)),
        (&talk, &axis, (Weather::Mud, Source::Inferred)),
    ] {
        let plain = game(&[soviet.clone(), second.clone(), third.clone(), drag("i", "0403")]);
        correct(&plain, json!({ "steps": [1, 1], "weather": "mud" }));
        let rows = Vec::from_iter(audit(&plain).phases.iter().map(|row| (row.weather, row.weather_source)));
        assert_eq!(rows, [(Weather::Mud, Source::Given), expected], "{second}, then {third}");
    }
}
