//! The printed map. Each terrain has a symbol as well as a tint, so that colour alone tells nothing.

use ezoc_core::{Barrier, Dir, Hex, Link, Named, Settlement, Terrain, Tile};

use super::ink::{INK, Mark, PAPER, Paper, Pen, Point, shifted};

const WATER: &str = "#a9d0e8";
const RIVER: &str = "#3f88bd";
const TUFT: &str = "h12m-6 0v-5m0 5l-3.5-4m3.5 4l3.5-4";

/// The tint and symbols of one terrain, in hexes at these centres.
pub(super) fn terrain(terrain: Terrain, centres: &[Point], symbols: bool) -> [Mark; 2] {
    let (tint, colour, glyph, places): (_, _, _, &[Point]) = match terrain {
        Terrain::Clear | Terrain::Water => return Default::default(),
        Terrain::Hill => ("#e4d0a0", "#a5844b", "q7-11 14 0", &[[-22.0, 8.0], [-7.0, 21.0], [8.0, 6.0]]),
        Terrain::Mountain => ("#c5a87e", "#63482a", "l8-14 8 14m-8-14l2 9", &[[-24.0, 8.0], [-8.0, 22.0], [8.0, 6.0]]),
        Terrain::Marsh => ("#dbe8d8", "#3f7f94", TUFT, &[[-22.0, 2.0], [-6.0, 20.0], [10.0, 4.0]]),
        Terrain::Swamp => (
            "#a9c6ba",
            "#1f5563",
            "h12m-10 3h8m-4-3v-6m0 6l-3.5-5m3.5 5l3.5-5",
            &[[-23.0, 2.0], [-6.0, 19.0], [11.0, 2.0], [-6.0, -6.0]],
        ),
    };
    let (mut area, mut glyphs) = (Pen::default(), Pen::default());
    for &centre in centres {
        area.circle(centre, 35.0);
        places.iter().filter(|_| symbols).fold(&mut glyphs, |pen, &place| pen.glyph(shifted(centre, place), glyph));
    }
    [area.fill(tint), glyphs.stroke(colour, 1.2)]
}

pub(super) fn woods(centres: &[Point], symbols: bool) -> [Mark; 2] {
    let (mut area, mut trees) = (Pen::default(), Pen::default());
    for &centre in centres {
        area.circle(centre, 34.8);
        let places = [[-15.0, -6.0], [16.0, -7.0], [15.0, 19.0], [-14.0, 20.0]].into_iter().filter(|_| symbols);
        places.fold(&mut trees, |pen, place| pen.glyph(shifted(centre, place), "v-2h-4l4-9 4 9h-4z"));
    }
    [area.fill("#7fa85d66"), trees.fill("#5b8548").edged("#5b8548", 0.8)]
}

pub(super) fn water(area: &Pen) -> [Mark; 2] {
    [area.stroke(RIVER, 11.0), area.fill(WATER).edged(WATER, 8.5)]
}

pub(super) fn barrier(barrier: Barrier, course: &Pen) -> Vec<Mark> {
    match barrier {
        Barrier::Canal => vec![course.stroke(RIVER, 3.5).dashed(7.0, 3.0)],
        Barrier::River => vec![course.stroke(RIVER, 3.0)],
        Barrier::MajorRiver => vec![course.stroke(RIVER, 9.0), course.stroke(WATER, 5.0)],
        Barrier::LakeSide => vec![course.stroke(RIVER, 15.0), course.stroke(WATER, 12.5)],
    }
}

pub(super) fn link(link: Link, way: &Pen) -> Vec<Mark> {
    match link {
        Link::Motorway => vec![way.stroke("#7c2d12", 6.5), way.stroke("#fbd34d", 3.2)],
        Link::MainRoad => vec![way.stroke("#fffaf0", 5.2), way.stroke("#b4492b", 3.2)],
        Link::MinorRoad => vec![way.stroke("#8d6238", 1.8).dashed(7.0, 3.0)],
        Link::Rail => vec![way.stroke("#3b3833", 1.4), way.stroke("#3b3833", 5.0).dashed(1.1, 8.9)],
    }
}

