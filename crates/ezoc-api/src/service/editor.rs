//! The editor's changes, made to the ordinary files at once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ezoc_core::{Barrier, Change, Hex, Link, Map, Mark, Named, Settlement, Terrain, Tile};
use ezoc_files::edit::Draft;
use ezoc_files::reader::line;
use ezoc_files::{Backdrop, Fault, Listed, Shelf, find_hex, find_side, msg, spreadsheet, write};

use super::Service;
use super::folder::Upload;
use crate::{Board, Error, ValidateReply};

const MAX_UNDO: usize = 200;

/// A change to a scenario file, or to its map's.
#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(tag = "edit", rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Edit {
    /// `brush` is a key of the map file or a marker. `over` holds hexes, or hexsides for water and links.
    Paint {
        brush: String,
        over: Vec<String>,
        erase: bool,
    },
    /// An empty name removes it.
    Name {
        hex: String,
        name: String,
    },
    /// Adds a unit, or changes the keys given of the one with that `id`.
    Unit {
        keys: BTreeMap<String, String>,
    },
    RemoveUnit {
        id: String,
    },
    /// Adds or replaces the units of a spreadsheet.
    Units {
        file: Upload,
    },
    /// Puts a picture in the folder under the map.
    Scan {
        file: String,
        fit: [f64; 6],
    },
    Undo {},
}

fn paint(map: &mut Map, brush: &str, at: &str, on: bool) -> Result<(), Box<Fault>> {
    if brush == "fortified-line" {
        return find_side(map, at).map(|(hex, dir, _)| map.set_fortified(hex, dir, on));
    }
    let barrier = Barrier::parse(brush);
    let link = Link::parse(brush);
    if barrier.is_some() || link.is_some() {
        let (hex, dir, next) = find_side(map, at)?;
        match link {
            Some(link) => map.set_link(hex, dir, link, on),
            None => map.set_barrier(hex, dir, barrier.filter(|_| on)),
        }
        // Or the next trace would put back what was erased.
        if map.survey.has_tracing() {
            map.check_side(hex, next);
        }
        return Ok(());
    }
    let hex = find_hex(map, at)?;
    map.adopt_hex(hex);
    let tile = map.tile_mut(hex);
    *tile = match (Settlement::parse(brush), brush) {
        (Some(size), _) => Tile { settlement: on.then_some(size), unpainted: false, ..*tile },
        (_, "woods") => Tile { woods: on, unpainted: false, ..*tile },
        _ => match (Fault::word::<Terrain>(brush)?, on) {
            (terrain, true) => Tile { terrain, unpainted: false, ..*tile },
            (Terrain::Clear, false) => Tile { unpainted: true, ..Tile::default() },
            (_, false) => Tile { terrain: Terrain::Clear, ..*tile },
        },
    };
    if map.tile(hex).unpainted {
        map.survey.checked.remove(&hex);
    }
    Ok(())
}

impl Service {
    /// Saves a change and reports on the scenario as it then is. A change that would spoil it is taken back.
    pub(super) fn edit(&mut self, edit: Edit) -> Result<ValidateReply, Error> {
        let (name, referee) = (self.context.scenario.clone(), self.referee.clone());
        if referee.built_in(name.as_ref()).is_some()
            || referee.is_game(name.as_ref())
            || referee.is_vassal(name.as_ref())
        {
            return Err(referee.error(msg!("edit-not-a-file")));
        }
        let undo = matches!(edit, Edit::Undo {});
        let (file, bytes) = match undo {
            true => self
                .edits
                .entry(name.clone())
                .or_default()
                .pop()
                .ok_or_else(|| referee.error(msg!("denial-nothing-to-undo")))?,
            false => self.redraft(edit).map(|(file, draft)| (file, draft.text().into_bytes()))?,
        };
        let before = referee.or_error(referee.shelf.bytes(&file, Shelf::MAX_TEXT))?;
        referee.write(&[(&file, &bytes)], true)?;
        self.open.remove(&self.identity());
        let report = referee
            .validate(&name)
            .and_then(|report| if report.valid { Ok(report) } else { Err(Error { errors: report.errors }) });
        let earlier = self.edits.entry(name).or_default();
        match report {
            Err(_) => drop(referee.write(&[(&file, &before)], true)?),
            Ok(_) if !undo && before != bytes => earlier.push((file, before)),
            Ok(_) => {}
        }
        earlier.drain(..earlier.len().saturating_sub(MAX_UNDO));
        report
    }

