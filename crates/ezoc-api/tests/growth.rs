//! Far hexes and fast units get right answers, and a threat that is kept is the one that would be worked out afresh.

mod player;

use ezoc_api::{Action, Board, Code, Kind, Mp, Referee, Route, Side, Threat, Weather, Why};

use player::Player;

/// A clear map of 120 by 120, on which a hex costs 1.
fn plain(top: &str, map: &str, units: &[(&str, &str, &str, &str, u32)]) -> Board {
    let mut text = format!("format = 1\n{top}\n[map]\ncolumns = [1, 120]\nrows = [1, 120]\n{map}\n");
    for (id, side, class, hex, ma) in units {
        text += &format!("[[unit]]\nid = '{id}'\nside = '{side}'\nclass = '{class}'\nhex = '{hex}'\nma = {ma}\n");
    }
    Referee::default().read("plain", &text).unwrap()
}

fn column(number: u32, rows: std::ops::RangeInclusive<u32>) -> Vec<String> {
    rows.map(|row| format!("{number:03}{row:03}")).collect()
}

const WALKER: (&str, &str, &str, &str, u32) = ("a", "axis", "foot", "001001", 5);

#[test]
fn the_cheapest_way_to_a_far_hex_goes_through_the_one_gap() {
    let mut board = plain("", &format!("water = {:?}", column(60, 1..=119)), &[WALKER]);
    let why = board.why(&Why::new(["a"], "120001")).unwrap();
    let hexes = board.distance("001001", "060120").unwrap() + board.distance("060120", "120001").unwrap();
    assert_eq!(why.detour.unwrap().cost, Mp::whole(hexes));
    assert!(why.summary[1].starts_with("The cheapest way"));
    assert_eq!(board.route(&Route::new("a", "120001")).unwrap().turns, Some(hexes.div_ceil(5)));
}

#[test]
fn a_far_way_that_may_not_be_the_cheapest_is_not_called_so() {
    let mut board = plain("", "", &[WALKER, ("b", "axis", "motorized", "001001", 7)]);
    let why = board.why(&Why::new(["a", "b"], "120120")).unwrap();
    assert_eq!(why.refusals[0].code, Code::Allowance);
    assert!(why.summary[1].starts_with("A way that"), "{why}");
}

#[test]
fn a_far_hex_behind_a_line_is_barred_by_that_line() {
    let hexes = column(60, 1..=120);
    let mut units = vec![WALKER];
    units.extend(hexes.iter().step_by(2).map(|hex| (&**hex, "soviet", "foot", &**hex, 4)));
    let mut board = plain("", "", &units);
    let why = board.why(&Why::new(["a"], "120120")).unwrap();
    assert_eq!(why.refusals[0].code, Code::ZocStop, "{why}");
    assert_eq!(why.path.last().unwrap(), "120120");
    assert!(why.detour.is_none());
}

#[test]
fn a_route_goes_back_to_a_river_once_it_has_frozen() {
    let sides: Vec<_> = (1..=120)
        .flat_map(|row| [row, row + 1].map(|next| format!("003{row:03}/004{next:03}")))
        .filter(|side| !side.ends_with("121"))
        .collect();
    let board = plain("", &format!("lake-side = {sides:?}"), &[WALKER]);
    let mut request = Route::new("a", "005001");
    request.weather = [vec![Weather::Dry; 8], vec![Weather::Snow]].concat();
    let route = board.route(&request).unwrap();
    assert_eq!(route.turns, Some(9), "{route}");
}

#[test]
fn a_route_that_outlasts_the_search_is_not_called_impossible() {
    let unit = "unit = [{ id = 'a', side = 'axis', class = 'foot', hex = '001001', ma = 1 }]";
    let text = format!("format = 1\nmap = {{ columns = [1, 1], rows = [1, 300] }}\n{unit}");
    let board = Referee::default().read("strip", &text).unwrap();
    assert_eq!(board.route(&Route::new("a", "001201")).unwrap().turns, Some(200));
    let route = board.route(&Route::new("a", "001202")).unwrap();
    assert!(!route.reachable && route.summary.contains("in 200 turns"), "{route}");
}

#[test]
fn the_fastest_unit_threatens_the_whole_map_under_any_rules() {
    for rules in ["", "rules.readings.friends-cancel-zones = true"] {
        let board = plain(rules, "", &[("a", "axis", "motorized", "060060", 999)]);
        let mut request = Threat::default();
        request.turn = true;
        assert_eq!(board.threat(&request).unwrap().hexes.len(), 120 * 120 - 1);
    }
}

#[test]
fn a_hexs_threat_is_the_same_where_the_paths_are_too_many_to_keep() {
    let ids = Vec::from_iter((0..150).map(|number| format!("u{number}")));
    let units = Vec::from_iter(ids.iter().map(|id| (id.as_str(), "axis", "motorized", "060060", 999)));
    let request = Threat::default().hex("003117");
    let alone = plain("", "", &units[..1]).threat(&request).unwrap().approaches;
    let crowd = plain("", "", &units).threat(&request).unwrap().approaches;
    assert_eq!([alone.len(), crowd.len()], [1, 150]);
    assert!(crowd.iter().all(|way| way.path == alone[0].path && way.cost == alone[0].cost));
}

