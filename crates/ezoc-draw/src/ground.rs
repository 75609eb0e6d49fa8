//! The printed map. Each terrain has a symbol as well as a tint, so that colour alone tells nothing.

use ezoc_core::{Barrier, Dir, Hex, Link, Named, Settlement, Terrain, Tile};

use crate::ink::{INK, Mark, PAPER, Paper, Pen, Point, shifted};

const WATER: &str = "#a9d0e8";
const RIVER: &str = "#3f88bd";

/// How a terrain is printed.
struct Pattern {
    tint: &'static str,
    ink: &'static str,
    glyph: &'static str,
    /// Where the glyph stands, from the centre of the hex.
    places: &'static [Point],
    /// High ground is painted over low, where their tints meet.
    is_high: bool,
}

/// `None` for bare paper, and for water, which is drawn with its shore.
fn pattern(terrain: Terrain) -> Option<Pattern> {
    Some(match terrain {
        Terrain::Clear | Terrain::Water => return None,
        Terrain::Hill => Pattern {
            tint: "#e4d0a0",
            ink: "#a5844b",
            glyph: "q7-11 14 0",
            places: &[[-22.0, 8.0], [-7.0, 21.0], [8.0, 6.0]],
            is_high: true,
        },
        Terrain::Mountain => Pattern {
            tint: "#c5a87e",
            ink: "#63482a",
            glyph: "l8-14 8 14m-8-14l2 9",
            places: &[[-24.0, 8.0], [-8.0, 22.0], [8.0, 6.0]],
            is_high: true,
        },
        Terrain::Alpine => Pattern {
            tint: "#d9d6de",
            ink: "#4a4558",
            glyph: "l8-17 8 17m-11.5-9l3.5 2 3.5-2",
            places: &[[-24.0, 8.0], [-8.0, 23.0], [8.0, 6.0]],
            is_high: true,
        },
        Terrain::Marsh => Pattern {
            tint: "#dbe8d8",
            ink: "#3f7f94",
            glyph: "h12m-6 0v-5m0 5l-3.5-4m3.5 4l3.5-4",
            places: &[[-22.0, 2.0], [-6.0, 20.0], [10.0, 4.0]],
            is_high: false,
        },
        Terrain::Swamp => Pattern {
            tint: "#a9c6ba",
            ink: "#1f5563",
            glyph: "h12m-10 3h8m-4-3v-6m0 6l-3.5-5m3.5 5l3.5-5",
            places: &[[-23.0, 2.0], [-6.0, 19.0], [11.0, 2.0], [-6.0, -6.0]],
            is_high: false,
        },
    })
}

fn glyphs(centres: &[Point], places: &[Point], glyph: &str) -> Pen {
    let mut pen = Pen::default();
    for &centre in centres {
        for &place in places {
            pen.glyph(shifted(centre, place), glyph);
        }
    }
    pen
}

fn discs(centres: &[Point], radius: f32) -> Pen {
    let mut pen = Pen::default();
    for &centre in centres {
        pen.circle(centre, radius);
    }
    pen
}

/// The tint and symbols of one terrain, in hexes at these centres.
pub(crate) fn terrain(terrain: Terrain, centres: &[Point], symbols: bool) -> [Mark; 2] {
    let Some(pattern) = pattern(terrain) else { return Default::default() };
    let places = if symbols { pattern.places } else { &[] };
    [discs(centres, 35.0).fill(pattern.tint), glyphs(centres, places, pattern.glyph).stroke(pattern.ink, 1.2)]
}

pub(crate) fn woods(centres: &[Point], symbols: bool) -> [Mark; 2] {
    let places: &[Point] = if symbols { &[[-15.0, -6.0], [16.0, -7.0], [15.0, 19.0], [-14.0, 20.0]] } else { &[] };
    let trees = glyphs(centres, places, "v-2h-4l4-9 4 9h-4z");
    [discs(centres, 34.8).fill("#7fa85d66"), trees.fill("#5b8548").edged("#5b8548", 0.8)]
}

pub(crate) fn water(area: &Pen) -> [Mark; 2] {
    [area.stroke(RIVER, 11.0), area.fill(WATER).edged(WATER, 8.5)]
}

