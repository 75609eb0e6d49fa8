//! `threat`, `route` and looking ahead agree with `reach` and `check`.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_api::{Action, Board, Check, Kind, Phase, Reach, Referee, Route, Side, Suppose, Threat, Weather};

fn open(scenario: &str, changes: &Suppose) -> Board {
    Referee::default().open(scenario).unwrap().suppose(changes).unwrap()
}

/// Where `reach` takes a unit from a hex in a phase, by any kind but overrun.
fn reach_from(board: &Board, unit: &str, hex: &str, phase: Phase) -> BTreeSet<String> {
    let mut there = Suppose::default().phase(phase);
    there.place.insert(unit.to_owned(), hex.to_owned());
    let ways = board.clone().suppose(&there).unwrap().reach(&Reach::new([unit])).unwrap().hexes;
    ways.into_iter().filter(|(_, way)| way.kind != Kind::Overrun).map(|(hex, _)| hex).collect()
}

fn by_unit(board: &Board, request: &Threat) -> BTreeMap<String, BTreeSet<String>> {
    let mut units = BTreeMap::<_, BTreeSet<_>>::new();
    for (hex, threatened) in board.threat(request).unwrap().hexes {
        for unit in threatened.units() {
            assert!(units.entry(unit.to_string()).or_default().insert(hex.clone()));
        }
    }
    units
}

#[test]
fn a_threat_is_every_units_reach() {
    let folder = tempfile::tempdir().unwrap();
    let house = folder.path().join("house.toml");
    std::fs::write(&house, "format = 1\nchart.regular.stop = 'N'\nreadings.friends-cancel-zones = true").unwrap();
    let rules = [("demo", "chart"), ("demo", house.to_str().unwrap()), ("crimea", "second-edition")];
    for ((scenario, rules), weather) in
        rules.into_iter().flat_map(|case| [Weather::Dry, Weather::Mud, Weather::Snow].map(|weather| (case, weather)))
    {
        let board = open(scenario, &Suppose::default().rules(rules).weather(weather));
        for phase in [
            Phase::AxisMovement,
            Phase::SovietReaction,
            Phase::AxisMotorized,
            Phase::SovietMotorized,
            Phase::SovietMovement,
        ] {
            let reaches = board
                .units()
                .into_iter()
                .filter_map(|unit| Some((unit.id.clone(), reach_from(&board, &unit.id, &unit.hex?, phase))));
            assert_eq!(
                by_unit(&board, &Threat::default().phase(phase)),
                reaches.filter(|(_, hexes)| !hexes.is_empty()).collect(),
                "{rules} {weather} {phase}"
            );
        }
    }
}

#[test]
fn a_turns_threat_is_one_phase_after_the_other() {
    let board = open("demo", &Suppose::default());
    for (side, [first, second]) in [
        (Side::Axis, [Phase::AxisMovement, Phase::AxisMotorized]),
        (Side::Soviet, [Phase::SovietMotorized, Phase::SovietMovement]),
    ] {
        let mut request = Threat::default().side(side);
        request.turn = true;
        let threat = by_unit(&board, &request);
        for unit in board.units().into_iter().filter(|unit| unit.side == side) {
            let start = unit.hex.unwrap();
            let mut wanted = reach_from(&board, &unit.id, &start, first);
            let onward = Vec::from_iter(
                wanted
                    .iter()
                    .filter(|_| unit.class.is_ground())
                    .chain([&start])
                    .flat_map(|hex| reach_from(&board, &unit.id, hex, second)),
            );
            wanted.extend(onward);
            wanted.remove(&start);
            assert_eq!(threat[&unit.id], wanted, "{}", unit.id);
        }
    }
}

