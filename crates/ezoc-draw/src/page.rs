//! Lays a picture out: a heading, a window on the map, a key and the credits.

use std::fmt::Write;

use quick_xml::escape::escape;

use crate::ink::{INK, Mark, Point};
use crate::legend::Key;

const MARGIN: f32 = 20.0;
const LEAST_WIDTH: f32 = 640.0;
const ZOOM: f32 = 1.5;

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Picture {
    svg: String,
    /// The most pixels of a PNG for each of the SVG's.
    #[cfg_attr(not(feature = "png"), allow(dead_code))]
    zoom: f32,
}

impl Picture {
    /// A document made elsewhere, whose PNG is of its own size.
    #[doc(hidden)]
    pub fn from_svg(svg: String) -> Self {
        Self { svg, zoom: 1.0 }
    }

    /// The picture as an SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The picture as a PNG file of at most 24 million pixels, or `None` if it cannot be drawn.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Option<Vec<u8>> {
        use resvg::{tiny_skia, usvg};
        let mut fonts = usvg::fontdb::Database::new();
        for face in crate::FONTS {
            fonts.load_font_data(face.to_vec());
        }
        let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(&self.svg, &usvg::Options::default(), &resolvers).ok()?;
        let width = tree.size().width();
        let height = tree.size().height();
        let scale = (24e6 / (width * height)).sqrt().min(30_000.0 / width.max(height)).min(self.zoom);
        let mut pixels = tiny_skia::Pixmap::new((width * scale) as u32, (height * scale) as u32)?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().ok()
    }
}

/// The words round a map.
pub(crate) struct Margins<'a> {
    pub title: String,
    pub captions: Vec<String>,
    pub keys: Vec<Key>,
    pub credits: &'a [String],
}

/// A page being written, from the top down.
struct Page {
    svg: String,
    width: f32,
    /// How far down it has got.
    y: f32,
}

impl Page {
    fn paragraph(&mut self, text: &str, style: &Mark) {
        /// The width of an average letter, for its height.
        const LETTER: f32 = 0.47;
        let [.., size] = style.at;
        for line in textwrap::wrap(text, (self.width / (size * LETTER)) as usize) {
            Mark { text: line.to_string(), at: [MARGIN, self.y + size, size], ..style.clone() }
                .write_svg(&mut self.svg);
            self.y += size * 1.3;
        }
    }

    fn marks(&mut self, marks: &[Mark]) {
        for mark in marks {
            mark.write_svg(&mut self.svg);
        }
    }

    fn map(&mut self, marks: &[Mark], [left, top]: Point, [width, height]: Point, zoom: f32) {
        let x = MARGIN + (self.width - width / zoom) / 2.0;
        let frame = format!(r#"x="{x}" y="{}" width="{}" height="{}""#, self.y, width / zoom, height / zoom);
        let _ = writeln!(self.svg, r#"<svg {frame} viewBox="{left} {top} {width} {height}" text-anchor="middle">"#);
        self.marks(marks);
        let _ = writeln!(self.svg, r#"</svg><rect {frame} stroke="{INK}" stroke-width="1.5"/>"#);
        self.y += height / zoom + 24.0;
    }

    fn keys(&mut self, keys: &[Key]) {
        let mut x = 0.0;
        for Key { sample, meaning } in keys {
            let needs = 46.0 + 6.0 * meaning.chars().count() as f32;
            if x + needs > self.width {
                x = 0.0;
                self.y += 32.0;
            }
            let scale = if sample.iter().any(|mark| !mark.text.is_empty()) { 1.2 } else { 0.42 };
            let place = format!("{} {}", MARGIN + x + 14.0, self.y);
            let _ = write!(self.svg, r#"<g transform="translate({place}) scale({scale})" text-anchor="middle">"#);
            self.marks(sample);
            self.svg += "</g>";
            self.marks(&[Mark::text(meaning, [MARGIN + x + 33.0, self.y + 4.5], 13.0, INK)]);
            x += needs;
        }
    }
}

pub(crate) fn compose(marks: &[Mark], [from, to]: [Point; 2], margins: &Margins<'_>) -> Picture {
    let extent = [to[0] - from[0], to[1] - from[1]];
    // The margins grow with a large map, so that they stay readable when it is seen whole.
    let zoom = (extent[0] / 1500.0).max(1.0);
    let style = |size: f32, colour: &'static str| Mark::text("", [0.0; 2], size, colour);
    let mut page = Page { svg: String::new(), width: (extent[0] / zoom).max(LEAST_WIDTH), y: MARGIN * 0.7 };
    page.paragraph(&margins.title, &style(22.0, INK).bold());
    for caption in &margins.captions {
        page.paragraph(caption, &style(15.0, INK));
    }
    page.y += 8.0;
    page.map(marks, from, extent, zoom);
    page.keys(&margins.keys);
    page.y += 20.0;
    page.paragraph(&margins.credits.join(" "), &style(9.0, "#5f5644"));

    let width = page.width + 2.0 * MARGIN;
    let height = page.y + MARGIN / 2.0;
    let size = format!(r#"width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}""#, width * zoom, height * zoom);
    let font = "Roboto Condensed, Arial Narrow, sans-serif";
    let style = format!(r#"font-family="{font}" fill="none" stroke-linecap="round" stroke-linejoin="round""#);
    let title = escape(&margins.title);
    let paper = r##"<rect width="100%" height="100%" fill="#fffdf7"/>"##;
    let body = page.svg;
    let svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {style}>\n<title>{title}</title>{paper}\n{body}</svg>\n"
    );
    Picture { svg, zoom: ZOOM }
}
