//! Boards, their zones, and where they lie on a map.

use crate::MapWindow;
use crate::command::Pick;
use crate::grid::{Grid, HexGrid, Pair, fill};
use crate::xml::Element;

#[derive(Clone, Debug)]
pub(crate) struct Zone {
    name: String,
    pub format: String,
    outline: Vec<Pair>,
    /// The north-west and south-east corners of the outline's box.
    pub bounds: [Pair; 2],
    pub uses_parent: bool,
    pub grid: Option<Grid>,
}

impl Zone {
    fn read(element: &Element) -> Option<Self> {
        let number = |text: &str| text.trim().parse::<i32>().ok().filter(|number| number.unsigned_abs() <= 10_000_000);
        let point = |text: &str| text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        let outline: Vec<Pair> = element.get("path")?.split(';').filter_map(point).collect();
        let along = |axis: usize| outline.iter().map(move |point| point[axis]);
        Some(Self {
            bounds: [[along(0).min()?, along(1).min()?], [along(0).max()?, along(1).max()?]],
            name: element.name().to_owned(),
            format: element.get("locationFormat").unwrap_or("$name$").to_owned(),
            uses_parent: element.is("useParentGrid"),
            grid: Grid::within(element),
            outline,
        })
    }

    pub fn holds(&self, [x, y]: Pair) -> bool {
        let crosses = |(&[ax, ay], &[bx, by]): (&Pair, &Pair)| {
            (ay > y) != (by > y) && f64::from(x - ax) < f64::from(y - ay) / f64::from(by - ay) * f64::from(bx - ax)
        };
        let [[left, top], [right, bottom]] = self.bounds;
        let next = self.outline.iter().cycle().skip(1);
        (left..right).contains(&x)
            && (top..bottom).contains(&y)
            && self.outline.iter().zip(next).filter(|&side| crosses(side)).count() % 2 == 1
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    pub name: String,
    pub image: Option<String>,
    /// `None` if its picture is missing or cannot be read.
    pub size: Option<Pair>,
    reversible: bool,
    pub(crate) grid: Option<Grid>,
    pub(crate) zones: Vec<Zone>,
}

impl Board {
    pub(crate) fn read(element: &Element) -> Self {
        let zoned = element.children.iter().find(|child| child.class.ends_with("ZonedGrid"));
        let image = element.get("image").filter(|image| !image.is_empty()).map(str::to_owned);
        let given =
            element.number("width").zip(element.number("height")).map(|(width, height)| [width as i32, height as i32]);
        Self {
            name: element.name().to_owned(),
            size: given.or(image.is_none().then_some([500, 500])),
            image,
            reversible: element.is("reversible"),
            grid: Grid::within(zoned.unwrap_or(element)),
            zones: zoned.iter().flat_map(|zoned| zoned.below("Zone")).filter_map(Zone::read).collect(),
        }
    }

    fn hex_grids(&self) -> impl Iterator<Item = &HexGrid> {
        let grids = self.zones.iter().map(|zone| &zone.grid).chain([&self.grid]);
        grids.filter_map(|grid| if let Some(Grid::Hex(grid)) = grid { Some(grid) } else { None })
    }

    pub fn has_hexes(&self) -> bool {
        self.hex_grids().next().is_some()
    }

    /// The class of a numbering that comes with the module's own code, if it has one.
    pub fn custom_numbering(&self) -> Option<&str> {
        self.hex_grids().find_map(HexGrid::custom_numbering)
    }

    pub(crate) fn zone_at(&self, point: Pair) -> Option<usize> {
        self.zones.iter().position(|zone| zone.holds(point))
    }

    /// The label that a zone's grid, or the background's, gives a point.
    pub(crate) fn grid_label(&self, zone: Option<&Zone>, point: Pair) -> Option<String> {
        match zone.filter(|zone| !zone.uses_parent) {
            Some(Zone { grid, bounds: [from, to], .. }) => {
                grid.as_ref()?.label(point, [to[0] - from[0], to[1] - from[1]])
            }
            None => self.grid.as_ref()?.label(point, self.size?),
        }
    }

