//! Questions about later phases go by the turn as it will then stand.

use std::collections::BTreeSet;

use ezoc_core::game::Foresight;
use ezoc_core::movement::{Kind, Reason};
use ezoc_core::questions::{Horizon, Route, Scope, Sweep, Threat, Why};
use ezoc_core::search::Scout;
use ezoc_core::{Phase, Side, Weather};

use crate::board::Board;

const TRACK: &str = "
        =       =       =       =
    t=      1=      2=      3=      =
";

fn why(board: &Board, letter: char, goal: char) -> Why {
    let units = [board.unit(letter)];
    Why::new(&board.state, &mut Scout::default(), &units, board.hex(goal), None, Foresight::AS_PLAYED)
}

fn next_turn_of(side: Side) -> Scope {
    Scope { side, horizon: Horizon::Turn, kinds: Vec::new(), foresight: Foresight::AS_PLAYED }
}

#[test]
fn why_offers_a_train_no_second_move() {
    let mut board = Board::new("phase = 'soviet-motorized'", TRACK);
    board.go("t", Kind::ArmoredTrain, '1');
    let why = why(&board, 't', '2');
    assert!(why.alternatives.is_empty());
    assert_eq!(why.spent, board.units("t"));
}

#[test]
fn why_says_when_the_other_phase_is_the_next_turns() {
    let drawing = "
            .       .       .
        P       .       1       .
    ";
    let board = Board::new("phase = 'axis-motorized'\nrules.terrain.clear.all = 1.5", drawing);
    let why = why(&board, 'P', '1');
    assert_eq!(why.alternatives[0].phase, Phase::AxisMovement);
    assert!(why.alternatives[0].next_turn);
}

#[test]
fn a_threat_in_the_next_turn_does_without_this_turns_activation() {
    let drawing = "
            *       .       .
        ah      *       .       .
    ";
    let mut board = Board::new("phase = 'soviet-motorized'", drawing);
    board.activate("a").unwrap();
    board.on_to(Phase::SovietMovement);
    let threat = Threat::new(&board.state, next_turn_of(Side::Soviet));
    let mut sweep = Sweep::default();
    let hexes: BTreeSet<_> = threat.hexes_of(&mut sweep, board.unit('a'), board.hex('a')).iter().copied().collect();
    assert_eq!(hexes, board.starred());
}

#[test]
fn a_route_moves_a_train_once_a_turn() {
    let board = Board::new("phase = 'soviet-motorized'", TRACK);
    let route = Route::new(&board.state, board.unit('t'), board.hex('3'), &[], &[]).unwrap();
    let turns: Vec<_> = route.legs.iter().map(|leg| leg.turn).collect();
    assert_eq!(turns, [1, 2, 3]);
}

#[test]
fn a_route_meets_the_weather_of_the_turns_to_come() {
    let drawing = "
            .       .       1
        A       .       .       .
    ";
    let mut board = Board::new("game.weather = [{ turns = 2, is = 'frost' }, { turns = 3, is = 'snow' }]", drawing);
    board.on_to(Phase::AxisMovement);
    let route = Route::new(&board.state, board.unit('A'), board.hex('1'), &[], &[]).unwrap();
    assert_eq!(route.legs[0].turn_weather.weather, Weather::Frost);
    assert_eq!(route.legs[1].turn_weather.weather, Weather::Snow);
}

#[test]
fn nothing_is_promised_after_the_last_turn() {
    let drawing = "
            .       .       .
        P       .       1       .
    ";
    let board = Board::new("phase = 'axis-motorized'\nrules.terrain.clear.all = 1.5\ngame.last-turn = 1", drawing);
    assert!(why(&board, 'P', '1').alternatives.is_empty());
    assert!(Threat::new(&board.state, next_turn_of(Side::Axis)).too_late);
    assert!(!Threat::new(&board.state, next_turn_of(Side::Soviet)).too_late);
}

#[test]
fn an_earlier_phase_is_supposed_to_begin_where_the_units_now_stand() {
    let drawing = "
            Q1      .       .
        P       .       a       .
    ";
    let mut board = Board::new("phase = 'axis-motorized'", drawing);
    board.go("P", Kind::Motorized, '1');
    assert_eq!(board.refused("PQ", Kind::Overrun), [Reason::BeganApart]);
    board.state.suppose_phase(Phase::AxisMovement);
    assert_eq!(board.refused("PQ", Kind::Overrun), []);
}
