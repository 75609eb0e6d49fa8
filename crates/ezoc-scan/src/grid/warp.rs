//! Where a flat sheet is in a picture: a perspective, and a gentle bend for the lens and the curl of the paper.

use nalgebra::{DMatrix, Matrix2, Matrix3, Vector3};

use crate::point::Point;

/// With fewer points than these, a perspective or a bend would only follow the noise.
const FOR_PERSPECTIVE: usize = 10;
const FOR_BEND: usize = 80;
const BEND_TERMS: usize = 10;

/// A point of the sheet, and the pixel that it is at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pin {
    pub on_sheet: Point,
    pub pixel: Point,
}

#[derive(Clone, Debug)]
pub(super) struct Warp {
    /// Points are measured from the middle of the pins and in their spread, which keeps the sums well in range.
    middle: Pin,
    spread: [f32; 2],
    perspective: Matrix3<f32>,
    bend: [Point; BEND_TERMS],
}

/// Least squares. The slight ridge settles whatever the pins leave open.
fn solve(terms: &DMatrix<f64>, wanted: &DMatrix<f64>) -> Option<DMatrix<f32>> {
    let ridge = DMatrix::identity(terms.ncols(), terms.ncols()) * 1e-6;
    Some((terms.tr_mul(terms) + ridge).cholesky()?.solve(&terms.tr_mul(wanted)).cast())
}

fn cubic(point: Point) -> [f32; BEND_TERMS] {
    let [x, y] = point.into();
    [1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y]
}

fn perspective(pins: &[Pin], slanted: bool) -> Option<Matrix3<f32>> {
    let slant = f32::from(slanted);
    let mut terms = Vec::new();
    let mut wanted = Vec::new();
    for pin in pins {
        let [x, y] = pin.on_sheet.into();
        let [across, down] = pin.pixel.into();
        terms.extend([x, y, 1.0, 0.0, 0.0, 0.0, -slant * x * across, -slant * y * across]);
        terms.extend([0.0, 0.0, 0.0, x, y, 1.0, -slant * x * down, -slant * y * down]);
        wanted.extend([across, down]);
    }
    let terms = DMatrix::from_row_slice(wanted.len(), 8, &terms).cast();
    let solved = solve(&terms, &DMatrix::from_row_slice(wanted.len(), 1, &wanted).cast())?;
    Some(Matrix3::from_row_iterator(solved.iter().copied().chain([1.0])))
}

fn through(perspective: &Matrix3<f32>, point: Point) -> Point {
    let seen = perspective * Vector3::new(point.x, point.y, 1.0);
    // Beyond the horizon, a point is far off the picture.
    seen.xy() / seen.z.max(1e-3)
}

impl Warp {
    /// The nearest fit with no perspective and no bend.
    pub fn straight(pins: &[Pin]) -> Option<Self> {
        Self::with(pins, false, false)
    }

    pub fn slanted(pins: &[Pin]) -> Option<Self> {
        Self::with(pins, pins.len() >= FOR_PERSPECTIVE, false)
    }

    pub fn bent(pins: &[Pin]) -> Option<Self> {
        Self::with(pins, pins.len() >= FOR_PERSPECTIVE, pins.len() >= FOR_BEND)
    }

    fn with(pins: &[Pin], slanted: bool, bent: bool) -> Option<Self> {
        let mean = |part: fn(&Pin) -> Point| pins.iter().map(part).sum::<Point>() / pins.len() as f32;
        let middle = Pin { on_sheet: mean(|pin| pin.on_sheet), pixel: mean(|pin| pin.pixel) };
        let spread = [
            pins.iter().map(|pin| (pin.on_sheet - middle.on_sheet).norm()).reduce(f32::max)?,
            pins.iter().map(|pin| (pin.pixel - middle.pixel).norm()).reduce(f32::max)?,
        ];
        let pins = Vec::from_iter(pins.iter().map(|pin| Pin {
            on_sheet: (pin.on_sheet - middle.on_sheet) / spread[0],
            pixel: (pin.pixel - middle.pixel) / spread[1],
        }));
        let perspective = perspective(&pins, slanted)?;
        let mut bend = [Point::zeros(); BEND_TERMS];
        if bent {
            let miss = |pin: &Pin| pin.pixel - through(&perspective, pin.on_sheet);
            let terms = DMatrix::from_fn(pins.len(), BEND_TERMS, |pin, term| cubic(pins[pin].on_sheet)[term].into());
            let solved = solve(&terms, &DMatrix::from_fn(pins.len(), 2, |pin, axis| miss(&pins[pin])[axis].into()))?;
            bend = std::array::from_fn(|term| Point::new(solved[(term, 0)], solved[(term, 1)]));
        }
        Some(Self { middle, spread, perspective, bend })
    }

    pub fn pixel(&self, on_sheet: Point) -> Point {
        let point = (on_sheet - self.middle.on_sheet) / self.spread[0];
        let bend: Point = cubic(point).into_iter().zip(&self.bend).map(|(term, by)| by * term).sum();
        self.middle.pixel + (through(&self.perspective, point) + bend) * self.spread[1]
    }

    /// What a step along each axis of the sheet is in the picture, near a point.
    pub fn steps(&self, on_sheet: Point) -> Matrix2<f32> {
        let step = |half: Point| self.pixel(on_sheet + half) - self.pixel(on_sheet - half);
        Matrix2::from_columns(&[step(Point::x() / 2.0), step(Point::y() / 2.0)])
    }
}
