//! `zoc`: where a side projects its zones, and with which units.

use std::collections::BTreeMap;

use ezoc_core::Hex;
use ezoc_words::{Arg, msg};

use super::cores::both;
use crate::explain::Explainer;
use crate::report::Report;
use crate::{Assumption, Board, Side};

reply! {
    /// One side's zones of control.
    pub struct ZocReply {
        /// The hexes in a zone, in the map's order.
        pub hexes: Vec<String>,
        /// The units that project into each.
        pub units: BTreeMap<String, Vec<String>>,
        /// What the answer rests on.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub assumes: Vec<Assumption>,
    }
}

impl Board {
    /// Where a side's units project a zone.
    pub fn zoc(&self, side: Side) -> ZocReply {
        let position = self.position();
        let words = self.words();
        let zones = Vec::from_iter(position.map().hexes().filter(|&hex| position.in_zone_of(hex, side)));
        let hexes = position.map().labels(&zones);
        let projectors =
            |zones: &[Hex]| Vec::from_iter(zones.iter().map(|&hex| position.names(&position.projectors(hex, side))));
        let (west, east) = zones.split_at(zones.len() / 2);
        let halves = both(position.units().count(), || projectors(west), || projectors(east));
        let units = Vec::from_iter(hexes.iter().cloned().zip(halves.into_iter().flatten()));

        let mut report = Report::default();
        let weather = words.turn_weather(position.turn_weather());
        report.line(&words.say(msg!(ZocHeading { side: Arg::word(side), weather, count: hexes.len() })));
        let width = hexes.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        for (label, names) in &units {
            report.item(&format!("  {label:width$}  "), &names.join(", "));
        }
        let around = position.deployed(side).flat_map(|(_, _, hex)| position.map().within(hex, 1));
        let assumes = Vec::from_iter(Explainer::on(position, words).traced(around));
        ZocReply { hexes, units: units.into_iter().collect(), report: report.close(&assumes), assumes }
    }
}
