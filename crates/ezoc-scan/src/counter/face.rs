//! Cuts a counter's face out of its margin or its shadow.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage, RgbaImage};

use super::outputs::SIZE;
use crate::picture::on_white;

/// A shadow is less opaque than this.
const SOLID: u8 = 200;
/// How far a colour must be from the margin's to be something else, summed over red, green and blue.
const OTHER_COLOUR: u32 = 45;
/// A face fills at least this share of its own box. A counter's printing, on its own background, fills less.
const FILLED: f32 = 0.88;
const TINGE: u8 = 4;
const SMALLEST_FACE: u32 = 24;
/// Legible print has many such steps of grey from one pixel to the next.
const SHARP_STEP: u8 = 30;
const FEWEST_SHARP_STEPS: usize = 20;

#[derive(Clone, Copy)]
struct Frame {
    left: u32,
    top: u32,
    width: u32,
    height: u32,
}

/// The box of the rows and columns that have at least half as many marked pixels as the fullest.
fn frame(width: u32, height: u32, marked: impl Fn(u32, u32) -> bool) -> Option<Frame> {
    let span = |counts: Vec<usize>| {
        let fullest = counts.iter().copied().max().filter(|&fullest| fullest > 0)?;
        let first = counts.iter().position(|count| 2 * count >= fullest)?;
        let last = counts.iter().rposition(|count| 2 * count >= fullest)?;
        Some((first as u32, (last + 1 - first) as u32))
    };
    let (left, across) = span((0..width).map(|x| (0..height).filter(|&y| marked(x, y)).count()).collect())?;
    let (top, down) = span((0..height).map(|y| (0..width).filter(|&x| marked(x, y)).count()).collect())?;
    Some(Frame { left, top, width: across, height: down })
}

fn cut(picture: &RgbImage, frame: Frame) -> RgbImage {
    imageops::crop_imm(picture, frame.left, frame.top, frame.width, frame.height).to_image()
}

/// The face inside a margin of the corners' colour, if the picture has one.
fn inside_margin(picture: &RgbImage) -> Option<Frame> {
    let (width, height) = picture.dimensions();
    let corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)];
    let margin = Rgb([0, 1, 2].map(|part| {
        let mut parts = corners.map(|(x, y)| picture.get_pixel(x, y)[part]);
        parts.sort_unstable();
        parts[2]
    }));
    let differs = |x: u32, y: u32| {
        let gaps = picture.get_pixel(x, y).0.into_iter().zip(margin.0).map(|(own, other)| own.abs_diff(other));
        gaps.map(u32::from).sum::<u32>() > OTHER_COLOUR
    };
    let face = frame(width, height, differs)?;
    // Only the face's outer parts are counted, as its symbol and figures may well have the margin's colour.
    let inset = face.width.min(face.height) / 16;
    let across = (inset..face.width - inset).flat_map(|x| [(x, inset), (x, face.height - 1 - inset)]);
    let down = (inset..face.height - inset).flat_map(|y| [(inset, y), (face.width - 1 - inset, y)]);
    let rim = Vec::from_iter(across.chain(down).map(|(x, y)| differs(face.left + x, face.top + y)));
    let filled = rim.iter().filter(|&&other| other).count() as f32 / rim.len() as f32;
    (filled >= FILLED && face.is_counter()).then_some(face)
}

impl Frame {
    /// Large enough to read, and about square.
    fn is_counter(self) -> bool {
        let shorter = self.width.min(self.height);
        shorter >= SMALLEST_FACE && 3 * self.width.max(self.height) <= 4 * shorter
    }
}

pub(super) struct Face(RgbImage);

impl Face {
    /// `None` if the picture is too small or too narrow to be a counter.
    pub fn of(picture: &RgbaImage) -> Option<Self> {
        let solid = frame(picture.width(), picture.height(), |x, y| picture.get_pixel(x, y)[3] >= SOLID)?;
        let opaque = cut(&on_white(picture), solid);
        match inside_margin(&opaque) {
            Some(face) => Some(Self(cut(&opaque, face))),
            None => solid.is_counter().then_some(Self(opaque)),
        }
    }

    /// The other three ways up.
    pub fn turns(&self) -> [Self; 3] {
        [imageops::rotate90(&self.0), imageops::rotate180(&self.0), imageops::rotate270(&self.0)].map(Self)
    }

    /// A copy in black and white, which has lost the colours that tell the side and the class.
    pub fn is_colourless(&self) -> bool {
        self.0.pixels().all(|&Rgb([red, green, blue])| red.abs_diff(green) < TINGE && green.abs_diff(blue) < TINGE)
    }

    pub fn is_blurred(&self) -> bool {
        let grey = imageops::grayscale(&self.view([8; 4]));
        let steps = grey.chunks(SIZE as usize).flat_map(|row| row.windows(2)).map(|pair| pair[0].abs_diff(pair[1]));
        steps.filter(|&step| step >= SHARP_STEP).count() < FEWEST_SHARP_STEPS
    }

    /// At the network's size, with some pixels of that size trimmed from the left, top, right and bottom.
    pub fn view(&self, trim: [u32; 4]) -> RgbImage {
        let [left, top, right, bottom] = trim;
        let sized = imageops::resize(&self.0, SIZE + left + right, SIZE + top + bottom, FilterType::CatmullRom);
        cut(&sized, Frame { left, top, width: SIZE, height: SIZE })
    }
}
