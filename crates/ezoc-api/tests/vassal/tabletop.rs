//! VASSAL as it is: undos, replaced pieces, secrets, dice, and the names of hexes.

use ezoc_api::vassal::{SetUp, Verdict};
use ezoc_vassal::write::archive;

use crate::forge::PASSWORD;
use crate::plain::{GRID, Piece, Plain, drag, map, texts};

const ROLL: &str = "CHAT*** d10 = 7 *** <me>";

fn undo(commands: &str) -> String {
    format!("UNDO\ttrue|{commands}|UNDO\tfalse")
}

fn two_units() -> [String; 2] {
    [Piece::new("b", "B").at("0202"), Piece::new("c", "C").at("0203")]
}

#[test]
fn an_undo_after_an_undo_may_be_a_redo() {
    let steps = [
        ROLL.into(),
        drag("b", "0302"),
        undo(&drag("b", "0202")),
        drag("c", "0303"),
        undo(&drag("c", "0203")),
        undo(&drag("b", "0302")),
    ];
    let digest = Plain::new(&map(GRID)).digest(&two_units(), &steps);
    assert_eq!(texts(&digest.happenings), ["*** d10 = 7 *** <me>", "B: 0202 → 0302"]);
    assert_eq!((digest.undone, digest.undone_rolls.len()), (1, 0));
}

#[test]
fn a_unit_that_goes_back_after_some_talk_is_no_undo_in_an_old_log() {
    let steps = [drag("b", "0302"), "CHAT<me> - Next turn".into(), drag("b", "0202")];
    let digest = Plain::new(&map(GRID)).digest(&two_units(), &steps);
    assert_eq!(texts(&digest.happenings), ["B: 0202 → 0302", "<me> - Next turn", "B: 0302 → 0202"]);
}

#[test]
fn an_undo_passes_over_what_cannot_be_undone() {
    let steps = [
        ROLL.into(),
        "FLARE\tFlare0\t1\t1".into(),
        "SHOW_RESULTS\tCombat\t2".into(),
        undo("CHAT* UNDO: *** d10 = 7 *** <me>"),
    ];
    let digest = Plain::new(&map(GRID)).digest(&two_units(), &steps);
    assert_eq!(texts(&digest.happenings), ["*** Combat = #3 ***"]);
    assert_eq!(texts(&digest.undone_rolls), ["*** d10 = 7 *** <me> (undone at step 4)"]);
}

#[test]
fn going_back_is_an_undo_only_in_a_release_that_marks_none() {
    let plain = Plain::new(&map(GRID));
    let game = [
        "begin_save",
        &two_units()[0],
        "end_save",
        &format!("LOG\t{}", drag("b", "0302")),
        &format!("LOG\t{}", drag("b", "0202")),
    ]
    .join("\u{1b}");
    for (version, undone) in [("3.2.17", 1), ("3.6.7", 0), ("3.10.0-beta1", 0)] {
        let data = format!("<data><VassalVersion>{version}</VassalVersion></data>");
        std::fs::write(
            plain.path("t.vlog"),
            archive(&[("savedGame", game.as_bytes()), ("savedata", data.as_bytes())]).unwrap(),
        )
        .unwrap();
        assert_eq!(plain.module().digest("t.vlog", None).unwrap().undone, undone, "{version}");
    }
}

#[test]
fn dice_are_told_whatever_their_report() {
    let steps =
        ["CHAT*** (Attack DR) 6,6 *** <me>".into(), "CHATWell then|MutableProperty\tfate_result\t1\t4\tModule".into()];
    let digest = Plain::new(&map(GRID)).digest(&[], &steps);
    assert_eq!(texts(&digest.happenings), ["*** (Attack DR) 6,6 *** <me>", "*** fate = 4 ***"]);
}

#[test]
fn a_replaced_piece_is_the_same_unit_turned_over() {
    let plain = Plain::set_up("", "Full,,,unit,axis,foot,5,5,5\nReduced,,,unit,axis,foot,2,2,5");
    let start = [Piece::new("1", "Full").at("0202")];
    let replace = format!("{}|-/1", Piece::new("2", "Reduced").at("0205"));
    let steps = [drag("1", "0205"), replace.clone(), drag("2", "0208")];
    assert_eq!(texts(&plain.digest(&start, &steps).happenings)[1], "Full in 0205: Reduced");
    let ruled = plain.ruled(&start, &steps);
    assert_eq!((ruled.text.as_str(), ruled.verdict), ("Full 0202 → 0205 → 0208", Verdict::Illegal));

    let back = undo(&format!("{}|-/2", Piece::new("1", "Full").at("0205")));
    let digest = plain.digest(&start, &[drag("1", "0205"), replace, back, drag("1", "0206")]);
    assert_eq!(texts(&digest.happenings), ["Full: 0202 → 0205", "Full: 0205 → 0206"]);
}

