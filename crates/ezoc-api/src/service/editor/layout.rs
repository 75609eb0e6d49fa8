//! The size and the numbering of a map that is already in use.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use ezoc_core::{Hex, Map, Mark, Named, Numbering, Position, Run, Sheet};
use ezoc_files::{FORMAT, Store, write};
use ezoc_words::{Message, msg};

use super::bench::{Bench, draft_of};
use crate::Error;
use crate::service::folder::has_ending;
use crate::vassal::SCENARIO;

/// A grid of one sheet.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layout {
    /// The first and last printed column, from west to east.
    pub columns: [u32; 2],
    /// The first and last printed row, from north to south.
    pub rows: [u32; 2],
    /// Whether the even columns are the low ones.
    pub even_low: bool,
    /// What stands in front of each label.
    pub letter: String,
    /// Whether labels give the row before the column.
    pub row_first: bool,
}

fn only_sheet(map: &Map) -> Option<&Sheet> {
    match map.numbering() {
        Numbering::Sheets(sheets) if sheets.len() == 1 => sheets.first(),
        _ => None,
    }
}

/// A run of so many numbers that starts and heads as another does. `None` if it would go below 0.
fn run_like([first, last]: [u32; 2], like: Run) -> Option<[u32; 2]> {
    let span = like.count() - 1;
    Some([first, if first <= last { first.saturating_add(span) } else { first.checked_sub(span)? }])
}

/// The hex of another sheet that has the same printed column and row.
pub(super) fn same_numbers(hex: Hex, old: &Map, new: &Map) -> Option<Hex> {
    let (from, to) = only_sheet(old).zip(only_sheet(new))?;
    let (x, y) = old.grid().place(hex);
    new.at(to.columns.offset(from.columns.number(x)?)?, to.rows.offset(from.rows.number(y)?)?)
}

pub(super) fn is_painted(map: &Map, hex: Hex) -> bool {
    let has_sides = map.neighbours(hex).any(|(dir, _)| map.edge(hex, dir) != Default::default());
    has_sides || map.names.contains_key(&hex) || map.tile(hex).has_features()
}

/// The hexes with a marker in them, or on one of their sides.
pub(super) fn marked_hexes(position: &Position) -> Vec<Hex> {
    let mut hexes = Vec::from_iter(Mark::ALL.iter().flat_map(|&mark| position.marked(mark)));
    hexes.extend(position.air_markers().keys());
    hexes.extend(position.bridges().keys().flat_map(|side| <[Hex; 2]>::from(side.hexes())));
    hexes
}

impl Layout {
    pub(super) fn of(map: &Map) -> Option<Self> {
        let Sheet { letter, columns, rows, row_first, .. } = only_sheet(map)?;
        Some(Self {
            columns: [columns.first, columns.last],
            rows: [rows.first, rows.last],
            even_low: map.grid().is_low(0) == columns.first.is_multiple_of(2),
            letter: letter.clone(),
            row_first: *row_first,
        })
    }
}

impl Bench {
    fn sheet(&self) -> Result<Sheet, Error> {
        only_sheet(self.board.position().map()).cloned().ok_or_else(|| self.error(msg!(EditSeveralSheets)))
    }

    /// It is read as a file would be, and so held to the same limits.
    fn blank(&self, Layout { columns, rows, even_low, letter, row_first }: &Layout) -> Result<Map, Error> {
        let low = if *even_low { "even" } else { "odd" };
        let letter = write::quote(letter.trim());
        let text = format!(
            "format = {FORMAT}\ncolumns = {columns:?}\nrows = {rows:?}\nlow-columns = \"{low}\"\nletter = {letter}\nrow-first = {row_first}\n"
        );
        let board = self.board.referee.read("map", &text).map_err(Error::unplaced)?;
        let mut blank = board.position().map().unpainted();
        blank.sideways = self.board.position().map().sideways;
        Ok(blank)
    }

    pub(super) fn resize(&mut self, layout: &Layout) -> Result<Message, Error> {
        let sheet = self.sheet()?;
        let is_mirrored =
            |[first, last]: [u32; 2], run: Run| first != last && first.cmp(&last) == run.last.cmp(&run.first);
        if is_mirrored(layout.columns, sheet.columns) || is_mirrored(layout.rows, sheet.rows) {
            return Err(self.error(msg!(EditMirrored)));
        }
        let old = self.board.position().map().clone();
        let blank = self.blank(layout)?;
        let place = |hex: Hex| same_numbers(hex, &old, &blank);
        let lost = old.hexes().filter(|&hex| place(hex).is_none() && is_painted(&old, hex)).count();
        self.move_to(&blank, &place)?;
        Ok(msg!(EditResized { columns: blank.grid().columns(), rows: blank.grid().rows(), lost }))
    }

