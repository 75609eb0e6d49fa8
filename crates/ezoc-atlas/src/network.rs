//! Roads and railways: drawn as chains, kept off the water, tidied, and gathered onto few bridges.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use enumset::EnumSet;
use ezoc_core::{Barrier, Dir, Hex, Hexside, Link, Named, Terrain};

use crate::{Atlas, LonLat};

/// What a step costs a detour: little along a link that is there already.
const OLD_STEP: u32 = 1;
const NEW_STEP: u32 = 3;

/// The links that carry on from one another.
fn family(link: Link) -> EnumSet<Link> {
    Link::ALL.iter().copied().filter(|&other| (other == Link::Rail) == (link == Link::Rail)).collect()
}

impl Atlas {
    pub fn draw_link(&mut self, lines: &[Vec<LonLat>], link: Link) {
        for trace in self.traces(lines) {
            let mut hexes: Vec<_> = trace.points.iter().map(|&point| self.frame.hex(point)).collect();
            hexes.dedup();
            for run in hexes.split(Option::is_none) {
                let land: Vec<_> = run.iter().flatten().copied().filter(|&hex| self.is_land(hex)).collect();
                for pair in land.windows(2) {
                    self.join(pair[0], pair[1], link, 5 * NEW_STEP, &|_| true);
                }
                self.termini.extend(
                    [land.first(), land.last()]
                        .into_iter()
                        .flatten()
                        .filter(|&&hex| self.map.neighbours(hex).count() < 6),
                );
            }
            self.termini.extend(trace.loose_ends.iter().filter_map(|&end| self.frame.hex(end)));
        }
    }

    fn is_land(&self, hex: Hex) -> bool {
        self.map.tile(hex).terrain != Terrain::Water
    }

    fn onward(&self, hex: Hex, links: EnumSet<Link>) -> Vec<(Dir, Hex)> {
        self.map.neighbours(hex).filter(|&(dir, _)| !self.map.edge(hex, dir).links.is_disjoint(links)).collect()
    }

    /// Links two hexes by the shortest way over land within `budget`, crossing major rivers only where `bridge` allows.
    fn join(&mut self, from: Hex, to: Hex, link: Link, budget: u32, bridge: &dyn Fn(Hexside) -> bool) -> bool {
        let mut came: BTreeMap<Hex, (Hex, Dir)> = BTreeMap::new();
        let mut queue = BinaryHeap::from([Reverse((0, from, from, Dir::ALL[0]))]);
        while let Some(Reverse((cost, hex, before, dir))) =
            queue.pop().filter(|Reverse((cost, ..))| *cost <= budget && !came.contains_key(&to))
        {
            if came.contains_key(&hex) {
                continue;
            }
            came.insert(hex, (before, dir));
            for (dir, next) in self.map.neighbours(hex).filter(|&(_, next)| self.is_land(next)) {
                let edge = self.map.edge(hex, dir);
                if !edge.is_wide_water()
                    || (edge.barrier == Some(Barrier::MajorRiver) && bridge(Hexside::new(hex, next)))
                {
                    queue.push(Reverse((
                        cost + if edge.links.contains(link) { OLD_STEP } else { NEW_STEP },
                        next,
                        hex,
                        dir,
                    )));
                }
            }
        }
        let mut hex = to;
        while let Some(&(before, dir)) = came.get(&hex).filter(|_| hex != from) {
            self.map.set_link(before, dir, link, true);
            hex = before;
        }
        came.contains_key(&to)
    }

