//! `supply`: each unit's line, or where it is cut and by whom.

use std::collections::{BTreeMap, BTreeSet};

use ezoc_core::rules::Feature;
use ezoc_core::supply::{self, Exemption, Shortened, Trace};
use ezoc_core::{Position, Terrain};
use ezoc_words::{Arg, Message, Words, msg};

use super::cores::both;
use crate::explain::Explainer;
use crate::report::Report;
use crate::vassal::SupplyCheck;
use crate::{Assumption, Board, Side};

parts! {
    /// One unit's supply.
    pub struct Supply {
        /// Whether it can trace to a source now. Trains, flotillas, trucks and a citadel's units always can.
        pub traced: bool,
        /// False if its side has no source, which leaves its markers to the players.
        pub judged: bool,
        /// The hexes that its line enters overland, by road and by rail; if it is cut, the line that it would have.
        pub line: Option<[Vec<String>; 3]>,
        /// The hexes where the enemy cuts that line.
        pub cut_at: Vec<String>,
        /// The enemy units that cut it.
        pub cut_by: Vec<String>,
        /// The marsh, swamp or muddy woods without which a longer first leg would have served.
        pub shortened_by: Vec<String>,
        /// The same in words.
        pub text: String,
    }
}

reply! {
    /// Who can trace supply now.
    pub struct SupplyReply {
        /// Each unit on the map, by id.
        pub units: BTreeMap<String, Supply>,
        /// For a VASSAL save or log, the markers that do not go with the lines.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub markers: Option<SupplyCheck>,
        /// What the answer rests on.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub assumes: Vec<Assumption>,
    }
}

impl Board {
    /// Each unit's supply line, or where it is cut and by whom.
    pub fn supply(&self) -> SupplyReply {
        let position = self.position();
        let words = self.words();
        let of_side = |side: Side| SideSupply::new(position, side, words);
        let sides = both(position.units().count(), || of_side(Side::Axis), || of_side(Side::Soviet));

        let mut report = Report::default();
        let markers = self.cover.pieces.as_ref().map(|_| SupplyCheck::new(position, None, words));
        if let Some(check) = markers.as_ref().filter(|check| check.traced > 0) {
            check.tell(&mut report);
        }
        for side in &sides {
            report.raw(&side.text).gap();
        }
        let stands = position.units().filter_map(|(_, unit)| unit.hex);
        let lines = sides.iter().flat_map(|side| &side.traces).filter_map(|trace| trace.line.as_ref());
        let hexes = stands.chain(lines.flatten().flatten().copied());
        let assumes = Vec::from_iter(Explainer::on(position, words).traced(hexes));
        let units = sides.into_iter().flat_map(|side| side.units).collect();
        SupplyReply { units, markers, report: report.close(&assumes), assumes }
    }
}

/// One side's part of the answer.
struct SideSupply {
    units: Vec<(String, Supply)>,
    traces: Vec<Trace>,
    text: String,
}

impl SideSupply {
    fn new(position: &Position, side: Side, words: Words) -> Self {
        let no_source = words.say(msg!(SupplyNoSource { side: Arg::word(side) }));
        let traces = supply::trace(position, side);
        let has_source = traces.is_some();
        let mut traces = traces.unwrap_or_default();
        // A front's lines hold a great many labels, which are quickest to write out and to free in the order made.
        traces.sort_by_key(|trace| &position.unit(trace.unit).id);
        let mut units = Vec::with_capacity(traces.len());
        for trace in &traces {
            units.push((position.name(trace.unit), Supply::new(trace, position, words)));
        }
        let text = if has_source { table(position, side, &traces, &units, words) } else { paragraph(&no_source) };
        for (_, unit, _) in position.deployed(side) {
            let exemption = supply::exemption(position, unit);
            let text = match exemption {
                Some(Exemption::TrainOrFlotilla) => words.say(msg!(SupplyAlways)),
                Some(Exemption::ByRule) => words.say(msg!(SupplyExempt)),
                Some(Exemption::InCitadel) => words.say(msg!(SupplyCitadel)),
                None if has_source => continue,
                None => no_source.clone(),
            };
            units.push((unit.id.clone(), Supply::untraced(exemption.is_some(), text)));
        }
        Self { units, traces, text }
    }
}

