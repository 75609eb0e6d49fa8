//! Large positions, made from `front`.

use std::sync::Arc;

use ezoc_core::{Change, Grid, Map, Mark, Named, Numbering, Position, Run, Sheet, Side, Unit};
use ezoc_files::Scenario;
use ezoc_files::write::{self, Elsewhere};

fn clear_map(grid: Grid) -> Map {
    let [columns, rows] = [grid.columns(), grid.rows()].map(|last| Run { first: 1, last });
    let sheet = Sheet { letter: String::new(), corner: (0, 0), columns, rows, row_first: false };
    Map::new(grid, Numbering::Sheets(vec![sheet]))
}

/// A clear, square map with the first Axis unit of a position in its first corner.
pub fn blank(position: &Position, side: u32) -> Position {
    let map = clear_map(Grid::new(side, side, true).unwrap());
    let (_, unit, _) = position.deployed(Side::Axis).next().unwrap();
    let unit = Unit { hex: map.at(0, 0), ..unit.clone() };
    let mut blank = Position::new(position.rules().clone(), Arc::new(map));
    blank.add(unit).unwrap();
    blank
}

/// Copies of a position, side by side.
pub fn tiled(position: &Position, copies: u32) -> Position {
    let old = position.map();
    let old_grid = old.grid();
    let grid = Grid::new(old_grid.columns() * copies, old_grid.rows(), old_grid.is_low(0)).unwrap();
    let mut map = clear_map(grid);
    let twin =
        |copy: u32, hex| grid.at(old_grid.place(hex).0 + copy * old_grid.columns(), old_grid.place(hex).1).unwrap();
    let twins = || (0..copies).flat_map(|copy| old.hexes().map(move |hex| (hex, twin(copy, hex))));
    for (hex, new) in twins() {
        *map.tile_mut(new) = old.tile(hex);
        for (dir, _) in old.neighbours(hex) {
            map.set_side(new, dir, old.edge(hex, dir));
        }
    }
    let mut tiled = Position::new(position.rules().clone(), Arc::new(map));
    for (hex, new) in twins() {
        for &mark in Mark::ALL.iter().filter(|&&mark| position.has(hex, mark)) {
            tiled.set(Change::Mark(new, mark, true));
        }
    }
    for copy in 0..copies {
        for (_, unit) in position.units() {
            let hex = unit.hex.map(|hex| twin(copy, hex));
            tiled.add(Unit { id: format!("{}.{copy}", unit.id), hex, ..unit.clone() }).unwrap();
        }
    }
    tiled
}

/// Writes a scenario, and gives its file.
pub fn save(name: &str, position: Position) -> String {
    let file = format!("{}/{name}.toml", env!("CARGO_TARGET_TMPDIR"));
    let elsewhere = Elsewhere { rules: Some("chart"), ..Elsewhere::default() };
    std::fs::write(&file, write::scenario(&Scenario::bare(position), elsewhere)).unwrap();
    file
}
