//! Finds the hexes in a picture of a map: a drawing, a scan, or a photograph taken at a slant.

mod grow;
mod naming;
mod ridges;
mod seed;
mod shape;
mod warp;

use std::collections::BTreeSet;

use nalgebra::Matrix2;

pub use naming::{Fitted, Name, Printed};
pub use shape::Cell;

use crate::point::Point;
use crate::{Flaw, Picture};
use grow::{Grown, grow};
use ridges::Ridges;
use shape::{AROUND, point_of};
use warp::{Pin, Warp};

/// The grid is followed in a picture shrunk until hexes are about this many pixels apart.
const WORKING_PITCH: f32 = 44.0;
const LARGEST_WORKING_SIZE: f32 = 4000.0;
const SEEDS_TRIED: usize = 5;
const FEWEST_HEXES: usize = 12;
/// The step from the first marked hex to the second. It is odd across, and longer one way, so that the two labels
/// tell how the columns are staggered and which figures are the column's.
const TO_SECOND_MARK: Cell = [1, 2];

/// A grid. A cell's first figure counts its columns and its second goes down them; on a sideways grid, rows and along them.
pub struct Found {
    cells: BTreeSet<Cell>,
    warp: Warp,
    /// The more of the picture that its plain hexes cover, and the clearer they are, the more.
    weight: u64,
    pub sideways: bool,
}

pub fn find(picture: &Picture) -> Result<Found, Flaw> {
    let longest = picture.size().into_iter().fold(0.0, f32::max);
    let mut best: Option<Found> = None;
    let mut tried = 0;
    for seed in seed::seeds(picture) {
        let pitch = seed.steps.determinant().abs().sqrt();
        if tried == SEEDS_TRIED || best.as_ref().is_some_and(|found| found.explains(seed.centre, pitch)) {
            continue;
        }
        tried += 1;
        let step = (pitch / WORKING_PITCH).max(longest / LARGEST_WORKING_SIZE).max(1.0 / picture.scale);
        let found = grow(&Ridges::new(picture, step), seed).and_then(|grown| Found::upright(&grown, picture));
        best = best.into_iter().chain(found).max_by_key(|found| found.weight);
    }
    best.ok_or(Flaw::NoGrid)
}

impl Found {
    /// Turns the lattice's axes to run with the picture's.
    fn upright(grown: &Grown, picture: &Picture) -> Option<Self> {
        if grown.pins.len() < FEWEST_HEXES {
            return None;
        }
        let middle = grown.pins.iter().map(|pin| pin.on_sheet).sum::<Point>() / grown.pins.len() as f32;
        let steps = Warp::bent(&grown.pins)?.steps(middle);
        let heading = |way: usize| (steps * point_of(AROUND[way % 6])).normalize();
        let nearest = |axis: usize| (0..6).max_by(|&a, &b| heading(a)[axis].total_cmp(&heading(b)[axis]));
        let sideways = heading(nearest(0)?).x > heading(nearest(1)?).y;
        let (across, along) = if sideways { (1, 0) } else { (0, 1) };
        let second = nearest(along)?;
        let first = if heading(second + 1)[across] > heading(second + 5)[across] { second + 1 } else { second + 5 };
        let turn = Matrix2::from_columns(&[point_of(AROUND[first % 6]), point_of(AROUND[second])]).try_inverse()?;
        let pins = Vec::from_iter(grown.pins.iter().map(|pin| Pin { on_sheet: turn * pin.on_sheet, ..*pin }));
        let warp = Warp::bent(&pins)?;
        let turned = grown.cells.iter().map(|&cell| turn * point_of(cell));
        let shown = turned.filter(|&point| picture.holds(warp.pixel(point)));
        let cells: BTreeSet<Cell> = shown.map(|point| [point.x.round() as i32, point.y.round() as i32]).collect();
        let weight = (pins.len() as f32 * steps.determinant().abs() * grown.clarity) as u64;
        (cells.len() >= FEWEST_HEXES).then_some(Self { cells, warp, weight, sideways })
    }

    fn explains(&self, pixel: Point, pitch: f32) -> bool {
        self.cell_at(pixel.into()).is_some_and(|cell| (self.pitch_at(cell) / pitch - 1.0).abs() < 0.25)
    }

    fn pitch_at(&self, cell: Cell) -> f32 {
        (self.warp.steps(point_of(cell)).determinant().abs() / ezoc_core::Map::COLUMN_PITCH).sqrt()
    }

    /// The distance between neighbouring hexes in the middle of the grid, in pixels.
    pub fn pitch(&self) -> f32 {
        self.pitch_at(self.marks()[0])
    }

    pub fn centre(&self, cell: Cell) -> [f32; 2] {
        self.warp.pixel(point_of(cell)).into()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied()
    }

    pub fn centres(&self) -> impl Iterator<Item = [f32; 2]> {
        self.cells.iter().map(|&cell| self.centre(cell))
    }

    /// The hex that a pixel is in.
    pub fn cell_at(&self, pixel: [f32; 2]) -> Option<Cell> {
        let gap = |cell: &Cell| (Point::from(self.centre(*cell)) - Point::from(pixel)).norm();
        let nearest = self.cells.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearest.copied().filter(|cell| gap(cell) < 0.65 * self.pitch_at(*cell))
    }

    /// Two hexes near the middle, whose labels settle the numbering.
    pub fn marks(&self) -> [Cell; 2] {
        let middle = self.cells.iter().map(|&cell| point_of(cell)).sum::<Point>() / self.cells.len() as f32;
        let pairs = self.cells.iter().map(|&cell| [cell, [cell[0] + TO_SECOND_MARK[0], cell[1] + TO_SECOND_MARK[1]]]);
        let rank = |[first, second]: &[Cell; 2]| {
            let off_centre = ((point_of(*first) + point_of(*second)) / 2.0 - middle).norm();
            (!self.cells.contains(second), (off_centre * 100.0) as u32)
        };
        pairs.min_by_key(rank).unwrap_or_default()
    }
}
