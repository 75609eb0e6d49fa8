//! What the map network sees in each small cell of a sheet: kinds of line and of pattern, not yet what they stand for.

use std::sync::LazyLock;

use ezoc_core::named;
use rayon::prelude::*;

use super::sheet::Sheet;
use crate::network::{Network, Planes, chance};
use crate::picture::blend;
use crate::point::Point;

static MODEL: LazyLock<[Network; 1]> = LazyLock::new(|| Network::built_in(include_bytes!("../../models/maps.bin")));

/// The side of a cell, in pixels.
const STRIDE: usize = 4;
/// The sheet is read in tiles of so many cells a side, each with a rim that is read again with its neighbours.
const TILE: usize = 112;
const RIM: usize = 6;
/// Cells keep log-odds and other figures as bytes, in steps of one in so many.
const ODDS_STEPS: f32 = 12.0;
const FIGURE_STEPS: f32 = 50.0;

named! {
    /// In the order of the list in `training/`.
    pub(super) enum Motif: "motif" {
        /// Any road or railway, of whichever of the next five kinds:
        Way = "way",
        Solid = "solid",
        Cased = "cased",
        Dashed = "dashed",
        Ticked = "ticked",
        BrokenCase = "broken-case",
        Stream = "stream",
        WideRiver = "wide-river",
        Water = "water",
        Woods = "woods",
        Marsh = "marsh",
        Swamp = "swamp",
        Houses = "houses",
        City = "city",
        Patch = "patch",
        Relief = "relief",
        Lettering = "lettering",
    }
}

pub(super) const MOTIFS: usize = 17;
/// After the motifs come the nearest line's doubled heading, width and colour, and then the cell's own colour.
const FIGURES: usize = 9;

static CHANCES: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| chance(f32::from(byte as u8 as i8) / ODDS_STEPS)));

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    odds: [i8; MOTIFS],
    figures: [i8; FIGURES],
}

impl Cell {
    pub fn has(&self, motif: Motif) -> f32 {
        CHANCES[usize::from(self.odds[motif as usize] as u8)]
    }

    pub fn colour(&self) -> [f32; 3] {
        [6, 7, 8].map(|at| as_colour(f32::from(self.figures[at]) / FIGURE_STEPS))
    }
}

fn as_colour(figure: f32) -> f32 {
    figure * 64.0 + 128.0
}

/// The line nearest to a point.
pub(super) struct Stroke {
    pub heading: Point,
    /// In doublings of three pixels.
    pub width: f32,
    pub colour: [f32; 3],
    /// The colour there as a whole, paper and all.
    pub tone: [f32; 3],
}

pub(super) struct Motifs {
    columns: usize,
    rows: usize,
    cells: Vec<Cell>,
}

fn cell(seen: &Planes, pixels: &Planes, x: usize, y: usize) -> Cell {
    let (odds, line) = seen.at(x, y).split_at(MOTIFS);
    let mut colour = [0.0; 3];
    for at in 0..STRIDE * STRIDE {
        let pixel = pixels.at(STRIDE * x - 1 + at % STRIDE, STRIDE * y - 1 + at / STRIDE);
        colour = [0, 1, 2].map(|part| colour[part] + pixel[part] / (STRIDE * STRIDE) as f32);
    }
    let figure = |at: usize| line.get(at).copied().unwrap_or_else(|| colour[at - line.len()]);
    // WebAssembly has an instruction for this rounding, and none for `round`.
    Cell {
        odds: std::array::from_fn(|at| (odds[at] * ODDS_STEPS).round_ties_even() as i8),
        figures: std::array::from_fn(|at| (figure(at) * FIGURE_STEPS).round_ties_even() as i8),
    }
}

fn centre_of(column: usize, row: usize) -> Point {
    Point::new((column * STRIDE) as f32 + 0.5, (row * STRIDE) as f32 + 0.5)
}

/// The cells of one tile, row by row; none if no hex is near it.
fn tile(sheet: &Sheet<'_>, [left, top]: [usize; 2], [columns, rows]: [usize; 2]) -> Vec<Cell> {
    let corner = centre_of(left, top).add_scalar(-0.5 - (RIM * STRIDE) as f32);
    let size = [columns, rows].map(|cells| (cells + 2 * RIM) * STRIDE);
    let half = Point::new(size[0] as f32, size[1] as f32) / 2.0;
    let is_near = |centre: &Point| ((centre - corner - half).abs() - half).max() < super::sheet::PITCH;
    if !sheet.centres.values().any(is_near) {
        return Vec::new();
    }
    let pixels = sheet.part(corner, size);
    let seen = MODEL[0].run(&pixels);
    (0..columns * rows).map(|at| cell(&seen, &pixels, RIM + at % columns, RIM + at / columns)).collect()
}

impl Motifs {
    pub fn of(sheet: &Sheet<'_>) -> Self {
        let [columns, rows] = sheet.size.map(|side| side / STRIDE + 1);
        let corners = (0..rows).step_by(TILE).flat_map(|top| (0..columns).step_by(TILE).map(move |left| [left, top]));
        let corners = Vec::from_iter(corners);
        let size = |[left, top]: [usize; 2]| [TILE.min(columns - left), TILE.min(rows - top)];
        let tiles: Vec<_> =
            corners.par_iter().with_max_len(1).map(|&corner| tile(sheet, corner, size(corner))).collect();
        let mut cells = vec![Cell::default(); columns * rows];
        for (corner, tile) in corners.into_iter().zip(tiles) {
            for (row, part) in tile.chunks(size(corner)[0]).enumerate() {
                cells[(corner[1] + row) * columns + corner[0]..][..part.len()].copy_from_slice(part);
            }
        }
        Self { columns, rows, cells }
    }

    fn cell(&self, column: usize, row: usize) -> &Cell {
        &self.cells[row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)]
    }

    /// Some figures of the cells, blended between the four round a point.
    fn between<const N: usize>(&self, point: Point, figures: impl Fn(&Cell) -> [f32; N]) -> [f32; N] {
        let place = point.add_scalar(-0.5) / STRIDE as f32;
        let column = place.x as usize;
        let row = place.y as usize;
        let along = |row: usize| {
            blend(figures(self.cell(column, row)), figures(self.cell(column + 1, row)), place.x - column as f32)
        };
        blend(along(row), along(row + 1), place.y - row as f32)
    }

    /// The chance of each of some motifs at a point.
    pub fn at<const N: usize>(&self, point: Point, motifs: [Motif; N]) -> [f32; N] {
        self.between(point, |cell| motifs.map(|motif| cell.has(motif)))
    }

    pub fn stroke(&self, point: Point) -> Stroke {
        let figures = self.between(point, |cell| cell.figures.map(|byte| f32::from(byte) / FIGURE_STEPS));
        let (sin, cos) = (figures[1].atan2(figures[0]) / 2.0).sin_cos();
        Stroke {
            heading: Point::new(cos, sin),
            width: figures[2],
            colour: [3, 4, 5].map(|at| as_colour(figures[at])),
            tone: [6, 7, 8].map(|at| as_colour(figures[at])),
        }
    }

    /// The cells in a square about a point, each with its centre.
    pub fn around(&self, point: Point, reach: f32) -> impl Iterator<Item = (Point, &Cell)> {
        let span = |middle: f32| (middle - reach) as usize / STRIDE..=(middle + reach) as usize / STRIDE + 1;
        let columns = span(point.x);
        let places = span(point.y).flat_map(move |row| columns.clone().map(move |column| (column, row)));
        places.map(|(column, row)| (centre_of(column, row), self.cell(column, row)))
    }
}
