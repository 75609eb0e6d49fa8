//! Spreads from one hex to all that can be seen, each looked for where those already found say it should be.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::RangeInclusive;

use nalgebra::Matrix2;

use super::ridges::Ridges;
use super::seed::Seed;
use super::shape::{Cell, clarity, neighbours, outline, point_of};
use super::warp::{Pin, Warp};
use crate::point::Point;

/// How far from its expected place a hex is looked for, in the ridges' pixels.
const SEARCH: i8 = 3;
/// How many hexes of woods, sea or chart the search goes on through.
const LONGEST_LEAP: u8 = 3;
const MOST_CELLS: usize = 60_000;
/// How well a hex's weaker sides must stand out, as a share of the seed's: to steer the fit, and to be counted.
const PLAIN: f32 = 0.3;
const SEEN: f32 = 0.16;
/// However faint the seed, a hex is held to shares of at least this.
const LEAST_STANDARD: f32 = 0.7;
/// No slant makes a hex's area differ from the seed's by more than this. A fit that does has run away.
const SHRINKAGE: RangeInclusive<f32> = 0.15..=6.0;
/// The mean of all the hexes of a true grid is at least this clear.
const CLEAR: f32 = 0.38;

pub(super) struct Grown {
    pub pins: Vec<Pin>,
    pub cells: BTreeSet<Cell>,
    /// How well its mean hex stands out.
    pub clarity: f32,
}

struct Lookout<'a> {
    ridges: &'a Ridges,
    seed: Seed,
}

impl Lookout<'_> {
    /// How well each side that is on the picture stands out, the weakest first.
    fn sides(&self, centre: Point, steps: Matrix2<f32>) -> Vec<f32> {
        let mut sides = Vec::new();
        if !SHRINKAGE.contains(&(steps.determinant() / self.seed.steps.determinant())) {
            return sides;
        }
        for side in outline() {
            let seen = side.map(|point| self.ridges.at(centre + steps * point));
            let count = seen.iter().flatten().count();
            if 2 * count >= seen.len() {
                sides.push(self.seed.ink * seen.iter().flatten().sum::<f32>() / count as f32);
            }
        }
        sides.sort_by(f32::total_cmp);
        sides
    }

    /// Just outside the grid, a hex still has two or three of its neighbours' sides. So those count for nothing.
    fn strength(&self, centre: Point, steps: Matrix2<f32>) -> f32 {
        let sides = self.sides(centre, steps);
        let weaker = &sides[..sides.len() / 2];
        weaker.iter().sum::<f32>() / weaker.len().max(1) as f32 / self.seed.strength.max(LEAST_STANDARD)
    }

    /// Grain and print that happen to lie like a hex's sides cancel out over many hexes.
    fn clarity(&self, warp: &Warp, cells: &BTreeSet<Cell>) -> f32 {
        let mean = |point: Point| {
            let values = cells.iter().filter_map(|&cell| self.ridges.at(warp.pixel(point_of(cell) + point)));
            self.seed.ink * values.sum::<f32>() / cells.len().max(1) as f32
        };
        clarity(&outline().map(|side| side.map(mean)))
    }

    /// The centre of a plain hex near to a point.
    fn find(&self, near: Point, steps: Matrix2<f32>) -> Option<Point> {
        let best = |about: Point, reach: i8, stride: f32| {
            let shifts = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x.into(), y.into())));
            let tried = shifts.map(|shift| about + shift * stride * self.ridges.step);
            let scored = tried.map(|centre| (self.sides(centre, steps).iter().sum::<f32>(), centre));
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, centre)| centre)
        };
        let centre = best(best(near, SEARCH, 1.0)?, 1, 0.4)?;
        (self.sides(centre, steps).len() >= 4 && self.strength(centre, steps) >= PLAIN).then_some(centre)
    }

    /// The plain hexes with their centres, and every cell that was looked at.
    fn spread(&self) -> Option<(BTreeMap<Cell, Point>, BTreeSet<Cell>)> {
        let expected = |cell: Cell| self.seed.centre + self.seed.steps * point_of(cell);
        let first = neighbours([0, 0]).map(|cell| Pin { on_sheet: point_of(cell), pixel: expected(cell) });
        let mut warp = Warp::straight(&first)?;
        let mut found: BTreeMap<Cell, Point> = BTreeMap::new();
        let mut fitted_on = first.len();
        let mut tried = BTreeSet::from([[0, 0]]);
        let mut missed = BTreeSet::new();
        let mut waiting = VecDeque::from([([0, 0], 0)]);
        while let Some((cell, leap)) = waiting.pop_front().filter(|_| tried.len() < MOST_CELLS) {
            // What the fit misses at a hex's neighbours, it will miss at that hex too.
            let miss = |near: &Cell| Some(found.get(near)? - warp.pixel(point_of(*near)));
            let misses = Vec::from_iter(neighbours(cell).iter().filter_map(miss));
            let near = warp.pixel(point_of(cell)) + misses.iter().sum::<Point>() / misses.len().max(1) as f32;
            let centre = self.find(near, warp.steps(point_of(cell)));
            found.extend(centre.map(|centre| (cell, centre)));
            missed.extend(centre.is_none().then_some(cell));
            let leap = if centre.is_some() { 0 } else { leap + 1 };
            for next in neighbours(cell).into_iter().filter(|_| leap <= LONGEST_LEAP) {
                // A hex that was missed from afar may be found once one beside it is.
                let is_worth_a_retry = centre.is_some() && missed.remove(&next);
                if tried.insert(next) || is_worth_a_retry {
                    waiting.push_back((next, leap));
                }
            }
            if 5 * found.len() > 6 * fitted_on {
                warp = Warp::slanted(&pins(&found))?;
                fitted_on = found.len();
            }
        }
        Some((found, tried))
    }
}

