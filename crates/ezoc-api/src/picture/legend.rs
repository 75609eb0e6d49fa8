//! The key under a picture: only what the picture shows.

use std::collections::BTreeSet;

use ezoc_core::{Barrier, Class, Dir, Hex, Link, Mark as Marker, Named, Position, Settlement, Side, Terrain};
use ezoc_files::{Arg, msg};

use super::ink::{INK, Mark, PAPER, Pen};
use super::{counter, ground};
use crate::words::Words;

/// A sample drawn round the origin at the map's scale, and its meaning.
pub(super) type Key = (Vec<Mark>, String);

const HERE: [f32; 2] = [0.0; 2];

pub(super) fn stroke() -> Pen {
    Pen::default().glyph([-26.0, 6.0], "q13-18 26-6t26-6").clone()
}

pub(super) fn keys(position: &Position, hexes: &[Hex], words: Words) -> Vec<Key> {
    let (map, feature) = (position.map(), |name: &str| words.term("feature", name));
    let tiles = || hexes.iter().map(|&hex| map.tile(hex));
    let edges = || hexes.iter().flat_map(|&hex| Dir::ALL.map(|dir| map.edge(hex, dir)));
    let units = || hexes.iter().flat_map(|&hex| position.stack(hex)).map(|id| position.unit(id));
    let marked = |mark: Marker| hexes.iter().any(|&hex| position.has(hex, mark));
    let disc = |radius: f32| Pen::default().circle(HERE, radius).clone();
    let mut keys: Vec<Key> = Vec::new();
    for terrain in tiles().map(|tile| tile.terrain).collect::<BTreeSet<_>>() {
        let sample = match terrain {
            Terrain::Clear => vec![disc(33.0).fill(PAPER).edged("#5c513c55", 1.5)],
            Terrain::Water => ground::water(&disc(27.0)).into(),
            _ => ground::terrain(terrain, &[HERE], true).into(),
        };
        keys.push((sample, feature(terrain.name())));
    }
    keys.extend(tiles().any(|tile| tile.woods).then(|| (ground::woods(&[HERE], true).into(), feature("woods"))));
    if hexes.iter().any(|&hex| map.is_traced(hex)) {
        keys.push((vec![disc(33.0).fill(PAPER), ground::traced(&[[0.0, -24.0]])], words.say(msg!("legend-traced"))));
    }
    let sizes = Settlement::ALL.iter().filter(|&&size| tiles().any(|tile| tile.settlement == Some(size)));
    keys.extend(sizes.map(|&size| (ground::settlement(size, &[HERE]).into(), feature(size.name()))));
    let waters = Barrier::ALL.iter().filter(|&&water| edges().any(|edge| edge.barrier == Some(water)));
    keys.extend(waters.map(|&water| (ground::barrier(water, &stroke()), feature(water.name()))));
    let links = Link::ALL.iter().filter(|&&link| edges().any(|edge| edge.links.has(link)));
    keys.extend(links.map(|&link| (ground::link(link, &stroke()), feature(link.name()))));
    keys.extend(
        marked(Marker::ConvertedRail)
            .then(|| (counter::converted(&stroke()).into(), words.word(Marker::ConvertedRail))),
    );
    keys.extend(
        edges()
            .any(|edge| edge.fortified)
            .then(|| (ground::fortified_line(&stroke()).into(), feature("fortified-line"))),
    );
    keys.extend(
        marked(Marker::Defender)
            .then(|| (vec![disc(28.0).fill("#d55e0044").edged("#d55e00", 3.0)], words.word(Marker::Defender))),
    );
    for &side in Side::ALL {
        keys.extend(
            marked(Marker::strongpoint(side))
                .then(|| (counter::strongpoint(side, &disc(26.0)).into(), words.word(Marker::strongpoint(side)))),
        );
        keys.extend(
            marked(Marker::source(side))
                .then(|| (counter::source(side, HERE).into(), words.word(Marker::source(side)))),
        );
        keys.extend(
            units().any(|unit| unit.side == side).then(|| (vec![counter::blank(side, HERE, 40.0)], words.word(side))),
        );
    }
    for class in [Class::Motorized, Class::Orange, Class::Green]
        .into_iter()
        .filter(|&class| units().any(|unit| unit.class == class))
    {
        keys.push((
            counter::allowance(class, "7", HERE, INK).into(),
            words.say(msg!("legend-ma", class = Arg::word(class))),
        ));
    }
    for status in units().flat_map(|unit| unit.status.iter()).collect::<BTreeSet<_>>() {
        keys.push((counter::badge(counter::tag(status), HERE, "#f0e442", INK).into(), words.word(status)));
    }
    keys
}