    pub(super) fn renumber(&mut self, layout: &Layout) -> Result<Message, Error> {
        let old = self.board.position().map().clone();
        let sheet = self.sheet()?;
        let runs = run_like(layout.columns, sheet.columns).zip(run_like(layout.rows, sheet.rows));
        let (columns, rows) = runs.ok_or_else(|| self.error(msg!(EditBelowZero)))?;
        let even_low = old.grid().is_low(0) == columns[0].is_multiple_of(2);
        let blank = self.blank(&Layout { columns, rows, even_low, ..layout.clone() })?;
        self.move_to(&blank, &Some)?;
        let corner = |map: &Map| map.at(0, 0).map(|hex| map.label(hex)).unwrap_or_default();
        Ok(msg!(EditRenumbered { was: corner(&old), now: corner(&blank) }))
    }

    /// Refuses to lose a unit or a marker, or to part two hexes that something joins.
    fn check_move(&self, blank: &Map, place: &dyn Fn(Hex) -> Option<Hex>) -> Result<(), Error> {
        let position = self.board.position();
        let map = position.map();
        let mut in_use = marked_hexes(position);
        in_use.extend(self.listed().iter().filter_map(|listed| map.find(&listed.hex)));
        in_use.retain(|&hex| place(hex).is_none());
        in_use.sort();
        in_use.dedup();
        if !in_use.is_empty() {
            return Err(self.error(msg!(EditCutsOff { hexes: self.board.words().some_of(map.labels(&in_use)) })));
        }
        for (hex, dir, next) in map.sides() {
            let is_joined = [map.edge(hex, dir), map.edge(next, dir.opposite())] != [Default::default(); 2];
            if let Some((first, second)) = place(hex).zip(place(next)).filter(|_| is_joined)
                && blank.direction(first, second).is_none()
            {
                return Err(self.error(msg!(EditParts { side: write::side_name(map, hex, next) })));
            }
        }
        Ok(())
    }

    /// Refuses to take labels away from a module, or from another scenario beside this one or its map.
    fn check_labels_are_own(&self) -> Result<(), Error> {
        let referee = &self.board.referee;
        let store = &referee.store;
        let map = self.map_file();
        let names_the_map = |file: &Path| {
            let named = store.bytes(file, Store::MAX_TEXT).and_then(|bytes| draft_of(file, &bytes));
            let named = named.ok().and_then(|draft| draft.file_named("map"));
            named.is_some_and(|name| store.is_same_place(&file.with_file_name(name), &map))
        };
        let mut others = BTreeSet::new();
        for folder in [&self.file, &map].into_iter().filter_map(|file| file.parent()) {
            if self.file.ends_with(SCENARIO) && referee.is_set_up(folder) {
                return Err(self.error(msg!(EditMapOfModule)));
            }
            let files = store.list(&Path::new(".").join(folder)).into_iter().map(|entry| folder.join(entry.name));
            let files = files.filter(|file| has_ending(file, &["toml"]) && !store.is_same_place(file, &self.file));
            others.extend(files.filter(|file| names_the_map(file)).map(|file| file.display().to_string()));
        }
        if others.is_empty() {
            Ok(())
        } else {
            Err(self.error(msg!(EditMapShared { files: referee.words.some_of(others) })))
        }
    }

    /// Rewrites the map, the markers and the units for another grid.
    pub(super) fn move_to(&mut self, blank: &Map, place: &dyn Fn(Hex) -> Option<Hex>) -> Result<(), Error> {
        self.check_move(blank, place)?;
        let old = self.board.position().clone();
        let keeps_label = |hex: Hex| place(hex).map(|own| blank.label(own)) == Some(old.map().label(hex));
        if !old.map().hexes().all(keeps_label) {
            self.check_labels_are_own()?;
        }
        self.relabels = old.map().hexes().any(|hex| place(hex).is_some() && !keeps_label(hex));
        let map = Arc::new(old.map().carried_to(blank.clone(), place));
        let shared = old.map().hexes().find_map(|hex| Some((hex, place(hex)?)));
        let scan = self.board.cover.backdrop.clone();
        let draft = self.map()?;
        draft.relay(old.map(), &map, place);
        if let Some((scan, (was, is))) = scan.zip(shared) {
            let moved = scan.moved(old.map().centre(was, Map::PAPER_PITCH), map.centre(is, Map::PAPER_PITCH));
            draft.update_map(&vec![("image", write::backdrop(&scan))], &vec![("image", write::backdrop(&moved))]);
        }
        if self.is_map_alone()? {
            return Ok(());
        }
        let before = self.listed();
        let mut after = before.clone();
        for listed in &mut after {
            listed.hex = old.map().find(&listed.hex).and_then(place).map(|hex| map.label(hex)).unwrap_or_default();
        }
        self.scenario()?.update_top(&write::markers(&old), &write::markers(&old.carried_to(map, place)));
        self.set_units(&before, &after)
    }
}