fn pins(found: &BTreeMap<Cell, Point>) -> Vec<Pin> {
    found.iter().map(|(&cell, &pixel)| Pin { on_sheet: point_of(cell), pixel }).collect()
}

/// The cells that can be walked to from a start.
fn reached(start: Cell, open: impl Fn(Cell) -> bool) -> BTreeSet<Cell> {
    let mut reached = BTreeSet::from([start]);
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        waiting.extend(neighbours(cell).into_iter().filter(|&next| open(next) && reached.insert(next)));
    }
    reached
}

/// Drops stray hexes, and adds those that woods, towns or lettering hide among the rest.
fn tidied(seen: &BTreeSet<Cell>) -> Option<BTreeSet<Cell>> {
    let company =
        |cell: Cell, among: &BTreeSet<Cell>| neighbours(cell).iter().filter(|next| among.contains(*next)).count();
    let mut cells: BTreeSet<Cell> = seen.iter().copied().filter(|&cell| company(cell, seen) >= 2).collect();
    for _ in 0..LONGEST_LEAP {
        let nooks = cells.iter().flat_map(|&cell| neighbours(cell)).filter(|&cell| company(cell, &cells) >= 4);
        cells.extend(Vec::from_iter(nooks));
    }
    let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
    let span = |axis: usize| Some(along(axis).min()? - 1..=along(axis).max()? + 1);
    let [first, second] = [span(0)?, span(1)?];
    let is_open = |cell: Cell| first.contains(&cell[0]) && second.contains(&cell[1]) && !cells.contains(&cell);
    let outside = reached([*first.start(), *second.start()], is_open);
    let all = first.clone().flat_map(|a| second.clone().map(move |b| [a, b]));
    Some(all.filter(|cell| !outside.contains(cell)).collect())
}

pub(super) fn grow(ridges: &Ridges, seed: Seed) -> Option<Grown> {
    let lookout = Lookout { ridges, seed };
    let (mut found, tried) = lookout.spread()?;
    let rough = Warp::bent(&pins(&found))?;
    let slack = seed.steps.column(0).norm() / 10.0;
    found.retain(|&cell, centre| (*centre - rough.pixel(point_of(cell))).norm() < slack);
    let pins = pins(&found);
    let warp = Warp::bent(&pins)?;
    let is_seen = |cell: &Cell| {
        let point = point_of(*cell);
        found.contains_key(cell) || lookout.strength(warp.pixel(point), warp.steps(point)) >= SEEN
    };
    let cells = tidied(&tried.iter().copied().filter(is_seen).collect())?;
    let clarity = lookout.clarity(&warp, &cells);
    (clarity >= CLEAR).then_some(Grown { pins, cells, clarity })
}
