//! The log-odds of each feature in each hex and on each hexside.

use ezoc_core::{Hex, Link, Map, Terrain};
use rayon::prelude::*;

use super::Studied;
use super::art::{HexArt, SideArt};
use super::feature::Feature;
use super::joins::{Joint, weigh};
use super::learn::{Example, Model};
use crate::network::chance;

/// What the player says is this sure.
pub(super) const CERTAIN: f32 = 20.0;
/// The picture alone is never surer than this, so that a line hidden for one hexside still runs on.
const SUREST_SIGHT: f32 = 6.5;
/// With fewer hexes checked, a feature that none of them shows is still looked for, as the series draws it.
const BEGINNING: usize = 20;
/// More examples than this, for a feature and against it, teach nothing new.
const MOST_EXAMPLES: usize = 1200;
/// How likely it is that a line ends for no reason, beside running on.
const DEAD_END: f32 = 0.02;
const MINOR_DEAD_END: f32 = 0.04;
const SPRING: f32 = 0.08;
/// The same, where it has a reason: a town, another road, or other water.
const TERMINUS: f32 = 0.5;

/// One feature, over the hexes or the hexsides of the art.
pub(super) struct Odds {
    pub feature: Feature,
    /// Whether it is put on the map. If not, it is only asked about.
    pub traced: bool,
    /// By the picture alone, and with the neighbours weighed in.
    pub seen: Vec<f32>,
    pub weighed: Vec<f32>,
}

/// What the player has said of a feature. To paint one thing is not to deny another, but to check a hex is.
fn said_in(map: &Map, hex: Hex, feature: Feature) -> Option<bool> {
    let has = feature.is_in(map.tile(hex));
    (has || map.survey.checked.contains(&hex)).then_some(has)
}

fn said_on(map: &Map, side: &SideArt, feature: Feature) -> Option<bool> {
    let has = feature.is_on(map.edge(side.from, side.dir));
    (has || map.survey.is_side_checked(side.from, side.to)).then_some(has)
}

/// Each hex or each hexside, with what the player has said of it.
fn cases<'a>(own: &Studied<'a>, feature: Feature) -> Vec<(&'a [super::clues::Clues], Option<bool>)> {
    if feature.is_on_side() {
        own.art.sides.iter().map(|side| (side.sights(feature), said_on(own.map, side, feature))).collect()
    } else {
        own.art.hexes.iter().map(|hex| (&hex.clues[..], said_in(own.map, hex.hex, feature))).collect()
    }
}

fn learned(own: &Studied<'_>, others: &[Studied<'_>], feature: Feature) -> Odds {
    let all = || [own].into_iter().chain(others);
    let said =
        Vec::from_iter(all().flat_map(|map| cases(map, feature)).filter_map(|(sights, said)| Some((sights, said?))));
    let mut examples = Vec::new();
    for has in [true, false] {
        let alike = Vec::from_iter(said.iter().filter(|&&(_, said)| said == has));
        let some = alike.iter().step_by(alike.len() / MOST_EXAMPLES + 1);
        examples.extend(some.map(|&&(sights, _)| Example { sights, has }));
    }
    let model = Model::learn(&feature.belief(), &examples);
    let odds = |(sights, said)| match said {
        Some(true) => CERTAIN,
        Some(false) => -CERTAIN,
        None => model.odds(sights).clamp(-SUREST_SIGHT, SUREST_SIGHT),
    };
    let seen = Vec::from_iter(cases(own, feature).into_iter().map(odds));
    let is_beginning = all().map(|own| own.map.survey.checked.len()).sum::<usize>() < BEGINNING;
    Odds { feature, traced: is_beginning || examples.iter().any(|example| example.has), weighed: seen.clone(), seen }
}

fn traced<'a>(all: &'a [Odds], sort: impl Fn(Feature) -> bool + 'a) -> impl Iterator<Item = &'a Odds> {
    all.iter().filter(move |odds| odds.traced && sort(odds.feature))
}

/// A link may end in a place, at another link, or at the edge of the map.
fn hex_joint(all: &[Odds], own: Feature, number: usize, hex: &HexArt) -> Joint {
    let mut joint = Joint { sides: hex.sides.clone(), ending: 1.0 };
    let places = traced(all, |other| matches!(other, Feature::Place(_))).map(|place| chance(place.seen[number]));
    let links =
        traced(all, |other| matches!(other, Feature::Link(_)) && other != own).map(|link| joint.passage(&link.seen));
    let reason = places.chain(links).fold(0.0, f32::max);
    if hex.sides.len() == 6 {
        let dead_end = if own == Feature::Link(Link::MinorRoad) { MINOR_DEAD_END } else { DEAD_END };
        joint.ending = dead_end + reason * TERMINUS;
    }
    joint
}

/// Water may end at other water, or at the edge of the map.
fn corner_joint(all: &[Odds], own: Feature, sides: &[usize], shores: &[f32]) -> Joint {
    let others = traced(all, |other| matches!(other, Feature::Water(_)) && other != own);
    let waters = others.flat_map(|water| sides.iter().map(|&side| chance(water.seen[side])));
    let reason = waters.chain(sides.iter().map(|&side| shores[side])).fold(0.0, f32::max);
    Joint { sides: sides.to_vec(), ending: if sides.len() == 3 { SPRING + reason * TERMINUS } else { 1.0 } }
}

pub(super) fn of(own: &Studied<'_>, others: &[Studied<'_>]) -> Vec<Odds> {
    let art = own.art;
    let mut all: Vec<Odds> = Feature::all().into_par_iter().map(|feature| learned(own, others, feature)).collect();
    let mut shores = vec![0.0_f32; art.sides.len()];
    for sea in traced(&all, |feature| feature == Feature::Ground(Terrain::Water)) {
        for (hex, &odds) in art.hexes.iter().zip(&sea.seen) {
            for &side in &hex.sides {
                shores[side] = shores[side].max(chance(odds));
            }
        }
    }
    let weighed = |odds: &Odds| {
        let joints: Vec<Joint> = match odds.feature {
            Feature::Link(_) => {
                art.hexes.iter().enumerate().map(|(number, hex)| hex_joint(&all, odds.feature, number, hex)).collect()
            }
            Feature::Water(_) => {
                art.corners.iter().map(|sides| corner_joint(&all, odds.feature, sides, &shores)).collect()
            }
            Feature::Ground(_) | Feature::Woods | Feature::Place(_) => Vec::new(),
        };
        weigh(&odds.seen, &joints)
    };
    let weighed: Vec<_> = all.par_iter().map(weighed).collect();
    for (odds, weighed) in all.iter_mut().zip(weighed) {
        odds.weighed = weighed;
    }
    all
}
