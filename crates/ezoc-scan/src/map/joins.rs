//! What is true of every map: roads and rivers run on, and join. Each hexside's odds are weighed with its neighbours'.

use crate::network::chance;

const ROUNDS: usize = 12;
/// How likely a fork is, and a crossroads, beside a line that simply runs through.
const FORK: f32 = 0.35;
const CROSSROADS: f32 = 0.2;

/// Where hexsides meet: a hex, for the links through it, or a corner, for the rivers through that.
pub(super) struct Joint {
    pub sides: Vec<usize>,
    /// How likely it is that a line ends here, beside one that runs through.
    pub ending: f32,
}

/// The chances that none, one, two, or more of some hexsides bear the line.
fn counts(chances: impl Iterator<Item = f32>) -> [f32; 4] {
    chances.fold([1.0, 0.0, 0.0, 0.0], |[none, one, two, more], has| {
        let lacks = 1.0 - has;
        [none * lacks, one * lacks + none * has, two * lacks + one * has, more + two * has]
    })
}

impl Joint {
    /// The chance that a line comes to this joint and goes on.
    pub fn passage(&self, odds: &[f32]) -> f32 {
        let [_, _, two, more] = counts(self.sides.iter().map(|&side| chance(odds[side])));
        two + more
    }
}

/// Belief propagation: each joint tells each of its hexsides what the others imply.
pub(super) fn weigh(own_odds: &[f32], joints: &[Joint]) -> Vec<f32> {
    let mut odds = own_odds.to_vec();
    // Far from any line there is nothing to weigh.
    let live = Vec::from_iter(joints.iter().filter(|joint| joint.sides.iter().any(|&side| own_odds[side] > -4.5)));
    let mut told = vec![[0.0; 6]; live.len()];
    for _ in 0..ROUNDS {
        for (joint, told) in live.iter().zip(&mut told) {
            let chances: [f32; 6] =
                std::array::from_fn(|at| joint.sides.get(at).map_or(0.0, |&side| chance(odds[side] - told[at])));
            for (at, &side) in joint.sides.iter().enumerate() {
                let others = (0..joint.sides.len()).filter(|&other| other != at).map(|other| chances[other]);
                let [none, one, two, more] = counts(others);
                let with = none * joint.ending + one + two * FORK + more * CROSSROADS;
                let without = none + one * joint.ending + two + more * FORK;
                let change = ((with / without).ln() - told[at]) / 2.0;
                told[at] += change;
                odds[side] += change;
            }
        }
    }
    odds
}
