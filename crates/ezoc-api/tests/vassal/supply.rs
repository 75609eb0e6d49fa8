//! Supply markers against supply lines, as advice.

use ezoc_api::vassal::{Audit, SupplyCheck};
use serde_json::json;

use crate::forge::layer;
use crate::plain::{Piece, Plain, drag};

fn game() -> (Plain, Vec<String>) {
    let plain = Plain::set_up(
        "",
        "Inf,,,unit,axis,foot,5,5,5\nSov,,,unit,soviet,foot,2,2,4\n*,Supply #1,oos.png,out-of-supply",
    );
    let unit = |id, level: &str, hex: &str| Piece::new(id, "Inf").with(&layer("Supply", "oos.png"), level).at(hex);
    let position = vec![
        unit("near", "-1", "0203"),
        unit("stale", "1", "0303"),
        unit("far", "-1", "1210"),
        unit("marked", "1", "1510"),
        Piece::new("s", "Sov").at("1802"),
    ];
    plain.log(&position, &[]);
    (plain, position)
}

fn mark_source(plain: &Plain) {
    plain.ask("vassal-answers", json!({ "marks": [{ "marker": "axis-source", "hex": "0101" }] }));
}

fn slips(check: &SupplyCheck) -> Vec<(&str, bool)> {
    check.slips.iter().map(|slip| (slip.hex.as_str(), slip.missing)).collect()
}

#[test]
fn a_save_lists_the_markers_that_are_missing_or_should_be_gone() {
    let (plain, _) = game();
    let unchecked = plain.module().audit("t.vlog", &Audit::default()).unwrap().supply.remove(0);
    assert!(unchecked.slips.is_empty() && unchecked.remarks[0].contains("no supply source"));
    mark_source(&plain);
    let reply = plain.module().audit("t.vlog", &Audit::default().html("audit.html")).unwrap();
    assert_eq!(slips(&reply.supply[0]), [("0303", false), ("1210", true)]);
    assert_eq!(reply.supply[0].slips[0].supply.line.as_ref().unwrap()[0].last().unwrap(), "0101");
    assert!(reply.legal && reply.to_string().contains("should be gone") && plain.read("audit.html").contains("<svg"));
    assert_eq!(plain.referee.open("t.vlog").unwrap().supply().markers.unwrap().slips, reply.supply[0].slips);
}

#[test]
fn a_log_is_checked_at_each_new_turn_once_its_markers_are_set() {
    let (plain, position) = game();
    mark_source(&plain);
    let clear = Piece::new("stale", "Inf").with("", "-1").change();
    let say = |side: &str| format!("CHAT<me> - {side} movement phase");
    plain.log(
        &position,
        &[
            say("Axis"),
            drag("near", "0204"),
            say("Soviet"),
            drag("s", "1803"),
            say("Axis"),
            clear,
            drag("near", "0205"),
        ],
    );
    let reply = plain.module().audit("t.vlog", &Audit::default()).unwrap();
    let checks = Vec::from_iter(reply.supply.iter().map(|check| (check.step, slips(check))));
    assert_eq!(checks, [(Some(1), vec![("0303", false), ("1210", true)]), (Some(6), vec![("1210", true)])]);
    assert!(reply.legal);
}