pub(super) fn fortified_line(line: &Pen) -> [Mark; 2] {
    [line.stroke("#6b1d4a", 2.5), line.stroke("#6b1d4a", 7.5).dashed(4.0, 4.0)]
}

pub(super) fn settlement(size: Settlement, centres: &[Point]) -> [Mark; 2] {
    let (mut ground, mut blocks) = (Pen::default(), Pen::default());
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
    for &centre in centres {
        ground.circle(centre, [6.5, 15.0, 22.0][size.index()]);
        plan.iter()
            .fold(&mut blocks, |pen, &[x, y, width, height]| pen.card(shifted(centre, [x, y]), [width, height], 0.0));
    }
    [ground.fill(["#fffdf5", "#ead9b8", "#f0c36b"][size.index()]).edged(INK, 1.0), blocks.fill("#4a4238")]
}

/// Everything printed in these hexes but their names. Without `detail`, no symbols, grid or numbers;
/// without `fills`, no background, so that a scan shows through.
pub(crate) fn ground(paper: Paper<'_>, hexes: &[Hex], detail: bool, fills: bool) -> Vec<Mark> {
    let map = paper.0;
    let having =
        |has: &dyn Fn(Tile) -> bool| hexes.iter().copied().filter(|&hex| has(map.tile(hex))).collect::<Vec<_>>();
    let centres = |has: &dyn Fn(Tile) -> bool| having(has).into_iter().map(|hex| paper.centre(hex)).collect::<Vec<_>>();
    let area = |has: &dyn Fn(Tile) -> bool| trace(&having(has), |pen, hex| pen.polygon(&paper.outline(hex, 1.0)));
    let mut marks = Vec::new();
    marks.extend(fills.then(|| area(&|_| true).fill(PAPER).edged(PAPER, 1.0)));
    marks.extend(
        [Terrain::Marsh, Terrain::Swamp, Terrain::Hill, Terrain::Mountain]
            .into_iter()
            .flat_map(|kind| terrain(kind, &centres(&|tile| tile.terrain == kind), detail)),
    );
    marks.extend(woods(&centres(&|tile| tile.woods), detail));
    marks.extend(
        Barrier::ALL.iter().flat_map(|&kind| barrier(kind, &trace(hexes, |pen, hex| course(paper, pen, hex, kind)))),
    );
    marks.extend(water(&area(&|tile| tile.terrain == Terrain::Water)));
    marks.push(
        trace(&having(&|tile| tile.unpainted), |pen, hex| {
            pen.glyph(paper.centre(hex), "m-22 6l26-26m-22 38l36-36m-22 38l26-26")
        })
        .stroke("#7a6f5c77", 1.2),
    );
    if map.survey.has_tracing() {
        let hexes = hexes.iter().filter(|&&hex| map.is_traced(hex));
        marks.push(traced(&Vec::from_iter(hexes.map(|&hex| paper.centre(hex)))));
    }
    if detail {
        let own =
            |hex: Hex| Dir::ALL.into_iter().filter(move |&dir| dir.index() < 3 || map.neighbour(hex, dir).is_none());
        let grid = trace(hexes, |pen, hex| {
            own(hex)
                .fold(pen, |pen, dir| pen.line(&[paper.corner(hex, dir.turned(5), 1.0), paper.corner(hex, dir, 1.0)]))
        });
        marks.push(grid.stroke("#5c513c55", 0.7));
    }
    for &kind in [Link::MinorRoad, Link::MainRoad, Link::Motorway, Link::Rail].iter() {
        // Railways run a little to one side, so that a road on the same hexes still shows.
        let aside = if kind == Link::Rail { [4.5, 4.5] } else { [0.0; 2] };
        let way = trace(hexes, |pen, hex| {
            let ends: Vec<_> = Dir::ALL
                .into_iter()
                .filter(|&dir| map.edge(hex, dir).links.has(kind))
                .map(|dir| shifted(paper.side(hex, dir), aside))
                .collect();
            let meets_road = kind != Link::Rail
                && Dir::ALL
                    .iter()
                    .any(|&dir| map.edge(hex, dir).links.iter().any(|other| other != kind && other != Link::Rail));
            ends.chunks(if meets_road { 1 } else { 6 })
                .fold(pen, |pen, ends| pen.junction(shifted(paper.centre(hex), aside), ends))
        });
        marks.extend(link(kind, &way));
    }
    marks.extend(fortified_line(&trace(hexes, |pen, hex| {
        let faces = map.neighbours(hex).filter(|&(dir, next)| map.edge(next, dir.opposite()).fortified);
        faces.fold(pen, |pen, (dir, _)| {
            pen.line(&[paper.corner(hex, dir.turned(5), 0.88), paper.corner(hex, dir, 0.88)])
        })
    })));
    marks.extend(
        Settlement::ALL.iter().flat_map(|&size| settlement(size, &centres(&|tile| tile.settlement == Some(size)))),
    );
    marks.extend(
        hexes
            .iter()
            .filter(|_| detail)
            .map(|&hex| Mark::text(map.label(hex), shifted(paper.centre(hex), [0.0, -21.5]), 8.0, "#5f5644")),
    );
    marks.retain(|mark| !mark.is_blank());
    marks
}

