//! The things that are traced, and how the series draws each: the belief that the player's hexes then mend.

use ezoc_core::{Barrier, Edge, Link, Named, Settlement, Terrain, Tile};

use super::clues::Clue;
use super::motifs::Motif;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    Ground(Terrain),
    Woods,
    Place(Settlement),
    Water(Barrier),
    Link(Link),
}

impl Feature {
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::Woods];
        all.extend(Terrain::ALL.iter().filter(|&&terrain| terrain != Terrain::Clear).map(|&own| Self::Ground(own)));
        all.extend(Settlement::ALL.iter().map(|&size| Self::Place(size)));
        all.extend(Barrier::ALL.iter().map(|&barrier| Self::Water(barrier)));
        all.extend(Link::ALL.iter().map(|&link| Self::Link(link)));
        // The model knows nothing of how these are printed, so they are the player's to paint.
        all.retain(|own| !matches!(own, Self::Ground(Terrain::Alpine) | Self::Water(Barrier::ShallowWater)));
        all
    }

    pub fn is_on_side(self) -> bool {
        matches!(self, Self::Water(_) | Self::Link(_))
    }

    pub fn is_in(self, tile: Tile) -> bool {
        match self {
            Self::Ground(terrain) => tile.terrain == terrain,
            Self::Woods => tile.woods,
            Self::Place(size) => tile.settlement == Some(size),
            Self::Water(_) | Self::Link(_) => false,
        }
    }

    pub fn is_on(self, edge: Edge) -> bool {
        match self {
            Self::Water(barrier) => edge.barrier == Some(barrier),
            Self::Link(link) => edge.links.contains(link),
            Self::Ground(_) | Self::Woods | Self::Place(_) => false,
        }
    }

    /// What each clue adds to the log-odds of this feature, before any hex is checked.
    pub fn belief(self) -> Vec<(Clue, f32)> {
        let patch_of = |motif: Motif| vec![(Clue::Always, -6.0), (Clue::Shows(motif), 15.0)];
        let full_of = |motif: Motif| vec![(Clue::Always, -6.0), (Clue::Covers(motif), 6.0), (Clue::Middle(motif), 4.0)];
        match self {
            Self::Woods => patch_of(Motif::Woods),
            Self::Ground(Terrain::Hill) => patch_of(Motif::Patch),
            Self::Ground(Terrain::Mountain) => patch_of(Motif::Relief),
            Self::Ground(Terrain::Marsh) => patch_of(Motif::Marsh),
            Self::Ground(Terrain::Swamp) => [patch_of(Motif::Swamp), vec![(Clue::Shows(Motif::Marsh), -3.0)]].concat(),
            Self::Ground(Terrain::Water) => [full_of(Motif::Water), vec![(Clue::Always, -2.0)]].concat(),
            Self::Place(Settlement::Town) => {
                vec![(Clue::Always, -6.0), (Clue::Shows(Motif::Houses), 18.0), (Clue::Covers(Motif::City), -6.0)]
            }
            Self::Place(Settlement::City) => full_of(Motif::City),
            Self::Link(Link::Motorway) => way(&[Motif::Solid]),
            Self::Link(Link::MainRoad) => way(&[Motif::Cased]),
            Self::Link(Link::MinorRoad) => way(&[Motif::Dashed, Motif::BrokenCase]),
            Self::Link(Link::Rail) => way(&[Motif::Ticked]),
            Self::Water(Barrier::River) => water(Motif::Stream),
            Self::Water(Barrier::MajorRiver) => water(Motif::WideRiver),
            Self::Water(Barrier::LakeSide) => water(Motif::Water),
            Self::Water(Barrier::Canal) => vec![(Clue::Always, -7.0), (Clue::WellSet, 2.0), (Clue::Astray, -4.0)],
            Self::Ground(Terrain::Clear | Terrain::Alpine)
            | Self::Place(Settlement::MajorCity)
            | Self::Water(Barrier::ShallowWater) => vec![(Clue::Always, -6.0)],
        }
    }
}

fn way(kinds: &[Motif]) -> Vec<(Clue, f32)> {
    let mut belief = vec![(Clue::Always, -7.0), (Clue::WellSet, 3.0), (Clue::Astray, -7.0)];
    for &kind in kinds {
        belief.extend([(Clue::Shows(kind), 4.0), (Clue::Covers(kind), 3.0), (Clue::Middle(kind), 2.0)]);
    }
    belief
}

fn water(kind: Motif) -> Vec<(Clue, f32)> {
    let place = [(Clue::Always, -7.0), (Clue::WellSet, 2.0), (Clue::Astray, -4.0)];
    [place, [(Clue::Shows(kind), 4.0), (Clue::Covers(kind), 4.0), (Clue::Middle(kind), 2.0)]].concat()
}
