//! Slips planted in logs of the `demo` scenario, and what the audit makes of them.

use ezoc_api::vassal::{Audit, AuditReply, Verdict};
use ezoc_api::{Kind, Phase, Reach, Referee, Side, Status, Suppose, Weather};

use crate::forge::{Log, Table, lay, pixel};

/// Orders apart by `;`: `11pz,16mot 0606 0706` drags a stack twice, `@axis-movement` and `@mud` tell the audit
/// so, `57inf=0505` starts a unit elsewhere, `57inf!` out of supply, and `<me> - …` or `*** …` is chat.
fn stage<'a>(table: &'a Table, orders: &str) -> (Log<'a>, Audit) {
    let mut units = Referee::default().open("demo").unwrap().units();
    let orders: Vec<_> = orders.split(';').map(str::trim).collect();
    for unit in &mut units {
        unit.hex = orders
            .iter()
            .find_map(|order| order.strip_prefix(&format!("{}=", unit.id)))
            .map(str::to_owned)
            .or(unit.hex.take());
        unit.status.extend(orders.contains(&&*format!("{}!", unit.id)).then_some(Status::OutOfSupply));
    }
    let mut log = table.log(units);
    let mut known = Audit::default();
    for order in orders {
        let step = log.steps.len() + 1;
        let word = serde_json::Value::from(order.trim_start_matches('@'));
        match order.split_once(' ') {
            Some(_) if order.starts_with(['<', '*']) => log.chat(order),
            Some((ids, hexes)) => hexes.split(' ').for_each(|hex| log.drag(&ids.split(',').collect::<Vec<_>>(), hex)),
            None if order.starts_with('@') => {
                known.phases.extend(serde_json::from_value(word.clone()).map(|phase| (step, phase)));
                known.weather.extend(serde_json::from_value(word).map(|weather| (step, weather)));
            }
            None => {}
        }
    }
    (log, known)
}

fn audit(table: &Table, orders: &str) -> AuditReply {
    let (log, known) = stage(table, orders);
    log.audit(&known)
}

fn demo() -> Table {
    Table::new(&Referee::default().open("demo").unwrap())
}

/// The worst verdict is `verdict`, for this unit, with `why` among its reasons or causes.
#[track_caller]
fn expect(reply: &AuditReply, unit: &str, verdict: Verdict, why: &str) {
    let worst = reply.moves.iter().min_by_key(|ruled| ruled.verdict).unwrap();
    let mut reasons = worst
        .refusals
        .iter()
        .map(|refusal| refusal.reason.clone())
        .chain(worst.causes.clone())
        .chain(worst.kind.map(|kind| kind.to_string()));
    assert!(
        worst.unit == unit && worst.verdict == verdict && reasons.any(|reason| reason == why),
        "not {unit}, {verdict}, {why}:\n{reply}"
    );
}

