//! Drawing an SVG, which may name no file and hold no picture past the limit.

use image::RgbaImage;
use resvg::{tiny_skia, usvg};

use crate::Flaw;
use crate::picture::{check_size, decoder};

/// The faces that stand in for whichever fonts an SVG or a label names.
pub struct Fonts(usvg::FontdbResolver);

impl Fonts {
    pub fn new(faces: &'static [&'static [u8]]) -> Self {
        Self(usvg::FontdbResolver::new(move || {
            let mut fonts = usvg::fontdb::Database::new();
            for face in faces {
                fonts.load_font_data(face.to_vec());
            }
            let family = fonts.faces().find_map(|face| Some(face.families.first()?.0.clone()));
            // Text in a font that is missing falls back on the serif family.
            fonts.set_serif_family(family.unwrap_or_default());
            fonts
        }))
    }
}

pub(crate) struct Drawing(usvg::Tree);

impl Drawing {
    pub fn parse(bytes: &[u8], fonts: &Fonts, most_pixels: u64) -> Result<Self, Flaw> {
        let embedded = usvg::ImageHrefResolver::default_data_resolver();
        let refused = std::sync::OnceLock::new();
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|mime, data, options, resolvers| {
                if let Some(Err(flaw)) = decoder(&data, most_pixels) {
                    refused.get_or_init(|| flaw);
                    return None;
                }
                embedded(mime, data, options, resolvers)
            }),
            resolve_string: Box::new(|_, _, _| None),
        };
        let resolvers = usvg::Resolvers { image_href, font: &fonts.0 };
        let text = String::from_utf8_lossy(bytes);
        if !text.contains("<svg") {
            return Err(Flaw::NotAPicture);
        }
        let tree = usvg::Tree::from_str(&text, &usvg::Options::default(), &resolvers);
        match refused.get() {
            Some(flaw) => Err(flaw.clone()),
            None => tree.map(Self).map_err(|error| Flaw::Broken(error.to_string())),
        }
    }

    pub fn size(&self) -> [f32; 2] {
        [self.0.size().width(), self.0.size().height()]
    }

    /// How far to the right anything is drawn.
    pub fn right_edge(&self) -> Option<f32> {
        Some(self.0.root().abs_bounding_box()?.right())
    }

    pub fn largest_scale(&self, most_pixels: u64) -> f32 {
        let [width, height] = self.size();
        (most_pixels as f32 / (width * height)).sqrt()
    }

    pub fn draw(&self, scale: f32) -> Result<RgbaImage, Flaw> {
        let [width, height] = self.size().map(|side| (side * scale).round() as u32);
        check_size(width, height, crate::Picture::MOST_PIXELS)?;
        let mut canvas = tiny_skia::Pixmap::new(width, height).ok_or(Flaw::NotAPicture)?;
        resvg::render(&self.0, tiny_skia::Transform::from_scale(scale, scale), &mut canvas.as_mut());
        RgbaImage::from_raw(width, height, canvas.take_demultiplied()).ok_or(Flaw::NotAPicture)
    }
}
