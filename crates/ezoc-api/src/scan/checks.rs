//! What the player says of the hexes and hexsides that they have looked at.

use std::collections::HashMap;

use ezoc_core::{Barrier, Dir, Edge, Hex, Hexside, Link, Map, Named, Settlement, Terrain, Tile, Toggle, fold};
use ezoc_files::{Fault, find_hex, find_side};
use ezoc_words::{Arg, msg};

const WOODS: [&str; 3] = ["woods", "bois", "foret"];
const NOTHING: [&str; 3] = ["none", "aucun", "rien"];

/// `None` where it is right as traced.
pub(crate) enum Check {
    Hex(Hex, Option<Tile>),
    Side((Hex, Dir, Hex), Option<Edge>),
}

fn features(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', '+']).map(str::trim).filter(|word| !word.is_empty() && !NOTHING.contains(&&*fold(word)))
}

fn names<T: Named>() -> impl Iterator<Item = &'static str> {
    T::ALL.iter().map(|value| value.name())
}

/// Takes one of some features that rule each other out.
fn only<T: Named + PartialEq>(slot: &mut Option<T>, value: T, place: &str) -> Result<(), Box<Fault>> {
    let Some(first) = slot.replace(value).filter(|first| *first != value) else { return Ok(()) };
    let [first, second] = [first, value].map(|own| Arg::word(own));
    Err(msg!(TwoTerrains { hex: place, first, second }).into())
}

fn tile(place: &str, list: &str) -> Result<Tile, Box<Fault>> {
    let mut terrain = None;
    let mut tile = Tile::default();
    for word in features(list) {
        if let Some(own) = Terrain::parse(word) {
            only(&mut terrain, own, place)?;
        } else if let Some(size) = Settlement::parse(word) {
            only(&mut tile.settlement, size, place)?;
        } else if WOODS.contains(&&*fold(word)) {
            tile.woods = true;
        } else if Link::parse(word).is_some() || Barrier::parse(word).is_some() {
            return Err(msg!(CheckWantsSide { found: Arg::quoted(word) }).into());
        } else {
            let known = Vec::from_iter(names::<Terrain>().chain([WOODS[0]]).chain(names::<Settlement>()));
            return Err(Fault::not_one_of(word, &known).into());
        }
    }
    Ok(Tile { terrain: terrain.unwrap_or_default(), ..tile })
}

fn edge(place: &str, list: &str) -> Result<Edge, Box<Fault>> {
    let mut edge = Edge::default();
    for word in features(list) {
        if let Some(link) = Link::parse(word) {
            edge.links.set(link, true);
        } else if let Some(barrier) = Barrier::parse(word) {
            only(&mut edge.barrier, barrier, place)?;
        } else {
            let known = Vec::from_iter(names::<Barrier>().chain(names::<Link>()).chain([NOTHING[0]]));
            return Err(Fault::not_one_of(word, &known).into());
        }
    }
    Ok(edge)
}

impl Check {
    /// Reads `2128`, `2128=hill,woods`, `2128/2129` or `2128/2129=river,rail`.
    fn parse(map: &Map, text: &str) -> Result<Self, Box<Fault>> {
        let (place, list) = text.split_once('=').map_or((text, None), |(place, list)| (place, Some(list)));
        if map.find(place).is_none() && place.contains('/') {
            Ok(Self::Side(find_side(map, place)?, list.map(|list| edge(place, list)).transpose()?))
        } else {
            Ok(Self::Hex(find_hex(map, place)?, list.map(|list| tile(place, list)).transpose()?))
        }
    }

    /// Reads several, which must not gainsay each other.
    pub fn parse_all(map: &Map, texts: &[String]) -> Result<Vec<Self>, Box<Fault>> {
        let mut checks = Vec::new();
        let mut tiles = HashMap::new();
        let mut edges = HashMap::new();
        for text in texts {
            let check = Self::parse(map, text)?;
            let gainsays = match check {
                Self::Hex(hex, Some(tile)) => *tiles.entry(hex).or_insert(tile) != tile,
                Self::Side((hex, _, next), Some(edge)) => *edges.entry(Hexside::new(hex, next)).or_insert(edge) != edge,
                _ => false,
            };
            if gainsays {
                return Err(msg!(GivenTwice { place: text.split('=').next().unwrap_or(text) }).into());
            }
            checks.push(check);
        }
        Ok(checks)
    }

    pub fn apply(&self, map: &mut Map) -> Result<(), Box<Fault>> {
        match *self {
            Self::Hex(hex, None) if map.tile(hex).unpainted => {
                return Err(msg!(CheckNotTraced { hex: map.label(hex) }).into());
            }
            Self::Hex(hex, tile) => {
                *map.tile_mut(hex) = tile.unwrap_or(map.tile(hex));
                map.check(hex);
            }
            Self::Side((hex, dir, next), edge) => {
                map.set_side(hex, dir, edge.unwrap_or(map.edge(hex, dir)));
                map.check_side(hex, next);
            }
        }
        Ok(())
    }
}

/// A blank side between two painted hexes is the player's word too, so no road or river may be traced on it.
pub(crate) fn with_painting_checked(before: &Map) -> Map {
    let is_painted = |hex: Hex| !before.tile(hex).unpainted;
    let mut map = before.clone();
    for hex in before.hexes().filter(|&hex| is_painted(hex)) {
        for (_, next) in before.neighbours(hex).filter(|&(_, next)| is_painted(next)) {
            map.check_side(hex, next);
        }
        if before.neighbours(hex).all(|(_, next)| is_painted(next)) {
            map.check(hex);
        }
    }
    map
}