pub(crate) fn barrier(barrier: Barrier, course: &Pen) -> Vec<Mark> {
    match barrier {
        Barrier::Canal => vec![course.stroke(RIVER, 3.5).dashed(7.0, 3.0)],
        Barrier::River => vec![course.stroke(RIVER, 3.0)],
        Barrier::MajorRiver => vec![course.stroke(RIVER, 9.0), course.stroke(WATER, 5.0)],
        Barrier::LakeSide => vec![course.stroke(RIVER, 15.0), course.stroke(WATER, 12.5)],
        Barrier::ShallowWater => vec![course.stroke(WATER, 15.0), course.stroke(RIVER, 9.0).dashed(1.5, 5.0)],
    }
}

pub(crate) fn link(link: Link, way: &Pen) -> Vec<Mark> {
    match link {
        Link::Motorway => vec![way.stroke("#7c2d12", 6.5), way.stroke("#fbd34d", 3.2)],
        Link::MainRoad => vec![way.stroke("#fffaf0", 5.2), way.stroke("#b4492b", 3.2)],
        Link::MinorRoad => vec![way.stroke("#8d6238", 1.8).dashed(7.0, 3.0)],
        Link::Rail => vec![way.stroke("#3b3833", 1.4), way.stroke("#3b3833", 5.0).dashed(1.1, 8.9)],
    }
}

pub(crate) fn fortified_line(line: &Pen) -> [Mark; 2] {
    [line.stroke("#6b1d4a", 2.5), line.stroke("#6b1d4a", 7.5).dashed(4.0, 4.0)]
}

pub(crate) fn settlement(size: Settlement, centres: &[Point]) -> [Mark; 2] {
    let (radius, tint) = match size {
        Settlement::Town => (6.5, "#fffdf5"),
        Settlement::City => (15.0, "#ead9b8"),
        Settlement::MajorCity => (22.0, "#f0c36b"),
    };
    let plan: &[[f32; 4]] = match size {
        Settlement::Town => &[[0.0, 0.0, 6.0, 6.0]],
        Settlement::City => {
            &[[-5.0, -4.5, 8.0, 7.0], [5.0, -4.0, 8.0, 6.0], [-4.5, 4.5, 7.0, 7.0], [5.0, 4.5, 8.0, 7.0]]
        }
        Settlement::MajorCity => &[
            [-10.0, -6.0, 8.0, 8.0],
            [0.0, -9.0, 8.0, 10.0],
            [10.0, -6.0, 8.0, 8.0],
            [-10.0, 4.5, 8.0, 9.0],
            [0.0, 4.0, 8.0, 12.0],
            [10.0, 4.5, 8.0, 9.0],
        ],
    };
    let mut blocks = Pen::default();
    for &centre in centres {
        for &[x, y, width, height] in plan {
            blocks.card(shifted(centre, [x, y]), [width, height], 0.0);
        }
    }
    [discs(centres, radius).fill(tint).edged(INK, 1.0), blocks.fill("#4a4238")]
}

/// A small wave at the foot of each hex that is traced and not checked.
pub(crate) fn traced(centres: &[Point]) -> Mark {
    glyphs(centres, &[[0.0; 2]], "m-8 24q2-5 4 0t4 0t4 0t4 0").stroke("#8a4f9e", 1.4)
}

/// Everything printed in these hexes but their names. Without `detail`, no symbols, grid or numbers;
/// without `fills`, no background, so that a scan shows through.
pub(crate) fn ground(paper: Paper<'_>, hexes: &[Hex], detail: bool, fills: bool) -> Vec<Mark> {
    let map = paper.0;
    let having = |has: &dyn Fn(Tile) -> bool| Vec::from_iter(hexes.iter().copied().filter(|&hex| has(map.tile(hex))));
    let centres = |has: &dyn Fn(Tile) -> bool| paper.centres(&having(has));
    let mut marks = Vec::new();
    if fills {
        marks.push(paper.outlines(hexes, 1.0).fill(PAPER).edged(PAPER, 1.0));
    }
    let mut terrains = Terrain::ALL.to_vec();
    terrains.sort_by_key(|&kind| pattern(kind).is_some_and(|pattern| pattern.is_high));
    for kind in terrains {
        marks.extend(terrain(kind, &centres(&|tile| tile.terrain == kind), detail));
    }
    marks.extend(woods(&centres(&|tile| tile.woods), detail));
    for &kind in Barrier::ALL {
        marks.extend(barrier(kind, &courses(paper, hexes, kind)));
    }
    marks.extend(water(&paper.outlines(&having(&|tile| tile.terrain == Terrain::Water), 1.0)));
    let hatching = glyphs(&centres(&|tile| tile.unpainted), &[[0.0; 2]], "m-22 6l26-26m-22 38l36-36m-22 38l26-26");
    marks.push(hatching.stroke("#7a6f5c77", 1.2));
    if map.survey.has_tracing() {
        marks.push(traced(&paper.centres(&Vec::from_iter(hexes.iter().copied().filter(|&hex| map.is_traced(hex))))));
    }
    if detail {
        // Each hex draws three of its sides, and its neighbours the others.
        let grid = paper.sides(hexes, 1.0, |hex, dir| dir.index() < 3 || map.neighbour(hex, dir).is_none());
        marks.push(grid.stroke("#5c513c55", 0.7));
    }
    // The greater roads go over the lesser, and the railway over all.
    let roads = Link::ALL.iter().rev().copied().filter(|&kind| kind != Link::Rail);
    for kind in roads.chain([Link::Rail]) {
        marks.extend(link(kind, &ways(paper, hexes, kind)));
    }
    let is_fortified =
        |hex: Hex, dir: Dir| map.neighbour(hex, dir).is_some_and(|next| map.edge(next, dir.opposite()).fortified);
    marks.extend(fortified_line(&paper.sides(hexes, 0.88, is_fortified)));
    for &size in Settlement::ALL {
        marks.extend(settlement(size, &centres(&|tile| tile.settlement == Some(size))));
    }
    if detail {
        let number = |&hex: &Hex| Mark::text(map.label(hex), shifted(paper.centre(hex), [0.0, -21.5]), 8.0, "#5f5644");
        marks.extend(hexes.iter().map(number));
    }
    marks.retain(|mark| !mark.is_blank());
    marks
}

