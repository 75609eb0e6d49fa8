//! Runs the small convolutional networks that the programs in `training/` make.

mod direct;

use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};

const FORMAT: u8 = 1;
/// Enough places in one product for it to run at full speed, and few enough to stay in the cache.
const PLACES_AT_ONCE: usize = 256;

/// Figures by row, then column, then depth.
pub(crate) struct Planes {
    pub width: usize,
    pub height: usize,
    pub depth: usize,
    pub values: Vec<f32>,
}

impl Planes {
    /// Colours from 0 to 255, as the networks were shown them.
    pub fn of_colours(width: usize, height: usize, colours: impl Iterator<Item = f32>) -> Self {
        Self { width, height, depth: 3, values: colours.map(|part| (part - 128.0) / 64.0).collect() }
    }

    pub fn at(&self, x: usize, y: usize) -> &[f32] {
        &self.values[(y * self.width + x) * self.depth..][..self.depth]
    }

    pub fn places(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.depth)
    }
}

struct Layer {
    kernel: usize,
    stride: usize,
    dilation: usize,
    rectifies: bool,
    adds_input: bool,
    biases: Vec<f32>,
    /// A row for each output.
    weights: DMatrix<f32>,
    /// The same as the file has them: by input and then by output, with a scale for each output.
    bytes: Vec<i8>,
    scales: Vec<f32>,
}

pub(crate) struct Network(Vec<Layer>);

fn figures(bytes: &mut &[u8], count: usize) -> Option<Vec<f32>> {
    Some(bytes.split_off(..4 * count)?.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect())
}

impl Layer {
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let heading: [u8; 7] = bytes.split_off(..7)?.try_into().ok()?;
        let [inputs, outputs, kernel, stride, dilation, rectifies, adds_input] = heading.map(usize::from);
        let scales = figures(bytes, outputs)?;
        let biases = figures(bytes, outputs)?;
        let patch = kernel * kernel * inputs;
        let bytes = Vec::from_iter(bytes.split_off(..patch * outputs)?.iter().map(|&byte| byte as i8));
        let weight = |output: usize, input: usize| f32::from(bytes[input * outputs + output]) * scales[output];
        let weights = DMatrix::from_fn(outputs, patch, weight);
        let rectifies = rectifies == 1;
        let adds_input = adds_input == 1;
        Some(Self { kernel, stride, dilation, rectifies, adds_input, biases, weights, bytes, scales })
    }

    /// Adds to `patches` all that one place of the output sees, with zeros past the edge.
    fn gather(&self, input: &Planes, x: usize, y: usize, patches: &mut Vec<f32>) {
        let reach = self.dilation * (self.kernel / 2);
        let left = (x * self.stride).wrapping_sub(reach);
        let in_one_run = self.dilation == 1 && left < input.width && left + self.kernel <= input.width;
        for down in 0..self.kernel {
            let row = (y * self.stride + down * self.dilation).wrapping_sub(reach);
            if in_one_run && row < input.height {
                let start = (row * input.width + left) * input.depth;
                patches.extend_from_slice(&input.values[start..][..self.kernel * input.depth]);
                continue;
            }
            for across in 0..self.kernel {
                let column = left.wrapping_add(across * self.dilation);
                if row < input.height && column < input.width {
                    patches.extend_from_slice(input.at(column, row));
                } else {
                    patches.resize(patches.len() + input.depth, 0.0);
                }
            }
        }
    }

    fn biased_output(&self, input: &Planes) -> Planes {
        let width = input.width.div_ceil(self.stride);
        let height = input.height.div_ceil(self.stride);
        Planes { width, height, depth: self.biases.len(), values: self.biases.repeat(width * height) }
    }

    /// The library picks the widest instructions that the processor has.
    fn run_by_product(&self, input: &Planes) -> Planes {
        let mut output = self.biased_output(input);
        let Planes { width, depth, .. } = output;
        let mut patches = Vec::with_capacity(PLACES_AT_ONCE * self.weights.ncols());
        for (batch, outputs) in output.values.chunks_mut(PLACES_AT_ONCE * depth).enumerate() {
            let places = outputs.len() / depth;
            patches.clear();
            for place in (batch * PLACES_AT_ONCE..).take(places) {
                self.gather(input, place % width, place / width, &mut patches);
            }
            let patches = DMatrixView::from_slice(&patches, self.weights.ncols(), places);
            DMatrixViewMut::from_slice(outputs, depth, places).gemm(1.0, &self.weights, &patches, 1.0);
        }
        if self.rectifies {
            for value in &mut output.values {
                *value = value.max(0.0);
            }
        }
        output
    }

    fn run(&self, input: &Planes) -> Planes {
        let mut output =
            if cfg!(target_arch = "wasm32") { self.run_directly(input) } else { self.run_by_product(input) };
        if self.adds_input {
            for (value, before) in output.values.iter_mut().zip(&input.values) {
                *value += before;
            }
        }
        output
    }
}

impl Network {
    /// The networks in a model file that is built into the program.
    pub fn built_in<const N: usize>(bytes: &[u8]) -> [Self; N] {
        let networks = Self::read_all(bytes).and_then(|networks| networks.try_into().ok());
        networks.expect("the tests load each model")
    }

    fn read_all(mut bytes: &[u8]) -> Option<Vec<Self>> {
        let &[FORMAT, count] = bytes.split_off(..2)? else { return None };
        let mut networks = Vec::new();
        for _ in 0..count {
            let layers = *bytes.split_off_first()?;
            networks.push(Self((0..layers).map(|_| Layer::read(&mut bytes)).collect::<Option<_>>()?));
        }
        Some(networks)
    }

    pub fn run(&self, input: &Planes) -> Planes {
        let mut planes = self.0[0].run(input);
        for layer in &self.0[1..] {
            planes = layer.run(&planes);
        }
        planes
    }
}

/// The chance that goes with log-odds.
pub(crate) fn chance(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}
