//! How long a log of 2,500 pieces takes to read and audit on the whole front, and how that grows with its moves.

#[allow(dead_code)]
#[path = "../tests/vassal/forge.rs"]
mod forge;

use ezoc_api::vassal::{Audit, AuditReply, Verdict};
use ezoc_api::{Board, Kind, Phase, Reach, Referee, Side, Suppose};

const PIECES: usize = 2_500;
const DRAGS_IN_A_PHASE: usize = 500;

fn start<'a>(table: &'a forge::Table, board: &Board) -> forge::Log<'a> {
    let mut log = table.log(board.units());
    let markers = board.units().len()..PIECES;
    log.position.extend(markers.map(|number| format!("+/m{number}/piece;;;;Marker/Main;{};300", 4 * number)));
    log
}

fn time(bencher: divan::Bencher<'_, '_>, table: &forge::Table, file: &str, check: impl Fn(&AuditReply) -> bool) {
    let referee = Referee::default().within(table.desk.path()).unwrap();
    let audit = || referee.module("test.vmod").unwrap().audit(file, &Audit::default()).unwrap();
    let reply = audit();
    assert!(check(&reply), "{}", reply.summary);
    println!("{}", reply.summary);
    bencher.bench_local(audit);
}

/// Both sides' movement phases, turn after turn, with one drag in fifty too long.
#[divan::bench(args = [1_000, 10_000], sample_count = 5)]
fn turns(bencher: divan::Bencher<'_, '_>, drags: usize) {
    let mut board = Referee::default().open("front").unwrap();
    let table = forge::Table::new(&board);
    let mut log = start(&table, &board);
    let phases = [(Side::Axis, Phase::AxisMovement), (Side::Soviet, Phase::SovietMovement)];
    for &(side, phase) in phases.iter().cycle().take(drags / DRAGS_IN_A_PHASE) {
        let mut now = Suppose::default().phase(phase);
        let limit = log.steps.len() + DRAGS_IN_A_PHASE;
        now.place = log.units.values().filter_map(|unit| Some((unit.id.clone(), unit.hex.clone()?))).collect();
        board = board.suppose(&now).unwrap();
        let held =
            Vec::from_iter(board.units().into_iter().filter(|unit| unit.side != side).filter_map(|unit| unit.hex));
        for unit in board.units().iter().filter(|unit| unit.side == side) {
            let reach = board.reach(&Reach::new([&unit.id]).kind(Kind::Regular)).unwrap();
            let Some((hex, _)) = reach.hexes.iter().max_by_key(|(_, way)| way.cost).filter(|_| log.steps.len() < limit)
            else {
                continue;
            };
            let rear = hex[..3].parse::<i32>().unwrap() + if side == Side::Axis { -25 } else { 25 };
            let rear = format!("{:03}{}", rear.clamp(1, 198), &hex[3..]);
            log.drag(&[&unit.id], if log.steps.len() % 50 == 25 && !held.contains(&rear) { &rear } else { hex });
        }
    }
    time(bencher, &table, log.save(), |reply| reply.steps == drags && reply.counts[&Verdict::Illegal] >= drags / 200);
}

/// The worst case: units of both sides take turns to wander, so that no phase fits and most moves fail.
#[divan::bench(args = [400, 4_000], sample_count = 3)]
fn wandering(bencher: divan::Bencher<'_, '_>, drags: usize) {
    let board = Referee::default().open("front").unwrap();
    let table = forge::Table::new(&board);
    let mut log = start(&table, &board);
    let ids = Vec::from_iter(board.units().into_iter().filter(|unit| unit.hex.is_some()).map(|unit| unit.id));
    for drag in 0..drags {
        let id = &ids[drag * 7_919 % 200 * ids.len() / 200];
        let hex: usize = log.units[id].hex.as_ref().unwrap().parse().unwrap();
        let [column, row] = [hex / 1_000 + drag * 31 % 9, hex % 1_000 + drag * 17 % 7];
        log.drag(&[id], &format!("{:03}{:03}", column.clamp(5, 200) - 4, row.clamp(4, 220) - 3));
    }
    time(bencher, &table, log.save(), |reply| reply.steps == drags);
}

fn main() {
    divan::main();
}
