//! Lines as runs of close points, with small gaps between them closed.

use std::collections::HashMap;

use crate::frame::{Point, distance};
use crate::{Atlas, LonLat};

/// The distance between the points of a trace, in hexes.
const STEP: f64 = 0.05;
/// A line that ends this near another is taken to join it.
const SNAP: f64 = 0.25;
/// How far beyond the grid a line is followed.
const MARGIN: f64 = 2.0;

pub(crate) struct Trace {
    pub points: Vec<Point>,
    /// Its ends that join no other line.
    pub loose_ends: Vec<Point>,
}

impl Atlas {
    pub(crate) fn traces(&self, lines: &[Vec<LonLat>]) -> Vec<Trace> {
        let mut runs: Vec<Vec<Point>> = Vec::new();
        for line in lines.iter().flat_map(|line| self.frame.project_all(line)) {
            // A lone point has no segment to bring it in.
            runs.push(if line.len() == 1 { line.clone() } else { Vec::new() });
            for [a, b] in line.windows(2).filter_map(|pair| self.clip(pair[0], pair[1])) {
                match runs.last_mut().filter(|run| run.last().is_none_or(|&last| distance(last, a) < STEP)) {
                    Some(run) => run.extend(between(a, b)),
                    None => runs.push(between(a, b).collect()),
                }
            }
        }
        runs.retain(|run| !run.is_empty());
        let cell = |point: Point| point.map(|at| (at / SNAP).floor() as i64);
        let mut index: HashMap<[i64; 2], Vec<(usize, Point)>> = HashMap::new();
        for (at, run) in runs.iter().enumerate() {
            for &point in run.iter() {
                index.entry(cell(point)).or_default().push((at, point));
            }
        }
        let joint = |own: usize, end: Point| {
            let [x, y] = cell(end);
            let near = (x - 1..=x + 1)
                .flat_map(|x| (y - 1..=y + 1).map(move |y| [x, y]))
                .filter_map(|cell| index.get(&cell))
                .flatten();
            let others =
                near.filter(|&&(at, point)| at != own && distance(point, end) <= SNAP).map(|&(_, point)| point);
            others.min_by(|&a, &b| distance(a, end).total_cmp(&distance(b, end)))
        };
        let traces = runs.iter().enumerate().map(|(at, run)| {
            let ends = [run[0], run[run.len() - 1]];
            let [before, after] = ends.map(|end| joint(at, end));
            let lead = before.into_iter().flat_map(|joint| between(joint, ends[0]));
            let points = lead
                .chain(run.iter().copied())
                .chain(after.into_iter().flat_map(|joint| between(ends[1], joint)))
                .collect();
            Trace {
                points,
                loose_ends: ends
                    .into_iter()
                    .zip([before, after])
                    .filter(|(_, joint)| joint.is_none())
                    .map(|(end, _)| end)
                    .collect(),
            }
        });
        traces.collect()
    }

    /// The part of a segment that is over the grid or its margin.
    fn clip(&self, a: Point, b: Point) -> Option<[Point; 2]> {
        let mut enters = 0.0f64;
        let mut leaves = 1.0f64;
        for (axis, extent) in self.frame.extent().into_iter().enumerate() {
            let [near, far] = [-MARGIN, extent + MARGIN].map(|edge| (edge - a[axis]) / (b[axis] - a[axis]));
            enters = enters.max(near.min(far));
            leaves = leaves.min(near.max(far));
        }
        (enters <= leaves).then(|| [along(a, b, enters), along(a, b, leaves)])
    }
}

fn along(a: Point, b: Point, share: f64) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

fn between(a: Point, b: Point) -> impl Iterator<Item = Point> {
    let steps = (distance(a, b) / STEP).ceil().max(1.0) as u32;
    (0..=steps).map(move |step| along(a, b, f64::from(step) / f64::from(steps)))
}
