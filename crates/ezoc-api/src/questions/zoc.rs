//! `zoc`: where a side projects its zones, and with which units.

use std::collections::BTreeMap;

use ezoc_words::{Arg, msg};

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
        let mut report = Report::default();
        let zones = position.map().hexes().filter(|&hex| position.in_zone_of(hex, side));
        let zones: Vec<_> =
            zones.map(|hex| (position.map().label(hex), position.names(&position.projectors(hex, side)))).collect();
        report.line(&words.say(msg!(ZocHeading {
            side: Arg::word(side),
            weather: words.turn_weather(position.turn_weather()),
            count: zones.len()
        })));
        report.table("  ", &zones.iter().map(|(hex, units)| vec![hex.clone(), units.join(", ")]).collect::<Vec<_>>());
        let around = position.deployed(side).flat_map(|(_, _, hex)| position.map().within(hex, 1));
        let assumes = Vec::from_iter(Explainer::on(position, words).traced(around));
        ZocReply {
            hexes: zones.iter().map(|(hex, _)| hex.clone()).collect(),
            units: zones.into_iter().collect(),
            report: report.close(&assumes),
            assumes,
        }
    }
}
