//! Lays a picture out: a heading, a window on the map, a key and the credits.

use std::fmt::Write;

use super::ink::{INK, Mark, Point};
use super::legend::Key;

const MARGIN: f32 = 20.0;
const LEAST_WIDTH: f32 = 640.0;
const ZOOM: f32 = 1.5;

/// A finished picture.
///
/// ```
/// use ezoc_api::{Referee, Render};
///
/// let picture = Referee::default().open("demo")?.render(&Render::default())?;
/// assert!(picture.svg().starts_with("<svg"));
/// # Ok::<(), ezoc_api::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) svg: String,
    /// The most pixels of a PNG for each of the SVG's.
    #[cfg_attr(not(feature = "png"), allow(dead_code))]
    pub(crate) zoom: f32,
}

impl Picture {
    /// The picture as an SVG document.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The picture as a PNG file of at most 24 million pixels, or `None` if it cannot be drawn.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Option<Vec<u8>> {
        use resvg::{tiny_skia, usvg};
        let mut fonts = usvg::fontdb::Database::new();
        super::FONTS.iter().for_each(|face| fonts.load_font_data(face.to_vec()));
        let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(|| fonts), ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(&self.svg, &usvg::Options::default(), &resolvers).ok()?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = (24e6 / (width * height)).sqrt().min(30_000.0 / width.max(height)).min(self.zoom);
        let mut pixels = tiny_skia::Pixmap::new((width * scale) as u32, (height * scale) as u32)?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().ok()
    }
}

/// The words round a map.
pub(super) struct Margins<'a> {
    pub title: String,
    pub captions: Vec<String>,
    pub keys: Vec<Key>,
    pub credits: &'a [String],
}

/// Writes wrapped lines downwards from `y`, and returns where they end.
fn paragraph(svg: &mut String, text: &str, y: f32, width: f32, style: &Mark) -> f32 {
    let size = style.at[2];
    textwrap::wrap(text, (width / (size * 0.47)) as usize).iter().fold(y, |y, line| {
        Mark { text: line.to_string(), at: [MARGIN, y + size, size], ..style.clone() }.write_svg(svg);
        y + size * 1.3
    })
}

pub(super) fn compose(marks: &[Mark], [from, to]: [Point; 2], margins: &Margins<'_>) -> Picture {
    let (map_width, map_height) = (to[0] - from[0], to[1] - from[1]);
    // The margins grow with a large map, so that they stay readable when it is seen whole.
    let zoom = (map_width / 1500.0).max(1.0);
    let width = (map_width / zoom).max(LEAST_WIDTH);
    let style = |size: f32, colour: &'static str| Mark::text("", [0.0; 2], size, colour);
    let mut svg = String::new();
    let mut y = paragraph(&mut svg, &margins.title, MARGIN * 0.7, width, &style(22.0, INK).bold());
    y = margins.captions.iter().fold(y, |y, caption| paragraph(&mut svg, caption, y, width, &style(15.0, INK))) + 8.0;
    let frame = format!(
        r#"x="{}" y="{y}" width="{}" height="{}""#,
        MARGIN + (width - map_width / zoom) / 2.0,
        map_width / zoom,
        map_height / zoom
    );
    let _ = writeln!(
        svg,
        r#"<svg {frame} viewBox="{} {} {map_width} {map_height}" text-anchor="middle">"#,
        from[0], from[1]
    );
    marks.iter().for_each(|mark| mark.write_svg(&mut svg));
    let _ = writeln!(svg, r#"</svg><rect {frame} stroke="{INK}" stroke-width="1.5"/>"#);
    let mut x = 0.0;
    y += map_height / zoom + 24.0;
    for (sample, meaning) in &margins.keys {
        let needs = 46.0 + 6.0 * meaning.chars().count() as f32;
        (x, y) = if x + needs > width { (0.0, y + 32.0) } else { (x, y) };
        let scale = if sample.iter().any(|mark| !mark.text.is_empty()) { 1.2 } else { 0.42 };
        let _ =
            write!(svg, r#"<g transform="translate({} {y}) scale({scale})" text-anchor="middle">"#, MARGIN + x + 14.0);
        sample.iter().for_each(|mark| mark.write_svg(&mut svg));
        svg += "</g>";
        Mark::text(meaning, [MARGIN + x + 33.0, y + 4.5], 13.0, INK).write_svg(&mut svg);
        x += needs;
    }
    y = paragraph(&mut svg, &margins.credits.join(" "), y + 20.0, width, &style(9.0, "#5f5644")) + MARGIN / 2.0;
    let (width, font) = (width + 2.0 * MARGIN, "Roboto Condensed, Arial Narrow, sans-serif");
    let size = format!(r#"width="{:.0}" height="{:.0}" viewBox="0 0 {width} {y}""#, width * zoom, y * zoom);
    let style = format!(r#"font-family="{font}" fill="none" stroke-linecap="round" stroke-linejoin="round""#);
    let (title, paper) =
        (ezoc_files::write::xml(&margins.title), r##"<rect width="100%" height="100%" fill="#fffdf7"/>"##);
    Picture {
        zoom: ZOOM,
        svg: format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {style}>\n<title>{title}</title>{paper}\n{svg}</svg>\n"
        ),
    }
}
