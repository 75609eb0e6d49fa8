//! What a unit has done limits what it and the others may do.

use ezoc_core::game::{Action, Denial};
use ezoc_core::movement::{Kind, Reason};
use ezoc_core::{Phase, Side};

use crate::board::Board;

#[test]
fn a_second_leg_has_only_the_points_left() {
    let drawing = "
            *       .
        A*      *       .
            1       .
        *       *       .
            *       .
        .       .       .
    ";
    let mut board = Board::new("", drawing);
    board.go("A", Kind::Regular, '1');
    assert_eq!(board.reach('A'), board.starred());
}

#[test]
fn a_move_keeps_its_kind() {
    let drawing = "
            1=      =
        a=      =       2=
    ";
    let mut board = Board::new("phase = 'soviet-movement'", drawing);
    assert_eq!(board.refused("a", Kind::Rail), []);
    board.go("a", Kind::Regular, '1');
    assert_eq!(board.refused("a", Kind::Rail), [Reason::OtherKind]);
}

#[test]
fn a_train_moves_once_a_turn() {
    let drawing = "
            1=      =       .
        t=      =       =       a
    ";
    let mut board = Board::new("phase = 'soviet-motorized'", drawing);
    board.go("t", Kind::ArmoredTrain, '1');
    board.on_to(Phase::SovietMovement);
    assert_eq!(board.refused("t", Kind::ArmoredTrain), [Reason::MovedThisTurn]);
    board.on_to(Phase::SovietMotorized);
    assert_eq!(board.refused("t", Kind::ArmoredTrain), []);
}

#[test]
fn rail_capacity_runs_out_and_comes_back() {
    let drawing = "
            b=      2=
        a=      1=      =
    ";
    let mut board = Board::new("phase = 'soviet-movement'\ngame.rail-capacity.soviet = 3", drawing);
    board.go("a", Kind::Rail, '1');
    assert_eq!(board.refused("b", Kind::Rail), [Reason::RailCapacity]);
    // A unit that is under way has paid.
    board.go("a", Kind::Rail, '2');
    assert_eq!(board.state.rail_left(Side::Soviet), Some(1));
    board.on_to(Phase::SovietMovement);
    assert_eq!(board.refused("b", Kind::Rail), []);
}

#[test]
fn a_phase_cannot_end_with_a_hex_overstacked() {
    let drawing = "
            AB1     .
        C       2       .
    ";
    let mut board = Board::new("", drawing);
    board.go("C", Kind::Regular, '1');
    assert_eq!(board.play(Action::Next).err(), Some(Denial::Overstacked));
    board.go("A", Kind::Regular, '2');
    assert!(board.play(Action::Next).is_ok());
}

#[test]
fn an_hq_activates_its_command_value_and_one_guards_unit() {
    let drawing = "
            a       g       .
        h       b       .       c
    ";
    let mut board = Board::new("phase = 'soviet-motorized'", drawing);
    assert_eq!(board.activate("c"), Err(Denial::NoHqNear));
    assert_eq!(board.activate("ag"), Ok(()));
    assert_eq!(board.activate("b"), Err(Denial::NoCommand));
    assert!(board.reach('b').is_empty());
    assert!(!board.reach('a').is_empty());
}

#[test]
fn interdiction_takes_from_an_hqs_command() {
    let drawing = "
            a
        h       .
    ";
    let mut board = Board::new("phase = 'soviet-motorized'\ninterdiction.0101 = 1", drawing);
    assert_eq!(board.activate("a"), Err(Denial::NoCommand));
}

#[test]
fn a_non_op_hq_lets_one_unit_fewer_move_than_its_recovery_value() {
    let drawing = "
            a       .       .
        n       b1      .       c
    ";
    let mut board = Board::new("phase = 'soviet-movement'", drawing);
    board.go("a", Kind::Regular, '1');
    assert_eq!(board.refused("b", Kind::Regular), [Reason::NonOpLimit]);
    assert_eq!(board.refused("a", Kind::Regular), []);
    assert_eq!(board.refused("c", Kind::Regular), []);
}

#[test]
fn one_unit_reacts_to_each_attack() {
    let drawing = "
            A       P
        a       1       Q
            .       2
        .       .       .
    ";
    let mut board = Board::new("phase = 'axis-reaction'\ndefenders = ['0201']", drawing);
    assert_eq!(board.refused("Q", Kind::Reaction), []);
    board.go("P", Kind::Reaction, '2');
    assert_eq!(board.refused("Q", Kind::Reaction), [Reason::ReactionLimit]);
}
