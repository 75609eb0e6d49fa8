//! How much each pixel looks like part of a thin line, whatever the light and the colours.

use image::imageops::fast_blur;
use image::{ImageBuffer, Luma};
use rayon::prelude::*;

use crate::Picture;
use crate::point::Point;

type Plane = ImageBuffer<Luma<f32>, Vec<f32>>;

/// The reach, in pixels, of the surroundings that a line stands out from, and of those whose roughness it is judged by.
const SURROUNDINGS: f32 = 2.5;
const ROUGHNESS: f32 = 6.0;
/// Grain fainter than this, where white is 1, is no line.
const GRAIN: f32 = 0.006;
/// A bold line counts for no more than this, so that roads and lettering do not drown the grid.
const BOLDEST: f32 = 2.0;

/// Dark lines are above zero, and light ones below.
pub(super) struct Ridges {
    pub width: usize,
    pub height: usize,
    /// The picture's pixels for each of these.
    pub step: f32,
    values: Vec<f32>,
}

impl Ridges {
    pub fn new(picture: &Picture, step: f32) -> Self {
        let [width, height] = picture.size().map(|side| (side / step).max(1.0) as usize);
        let mut grey = Plane::new(width as u32, height as u32);
        grey.par_chunks_mut(width).enumerate().for_each(|(y, row)| {
            for (x, value) in row.iter_mut().enumerate() {
                let colour = picture.colour_about(Point::new(x as f32 + 0.5, y as f32 + 0.5) * step, step);
                *value = colour.iter().sum::<f32>() / (3.0 * 255.0);
            }
        });
        let around = fast_blur(&grey, SURROUNDINGS);
        let mut values = Vec::from_iter(around.iter().zip(grey.iter()).map(|(around, own)| around - own));
        for (size, value) in grey.iter_mut().zip(&values) {
            *size = value.abs();
        }
        for (value, roughness) in values.iter_mut().zip(fast_blur(&grey, ROUGHNESS).iter()) {
            *value = (*value / (roughness + GRAIN)).clamp(-BOLDEST, BOLDEST);
        }
        Self { width, height, step, values }
    }

    pub fn pixel(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    /// The value at a point of the picture, or `None` off it.
    pub fn at(&self, point: Point) -> Option<f32> {
        let x = point.x / self.step - 0.5;
        let y = point.y / self.step - 0.5;
        if !(x >= 0.0 && y >= 0.0 && x < (self.width - 1) as f32 && y < (self.height - 1) as f32) {
            return None;
        }
        let left = x as usize;
        let top = y as usize;
        let across = x - left as f32;
        let along = |row: usize| self.pixel(left, row) * (1.0 - across) + self.pixel(left + 1, row) * across;
        Some(along(top) + (along(top + 1) - along(top)) * (y - top as f32))
    }
}
