//! A map's picture as the network was shown maps: square to its grid, at one scale, on evenly lit white paper.

use std::collections::BTreeMap;

use ezoc_core::{Hex, Map};
use nalgebra::Matrix2;

use crate::network::Planes;
use crate::picture::blend;
use crate::point::Point;
use crate::{Flaw, Picture};

/// The pixels between neighbouring hexes.
pub(super) const PITCH: f32 = 64.0;
/// The fewest that the picture may have.
pub const LEAST_PITCH: u32 = 24;
/// The most hexes that the part of the map on the picture may span.
pub const MOST_HEXES: usize = 20_000;
/// A hex is read if this share of it is on the picture.
const ENOUGH_SHOWN: f32 = 0.35;

const WHITE: f32 = 246.0;
/// The light is measured in squares of this side, from so many samples each way, and smoothed over so many squares.
const SQUARE: f32 = 48.0;
const SAMPLES: u8 = 8;
const SMOOTHING: i32 = 3;

type Colour = [f32; 3];

pub(super) struct Sheet<'a> {
    picture: &'a Picture,
    /// From a point of the sheet to a pixel of the picture.
    turn: Matrix2<f32>,
    shift: Point,
    pub size: [usize; 2],
    /// The hexes that are on the picture, and where on the sheet.
    pub centres: BTreeMap<Hex, Point>,
    /// The colour of bare paper in each square, row by row.
    paper: Vec<Vec<Colour>>,
}

fn brightness(colour: Colour) -> f32 {
    colour.iter().sum::<f32>() / 3.0
}

/// The colour of the paper: the commonest that is pale and not the blue of water.
fn usual_paper(squares: &[Colour]) -> Colour {
    let some = || squares.iter().step_by(squares.len() / 300 + 1);
    let claim = |&&colour: &&Colour| {
        let [red, _, blue] = colour;
        let paleness = colour.into_iter().fold(f32::MAX, f32::min) / 255.0;
        let like_water = if blue > 1.08 * red { 0.15 } else { 1.0 };
        (some().filter(|&&other| is_lit_alike(other, colour)).count() as f32 * paleness.powi(2) * like_water * 100.0)
            as u32
    };
    some().max_by_key(claim).map_or([WHITE; 3], |colour| colour.map(|part| part.max(40.0)))
}

/// Whether one colour could be the other under more or less light.
fn is_lit_alike(colour: Colour, paper: Colour) -> bool {
    let light = brightness(colour) / brightness(paper);
    (0.62..1.5).contains(&light) && (0..3).all(|part| (colour[part] / paper[part] / light - 1.0).abs() < 0.035)
}

impl<'a> Sheet<'a> {
    pub fn new(picture: &'a Picture, fit: [f64; 6], map: &Map) -> Result<Self, Flaw> {
        let [a, b, c, d, e, f] = fit.map(|figure| figure as f32);
        let turn = Matrix2::new(a, c, b, d) * (Map::PAPER_PITCH / PITCH);
        let pitch = turn.determinant().abs().sqrt() * PITCH * picture.scale;
        if pitch.is_nan() || pitch < LEAST_PITCH as f32 {
            return Err(Flaw::HexesTooSmall(pitch as u32));
        }
        let is_shown = |centre: &Point| {
            let spots =
                (-2..=2_i8).flat_map(|y| (-2..=2_i8).map(move |x| Point::new(x.into(), y.into()) * PITCH / 5.5));
            let shown = spots.filter(|spot| picture.holds(turn * (centre + spot) + Point::new(e, f)));
            shown.count() as f32 >= 25.0 * ENOUGH_SHOWN
        };
        let all = map.hexes().map(|hex| (hex, Point::from(map.centre(hex, PITCH))));
        let mut centres: BTreeMap<_, _> = all.filter(|(_, centre)| is_shown(centre)).collect();
        let border = Point::repeat(PITCH);
        let corner = centres.values().copied().reduce(|a, b| a.inf(&b)).ok_or(Flaw::OffThePicture)? - border;
        let extent = centres.values().fold(corner, |far, centre| far.sup(centre)) + border - corner;
        if (extent.x - PITCH) * (extent.y - PITCH) > MOST_HEXES as f32 * PITCH * PITCH * Map::COLUMN_PITCH {
            return Err(Flaw::TooManyHexes);
        }
        for centre in centres.values_mut() {
            *centre -= corner;
        }
        let shift = turn * corner + Point::new(e, f);
        let size = [extent.x as usize, extent.y as usize];
        let mut sheet = Self { picture, turn, shift, size, centres, paper: Vec::new() };
        sheet.paper = sheet.light();
        Ok(sheet)
    }

