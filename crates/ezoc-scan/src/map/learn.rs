//! Learns one feature from examples: a logistic model that leaves its first belief only as far as they demand.

use super::clues::{Clue, Clues};
use crate::network::chance;

/// The variance of the belief in each weight: for a colour, and for any other clue.
const COLOUR_DOUBT: f32 = 6.0;
const DOUBT: f32 = 12.0;
/// How often the line that bears a feature is picked anew, and how often the examples are gone through each time.
const ROUNDS: usize = 3;
const PASSES: usize = 12;

/// A hex, which has one set of clues, or a hexside, which has one for each line met there.
pub(super) struct Example<'a> {
    pub sights: &'a [Clues],
    pub has: bool,
}

pub(super) struct Model(Vec<f32>);

/// One set of clues, and how hard it pulls the weights its way.
struct Lesson<'a> {
    clues: &'a Clues,
    sign: f32,
    /// What a full pull adds to its own log-odds.
    leverage: f32,
    pull: f32,
}

fn doubt(clue: usize) -> f32 {
    if clue >= Clue::FIRST_INK { COLOUR_DOUBT } else { DOUBT }
}

impl<'a> Lesson<'a> {
    fn new(clues: &'a Clues, sign: f32) -> Self {
        Self { clues, sign, leverage: clues.iter().map(|(clue, value)| doubt(clue) * value * value).sum(), pull: 0.0 }
    }

    /// Makes its pull the chance that the model then has of getting it wrong: a step of dual coordinate ascent.
    fn settle(&mut self, model: &mut Model) {
        let without = self.sign * self.clues.weighed(&model.0) - self.pull * self.leverage;
        if without > 9.0 && self.pull == 0.0 {
            return;
        }
        // Newton's method, on the margin that it ends with. From this start it never overshoots.
        let mut margin = without.max((without + self.leverage).min(0.0));
        for _ in 0..6 {
            let wrong = chance(-margin);
            margin += (without + wrong * self.leverage - margin) / (1.0 + self.leverage * wrong * (1.0 - wrong));
        }
        self.set_pull(chance(-margin), model);
    }

    fn set_pull(&mut self, pull: f32, model: &mut Model) {
        for (clue, value) in self.clues.iter() {
            model.0[clue] += self.sign * (pull - self.pull) * doubt(clue) * value;
        }
        self.pull = pull;
    }
}

impl Model {
    pub fn learn(belief: &[(Clue, f32)], examples: &[Example<'_>]) -> Self {
        let mut model = Self(vec![0.0; Clue::COUNT]);
        for &(clue, weight) in belief {
            model.0[clue.number()] += weight;
        }
        // Where a feature is not, no line bears it. Where it is, one does, and the model must say which.
        let against = examples.iter().filter(|example| !example.has).flat_map(|example| example.sights);
        let mut against = Vec::from_iter(against.map(|clues| Lesson::new(clues, -1.0)));
        let mut in_favour: Vec<Lesson<'_>> = Vec::new();
        for _ in 0..ROUNDS {
            let bearers =
                examples.iter().filter(|example| example.has).filter_map(|example| model.likeliest(example.sights));
            for (number, clues) in Vec::from_iter(bearers).into_iter().enumerate() {
                match in_favour.get_mut(number) {
                    Some(lesson) if std::ptr::eq(lesson.clues, clues) => {}
                    Some(lesson) => {
                        lesson.set_pull(0.0, &mut model);
                        *lesson = Lesson::new(clues, 1.0);
                    }
                    None => in_favour.push(Lesson::new(clues, 1.0)),
                }
            }
            for _ in 0..PASSES {
                model.pass(&mut in_favour, &mut against);
            }
        }
        model
    }

    /// The two sorts are taken turn about, or the weights would swing from one to the other.
    fn pass<'a>(&mut self, in_favour: &mut [Lesson<'a>], against: &mut [Lesson<'a>]) {
        let run = against.len().div_ceil(in_favour.len().max(1)).max(1);
        let mut in_favour = in_favour.iter_mut();
        for some in against.chunks_mut(run) {
            for lesson in in_favour.next().into_iter().chain(some) {
                lesson.settle(self);
            }
        }
        for lesson in in_favour {
            lesson.settle(self);
        }
    }

    fn likeliest<'a>(&self, sights: &'a [Clues]) -> Option<&'a Clues> {
        sights.iter().max_by(|a, b| a.weighed(&self.0).total_cmp(&b.weighed(&self.0)))
    }

    /// The log-odds that a hex or a hexside has the feature.
    pub fn odds(&self, sights: &[Clues]) -> f32 {
        sights.iter().map(|clues| clues.weighed(&self.0)).fold(f32::MIN, f32::max)
    }
}