#[test]
fn a_planted_slip_of_each_kind_is_found() {
    let table = demo();
    let slips = [
        ("@dry; @axis-movement; 57inf 0210; 14pz 0603", "57inf", "too-few-mp"),
        ("@dry; @axis-movement; 57inf!; 57inf 0207", "57inf", "too-few-mp"),
        ("@dry; @axis-movement; 11pz 0606 0706 0707 0807 0907; 57inf 0204", "11pz", "zone-stop"),
        ("@dry; @axis-movement; 57inf 0204; 1geb 0809", "1geb", "enemy-occupied"),
        ("@dry; @axis-movement; 815art 0205", "815art", "road-bound"),
        ("@dry; @axis-movement; 57inf 0204; 3cav 1009; 57inf 0205", "3cav", "other-side"),
        ("@dry; @axis-motorized; 11pz 0502", "11pz", "too-few-mp"),
        ("@dry; @axis-motorized; 57inf 0204", "57inf", "no-share"),
        ("@snow; @axis-motorized; 11pz 0505", "11pz", "weather"),
        ("@dry; @soviet-reaction; 10tk=1304; 10tk 1305", "10tk", "far-from-attack"),
        ("@dry; @soviet-reaction; 10tk 0905; 3cav 1009", "3cav", "no-share"),
        ("@mud; @axis-movement; 14pz=0802; 62rd=0803; 10tk=0602; 45rd=0801; 14pz 0902", "14pz", "zone-to-zone"),
        ("@dry; @soviet-movement; 5hq=1110; 5hq 1210 1209", "5hq", "one-hex-only"),
        ("@mud; @axis-movement; 11pz,16mot 0806; *** d10 = 9 ***; 45rd 1007; 57inf 0204", "11pz", "weather"),
        (
            "@dry; @axis-movement; 16mot 0706; *** d10 = 9 ***; 45rd 1007; 16mot 0806; @axis-combat; <me> - none",
            "16mot",
            "too-weak",
        ),
        ("@dry; @axis-movement; 11pz,16mot 0806; *** d10 = 9 ***; 45rd 1007; 11pz 0101", "11pz", "too-few-mp"),
        (
            "@dry; @axis-movement; 57inf=0106; 57inf 0206 0306 0406 0506 0505 0504 0604 0703; 815art 0106",
            "57inf",
            "too-few-mp",
        ),
        ("@dry; @soviet-movement; 3cav=1403; 3cav 0503", "3cav", "too-few-mp"),
        ("@dry; @soviet-movement; train 1304", "train", "no-rail"),
        ("@dry; @soviet-motorized; train 1203; @soviet-movement; train 1103", "train", "moved-this-turn"),
        ("@snow; @soviet-movement; boats 1207", "boats", "weather"),
        ("@dry; @soviet-motorized; 62rd=1105; 45rd 0906; 87rd 0909; 62rd 1104", "62rd", "no-command"),
        ("@dry; @soviet-motorized; 45rd 0906; @soviet-movement; 45rd 1006", "45rd", "no-share"),
        // With no word from the player.
        ("57inf 0410; 815art 0306; 1geb 0608", "57inf", "too-few-mp"),
        (
            "<me> - weather: mud; <me> - Axis movement; 57inf 0208; <me> - Axis motorized phase; 11pz 0505",
            "57inf",
            "too-few-mp",
        ),
    ];
    for (orders, unit, why) in slips {
        expect(&audit(&table, orders), unit, Verdict::Illegal, why);
    }
}

#[test]
fn legal_moves_are_told_apart() {
    let table = demo();
    let moves = [
        ("57inf 0204 0205", "57inf", Verdict::Legal, "regular"),
        ("57inf 0207", "57inf", Verdict::LegalByRoute, "regular"),
        ("57inf 0210 0204", "57inf", Verdict::LegalByRoute, "regular"),
        ("@axis-movement; 14pz 0804", "14pz", Verdict::Legal, "infiltration"),
        ("@soviet-reaction; 10tk 0903 0803", "10tk", Verdict::Legal, "reaction"),
        ("@dry; @axis-movement; 11pz,16mot 0806", "11pz", Verdict::LegalByRoute, "overrun"),
        ("11pz,16mot 0806; *** d10 = 9 ***; 45rd 1007; 11pz 0906; 57inf 0204", "45rd", Verdict::NotJudged, "retreat"),
        (
            "57inf 0204; *** d10 = 2 ***; 87rd 1009; 1geb 0809; *** d10 = 5 ***; 62rd 1003; 14pz 0803",
            "87rd",
            Verdict::NotJudged,
            "combat",
        ),
        ("<me> - air transport; 57inf 1401", "57inf", Verdict::NotJudged, "transport"),
    ];
    for (orders, unit, verdict, why) in moves {
        expect(&audit(&table, orders), unit, verdict, why);
    }
}

#[test]
fn phases_are_proposed_from_who_moves() {
    let reply = audit(
        &demo(),
        "87rd=0110; 11pz 0501; 16mot 0401; 57inf 0204; 815art 0306; 11pz 0301; 16mot 0201; 10tk 1403; 87rd 0210; 62rd 1103; 45rd 1006; 10tk 1402",
    );
    let phases: Vec<_> = reply.phases.iter().map(|phase| format!("{} {}", phase.steps[0], phase.phase)).collect();
    assert_eq!(phases, ["1 axis-movement", "5 axis-motorized", "7 soviet-motorized", "8 soviet-movement"], "{reply}");
}

