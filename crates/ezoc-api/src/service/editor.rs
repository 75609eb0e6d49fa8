//! The editor's changes, made to the ordinary files at once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ezoc_core::{Change, Map, Mark, Named};
use ezoc_files::edit::Draft;
use ezoc_files::reader::line;
use ezoc_files::store::{Replaces, Version, Write};
use ezoc_files::{Backdrop, Fault, Listed, Source, Store, spreadsheet, write};
use ezoc_words::msg;

use super::Service;
use super::parcel::Upload;
use crate::error::until_unopposed;
use crate::paint::{Brush, paint};
use crate::{Board, Error, Referee, ValidateReply};

const MAX_UNDO: usize = 200;
/// The longest name of a place, in characters.
const MAX_NAME: usize = 120;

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

/// What takes one edit back.
pub(super) struct Stroke {
    file: PathBuf,
    before: Vec<u8>,
    /// What the edit left. If the file has changed since, putting `before` back would lose that change.
    after: Version,
}

impl Edit {
    /// Whether it changes the map, which may have a file of its own.
    fn is_of_the_map(&self) -> bool {
        match self {
            Self::Name { .. } | Self::Scan { .. } => true,
            Self::Paint { brush, .. } => Mark::parse(brush).is_none(),
            Self::Unit { .. } | Self::RemoveUnit { .. } | Self::Units { .. } | Self::Undo {} => false,
        }
    }
}

impl Service {
    /// Saves a change and reports on the scenario as it then is. A change that would spoil it is not saved.
    pub(super) fn edit(&mut self, edit: &Edit) -> Result<ValidateReply, Error> {
        let name = Path::new(&self.context.scenario);
        let referee = &self.referee;
        if referee.built_in(name).is_some() || referee.is_game(name) || referee.is_vassal(name) {
            return Err(referee.error(msg!(EditNotAFile)));
        }
        match edit {
            Edit::Undo {} => self.undo_edit(),
            _ => until_unopposed(|| self.try_edit(edit)),
        }
    }

    fn try_edit(&mut self, edit: &Edit) -> Result<ValidateReply, Error> {
        let referee = self.referee.clone();
        let own_file = PathBuf::from(&self.context.scenario);
        let upload = if let Edit::Units { file } = edit { self.bytes_of(file)?.into_owned() } else { Vec::new() };
        let board = self.opened()?.board().before_lookahead();
        let file = board.cover.map_file.clone().filter(|_| edit.is_of_the_map()).unwrap_or(own_file);
        // The edit is worked out from the board, so it can replace only the version that the board was made of.
        let as_read = board.referee.store.as_read(&file);
        let before = referee.or_error(referee.store.bytes(&file, Store::MAX_TEXT))?;
        if as_read != Replaces::Version(Version::of(&before)) {
            return Err(referee.error(Fault::about(&file, msg!(FileChanged))));
        }
        let mut draft = referee.or_error(Draft::new(&Source::decode(&before).unwrap_or_default()))?;
        redraft(&mut draft, edit, &board, &file, &upload)?;
        let after = draft.text().into_bytes();
        let report = self.save_if_valid(&file, &after, as_read)?;
        if before != after {
            let strokes = self.strokes.entry(self.identity()).or_default();
            strokes.push(Stroke { file, before, after: Version::of(&after) });
            strokes.drain(..strokes.len().saturating_sub(MAX_UNDO));
        }
        Ok(report)
    }

    fn undo_edit(&mut self) -> Result<ValidateReply, Error> {
        let identity = self.identity();
        let last = self.strokes.get(&identity).and_then(|strokes| strokes.last());
        let last = last.ok_or_else(|| self.referee.error(msg!(DenialNothingToUndo)))?;
        let report = self.save_if_valid(&last.file, &last.before, Replaces::Version(last.after))?;
        self.strokes.entry(identity).or_default().pop();
        Ok(report)
    }

    fn save_if_valid(&self, file: &Path, bytes: &[u8], replaces: Replaces) -> Result<ValidateReply, Error> {
        let referee = &self.referee;
        let trial = Referee { store: referee.or_error(referee.store.supposing(file, bytes))?, words: referee.words };
        let report = trial.validate(&self.context.scenario)?;
        if !report.valid {
            return Err(Error { errors: report.errors });
        }
        referee.write(&[Write::new(file, bytes, replaces)])?;
        Ok(report)
    }
}

/// Makes an edit in the draft of a file. `upload` is the spreadsheet that it brings, if any.
fn redraft(draft: &mut Draft, edit: &Edit, board: &Board, file: &Path, upload: &[u8]) -> Result<(), Error> {
    let referee = &board.referee;
    let map = board.position().map();
    let listed = || board.snapshot().listed();
    match edit {
        Edit::Paint { brush, over, erase } if let Some(mark) = Mark::parse(brush) => {
            let mut marked = board.position().clone();
            for label in over {
                marked.set(Change::Mark(board.hex(label)?, mark, !erase));
            }
            draft.update_top(&write::markers(board.position()), &write::markers(&marked));
        }
        Edit::Paint { brush, over, erase } => {
            let brush = referee.or_error(Brush::parse(brush))?;
            let mut painted = Map::clone(map);
            for at in over {
                referee.or_error(paint(&mut painted, brush, at, !erase))?;
            }
            draft.repaint(map, &painted);
        }
        Edit::Name { hex, name } => draft.name_hex(map, board.hex(hex)?, &referee.or_error(line(name, MAX_NAME))?),
        Edit::Scan { file: scan, fit } => {
            // The map names its scan from its own folder.
            let is_kept = board.cover.backdrop.as_ref().is_some_and(|old| old.name == *scan);
            let depth = if is_kept { 0 } else { file.parent().map_or(0, |folder| folder.iter().count()) };
            let backdrop = Backdrop { name: "../".repeat(depth) + scan, path: None, fit: *fit };
            draft.update_map(&Vec::new(), &vec![("image", write::backdrop(&backdrop))]);
        }
        Edit::Unit { keys } => {
            let old = listed();
            let before = keys.get("id").and_then(|id| board.find_unit(id)).map(|id| &old[id.index()]);
            let (unit, _) = referee.gather(|faults| Listed::amended(before, keys, faults))?;
            draft.update_units(&old, &merged(&old, vec![unit]));
        }
        Edit::RemoveUnit { id } => {
            let old = listed();
            let at = board.unit(id)?.index();
            draft.update_units(&old, &[&old[..at], &old[at + 1..]].concat());
        }
        Edit::Units { file } => {
            let old = listed();
            let (units, _) =
                referee.gather(|faults| Some(spreadsheet::read_units(Path::new(&file.name), upload, faults)))?;
            draft.update_units(&old, &merged(&old, units));
        }
        Edit::Undo {} => {}
    }
    Ok(())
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