    fn pixel(&self, point: Point) -> Point {
        self.turn * point + self.shift
    }

    /// A bright colour of a square, which is the paper's unless something covers it all.
    fn bright(&self, column: usize, row: usize) -> Colour {
        let mut colours = Vec::new();
        for (x, y) in (0..SAMPLES).flat_map(|y| (0..SAMPLES).map(move |x| (x, y))) {
            let within = Point::new(x.into(), y.into()).add_scalar(0.5) / f32::from(SAMPLES);
            let point = (Point::new(column as f32, row as f32) + within) * SQUARE;
            colours.push(self.picture.colour_about(self.pixel(point), 2.0));
        }
        colours.sort_by(|a, b| brightness(*a).total_cmp(&brightness(*b)));
        let brighter = &colours[colours.len() * 6 / 10..colours.len() * 9 / 10];
        [0, 1, 2].map(|part| brighter.iter().map(|colour| colour[part]).sum::<f32>() / brighter.len() as f32)
    }

    fn light(&self) -> Vec<Vec<Colour>> {
        let [columns, rows] = self.size.map(|side| (side as f32 / SQUARE) as usize + 1);
        let squares = Vec::from_iter((0..columns * rows).map(|square| self.bright(square % columns, square / columns)));
        let usual = usual_paper(&squares);
        let near = |column: usize, row: usize| {
            // Where no paper shows, it is taken to be as usual.
            let mut total = 0.02;
            let mut paper = usual;
            for (x, y) in (-SMOOTHING..=SMOOTHING).flat_map(|y| (-SMOOTHING..=SMOOTHING).map(move |x| (x, y))) {
                let across = column.checked_add_signed(x as isize).filter(|&across| across < columns);
                let square =
                    across.zip(row.checked_add_signed(y as isize)).and_then(|(x, y)| squares.get(y * columns + x));
                if let Some(&colour) = square.filter(|&&colour| is_lit_alike(colour, usual)) {
                    let weight = (-(x * x + y * y) as f32 / 3.0).exp();
                    total += weight;
                    paper = blend(paper, colour, weight / total);
                }
            }
            paper
        };
        (0..rows).map(|row| (0..columns).map(|column| near(column, row)).collect()).collect()
    }

    fn paper_at(&self, point: Point) -> Colour {
        let place = (point / SQUARE).add_scalar(-0.5).sup(&Point::zeros());
        let along = |row: usize| {
            let squares = &self.paper[row.min(self.paper.len() - 1)];
            let square = |column: usize| squares[column.min(squares.len() - 1)];
            blend(square(place.x as usize), square(place.x as usize + 1), place.x - (place.x as usize) as f32)
        };
        blend(along(place.y as usize), along(place.y as usize + 1), place.y - (place.y as usize) as f32)
    }

    pub fn is_shown(&self, point: Point) -> bool {
        self.picture.holds(self.pixel(point))
    }

    /// A part of the sheet. Whatever is off the picture is bare paper.
    pub fn part(&self, corner: Point, [width, height]: [usize; 2]) -> Planes {
        let footprint = self.turn.determinant().abs().sqrt();
        let mut colours = Vec::with_capacity(3 * width * height);
        for y in 0..height {
            let mut gain = [1.0; 3];
            for x in 0..width {
                let point = corner + Point::new(x as f32 + 0.5, y as f32 + 0.5);
                // The light changes slowly.
                if x % 4 == 0 {
                    gain = self.paper_at(point).map(|part| WHITE / part);
                }
                let pixel = self.pixel(point);
                let seen = self.picture.holds(pixel).then(|| self.picture.colour_about(pixel, footprint));
                let evenly_lit = |seen: Colour| [0, 1, 2].map(|part| (seen[part] * gain[part]).clamp(0.0, 255.0));
                colours.extend(seen.map_or([WHITE; 3], evenly_lit));
            }
        }
        Planes::of_colours(width, height, colours.into_iter())
    }
}
