//! From a grid and the labels of a hex or two, to a map with its picture fitted.

use std::collections::BTreeMap;

use ezoc_core::{Grid, Hex, Map, Numbering, Run, Sheet};
use image::RgbImage;
use rayon::prelude::*;

use super::warp::{Pin, Warp};
use super::{Cell, Found};
use crate::Picture;
use crate::point::Point;

/// A straight fit will do if it misses no centre by more than this share of a hex.
const NEAR_ENOUGH: f32 = 1.0 / 20.0;
/// The pixels between hexes in a straightened picture, unless the photograph has fewer.
const STRAIGHTENED_PITCH: f32 = 96.0;

/// A label as it is printed: a sheet's letter, and two numbers of as many figures each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    letter: String,
    numbers: [i32; 2],
    highest: i32,
}

impl Printed {
    /// Reads `2128`, `21.28` or `C2128`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (letter, figures) = text.split_at(text.find(|sign: char| sign.is_ascii_digit())?);
        let letter = letter.trim_end();
        let (first, second) = match figures.split_once(['.', '-', ' ']) {
            Some(parts) => parts,
            None => figures.split_at_checked(figures.len() / 2).filter(|_| figures.len() >= 3)?,
        };
        let is_letter = letter.len() <= 4 && letter.bytes().all(|byte| byte.is_ascii_alphabetic());
        let width = first.len().max(second.len()).max(2);
        let numbers = [first.parse::<u16>().ok()?.into(), second.parse::<u16>().ok()?.into()];
        (is_letter && width <= 4).then(|| Self {
            letter: letter.to_uppercase(),
            numbers,
            highest: 10_i32.pow(width as u32) - 1,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Name {
    pub cell: Cell,
    pub label: Printed,
}

/// One of the sixteen ways to number a grid.
#[derive(Clone, Copy)]
struct Scheme {
    odd_low: bool,
    /// 1 where columns or rows count up with the cells, and -1 where they count down.
    ways: [i32; 2],
    row_first: bool,
}

/// A scheme, tied to a named hex.
struct Counting<'a> {
    scheme: Scheme,
    name: &'a Name,
}

impl Counting<'_> {
    fn ordered(&self, [first, second]: [i32; 2]) -> [i32; 2] {
        if self.scheme.row_first { [second, first] } else { [first, second] }
    }

    /// 1 if the cells' even columns are the low ones.
    fn stagger(&self) -> i32 {
        let [column, _] = self.ordered(self.name.label.numbers);
        let named_is_low = (column % 2 == 1) == self.scheme.odd_low;
        (self.name.cell[0] + i32::from(named_is_low)).rem_euclid(2)
    }

    /// A cell's column and row, from the west and the north.
    fn place(&self, cell: Cell) -> [i32; 2] {
        [cell[0], cell[1] + (cell[0] + self.stagger()).div_euclid(2)]
    }

    /// The printed column and row of a place.
    fn numbers(&self, place: [i32; 2]) -> [i32; 2] {
        let named = self.ordered(self.name.label.numbers);
        let from = self.place(self.name.cell);
        [0, 1].map(|axis| named[axis] + self.scheme.ways[axis] * (place[axis] - from[axis]))
    }

    fn agrees_with(&self, other: &Name) -> bool {
        self.numbers(self.place(other.cell)) == self.ordered(other.label.numbers)
            && other.label.letter == self.name.label.letter
    }
}

/// A map with nothing painted, and where it lies on the picture.
pub struct Fitted {
    pub map: Map,
    /// As in a map file.
    pub fit: [f64; 6],
    /// The picture that the fit is for, if no straight fit suits the one given.
    pub straightened: Option<Picture>,
    hexes: BTreeMap<Cell, Hex>,
}

impl Fitted {
    pub fn label(&self, cell: Cell) -> Option<String> {
        self.hexes.get(&cell).map(|&hex| self.map.label(hex))
    }
}

impl Found {
    /// What the names leave open is as in the series. `None` if no numbering gives them all.
    pub fn fit(&self, names: &[Name], picture: &Picture) -> Option<Fitted> {
        let way = |down: bool| if down { -1 } else { 1 };
        let schemes = (0..16).map(|choice| Scheme {
            odd_low: choice & 1 == 0,
            ways: [way(choice & 4 != 0), way(choice & 2 != 0)],
            row_first: choice & 8 != 0,
        });
        let name = names.first()?;
        let mut countings = schemes.map(|scheme| Counting { scheme, name });
        let counting = countings.find(|counting| names.iter().all(|other| counting.agrees_with(other)))?;
        let (map, hexes) = self.numbered(&counting)?;
        let on_paper = |hex: Hex| Point::from(map.centre(hex, Map::PAPER_PITCH));
        let pin = |(&cell, &hex): (&Cell, &Hex)| Pin { on_sheet: on_paper(hex), pixel: self.centre(cell).into() };
        let pins = Vec::from_iter(hexes.iter().map(pin));
        let straight = Warp::straight(&pins)?;
        let slack = NEAR_ENOUGH * self.pitch();
        if pins.iter().all(|pin| (straight.pixel(pin.on_sheet) - pin.pixel).norm() <= slack) {
            let origin = straight.pixel(Point::zeros());
            let far = 100.0 * Map::PAPER_PITCH;
            let [east, south] = [Point::x(), Point::y()].map(|way| (straight.pixel(way * far) - origin) / far);
            let fit = rounded([east.x, east.y, south.x, south.y, origin.x, origin.y]);
            return Some(Fitted { map, fit, straightened: None, hexes });
        }
        let (straightened, fit) = straighten(picture, &pins, self.pitch())?;
        Some(Fitted { map, fit, straightened: Some(straightened), hexes })
    }

