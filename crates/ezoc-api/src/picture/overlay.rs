//! What a picture shows on top of the position: zones, a reach, a path.

use std::collections::BTreeSet;

use ezoc_core::{Hex, Position, Side};

use super::counter::badge;
use super::ground::trace;
use super::ink::{INK, Mark, Paper, Pen, Point, shifted};
use crate::Kind;

pub(super) const GOOD: &str = "#0b63b5";
pub(super) const BAD: &str = "#d55e00";

/// The colour of a kind of move, from a set that the colour-blind tell apart, and the print on it.
pub(super) fn kind_colours(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::OneHex => ("#f0e442", INK),
        Kind::Infiltration => ("#e6a3cb", INK),
        Kind::Overrun => (BAD, "#ffffff"),
        Kind::Strategic => ("#8fd0f5", INK),
        Kind::Rail => (INK, "#ffffff"),
        _ => ("#ffffff", INK),
    }
}

/// The border of an area.
pub(super) fn border(paper: Paper<'_>, area: &BTreeSet<Hex>) -> Pen {
    trace(&area.iter().copied().collect::<Vec<_>>(), |pen, hex| {
        let outer = ezoc_core::Dir::ALL
            .into_iter()
            .filter(|&dir| paper.0.neighbour(hex, dir).is_none_or(|next| !area.contains(&next)));
        outer.fold(pen, |pen, dir| pen.line(&[paper.corner(hex, dir.turned(5), 1.0), paper.corner(hex, dir, 1.0)]))
    })
}

pub(super) fn zone_hatch(side: Side, pen: &mut Pen, at: Point) -> &mut Pen {
    pen.glyph(
        at,
        if side == Side::Axis {
            "m-26-6l26 30m-18-46l38 44m-20-48l26 32"
        } else {
            "m26-6l-26 30m18-46l-38 44m20-48l-26 32"
        },
    )
}

pub(super) fn zone_colour(side: Side) -> &'static str {
    if side == Side::Axis { "#0b63b588" } else { "#c2371f88" }
}

/// A side's zones, hatched one way for the Axis and the other for the Soviet.
pub(crate) fn zones(position: &Position, hexes: &[Hex], side: Side) -> Mark {
    let zoned: Vec<_> = hexes.iter().copied().filter(|&hex| position.in_zone_of(hex, side)).collect();
    trace(&zoned, |pen, hex| zone_hatch(side, pen, Paper(position.map()).centre(hex))).stroke(zone_colour(side), 3.0)
}

/// Dims what is out of reach.
pub(super) fn spotlight(paper: Paper<'_>, hexes: &[Hex], lit: &BTreeSet<Hex>) -> [Mark; 2] {
    let dim: Vec<_> = hexes.iter().copied().filter(|hex| !lit.contains(hex)).collect();
    [
        trace(&dim, |pen, hex| pen.polygon(&paper.outline(hex, 1.0))).fill("#4a463e40"),
        border(paper, lit).stroke(GOOD, 3.0),
    ]
}

/// A figure in a hex, moved down where a counter is in the way.
pub(super) fn figure(
    position: &Position,
    hex: Hex,
    text: &str,
    (fill, print): (&'static str, &'static str),
) -> [Mark; 2] {
    let centre = Paper(position.map()).centre(hex);
    if position.stack(hex).next().is_some() {
        return badge(text, shifted(centre, [0.0, 26.0]), fill, print);
    }
    let card =
        Pen::default().card(centre, [7.0 * text.chars().count() as f32 + 10.0, 17.0], 7.0).fill(fill).edged(INK, 0.9);
    [card, Mark::text(text, shifted(centre, [0.0, 4.8]), 13.5, print).bold()]
}

/// A line through hexes, with a pale edge so that it shows on any ground.
pub(super) fn trail(paper: Paper<'_>, hexes: &[Hex], colour: &'static str, width: f32) -> [Mark; 2] {
    let mut pen = Pen::default();
    pen.line(&hexes.iter().map(|&hex| paper.centre(hex)).collect::<Vec<_>>());
    [pen.stroke("#ffffffd0", width + 4.0), pen.stroke(colour, width)]
}

/// A cross on the step from one hex to another.
pub(super) fn bar(paper: Paper<'_>, from: Hex, to: Hex) -> [Mark; 2] {
    let ([ax, ay], [bx, by], mut pen) = (paper.centre(from), paper.centre(to), Pen::default());
    pen.glyph([f32::midpoint(ax, bx), f32::midpoint(ay, by)], "m-8-8l16 16m0-16l-16 16");
    [pen.stroke("#ffffff", 8.5), pen.stroke(BAD, 4.5)]
}

/// Picks out hexes that are to blame.
pub(super) fn blame(paper: Paper<'_>, hexes: &[Hex]) -> [Mark; 2] {
    let rings = trace(hexes, |pen, hex| pen.circle(paper.centre(hex), 31.0));
    [rings.stroke("#ffffff", 7.0), rings.stroke(BAD, 4.0)]
}

/// The least number of units for each shade of a heat map. The shades differ in lightness.
pub(super) const HEAT: [(u32, &str); 5] =
    [(1, "#fde72566"), (2, "#f9a242a0"), (4, "#de5f65a8"), (8, "#9c179eb0"), (16, "#30096bb8")];

/// Shades each hex by how many units can get there, with the number if `figures`.
pub(crate) fn heat(paper: Paper<'_>, hexes: &[Hex], counts: &[u32], figures: bool) -> Vec<Mark> {
    let shade = |hex: &Hex| HEAT.iter().rposition(|&(least, _)| counts[hex.slot()] >= least);
    let areas = HEAT.iter().enumerate().map(|(at, (_, colour))| {
        trace(&Vec::from_iter(hexes.iter().copied().filter(|hex| shade(hex) == Some(at))), |pen, hex| {
            pen.polygon(&paper.outline(hex, 1.0))
        })
        .fill(colour)
    });
    let number = |hex: &Hex| {
        Some(
            Mark::text(
                counts[hex.slot()].to_string(),
                shifted(paper.centre(*hex), [0.0, 5.0]),
                15.0,
                if shade(hex)? > 2 { "#ffffff" } else { INK },
            )
            .bold(),
        )
    };
    areas.chain(hexes.iter().filter(|_| figures).filter_map(number)).filter(|mark| !mark.is_blank()).collect()
}
