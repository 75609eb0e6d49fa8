//! Gaps in a map's networks: a road, railway or river that stops just short of another piece of itself.

use std::collections::BTreeMap;

use ezoc_core::{Barrier, Dir, Hex, Link, Map, Named, Terrain};
use ezoc_words::{Arg, msg};

use crate::Fault;

/// Which piece of a network each node is in, named by one of its nodes.
fn pieces<N: Ord + Copy>(joined: &BTreeMap<N, Vec<N>>) -> BTreeMap<N, N> {
    let mut piece = BTreeMap::new();
    for &first in joined.keys() {
        let mut open = vec![first];
        while let Some(node) = open.pop() {
            if let std::collections::btree_map::Entry::Vacant(entry) = piece.entry(node) {
                entry.insert(first);
                open.extend(joined.get(&node).into_iter().flatten());
            }
        }
    }
    piece
}

/// Pairs of nodes, one step apart, where a loose end faces another piece. One is given for each two pieces.
fn near_misses<N: Ord + Copy>(joined: &BTreeMap<N, Vec<N>>, around: impl Fn(N) -> Vec<N>) -> Vec<(N, N)> {
    let piece = pieces(joined);
    let mut misses = BTreeMap::new();
    for (&end, _) in joined.iter().filter(|(_, next)| next.len() == 1) {
        for (next, &other) in around(end)
            .into_iter()
            .filter_map(|next| Some((next, piece.get(&next)?)))
            .filter(|&(_, &other)| other != piece[&end])
        {
            misses.entry((other.min(piece[&end]), other.max(piece[&end]))).or_insert((end, next));
        }
    }
    misses.into_values().collect()
}

/// The three hexes that meet at the clockwise end of a hexside.
fn corner(map: &Map, hex: Hex, dir: Dir) -> Option<[Hex; 3]> {
    let mut hexes = [hex, map.neighbour(hex, dir)?, map.neighbour(hex, dir.turned(1))?];
    hexes.sort();
    Some(hexes)
}

/// A warning for each gap.
pub fn gaps(map: &Map) -> Vec<Fault> {
    let land = |hex: Hex| map.tile(hex).terrain != Terrain::Water;
    let gap = |what: &'static str, from: Hex, to: Hex| {
        Fault::from(msg!(NetworkGap { link: Arg::Word("feature", what), from: map.label(from), to: map.label(to) }))
            .warning()
            .on(map.label(from))
    };
    let mut found = Vec::new();
    for name in [Link::Rail, Link::MainRoad] {
        let carries = |hex: Hex, dir: Dir| {
            map.edge(hex, dir).links.iter().any(|link| (link == Link::Rail) == (name == Link::Rail))
        };
        let onward = |hex: Hex| {
            (hex, map.neighbours(hex).filter(|&(dir, _)| carries(hex, dir)).map(|(_, next)| next).collect::<Vec<_>>())
        };
        let joined = map.hexes().map(onward).filter(|(_, next)| !next.is_empty()).collect();
        // Lines that end on the two banks of wide water, or leave the map side by side, are apart for a reason.
        let around = |hex: Hex| {
            let inland = map.neighbours(hex).count() == 6;
            map.neighbours(hex)
                .filter(|&(dir, _)| inland && !map.edge(hex, dir).is_wide_water())
                .map(|(_, next)| next)
                .collect()
        };
        let what = if name == Link::Rail { name.name() } else { "road" };
        found.extend(near_misses(&joined, around).into_iter().map(|(from, to)| gap(what, from, to)));
    }
    let ends = |hex: Hex, dir: Dir| corner(map, hex, dir).zip(corner(map, hex, dir.turned(5)));
    let mut joined: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for hex in map.hexes() {
        for (a, b) in Dir::ALL
            .into_iter()
            .filter(|&dir| map.edge(hex, dir).barrier == Some(Barrier::MajorRiver))
            .filter_map(|dir| ends(hex, dir))
        {
            joined.entry(a).or_default().push(b);
        }
    }
    let around = |[a, b, c]: [Hex; 3]| {
        let sides = [(a, b), (a, c), (b, c)].into_iter().filter(|_| [a, b, c].into_iter().all(land));
        sides.filter_map(|(hex, next)| ends(hex, map.direction(hex, next)?)).flat_map(<[_; 2]>::from).collect()
    };
    for (end, next) in near_misses(&joined, around) {
        if let [from, to] = end.into_iter().filter(|hex| next.contains(hex)).collect::<Vec<_>>()[..] {
            found.push(gap(Barrier::MajorRiver.name(), from, to));
        }
    }
    found
}
