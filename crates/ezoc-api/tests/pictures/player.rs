//! A player who knows the true map, and checks the hexes that a trace asks about.

use std::collections::BTreeSet;
use std::path::Path;

use ezoc_api::{Trace, TraceReply, Tracer};
use ezoc_core::{Edge, Map, Named, Terrain, Tile};
use ezoc_files::{Backdrop, write};

fn in_hex(tile: Tile) -> Vec<&'static str> {
    let terrain = Some(tile.terrain).filter(|&terrain| terrain != Terrain::Clear).map(Named::name);
    terrain.into_iter().chain(tile.woods.then_some("woods")).chain(tile.settlement.map(Named::name)).collect()
}

fn on_side(edge: Edge) -> Vec<&'static str> {
    edge.barrier.map(Named::name).into_iter().chain(edge.links.iter().map(Named::name)).collect()
}

pub fn write_blank(truth: &Map, picture: &str, fit: [f64; 6], file: &Path) {
    let backdrop = Backdrop { name: picture.to_owned(), path: None, fit };
    std::fs::write(file, write::map_file(&truth.unpainted(), Some(&backdrop))).unwrap();
}

/// The truth about some hexes and their sides.
pub fn answers(truth: &Map, labels: &[String]) -> Trace {
    let mut request = Trace::default();
    for label in labels {
        let hex = truth.find(label).unwrap();
        request.check.push(format!("{label}={}", in_hex(truth.tile(hex)).join(",")));
        for (dir, next) in truth.neighbours(hex) {
            request.check.push(format!("{label}/{}={}", truth.label(next), on_side(truth.edge(hex, dir)).join(",")));
        }
    }
    request
}

/// Checks ten hexes at a time, of those wholly on the picture.
pub fn check(tracer: &mut Tracer, file: &Path, truth: &Map, shown: &BTreeSet<String>, rounds: usize) -> TraceReply {
    let mut reply = tracer.trace(file, &Trace::default()).unwrap();
    for _ in 0..rounds {
        let asked = Vec::from_iter(reply.unsure.iter().filter(|label| shown.contains(*label)).take(10).cloned());
        reply = tracer.trace(file, &answers(truth, &asked)).unwrap();
    }
    reply
}

/// The facts missed or made up among the shown hexes that are not checked, and how many true ones there are.
pub fn mistakes(reply: &TraceReply, truth: &Map, shown: &BTreeSet<String>) -> (Vec<String>, usize) {
    let mut facts = Vec::new();
    for hex in truth.hexes() {
        facts.extend(in_hex(truth.tile(hex)).into_iter().map(|feature| (feature, truth.label(hex))));
    }
    for (hex, dir, next) in truth.sides() {
        let side = write::side_name(truth, hex, next);
        facts.extend(on_side(truth.edge(hex, dir)).into_iter().map(|feature| (feature, side.clone())));
    }
    let lists = reply.map.iter().filter(|(feature, _)| *feature != "clear");
    let traced = lists.flat_map(|(feature, places)| places.iter().map(|place| (feature.as_str(), place.clone())));
    let scored = |facts: Vec<(&str, String)>| -> BTreeSet<String> {
        let is_open = |label: &str| shown.contains(label) && !reply.checked.iter().any(|own| own == label);
        let open = facts.into_iter().filter(|(_, place)| place.split('/').all(is_open));
        open.map(|(feature, place)| format!("{feature} {place}")).collect()
    };
    let wanted = scored(facts);
    (wanted.symmetric_difference(&scored(traced.collect())).cloned().collect(), wanted.len())
}
