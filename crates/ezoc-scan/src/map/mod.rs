//! Traces a map from its picture, learning the art from the hexes that the player has checked.
//!
//! A network that was trained on made-up maps finds kinds of line and pattern. What each stands for on this map is
//! learned from the checked hexes, and the result is weighed so that roads and rivers run on.

mod art;
mod ask;
mod clues;
mod feature;
mod hexes;
mod joins;
mod learn;
mod motifs;
mod odds;
mod sheet;
mod sides;

use ezoc_core::{Hex, Map, Tile};

pub use art::Art;
pub use sheet::{LEAST_PITCH, MOST_HEXES};

use crate::network::chance;
use feature::Feature;
use odds::Odds;

/// The fewest pixels between hexes at which nothing is lost. An SVG is drawn so.
pub const FULL_PITCH: f32 = 1.5 * sheet::PITCH;

/// A picture's art, and the player's own work on its map, with no tracing.
#[derive(Clone, Copy)]
pub struct Studied<'a> {
    pub art: &'a Art,
    pub map: &'a Map,
}

pub struct Tracing {
    /// What the picture shows. A hex that is not on it is unpainted.
    pub map: Map,
    /// Every unchecked hex on the picture, in the order in which to look at them.
    pub unsure: Vec<Hex>,
    /// How many of those, from the first, are worth a look.
    pub worth_a_look: usize,
}

/// The likeliest of some features that rule each other out, if any of them is likelier than none.
fn likeliest<T>(all: &[Odds], at: usize, sort: impl Fn(Feature) -> Option<T>) -> Option<T> {
    let rivals = || all.iter().filter(|odds| odds.traced && sort(odds.feature).is_some());
    let best = rivals().max_by(|a, b| a.weighed[at].total_cmp(&b.weighed[at]))?;
    sort(best.feature).filter(|_| rivals().map(|odds| chance(odds.weighed[at])).sum::<f32>() > 0.5)
}

fn tile(all: &[Odds], at: usize) -> Tile {
    let terrain = likeliest(all, at, |own| if let Feature::Ground(terrain) = own { Some(terrain) } else { None });
    Tile {
        terrain: terrain.unwrap_or_default(),
        woods: likeliest(all, at, |own| (own == Feature::Woods).then_some(())).is_some(),
        settlement: likeliest(all, at, |own| if let Feature::Place(size) = own { Some(size) } else { None }),
        unpainted: false,
    }
}

/// `others` are maps in the same style, whose checked hexes teach as this one's do.
pub fn trace(own: Studied<'_>, others: &[Studied<'_>]) -> Tracing {
    let all = odds::of(&own, others);
    let mut map = own.map.unpainted();
    for (at, hex) in own.art.hexes.iter().enumerate() {
        *map.tile_mut(hex.hex) = tile(&all, at);
    }
    for (at, side) in own.art.sides.iter().enumerate() {
        let barrier = likeliest(&all, at, |own| if let Feature::Water(barrier) = own { Some(barrier) } else { None });
        map.set_barrier(side.from, side.dir, barrier);
        for odds in all.iter().filter(|odds| odds.traced) {
            if let Feature::Link(link) = odds.feature {
                map.set_link(side.from, side.dir, link, odds.weighed[at] > 0.0);
            }
        }
    }
    let asking = ask::order(&own, others, &all);
    let unsure = asking.order.into_iter().map(|at| own.art.hexes[at].hex).collect();
    Tracing { map, unsure, worth_a_look: asking.worth_a_look }
}