    pub(crate) fn label(&self, zone: Option<&Zone>, point: Pair) -> Option<String> {
        let (cell, Some(zone)) = (self.grid_label(zone, point), zone) else { return self.grid_label(None, point) };
        let first = cell.as_deref().unwrap_or(&zone.name);
        Some(fill(
            &zone.format,
            &[("", first), ("gridLocation", cell.as_deref().unwrap_or_default()), ("name", &zone.name)],
        ))
    }
}

/// A board in its place on a map.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub board: &'a Board,
    pub corner: Pair,
    pub size: Pair,
    /// Turned by half a turn.
    pub reversed: bool,
}

impl Placed<'_> {
    /// The board's own pixel for a map's, if that is on this board.
    pub(crate) fn local(&self, point: Pair) -> Option<Pair> {
        let within = [0, 1].map(|axis| point[axis] - self.corner[axis]);
        let turned = [0, 1].map(|axis| if self.reversed { self.size[axis] - within[axis] } else { within[axis] });
        (0..2).all(|axis| (0..self.size[axis]).contains(&within[axis])).then_some(turned)
    }

    pub(crate) fn on_map(&self, local: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            f64::from(self.corner[axis])
                + if self.reversed { f64::from(self.size[axis]) - local[axis] } else { local[axis] }
        })
    }
}

/// Why a board is left out.
#[derive(Clone, Debug)]
pub enum Missing {
    Board(String),
    Picture { board: String, image: String },
}

/// The boards in use on one map. One that the module lacks, or whose size is unknown, is left out.
#[derive(Clone, Debug, Default)]
pub struct Layout<'a> {
    pub boards: Vec<Placed<'a>>,
    pub missing: Vec<Missing>,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(map: &'a MapWindow, picks: &[Pick]) -> Self {
        let find = |pick: &Pick| {
            map.boards.iter().find(|board| board.name == pick.board).and_then(|board| Some((board, board.size?)))
        };
        let found: Vec<_> = picks.iter().filter_map(|pick| Some((pick, find(pick)?))).collect();
        let placed = found.iter().map(|&(pick, (board, size))| {
            let corner = [0, 1].map(|axis| {
                let before = found.iter().filter(|(other, _)| {
                    other.cell[1 - axis] == pick.cell[1 - axis] && other.cell[axis] < pick.cell[axis]
                });
                before.fold(map.edge[axis], |sum, (_, (_, size))| (sum + size[axis]).clamp(-100_000_000, 100_000_000))
            });
            Placed { board, corner, size, reversed: pick.reversed && board.reversible }
        });
        let missing = |pick: &Pick| {
            let board = pick.board.clone();
            match map.boards.iter().find(|own| own.name == board).and_then(|own| own.image.clone()) {
                Some(image) => Missing::Picture { board, image },
                None => Missing::Board(board),
            }
        };
        Self {
            boards: placed.collect(),
            missing: picks.iter().filter(|pick| find(pick).is_none()).map(missing).collect(),
        }
    }

    /// The board at a pixel of the map, its own pixel there, and the zone that holds that.
    fn find(&self, point: Pair) -> Option<(&'a Board, Pair, Option<&'a Zone>)> {
        let (board, local) = self.boards.iter().find_map(|placed| Some((placed.board, placed.local(point)?)))?;
        Some((board, local, board.zone_at(local).map(|zone| &board.zones[zone])))
    }

    /// What VASSAL calls a pixel of the map.
    pub fn location(&self, point: Pair) -> Option<String> {
        let (board, local, zone) = self.find(point)?;
        board.label(zone, local)
    }

    /// Empty outside every zone.
    pub(crate) fn zone_name(&self, point: Pair) -> &'a str {
        self.find(point).and_then(|(.., zone)| zone).map_or("", |zone| &zone.name)
    }

    /// The names of the boards that have hexes, in order.
    pub fn names(&self) -> Vec<String> {
        let with_hexes = self.boards.iter().filter(|placed| placed.board.has_hexes());
        with_hexes.map(|placed| crate::tidy(&placed.board.name)).collect()
    }
}
