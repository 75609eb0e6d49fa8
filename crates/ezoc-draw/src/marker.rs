//! The markers that lie on the map: attacks, track, fortifications, sources, interdiction and bridges.

use ezoc_core::{Bridge, Hex, Link, Mark as Marker, Named, Position, Side};

use crate::counter::{badge, colours};
use crate::ground::ways;
use crate::ink::{Colours, INK, Mark, Paper, Pen, Point, WHITE, shifted};

/// How a marker is drawn.
enum Look {
    Attack,
    Track,
    Strongpoint(Side),
    Source(Side),
    /// A wall round the hex, of so many lines.
    Works(u8),
    /// A sign at the edge of the hex, where it shows beside the units there.
    Tag(&'static str, Point, Colours),
}

fn look(marker: Marker) -> Look {
    match marker {
        Marker::Defender => Look::Attack,
        Marker::ConvertedRail => Look::Track,
        Marker::AxisStrongpoint => Look::Strongpoint(Side::Axis),
        Marker::SovietStrongpoint => Look::Strongpoint(Side::Soviet),
        Marker::AxisSource => Look::Source(Side::Axis),
        Marker::SovietSource => Look::Source(Side::Soviet),
        Marker::Unknown => Look::Tag("?", [-24.0, 0.0], Colours { fill: "#f0e442", print: INK }),
        Marker::RailCut => Look::Tag("CUT", [0.0, 25.0], Colours { fill: INK, print: WHITE }),
        Marker::FortifiedBelt => Look::Works(1),
        Marker::Citadel => Look::Works(2),
        Marker::CitySource => Look::Tag("SUP", [-20.0, 22.0], colours(Side::Soviet)),
        Marker::CapturedCity => Look::Tag("CAP", [-20.0, 22.0], colours(Side::Axis)),
        Marker::AxisAttackSupply => Look::Tag("AS", [26.0, 8.0], colours(Side::Axis)),
        Marker::SovietAttackSupply => Look::Tag("AS", [26.0, 8.0], colours(Side::Soviet)),
    }
}

fn attack(area: &Pen) -> Vec<Mark> {
    vec![area.fill("#d55e0044").edged("#d55e00", 3.0)]
}

fn track(way: &Pen) -> Vec<Mark> {
    vec![way.stroke(INK, 5.0), way.stroke(WHITE, 2.6).dashed(7.5, 7.5)]
}

fn strongpoint(side: Side, outline: &Pen) -> Vec<Mark> {
    vec![outline.stroke(INK, 5.0).dashed(6.0, 3.0), outline.stroke(colours(side).fill, 3.0).dashed(6.0, 3.0)]
}

fn source(side: Side, at: Point) -> Vec<Mark> {
    vec![
        Pen::default().circle(at, 9.0).fill(colours(side).fill).edged(INK, 1.0),
        Pen::default().glyph(at, "m-5 4l5-10 5 10z").fill(colours(side).print),
    ]
}

/// `outline` gives the hexes' edges at a share of their size.
fn works(lines: u8, outline: impl Fn(f32) -> Pen) -> Vec<Mark> {
    let mut marks = Vec::new();
    for line in 0..lines {
        let wall = outline(0.93 - 0.15 * f32::from(line));
        marks.extend([wall.stroke(WHITE, 4.5), wall.stroke(colours(Side::Soviet).fill, 3.0)]);
    }
    marks
}

/// A marker round the origin, for the key.
pub(crate) fn sample(marker: Marker) -> Vec<Mark> {
    match look(marker) {
        Look::Attack => attack(Pen::default().circle([0.0; 2], 28.0)),
        Look::Track => track(&Pen::sample()),
        Look::Strongpoint(side) => strongpoint(side, Pen::default().circle([0.0; 2], 26.0)),
        Look::Source(side) => source(side, [0.0; 2]),
        Look::Works(lines) => works(lines, |share| Pen::default().circle([0.0; 2], 30.0 * share).clone()),
        Look::Tag(text, _, colours) => badge(text, [0.0; 2], colours).into(),
    }
}

fn in_hexes(paper: Paper<'_>, marker: Marker, hexes: &[Hex]) -> Vec<Mark> {
    match look(marker) {
        Look::Attack => attack(&paper.outlines(hexes, 0.97)),
        Look::Track => track(&ways(paper, hexes, Link::Rail)),
        Look::Strongpoint(side) => strongpoint(side, &paper.outlines(hexes, 0.86)),
        Look::Works(lines) => works(lines, |share| paper.outlines(hexes, share)),
        Look::Tag(text, at, colours) => {
            hexes.iter().flat_map(|&hex| badge(text, shifted(paper.centre(hex), at), colours)).collect()
        }
        Look::Source(side) => {
            hexes.iter().flat_map(|&hex| source(side, shifted(paper.centre(hex), [0.0, -6.0]))).collect()
        }
    }
}

/// Those that can share a hexside lie apart.
pub(crate) fn bridge(bridge: Bridge, at: Point) -> [Mark; 2] {
    let blown = Colours { fill: INK, print: WHITE };
    match bridge {
        Bridge::Blown => badge("×", at, blown),
        Bridge::BlownRoad => badge("×R", shifted(at, [-7.0, -6.0]), blown),
        Bridge::BlownRail => badge("×RR", shifted(at, [5.0, 6.0]), blown),
        Bridge::AxisPontoon => badge("=", at, colours(Side::Axis)),
        Bridge::SovietPontoon => badge("=", at, colours(Side::Soviet)),
        Bridge::Ferry => badge("F", shifted(at, [10.0, -7.0]), colours(Side::Axis)),
    }
}

/// Every marker in these hexes, which are in order.
pub(crate) fn markers(position: &Position, hexes: &[Hex]) -> Vec<Mark> {
    let paper = Paper(position.map());
    let is_shown = |hex: &Hex| hexes.binary_search(hex).is_ok();
    let under_air: Vec<_> = hexes.iter().copied().filter(|&hex| position.interdiction(hex, Side::Soviet) > 0).collect();
    let mut marks = vec![paper.outlines(&under_air, 0.9).fill("#56b4e933").edged("#0b63b5", 1.0).dashed(2.0, 3.0)];
    for &marker in Marker::ALL {
        let marked: Vec<_> = hexes.iter().copied().filter(|&hex| position.has(hex, marker)).collect();
        marks.extend(in_hexes(paper, marker, &marked));
    }
    for (&hex, level) in position.air_markers().iter().filter(|(hex, _)| is_shown(hex)) {
        let at = shifted(paper.centre(hex), [0.0, 24.0]);
        marks.extend(badge(&format!("AIR {level}"), at, Colours { fill: "#56b4e9", print: INK }));
    }
    for (side, bridges) in position.bridges() {
        let (hex, next) = side.hexes();
        if let Some(dir) = paper.0.direction(hex, next).filter(|_| is_shown(&hex)) {
            marks.extend(bridges.iter().flat_map(|one| bridge(one, paper.side(hex, dir))));
        }
    }
    marks.retain(|mark| !mark.is_blank());
    marks
}