fn paragraph(text: &str) -> String {
    Report::default().line(text).text()
}

/// The units that are cut off, then the others. `units` go with `traces`.
fn table(position: &Position, side: Side, traces: &[Trace], units: &[(String, Supply)], words: Words) -> String {
    let mut listed = Vec::from_iter(traces.iter().zip(units));
    listed.sort_by_key(|(trace, (_, supply))| (supply.traced, trace.unit));
    let mut rows = Vec::new();
    for (trace, (id, supply)) in listed {
        rows.push(vec![id.clone(), position.map().label(trace.hex), supply.text.clone()]);
    }
    let cut = units.iter().filter(|(_, supply)| !supply.traced).count();
    let origin = Arg::word(Explainer::on(position, words).origin(Some(position.rules().supply.overland.rule)));
    let heading = words.say(msg!(SupplyHeading { side: Arg::word(side), cut, count: traces.len(), origin }));
    Report::default().line(&heading).table("  ", &rows).text()
}

impl Supply {
    fn untraced(is_exempt: bool, text: String) -> Self {
        Self {
            traced: is_exempt,
            judged: is_exempt,
            line: None,
            cut_at: Vec::new(),
            cut_by: Vec::new(),
            shortened_by: Vec::new(),
            text,
        }
    }

    pub(crate) fn new(Trace { hex, line, cuts, shortened, .. }: &Trace, position: &Position, words: Words) -> Self {
        let map = position.map();
        let cut_at: Vec<_> = cuts.iter().map(|cut| map.label(cut.hex)).collect();
        let cutters: BTreeSet<_> = cuts.iter().flat_map(|cut| &cut.by).collect();
        let cut_by: Vec<_> = cutters.into_iter().map(|&id| position.name(id)).collect();
        let mut text = words.say(match line {
            None if shortened.is_some() => msg!(SupplyNoLine),
            None => msg!(SupplyTooFar),
            Some(_) if !cuts.is_empty() => {
                let by = if cut_by.is_empty() { words.say(msg!(SupplyStrongpoint)) } else { words.all_of(&cut_by) };
                msg!(SupplyCut { hexes: words.all_of(&cut_at), by })
            }
            Some(legs @ [overland, road, rail]) => {
                let source = map.label(*legs.iter().flatten().last().unwrap_or(hex));
                msg!(SupplyLine { source, overland: overland.len(), road: road.len(), rail: rail.len() })
            }
        });
        let mut shortened_by = Vec::new();
        if let Some(shortened) = shortened {
            text = format!("{text}; {}", words.say(shortening(shortened, position, words)));
            shortened_by = map.labels(&shortened.by);
        }
        let labelled = line.as_ref().map(|legs| legs.each_ref().map(|leg| map.labels(leg)));
        Self {
            traced: line.is_some() && cuts.is_empty(),
            judged: true,
            line: labelled,
            cut_at,
            cut_by,
            shortened_by,
            text,
        }
    }
}

fn shortening(Shortened { by, length }: &Shortened, position: &Position, words: Words) -> Message {
    let map = position.map();
    let ground = by.iter().map(|&hex| {
        let terrain = map.tile(hex).terrain;
        let is_wet = matches!(terrain, Terrain::Marsh | Terrain::Swamp);
        let feature = Arg::word(if is_wet { terrain.into() } else { Feature::Woods });
        words.say(msg!(SupplySoft { feature, hex: map.label(hex) }))
    });
    let limit = *position.rules().supply.bad_weather_overland;
    msg!(SupplyShortened { length: *length, ground: words.all_of(ground), limit })
}
