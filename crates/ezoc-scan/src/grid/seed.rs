//! Finds a few hexes somewhere in a picture, by the way that a small part of it repeats.

use nalgebra::Matrix2;
use rayon::prelude::*;
use rustfft::algorithm::Radix4;
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftDirection};

use super::ridges::Ridges;
use super::shape::{clarity, outline};
use crate::Picture;
use crate::point::Point;

/// The side of a part that is looked at, and how many are, across and down. At a steep slant, only a smaller part
/// repeats.
const WINDOW: usize = 256;
const WINDOWS: usize = 4;
const SMALL_WINDOW: usize = 128;
/// The distances between hexes that are looked for in a window. Each size of the picture is half the last.
const PITCHES: std::ops::Range<f32> = 14.0..76.0;
const LARGEST_SIZE: f32 = 3000.0;
const PEAKS: usize = 14;
/// A slant may make one step between hexes this many times another.
const MOST_SQUASH: f32 = 1.7;
/// The repeating part is summed in this many bins each way.
const BINS: usize = 24;
const LEAST_STRENGTH: f32 = 0.15;

/// A hex, in the picture's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub centre: Point,
    /// Its columns are the steps to two neighbours that touch each other.
    pub steps: Matrix2<f32>,
    /// 1 for a dark grid, and -1 for a light one.
    pub ink: f32,
    /// How well its sides stand out.
    pub strength: f32,
}

struct Window<'a> {
    ridges: &'a Ridges,
    corner: [usize; 2],
    size: [usize; 2],
}

