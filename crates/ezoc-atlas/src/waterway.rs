//! Lines that become runs of hexsides: rivers and fortified lines.
//!
//! The centres of three hexes that meet at a corner make a triangle. A line that passes from one such
//! triangle to the next runs, on the map, along the hexside between their two corners.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::{Barrier, Dir, Hex, Terrain};

use crate::frame::{Point, axial, distance};
use crate::trace::Trace;
use crate::{Atlas, LonLat};

/// A hex corner, as the whole parts of `q`, `r` and `q + r` within its triangle.
type Corner = [i64; 3];

fn corner(point: Point) -> Corner {
    let [q, r] = axial(point);
    let [whole_q, whole_r] = [q.floor(), r.floor()];
    [whole_q as i64, whole_r as i64, (whole_q + whole_r) as i64 + i64::from(q - whole_q + r - whole_r >= 1.0)]
}

fn hexes_at([q, r, sum]: Corner) -> [[i64; 2]; 3] {
    [[q + 1, r], [q, r + 1], if sum == q + r { [q, r] } else { [q + 1, r + 1] }]
}

/// The next corner on the way from `from` to `to`.
fn towards(from: Corner, to: Corner) -> Option<Corner> {
    (0..3).filter(|&axis| from[axis] != to[axis]).find_map(|axis| {
        let mut next = from;
        next[axis] += (to[axis] - from[axis]).signum();
        matches!(next[2] - next[0] - next[1], 0 | 1).then_some(next)
    })
}

impl Atlas {
    /// The hexsides that the traces follow, without the spurs that meanders leave.
    fn hexsides(&self, traces: &[Trace]) -> Vec<(Hex, Dir, Hex)> {
        let mut joined: BTreeMap<Corner, BTreeSet<Corner>> = BTreeMap::new();
        for trace in traces {
            let mut at = corner(trace.points[0]);
            for &point in &trace.points {
                while let Some(next) = towards(at, corner(point)) {
                    joined.entry(at).or_default().insert(next);
                    joined.entry(next).or_default().insert(at);
                    at = next;
                }
            }
        }
        let ends: BTreeSet<_> = traces.iter().flat_map(|trace| &trace.loose_ends).map(|&end| corner(end)).collect();
        let on_map = |corner: Corner| hexes_at(corner).iter().all(|&hex| self.frame.hex_at(hex).is_some());
        let mut tips: Vec<_> = joined.keys().copied().collect();
        while let Some(tip) = tips.pop() {
            if joined.get(&tip).is_some_and(|next| next.len() == 1) && !ends.contains(&tip) && on_map(tip) {
                for next in joined.remove(&tip).unwrap_or_default() {
                    joined.entry(next).or_default().remove(&tip);
                    tips.push(next);
                }
            }
        }
        let pairs = joined.iter().flat_map(|(&a, next)| next.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
        let sides = pairs.filter_map(|(a, b)| {
            let mut shared =
                hexes_at(a).into_iter().filter(|hex| hexes_at(b).contains(hex)).map(|hex| self.frame.hex_at(hex));
            let one = shared.next()??;
            let other = shared.next()??;
            Some((one, self.map.direction(one, other)?, other))
        });
        sides.collect()
    }

    /// Draws water along hexsides. It never replaces wider water, nor runs along a shore.
    pub fn draw_barrier(&mut self, lines: &[Vec<LonLat>], barrier: Barrier) {
        let traces = self.traces(lines);
        for (hex, dir, next) in self.hexsides(&traces) {
            if [hex, next].iter().all(|&bank| self.map.tile(bank).terrain != Terrain::Water) {
                self.map.set_barrier(hex, dir, self.map.edge(hex, dir).barrier.max(Some(barrier)));
            }
        }
        if barrier == Barrier::MajorRiver {
            self.courses.extend(traces.iter().flat_map(|trace| trace.points.windows(2).map(|pair| [pair[0], pair[1]])));
        }
    }

    /// Draws a fortified line that protects the hexes on the side nearer to `protected`.
    pub fn draw_fortified_line(&mut self, lines: &[Vec<LonLat>], protected: LonLat) {
        let frame = self.frame;
        let inside = self.frame.project(protected);
        for (hex, dir, next) in self.hexsides(&self.traces(lines)) {
            let [here, there] = [hex, next].map(|hex| distance(frame.centre(hex), inside));
            if [hex, next].iter().all(|&hex| self.map.tile(hex).terrain != Terrain::Water) {
                self.map.set_fortified(
                    if here <= there { hex } else { next },
                    if here <= there { dir } else { dir.opposite() },
                    true,
                );
            }
        }
    }
}