#[test]
fn a_stack_overruns_as_far_as_its_two_phases_take_it() {
    let mut request = Threat::default().side(Side::Axis);
    request.turn = true;
    let mut farthest = 0;
    for row in 2..=30 {
        let target = format!("001{row:03}");
        let road = format!("motorway = {:?}", column(1, 1..=30));
        let units = [("a", "axis", "motorized", "001001", 6), ("b", "soviet", "foot", &target, 4)];
        let ways = plain("", &road, &units).threat(&request.clone().hex(&target)).unwrap().approaches;
        if ways.iter().any(|way| way.kind == Kind::Overrun) {
            farthest = row;
        }
    }
    // Eighteen hexes by a strategic move, then two on the motorized half of its MA.
    assert_eq!(farthest, 1 + 18 + 2);
}

#[test]
fn a_stack_overruns_at_any_distance_where_a_house_rule_makes_steps_free() {
    let units = [("a", "axis", "motorized", "001001", 4), ("b", "soviet", "foot", "100100", 4)];
    let board = plain("rules.terrain.clear.all = 0", "", &units);
    let ways = board.threat(&Threat::default().hex("100100")).unwrap().approaches;
    assert_eq!(Vec::from_iter(ways.iter().map(|way| way.kind)), [Kind::Overrun]);
}

#[test]
fn a_route_into_a_zone_weighs_every_hex_that_its_first_move_can_end_in() {
    let board = Referee::default().open("kiev").unwrap();
    let mut request = Threat::default().side(Side::Axis);
    request.turn = true;
    let mut compared = 0;
    for hex in &board.zoc(Side::Soviet).hexes {
        let ways = board.threat(&request.clone().hex(hex)).unwrap().approaches;
        for way in ways.iter().filter(|way| way.kind != Kind::Overrun && way.before.is_some()) {
            let route = board.route(&Route::new(&way.units[0], hex)).unwrap();
            let last = route.legs.last().unwrap();
            assert_eq!((route.turns, &last.from, last.cost), (Some(1), &way.from, way.cost), "{way:?}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

fn threats() -> Vec<Threat> {
    let mut requests = Vec::new();
    for side in [Side::Axis, Side::Soviet] {
        let mut over_a_turn = Threat::default().side(side);
        over_a_turn.turn = true;
        requests.extend([Threat::default().side(side), over_a_turn]);
    }
    requests
}

/// Asks for other kinds of move, so that nothing is kept.
fn afresh(board: &Board, request: &Threat) -> ezoc_api::ThreatReply {
    let board = board.clone();
    let mut other = request.clone();
    other.kinds = vec![Kind::Flotilla];
    board.threat(&other).unwrap();
    board.threat(request).unwrap()
}

#[test]
fn a_threat_that_is_kept_through_a_game_is_right_at_every_action() {
    const ACTIONS: usize = 120;
    let house_rules = "[rules]\nextends = 'second-edition'\nreadings.friends-cancel-zones = true\n";
    let kiev = Referee::default().open("kiev").unwrap().to_toml().replace("rules = \"chart\"\n", "");
    let crippled = kiev.replace("traits = [\"hq\"", "status = [\"non-op\"]\ntraits = [\"hq\"");
    assert_ne!(crippled, kiev);
    for (seed, request) in (0..).zip(threats()) {
        for scenario in [kiev.clone(), crippled.clone() + house_rules] {
            let mut game = Referee::default().read("kiev", &scenario).unwrap().start().unwrap();
            let mut player = Player::new(seed);
            for _ in 0..ACTIONS {
                let now = game.show();
                let action = if player.below(10) == 0 { Action::undo() } else { player.choose(&mut game, &now).0 };
                game.act(&action).unwrap();
                let kept = game.board().threat(&request).unwrap();
                assert!(kept == afresh(game.board(), &request), "after {action:?}");

                let hex = player.pick(kept.hexes.keys()).cloned().unwrap_or("4017".to_owned());
                let one = game.board().threat(&request.clone().hex(&hex)).unwrap();
                let movers = one.approaches.iter().filter(|way| way.kind != Kind::Overrun).map(|way| &*way.units[0]);
                assert!(movers.eq(kept.hexes.get(&hex).into_iter().flat_map(|own| own.units())), "{hex}");
                assert!(one == afresh(game.board(), &request.clone().hex(&hex)), "{hex} after {action:?}");
            }
            assert!(player.kinds.len() > 2);
        }
    }
}

#[test]
fn a_threat_follows_a_move_that_is_made_and_unmade_to_look_ahead() {
    let mut board = Referee::default().open("kiev").unwrap();
    let request = Threat::default().side(Side::Axis);
    let before = board.threat(&request).unwrap();
    for chosen in board.moves(&ezoc_api::Reach::default()).unwrap().moves.into_iter().step_by(997) {
        assert!(board.make(&chosen).unwrap().done);
        assert!(board.threat(&request).unwrap() == afresh(&board, &request), "{chosen:?}");
        board.unmake();
        assert!(board.threat(&request).unwrap() == before);
    }
}
