//! A trace in words: what is known, which hexes to look at next, and how to answer.

use std::collections::BTreeMap;
use std::path::Path;

use ezoc_core::{Barrier, Edge, Hex, Link, Map, Named, Settlement, Terrain, Tile};
use ezoc_files::write;
use ezoc_scan::map::Tracing;
use ezoc_words::{Words, msg};

use super::TraceReply;
use super::checks::Check;
use crate::report::{Report, typed};

/// How many hexes the player is asked about at a time.
const ASKED: usize = 10;

pub(super) struct Outcome<'a> {
    /// As the player named the map.
    pub path: &'a Path,
    pub map: &'a Map,
    pub tracing: &'a Tracing,
    pub checks: &'a [Check],
    /// Hexes of the last list that are read otherwise since the checks.
    pub revised: &'a [Hex],
    pub look: &'a [Hex],
    pub teachers: Vec<&'a String>,
    pub reply: &'a TraceReply,
}

/// The hexes that the player is asked about next.
pub(super) fn asked(tracing: &Tracing) -> &[Hex] {
    &tracing.unsure[..tracing.worth_a_look.min(ASKED)]
}

/// The hexes or hexsides that have each feature.
pub(super) fn features(map: &Map) -> BTreeMap<String, Vec<String>> {
    let hexes = |has: &dyn Fn(Tile) -> bool| {
        let having = map.hexes().filter(|&hex| !map.tile(hex).unpainted && has(map.tile(hex)));
        Vec::from_iter(having.map(|hex| map.label(hex)))
    };
    let sides = |has: &dyn Fn(Edge) -> bool| {
        let having = map.sides().filter(|&(hex, dir, _)| has(map.edge(hex, dir)));
        Vec::from_iter(having.map(|(hex, _, next)| write::side_name(map, hex, next)))
    };
    let mut lists = vec![("woods", hexes(&|tile| tile.woods))];
    lists.extend(Terrain::ALL.iter().map(|&own| (own.name(), hexes(&|tile| tile.terrain == own))));
    lists.extend(Settlement::ALL.iter().map(|&own| (own.name(), hexes(&|tile| tile.settlement == Some(own)))));
    lists.extend(Barrier::ALL.iter().map(|&own| (own.name(), sides(&|edge| edge.barrier == Some(own)))));
    lists.extend(Link::ALL.iter().map(|&own| (own.name(), sides(&|edge| edge.links.contains(own)))));
    lists.into_iter().map(|(key, places)| (key.to_owned(), places)).collect()
}

pub(crate) fn features_of(edge: Edge) -> Vec<&'static str> {
    edge.barrier.map(Barrier::name).into_iter().chain(edge.links.iter().map(Link::name)).collect()
}

impl Outcome<'_> {
    /// `hill, woods; river: 2129, 2228; railway: 2028`.
    fn hex_row(&self, hex: Hex, words: Words) -> Vec<String> {
        let tile = self.map.tile(hex);
        if tile.unpainted {
            return vec![self.map.label(hex), "?".to_owned()];
        }
        let is_bare = !tile.woods && tile.settlement.is_none();
        let terrain = (tile.terrain != Terrain::Clear || is_bare).then(|| tile.terrain.name());
        let held = terrain.into_iter().chain(tile.woods.then_some("woods")).chain(tile.settlement.map(Named::name));
        let mut parts = vec![Vec::from_iter(held.map(|name| words.term("feature", name))).join(", ")];
        for feature in Barrier::ALL.iter().map(|own| own.name()).chain(Link::ALL.iter().map(|own| own.name())) {
            let sides =
                self.map.neighbours(hex).filter(|&(dir, _)| features_of(self.map.edge(hex, dir)).contains(&feature));
            let across = Vec::from_iter(sides.map(|(_, next)| self.map.label(next)));
            if !across.is_empty() {
                parts.push(format!("{} /{}", words.term("feature", feature), across.join(" /")));
            }
        }
        vec![self.map.label(hex), parts.join(" · ")]
    }

    fn check_row(&self, check: &Check, words: Words) -> Vec<String> {
        match *check {
            Check::Hex(hex, _) => self.hex_row(hex, words),
            Check::Side((hex, dir, next), _) => {
                let features = features_of(self.map.edge(hex, dir)).into_iter().map(|name| words.term("feature", name));
                vec![write::side_name(self.map, hex, next), words.all_of(features)]
            }
        }
    }

    pub fn report(&self, words: Words) -> String {
        let Self { reply, map, tracing, .. } = self;
        let mut report = Report::default();
        if !self.checks.is_empty() {
            let rows = Vec::from_iter(self.checks.iter().map(|check| self.check_row(check, words)));
            report.line(&words.say(msg!(TraceChecked))).table("  ", &rows).gap();
        }
        let rows = |hexes: &[Hex]| Vec::from_iter(hexes.iter().map(|&hex| self.hex_row(hex, words)));
        if !self.revised.is_empty() {
            report.line(&words.say(msg!(TraceRevised))).table("  ", &rows(self.revised)).gap();
        }
        report.line(&words.say(msg!(TraceHeading {
            hexes: map.hexes().count(),
            checked: reply.checked.len(),
            traced: reply.traced.len(),
            accepted: map.survey.accepted.len(),
            worth: reply.worth_a_look
        })));
        if !self.teachers.is_empty() {
            report.line(&words.say(msg!(TraceTeachers { files: words.some_of(&self.teachers) })));
        }
        if reply.files.is_empty() {
            report.line(&words.say(msg!(TraceUnsaved)));
        } else {
            report.line(&words.say(msg!(Written { files: words.all_of(&reply.files) })));
        }
        let command = format!("ezoc map trace {}", typed(self.path));
        let asked = if self.look.is_empty() { asked(tracing) } else { self.look };
        let is_accepted = map.survey.accepted.len() == reply.traced.len();
        if let Some(&first) = asked.first().filter(|_| !is_accepted || !self.look.is_empty()) {
            let beside = map.neighbours(first).next().map_or(first, |(_, next)| next);
            report.gap().line(&words.say(msg!(TraceLook))).table("  ", &rows(asked)).gap();
            let [hex, side] = [map.label(first), write::side_name(map, first, beside)];
            report.line(&words.say(msg!(TraceAnswer { hex: &hex, side })));
            let labels = Vec::from_iter(asked.iter().map(|&hex| map.label(hex)));
            report.command(&format!("{command} --check {}", labels.join(" ")));
        }
        if !is_accepted {
            report.gap().line(&words.say(msg!(TraceAccept))).command(&format!("{command} --accept"));
        }
        report.text()
    }
}
