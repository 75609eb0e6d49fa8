//! ezoc's search beside its rivals on `front`, in Dry. Results are compared before anything is timed.

mod far;
mod growth;
mod rivals;
mod scale;
mod threats;

use std::hint::black_box;
use std::time::Instant;

use ezoc_api::{Board, Kind, Reach, Referee, Side};
use ezoc_core::search::Scout;
use ezoc_core::{Change, Position, Stage};
use ezoc_files::{Faults, Scenario, Store};

use rivals::{Field, Job};

fn seconds<T>(task: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(task());
    (started.elapsed().as_secs_f64(), result)
}

fn percentile(mut times: Vec<f64>, percent: usize) -> f64 {
    let rank = (times.len() - 1) * percent / 100;
    *times.select_nth_unstable_by(rank, f64::total_cmp).1
}

fn median(times: Vec<f64>) -> f64 {
    percentile(times, 50)
}

fn spread(times: Vec<f64>) -> String {
    let [median, high, worst] = [50, 95, 100].map(|percent| percentile(times.clone(), percent) * 1e3);
    format!("{median:.3} ms, {high:.3} at the 95th percentile, {worst:.3} at worst")
}

/// The median seconds of each task. They take turns, so that a busy moment falls on all alike.
fn race<const N: usize>(rounds: usize, mut tasks: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (task, times) in tasks.iter_mut().zip(&mut times) {
            times.push(seconds(task).0);
        }
    }
    times.map(median)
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
        black_box(scout.spread(position, job.id, Kind::Regular, &[job.start], None, |_| false));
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
            let reach = scout.spread(position, job.id, Kind::Regular, &[job.start], None, |_| false);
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

/// What a caller pays for a whole reply, with every kind of move, its paths and its text.
fn replies(opened: &Board) {
    let mut board = opened.clone();
    let mut reaches = Vec::new();
    let mut lookaheads = Vec::new();
    for unit in opened.units().into_iter().filter(|unit| unit.side == Side::Axis) {
        let request = Reach::new([&unit.id]);
        reaches.push(seconds(|| board.reach(&request).unwrap()).0);
        let request = request.kind(Kind::Regular);
        let Some(chosen) = board.moves(&request).unwrap().moves.pop() else { continue };
        let look_ahead = || {
            assert!(board.make(&chosen).unwrap().done && board.unmake());
            board.moves(&request).unwrap()
        };
        lookaheads.push(seconds(look_ahead).0);
    }
    println!("Board::reach, each Axis unit: {}", spread(reaches));
    println!("a move, its undo and a new list of regular moves: {}", spread(lookaheads));
}

fn main() {
    if let Ok(orders) = std::env::var(growth::CHILD) {
        return growth::child(&orders);
    }
    let sides = [Side::Axis, Side::Soviet].map(|side| open("front.toml", &Store::built_in(), side));
    let ratio = reach(&sides);
    let opened = Referee::default().open("front").unwrap();
    replies(&opened);
    for position in &sides {
        threats::from_cold(&opened, position);
        threats::after_one_move(&opened, position);
        threats::one_hex(&opened, position.phase().side());
    }
    far::across(&opened, &sides[0]);
    growth::tenfold(&sides[0]);
    println!("ratio: {ratio:.2}");
}
