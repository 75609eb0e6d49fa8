//! What ten times the hexes and units cost.

use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use ezoc_api::{Referee, Side, Threat};
use ezoc_core::{Change, Grid, Map, Mark, Named, Numbering, Position, Run, Sheet, Unit};
use ezoc_files::Scenario;
use ezoc_files::write::{self, Elsewhere};

/// Set for the copy of this program whose time and memory are measured.
pub const CHILD: &str = "EZOC_BENCH_SCENARIO";

/// A scenario file with copies of a position side by side.
pub fn tiled(position: &Position, copies: u32) -> String {
    let old = position.map();
    let old_grid = position.map().grid();
    let grid = Grid::new(old_grid.columns() * copies, old_grid.rows(), old_grid.is_low(0)).unwrap();
    let [columns, rows] = [grid.columns(), grid.rows()].map(|last| Run { first: 1, last });
    let mut map = Map::new(
        grid,
        Numbering::Sheets(vec![Sheet { letter: String::new(), corner: (0, 0), columns, rows, row_first: false }]),
    );
    let twin =
        |copy: u32, hex| grid.at(old_grid.place(hex).0 + copy * old_grid.columns(), old_grid.place(hex).1).unwrap();
    let twins = || (0..copies).flat_map(|copy| old.hexes().map(move |hex| (hex, twin(copy, hex))));
    for (hex, new) in twins() {
        *map.tile_mut(new) = old.tile(hex);
        for (dir, edge) in old.neighbours(hex).map(|(dir, _)| (dir, old.edge(hex, dir))) {
            map.set_barrier(new, dir, edge.barrier);
            for link in edge.links.iter() {
                map.set_link(new, dir, link, true);
            }
        }
    }
    let mut tiled = Position::new(position.rules().clone(), Arc::new(map));
    for (new, &mark) in twins().flat_map(|(hex, new)| {
        Mark::ALL.iter().filter(move |&&mark| position.has(hex, mark)).map(move |mark| (new, mark))
    }) {
        tiled.apply(Change::Mark(new, mark, true)).unwrap();
    }
    for (copy, (_, unit)) in (0..copies).flat_map(|copy| position.units().map(move |unit| (copy, unit))) {
        tiled
            .add(Unit { id: format!("{}.{copy}", unit.id), hex: unit.hex.map(|hex| twin(copy, hex)), ..unit.clone() })
            .unwrap();
    }
    let file = format!("{}/front-{copies}.toml", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(
        &file,
        write::scenario(&Scenario::bare(tiled), Elsewhere { rules: Some("chart"), ..Elsewhere::default() }),
    )
    .unwrap();
    file
}

/// Opens a scenario, writes the Soviet threat as JSON to nowhere, and prints the peak memory where Linux tells it.
pub fn child(file: &str) {
    let threat = Referee::default().open(file).unwrap().threat(&Threat::default().side(Side::Soviet)).unwrap();
    serde_json::to_writer(std::io::sink(), &threat).unwrap();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    print!("{}", status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap_or("NaN"));
}

/// The seconds and the kilobytes that a whole process takes, at the best of a few runs.
pub fn whole_process(file: &str) -> [f64; 2] {
    let run = |_| {
        let started = Instant::now();
        let done = Command::new(std::env::current_exe().unwrap()).env(CHILD, file).output().unwrap();
        [started.elapsed().as_secs_f64(), String::from_utf8(done.stdout).unwrap().parse().unwrap()]
    };
    (0..7).map(run).min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
}
