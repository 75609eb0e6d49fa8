//! Areas: polygons and value grids, sampled about fourteen times a hex.

use std::collections::HashMap;

use ezoc_core::Tile;

use crate::frame::Point;
use crate::{Atlas, LonLat};

const PITCH: f64 = 0.25;
const ORIGIN: Point = [-0.45, -0.87];

/// Which sample points an area covers.
pub struct Mask {
    width: usize,
    covered: Vec<bool>,
}

fn sample(axis: usize, index: usize) -> f64 {
    ORIGIN[axis] + index as f64 * PITCH
}

/// The first sample at or past a coordinate.
fn first_sample(axis: usize, at: f64, count: usize) -> usize {
    (((at - ORIGIN[axis]) / PITCH).ceil().max(0.0) as usize).min(count)
}

/// Values at the centres of a regular grid's cells; cells may be missing.
pub struct ValueGrid {
    axes: [Vec<f64>; 2],
    values: HashMap<[usize; 2], f64>,
}

impl ValueGrid {
    pub fn new(cells: &[(LonLat, f64)]) -> Self {
        let axes = [0, 1].map(|axis| {
            let mut marks: Vec<_> = cells.iter().map(|(at, _)| at[axis]).collect();
            marks.sort_by(f64::total_cmp);
            marks.dedup();
            marks
        });
        let index = |at: &LonLat| [0, 1].map(|axis| axes[axis].partition_point(|&mark| mark < at[axis]));
        Self { values: cells.iter().map(|(at, value)| (index(at), *value)).collect(), axes }
    }

    /// For each coordinate, the cell that holds it along one axis.
    fn cells(&self, axis: usize, coordinates: impl Iterator<Item = f64>) -> Vec<Option<usize>> {
        let marks = &self.axes[axis];
        let step = marks.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or(1.0);
        let near = |at: f64| {
            let after = marks.partition_point(|&mark| mark < at);
            let off = |&index: &usize| (marks[index] - at).abs();
            (after.saturating_sub(1)..marks.len().min(after + 1))
                .min_by(|a, b| off(a).total_cmp(&off(b)))
                .filter(|index| off(index) <= step * 0.6)
        };
        coordinates.map(|at| near(at).or_else(|| near(at - 360.0))).collect()
    }

    /// The highest less the lowest of a cell and those round it.
    fn relief(&self, [x, y]: [usize; 2]) -> f64 {
        let around = (x.saturating_sub(1)..=x + 1)
            .flat_map(|x| (y.saturating_sub(1)..=y + 1).filter_map(move |y| self.values.get(&[x, y])));
        let (low, high) = around.fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
        high - low
    }
}

impl Atlas {
    pub fn mask(&self) -> Mask {
        let [width, height] = self.frame.extent().map(|extent| (extent / PITCH) as usize + 4);
        Mask { width, covered: vec![false; width * height] }
    }

    /// Adds a polygon: its outer ring, then its holes.
    pub fn cover_polygon(&self, mask: &mut Mask, rings: &[Vec<LonLat>]) {
        let height = mask.covered.len() / mask.width;
        let mut crossings = Vec::new();
        for ring in rings.iter().flat_map(|ring| self.frame.project_all(ring)) {
            for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let rows = first_sample(1, a[1].min(b[1]), height)..first_sample(1, a[1].max(b[1]), height);
                crossings.extend(rows.map(|row| {
                    (row, first_sample(0, a[0] + (b[0] - a[0]) * (sample(1, row) - a[1]) / (b[1] - a[1]), mask.width))
                }));
            }
        }
        crossings.sort_unstable();
        for &[(row, from), (_, to)] in crossings.as_chunks::<2>().0 {
            mask.covered[row * mask.width..][from..to.max(from)].fill(true);
        }
    }

    /// Adds the cells that `wanted` accepts, given their value and their relief.
    pub fn cover_cells(&self, mask: &mut Mask, grid: &ValueGrid, wanted: impl Fn(f64, f64) -> bool) {
        let chosen: HashMap<_, _> =
            grid.values.iter().map(|(&cell, &value)| (cell, wanted(value, grid.relief(cell)))).collect();
        let columns = grid.cells(0, (0..mask.width).map(|x| self.frame.locate([sample(0, x), 0.0])[0]));
        let rows =
            grid.cells(1, (0..mask.covered.len() / mask.width).map(|y| self.frame.locate([0.0, sample(1, y)])[1]));
        for (line, row) in mask.covered.chunks_mut(mask.width).zip(rows) {
            for (covered, column) in line.iter_mut().zip(&columns) {
                *covered |= column.zip(row).is_some_and(|(x, y)| chosen.get(&[x, y]) == Some(&true));
            }
        }
    }

    /// Paints every hex of which the mask covers at least the fraction `cover`.
    pub fn paint_area(&mut self, mask: &Mask, cover: f64, brush: impl Fn(&mut Tile)) {
        let mut counts = vec![[0u8; 2]; self.frame.grid.slots()];
        for (at, &covered) in mask.covered.iter().enumerate() {
            if let Some(hex) = self.frame.hex([sample(0, at % mask.width), sample(1, at / mask.width)]) {
                counts[hex.slot()][usize::from(covered)] += 1;
            }
        }
        for hex in self.frame.grid.hexes() {
            let [bare, covered] = counts[hex.slot()].map(f64::from);
            if covered > 0.0 && covered >= cover * (bare + covered) {
                brush(self.map.tile_mut(hex));
            }
        }
    }

    /// Paints every hex that the lines pass through. A line may be a single point.
    pub fn paint_along(&mut self, lines: &[Vec<LonLat>], brush: impl Fn(&mut Tile)) {
        for point in self.traces(lines).into_iter().flat_map(|trace| trace.points) {
            if let Some(hex) = self.frame.hex(point) {
                brush(self.map.tile_mut(hex));
            }
        }
    }
}
