//! A picture of a map with the grid that was found on it, for the player to judge by eye.

use std::fmt::Write;

use ezoc_scan::Flaw;
use ezoc_scan::grid::{Fitted, Found};
use quick_xml::escape::escape;

use super::GridMark;
use crate::Picture;
use crate::images::data_url;

const MOST_PIXELS: u32 = 16_000_000;
const INK: &str = "#c4007a";

/// A dot on each hex, or its label once that is known, and a ring round each mark.
pub(super) fn draw(
    picture: &ezoc_scan::Picture,
    found: &Found,
    fitted: Option<&Fitted>,
    marks: &[GridMark],
) -> Result<Picture, Flaw> {
    let [width, height] = picture.size();
    let pitch = found.pitch();
    let image = data_url(&picture.shrunk(MOST_PIXELS).to_jpeg()?);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="Roboto Condensed, Arial Narrow, sans-serif" font-weight="bold" text-anchor="middle" fill="{INK}">
<image width="{width}" height="{height}" preserveAspectRatio="none" href="{image}"/>
"#
    );
    let mut write = |text: &str, [x, y]: [f32; 2], size: f32| {
        let halo = format!(r##"stroke="#fff" stroke-width="{}" paint-order="stroke""##, size / 5.0);
        let _ =
            writeln!(svg, r#"<text x="{x}" y="{}" font-size="{size}" {halo}>{}</text>"#, y + size * 0.35, escape(text));
    };
    for (cell, centre) in found.cells().zip(found.centres()) {
        write(&fitted.and_then(|fitted| fitted.label(cell)).unwrap_or_else(|| "+".to_owned()), centre, pitch / 4.5);
    }
    for mark in marks {
        write(&mark.name, [mark.centre[0] as f32 - 0.75 * pitch, mark.centre[1] as f32], 0.6 * pitch);
    }
    for [x, y] in marks.iter().map(|mark| mark.centre) {
        let ring = format!(r#"r="{}" fill="none" stroke="{INK}" stroke-width="{}""#, 0.56 * pitch, pitch / 20.0);
        let _ = writeln!(svg, r#"<circle cx="{x}" cy="{y}" {ring}/>"#);
    }
    // Pixel for pixel, since a player may name a hex by one.
    Ok(Picture::from_svg(svg + "</svg>\n"))
}
