//! A side's threat from cold, after one move, and for one hex.

use std::collections::BTreeMap;
use std::hint::black_box;

use ezoc_api::{Board, Kind, Move, Reach, Side, Threat, ThreatReply};
use ezoc_core::search::Scout;
use ezoc_core::{Change, Position, UnitId};

use crate::rivals::{Field, Job};
use crate::{jobs, median, race, seconds, spread};

/// The kinds of move that are searches.
const KINDS: [Kind; 3] = [Kind::Regular, Kind::Strategic, Kind::Rail];
const MOVES_TRIED: usize = 40;
const HEXES_TRIED: usize = 1_000;

type Lists = BTreeMap<String, Vec<UnitId>>;

fn request(side: Side) -> Threat {
    let mut request = Threat::default().side(side);
    request.kinds = KINDS.to_vec();
    request
}

fn all_jobs(field: &mut Field, position: &Position) -> Vec<Job> {
    let mut all = KINDS.map(|kind| jobs(field, position, kind)).concat();
    all.sort_by_key(|job| job.id);
    all
}

/// The units that get to each label, by a rival's searches.
fn lists(field: &mut Field, position: &Position, jobs: &[Job], mut search: impl FnMut(&mut Field, Job)) -> Lists {
    let map = position.map();
    let mut lists = vec![Vec::new(); map.grid().slots()];
    for &job in jobs {
        search(field, job);
        for &(slot, _) in &field.ends {
            let list = &mut lists[slot as usize];
            list.extend((list.last() != Some(&job.id)).then_some(job.id));
        }
    }
    let listed = map.hexes().map(|hex| (hex, std::mem::take(&mut lists[hex.slot()])));
    listed.filter(|(_, list)| !list.is_empty()).map(|(hex, list)| (map.label(hex), list)).collect()
}

/// The rival knows of no move under way, so the unit that has moved is left out.
fn assert_same(ours: &ThreatReply, theirs: &Lists, position: &Position, moved: &str) {
    let ours = ours.hexes.iter().flat_map(|(label, hex)| hex.units().map(move |unit| (label, unit)));
    let theirs = theirs.iter().flat_map(|(label, ids)| ids.iter().map(move |&id| (label, &*position.unit(id).id)));
    assert!(ours.filter(|&(_, unit)| unit != moved).eq(theirs.filter(|&(_, unit)| unit != moved)));
}

/// From empty cost tables to a list for each label.
pub fn from_cold(opened: &Board, position: &Position) {
    let side = position.phase().side();
    let mut field = Field::new(position);
    let jobs = all_jobs(&mut field, position);
    let mut rival = || {
        let mut scout = Scout::default();
        lists(&mut field, position, &jobs, |field, job| field.dijkstra_from_cold(job, position, &mut scout))
    };
    let ours = || opened.clone().threat(&request(side)).unwrap();
    assert_same(&ours(), &rival(), position, "");
    let [ours, library] = race(21, [&mut || drop(black_box(ours())), &mut || drop(black_box(rival()))]);
    println!(
        "threat, {side}: ezoc {:.1} ms from cold, dijkstra_reach {:.1} ms, {:.1} times faster",
        ours * 1e3,
        library * 1e3,
        library / ours
    );
}

/// The longest regular moves of Axis units from all along the front.
fn some_moves(board: &mut Board) -> Vec<Move> {
    let units: Vec<_> = board.units().into_iter().filter(|unit| unit.side == Side::Axis).collect();
    let chosen = units.iter().step_by(units.len() / MOVES_TRIED);
    chosen.filter_map(|unit| board.moves(&Reach::new([&unit.id]).kind(Kind::Regular)).unwrap().moves.pop()).collect()
}

/// An Axis unit moves. The rival keeps its costs, and searches again for every unit.
pub fn after_one_move(opened: &Board, position: &Position) {
    let side = position.phase().side();
    let mut board = opened.clone();
    let mut ours = Vec::new();
    let mut library = Vec::new();
    for chosen in some_moves(&mut board) {
        let mut after = position.clone();
        let (id, _) = position.units().find(|(_, unit)| unit.id == chosen.units[0]).unwrap();
        after.set(Change::Place(id, position.map().find(chosen.path.last().unwrap())));
        let mut field = Field::new(&after);
        let jobs = all_jobs(&mut field, &after);

        board.threat(&request(side)).unwrap();
        assert!(board.make(&chosen).unwrap().done);
        let (time, reply) = seconds(|| board.threat(&request(side)).unwrap());
        let (rival_time, rival_lists) = seconds(|| lists(&mut field, &after, &jobs, Field::dijkstra));
        assert_same(&reply, &rival_lists, position, &chosen.units[0]);
        ours.push(time);
        library.push(rival_time);
        board.unmake();
    }
    let library = median(library);
    let ratio = library / median(ours.clone());
    println!("  after one move: {}; dijkstra_reach {:.1} ms, {ratio:.1} times faster", spread(ours), library * 1e3);
}

/// Hexes from all over the side's reach, and those that the enemy holds, each asked about once.
pub fn one_hex(opened: &Board, side: Side) {
    for (span, turn) in [("a phase", false), ("a turn", true)] {
        let board = opened.clone();
        let mut request = Threat::default().side(side);
        request.turn = turn;
        let whole = board.threat(&request).unwrap().hexes;
        let reached = Vec::from_iter(whole.keys().step_by(whole.len() / HEXES_TRIED).cloned());
        let held = board.units().into_iter().filter(|unit| unit.side != side).filter_map(|unit| unit.hex).collect();
        let ask = |label: &str| seconds(|| board.threat(&request.clone().hex(label)).unwrap());
        println!("  the first hex, over {span}: {:.1} ms", ask(&reached[0]).0 * 1e3);
        for (sort, labels) in [("within reach", reached), ("that the enemy holds", held)] {
            let mut times = Vec::new();
            for label in labels {
                let (time, reply) = ask(&label);
                assert_eq!(reply.hexes.get(&label), whole.get(&label));
                times.push(time);
            }
            println!("    one {sort}: {}", spread(times));
        }
    }
}