    fn redraft(&mut self, edit: Edit) -> Result<(PathBuf, Draft), Error> {
        let (referee, own_file) = (self.referee.clone(), PathBuf::from(&self.context.scenario));
        let upload = if let Edit::Units { file } = &edit { self.decode(file)? } else { Vec::new() };
        let board: &Board = self.opened()?.board();
        let (map, scenario) = (board.position().map(), &board.scenario);
        let on_map = matches!(&edit, Edit::Name { .. } | Edit::Scan { .. })
            || matches!(&edit, Edit::Paint { brush, .. } if Mark::parse(brush).is_none());
        let file = scenario.map_file.clone().filter(|_| on_map).unwrap_or(own_file);
        let mut draft =
            referee.or_error(referee.shelf.text(&file, Shelf::MAX_TEXT).and_then(|source| Draft::new(&source.text)))?;
        let old = scenario.listed();
        match edit {
            Edit::Paint { brush, over, erase } if let Some(mark) = Mark::parse(&brush) => {
                let mut marked = board.position().clone();
                for hex in over.iter().map(|label| board.hex(label)).collect::<Result<Vec<Hex>, _>>()? {
                    let _ = marked.apply(Change::Mark(hex, mark, !erase));
                }
                draft.update_top(&write::markers(board.position()), &write::markers(&marked));
            }
            Edit::Paint { brush, over, erase } => {
                let mut painted = Map::clone(map);
                referee.or_error(over.iter().try_for_each(|at| paint(&mut painted, &brush, at, !erase)))?;
                draft.repaint(map, &painted);
            }
            Edit::Name { hex, name } => draft.name_hex(map, board.hex(&hex)?, &referee.or_error(line(&name, 120))?),
            Edit::Scan { file: scan, fit } => {
                // The map names its scan from its own folder.
                let name = "../".repeat(file.parent().map_or(0, |folder| folder.iter().count())) + &scan;
                let kept = scenario.backdrop.as_ref().is_some_and(|old| old.name == scan);
                draft.update_map(
                    &Vec::new(),
                    &vec![(
                        "image",
                        write::backdrop(&Backdrop { name: if kept { scan } else { name }, path: None, fit }),
                    )],
                );
            }
            Edit::Unit { keys } => {
                let before = keys.get("id").and_then(|id| board.find_unit(id)).map(|id| &old[id.index()]);
                let (unit, _) = referee.gather(|faults| Listed::amended(before, &keys, faults))?;
                draft.update_units(&old, &merged(&old, vec![unit]));
            }
            Edit::RemoveUnit { id } => {
                let at = board.unit(&id)?.index();
                draft.update_units(&old, &[&old[..at], &old[at + 1..]].concat());
            }
            Edit::Units { file } => {
                let (units, _) =
                    referee.gather(|faults| Some(spreadsheet::read_units(Path::new(&file.name), &upload, faults)))?;
                draft.update_units(&old, &merged(&old, units));
            }
            Edit::Undo {} => {}
        }
        Ok((file, draft))
    }
}

/// The old units, with those of the same id replaced and the rest added.
fn merged(old: &[Listed], new: Vec<Listed>) -> Vec<Listed> {
    let mut places: BTreeMap<_, _> =
        old.iter().enumerate().map(|(at, listed)| (listed.unit.id.to_lowercase(), at)).collect();
    let mut units = old.to_vec();
    for listed in new {
        match places.remove(&listed.unit.id.to_lowercase()) {
            Some(at) => units[at] = listed,
            None => units.push(listed),
        }
    }
    units
}
