//! A layer worked out straight from its input, in whole numbers. WebAssembly has narrow vectors and no fused
//! multiplication, and there this is several times faster than a product of matrices.

use std::array::from_fn;

use bytemuck::cast;
use wide::{f32x4, f32x8, i16x8, i32x4};

use super::{Layer, Planes};

const LANES: usize = 4;
/// So many places and vectors of outputs are summed at once: with their weights, they just fit in the registers.
const PLACES: usize = 4;
const VECTORS: usize = 2;
const OUTPUTS: usize = VECTORS * LANES;
/// What the largest figure of an input becomes. A sum of 1,000 of them, each weighted by a byte, fits in 32 bits.
const FULL_SCALE: f32 = 16_383.0;

/// The weights of two inputs that lie side by side, for a group of outputs.
type Weights = [i16x8; VECTORS];
type Sums = [i32x4; VECTORS];

/// The outputs that are summed together.
struct Group {
    first_output: usize,
    weights: Vec<Weights>,
    scales: f32x8,
    biases: f32x8,
}

/// Eight figures at a time, the last filled up with zeros.
fn eights(figures: &[f32]) -> impl Iterator<Item = f32x8> {
    let (whole, rest) = figures.as_chunks();
    let last = from_fn(|at| rest.get(at).copied().unwrap_or_default());
    whole.iter().copied().chain([last]).map(f32x8::new)
}

/// An input in whole numbers, with zeros all round.
struct Rounded {
    /// In figures.
    row: usize,
    figures: Vec<i16>,
    /// What 1 stands for.
    step: f32,
}

impl Rounded {
    fn new(input: &Planes, rim: usize) -> Self {
        let largest = eights(&input.values).fold(f32x8::ONE, |largest, eight| largest.fast_max(eight.abs()));
        let step = largest.to_array().into_iter().fold(0.0, f32::max) / FULL_SCALE;
        let per_step = f32x8::splat(step.recip());
        let row = (input.width + 2 * rim) * input.depth;
        // The last eight of a row may run past it, as zeros.
        let mut figures = vec![0; row * (input.height + 2 * rim) + 8];
        for (y, values) in input.values.chunks(input.width * input.depth).enumerate() {
            let (wholes, _) = figures[(y + rim) * row + rim * input.depth..].as_chunks_mut();
            for (whole, eight) in wholes.iter_mut().zip(eights(values)) {
                *whole = i16x8::from_i32x8_saturate((eight * per_step).fast_round_int()).to_array();
            }
        }
        Self { row, figures, step }
    }
}

/// What one place sees, as runs of figures that lie side by side in the input.
struct Patch {
    starts: Vec<usize>,
    run: usize,
}

impl Patch {
    fn new(layer: &Layer, row: usize, depth: usize) -> Self {
        let side_by_side = if layer.dilation == 1 { layer.kernel } else { 1 };
        let mut starts = Vec::new();
        for down in 0..layer.kernel {
            for across in (0..layer.kernel).step_by(side_by_side) {
                starts.push((down * row + across * depth) * layer.dilation);
            }
        }
        Self { starts, run: side_by_side * depth }
    }

    /// Not inlined, as a browser makes a function fast only from one call to the next.
    #[inline(never)]
    fn sums(&self, input: &[i16], corners: [usize; PLACES], weights: &[Weights]) -> [Sums; PLACES] {
        let mut sums = [Sums::default(); PLACES];
        for (start, weights) in self.starts.iter().zip(weights.chunks_exact(self.run.div_ceil(2))) {
            let seen = corners.map(|corner| &input[corner + start..].as_chunks::<2>().0[..weights.len()]);
            for (at, weight) in weights.iter().enumerate() {
                for place in 0..PLACES {
                    let pair: i16x8 = cast(i32x4::splat(cast(seen[place][at])));
                    for vector in 0..VECTORS {
                        sums[place][vector] += pair.dot(weight[vector]);
                    }
                }
            }
        }
        sums
    }
}

