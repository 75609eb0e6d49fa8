//! An overrun, from its result to the victors' going on.

use std::collections::BTreeSet;

use ezoc_core::game::{Action, Denial, Event, Outcome, Resolve};
use ezoc_core::movement::{Kind, Reason};
use ezoc_core::rules::OverrunResult;
use ezoc_core::{Phase, Status};

use crate::board::Board;

const OPEN_GROUND: &str = "
        .       .       .
    .       P       .       .
        .       a1      .
    .       .       .       .
";

fn overrun(board: &mut Board, success: bool) -> Outcome {
    let result = OverrunResult { success, attacker_loses: 0, defender_loses: 0 };
    board.travel("P", Kind::Overrun, '1', Resolve::Result(result))
}

#[test]
fn the_defender_retreats_two_hexes_clear_of_the_zone_before_anything_else() {
    let drawing = "
            .       .       .
        .       .       *       .
            .       .       *
        .       P       .       .
            .       a1      *
        .       .       .       .
            .       .       *
        .       *       *       .
    ";
    let mut board = Board::new("", drawing);
    overrun(&mut board, true);
    let retreats = board.state.retreats(board.unit('a'));
    let ends: BTreeSet<_> = retreats.iter().map(|path| path[1]).collect();
    assert_eq!(ends, board.starred());
    assert_eq!(board.play(Action::Next).err(), Some(Denial::RetreatFirst));
    assert_eq!(board.refused("P", Kind::Regular), [Reason::RetreatFirst]);

    board.play(Action::Retreat { units: board.units("a"), path: retreats[0].clone() }).unwrap();
    assert!(board.has('a', Status::Overrun));
    assert_eq!(board.place_of('P'), Some(board.hex('1')));
    assert_eq!(board.refused("P", Kind::Regular), []);
}

#[test]
fn a_defender_with_no_way_back_is_lost() {
    let drawing = "
            a1      ~
        P       ~       ~
    ";
    let mut board = Board::new("", drawing);
    let outcome = overrun(&mut board, true);
    assert!(outcome.events().contains(&Event::CutOff(board.unit('a'))));
    assert_eq!(board.place_of('P'), Some(board.hex('1')));
}

#[test]
fn a_failed_overrun_ends_the_move() {
    let mut board = Board::new("", OPEN_GROUND);
    overrun(&mut board, false);
    assert_eq!(board.place_of('a'), Some(board.hex('1')));
    assert_eq!(board.refused("P", Kind::Regular), [Reason::AlreadyMoved]);
}

#[test]
fn a_house_rule_can_stop_the_victors() {
    let mut board = Board::new("rules.chart.overrun.stop = 'Y'", OPEN_GROUND);
    overrun(&mut board, true);
    board.state.retreat_all();
    assert_eq!(board.place_of('P'), Some(board.hex('1')));
    assert_eq!(board.refused("P", Kind::Regular), [Reason::AlreadyMoved]);
}

#[test]
fn a_retreat_of_no_hexes_leaves_the_defender_where_it_is() {
    let mut board = Board::new("rules.overrun.retreat = 0", OPEN_GROUND);
    overrun(&mut board, true);
    assert_eq!(board.place_of('a'), Some(board.hex('1')));
    assert!(board.has('a', Status::Overrun));
    assert!(board.state.retreating().is_empty());
    assert_eq!(board.refused("P", Kind::Regular), [Reason::AlreadyMoved]);
}

#[test]
fn the_overrun_marker_goes_once_its_side_has_had_both_phases() {
    let mut board = Board::new("", OPEN_GROUND);
    overrun(&mut board, true);
    board.state.retreat_all();
    board.on_to(Phase::SovietMovement);
    assert!(board.has('a', Status::Overrun));
    board.on_to(Phase::AxisMovement);
    assert!(!board.has('a', Status::Overrun));
}

#[test]
fn a_supposition_that_lifts_the_defender_does_not_leave_its_retreat_awaited() {
    let mut board = Board::new("", OPEN_GROUND);
    overrun(&mut board, true);
    board.state.suppose_place(board.unit('a'), None).unwrap();
    assert_eq!(board.place_of('P'), Some(board.hex('1')));
    assert_eq!(board.refused("P", Kind::Regular), []);
}

#[test]
fn a_supposition_that_closes_the_last_retreat_cuts_the_defender_off() {
    let drawing = "
            a1      2       ~
        P       .       ~       Q
    ";
    let mut board = Board::new("", drawing);
    overrun(&mut board, true);
    assert_eq!(board.state.retreats(board.unit('a')).len(), 1);
    board.state.suppose_place(board.unit('Q'), Some(board.hex('2'))).unwrap();
    board.state.retreat_all();
    assert_eq!(board.place_of('a'), None);
    assert_eq!(board.place_of('P'), Some(board.hex('1')));
}
