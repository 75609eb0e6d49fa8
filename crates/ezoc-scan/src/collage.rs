//! A counter's picture, put together from pictures and labels laid one on another about a centre.

use std::sync::Arc;

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};

use crate::picture::{decoded, decoder};
use crate::svg::Drawing;
use crate::{Flaw, Fonts};

/// An SVG is drawn with at least this many pixels across, whatever size it claims.
const SHARP_SIDE: f32 = 128.0;
/// A collage is drawn with at most this many.
const LARGEST_SIDE: f32 = 256.0;
/// The height of a line of text, and the depth of its baseline, in font sizes.
const LINE_HEIGHT: f32 = 1.25;
const BASELINE: f32 = 0.98;
const LONGEST_LABEL: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Align {
    /// How far along it is, from 0 to 1.
    fn share(self) -> f32 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}

/// A line of text. Pairs are across, then down.
#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    pub size: f32,
    pub bold: bool,
    pub colour: [u8; 3],
    pub background: Option<[u8; 3]>,
    /// The point of the counter that it is hung on, and how far from there.
    pub place: [Align; 2],
    pub offset: [f32; 2],
    /// The point of the label that is hung there.
    pub hook: [Align; 2],
    pub degrees: f32,
}

#[derive(Clone, Debug)]
enum Scrap {
    Picture { pixels: Arc<RgbaImage>, size: [f32; 2], offset: [f32; 2] },
    Label(Label),
}

/// What is laid later lies on top.
#[derive(Clone, Debug, Default)]
pub struct Collage(Vec<Scrap>);

impl Collage {
    /// The most pixels in one picture of a counter.
    pub const MOST_PIXELS: u64 = 16_000_000;

    /// A collage of one picture.
    pub fn decode(bytes: &[u8], fonts: &Fonts) -> Result<Self, Flaw> {
        let (pixels, size) = match decoder(bytes, Self::MOST_PIXELS) {
            Some(decoder) => {
                let pixels = decoded(decoder?)?.into_rgba8();
                let size = [pixels.width() as f32, pixels.height() as f32];
                (pixels, size)
            }
            None => {
                let drawing = Drawing::parse(bytes, fonts, Self::MOST_PIXELS)?;
                let size = drawing.size();
                (drawing.draw(SHARP_SIDE / size[0].max(size[1]))?, size)
            }
        };
        Ok(Self(vec![Scrap::Picture { pixels: Arc::new(pixels), size, offset: [0.0; 2] }]))
    }

    /// Lays the pictures of another collage on this one, enlarged and then moved.
    pub fn lay(&mut self, other: &Self, scale: f32, moved: [f32; 2]) {
        for scrap in &other.0 {
            if let Scrap::Picture { pixels, size, offset } = scrap {
                let offset = [0, 1].map(|axis| offset[axis] * scale + moved[axis]);
                self.0.push(Scrap::Picture { pixels: pixels.clone(), size: size.map(|side| side * scale), offset });
            }
        }
    }

    pub fn write(&mut self, label: Label) {
        self.0.push(Scrap::Label(label));
    }

    /// The size and offset of its largest picture, which is taken for the counter.
    fn frame(&self) -> Option<([f32; 2], [f32; 2])> {
        let pictures = self.0.iter().filter_map(|scrap| match scrap {
            Scrap::Picture { size, offset, .. } => Some((*size, *offset)),
            Scrap::Label(_) => None,
        });
        pictures.filter(|(size, _)| size[0] >= 1.0 && size[1] >= 1.0).max_by_key(|(size, _)| (size[0] * size[1]) as u64)
    }

    /// `None` if it holds no picture.
    pub fn to_png(&self, fonts: &Fonts) -> Option<Vec<u8>> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        self.draw(fonts)?.write_to(&mut bytes, image::ImageFormat::Png).ok()?;
        Some(bytes.into_inner())
    }

    /// `None` if it holds no picture. What hangs over the counter's edge is cut off.
    pub(crate) fn draw(&self, fonts: &Fonts) -> Option<RgbaImage> {
        let (frame, centre) = self.frame()?;
        let longest = frame[0].max(frame[1]);
        let sharp = |scrap: &Scrap| match scrap {
            Scrap::Picture { pixels, size, .. } => pixels.width() as f32 > size[0] + 1.0,
            Scrap::Label(_) => true,
        };
        let least = if self.0.iter().any(sharp) { SHARP_SIDE } else { 1.0 };
        let zoom = longest.clamp(least, LARGEST_SIDE) / longest;
        let pixels_of = |size: [f32; 2]| size.map(|side| (side * zoom).round().max(1.0) as u32);
        let [width, height] = pixels_of(frame);
        let mut canvas = RgbaImage::from_pixel(width, height, Rgba([255, 255, 255, 0]));
        for scrap in &self.0 {
            match scrap {
                Scrap::Picture { size, .. } if size[0].max(size[1]) > 4.0 * longest => {}
                Scrap::Picture { pixels, size, offset } => {
                    let [across, down] = pixels_of(*size);
                    let corner = |axis: usize| (frame[axis] - size[axis]) / 2.0 + offset[axis] - centre[axis];
                    let [left, top] = [0, 1].map(|axis| (corner(axis) * zoom).round() as i64);
                    let sized = imageops::resize(&**pixels, across, down, FilterType::CatmullRom);
                    imageops::overlay(&mut canvas, &sized, left, top);
                }
                Scrap::Label(label) => {
                    if let Some(text) = label.draw(frame, zoom, fonts) {
                        imageops::overlay(&mut canvas, &text, 0, 0);
                    }
                }
            }
        }
        Some(canvas)
    }
}

impl Label {
    /// The label alone, on a clear sheet of the counter's size.
    fn draw(&self, [width, height]: [f32; 2], zoom: f32, fonts: &Fonts) -> Option<RgbaImage> {
        let parse = |body: &str| {
            let svg =
                format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>"#);
            Drawing::parse(svg.as_bytes(), fonts, 0).ok()
        };
        let css = |[red, green, blue]: [u8; 3]| format!("rgb({red},{green},{blue})");
        let letters = self.text.chars().filter(|letter| !letter.is_control()).take(LONGEST_LABEL);
        let letters: String = letters.map(|letter| format!("&#{};", u32::from(letter))).collect();
        let size = self.size.clamp(1.0, height.max(1.0));
        let weight = if self.bold { "bold" } else { "normal" };
        let text = format!(
            r#"<text y="{}" font-size="{size}" font-weight="{weight}" fill="{}">{letters}</text>"#,
            size * BASELINE,
            css(self.colour)
        );
        let length = parse(&text)?.right_edge()?;
        let depth = size * LINE_HEIGHT;
        let fill = self.background.map_or("none".to_owned(), css);
        let x = width * self.place[0].share() + self.offset[0];
        let y = height * self.place[1].share() + self.offset[1];
        let left = -length * self.hook[0].share();
        let top = -depth * self.hook[1].share();
        let placing = format!("translate({x} {y}) rotate({}) translate({left} {top})", self.degrees);
        let panel = format!(r#"<rect width="{length}" height="{depth}" fill="{fill}"/>"#);
        parse(&format!(r#"<g transform="{placing}">{panel}{text}</g>"#))?.draw(zoom).ok()
    }
}