impl Layer {
    /// The weights of a group of outputs, pair by pair. The last pair of an odd run has none for its second figure.
    fn weights_from(&self, first_output: usize, run: usize) -> Vec<Weights> {
        let outputs = self.biases.len();
        let mut group = Vec::new();
        for of_run in self.bytes.chunks(run * outputs) {
            for of_pair in of_run.chunks(2 * outputs) {
                let weight = |vector: usize, lane: usize| {
                    let output = first_output + vector * LANES + lane / 2;
                    of_pair.get(lane % 2 * outputs + output).map_or(0, |&byte| i16::from(byte))
                };
                group.push(from_fn(|vector| i16x8::new(from_fn(|lane| weight(vector, lane)))));
            }
        }
        group
    }

    pub(super) fn run_directly(&self, input: &Planes) -> Planes {
        let mut output = self.biased_output(input);
        let Planes { width, height, depth, .. } = output;
        let rounded = Rounded::new(input, self.dilation * (self.kernel / 2));
        let patch = Patch::new(self, rounded.row, input.depth);
        let corner = |place: usize| (place / width * rounded.row + place % width * input.depth) * self.stride;
        let corners = Vec::from_iter((0..width * height).map(corner));
        let floor = f32x8::splat(if self.rectifies { 0.0 } else { f32::MIN });
        let mut groups = Vec::new();
        let first_outputs = (0..depth).step_by(OUTPUTS);
        for ((first_output, scales), biases) in first_outputs.zip(eights(&self.scales)).zip(eights(&self.biases)) {
            let weights = self.weights_from(first_output, patch.run);
            groups.push(Group { first_output, weights, scales: scales * rounded.step, biases });
        }
        for (corners, places) in corners.chunks(PLACES).zip(output.values.chunks_mut(PLACES * depth)) {
            // The last few places are filled up with sums that are not used.
            let corners = from_fn(|place| corners.get(place).copied().unwrap_or_default());
            for Group { first_output, weights, scales, biases } in &groups {
                let sums = patch.sums(&rounded.figures, corners, weights);
                for (place, sums) in sums.into_iter().enumerate().take(places.len() / depth) {
                    let sums: f32x8 = cast::<[f32x4; VECTORS], _>(sums.map(i32x4::round_float));
                    let values = (sums * scales + biases).fast_max(floor);
                    put(values.to_array(), &mut places[place * depth..][*first_output..depth]);
                }
            }
        }
        output
    }
}

/// As many as there is room for.
fn put(values: [f32; OUTPUTS], into: &mut [f32]) {
    match into.first_chunk_mut() {
        Some(whole) => *whole = values,
        None => into.copy_from_slice(&values[..into.len()]),
    }
}

#[cfg(test)]
mod tests {
    use super::super::Network;
    use super::*;

    #[test]
    fn every_layer_gives_what_the_product_does() {
        let maps: [Network; 1] = Network::built_in(include_bytes!("../../models/maps.bin"));
        let counters: [Network; 3] = Network::built_in(include_bytes!("../../models/counters.bin"));
        for layer in maps.iter().chain(&counters).flat_map(|network| &network.0) {
            assert!(layer.weights.ncols() as f32 * FULL_SCALE * 128.0 < i32::MAX as f32);
            for (width, height) in [(1, 1), (9, 7), (12, 2)] {
                let depth = layer.weights.ncols() / layer.kernel.pow(2);
                let values = (0..width * height * depth).map(|at| (at as f32 * 1.7).sin()).collect();
                let input = Planes { width, height, depth, values };
                let direct = layer.run_directly(&input);
                let product = layer.run_by_product(&input);
                for (own, wanted) in direct.values.iter().zip(&product.values) {
                    assert!((own - wanted).abs() < 1e-3, "{own} is not {wanted}");
                }
            }
        }
    }
}
