//! What a piece shows: layers that follow properties, labels, and the row that it goes by.

use ezoc_api::vassal::{SetUp, Verdict};
use ezoc_api::{Basis, Reach};

use crate::plain::{GRID, Piece, Plain, drag, map};

const ROWS: &str = "Inf,,,unit,axis,foot,5,5,5\n*,Supply #2,oos.png,out-of-supply\n*,Tag #1,oos.png,out-of-supply\nInf,Step #2,r.png,unit,,,2,2,3";

/// A layer of two levels, of which the first shows nothing.
fn following(name: &str, image: &str, source: &str) -> String {
    format!("emb2;{},{image};;true;{name};;;true;{source};0", ";".repeat(15))
}

fn label() -> Piece {
    Piece::new("1", "Inf").with("label;;;10", "$stats$")
}

/// A move of five hexes, which a unit of MA 5 cannot make out of supply.
fn verdict(plain: &Plain, piece: &Piece, more: &[&str], steps: &[&str]) -> Verdict {
    let position = Vec::from_iter([piece.at("0202")].into_iter().chain(more.iter().map(|&command| command.to_owned())));
    let steps = Vec::from_iter(steps.iter().map(|&step| step.to_owned()).chain([drag("1", "0207")]));
    plain.ruled(&position, &steps).verdict
}

#[test]
fn a_layer_shows_the_level_of_its_property_and_not_the_one_stored() {
    let plain = Plain::set_up("", ROWS);
    for source in ["Out", "$Out$", "{Out}", "{Out == 1 ? 1 : 0}", "Level", "{GetProperty(\"Level\") * 1}"] {
        for (value, stored, expected) in [("0", "2", Verdict::LegalByRoute), ("1", "1", Verdict::Illegal)] {
            let piece = Piece::new("1", "Inf").with(&following("Supply", "oos.png", source), stored);
            let piece = piece.with("calcProp;Level;{Out};", "").with("PROP;Out", value);
            assert_eq!(verdict(&plain, &piece, &[], &[]), expected, "{source} = {value}");
        }
    }
}

#[test]
fn a_layer_follows_the_nearest_global_property_as_it_changes() {
    let plain = Plain::set_up("", ROWS);
    let piece = Piece::new("1", "Inf").with(&following("Supply", "oos.png", "Cut"), "1");
    let cut = "GlobalProperty\t;Cut;1;Module";
    assert_eq!(verdict(&plain, &piece, &[cut], &[]), Verdict::Illegal);
    assert_eq!(verdict(&plain, &piece, &[cut], &["MutableProperty\tCut\t1\t0\tModule"]), Verdict::LegalByRoute);
    assert_eq!(verdict(&plain, &piece, &[cut, "GlobalProperty\t;Cut;0;Main"], &[]), Verdict::LegalByRoute);
    assert_eq!(verdict(&plain, &piece, &[cut, "GlobalProperty\t;Cut;0;Other"], &[]), Verdict::Illegal);
    assert_eq!(verdict(&plain, &piece, &[], &[]), Verdict::LegalByRoute, "an empty value is the first level");
}

#[test]
fn a_layer_is_hidden_without_its_property() {
    let plain = Plain::set_up("", ROWS);
    for (value, truth, expected) in
        [("false", "true", Verdict::LegalByRoute), ("2", "true", Verdict::Illegal), ("", "false", Verdict::Illegal)]
    {
        let tag = format!("emb2;{}oos.png;;true;Tag{}Out;{truth}", ";".repeat(15), ";".repeat(13));
        let piece = Piece::new("1", "Inf").with(&tag, "1").with("PROP;Out", value);
        assert_eq!(verdict(&plain, &piece, &[], &[]), expected, "{value}");
    }
}

#[test]
fn a_level_that_cannot_be_worked_out_is_a_guess() {
    let plain = Plain::set_up("", ROWS);
    for source in ["{SumStack(\"x\")}", "Selected", "Loop"] {
        for (name, image) in [("Supply", "oos.png"), ("Step", "r.png")] {
            let piece = Piece::new("1", "Inf")
                .with(&following(name, image, source), "2")
                .with("calcProp;Loop;{Loop + Loop};", "");
            assert_eq!(verdict(&plain, &piece, &[], &[]), Verdict::Doubtful, "{name} by {source}");
        }
    }
}

#[test]
fn an_enemy_may_bear_a_marker_that_cannot_be_worked_out() {
    let plain = Plain::set_up("", &format!("{ROWS}\nSov,,,unit,soviet,foot,2,2,4\n*,Hit #2,hit.png,overrun"));
    for (source, expected) in [("{0}", Verdict::Illegal), ("{SumStack(\"x\")}", Verdict::Doubtful)] {
        let enemy = Piece::new("2", "Sov").with(&following("Hit", "hit.png", source), "1").at("0304");
        assert_eq!(verdict(&plain, &Piece::new("1", "Inf"), &[&enemy], &[]), expected, "{source}");
    }
}

