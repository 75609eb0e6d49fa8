//! What a picture shows on top of the position: zones, a reach, a path.

use std::collections::BTreeSet;

use ezoc_core::movement::Kind;
use ezoc_core::{Hex, Position, Side};

use crate::counter::badge;
use crate::ink::{Colours, INK, Mark, Paper, Pen, Point, WHITE, shifted};

pub(crate) const GOOD: &str = "#0b63b5";
pub(crate) const BAD: &str = "#d55e00";

/// From a set that the colour-blind tell apart.
pub(crate) fn kind_colours(kind: Kind) -> Colours {
    match kind {
        Kind::OneHex => Colours { fill: "#f0e442", print: INK },
        Kind::Infiltration => Colours { fill: "#e6a3cb", print: INK },
        Kind::Overrun => Colours { fill: BAD, print: WHITE },
        Kind::Strategic => Colours { fill: "#8fd0f5", print: INK },
        Kind::Rail => Colours { fill: INK, print: WHITE },
        _ => Colours { fill: WHITE, print: INK },
    }
}

/// Hatching that leans one way for the Axis and the other for the Soviet.
pub(crate) fn hatching(side: Side, centres: &[Point], width: f32) -> Mark {
    let (glyph, colour) = match side {
        Side::Axis => ("m-26-6l26 30m-18-46l38 44m-20-48l26 32", "#0b63b588"),
        Side::Soviet => ("m26-6l-26 30m18-46l-38 44m20-48l-26 32", "#c2371f88"),
    };
    let mut pen = Pen::default();
    for &centre in centres {
        pen.glyph(centre, glyph);
    }
    pen.stroke(colour, width)
}

pub(crate) fn zones(position: &Position, hexes: &[Hex], side: Side) -> Mark {
    let zoned: Vec<_> = hexes.iter().copied().filter(|&hex| position.in_zone_of(hex, side)).collect();
    hatching(side, &Paper(position.map()).centres(&zoned), 3.0)
}

/// Dims what is out of reach, and draws a border round the rest.
pub(crate) fn spotlight(paper: Paper<'_>, hexes: &[Hex], lit: &BTreeSet<Hex>) -> [Mark; 2] {
    let dim: Vec<_> = hexes.iter().copied().filter(|hex| !lit.contains(hex)).collect();
    let is_outer = |hex, dir| paper.0.neighbour(hex, dir).is_none_or(|next| !lit.contains(&next));
    let border = paper.sides(&Vec::from_iter(lit.iter().copied()), 1.0, is_outer);
    [paper.outlines(&dim, 1.0).fill("#4a463e40"), border.stroke(GOOD, 3.0)]
}

/// A figure in a hex, moved down where a counter is in the way.
pub(crate) fn figure(position: &Position, hex: Hex, text: &str, kind: Kind) -> [Mark; 2] {
    let centre = Paper(position.map()).centre(hex);
    let colours = kind_colours(kind);
    if position.stack(hex).next().is_some() {
        return badge(text, shifted(centre, [0.0, 26.0]), colours);
    }
    let width = 7.0 * text.chars().count() as f32 + 10.0;
    let card = Pen::default().card(centre, [width, 17.0], 7.0).fill(colours.fill).edged(INK, 0.9);
    [card, Mark::text(text, shifted(centre, [0.0, 4.8]), 13.5, colours.print).bold()]
}

/// A line through hexes, with a pale edge so that it shows on any ground.
pub(crate) fn trail(paper: Paper<'_>, hexes: &[Hex], colour: &'static str, width: f32) -> [Mark; 2] {
    let mut pen = Pen::default();
    pen.line(&paper.centres(hexes));
    [pen.stroke("#ffffffd0", width + 4.0), pen.stroke(colour, width)]
}

/// A cross on the step from one hex to another.
pub(crate) fn bar(paper: Paper<'_>, from: Hex, to: Hex) -> [Mark; 2] {
    let middle = [0, 1].map(|axis| f32::midpoint(paper.centre(from)[axis], paper.centre(to)[axis]));
    let mut pen = Pen::default();
    pen.glyph(middle, "m-8-8l16 16m0-16l-16 16");
    [pen.stroke(WHITE, 8.5), pen.stroke(BAD, 4.5)]
}

/// Picks out hexes that are to blame.
pub(crate) fn blame(paper: Paper<'_>, hexes: &[Hex]) -> [Mark; 2] {
    let mut rings = Pen::default();
    for centre in paper.centres(hexes) {
        rings.circle(centre, 31.0);
    }
    [rings.stroke(WHITE, 7.0), rings.stroke(BAD, 4.0)]
}

/// A shade of a heat map, for hexes that at least so many units threaten.
pub(crate) struct Shade {
    pub least: u32,
    pub colours: Colours,
}

/// They differ in lightness.
pub(crate) const SHADES: [Shade; 5] = [
    Shade { least: 1, colours: Colours { fill: "#fde72566", print: INK } },
    Shade { least: 2, colours: Colours { fill: "#f9a242a0", print: INK } },
    Shade { least: 4, colours: Colours { fill: "#de5f65a8", print: INK } },
    Shade { least: 8, colours: Colours { fill: "#9c179eb0", print: WHITE } },
    Shade { least: 16, colours: Colours { fill: "#30096bb8", print: WHITE } },
];

/// Each shade of a heat map: the fewest units that it stands for, and its colour.
pub fn heat_scale() -> impl Iterator<Item = (u32, &'static str)> {
    SHADES.iter().map(|shade| (shade.least, shade.colours.fill))
}

/// Shades each hex by how many units can get there, with the number if `figures`.
pub(crate) fn heat(paper: Paper<'_>, hexes: &[Hex], counts: &[u32], figures: bool) -> Vec<Mark> {
    let shade_of = |hex: Hex| SHADES.iter().rposition(|shade| counts[hex.slot()] >= shade.least);
    let mut marks = Vec::new();
    for (at, shade) in SHADES.iter().enumerate() {
        let area: Vec<_> = hexes.iter().copied().filter(|&hex| shade_of(hex) == Some(at)).collect();
        marks.push(paper.outlines(&area, 1.0).fill(shade.colours.fill));
    }
    for &hex in hexes.iter().filter(|_| figures) {
        if let Some(shade) = shade_of(hex) {
            let at = shifted(paper.centre(hex), [0.0, 5.0]);
            marks.push(Mark::text(counts[hex.slot()].to_string(), at, 15.0, SHADES[shade].colours.print).bold());
        }
    }
    marks.retain(|mark| !mark.is_blank());
    marks
}
