//! A module's main map as one of ezoc's: its hexes, its labels and its picture.

use std::collections::HashMap;

use ezoc_core::{Grid, Hex, Map, Numbering};
use ezoc_files::{Backdrop, Fault};
use ezoc_scan::Picture;
use ezoc_vassal::{Damage, Lattice, Limit, Placed, Scene};
use ezoc_words::msg;
use rayon::prelude::*;

use super::Module;
use crate::Error;
use crate::images::{LETTERING, ending_of};
use crate::scan::flawed;

/// Boards are joined into a picture of at most so many pixels, and so many between hexes.
const MOST_PIXELS: f64 = 50e6;
const FINEST_PITCH: f64 = 96.0;
/// How many boards are held in memory at their full size.
const AT_A_TIME: usize = 2;

/// A board's picture, and its place on the map.
pub(super) struct BoardPicture {
    image: String,
    corner: [i32; 2],
    size: [i32; 2],
    reversed: bool,
}

impl BoardPicture {
    pub fn all(lattice: &Lattice<'_>) -> Vec<Self> {
        let picture = |&Placed { board, corner, size, reversed }: &Placed<'_>| {
            Some(Self { image: board.image.clone()?, corner, size, reversed })
        };
        lattice.layout.boards.iter().filter_map(picture).collect()
    }

    fn draw(&self, bytes: &[u8], scale: f32) -> Result<Picture, Box<Fault>> {
        let picture = Picture::decode(bytes, &LETTERING, scale).map_err(|flaw| flawed(self.image.as_ref(), flaw))?;
        Ok(picture.scaled(scale, self.reversed))
    }
}