#[test]
fn a_namesakes_row_does_not_go_before_a_counters_own_label() {
    let [slow, fast] = [("1", "2-2-4"), ("2", "6-7-7")]
        .map(|(palette_id, figures)| Piece { palette_id, ..label() }.with("PROP;stats", figures));
    for id in ["1", ""] {
        let plain = Plain::set_up(&(slow.slot() + &fast.slot()), &format!("Inf,,,unit,axis,foot,2,2,4,,,,,,{id}"));
        assert_eq!(verdict(&plain, &slow, &[], &[]), Verdict::Illegal);
        assert_eq!(verdict(&plain, &fast, &[], &[]), Verdict::LegalByRoute);
    }
}

#[test]
fn a_label_that_has_changed_goes_before_the_row_and_gets_one_of_its_own() {
    let plain = Plain::set_up(&label().with("PROP;stats", "5-5-5").slot(), "Inf,,,unit,axis,foot,5,5,4");
    assert_eq!(verdict(&plain, &label().with("PROP;stats", "5-5-5"), &[], &[]), Verdict::Illegal, "the player's word");
    let change = label().with("PROP;stats", "2-2-3").change();
    assert_eq!(verdict(&plain, &label().with("PROP;stats", "5-5-5"), &[], &[&change]), Verdict::Doubtful);
    assert_eq!(plain.module().digest("t.vlog", None).unwrap().happenings[0].text, "Inf (5-5-5) in 0202: Inf (2-2-3)");
    assert_eq!(verdict(&plain, &label().with("PROP;stats", "2-2-7"), &[], &[]), Verdict::LegalByRoute);

    plain.module().set_up(&SetUp::default().save("t.vlog")).unwrap();
    plain.rewrite("m-ezoc/counters.csv", "Inf,[2-2-7],,unit?,,?,2?,2?,7?", "Inf,[2-2-7],,unit,,,2,2,1");
    assert_eq!(verdict(&plain, &label().with("PROP;stats", "2-2-7"), &[], &[]), Verdict::Illegal);
}

#[test]
fn counters_go_by_their_palette_ids() {
    let piece = |palette_id, name| Piece { palette_id, image: "inf.png", ..Piece::new("1", name) };
    let slots = piece("7", "Inf").slot() + &piece("8", "Inf").slot();
    let fresh = Plain::new(&(map(GRID) + &slots));
    assert_eq!(fresh.module().set_up(&SetUp::default()).unwrap().rows, 2);

    let plain =
        Plain::set_up(&slots, "Inf,,inf.png,unit,axis,foot,5,5,5,,,,,,7\nInf,,inf.png,unit,axis,foot,5,5,3,,,,,,8");
    assert_eq!(verdict(&plain, &piece("7", "Inf"), &[], &[]), Verdict::LegalByRoute);
    assert_eq!(verdict(&plain, &piece("8", "Inf"), &[], &[]), Verdict::Illegal);
    assert_eq!(verdict(&plain, &piece("8", "Renamed"), &[], &[]), Verdict::Illegal);
    assert_eq!(verdict(&plain, &piece("9", "Inf"), &[], &[]), Verdict::NotJudged, "it could be either");
}

#[test]
fn a_trait_can_rename_a_piece_and_its_old_row_still_serves() {
    let plain = Plain::set_up("", ROWS);
    let ruled = plain.ruled(&[Piece::new("1", "Inf").with("basicName;57 Inf", "").at("0202")], &[drag("1", "0208")]);
    assert_eq!((ruled.unit.as_str(), ruled.verdict), ("57-Inf", Verdict::Illegal));
}

#[test]
fn what_is_not_filled_in_is_said_and_not_taken_for_nothing() {
    let plain = Plain::set_up("", "Inf,,,unit,axis,foot,5,5,5\nBlank,,,unit,axis,foot\nStranger,,,unit,,foot,1,1,4");
    let pieces = [("1", "Inf", "0202"), ("2", "Blank", "1510"), ("3", "Stranger", "0204"), ("4", "Stranger", "1802")];
    plain.log(&pieces.map(|(id, name, hex)| Piece::new(id, name).at(hex)), &[]);
    let mut board = plain.referee.open("t.vlog").unwrap();
    assert!(board.reach(&Reach::new(["Blank"])).unwrap_err().to_string().contains("MA of Blank is not filled in"));
    let assumes = board.reach(&Reach::new(["Inf"])).unwrap().assumes;
    assert_eq!(assumes.iter().find(|given| given.basis == Basis::Unknown).unwrap().items, ["0204"]);
    assert!(board.render(&Default::default()).unwrap().svg().contains(">?<"));
    assert!(board.to_toml().contains("unknown-pieces = [\"0204\", \"1802\"]"));
}
