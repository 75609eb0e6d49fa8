//! `why` and `route` across `front`, each as the first question to an open board.

use std::collections::BTreeSet;

use ezoc_api::{Board, Kind, Route, Weather, Why};
use ezoc_core::search::Scout;
use ezoc_core::{Change, Hex, Position, Side, Stage, UnitId};

use crate::rivals::Field;
use crate::{seconds, spread};

const UNITS_TRIED: usize = 12;
/// The goals of each unit are a lattice of this many hexes each way, sea and enemy ground included.
const LATTICE: u32 = 4;
/// In half points.
const ANY_COST: u32 = 1_000_000;

fn goals(position: &Position) -> Vec<Hex> {
    let grid = position.map().grid();
    let along = |count: u32| (0..LATTICE).map(move |at| at * (count - 1) / (LATTICE - 1));
    along(grid.columns()).flat_map(|x| along(grid.rows()).filter_map(move |y| grid.at(x, y))).collect()
}

/// The hexes that each turn adds, by searching again from every hex so far in each phase.
fn hexes_by_turn(position: &Position, id: UnitId, start: Hex) -> Vec<BTreeSet<Hex>> {
    let mut position = position.clone();
    let mut scout = Scout::default();
    let mut found = BTreeSet::from([start]);
    let mut turns = Vec::new();
    loop {
        let before = found.clone();
        for phase in Stage::main_phases(Side::Axis) {
            position.set(Change::Phase(phase));
            let starts = Vec::from_iter(found.iter().copied());
            for kind in Kind::candidates(position.unit(id).class, phase) {
                if kind != Kind::Overrun {
                    found.extend(
                        scout.spread(&position, id, kind, &starts, None, |_| false).ends().iter().map(|end| end.hex),
                    );
                }
            }
        }
        if found == before {
            return turns;
        }
        turns.push(&found - &before);
    }
}

pub fn across(opened: &Board, position: &Position) {
    let units: Vec<_> = position.deployed(Side::Axis).map(|(id, _, hex)| (id, hex)).collect();
    let mut field = Field::new(position);
    let mut whys = Vec::new();
    let mut routes = Vec::new();
    for &(id, start) in units.iter().step_by(units.len() / UNITS_TRIED) {
        let unit = position.name(id);
        let Some(job) = field.jobs(position, &[(id, start)], Kind::Regular).pop() else { continue };
        field.dijkstra(job.with_limit(ANY_COST));
        let turns = hexes_by_turn(position, id, start);
        for goal in goals(position) {
            let label = position.map().label(goal);
            let mut board = opened.clone();
            let (time, why) = seconds(|| board.why(&Why::new([&unit], &label).kind(Kind::Regular)).unwrap());
            let cheapest = field.ends.iter().find(|&&(slot, _)| slot as usize == goal.slot()).map(|&(_, cost)| cost);
            assert_eq!(why.cost.or(why.detour.map(|detour| detour.cost)).map(|cost| cost.halves()), cheapest);
            whys.push(time);

            let mut request = Route::new(&unit, &label);
            request.weather = vec![Weather::Dry];
            let (time, route) = seconds(|| opened.route(&request).unwrap());
            assert_eq!(route.turns, (1..).zip(&turns).find(|(_, hexes)| hexes.contains(&goal)).map(|(turn, _)| turn));
            routes.push(time);
        }
    }
    println!("across front, {} pairs of a unit and a hex:", whys.len());
    println!("  why: {}", spread(whys));
    println!("  route: {}", spread(routes));
}
