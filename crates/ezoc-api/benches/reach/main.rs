//! ezoc's search beside its rivals on `front`, in Dry. Results are compared before anything is timed.

mod rivals;
mod scale;

use std::hint::black_box;
use std::time::Instant;

use ezoc_api::{Board, Kind, Phase, Reach, Referee, Side, Threat};
use ezoc_core::search::Scout;
use ezoc_core::{Change, Position, Stage};
use ezoc_files::{Faults, Scenario, Store};

use rivals::{Field, Job};

/// The median seconds of each task. They take turns, so that a busy moment falls on all alike.
fn race<const N: usize>(rounds: usize, mut tasks: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (task, times) in tasks.iter_mut().zip(&mut times) {
            let started = Instant::now();
            task();
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1)
}

fn open(file: &str, store: &Store, side: Side) -> Position {
    let mut position =
        Scenario::read(&store.text(file.as_ref(), u64::MAX - 1).unwrap(), store, &Faults::default()).unwrap().position;
    position.apply(Change::Phase(Stage::Movement.phase(side))).unwrap();
    position
}

fn jobs(field: &mut Field, position: &Position, kind: Kind) -> Vec<Job> {
    field.jobs(
        position,
        &Vec::from_iter(position.deployed(position.phase().side()).map(|(id, _, hex)| (id, hex))),
        kind,
    )
}

fn search_all(scout: &mut Scout, position: &Position, jobs: &[Job]) {
    for job in jobs {
        black_box(scout.spread(position, job.id, Kind::Regular, &[job.start], |_| false));
    }
}

/// Every ground unit's regular move: how many times faster than `dijkstra_reach`.
fn reach(sides: &[Position; 2]) -> f64 {
    let mut total = [0.0; 3];
    let mut hexes = [0; 2];
    for position in sides {
        let mut scout = Scout::default();
        let mut library = Field::new(position);
        let mut bare = Field::new(position);
        // Listing the jobs gives a field its costs.
        jobs(&mut bare, position, Kind::Regular);
        let jobs = jobs(&mut library, position, Kind::Regular);
        for &job in &jobs {
            let reach = scout.spread(position, job.id, Kind::Regular, &[job.start], |_| false);
            let mut ours: Vec<_> = reach.ends().iter().map(|end| (end.hex.slot() as u32, end.cost.halves())).collect();
            library.dijkstra(job);
            bare.bare(job);
            for ends in [&mut ours, &mut library.ends] {
                ends.sort();
            }
            assert_eq!(ours, library.ends);
            // With no road rule a unit can only go farther.
            assert!(
                ours.iter().all(|(slot, cost)| bare.ends.iter().any(|(other, lower)| other == slot && lower <= cost))
            );
            hexes = [hexes[0] + ours.len(), hexes[1] + bare.ends.len()];
        }
        let times = race(
            101,
            [
                &mut || search_all(&mut scout, position, &jobs),
                &mut || jobs.iter().for_each(|&job| library.dijkstra(job)),
                &mut || jobs.iter().for_each(|&job| bare.bare(job)),
            ],
        );
        total = std::array::from_fn(|at| total[at] + times[at]);
    }
    let [ours, library, bare] =
        [(0, 0), (1, 0), (2, 1)].map(|(search, count)| total[search] * 1e9 / hexes[count] as f64);
    println!("reach, {} hexes: ezoc {ours:.1} ns a hex, dijkstra_reach {library:.1}, bare queue {bare:.1}", hexes[0]);
    println!("  {:.2} times slower than the bare queue for each hex, {:.2} in all", ours / bare, total[0] / total[2]);
    library / ours
}

/// One side's threat by the three kinds of move that are searches, from cold to a list for each label.
fn threat(board: &Board, position: &Position) {
    let side = position.phase().side();
    let kinds = [Kind::Regular, Kind::Strategic, Kind::Rail];
    let mut field = Field::new(position);
    let mut request = Threat::default().side(side);
    let mut jobs = kinds.map(|kind| jobs(&mut field, position, kind)).concat();
    request.kinds = kinds.to_vec();
    jobs.sort_by_key(|job| job.id);
    let mut rival = || {
        let mut lists = vec![Vec::new(); position.map().grid().slots()];
        let mut scout = Scout::default();
        for &job in &jobs {
            field.dijkstra_from_cold(job, position, &mut scout);
            for &(slot, _) in &field.ends {
                let list = &mut lists[slot as usize];
                list.extend((list.last() != Some(&job.id)).then_some(job.id));
            }
        }
        let listed = position
            .map()
            .hexes()
            .map(|hex| (hex, std::mem::take(&mut lists[hex.slot()])))
            .filter(|(_, list)| !list.is_empty());
        std::collections::BTreeMap::from_iter(listed.map(|(hex, list)| (position.map().label(hex), list)))
    };
    let lists = rival();
    let ours = board.threat(&request).unwrap().hexes;
    assert!(ours.keys().eq(lists.keys()));
    assert!(
        ours.values()
            .zip(lists.values())
            .all(|(hex, list)| hex.units().eq(list.iter().map(|&id| position.unit(id).id.as_str())))
    );
    let [ours, library] = race(21, [&mut || drop(black_box(board.threat(&request))), &mut || drop(black_box(rival()))]);
    println!(
        "threat, {side}: ezoc {:.1} ms from cold, dijkstra_reach {:.1} ms, {:.2} times faster",
        ours * 1e3,
        library * 1e3,
        library / ours
    );
}

fn tenfold(front: &Position) {
    let files = [1, 10].map(|copies| scale::tiled(front, copies));
    let [small, large] = [0, 1].map(|at| scale::whole_process(&files[at]));
    println!(
        "ten times the map, open and threat: {:.1} times the time, {:.1} times the memory",
        large[0] / small[0],
        large[1] / small[1]
    );

    let [small, large] = [0, 1].map(|at| open(&files[at], &Store::default(), Side::Axis));
    let [own, same] = [&small, &large].map(|position| jobs(&mut Field::new(position), position, Kind::Regular));
    let [mut first, mut second] = [Scout::default(), Scout::default()];
    let [one, ten] = race(
        101,
        [&mut || search_all(&mut first, &small, &own), &mut || search_all(&mut second, &large, &same[..own.len()])],
    )
    .map(|time| time * 1e6 / own.len() as f64);
    println!("  one unit's reach: {one:.2} µs, then {ten:.2} µs");

    let request = Reach::new([&small.unit(own[0].id).id]).kind(Kind::Regular);
    let [mut small, mut large] = [0, 1].map(|at| {
        let mut board = Referee::default().open(&files[at]).unwrap();
        let moves = board.moves(&request).unwrap().moves;
        let request = &request;
        assert!(board.phase() == Phase::AxisMovement && !moves.is_empty());
        move || {
            assert!(
                board.make(&moves[moves.len() - 1]).unwrap().done
                    && board.unmake()
                    && board.moves(request).unwrap().moves.len() == moves.len()
            )
        }
    });
    let [one, ten] = race(2001, [&mut small, &mut large]).map(|time| time * 1e6);
    println!("  a move, its undo and a new list of moves: {one:.1} µs, then {ten:.1} µs");
}

fn main() {
    if let Ok(file) = std::env::var(scale::CHILD) {
        return scale::child(&file);
    }
    let sides = [Side::Axis, Side::Soviet].map(|side| open("front.toml", &Store::built_in(), side));
    let ratio = reach(&sides);
    let board = Referee::default().open("front").unwrap();
    for position in sides.iter() {
        threat(&board, position);
    }
    tenfold(&sides[0]);
    println!("ratio: {ratio:.2}");
}
