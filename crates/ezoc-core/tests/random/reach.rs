//! A hex is reached exactly when some path to it is legal, and a position survives being written down.

use std::collections::BTreeMap;

use ezoc_core::movement::{Kind, Party};
use ezoc_core::search::Scout;
use ezoc_core::{Hex, Mp, Named, Side};
use ezoc_files::write;

use crate::scenario::{read, scenario};
use crate::seeds;

const DEPTH: usize = 5;

/// Tries every path of up to `DEPTH` steps whose earlier steps are legal.
fn try_paths(party: &Party<'_>, path: &mut Vec<Hex>, best: &mut BTreeMap<Hex, Mp>) {
    for (_, next) in party.position.map().neighbours(path.last().copied().unwrap_or(party.start)) {
        path.push(next);
        let ruling = party.judge(path);
        if ruling.is_legal() && next != party.start {
            best.entry(next).and_modify(|cost| *cost = ruling.cost().min(*cost)).or_insert(ruling.cost());
        }
        // The last step of an overrun is judged as its assault, so only the steps before it tell.
        let goes_on = ruling.is_legal() || (party.kind == Kind::Overrun && ruling.bills[0].1.len() + 1 == path.len());
        if goes_on && path.len() < DEPTH {
            try_paths(party, path, best);
        }
        path.pop();
    }
}

fn compare(party: &Party<'_>, scout: &mut Scout, text: &str) {
    let kind = party.kind;
    let reach = scout.reach(party);
    for &end in reach.ends() {
        let ruling = party.judge(&reach.path(end));
        assert!(ruling.is_legal() && ruling.cost() == end.cost, "{kind} {end:?} {ruling:?}\n{text}");
        assert_eq!(reach.end(end.hex), Some(end), "a hex is listed twice");
    }
    let mut best = BTreeMap::new();
    try_paths(party, &mut Vec::new(), &mut best);
    for (hex, cost) in best {
        let label = party.position.map().label(hex);
        assert!(reach.end(hex).is_some_and(|end| end.cost <= cost), "{kind} misses {label}\n{text}");
    }
}

#[test]
fn reach_is_what_brute_force_finds() {
    for seed in seeds(400) {
        let text = scenario(seed, 4);
        let position = read(&text).position;
        let mut scout = Scout::default();
        let ids: Vec<_> = position.units().map(|(id, _)| id).collect();
        for units in [&ids[..1], &ids[1..2], &ids[..2]] {
            for party in Kind::ALL.iter().filter_map(|&kind| Party::form(&position, units, kind).ok()) {
                compare(&party, &mut scout, &text);
            }
        }
    }
}

#[test]
fn a_written_scenario_reads_back_the_same() {
    for seed in seeds(400) {
        let first = read(&scenario(seed, 4));
        let written = write::scenario(&first, write::Elsewhere::default());
        let second = read(&written);
        assert_eq!(write::scenario(&second, write::Elsewhere::default()), written);
        let before = &first.position;
        let after = &second.position;
        for hex in before.map().hexes() {
            assert_eq!(before.map().tile(hex), after.map().tile(hex));
            assert!(before.map().neighbours(hex).all(|(dir, _)| before.edge(hex, dir) == after.edge(hex, dir)));
            assert!(Side::ALL.iter().all(|&side| before.projectors(hex, side) == after.projectors(hex, side)));
        }
    }
}
