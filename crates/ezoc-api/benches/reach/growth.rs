//! What ten times the hexes and units cost each question. Each is measured in processes of its own.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use ezoc_api::{Board, Check, Kind, Reach, Referee, Route, Side, Threat, Why};
use ezoc_core::Position;

use crate::scale;

/// Set for the copy of this program that is measured. It holds a line for each word of `child`.
pub const CHILD: &str = "EZOC_BENCH_QUESTION";
const ROUNDS: usize = 9;
const PROCESSES: usize = 5;

/// A scenario, an Axis unit in its north-west, and hexes to ask about.
struct Ground {
    file: String,
    unit: String,
    near: String,
    far: String,
}

/// Gives the size of its answer.
type Question = fn(&mut Board, &Ground) -> usize;

fn why(board: &mut Board, ground: &Ground) -> usize {
    board.why(&Why::new([&ground.unit], &ground.far)).unwrap().path.len()
}

fn route(board: &mut Board, ground: &Ground) -> usize {
    board.route(&Route::new(&ground.unit, &ground.far)).unwrap().summary.len()
}

const OPEN: &str = "open";

const QUESTIONS: [(&str, Question); 9] = [
    (OPEN, |_, ground| Referee::default().open(&ground.file).unwrap().warnings().len() + 1),
    ("reach", |board, ground| board.reach(&Reach::new([&ground.unit])).unwrap().hexes.len()),
    ("check", |board, ground| board.check(&Check::new([&ground.unit], [&ground.near])).unwrap().path.len()),
    ("moves", |board, _| board.moves(&Reach::default().kind(Kind::OneHex)).unwrap().moves.len()),
    ("zoc", |board, _| board.zoc(Side::Soviet).hexes.len()),
    ("supply", |board, _| board.supply().units.len()),
    ("threat", |board, _| board.threat(&Threat::default().side(Side::Soviet)).unwrap().hexes.len()),
    ("why", why),
    ("route", route),
];

/// Prints the median seconds of a question that is the first asked of an open board, and the peak kilobytes.
pub fn child(orders: &str) {
    let [name, file, unit, near, far] = Vec::from_iter(orders.lines().map(str::to_owned)).try_into().unwrap();
    let ground = Ground { file, unit, near, far };
    let (_, question) = QUESTIONS.into_iter().find(|&(own, _)| own == name).unwrap();
    let opened = Referee::default().open(if name == OPEN { "demo" } else { &ground.file }).unwrap();
    let mut times = Vec::new();
    // A second opening would find a small file's memory still mapped, and a large one's not.
    let rounds = if name == OPEN { 1 } else { ROUNDS };
    for _ in 0..rounds {
        let mut board = opened.clone();
        let started = Instant::now();
        assert!(black_box(question(&mut board, &ground)) > 0);
        times.push(started.elapsed().as_secs_f64());
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap_or("NaN");
    print!("{} {peak}", crate::median(times));
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    kilobytes: f64,
}

fn measure(name: &str, Ground { file, unit, near, far }: &Ground) -> Cost {
    let orders = format!("{name}\n{file}\n{unit}\n{near}\n{far}");
    let done = Command::new(std::env::current_exe().unwrap()).env(CHILD, orders).output().unwrap();
    let printed = String::from_utf8(done.stdout).unwrap();
    let (seconds, kilobytes) =
        printed.split_once(' ').unwrap_or_else(|| panic!("{:?}", String::from_utf8(done.stderr)));
    Cost { seconds: seconds.parse().unwrap(), kilobytes: kilobytes.parse().unwrap() }
}

/// The two sizes take turns, and the quickest process of each counts.
fn compare(name: &str, place: &str, grounds: &[Ground; 2]) {
    let runs: Vec<_> = (0..PROCESSES).map(|_| grounds.each_ref().map(|ground| measure(name, ground))).collect();
    let quickest = |at: usize| runs.iter().map(|run| run[at]).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();
    let [small, large] = [0, 1].map(quickest);
    println!(
        "  {name} on {place}: {:.3} ms, then {:.3}; {:.1} times the time, {:.1} times the memory",
        small.seconds * 1e3,
        large.seconds * 1e3,
        large.seconds / small.seconds,
        large.kilobytes / small.kilobytes
    );
}

fn ground(name: &str, position: Position) -> Ground {
    let map = position.map().clone();
    let (_, unit, hex) = position.deployed(Side::Axis).next().unwrap();
    let near = map.neighbours(hex).next().unwrap().1;
    Ground {
        unit: unit.id.clone(),
        near: map.label(near),
        far: map.label(map.hexes().last().unwrap()),
        file: scale::save(name, position),
    }
}

pub fn tenfold(front: &Position) {
    println!("ten times the hexes and units, and a far hex in the last corner:");
    let fronts = [1, 10].map(|copies| ground(&format!("front-{copies}"), scale::tiled(front, copies)));
    for (name, _) in QUESTIONS {
        compare(name, "front", &fronts);
    }
    let blanks = [316, 1000].map(|side| ground(&format!("blank-{side}"), scale::blank(front, side)));
    for name in ["why", "route"] {
        compare(name, "a blank map", &blanks);
    }
}