    /// Keeps the crossings that carry most, nearest the largest places, and leads the others round to them.
    pub(crate) fn thin_bridges(&mut self, spacing: u32) {
        let map = &self.map;
        let sides = map.hexes().flat_map(|hex| {
            map.neighbours(hex).filter(move |&(_, next)| hex < next).map(move |(dir, next)| (hex, dir, next))
        });
        let mut crossings: Vec<_> = sides
            .filter(|&(hex, dir, _)| map.edge(hex, dir).is_wide_water() && !map.edge(hex, dir).links.is_empty())
            .collect();
        crossings.sort_by_key(|&(hex, dir, next)| {
            let links = map.edge(hex, dir).links;
            Reverse((
                map.tile(hex).settlement.max(map.tile(next).settlement),
                links.contains(Link::Rail),
                links.iter().count(),
            ))
        });
        let mut bridges = BTreeSet::new();
        for (hex, dir, next) in crossings {
            let links = self.map.edge(hex, dir).links;
            for link in links.iter() {
                self.map.set_link(hex, dir, link, false);
            }
            let budget = 2 * spacing * NEW_STEP;
            let stranded: Vec<_> = links
                .iter()
                .filter(|&link| !self.join(hex, next, link, budget, &|side| bridges.contains(&side)))
                .collect();
            for link in stranded {
                self.map.set_link(hex, dir, link, true);
                bridges.insert(Hexside::new(hex, next));
            }
        }
    }

    /// Joins a line that stops one hex short of another.
    pub(crate) fn close_gaps(&mut self) {
        for hex in self.frame.grid.hexes() {
            for &link in Link::ALL {
                if let Some(dir) = self.gap_at(hex, link) {
                    self.map.set_link(hex, dir, link, true);
                }
            }
        }
    }

    /// The way on to another line, for one that ends in this hex and not at the edge of the map.
    fn gap_at(&self, hex: Hex, link: Link) -> Option<Dir> {
        /// In sixths of a turn from the way back.
        const STRAIGHTEST_FIRST: [u8; 5] = [3, 2, 4, 1, 5];
        let [(back, _)] = self.onward(hex, family(link))[..] else { return None };
        if !self.map.edge(hex, back).links.contains(link) || self.map.neighbours(hex).count() < 6 {
            return None;
        }
        STRAIGHTEST_FIRST.into_iter().map(|sixths| back.turned(sixths)).find(|&dir| {
            let meets = self.map.neighbour(hex, dir).is_some_and(|next| !self.onward(next, family(link)).is_empty());
            meets && !self.map.edge(hex, dir).is_wide_water()
        })
    }

    /// Removes what snapping to hexes leaves behind, without ever parting a network.
    pub(crate) fn tidy_links(&mut self) {
        let hexes: Vec<_> = self.map.hexes().collect();
        for &link in Link::ALL.iter().rev() {
            let better: EnumSet<Link> = family(link).iter().filter(|&other| other < link).collect();
            for &hex in &hexes {
                for (dir, _) in self.onward(hex, better) {
                    self.map.set_link(hex, dir, link, false);
                }
                self.straighten(hex, link);
            }
        }
        for links in [family(Link::Rail), family(Link::MainRoad)] {
            let mut tips = hexes.clone();
            while let Some(tip) = tips.pop() {
                let [(dir, next)] = self.onward(tip, links)[..] else { continue };
                let stub = self.onward(next, links).len() != 2 && self.map.neighbours(tip).count() == 6;
                if self.map.tile(tip).settlement.is_none() && (stub || !self.termini.contains(&tip)) {
                    for link in links.iter() {
                        self.map.set_link(tip, dir, link, false);
                    }
                    tips.push(next);
                }
            }
        }
    }

    /// Opens a triangle of links at this hex, or cuts across a corner that the link only clips.
    fn straighten(&mut self, hex: Hex, link: Link) {
        let holds = |atlas: &Self, hex: Hex, dir: Dir| {
            atlas.map.edge(hex, dir).links.iter().any(|other| other <= link && family(link).contains(other))
        };
        for dir in Dir::ALL {
            let (Some(side), across) = (self.map.neighbour(hex, dir), dir.turned(2)) else { continue };
            if !(holds(self, hex, dir) && holds(self, hex, dir.turned(1))) {
                continue;
            }
            let own = [dir, dir.turned(1)].iter().all(|&dir| self.map.edge(hex, dir).links.contains(link));
            let clipped = own && self.onward(hex, family(link)).len() == 2 && self.map.tile(hex).settlement.is_none();
            if clipped && !self.map.edge(side, across).is_wide_water() {
                self.map.set_link(hex, dir, link, false);
                self.map.set_link(hex, dir.turned(1), link, false);
                self.map.set_link(side, across, link, true);
            } else if holds(self, side, across) {
                self.map.set_link(side, across, link, false);
            }
        }
    }
}