impl Module {
    /// The map with most of the hexes that the player has; failing that, the one with most hexes.
    pub(super) fn main_map(
        &self,
        scene: &Scene,
        wanted: Option<&str>,
        own: Option<&Map>,
    ) -> Result<(&str, Lattice<'_>), Error> {
        let names: Vec<_> = self.contents.maps.iter().filter(|map| !map.private).map(|map| &*map.name).collect();
        let chosen = names.iter().filter(|name| wanted.is_none_or(|wanted| name.eq_ignore_ascii_case(wanted)));
        if let Some(wanted) = wanted.filter(|_| chosen.clone().next().is_none()) {
            return Err(self.referee.error(Fault::not_one_of(wanted, &names)));
        }
        let mut trouble = None;
        let lattices = chosen.take(100).filter_map(|&name| {
            Some((
                name,
                Lattice::new(scene.layout(&self.contents, name)).map_err(|damage| trouble = Some(damage)).ok()??,
            ))
        });
        let shared = |lattice: &Lattice<'_>| {
            own.map_or(0, |map| {
                1000 * lattice.hexes().filter(|(_, label)| map.find(label).is_some()).count()
                    / lattice.count().max(map.hexes().count())
            })
        };
        let best = lattices.min_by_key(|(_, lattice)| std::cmp::Reverse((shared(lattice), lattice.count())));
        best.ok_or_else(|| match trouble {
            Some(damage) => self.damaged(&self.file, damage),
            None => {
                let mut lost = names.iter().flat_map(|name| scene.layout(&self.contents, name).missing);
                let cause = lost.next().map_or(msg!(VassalNoHexes), |board| super::missing(&board));
                self.referee.error(Fault::from(cause).in_file(&self.file))
            }
        })
    }

    /// A map of these hexes with none painted, and the fit of the map's pixels to it.
    pub(super) fn blank_map(&self, lattice: &Lattice<'_>) -> Result<(Map, [f64; 6]), Error> {
        let along = |axis: usize| lattice.hexes().map(move |(cell, _)| cell[axis]);
        let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let last = [0, 1].map(|axis| along(axis).max().unwrap_or(0));
        let [columns, rows] = [0, 1].map(|axis| last[axis].abs_diff(first[axis]) + 1);
        let first_column_is_low = first[0] & 1 == 1;
        let too_large = || self.damaged(&self.file, Damage::Past(Limit::Hexes));
        let grid = Grid::new(columns, rows, first_column_is_low).ok_or_else(too_large)?;
        let labels = lattice.hexes().filter_map(|([x, y], label)| {
            Some((grid.at(x.abs_diff(first[0]), y.abs_diff(first[1]))?, label.to_owned()))
        });
        let mut map = Map::new(
            grid,
            Numbering::table(labels.collect::<HashMap<_, _>>())
                .map_err(|hex| self.referee.error(msg!(MapLabelTwice { hex })))?,
        );
        map.sideways = lattice.sideways();
        for (alias, label) in &lattice.aliases {
            if let Some(hex) = map.find(label) {
                map.add_alias(alias, hex);
            }
        }
        for hex in grid.hexes() {
            map.tile_mut(hex).unpainted = true;
        }

        let (label, pixel, [columns, rows]) = lattice.anchor();
        let centre = map.find(label).map(|hex| map.centre(hex, Map::PAPER_PITCH)).unwrap_or_default().map(f64::from);
        let scale = [columns / f64::from(Map::PAPER_PITCH * Map::COLUMN_PITCH), rows / f64::from(Map::PAPER_PITCH)];
        let [across, down] = if map.sideways { [scale[1], scale[0]] } else { scale };
        let fit = [across, 0.0, 0.0, down, pixel[0] - across * centre[0], pixel[1] - down * centre[1]];
        Ok((map, fit.map(|figure| (figure * 1e6).round() / 1e6)))
    }

    /// The player's hex for each of the boards' labels. A map of the very same shape is matched by place, so that
    /// labels that the player has retyped, or that an earlier release spelt otherwise, still serve.
    pub(super) fn hexes_on<'a>(&self, lattice: &'a Lattice<'_>, own: &Map) -> HashMap<&'a str, Hex> {
        let on =
            |map: &Map| HashMap::from_iter(lattice.hexes().filter_map(|(_, label)| Some((label, map.find(label)?))));
        let by_label = on(own);
        if by_label.len() < lattice.count()
            && let Ok((blank, _)) = self.blank_map(lattice)
            && blank.grid() == own.grid()
            && blank.hexes().eq(own.hexes())
            && by_label.iter().any(|(label, &hex)| blank.find(label) == Some(hex))
        {
            return on(&blank);
        }
        by_label
    }

    /// The picture to put under the map, and its bytes: a lone board as it is, or else all of them joined.
    /// `fit` is that of the map's own pixels.
    pub(super) fn picture(
        &mut self,
        boards: &[BoardPicture],
        fit: [f64; 6],
    ) -> Result<Option<(Backdrop, Vec<u8>)>, Error> {
        let far = |axis: usize| boards.iter().map(|board| (board.corner[axis] + board.size[axis]).max(1) as u32).max();
        let Some((width, height)) = far(0).zip(far(1)) else { return Ok(None) };
        let pitch = fit[0].max(fit[3]) * f64::from(Map::PAPER_PITCH);
        let scale = (MOST_PIXELS / f64::from(width) / f64::from(height)).sqrt().min(FINEST_PITCH / pitch).min(1.0);
        let scale = scale.min(f64::from(u16::MAX - 1) / f64::from(width.max(height)));
        let file = self.file.clone();
        let mut joined = None;
        for some in boards.chunks(AT_A_TIME) {
            let mut files = Vec::new();
            for board in some {
                let bytes = self.contents.image(&board.image).map_err(|damage| self.damaged(&file, damage))?;
                files.extend(bytes.map(|bytes| (board, bytes)));
            }
            if let [lone] = boards
                && lone.corner == [0, 0]
                && !lone.reversed
            {
                let backdrop = |bytes: &[u8]| Backdrop { name: format!("board.{}", ending_of(bytes)), path: None, fit };
                return Ok(files.pop().map(|(_, bytes)| (backdrop(&bytes), bytes)));
            }
            let pictures: Vec<_> = files.par_iter().map(|(board, bytes)| board.draw(bytes, scale as f32)).collect();
            for ((board, _), picture) in files.iter().zip(pictures) {
                let sheet = joined.get_or_insert_with(|| Picture::blank([width, height], scale as f32));
                sheet.lay(&self.referee.or_error(picture)?, board.corner);
            }
        }
        let Some(joined) = joined else { return Ok(None) };
        let bytes = self.referee.or_error(joined.to_jpeg().map_err(|flaw| flawed(&file, flaw)))?;
        let fit = fit.map(|figure| (figure * scale * 1e6).round() / 1e6);
        Ok(Some((Backdrop { name: "board.jpeg".to_owned(), path: None, fit }, bytes)))
    }
}