#[test]
fn a_guess_accuses_nobody() {
    let doubts = [
        ("counters.csv", "axis,foot,7,8,5", "axis,foot,7,8,5?", "57inf 0210", "57inf", Verdict::Doubtful, "guess"),
        ("counters.csv", "axis,foot,7,8,5", "axis,foot,7,8,", "57inf 0204", "57inf", Verdict::NotJudged, "missing"),
        (
            "counters.csv",
            "soviet,foot,2,2,4",
            "soviet?,foot,2,2,4",
            "57inf=0706; 57inf 0806",
            "57inf",
            Verdict::Doubtful,
            "others",
        ),
        ("terrain.csv", "woods,,1,", "woods,,1*,", "57inf=0304; 57inf 0309", "57inf", Verdict::Doubtful, "stand-in"),
        (
            "setup.toml",
            "\nhill = ",
            "\nunlisted = 'unpainted'\nclear = [0203, 0210]\nhill = ",
            "57inf 0210",
            "57inf",
            Verdict::NotJudged,
            "unpainted",
        ),
        // A guess that changes nothing is no excuse.
        (
            "counters.csv",
            "axis,foot,6,7,5",
            "axis,foot,6,7,5?",
            "1geb 0809",
            "1geb",
            Verdict::Illegal,
            "enemy-occupied",
        ),
    ];
    for (file, sure, unsure, orders, unit, verdict, why) in doubts {
        let table = demo();
        let orders = format!("@dry; @axis-movement; {orders}; @axis-motorized; 11pz 0505");
        assert_eq!(audit(&table, &orders).legal, why == "missing", "{orders}");
        table.write(file, &table.read(file).replace(sure, unsure));
        expect(&audit(&table, &orders), unit, verdict, why);
    }
    let table = demo();
    expect(
        &audit(&table, "57inf=0401; @axis-movement; 57inf 0501 0601 0602 0603 0604"),
        "57inf",
        Verdict::LegalByRoute,
        "regular",
    );
    expect(&audit(&table, "@soviet-movement; 3cav=1110; 3cav 1210 1209"), "3cav", Verdict::Doubtful, "weather");
    assert!(audit(&table, "57inf 0207; 3cav 1109; 57inf 0202").legal, "the enemy's turn may lie between");
    assert_eq!(audit(&table, "11pz 0501 0201").phases.len(), 2);
    let (log, mut known) = stage(&table, "@dry; 57inf 0204; 11pz 0502 0202 0101");
    known.phases.clear();
    assert!(log.audit(&known).legal);
}

#[test]
fn a_marker_in_the_hex_binds_only_a_unit_that_is_surely_under_it() {
    let table = demo();
    table.write("counters.csv", &(table.read("counters.csv") + "\nOOS,,oos.png,out-of-supply"));
    for (hex, orders, unit, verdict, why) in [
        ("0203", "57inf 0207", "57inf", Verdict::Illegal, "too-few-mp"),
        ("0506", "11pz 0101", "11pz", Verdict::Doubtful, "marker"),
    ] {
        let (mut log, known) = stage(&table, &format!("@dry; @axis-movement; {orders}"));
        let [x, y] = pixel(hex);
        log.position.push(format!("+/m/piece;;;oos.png;OOS/Main;{x};{y}"));
        expect(&log.audit(&known), unit, verdict, why);
    }
}

#[test]
fn a_house_rule_that_stops_the_victors_binds_the_audit_as_it_does_a_game() {
    let table = demo();
    let orders = "@dry; @axis-movement; 11pz,16mot 0806; 45rd 1007; 11pz 0906; 57inf 0204";
    assert!(audit(&table, orders).moves.iter().all(|ruled| ruled.verdict != Verdict::Illegal));
    table.write("rules.toml", &(table.read("rules.toml") + "chart.overrun.stop = 'Y'\n"));
    expect(&audit(&table, orders), "11pz", Verdict::Illegal, "already-moved");
}

#[test]
fn a_retreat_into_the_sea_or_through_a_zone_gets_a_remark_and_no_verdict() {
    let table = demo();
    let remarks = |orders: &str| {
        let reply = audit(&table, &format!("@dry; @axis-combat; *** d10 = 2 ***; {orders}"));
        expect(&reply, "87rd", Verdict::NotJudged, "combat");
        reply.moves[0].remarks[1..].join(" ")
    };
    assert!(remarks("87rd=1309; 1geb=1308; 87rd 1310").contains("1310 is closed to 87rd"));
    assert!(remarks("87rd=0102; 1geb=0101; 87rd 0202").contains("enemy zone in 0202"));
    assert_eq!(remarks("87rd=0102; 1geb=0101; 57inf=0110; 87rd 0103"), "");
}

#[test]
fn the_markers_of_a_campaign_bind_a_move() {
    let table = demo();
    table.write("counters.csv", &(table.read("counters.csv") + "\nBelt,,,fortified-belt\nGarrison,,,garrison"));
    let with = |marker: &str, hex: &str, orders: &str| {
        let (mut log, known) = stage(&table, orders);
        log.position.push(lay(marker, hex));
        log.audit(&known)
    };
    let by_train = "@dry; @soviet-movement; train 1103";
    assert!(audit(&table, by_train).legal);
    expect(&with("Cut", "1203", by_train), "train", Verdict::Illegal, "track-cut");
    let overrun = "@dry; @axis-movement; 11pz,16mot 0806; *** d10 = 9 ***; 45rd 1007";
    expect(&with("Belt", "0806", overrun), "11pz", Verdict::Illegal, "overrun-into");
    expect(&with("Garrison", "1004", "@dry; @soviet-movement; 10tk 1104"), "10tk", Verdict::Illegal, "pinned");
    // In an enemy zone it has been released, whatever the marker says.
    expect(&with("Garrison", "0809", "@dry; @soviet-movement; 87rd 0909"), "87rd", Verdict::Doubtful, "marker");
}

