//! Towns and cities.

use ezoc_core::{Hex, Settlement, Terrain};

use crate::frame::{Point, distance};
use crate::{Atlas, LonLat};

impl Atlas {
    /// Adds a place, unless another is in its hex or nearer than `spacing` hexes.
    pub fn place(&mut self, at: LonLat, name: Option<String>, size: Settlement, spacing: u32) {
        let Some(hex) = self.site(self.frame.project(at)) else { return };
        if self.map.within(hex, spacing.saturating_sub(1)).all(|near| self.map.tile(near).settlement.is_none()) {
            self.map.tile_mut(hex).settlement = Some(size);
            self.map.names.extend(name.map(|name| (hex, name)));
        }
    }

    /// The nearest land hex on the point's own bank.
    fn site(&self, point: Point) -> Option<Hex> {
        let near: Vec<_> = self
            .courses
            .iter()
            .filter(|course| (course[0][1] - point[1]).abs() < 2.0 && distance(course[0], point) < 2.0)
            .collect();
        let rank = |&hex: &Hex| {
            let centre = self.frame.centre(hex);
            let over_the_river = near.iter().filter(|course| cross([point, centre], ***course)).count() % 2 == 1;
            distance(point, centre) + if over_the_river { 0.6 } else { 0.0 }
        };
        let land =
            self.map.within(self.frame.hex(point)?, 1).filter(|&hex| self.map.tile(hex).terrain != Terrain::Water);
        land.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}

fn cross(a: [Point; 2], b: [Point; 2]) -> bool {
    let left = |[from, to]: [Point; 2], at: Point| {
        (to[0] - from[0]) * (at[1] - from[1]) > (to[1] - from[1]) * (at[0] - from[0])
    };
    left(a, b[0]) != left(a, b[1]) && left(b, a[0]) != left(b, a[1])
}
