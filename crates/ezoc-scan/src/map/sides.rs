//! The lines met on a hexside. A road crosses the side itself; a river crosses the way between the two centres.

use super::clues::{Clue, Clues, WIDTHS, colour_bins, shared};
use super::motifs::{Motif, Motifs, Stroke};
use super::sheet::PITCH;
use crate::point::{Point, square_to};

const WAYS: [Motif; 6] = [Motif::Way, Motif::Solid, Motif::Cased, Motif::Dashed, Motif::Ticked, Motif::BrokenCase];
const WATERS: [Motif; 3] = [Motif::Stream, Motif::WideRiver, Motif::Water];
const CLUTTER: [Motif; 4] = [Motif::Houses, Motif::City, Motif::Lettering, Motif::Woods];

/// Half the length of a hexside.
const HALF_SIDE: f32 = 0.2887 * PITCH;
/// Lines are looked for at places this many pixels apart, and those found nearer together than the next are one.
const STEP: f32 = 1.5;
const APART: f32 = 3.5;
/// A peak lower than this is a line only if there is no other.
const FAINT: f32 = 0.15;
const MOST_LINES: usize = 4;

pub(super) struct Side<'a> {
    pub motifs: &'a Motifs,
    pub middle: Point,
    /// The way from one hex to the other.
    pub across: Point,
}

fn highest<const N: usize>(all: impl IntoIterator<Item = [f32; N]>) -> [f32; N] {
    all.into_iter().fold([0.0; N], |most, own| std::array::from_fn(|at| own[at].max(most[at])))
}

/// From 0 at `start` to 1 at `end`.
fn ramp(figure: f32, start: f32, end: f32) -> f32 {
    ((figure - start) / (end - start)).clamp(0.0, 1.0)
}

fn add_manner(clues: &mut Clues, stroke: &Stroke, strength: f32) {
    // The log-odds, from -6 to 2.
    clues.add(Clue::Glimpse, ramp((strength / (1.001 - strength)).ln(), -6.0, 2.0));
    for (bin, share) in shared((stroke.width + 1.5) / 3.7, WIDTHS) {
        clues.add(Clue::Width(bin), strength * share);
    }
    for (bin, share) in colour_bins(stroke.colour) {
        clues.add(Clue::Ink(bin), strength * share.sqrt());
    }
    for (bin, share) in colour_bins(stroke.tone) {
        clues.add(Clue::Tone(bin), strength.max(0.4) * share.sqrt());
    }
}

impl Side<'_> {
    /// How far along a way from the middle each line of these kinds is, the plainest first.
    fn peaks<const N: usize>(&self, way: Point, reach: f32, kinds: [Motif; N]) -> Vec<f32> {
        let steps = (reach / STEP) as i16;
        let places = Vec::from_iter((-steps..=steps).map(|step| f32::from(step) * STEP));
        let seen = Vec::from_iter(places.iter().map(|&place| self.motifs.at(self.middle + way * place, kinds)));
        let mut peaks = Vec::new();
        for kind in 0..N {
            let smoothed =
                Vec::from_iter(seen.windows(3).map(|three| three.iter().map(|own| own[kind]).sum::<f32>() / 3.0));
            for (at, &height) in smoothed.iter().enumerate() {
                let mut beside = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|next| smoothed.get(next));
                if beside.all(|&other| other <= height) {
                    peaks.push((height, places[at + 1]));
                }
            }
        }
        peaks.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.abs().total_cmp(&b.1.abs())));
        let mut kept: Vec<f32> = Vec::new();
        for (height, place) in peaks {
            let is_new = kept.iter().all(|other| (other - place).abs() >= APART);
            if kept.is_empty() || (height >= FAINT && is_new && kept.len() < MOST_LINES) {
                kept.push(place);
            }
        }
        kept
    }

    /// Each road or railway that may cross the side.
    pub fn ways(&self) -> Vec<Clues> {
        let along = square_to(self.across);
        self.peaks(along, HALF_SIDE + 5.0, WAYS).into_iter().map(|place| self.way(along, place)).collect()
    }

    fn way(&self, along: Point, place: f32) -> Clues {
        let point = self.middle + along * place;
        let stroke = self.motifs.stroke(point);
        let here = self.motifs.at(point, WAYS);
        let strength = here[0];
        // The line is followed some way into each hex, with a little play for its bends.
        let onward = |hand: f32| {
            let seen = [5.0, 10.0].map(|far: f32| {
                let spots =
                    [-0.2, 0.0, 0.2].map(|play| (stroke.heading + square_to(stroke.heading) * play) * far * hand);
                highest(spots.map(|spot| self.motifs.at(point + spot, WAYS)))
            });
            crate::picture::blend(seen[0], seen[1], 0.5)
        };
        let hands = [onward(1.0), onward(-1.0)];
        let mut clues = Clues::new();
        for (at, kind) in WAYS.into_iter().enumerate() {
            clues.add(Clue::Shows(kind), here[at]);
            clues.add(Clue::Covers(kind), hands[0][at].min(hands[1][at]));
            clues.add(Clue::Middle(kind), hands[0][at].max(hands[1][at]));
        }
        for (motif, chance) in CLUTTER.into_iter().zip(self.motifs.at(point, CLUTTER)) {
            clues.add(Clue::Shows(motif), chance / 2.0);
        }
        clues.add(Clue::WellSet, strength * ramp(stroke.heading.dot(&self.across).abs(), 0.1, 0.7));
        clues.add(Clue::Astray, strength * ramp(place.abs(), HALF_SIDE - 3.5, HALF_SIDE + 3.5));
        add_manner(&mut clues, &stroke, strength);
        clues
    }

    /// Each water that may lie between the two hexes.
    pub fn waters(&self) -> Vec<Clues> {
        let flank = |hand: f32| {
            let start = self.middle + square_to(self.across) * hand * 0.55 * HALF_SIDE;
            highest((-5..=5_i8).map(|step| self.motifs.at(start + self.across * 2.5 * f32::from(step), WATERS)))
        };
        let flanks = [flank(1.0), flank(-1.0)];
        self.peaks(self.across, 0.36 * PITCH, WATERS).into_iter().map(|place| self.water(place, flanks)).collect()
    }

    fn water(&self, place: f32, flanks: [[f32; 3]; 2]) -> Clues {
        let point = self.middle + self.across * place;
        let stroke = self.motifs.stroke(point);
        let here = self.motifs.at(point, WATERS);
        let strength = here.iter().sum::<f32>().min(1.0);
        let mut clues = Clues::new();
        for (at, kind) in WATERS.into_iter().enumerate() {
            clues.add(Clue::Shows(kind), here[at]);
            clues.add(Clue::Covers(kind), flanks[0][at].min(flanks[1][at]));
            clues.add(Clue::Middle(kind), flanks[0][at].max(flanks[1][at]));
        }
        // A lake side has land on both hands; the open sea has not.
        let banks = [-0.5, 0.5].map(|hand| self.motifs.at(self.middle + self.across * hand * PITCH, [Motif::Water])[0]);
        let afloat = banks[0].max(banks[1]);
        let [way] = self.motifs.at(point, [Motif::Way]);
        clues.add(Clue::Shows(Motif::Way), way / 2.0);
        clues.add(Clue::WellSet, strength * ramp(stroke.heading.dot(&self.across).abs(), 0.9, 0.3));
        clues.add(Clue::Astray, strength * ramp(place.abs(), 0.15 * PITCH, 0.4 * PITCH).max(afloat));
        add_manner(&mut clues, &stroke, strength);
        clues
    }
}
