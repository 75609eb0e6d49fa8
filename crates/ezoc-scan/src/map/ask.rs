//! Which hexes the player should look at next: those in doubt, and those unlike any that they have checked.

use super::Studied;
use super::art::{Art, HexArt};
use super::clues::Clue;
use super::feature::Feature;
use super::odds::{CERTAIN, Odds};
use super::sheet::PITCH;
use crate::network::chance;

/// So many are picked one by one, each as if those before it had been checked. The rest follow by their doubt alone.
const PICKED: usize = 40;
/// A hex with at least this much doubt is worth the player's time.
const WORTH_A_LOOK: f32 = 0.25;
/// The models are surer than they should be, so their log-odds are divided by this.
const MODESTY: f32 = 1.5;
/// The least doubt about a hairpin bend.
const HAIRPIN: f32 = 0.4;
/// What a wholly new clue counts for, beside a fact that may go either way, and how much must be seen to halve that.
const NOVELTY: f32 = 0.6;
const FAMILIAR: f32 = 0.08;

pub(super) struct Asking {
    /// The unchecked hexes, by their places in the art.
    pub order: Vec<usize>,
    pub worth_a_look: usize,
}

/// From 0 to 1: how nearly a fact could go either way. It counts too if the neighbours overruled the picture.
fn doubt(odds: &Odds, at: usize) -> f32 {
    let own = odds.weighed[at];
    if !odds.traced {
        return chance(own * MODESTY);
    }
    let overruled = own.signum() != odds.seen[at].signum();
    (2.0 * chance(-own.abs() / MODESTY)).max(if overruled { 0.4 } else { 0.0 })
}

/// The sides on which a link turns sharply round a corner. It may only be cutting across the tip of a hex.
fn hairpins(art: &Art, all: &[Odds]) -> Vec<usize> {
    let mut sides = Vec::new();
    for link in all.iter().filter(|odds| odds.traced && matches!(odds.feature, Feature::Link(_))) {
        let bearing = |some: &[usize]| Vec::from_iter(some.iter().copied().filter(|&side| link.weighed[side] > 0.0));
        for pair in art.hexes.iter().map(|hex| bearing(&hex.sides)) {
            let &[first, second] = &pair[..] else { continue };
            let [way, other] = [first, second].map(|side| &art.sides[side]);
            let turns = (way.middle - other.middle).norm() < 0.6 * PITCH;
            sides.extend(pair.into_iter().filter(|&side| turns && link.seen[side] < CERTAIN));
        }
    }
    sides
}

/// How strongly a hex shows each clue: within it, on the roads across its sides, and in the waters along them.
fn looks(art: &Art, hex: &HexArt) -> Vec<(usize, f32)> {
    let mut looks = Vec::from_iter(hex.clues[0].iter());
    for side in hex.sides.iter().map(|&side| &art.sides[side]) {
        for (sort, sights) in [(1, &side.ways), (2, &side.waters)] {
            looks.extend(
                sights.iter().flat_map(|clues| clues.iter()).map(|(clue, value)| (sort * Clue::COUNT + clue, value)),
            );
        }
    }
    looks.retain(|&(_, value)| value > 0.15);
    looks.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    looks.dedup_by_key(|(clue, _)| *clue);
    looks
}

/// How much of each clue has been seen in checked hexes.
struct Seen(Vec<f32>);

impl Seen {
    fn add(&mut self, looks: &[(usize, f32)]) {
        for &(clue, value) in looks {
            self.0[clue] += value.powi(4);
        }
    }

    fn novelty(&self, looks: &[(usize, f32)]) -> f32 {
        let new = |&(clue, value): &(usize, f32)| value * value * FAMILIAR / (FAMILIAR + self.0[clue]);
        looks.iter().map(new).map(|share| share * share).sum::<f32>().sqrt()
    }
}

pub(super) fn order(own: &Studied<'_>, others: &[Studied<'_>], all: &[Odds]) -> Asking {
    let art = own.art;
    let mut seen = Seen(vec![0.0; 3 * Clue::COUNT]);
    for Studied { art, map } in [own].into_iter().chain(others) {
        for hex in art.hexes.iter().filter(|hex| map.survey.checked.contains(&hex.hex)) {
            seen.add(&looks(art, hex));
        }
    }
    let total = |on_side: bool, at: usize| {
        let doubts = all.iter().filter(|odds| odds.feature.is_on_side() == on_side).map(|odds| doubt(odds, at));
        // The faint doubt that is in every fact would add up to more than one real one.
        doubts.map(|doubt| doubt * doubt).sum::<f32>()
    };
    let in_hexes = Vec::from_iter((0..art.hexes.len()).map(|at| total(false, at)));
    let mut on_sides = Vec::from_iter((0..art.sides.len()).map(|at| total(true, at)));
    for side in hairpins(art, all) {
        on_sides[side] = on_sides[side].max(HAIRPIN * HAIRPIN);
    }
    let looks = Vec::from_iter(art.hexes.iter().map(|hex| looks(art, hex)));
    let need = |at: usize, on_sides: &[f32], seen: &Seen| {
        let doubt = in_hexes[at] + art.hexes[at].sides.iter().map(|&side| on_sides[side]).sum::<f32>();
        doubt.sqrt() + NOVELTY * seen.novelty(&looks[at])
    };

    let unchecked = (0..art.hexes.len()).filter(|&at| !own.map.survey.checked.contains(&art.hexes[at].hex));
    let mut waiting = std::collections::BinaryHeap::new();
    let rank = |need: f32, at: usize| (need.to_bits(), std::cmp::Reverse(at));
    waiting.extend(unchecked.map(|at| rank(need(at, &on_sides, &seen), at)));
    let mut asking = Asking { order: Vec::new(), worth_a_look: 0 };
    while let Some(stale @ (_, std::cmp::Reverse(at))) = waiting.pop() {
        // Needs only fall, so a hex is the neediest if its need still is what it was when it was put in.
        let now = need(at, &on_sides, &seen);
        if rank(now, at) != stale {
            waiting.push(rank(now, at));
            continue;
        }
        if asking.order.len() < PICKED {
            seen.add(&looks[at]);
        }
        for &side in &art.hexes[at].sides {
            on_sides[side] = 0.0;
        }
        asking.order.push(at);
        asking.worth_a_look += usize::from(now >= WORTH_A_LOOK);
    }
    asking
}
