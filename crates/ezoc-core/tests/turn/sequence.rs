//! One turn gives way to the next.

use ezoc_core::game::{Action, Denial, Event};
use ezoc_core::movement::Kind;
use ezoc_core::{Phase, Status, Weather};

use crate::board::Board;

const APART: &str = "
        1       .       .
    A       .       a       h
";

#[test]
fn phases_in_which_nobody_can_act_are_passed() {
    let mut board = Board::new("", APART);
    let outcome = board.play(Action::Next).unwrap();
    assert_eq!(outcome.events(), [Event::PhaseBegan(Phase::SovietMotorized)]);
}

#[test]
fn an_activation_lapses_with_the_turn() {
    let mut board = Board::new("phase = 'soviet-motorized'", APART);
    board.activate("a").unwrap();
    board.on_to(Phase::SovietMovement);
    assert!(board.has('a', Status::Activated));
    board.on_to(Phase::AxisMovement);
    assert!(!board.has('a', Status::Activated));
}

#[test]
fn the_game_ends_with_its_last_turn() {
    let mut board = Board::new("phase = 'soviet-movement'\ngame.last-turn = 1", APART);
    assert_eq!(board.play(Action::Next).unwrap().events(), [Event::GameEnded]);
    assert_eq!(board.play(Action::Next).err(), Some(Denial::GameOver));
}

#[test]
fn mud_lingers_into_a_dry_turn() {
    let mut board = Board::new("weather = 'mud'\ngame.weather = [{ turns = 2, is = 'dry' }]", APART);
    board.on_to(Phase::AxisMovement);
    let turn_weather = board.state.position().turn_weather();
    assert_eq!(turn_weather.weather, Weather::Dry);
    assert!(turn_weather.lingering_mud);
}

#[test]
fn a_unit_cut_off_is_in_emergency_supply_then_out_of_supply() {
    let drawing = "
            B       ~       .
        $       ~       A       .
    ";
    let mut board = Board::new("", drawing);
    board.on_to(Phase::AxisMovement);
    assert!(board.has('A', Status::EmergencySupply));
    assert!(!board.has('B', Status::EmergencySupply));
    board.on_to(Phase::AxisMovement);
    assert!(board.has('A', Status::OutOfSupply));
    assert!(!board.has('A', Status::EmergencySupply));
}

#[test]
fn a_non_op_hq_recovers_on_its_value_or_less() {
    let drawing = "
            .       .
        A       .       n
    ";
    for (die, recovers) in [(2, true), (3, false)] {
        let mut board = Board::new("phase = 'soviet-movement'", drawing);
        board.state.play(&Action::Next, false, &mut || die).unwrap();
        assert_eq!(board.has('n', Status::NonOp), !recovers);
    }
}

#[test]
fn effects_in_any_order_lead_to_the_same_game() {
    let mut board = Board::new("", APART);
    let outcome = board.go("A", Kind::Regular, '1');
    board.state.revert(&outcome);
    assert_eq!(board.place_of('A'), Some(board.hex('A')));

    let backwards: Vec<_> = outcome.effects.iter().rev().copied().collect();
    assert_ne!(backwards, outcome.effects);
    assert!(board.state.clone().replay(&backwards, None).unwrap().leads_where(&outcome));
    assert!(!board.state.replay(&backwards[1..], None).unwrap().leads_where(&outcome));
}
