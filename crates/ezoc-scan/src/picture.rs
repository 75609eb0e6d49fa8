//! A decoded picture, and what can be wrong with a file that should hold one.

use std::io::Cursor;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage, RgbaImage};
use jpeg_encoder::{ColorType, Encoder};

use crate::point::Point;
use crate::{Fonts, svg};

const JPEG_QUALITY: u8 = 92;
/// The most samples across and down that are averaged into one pixel of a smaller picture.
const MOST_SAMPLES: f32 = 6.0;

/// Why a picture is of no use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    NotAPicture,
    /// With the decoder's words.
    Broken(String),
    CutShort,
    /// With the limit, in pixels.
    TooLarge(u64),
    NoGrid,
    /// The map's hexes are this many pixels apart, which is too few to read.
    HexesTooSmall(u32),
    TooManyHexes,
    /// The fit puts no hex of the map on the picture.
    OffThePicture,
}

/// Colours, on white where the file is transparent.
#[derive(Clone, Debug)]
pub struct Picture {
    pixels: RgbImage,
    /// Its pixels for each of the file's. An SVG is drawn at whatever size suits.
    pub(crate) scale: f32,
}

pub(crate) fn check_size(width: u32, height: u32, most_pixels: u64) -> Result<(), Flaw> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Flaw::NotAPicture),
        pixels if pixels > most_pixels => Err(Flaw::TooLarge(most_pixels)),
        _ => Ok(()),
    }
}

/// The decoder paints the missing part of a JPEG grey, and says nothing.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const PADDING: u8 = 0xff;
    const END: [u8; 2] = [0xff, 0xd9];
    // The segments before the scan are passed over, as they may hold a small JPEG of their own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xff, marker, high, low, ..] = rest
        && ![START_OF_SCAN, PADDING].contains(&marker)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END)
}

/// Decodes only as far as the picture's size. `None` if the bytes are in no format made of pixels.
pub(crate) fn decoder(bytes: &[u8], most_pixels: u64) -> Option<Result<impl ImageDecoder, Flaw>> {
    let format = image::guess_format(bytes).ok()?;
    if format == ImageFormat::Jpeg && is_cut_jpeg(bytes) {
        return Some(Err(Flaw::CutShort));
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(flaw);
    Some(decoder.and_then(|decoder| {
        let (width, height) = decoder.dimensions();
        // Sixteen bits a colour take twice the room.
        let weight = u64::from(decoder.color_type().bytes_per_pixel()).div_ceil(4);
        check_size(width, height, most_pixels / weight).map(|()| decoder)
    }))
}

fn flaw(error: ImageError) -> Flaw {
    match error {
        ImageError::Unsupported(_) => Flaw::NotAPicture,
        other => Flaw::Broken(other.to_string()),
    }
}

/// Upright, however the camera was held.
pub(crate) fn decoded(mut decoder: impl ImageDecoder) -> Result<DynamicImage, Flaw> {
    let orientation = decoder.orientation().map_err(flaw)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(flaw)?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(crate) fn on_white(image: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|part| (255 - (255 - part) * alpha / 255) as u8))
    })
}

fn resized(pixels: &RgbImage, width: u32, height: u32) -> RgbImage {
    let mut result = RgbImage::new(width, height);
    let from = TypedImageRef::<U8x3>::from_buffer(pixels.width(), pixels.height(), pixels);
    let to = TypedImage::<U8x3>::from_buffer(width, height, &mut result);
    let (from, mut to) = from.ok().zip(to.ok()).expect("an image's buffer is of its size");
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Hamming));
    Resizer::new().resize_typed(&from, &mut to, &options).expect("nothing is cropped");
    result
}

impl Picture {
    /// The most pixels in the picture of a map.
    pub const MOST_PIXELS: u64 = 100_000_000;

    /// Reads PNG, JPEG, GIF, WebP, BMP or SVG. An SVG is drawn at `svg_scale`, or as near to that as fits the limit.
    pub fn decode(bytes: &[u8], fonts: &Fonts, svg_scale: f32) -> Result<Self, Flaw> {
        let Some(decoder) = decoder(bytes, Self::MOST_PIXELS) else {
            let drawing = svg::Drawing::parse(bytes, fonts, Self::MOST_PIXELS)?;
            let scale = svg_scale.min(drawing.largest_scale(Self::MOST_PIXELS / 2));
            return Ok(Self { pixels: on_white(&drawing.draw(scale)?), scale });
        };
        let image = decoded(decoder?)?;
        let pixels = if image.color().has_alpha() { on_white(&image.into_rgba8()) } else { image.into_rgb8() };
        Ok(Self::from(pixels))
    }

    /// Its width and height, in the file's pixels.
    pub fn size(&self) -> [f32; 2] {
        [self.pixels.width(), self.pixels.height()].map(|side| side as f32 / self.scale)
    }

    pub(crate) fn holds(&self, point: Point) -> bool {
        let [width, height] = self.size();
        (0.0..=width).contains(&point.x) && (0.0..=height).contains(&point.y)
    }