impl Window<'_> {
    fn pixels(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        let places = (0..self.size[1]).flat_map(|y| (0..self.size[0]).map(move |x| (x, y)));
        places.map(|(x, y)| (x, y, self.ridges.pixel(self.corner[0] + x, self.corner[1] + y)))
    }

    /// How like itself the window is under each shift.
    fn autocorrelation(&self) -> Vec<f32> {
        let transform = Radix4::new(WINDOW, FftDirection::Forward);
        let both_ways = |values: &mut Vec<Complex32>| {
            transform.process(values);
            *values = (0..WINDOW * WINDOW).map(|at| values[at % WINDOW * WINDOW + at / WINDOW]).collect();
            transform.process(values);
        };
        let mut values = vec![Complex32::ZERO; WINDOW * WINDOW];
        for (x, y, value) in self.pixels() {
            values[y * WINDOW + x].re = value;
        }
        both_ways(&mut values);
        for value in &mut values {
            *value = value.norm_sqr().into();
        }
        both_ways(&mut values);
        values.iter().map(|value| value.re).collect()
    }

    /// The shifts under which it is most like itself, each given one way round.
    fn repeats(&self) -> Vec<Point> {
        let likeness = self.autocorrelation();
        let side = WINDOW as i32;
        let at = |x: i32, y: i32| likeness[(y.rem_euclid(side) * side + x.rem_euclid(side)) as usize];
        let summit = |before: f32, own: f32, after: f32| 0.5 * (before - after) / (before - 2.0 * own + after);
        let far = PITCHES.end as i32;
        let mut peaks = Vec::new();
        for (x, y) in (0..far).flat_map(|y| (-far..far).map(move |x| (x, y))).filter(|&(x, y)| y > 0 || x > 0) {
            let own = at(x, y);
            let mut around = (-2..=2).flat_map(|down| (-2..=2).map(move |across| (across, down)));
            let is_peak = around.all(|(across, down)| (across, down) == (0, 0) || at(x + across, y + down) < own);
            if is_peak && PITCHES.contains(&(x as f32).hypot(y as f32)) {
                let across = summit(at(x - 1, y), own, at(x + 1, y));
                let down = summit(at(x, y - 1), own, at(x, y + 1));
                peaks.push((own, Point::new(x as f32 + across, y as f32 + down)));
            }
        }
        peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
        peaks.into_iter().take(PEAKS).map(|(_, shift)| shift).collect()
    }

    /// The mean of the window over every copy of one cell of a lattice.
    fn folded(&self, to_lattice: Matrix2<f32>) -> [[f32; BINS]; BINS] {
        let middle = Point::new(self.size[0] as f32, self.size[1] as f32) / 2.0;
        let mut sums = [[0.0; BINS]; BINS];
        let mut counts = [[0.0_f32; BINS]; BINS];
        for (x, y, value) in self.pixels() {
            let [a, b] = bin(to_lattice * (Point::new(x as f32 + 0.5, y as f32 + 0.5) - middle));
            sums[a][b] += value;
            counts[a][b] += 1.0;
        }
        std::array::from_fn(|a| std::array::from_fn(|b| sums[a][b] / counts[a][b].max(1.0)))
    }

    /// The place for a hex of this lattice at which its sides stand out best.
    fn place(&self, steps: Matrix2<f32>) -> Option<Seed> {
        let folded = self.folded(steps.try_inverse()?);
        let sides = outline().map(|side| side.map(bin));
        let middle = Point::from([0, 1].map(|axis| self.corner[axis] as f32 + self.size[axis] as f32 / 2.0));
        let mut best: Option<Seed> = None;
        for (a, b) in (0..BINS).flat_map(|a| (0..BINS).map(move |b| (a, b))) {
            let seen = sides.map(|side| side.map(|at| folded[(a + at[0]) % BINS][(b + at[1]) % BINS]));
            for ink in [1.0, -1.0] {
                let strength = clarity(&seen.map(|side| side.map(|value| ink * value)));
                if strength > best.map_or(LEAST_STRENGTH, |best| best.strength) {
                    let centre = middle + steps * Point::new(a as f32, b as f32) / BINS as f32;
                    let scale = self.ridges.step;
                    best = Some(Seed { centre: centre * scale, steps: steps * scale, ink, strength });
                }
            }
        }
        best
    }

    fn seed(&self) -> Option<Seed> {
        let repeats = self.repeats();
        let is_repeat =
            |shift: Point| repeats.iter().any(|other| (other - shift).norm().min((other + shift).norm()) < 2.5);
        let mut lattices = Vec::new();
        for (number, &first) in repeats.iter().enumerate() {
            for second in repeats[number + 1..].iter().map(|other| other * first.dot(other).signum()) {
                let lengths = [first.norm(), second.norm(), (first - second).norm()];
                let even = lengths.iter().all(|long| lengths.iter().all(|short| *long < MOST_SQUASH * short));
                if even && is_repeat(first - second) {
                    lattices.push(Matrix2::from_columns(&[first, second]));
                }
            }
        }
        // A lattice of every second or third hex repeats as well, so the finest are tried.
        lattices.sort_by(|a, b| a.determinant().abs().total_cmp(&b.determinant().abs()));
        let placed = lattices.into_iter().take(6).filter_map(|steps| self.place(steps));
        placed.max_by(|a, b| a.strength.total_cmp(&b.strength))
    }
}

fn bin(point: Point) -> [usize; 2] {
    [point.x, point.y].map(|part| ((part * BINS as f32).round() as i32).rem_euclid(BINS as i32) as usize)
}

fn seeds_in(ridges: &Ridges, window: usize) -> Vec<Seed> {
    let whole = [ridges.width, ridges.height];
    let size = whole.map(|side| side.min(window));
    let mut corners = Vec::new();
    for number in 0..WINDOWS * WINDOWS {
        let place = [number % WINDOWS, number / WINDOWS];
        corners.push([0, 1].map(|axis| (whole[axis] - size[axis]) * (2 * place[axis] + 1) / (2 * WINDOWS)));
    }
    corners.dedup();
    corners.into_par_iter().filter_map(|corner| Window { ridges, corner, size }.seed()).collect()
}

/// The hexes found at each size of the picture, the plainest first.
pub(super) fn seeds(picture: &Picture) -> Vec<Seed> {
    let longest = picture.size().into_iter().fold(0.0, f32::max);
    let mut step = (longest / LARGEST_SIZE).max(1.0 / picture.scale);
    let mut seeds = Vec::new();
    while longest / step >= WINDOW as f32 * 0.6 {
        let ridges = Ridges::new(picture, step);
        seeds.extend([WINDOW, SMALL_WINDOW].into_iter().flat_map(|window| seeds_in(&ridges, window)));
        step *= 2.0;
    }
    seeds.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    seeds
}