#[test]
fn each_leg_of_a_route_passes_check_and_none_is_quicker() {
    let board = open("demo", &Suppose::default());
    let mut kinds = BTreeSet::new();
    for (unit, goal) in ["11pz", "16mot", "57inf", "3cav", "10tk", "train"]
        .into_iter()
        .flat_map(|unit| ["0101", "0610", "0903", "1301", "1408"].map(|goal| (unit, goal)))
    {
        let mut request = Route::new(unit, goal);
        request.weather = vec![Weather::Dry, Weather::Mud, Weather::Dry, Weather::Snow];
        let route = board.route(&request).unwrap();
        let mut at = board.unit_info(unit).unwrap().hex.unwrap();
        for leg in &route.legs {
            let mut then = Suppose::default().phase(leg.phase).weather(leg.weather).lingering_mud(leg.lingering_mud);
            then.place.insert(unit.to_owned(), at.clone());
            assert_eq!(
                board
                    .clone()
                    .suppose(&then)
                    .unwrap()
                    .check(&Check::new([unit], &leg.path).kind(leg.kind))
                    .unwrap()
                    .cost,
                Some(leg.cost),
                "{route}"
            );
            assert_eq!(
                (&leg.from, leg.weather, leg.lingering_mud),
                (&at, request.weather[leg.turn.min(4) as usize - 1], leg.turn == 3)
            );
            at.clone_from(leg.path.last().unwrap());
            kinds.insert(leg.kind);
        }
        assert_eq!(route.reachable, at == goal);
        let mut turn = Threat::default().side(board.unit_info(unit).unwrap().side);
        turn.turn = true;
        assert_eq!(route.turns == Some(1), by_unit(&board, &turn)[unit].contains(goal), "{route}");
    }
    assert!(
        [Kind::Regular, Kind::Motorized, Kind::OneHex, Kind::ArmoredTrain].iter().all(|kind| kinds.contains(kind)),
        "{kinds:?}"
    );
}

#[test]
fn every_listed_move_can_be_made_and_unmade() {
    let mut game = open("demo", &Suppose::default()).start().unwrap();
    for board in [&mut open("demo", &Suppose::default()), game.board()] {
        let before = board.to_toml();
        let moves = board.moves(&Reach::default()).unwrap().moves;
        assert!(moves.iter().any(|one| one.kind == Some(Kind::Overrun) && one.units.len() == 2));
        for one in &moves {
            assert!(board.make(one).unwrap().done, "{one:?}");
            assert_eq!(board.unit_info(&one.units[0]).unwrap().hex.as_ref(), one.path.last());
            assert!(board.unmake() && !board.unmake());
        }
        assert_eq!((board.to_toml(), &board.moves(&Reach::default()).unwrap().moves), (before, &moves));
        assert!(board.make(&moves[0]).unwrap().done);
        let again = board.make(&moves[0]).unwrap();
        assert!(!again.done && !again.refusals.is_empty());
    }
    assert!(game.act(&Action::travel(["11pz"], ["0606"])).unwrap().legal, "looking ahead leaves no trace in a game");
    assert_eq!(game.show().units[0].spent.unwrap().to_string(), "0.5");
}

#[test]
fn a_route_keeps_within_the_winter_rail_capacity() {
    let board = open("kiev", &Suppose::default());
    let mut request = Route::new("132inf", "3905");
    let by_rail = [Weather::Mud, Weather::Snow].map(|weather| {
        request.weather = vec![weather];
        board.route(&request).unwrap().legs.iter().any(|leg| leg.kind == Kind::Rail)
    });
    assert_eq!(by_rail, [true, false]);
}

#[test]
fn a_game_starts_without_the_moves_made_to_look_ahead() {
    let mut board = open("demo", &Suppose::default());
    let first = board.moves(&Reach::default()).unwrap().moves.remove(0);
    let before = board.units();
    assert!(board.make(&first).unwrap().done);
    assert_eq!(board.start().unwrap().board().units(), before);
}

#[test]
fn a_route_says_when_the_scenario_ends_first() {
    let text = |last: u32| {
        let mut board = open("demo", &Suppose::default());
        let scenario = board.to_toml().replace("last-turn = 4", &format!("last-turn = {last}"));
        board = Referee::default().read("short", &scenario).unwrap();
        board.route(&Route::new("57inf", "0510")).unwrap().summary
    };
    assert!(text(1).ends_with("too late: the scenario has 1 turn left.") && !text(2).contains("too late"));
}

#[test]
fn every_spelling_of_a_path_looks_ahead_on_one_board() {
    let folder = tempfile::tempdir().unwrap();
    let mut service = ezoc_api::Service::new(Referee::default());
    let mut ask = |request: serde_json::Value| service.answer(&request.to_string()).unwrap();
    let plain = folder.path().join("my.ezoc");
    let winding = folder.path().join("sub/../my.ezoc");
    std::fs::create_dir(folder.path().join("sub")).unwrap();
    ask(serde_json::json!({"request": "new-game", "scenario": "demo", "file": plain}));
    let make =
        |file| serde_json::json!({"request": "make", "scenario": file, "units": ["11pz"], "path": ["0606", "0706"]});
    assert!(ask(make(&plain)).contains(r#""done":true"#));
    assert!(ask(make(&winding)).contains(r#""done":false,"refusals":[{"#));
    assert_eq!(ask(serde_json::json!({"request": "unmake", "scenario": winding})), r#"{"done":true}"#);
}