    /// The colour at a point. Past the edge it is the edge's.
    pub(crate) fn colour_at(&self, point: Point) -> [f32; 3] {
        let width = self.pixels.width() as usize;
        let height = self.pixels.height() as usize;
        let x = (point.x * self.scale - 0.5).clamp(0.0, (width - 1) as f32);
        let y = (point.y * self.scale - 0.5).clamp(0.0, (height - 1) as f32);
        let left = x as usize;
        let top = y as usize;
        let right = (left + 1).min(width - 1);
        let bottom = (top + 1).min(height - 1);
        let pixels = self.pixels.as_raw().as_chunks::<3>().0;
        let across = x - left as f32;
        let upper =
            blend(pixels[top * width + left].map(f32::from), pixels[top * width + right].map(f32::from), across);
        let lower =
            blend(pixels[bottom * width + left].map(f32::from), pixels[bottom * width + right].map(f32::from), across);
        blend(upper, lower, y - top as f32)
    }

    /// The mean colour of a square about a point, so that thin lines survive in a smaller picture.
    pub(crate) fn colour_about(&self, centre: Point, side: f32) -> [f32; 3] {
        let samples = (side * self.scale + 0.2).round_ties_even().clamp(1.0, MOST_SAMPLES);
        let offset = |sample: u8| ((f32::from(sample) + 0.5) / samples - 0.5) * side;
        let mut sum = [0.0; 3];
        for down in 0..samples as u8 {
            for across in 0..samples as u8 {
                let colour = self.colour_at(centre + Point::new(offset(across), offset(down)));
                sum = [0, 1, 2].map(|part| sum[part] + colour[part]);
            }
        }
        sum.map(|part| part / (samples * samples))
    }

    /// The same with no more than so many pixels.
    #[must_use]
    pub fn shrunk(&self, most_pixels: u32) -> Self {
        let (width, height) = self.pixels.dimensions();
        let zoom = (most_pixels as f32 / (width as f32 * height as f32)).sqrt().min(1.0);
        let [width, height] = [width, height].map(|side| (side as f32 * zoom).round().max(1.0) as u32);
        Self { pixels: resized(&self.pixels, width, height), scale: self.scale * zoom }
    }

    /// A white sheet to lay others on, which has `scale` pixels for each of theirs.
    pub fn blank(size: [u32; 2], scale: f32) -> Self {
        let [width, height] = size.map(|side| (side as f32 * scale).ceil().max(1.0) as u32);
        Self { pixels: RgbImage::from_pixel(width, height, Rgb([255; 3])), scale }
    }

    /// The same with `scale` pixels for each of the file's, and perhaps upside down.
    #[must_use]
    pub fn scaled(mut self, scale: f32, half_turned: bool) -> Self {
        let [width, height] = self.size().map(|side| (side * scale).ceil().max(1.0) as u32);
        if (width, height) != self.pixels.dimensions() {
            self.pixels = resized(&self.pixels, width, height);
        }
        if half_turned {
            image::imageops::rotate180_in_place(&mut self.pixels);
        }
        Self { scale, ..self }
    }

    /// Lays a picture of the same scale on this one, with its north-west corner at a point.
    pub fn lay(&mut self, other: &Self, corner: [i32; 2]) {
        let [left, top] = corner.map(|along| (along as f32 * self.scale).round() as i64);
        image::imageops::replace(&mut self.pixels, &other.pixels, left, top);
    }

    pub fn to_jpeg(&self) -> Result<Vec<u8>, Flaw> {
        let broken = |error: &dyn std::error::Error| Flaw::Broken(error.to_string());
        let width = u16::try_from(self.pixels.width()).map_err(|error| broken(&error))?;
        let height = u16::try_from(self.pixels.height()).map_err(|error| broken(&error))?;
        let mut bytes = Vec::new();
        let encoder = Encoder::new(&mut bytes, JPEG_QUALITY);
        encoder.encode(&self.pixels, width, height, ColorType::Rgb).map_err(|error| broken(&error))?;
        Ok(bytes)
    }
}

impl From<RgbImage> for Picture {
    fn from(pixels: RgbImage) -> Self {
        Self { pixels, scale: 1.0 }
    }
}

pub(crate) fn blend<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|part| from[part] + (to[part] - from[part]) * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_any_shape_keeps_its_colour_when_scaled_and_saved() {
        let colour = Rgb([200, 120, 40]);
        for (width, height, scale) in [(300, 200, 0.76), (1, 1, 0.1), (9_000, 1, 0.01), (1, 9_000, 0.5), (3, 2, 4.0)] {
            let picture = Picture::from(RgbImage::from_pixel(width, height, colour)).scaled(scale, false);
            let saved = image::load_from_memory(&picture.to_jpeg().unwrap()).unwrap().into_rgb8();
            assert_eq!(saved.dimensions(), picture.pixels.dimensions());
            assert!(saved.pixels().all(|pixel| (0..3).all(|part| pixel[part].abs_diff(colour[part]) <= 2)));
        }
    }

    #[test]
    fn a_picture_too_wide_for_a_jpeg_is_refused() {
        assert!(Picture::blank([70_000, 1], 1.0).to_jpeg().is_err());
    }
}
