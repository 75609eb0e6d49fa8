//! A module's main map as one of ezoc's: its hexes, its labels and its picture.

use std::collections::HashMap;
use std::path::Path;

use ezoc_core::{Grid, Map, Numbering};
use ezoc_files::Fault;
use ezoc_vassal::{Damage, Lattice, Limit, Scene};
use ezoc_words::msg;

use super::Module;
use crate::Error;
use crate::images::{data_url, ending_of};

/// The most bytes of boards that are joined into one picture.
const MAX_BOARDS: usize = 96 << 20;

impl Module {
    /// The map with most of the hexes that the player has; failing that, the one with most hexes.
    pub(super) fn main_map(
        &self,
        scene: &Scene,
        wanted: Option<&str>,
        own: Option<&Map>,
    ) -> Result<(&str, Lattice<'_>), Error> {
        let names: Vec<_> = self.contents.maps.iter().map(|map| &*map.name).collect();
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
            None => self.referee.error(Fault::from(msg!(VassalNoHexes)).in_file(&self.file)),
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

    /// The picture of the boards, with its file's ending: a lone board as it is, or an SVG that holds them all.
    pub(super) fn picture(
        &mut self,
        boards: &[(String, [i32; 4], bool)],
    ) -> Result<Option<(&'static str, Vec<u8>)>, Error> {
        let mut parts = String::new();
        let mut extent = [0, 0];
        let file = self.file.clone();
        for (image, [x, y, width, height], reversed) in boards {
            let Some(bytes) = self.contents.image(image).map_err(|damage| self.damaged(&file, damage))? else {
                continue;
            };
            let ending = ending_of(&bytes);
            if boards.len() == 1 && [*x, *y] == [0, 0] && !reversed && ending != "svg" {
                return Ok(Some((ending, bytes)));
            } else if parts.len() + bytes.len() > MAX_BOARDS {
                return Err(self.damaged(Path::new(image), Damage::Past(Limit::Image)));
            }
            let turn = if *reversed {
                format!(
                    "rotate(180 {} {})",
                    f64::from(*x) + f64::from(*width) / 2.0,
                    f64::from(*y) + f64::from(*height) / 2.0
                )
            } else {
                String::new()
            };
            parts += &format!(
                r#"<image x="{x}" y="{y}" width="{width}" height="{height}" transform="{turn}" href="{}"/>"#,
                data_url(&bytes)
            );
            extent = [extent[0].max(x + width), extent[1].max(y + height)];
        }
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">{parts}</svg>"#,
            extent[0], extent[1]
        );
        Ok((!parts.is_empty()).then(|| ("svg", svg.into_bytes())))
    }
}
