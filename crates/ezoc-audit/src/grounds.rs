//! What a doubtful verdict rests on: the fewest guesses that, once confirmed, leave the move illegal whatever else is wrong.
//!
//! Each way that the doubts would open is shut by taking its guesses as right, until no way is left. Then every guess
//! that can be doubted again, with no way opening, is let go.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::rc::Rc;

use ezoc_core::rules::Origin;
use ezoc_core::{Hex, Map};

use crate::appeal::{Appeal, Doubt, Relief};
use crate::benefit::is_unsure;
use crate::cause::figures_paid;
use crate::reading::Reading;

/// The search stops at so many. Once they are confirmed, the next question goes on from there.
const MOST_TAKEN: usize = 160;

/// A guess that the player can confirm.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ground {
    /// The movers' values and markers.
    Movers,
    Phase,
    Weather,
    /// A stand-in, by its key.
    Figure(String),
    /// The other pieces in a hex.
    Pieces(Hex),
    Hex(Hex),
}

#[derive(Default)]
pub struct Grounds {
    pub hexes: Vec<Hex>,
    /// The movers first, each where it set out.
    pub pieces: Vec<(Hex, Rc<Reading>)>,
    /// The keys of stand-ins.
    pub figures: Vec<String>,
    /// The log's numbers for the first and last step whose phase or weather counts.
    pub steps: Option<[usize; 2]>,
}

fn guessed(map: &Map, hexes: impl IntoIterator<Item = Hex>) -> impl Iterator<Item = Ground> {
    hexes.into_iter().filter(|&hex| map.is_guessed(hex) || map.tile(hex).unpainted).map(Ground::Hex)
}

impl Appeal<'_> {
    /// Asks something of the same appeal, with some guesses taken as right.
    fn taking<T>(&self, taken: &BTreeSet<Ground>, ask: impl FnOnce(&Appeal<'_>) -> T) -> T {
        ask(&Appeal { lenient: &self.lenient.taking(taken), ..self.clone() })
    }

    /// The guesses that a doubt helps itself to, on the way that it opens; with `widely`, round that way too.
    fn used_by(&self, doubt: Doubt, relief: &Relief, widely: bool) -> Vec<Ground> {
        let position = self.replay.position();
        let map = position.map();
        let path = relief.hexes.iter().chain(&self.claim.drops);
        let way = Vec::from_iter(path.copied().chain([self.claim.origin()]));
        match doubt {
            Doubt::Phase => vec![Ground::Phase],
            Doubt::Weather => vec![Ground::Weather],
            Doubt::StandIns => {
                let paid = figures_paid(self, relief).into_iter().map(|rule| position.rules().entry(rule));
                let entries = paid.chain(position.rules().entries().filter(|_| widely));
                entries
                    .filter(|entry| entry.origin == Origin::StandIn)
                    .map(|entry| Ground::Figure(entry.key.clone()))
                    .collect()
            }
            Doubt::Others | Doubt::Unknown => {
                let unsure = self.bystanders().filter(|(_, seen)| is_unsure(seen) || seen.reading.unknown);
                let is_near = |&hex: &Hex| widely || way.iter().any(|&own| map.distance(own, hex) <= 1);
                unsure.map(|(_, seen)| seen.hex).filter(is_near).map(Ground::Pieces).collect()
            }
            Doubt::Unpainted | Doubt::Traced => {
                guessed(map, way.iter().flat_map(|&hex| map.within(hex, widely.into()))).collect()
            }
            Doubt::Own(_) | Doubt::Markers | Doubt::Track | Doubt::EnemyMoved => Vec::new(),
        }
    }

    /// Enough guesses to shut every way. `None` if one stays open whatever the player confirms.
    fn shut_every_way(&self, mut taken: BTreeSet<Ground>) -> Option<BTreeSet<Ground>> {
        while taken.len() < MOST_TAKEN {
            let Some(relief) = self.taking(&taken, |appeal| appeal.hear()) else { break };
            let new = |widely: bool| {
                let used = relief.doubts.iter().flat_map(|&doubt| self.used_by(doubt, &relief, widely));
                Some(Vec::from_iter(used.filter(|ground| !taken.contains(ground)))).filter(|new| !new.is_empty())
            };
            taken.extend(new(false).or_else(|| new(true))?);
        }
        Some(taken)
    }

    /// `phase_steps` are those whose phase bears on the move, and `step` is its last.
    pub fn grounds(&self, phase_steps: [usize; 2], step: usize) -> Option<Grounds> {
        let map = self.replay.position().map();
        let ends = [self.claim.origin(), self.claim.goal()];
        let always = BTreeSet::from_iter(guessed(map, ends).chain([Ground::Movers]));
        let mut taken = self.shut_every_way(always.clone())?;
        // What lies furthest out of the way goes first, so that what stays is where the player would look.
        let mut spare = Vec::from_iter(taken.difference(&always).cloned());
        spare.sort_by_key(|ground| match *ground {
            Ground::Hex(hex) | Ground::Pieces(hex) => Reverse(ends.iter().map(|&end| map.distance(end, hex)).sum()),
            _ => Reverse(0),
        });
        if !self.taking(&taken, |appeal| appeal.is_relieved()) {
            for ground in spare {
                taken.remove(&ground);
                if self.taking(&taken, |appeal| appeal.is_relieved()) {
                    taken.insert(ground);
                }
            }
        }
        let mut grounds = Grounds::default();
        for ground in taken {
            match ground {
                Ground::Movers => grounds.pieces = self.movers_and_markers(),
                Ground::Phase => grounds.steps = Some(phase_steps),
                Ground::Weather => grounds.steps = grounds.steps.or(Some([step; 2])),
                Ground::Figure(key) => grounds.figures.push(key),
                Ground::Pieces(hex) => {
                    grounds.pieces.extend(self.replay.around(hex, 0).map(|(_, seen)| (hex, seen.reading.clone())));
                }
                Ground::Hex(hex) => grounds.hexes.push(hex),
            }
        }
        Some(grounds)
    }

    /// A loose marker may have stayed behind, or gone along.
    fn movers_and_markers(&self) -> Vec<(Hex, Rc<Reading>)> {
        let origin = self.claim.origin();
        let mut pieces = Vec::from_iter(self.claim.movers.iter().map(|mover| (origin, mover.reading.clone())));
        if self.claim.movers.iter().any(|mover| !mover.unsure.is_empty()) {
            let near = [origin, self.claim.goal()].into_iter().flat_map(|hex| self.replay.around(hex, 0));
            let markers = near.filter(|(id, seen)| id.is_none() && !seen.reading.markers.is_empty());
            pieces.extend(markers.map(|(_, seen)| (seen.hex, seen.reading.clone())));
        }
        pieces
    }
}
