//! One dab of a brush on a map. Game records hold these, so what a dab does must never change.

use ezoc_core::rules::Feature;
use ezoc_core::{Barrier, Link, Map, Named, Settlement, Terrain, Tile, fold};
use ezoc_files::{Fault, find_hex, find_side};

const WOODS: &str = "woods";
const FORTIFIED_LINE: &str = "fortified-line";

#[derive(Clone, Copy)]
pub(crate) enum Brush {
    Terrain(Terrain),
    Woods,
    Settlement(Settlement),
    Barrier(Barrier),
    Link(Link),
    FortifiedLine,
}

impl Brush {
    /// Reads a key of the map file.
    pub fn parse(text: &str) -> Result<Self, Box<Fault>> {
        let named = [
            Terrain::parse(text).map(Self::Terrain),
            (Feature::parse(text) == Some(Feature::Woods)).then_some(Self::Woods),
            Settlement::parse(text).map(Self::Settlement),
            Barrier::parse(text).map(Self::Barrier),
            Link::parse(text).map(Self::Link),
            matches!(fold(text).as_str(), FORTIFIED_LINE | "ligne-fortifiee").then_some(Self::FortifiedLine),
        ];
        let known = [Terrain::NAMES, &[WOODS], Settlement::NAMES, Barrier::NAMES, Link::NAMES, &[FORTIFIED_LINE]];
        named.into_iter().flatten().next().ok_or_else(|| Box::new(Fault::not_one_of(text, &known.concat())))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Terrain(terrain) => terrain.name(),
            Self::Woods => WOODS,
            Self::Settlement(size) => size.name(),
            Self::Barrier(barrier) => barrier.name(),
            Self::Link(link) => link.name(),
            Self::FortifiedLine => FORTIFIED_LINE,
        }
    }

    pub fn is_for_sides(self) -> bool {
        matches!(self, Self::Barrier(_) | Self::Link(_) | Self::FortifiedLine)
    }
}

/// `at` is a hex or a hexside. Erasing takes away the brush's own feature, and no other.
pub(crate) fn paint(map: &mut Map, brush: Brush, at: &str, on: bool) -> Result<(), Box<Fault>> {
    if brush.is_for_sides() { paint_side(map, brush, at, on) } else { paint_hex(map, brush, at, on) }
}

/// Whether erasing here would take something else with it: `clear` erased leaves a hex unpainted, whatever it held.
pub(crate) fn erases_more(map: &Map, brush: Brush, at: &str) -> bool {
    matches!(brush, Brush::Terrain(Terrain::Clear)) && map.find(at).is_some_and(|hex| map.tile(hex).has_features())
}

fn paint_side(map: &mut Map, brush: Brush, at: &str, on: bool) -> Result<(), Box<Fault>> {
    let (hex, dir, next) = find_side(map, at)?;
    match brush {
        Brush::FortifiedLine => {
            map.set_fortified(hex, dir, on);
            return Ok(());
        }
        Brush::Link(link) => map.set_link(hex, dir, link, on),
        Brush::Barrier(barrier) if on || map.edge(hex, dir).barrier == Some(barrier) => {
            map.set_barrier(hex, dir, on.then_some(barrier));
        }
        _ => return Ok(()),
    }
    // Or the next trace would put back what was erased.
    if map.survey.has_tracing() {
        map.check_side(hex, next);
    }
    Ok(())
}

fn paint_hex(map: &mut Map, brush: Brush, at: &str, on: bool) -> Result<(), Box<Fault>> {
    let hex = find_hex(map, at)?;
    let tile = map.tile(hex);
    let painted = Tile { unpainted: false, ..tile };
    *map.tile_mut(hex) = match brush {
        Brush::Woods if on || tile.woods => Tile { woods: on, ..painted },
        Brush::Settlement(size) if on || tile.settlement == Some(size) => {
            Tile { settlement: on.then_some(size), ..painted }
        }
        Brush::Terrain(terrain) if on => Tile { terrain, ..painted },
        Brush::Terrain(Terrain::Clear) => Tile { unpainted: true, ..Tile::default() },
        Brush::Terrain(terrain) if tile.terrain == terrain => Tile { terrain: Terrain::Clear, ..tile },
        _ => return Ok(()),
    };
    map.adopt_hex(hex);
    if map.tile(hex).unpainted {
        map.survey.checked.remove(&hex);
    }
    Ok(())
}
