//! How long a log of 2,500 pieces and 1,000 steps takes to read and audit, on the whole front.

#[allow(dead_code)]
#[path = "../tests/vassal/forge.rs"]
mod forge;

use ezoc_api::vassal::{Audit, Verdict};
use ezoc_api::{Kind, Phase, Reach, Referee, Side, Suppose};

/// Both sides' movement phases, with one drag in fifty too long, and markers to make up the pieces.
#[divan::bench(sample_count = 10)]
fn read_and_audit(bencher: divan::Bencher<'_, '_>) {
    let mut board = Referee::default().open("front").unwrap();
    let table = forge::Table::new(&board);
    let units = board.units();
    let mut log = table.log(units.clone());
    log.position
        .extend((units.len()..2_500).map(|number| format!("+/m{number}/piece;;;;Marker/Main;{};300", 4 * number)));
    for (side, phase) in [(Side::Axis, Phase::AxisMovement), (Side::Soviet, Phase::SovietMovement)] {
        let mut now = Suppose::default().phase(phase);
        let limit = log.steps.len() + 500;
        now.place = log.units.values().filter_map(|unit| Some((unit.id.clone(), unit.hex.clone()?))).collect();
        board = board.suppose(&now).unwrap();
        for unit in units.iter().filter(|unit| unit.side == side) {
            let reach = board.reach(&Reach::new([&unit.id]).kind(Kind::Regular)).unwrap();
            let Some((hex, _)) = reach.hexes.iter().max_by_key(|(_, way)| way.cost).filter(|_| log.steps.len() < limit)
            else {
                continue;
            };
            let rear = hex[..3].parse::<i32>().unwrap() + if side == Side::Axis { -25 } else { 25 };
            log.drag(
                &[&unit.id],
                &if log.steps.len() % 50 == 25 {
                    format!("{:03}{}", rear.clamp(1, 198), &hex[3..])
                } else {
                    hex.clone()
                },
            );
        }
    }
    let file = log.save();
    let referee = Referee::default().within(table.desk.path()).unwrap();
    let audit = || referee.module("test.vmod").unwrap().audit(file, &Audit::default()).unwrap();
    let reply = audit();
    assert!(reply.steps == 1_000 && (10..=20).contains(&reply.counts[&Verdict::Illegal]), "{}", reply.summary);
    println!("{}", reply.summary);
    bencher.bench_local(audit);
}

fn main() {
    divan::main();
}
