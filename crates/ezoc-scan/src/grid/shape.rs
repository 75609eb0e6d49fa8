//! Hexes in a lattice's own terms, where a step to a neighbour along either axis is 1.

use crate::point::Point;

/// A hex: so many steps along each axis.
pub type Cell = [i32; 2];

/// The steps to the six neighbours, in order round a hex.
pub(super) const AROUND: [Cell; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
const SAMPLES: usize = 8;

pub(super) fn point_of(cell: Cell) -> Point {
    Point::new(cell[0] as f32, cell[1] as f32)
}

pub(super) fn neighbours(cell: Cell) -> [Cell; 6] {
    AROUND.map(|step| [cell[0] + step[0], cell[1] + step[1]])
}

/// Points along each side of the hex at the origin.
pub(super) fn outline() -> [[Point; SAMPLES]; 6] {
    let corner = |side: usize| (point_of(AROUND[side % 6]) + point_of(AROUND[(side + 1) % 6])) / 3.0;
    let sample = |side: usize, at: usize| corner(side + 5).lerp(&corner(side), (at as f32 + 0.5) / SAMPLES as f32);
    std::array::from_fn(|side| std::array::from_fn(|at| sample(side, at)))
}

/// How well a side stands out along its fainter half. A line that merely crosses it, such as a chart's, adds nothing.
fn unbroken(mut side: [f32; SAMPLES]) -> f32 {
    side.sort_by(f32::total_cmp);
    side[..SAMPLES / 2].iter().sum::<f32>() / (SAMPLES / 2) as f32
}

/// How well a hex stands out, from three sides in a row. One may be faint beside the printed number, but none missing.
pub(super) fn clarity(sides: &[[f32; SAMPLES]; 6]) -> f32 {
    sides[..3].iter().map(|&side| unbroken(side).max(0.0)).product::<f32>().cbrt()
}