    /// Hexes that the numbering cannot reach, such as those before column 0, are left out.
    fn numbered(&self, counting: &Counting<'_>) -> Option<(Map, BTreeMap<Cell, Hex>)> {
        let label = &counting.name.label;
        let has_label =
            |place: [i32; 2]| counting.numbers(place).iter().all(|number| (0..=label.highest).contains(number));
        let placed = self.cells.iter().map(|&cell| (cell, counting.place(cell)));
        let placed = Vec::from_iter(placed.filter(|&(_, place)| has_label(place)));
        let along = |axis: usize| placed.iter().map(move |(_, place)| place[axis]);
        let first = [along(0).min()?, along(1).min()?];
        let last = [along(0).max()?, along(1).max()?];
        let run = |axis: usize| Run {
            first: counting.numbers(first)[axis] as u32,
            last: counting.numbers(last)[axis] as u32,
        };
        let sheet = Sheet {
            letter: label.letter.clone(),
            corner: (0, 0),
            columns: run(0),
            rows: run(1),
            row_first: counting.scheme.row_first,
        };
        let grid = Grid::new(run(0).count(), run(1).count(), (first[0] + counting.stagger()).rem_euclid(2) == 1)?;
        let mut map = Map::new(grid, Numbering::Sheets(vec![sheet])).unpainted();
        map.sideways = self.sideways;
        let hex = |place: [i32; 2]| map.at(place[0].abs_diff(first[0]), place[1].abs_diff(first[1]));
        let hexes = placed.iter().filter_map(|&(cell, place)| Some((cell, hex(place)?))).collect();
        Some((map, hexes))
    }
}

fn rounded(fit: [f32; 6]) -> [f64; 6] {
    fit.map(|figure| (f64::from(figure) * 1e5).round() / 1e5)
}

/// The map as it would look from straight above, with a hex to spare all round.
fn straighten(picture: &Picture, pins: &[Pin], pitch: f32) -> Option<(Picture, [f64; 6])> {
    let warp = Warp::bent(pins)?;
    let border = Point::repeat(Map::PAPER_PITCH);
    let extent = pins.iter().fold(Point::zeros(), |far, pin| far.sup(&pin.on_sheet)) + 2.0 * border;
    let largest = (Picture::MOST_PIXELS as f32 / 2.0 / (extent.x * extent.y)).sqrt();
    let zoom = ((1.2 * pitch).min(STRAIGHTENED_PITCH) / Map::PAPER_PITCH).min(largest);
    let mut pixels = RgbImage::new((extent.x * zoom) as u32, (extent.y * zoom) as u32);
    let row_length = 3 * pixels.width() as usize;
    pixels.par_chunks_mut(row_length.max(1)).enumerate().for_each(|(y, row)| {
        for (x, colour) in row.as_chunks_mut::<3>().0.iter_mut().enumerate() {
            let pixel = warp.pixel(Point::new(x as f32 + 0.5, y as f32 + 0.5) / zoom - border);
            let seen = picture.holds(pixel).then(|| picture.colour_about(pixel, pitch / Map::PAPER_PITCH / zoom));
            *colour = seen.map_or([u8::MAX; 3], |seen| seen.map(|part| part.round() as u8));
        }
    });
    Some((pixels.into(), rounded([zoom, 0.0, 0.0, zoom, border.x * zoom, border.y * zoom])))
}
