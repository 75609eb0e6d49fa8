//! The key under a picture: only what the picture shows.

use std::collections::BTreeSet;

use ezoc_core::{Class, Dir, Hex, Map, Mark as Marker, Named, Position, Side, Terrain, Trait};
use ezoc_words::{Arg, Words, msg};

use crate::ink::{INK, Mark, PAPER, Pen, Point};
use crate::{counter, ground, marker};

pub(crate) const HERE: Point = [0.0; 2];

pub(crate) struct Key {
    /// Drawn round the origin, at the map's scale.
    pub sample: Vec<Mark>,
    pub meaning: String,
}

impl Key {
    pub fn new(sample: impl Into<Vec<Mark>>, meaning: String) -> Self {
        Self { sample: sample.into(), meaning }
    }
}

pub(crate) fn disc(radius: f32) -> Pen {
    Pen::default().circle(HERE, radius).clone()
}

pub(crate) fn keys(position: &Position, hexes: &[Hex], words: Words) -> Vec<Key> {
    let mut keys = hex_keys(position.map(), hexes, words);
    keys.extend(side_keys(position.map(), hexes, words));
    for &marker in Marker::ALL.iter().filter(|&&marker| hexes.iter().any(|&hex| position.has(hex, marker))) {
        keys.push(Key::new(marker::sample(marker), words.word(marker)));
    }
    let shown = position.bridges().iter().filter(|(side, _)| hexes.contains(&side.hexes().0));
    for bridge in BTreeSet::from_iter(shown.flat_map(|(_, &bridges)| bridges)) {
        keys.push(Key::new(marker::bridge(bridge, HERE), words.word(bridge)));
    }
    keys.extend(counter_keys(position, hexes, words));
    keys
}

fn hex_keys(map: &Map, hexes: &[Hex], words: Words) -> Vec<Key> {
    let tiles = || hexes.iter().map(|&hex| map.tile(hex));
    let mut keys = Vec::new();
    for terrain in BTreeSet::from_iter(tiles().map(|tile| tile.terrain)) {
        let sample = match terrain {
            Terrain::Clear => vec![disc(33.0).fill(PAPER).edged("#5c513c55", 1.5)],
            Terrain::Water => ground::water(&disc(27.0)).into(),
            _ => ground::terrain(terrain, &[HERE], true).into(),
        };
        keys.push(Key::new(sample, words.word(terrain)));
    }
    if tiles().any(|tile| tile.woods) {
        keys.push(Key::new(ground::woods(&[HERE], true), words.say(msg!(FeatureWoods))));
    }
    if hexes.iter().any(|&hex| map.is_traced(hex)) {
        keys.push(Key::new([disc(33.0).fill(PAPER), ground::traced(&[[0.0, -24.0]])], words.say(msg!(LegendTraced))));
    }
    for size in BTreeSet::from_iter(tiles().filter_map(|tile| tile.settlement)) {
        keys.push(Key::new(ground::settlement(size, &[HERE]), words.word(size)));
    }
    keys
}

fn side_keys(map: &Map, hexes: &[Hex], words: Words) -> Vec<Key> {
    let edges = || hexes.iter().flat_map(|&hex| Dir::ALL.map(|dir| map.edge(hex, dir)));
    let mut keys = Vec::new();
    for water in BTreeSet::from_iter(edges().filter_map(|edge| edge.barrier)) {
        keys.push(Key::new(ground::barrier(water, &Pen::sample()), words.word(water)));
    }
    for link in BTreeSet::from_iter(edges().flat_map(|edge| edge.links)) {
        keys.push(Key::new(ground::link(link, &Pen::sample()), words.word(link)));
    }
    if edges().any(|edge| edge.fortified) {
        keys.push(Key::new(ground::fortified_line(&Pen::sample()), words.say(msg!(FeatureFortifiedLine))));
    }
    keys
}

fn counter_keys(position: &Position, hexes: &[Hex], words: Words) -> Vec<Key> {
    let units = || hexes.iter().flat_map(|&hex| position.stack(hex)).map(|id| position.unit(id));
    let mut keys = Vec::new();
    for &side in Side::ALL.iter().filter(|&&side| units().any(|unit| unit.side == side)) {
        keys.push(Key::new([counter::blank(side, HERE, 40.0)], words.word(side)));
    }
    for class in [Class::Motorized, Class::Orange, Class::Green] {
        if units().any(|unit| unit.class == class) {
            let meaning = words.say(msg!(LegendMa { class: Arg::word(class) }));
            keys.push(Key::new(counter::allowance(class, "7", HERE, INK, false), meaning));
        }
    }
    if units().any(|unit| unit.traits.contains(Trait::Yellow)) {
        keys.push(Key::new(counter::allowance(Class::Foot, "5", HERE, INK, true), words.say(msg!(LegendYellow))));
    }
    for status in BTreeSet::from_iter(units().flat_map(|unit| unit.status)) {
        keys.push(Key::new(counter::status_badge(status, HERE), words.word(status)));
    }
    keys
}