#[test]
fn an_illegal_move_names_the_edition_that_would_allow_it() {
    let reply = audit(&demo(), "@dry; @axis-movement; 815art=1203; train=1403; 815art 1204");
    expect(&reply, "815art", Verdict::Illegal, "road-bound");
    assert!(reply.to_string().contains("Allowed under another rule set: second-edition."), "{reply}");
}

#[test]
fn a_move_that_only_a_guessed_turn_cuts_in_two_is_not_accused() {
    let mut board =
        Referee::default().open("kiev").unwrap().suppose(&Suppose::default().phase(Phase::SovietMovement)).unwrap();
    let table = Table::new(&board);
    let mut ways = Vec::new();
    for unit in board.units().into_iter().filter(|unit| unit.side == Side::Soviet && unit.hex.is_some()) {
        let reach = board.reach(&Reach::new([&unit.id]).kind(Kind::Regular)).unwrap();
        ways.extend(reach.hexes.into_values().find(|way| way.path.len() == 2).map(|way| (unit.id, way.path)));
    }
    // So many units stop and go on later that it looks like two turns.
    let mut log = table.log(board.units());
    for leg in 0..2 {
        for (id, path) in &ways {
            log.drag(&[id], &path[leg]);
        }
    }
    log.drag(&[&ways[ways.len() - 1].0], "0101");
    let mut known = Audit::default();
    known.phases.insert(1, Phase::SovietMovement);
    known.weather.insert(1, Weather::Dry);
    let reply = log.audit(&known);
    assert_eq!(reply.phases.len(), 2, "{reply}");
    expect(&reply, &ways[ways.len() - 1].0, Verdict::Doubtful, "phase");
    known.confirm = true;
    assert!(!log.audit(&known).legal);
}

#[test]
fn a_unit_that_is_taken_off_an_enemy_hex_in_a_later_phase_is_not_accused() {
    let reply = audit(&demo(), "@dry; @soviet-motorized; 10tk=0704; 10tk 0703; 5hq 1105; @soviet-movement; 10tk 0804");
    let back = reply.moves.iter().find(|ruled| ruled.from.as_deref() == Some("0703")).unwrap();
    assert_eq!(back.verdict, Verdict::NotJudged, "{reply}");
}

#[test]
fn the_drags_of_a_unit_before_its_elimination_and_after_its_return_are_not_one_move() {
    let table = demo();
    let (mut log, known) = stage(&table, "@dry; @axis-movement; 57inf 0204");
    let mut unit = log.units["57inf"].clone();
    for hex in [None, Some("0110".to_owned())] {
        unit.hex = hex;
        log.follow(&unit);
    }
    log.drag(&["57inf"], "0210");
    let reply = log.audit(&known);
    assert!(reply.legal && reply.moves.iter().any(|ruled| ruled.causes == ["placed"]), "{reply}");
}

#[test]
fn losses_taken_before_the_stack_is_dragged_in_do_not_spoil_its_overrun() {
    let table = demo();
    let overrun = |mover: &str, loss: &dyn Fn(&mut Log<'_>)| {
        let (mut log, mut known) = stage(&table, "@dry; 11pz=0706; 16mot=0706; @axis-movement; *** d10 = 9 ***");
        loss(&mut log);
        log.drag(&["45rd"], "1007");
        log.drag(&[mover], "0806");
        known.confirm = true;
        log.audit(&known)
    };
    let flipped = overrun("11pz", &|log| {
        let mut unit = log.units["11pz"].clone();
        unit.steps -= 1;
        log.follow(&unit);
    });
    assert!(flipped.legal && flipped.moves.iter().any(|ruled| ruled.kind == Some(Kind::Overrun)), "{flipped}");
    let removed = overrun("16mot", &|log| log.steps.push(vec!["-/11pz".to_owned()]));
    expect(&removed, "16mot", Verdict::Doubtful, "guess");
    expect(&overrun("16mot", &|_| ()), "16mot", Verdict::Illegal, "too-weak");
}