/// One kind of road or railway through these hexes.
pub(crate) fn ways(paper: Paper<'_>, hexes: &[Hex], kind: Link) -> Pen {
    let map = paper.0;
    // Railways run a little to one side, so that a road on the same hexes still shows.
    let aside = if kind == Link::Rail { [4.5, 4.5] } else { [0.0; 2] };
    let mut pen = Pen::default();
    for &hex in hexes {
        let middle = shifted(paper.centre(hex), aside);
        let crossed = Dir::ALL.into_iter().filter(|&dir| map.edge(hex, dir).links.contains(kind));
        let ends: Vec<_> = crossed.map(|dir| shifted(paper.side(hex, dir), aside)).collect();
        let mut links = Dir::ALL.into_iter().flat_map(|dir| map.edge(hex, dir).links);
        if kind != Link::Rail && links.any(|other| other != kind && other != Link::Rail) {
            // A curve would miss the other road.
            for &end in &ends {
                pen.line(&[middle, end]);
            }
        } else {
            pen.junction(middle, &ends);
        }
    }
    pen
}

/// One kind of water, round each corner that one of these hexes is the first of.
fn courses(paper: Paper<'_>, hexes: &[Hex], kind: Barrier) -> Pen {
    let map = paper.0;
    let mut pen = Pen::default();
    for &hex in hexes {
        let is_first = |dir: Dir| map.neighbour(hex, dir).is_none_or(|next| next > hex);
        for dir in Dir::ALL.into_iter().filter(|&dir| is_first(dir) && is_first(dir.turned(1))) {
            let far_side = map.neighbour(hex, dir).map(|next| (next, dir.turned(2)));
            let sides = [(hex, dir), (hex, dir.turned(1))].into_iter().chain(far_side);
            let wet = sides.filter(|&(hex, dir)| map.edge(hex, dir).barrier == Some(kind));
            let ends: Vec<_> = wet.map(|(hex, dir)| paper.side(hex, dir)).collect();
            pen.junction(paper.corner(hex, dir, 1.0), &ends);
        }
    }
    pen
}

/// Place names. From afar, only the larger places', and larger.
pub(crate) fn names(paper: Paper<'_>, hexes: &[Hex], detail: bool) -> Vec<Mark> {
    let mut marks = Vec::new();
    for &hex in hexes {
        let tile = paper.0.tile(hex);
        let Some(name) = paper.0.names.get(&hex).filter(|_| detail || tile.is_city()) else { continue };
        let (name, size) = match tile.settlement {
            Some(Settlement::MajorCity) => (name.to_uppercase(), 18.0),
            Some(Settlement::City) => (name.clone(), 15.0),
            Some(Settlement::Town) | None => (name.clone(), 12.0),
        };
        let size = if detail { size } else { size * 3.2 };
        let text = Mark::text(name, shifted(paper.centre(hex), [0.0, 21.0 + size * 0.75]), size, INK);
        marks.push(Mark { bold: tile.is_city(), ..text.edged("#fffdf5e0", size / 4.0) });
    }
    marks
}
