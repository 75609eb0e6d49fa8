//! Turns geography into a hex map: areas into terrain, lines into hexsides and chains, points into places.
//!
//! It reads no files, and the same input always gives the same map. Its interface may change in any
//! release: programs should depend on `ezoc-api`.

mod area;
mod frame;
mod network;
mod places;
mod trace;
mod waterway;

use std::collections::BTreeSet;

use ezoc_core::{Hex, Map};

pub use area::{Mask, ValueGrid};
pub use frame::{Frame, LonLat};

/// A map being drawn. Later layers draw over earlier ones.
pub struct Atlas {
    frame: Frame,
    map: Map,
    /// Where a road or railway truly ends, so that tidying leaves it be.
    termini: BTreeSet<Hex>,
    /// The true courses of major rivers, to keep each place on its own bank.
    courses: Vec<[frame::Point; 2]>,
}

impl Atlas {
    pub fn new(frame: Frame) -> Self {
        Self { map: frame.blank_map(), frame, termini: BTreeSet::new(), courses: Vec::new() }
    }

    /// Thins the bridges over major rivers to one in `bridge_spacing` hexes, tidies the links, and hands the map over.
    pub fn finish(mut self, bridge_spacing: u32) -> Map {
        self.tidy_links();
        self.thin_bridges(bridge_spacing);
        self.close_gaps();
        self.tidy_links();
        self.map
    }
}