#[test]
fn nothing_of_a_private_map_is_told_unless_it_is_visible() {
    let private = |name: &str, visible: bool| {
        map(GRID)
            .replace("<Map mapName='Main'", &format!("<PrivateMap mapName='{name}' visible='{visible}'"))
            .replace("</Map>", "</PrivateMap>")
    };
    let plain = Plain::new(&[map(GRID), private("Secret", false), private("Open", true)].concat());
    let to = |id: &str, map: &str, hex: &str| drag(id, hex).replacen("Main", map, 1);
    let digest =
        plain.digest(&two_units(), &[to("b", "Secret", "0707"), to("b", "Secret", "0808"), to("c", "Open", "0909")]);
    assert_eq!(texts(&digest.happenings), ["B: gone from 0202", "C: 0203 → 0909 (Open)"]);
    assert_eq!(
        Vec::from_iter(plain.module().positions("t.vlog").unwrap().pieces.into_iter().map(|piece| piece.name)),
        ["C"]
    );
}

#[test]
fn a_trait_of_the_modules_own_may_be_a_mask() {
    let plain = Plain::new(&map(GRID));
    let traits = [
        ("camo;x", format!("a;{PASSWORD}"), "?"),
        ("conceal;C", "somebody;".into(), "?"),
        ("conceal;C", "null;".into(), "Tank"),
        ("camo;x", "green".into(), "Tank"),
    ];
    for (sort, state, name) in traits {
        plain.log(&[Piece::new("1", "Tank").with(sort, &state).at("0202")], &[]);
        assert_eq!(plain.module().positions("t.vlog").unwrap().pieces[0].name, name, "{sort} {state}");
    }
}

#[test]
fn other_numberings_are_followed_or_warned_of() {
    let place = |grid: &str| {
        let plain = Plain::new(&map(grid));
        plain.log(&[Piece::new("1", "A").at("0502")], &[]);
        let reply = plain.module().positions("t.vlog").unwrap();
        (reply.pieces[0].location.clone(), reply.warnings.len())
    };
    let oblique = GRID.replace("<HexGridNumbering", "<ObliqueHexGridNumbering");
    assert_eq!(place(&oblique), ("0501".to_owned(), 0));
    assert_eq!(place(&oblique.replace("'false'", "'true'")), ("0505".to_owned(), 0));
    assert_eq!(place(&GRID.replace("<HexGridNumbering", "<my.SlantedHexGridNumbering")), ("0502".to_owned(), 1));
}

#[test]
fn a_hex_keeps_its_number_in_a_named_zone_and_an_older_map_keeps_its_labels() {
    let zone = "<Zone name='Depot' locationFormat='$gridLocation$, $name$' path='60,190;100,190;100,230;60,230' useParentGrid='true'/>";
    let plain = Plain::new(&map(&format!("<ZonedGrid>{GRID}{zone}</ZonedGrid>")));
    plain.module().set_up(&SetUp::default()).unwrap();
    plain.log(&[Piece::new("1", "German 1-1-4").at("0204")], &[]);
    let hex = || plain.referee.open("t.vlog").unwrap().units().remove(0).hex.unwrap();
    assert_eq!(hex(), "0204");
    plain.rewrite("m-ezoc/map.toml", "\"0204\"", "\"0204.Depot\"");
    assert_eq!(hex(), "0204.Depot");
}

#[test]
fn where_sheets_overlap_a_hex_answers_to_both_its_names() {
    let sheet = |letter: &str, left: i32, first: i32| {
        let grid = GRID.replace("hOff='0'", &format!("hOff='{first}'"));
        let path = format!("{left},0;{0},0;{0},730;{left},730", left + 572);
        format!("<Zone name='{letter}' locationFormat='$name$$gridLocation$' path='{path}'>{grid}</Zone>")
    };
    let plain = Plain::new(&map(&format!("<ZonedGrid>{}{}</ZonedGrid>", sheet("E", 0, 38), sheet("F", 468, 0))));
    plain.module().set_up(&SetUp::default()).unwrap();
    plain.log(&[], &[]);
    let board = plain.referee.open("t.vlog").unwrap();
    assert_eq!([board.distance("E4805", "f1005").unwrap(), board.distance("E4805", "F1205").unwrap()], [0, 2]);
    assert_eq!(plain.referee.read("copy", &board.to_toml()).unwrap().distance("E4905", "F1105").unwrap(), 0);
}

#[test]
fn a_missing_picture_is_named_and_an_unzipped_save_is_read() {
    let plain = Plain::new(&map(GRID).replace("width='1040' height='730'", "image='west.png'"));
    assert!(plain.module().set_up(&SetUp::default()).unwrap_err().to_string().contains("west.png"));
    let plain = Plain::new(&map(GRID));
    plain.write("old.sav", &["begin_save", &two_units()[0], "end_save"].join("\u{1b}"));
    assert_eq!(plain.module().positions("old.sav").unwrap().pieces[0].location, "0202");
}
