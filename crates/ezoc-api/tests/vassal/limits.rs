//! Modules and logs at ezoc's limits, and just past them.

use ezoc_api::Referee;
use ezoc_api::vassal::{Audit, SetUp};
use ezoc_vassal::write::archive;

use crate::files::demo;
use crate::forge::{lay, write_game, write_module};

#[test]
fn an_endless_chat_line_is_cut_short_and_an_endless_piece_is_refused() {
    let (table, units) = demo();
    let endless = "la ".repeat(2 << 20);
    let mut log = table.log(units);
    log.chat(&format!("<Axis> - {endless}"));
    let digest = table.module.digest(log.save(), None).unwrap();
    assert!(digest.happenings[0].text.contains("la la") && digest.to_string().len() < 5_000);
    log.steps.push(vec![format!("+/x/piece;;;;{endless}/Main;0;0")]);
    let error = table.module.digest(log.save(), None).unwrap_err().to_string();
    assert!(error.contains("4 MB in one piece"), "{error}");
}

#[test]
fn a_map_of_too_many_boards_is_refused() {
    let (table, units) = demo();
    let digest = |count: usize| {
        let mut log = table.log(units.clone());
        let picks: String = (0..count).map(|column| format!("\tb\t{column}\t0")).collect();
        log.steps.push(vec![format!("OtherBoardPicker{picks}")]);
        table.module.digest(log.save(), None).map_err(|error| error.to_string())
    };
    assert!(digest(256).is_ok());
    assert!(digest(257).unwrap_err().contains("256 boards"));
}

#[test]
fn a_map_just_past_the_limit_of_hexes_is_refused() {
    let desk = tempfile::tempdir().unwrap();
    let board = "<Board name='b' width='5100' height='5100'><HexGrid dx='10' dy='10' x0='0' y0='0'/></Board>";
    write_module(&desk.path().join("m.vmod"), &format!("<Map mapName='Main'><BoardPicker>{board}</BoardPicker></Map>"));
    let mut module = Referee::default().within(desk.path()).unwrap().module("m.vmod").unwrap();
    let error = module.set_up(&SetUp::default()).unwrap_err().to_string().replace(',', "");
    assert!(error.contains("250000 hexes"), "{error}");
}

#[test]
fn an_extension_past_the_limit_is_named() {
    let desk = tempfile::tempdir().unwrap();
    write_module(&desk.path().join("m.vmod"), "");
    std::fs::create_dir(desk.path().join("m_ext")).unwrap();
    let extension = archive(&[("buildFile", b"<ModuleExtension/>")]).unwrap();
    for number in 100..=300 {
        std::fs::write(desk.path().join(format!("m_ext/{number}.vmdx")), &extension).unwrap();
    }
    let module = Referee::default().within(desk.path()).unwrap().module("m.vmod").unwrap();
    write_game(&desk.path().join("start.vsav"), &[], &[]);
    let warnings = Vec::from_iter(module.positions("start.vsav").unwrap().warnings.iter().map(ToString::to_string));
    assert!(warnings.iter().any(|text| text.contains("300.vmdx") && text.contains("left out")), "{warnings:?}");
}

#[test]
fn set_ups_and_trackers_past_their_limits_are_not_left_out_in_silence() {
    let set_up = "<PredefinedSetup name='Start' file='buildFile.xml' useFile='true'/>";
    for (element, most, what) in [(set_up, 200, "set-ups"), ("<TurnTracker/>", 16, "turn trackers")] {
        let warnings = |count: usize| {
            let desk = tempfile::tempdir().unwrap();
            write_module(&desk.path().join("m.vmod"), &element.repeat(count));
            write_game(&desk.path().join("start.vsav"), &[], &[]);
            let module = Referee::default().within(desk.path()).unwrap().module("m.vmod").unwrap();
            String::from_iter(module.positions("start.vsav").unwrap().warnings.iter().map(ToString::to_string))
        };
        assert_eq!(warnings(most), "");
        let past = warnings(most + 1);
        assert!(past.contains("m.vmod") && past.contains(&format!("the first {most} {what}")), "{past}");
    }
}

#[test]
fn counters_past_the_limit_of_rows_are_not_left_out_in_silence() {
    let set_up = |count: usize| {
        let desk = tempfile::tempdir().unwrap();
        let board = "<Board name='b' width='200' height='200'><HexGrid dx='52' dy='60' x0='0' y0='0'/></Board>";
        let mut body = format!("<Map mapName='Main'><BoardPicker>{board}</BoardPicker></Map>");
        for number in 0..count {
            body += &format!("<PieceSlot>+/null/piece;;;;Ge {number} Inf 1-1-5/null;0;0</PieceSlot>");
        }
        write_module(&desk.path().join("m.vmod"), &body);
        let mut module = Referee::default().within(desk.path()).unwrap().module("m.vmod").unwrap();
        let reply = module.set_up(&SetUp::default()).unwrap();
        let is_warned = reply.warnings.iter().any(|warning| warning.to_string().contains("rows of counters at most"));
        (reply.rows, is_warned)
    };
    assert_eq!(set_up(50_000), (50_000, false));
    assert_eq!(set_up(50_001), (50_000, true));
}

#[test]
fn a_log_of_too_many_units_is_refused_by_its_name() {
    let (table, _) = demo();
    table.write("counters.csv", &(table.read("counters.csv") + "\nRifles,,,unit,soviet,infantry,1,1,4,1"));
    let mut log = table.log(Vec::new());
    for number in 0..=50_000 {
        log.position.push(lay("Rifles", "0203").replacen("Rifles0203", &number.to_string(), 1));
    }
    let error = table.module.audit(log.save(), &Audit::default()).unwrap_err().to_string().replace(',', "");
    assert!(error.contains("turn.vlog") && error.contains("50000 units"), "{error}");
}
