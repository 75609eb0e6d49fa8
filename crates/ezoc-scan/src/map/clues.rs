//! The figures that a hex, or a line met on a hexside, is known by.

use super::motifs::{MOTIFS, Motif};

/// Colours are sorted by lightness, by red against green and by yellow against blue, into so many bins.
const COLOUR_BINS: [usize; 3] = [7, 7, 7];
pub(super) const COLOURS: usize = COLOUR_BINS[0] * COLOUR_BINS[1] * COLOUR_BINS[2];
pub(super) const WIDTHS: usize = 8;
/// A smaller clue is left out.
const FAINTEST: f32 = 0.03;

/// Each is from 0 to about 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Clue {
    Always,
    /// That there is any of a motif: in a hex, or where a line is met.
    Shows(Motif),
    /// How much of a hex it covers, or how far a line keeps it up on both hands.
    Covers(Motif),
    /// How much of the middle of a hex it covers, or how far a line keeps it up on its better hand.
    Middle(Motif),
    /// That there is the least sign of a line.
    Glimpse,
    /// That a road goes across its hexside, or a river along it.
    WellSet,
    /// That a road is met at the very end of its hexside, or a river far from it.
    Astray,
    Width(usize),
    /// A line's own colour, and the colour of a place as a whole.
    Ink(usize),
    Tone(usize),
}

impl Clue {
    const FIRST_WIDTH: usize = 4 + 3 * MOTIFS;
    pub const FIRST_INK: usize = Self::FIRST_WIDTH + WIDTHS;
    pub const COUNT: usize = Self::FIRST_INK + 2 * COLOURS;

    pub fn number(self) -> usize {
        match self {
            Self::Always => 0,
            Self::Glimpse => 1,
            Self::WellSet => 2,
            Self::Astray => 3,
            Self::Shows(motif) => 4 + motif as usize,
            Self::Covers(motif) => 4 + MOTIFS + motif as usize,
            Self::Middle(motif) => 4 + 2 * MOTIFS + motif as usize,
            Self::Width(bin) => Self::FIRST_WIDTH + bin,
            Self::Ink(bin) => Self::FIRST_INK + bin,
            Self::Tone(bin) => Self::FIRST_INK + COLOURS + bin,
        }
    }
}

/// The clues that are not zero, each by its number.
#[derive(Clone, Debug)]
pub(super) struct Clues(Vec<(u16, f32)>);

impl Clues {
    pub fn new() -> Self {
        Self(vec![(Clue::Always.number() as u16, 1.0)])
    }

    pub fn add(&mut self, clue: Clue, value: f32) {
        if value >= FAINTEST {
            self.0.push((clue.number() as u16, value));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> {
        self.0.iter().map(|&(number, value)| (number.into(), value))
    }

    pub fn weighed(&self, weights: &[f32]) -> f32 {
        self.iter().map(|(number, value)| weights[number] * value).sum()
    }
}

/// A figure from 0 to 1, shared between the two nearest of some bins.
pub(super) fn shared(figure: f32, bins: usize) -> [(usize, f32); 2] {
    let place = figure.clamp(0.0, 0.9999) * (bins - 1) as f32;
    let lower = place as usize;
    let upper_share = place - lower as f32;
    [(lower, 1.0 - upper_share), (lower + 1, upper_share)]
}

/// A colour, shared between the eight nearest bins. These lie closest together among pale tints, as a map's colours do.
pub(super) fn colour_bins([red, green, blue]: [f32; 3]) -> [(usize, f32); 8] {
    let tint = |gap: f32| 0.5 + 0.5 * gap / (gap.abs() + 45.0) * 1.25;
    let lightness = ((red + green + blue) / (3.0 * 246.0)).max(0.0);
    let figures = [lightness * lightness.sqrt(), tint(red - green), tint((red + green) / 2.0 - blue)];
    let [light, warm, yellow] = [0, 1, 2].map(|axis| shared(figures[axis], COLOUR_BINS[axis]));
    std::array::from_fn(|corner| {
        let picked = [light[corner & 1], warm[corner >> 1 & 1], yellow[corner >> 2]];
        let bin = (picked[0].0 * COLOUR_BINS[1] + picked[1].0) * COLOUR_BINS[2] + picked[2].0;
        (bin, picked.iter().map(|(_, share)| share).product())
    })
}