/// Place names. From afar, only the larger places', and larger.
pub(crate) fn names(paper: Paper<'_>, hexes: &[Hex], detail: bool) -> Vec<Mark> {
    let named = hexes.iter().filter_map(|&hex| Some((hex, paper.0.names.get(&hex)?, paper.0.tile(hex))));
    let marks = named.filter(|(.., tile)| detail || tile.is_city()).map(|(hex, name, tile)| {
        let major = tile.settlement == Some(Settlement::MajorCity);
        let size = if tile.is_city() { if major { 18.0 } else { 15.0 } } else { 12.0 } * if detail { 1.0 } else { 3.2 };
        let name = if major { name.to_uppercase() } else { name.clone() };
        Mark {
            bold: tile.is_city(),
            ..Mark::text(name, shifted(paper.centre(hex), [0.0, 21.0 + size * 0.75]), size, INK)
                .edged("#fffdf5e0", size / 4.0)
        }
    });
    marks.collect()
}

pub(super) fn trace(hexes: &[Hex], draw: impl Fn(&mut Pen, Hex) -> &mut Pen) -> Pen {
    let mut pen = Pen::default();
    hexes.iter().fold(&mut pen, |pen, &hex| draw(pen, hex));
    pen
}

/// The water round each corner that this hex is the first of.
fn course<'a>(paper: Paper<'_>, pen: &'a mut Pen, hex: Hex, kind: Barrier) -> &'a mut Pen {
    let map = paper.0;
    let first = Dir::ALL
        .into_iter()
        .filter(|&dir| [dir, dir.turned(1)].iter().all(|&dir| map.neighbour(hex, dir).is_none_or(|next| next > hex)));
    first.fold(pen, |pen, dir| {
        let sides =
            [Some((hex, dir)), Some((hex, dir.turned(1))), map.neighbour(hex, dir).map(|next| (next, dir.turned(2)))];
        let wet = || {
            sides
                .into_iter()
                .flatten()
                .filter_map(|(hex, dir)| Some((map.edge(hex, dir).barrier?, paper.side(hex, dir))))
        };
        let ends: Vec<_> = wet().filter(|&(barrier, _)| barrier == kind).map(|(_, end)| end).collect();
        pen.junction(paper.corner(hex, dir, 1.0), &ends)
    })
}

/// A small wave at the foot of each hex that is traced and not checked.
pub(super) fn traced(centres: &[Point]) -> Mark {
    let mut pen = Pen::default();
    for &centre in centres {
        pen.glyph(centre, "m-8 24q2-5 4 0t4 0t4 0t4 0");
    }
    pen.stroke("#8a4f9e", 1.4)
}
