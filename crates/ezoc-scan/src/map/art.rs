//! All that is kept of a map's picture: the clues in each hex and on each hexside.

use std::collections::BTreeMap;

use ezoc_core::{Dir, Hex, Map};
use rayon::prelude::*;

use super::clues::Clues;
use super::feature::Feature;
use super::motifs::Motifs;
use super::sheet::Sheet;
use super::{hexes, sides};
use crate::point::Point;
use crate::{Flaw, Picture};

pub(super) struct HexArt {
    pub hex: Hex,
    pub clues: [Clues; 1],
    /// Its sides, by their places in [`Art::sides`].
    pub sides: Vec<usize>,
}

pub(super) struct SideArt {
    pub from: Hex,
    pub dir: Dir,
    pub to: Hex,
    pub middle: Point,
    pub ways: Vec<Clues>,
    pub waters: Vec<Clues>,
}

impl SideArt {
    pub fn sights(&self, feature: Feature) -> &[Clues] {
        if matches!(feature, Feature::Link(_)) { &self.ways } else { &self.waters }
    }
}

/// Looking at the picture is the slow part of a trace, and is done once.
pub struct Art {
    pub(super) hexes: Vec<HexArt>,
    pub(super) sides: Vec<SideArt>,
    /// The sides that meet at each corner.
    pub(super) corners: Vec<Vec<usize>>,
}

impl Art {
    /// `fit` is as in a map file. Only the map's layout is used.
    pub fn new(picture: &Picture, fit: [f64; 6], map: &Map) -> Result<Self, Flaw> {
        let sheet = Sheet::new(picture, fit, map)?;
        let motifs = Motifs::of(&sheet);
        let centres = &sheet.centres;
        let is_shown = |&(from, _, to): &(Hex, Dir, Hex)| centres.contains_key(&from) && centres.contains_key(&to);
        let look_at = |(from, dir, to): (Hex, Dir, Hex)| {
            let middle = (centres[&from] + centres[&to]) / 2.0;
            let side = sides::Side { motifs: &motifs, middle, across: (centres[&to] - centres[&from]).normalize() };
            SideArt { from, dir, to, middle, ways: side.ways(), waters: side.waters() }
        };
        let sides: Vec<_> = Vec::from_iter(map.sides().filter(is_shown)).into_par_iter().map(look_at).collect();

        let mut by_hex: BTreeMap<Hex, Vec<usize>> = centres.keys().map(|&hex| (hex, Vec::new())).collect();
        let mut by_corner: BTreeMap<[Option<Hex>; 3], Vec<usize>> = BTreeMap::new();
        for (number, side) in sides.iter().enumerate() {
            for hex in [side.from, side.to] {
                by_hex.entry(hex).or_default().push(number);
            }
            for turn in [1, 5] {
                let mut corner = [Some(side.from), Some(side.to), map.neighbour(side.from, side.dir.turned(turn))];
                corner.sort();
                by_corner.entry(corner).or_default().push(number);
            }
        }
        let normals = [[0.0, 1.0], [Map::COLUMN_PITCH, 0.5], [Map::COLUMN_PITCH, -0.5]]
            .map(|[x, y]| if map.sideways { Point::new(y, x) } else { Point::new(x, y) });
        let look_in =
            |(hex, sides)| HexArt { hex, clues: [hexes::clues(&motifs, &sheet, centres[&hex], normals)], sides };
        let hexes = by_hex.into_par_iter().map(look_in).collect();
        Ok(Self { hexes, sides, corners: by_corner.into_values().collect() })
    }
}
