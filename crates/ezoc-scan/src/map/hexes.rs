//! The clues to what a hex holds.

use ezoc_core::Named;

use super::clues::{COLOURS, Clue, Clues, colour_bins};
use super::motifs::{MOTIFS, Motif, Motifs};
use super::sheet::{PITCH, Sheet};
use crate::point::Point;

/// Art spills a little over a hexside, so a cell counts in full only this many pixels inside.
const SPILL: f32 = 4.0;
const MIDDLE: f32 = 0.3 * PITCH;
/// The share of a hex from which a motif starts to show.
const SPECK: f32 = 0.01;
/// A chance below this is the network's noise, which would add up over a whole hex.
const NOISE: f32 = 0.1;

/// `normals` are the ways across three of its sides.
pub(super) fn clues(motifs: &Motifs, sheet: &Sheet<'_>, centre: Point, normals: [Point; 3]) -> Clues {
    let mut whole = [0.0; MOTIFS];
    let mut middle = [0.0; MOTIFS];
    let mut tones = [0.0; COLOURS];
    let mut area = f32::MIN_POSITIVE;
    let mut middle_area = f32::MIN_POSITIVE;
    for (point, cell) in motifs.around(centre, 0.58 * PITCH) {
        let offset = point - centre;
        let depth = PITCH / 2.0 - normals.iter().map(|normal| normal.dot(&offset).abs()).fold(0.0, f32::max);
        if depth <= 0.0 || !sheet.is_shown(point) {
            continue;
        }
        let weight = (depth / SPILL).min(1.0);
        let middle_weight = f32::from(offset.norm() < MIDDLE);
        area += weight;
        middle_area += middle_weight;
        for &motif in Motif::ALL {
            let chance = (cell.has(motif) - NOISE).clamp(0.0, 1.0) / (1.0 - NOISE);
            whole[motif.index()] += weight * chance;
            middle[motif.index()] += middle_weight * chance;
        }
        // A road's or a river's colour is no clue to the ground.
        let bare = 1.0 - cell.has(Motif::Way).max(cell.has(Motif::Stream)).max(cell.has(Motif::Lettering));
        for (bin, share) in colour_bins(cell.colour()) {
            tones[bin] += weight * bare * share;
        }
    }
    let mut clues = Clues::new();
    for &motif in Motif::ALL {
        let share = whole[motif.index()] / area;
        clues.add(Clue::Shows(motif), (share / SPECK).ln_1p() / SPECK.recip().ln_1p());
        clues.add(Clue::Covers(motif), share.sqrt());
        clues.add(Clue::Middle(motif), (middle[motif.index()] / middle_area).sqrt());
    }
    for (bin, tone) in tones.into_iter().enumerate() {
        clues.add(Clue::Tone(bin), (tone / area).sqrt());
    }
    clues
}
