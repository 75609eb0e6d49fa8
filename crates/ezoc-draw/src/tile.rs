//! The map a piece at a time, for the page.

use ezoc_core::{Named, Position, Side, Unit};

use crate::ink::{HEX, Mark, Paper, Point};
use crate::{counter, ground, marker, overlay};

/// One part of the map, and how it is shown.
pub struct MapTile<'a> {
    /// Its north-west and south-east corners.
    pub window: [Point; 2],
    /// Seen from afar: no grid, symbols or figures.
    pub far: bool,
    /// With no background, so that a scan shows through.
    pub bare: bool,
    /// With no counters.
    pub empty: bool,
    pub zones: &'a [Side],
    /// For each slot of the grid, how many units threaten it.
    pub heat: Option<&'a [u32]>,
}

impl MapTile<'_> {
    pub fn terrain(&self, position: &Position) -> Vec<Mark> {
        let paper = Paper(position.map());
        ground::ground(paper, &paper.hexes_near(self.window, HEX), !self.far, !self.bare)
    }

    /// All that lies on the terrain.
    pub fn marks(&self, position: &Position) -> Vec<Mark> {
        let paper = Paper(position.map());
        let hexes = paper.hexes_near(self.window, HEX);
        let mut marks = Vec::new();
        if let Some(counts) = self.heat {
            marks.extend(overlay::heat(paper, &hexes, counts, !self.far));
        }
        marks.extend(marker::markers(position, &hexes));
        for &side in Side::ALL.iter().filter(|side| self.zones.contains(side)) {
            marks.push(overlay::zones(position, &hexes, side));
        }
        for &hex in hexes.iter().filter(|_| !self.empty) {
            match position.stack(hex).next() {
                Some(id) if self.far => marks.push(counter::blank(position.unit(id).side, paper.centre(hex), 48.0)),
                _ => marks.extend(counter::stack(position, hex)),
            }
        }
        // A name runs well beyond its hex.
        let named = paper.hexes_near(self.window, HEX * if self.far { 6.0 } else { 2.0 });
        marks.extend(ground::names(paper, &named, !self.far));
        marks
    }
}

/// A counter, round the origin.
pub fn counter_marks(unit: &Unit) -> Vec<Mark> {
    counter::counter(unit, [0.0; 2])
}
