//! Gives each counter, and each side of one, its row in the spreadsheet.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use enumset::EnumSet;
use ezoc_core::{Named, Toggle};
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, Key, key};
use ezoc_scan::counter::{Reading, Role};
use ezoc_vassal::{Layer, Log, Look};

use super::evidence::Guesses;
use super::palette::{Palette, figures_on};
use super::roster::{ANY, Roster, has_row, heading, label_heading};
use super::row_index::without_id;
use super::{Module, guess};

pub(super) const MAX_ROWS: usize = 50_000;
const UNIT: &str = "unit?";
const IGNORE: &str = "ignore?";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Counter,
    /// One level of a counter's layer, with the counter's own draft if that is new too.
    Level(Option<usize>),
    /// A level that several counters bear, and that is no side of any.
    Shared,
}

/// A row, before its picture is read.
struct Draft {
    heading: Cells,
    named: Cells,
    sort: Sort,
    look: Look,
}

pub(super) struct Rows {
    pub added: usize,
    /// How many more are wanted.
    pub left: usize,
    /// More were wanted than [`MAX_ROWS`].
    pub is_cut_short: bool,
    pub unread: BTreeSet<String>,
}

/// Each layer and level that needs a row.
fn levels(look: &Look) -> impl Iterator<Item = (usize, &Layer, usize)> {
    let layers = look.layers.iter().enumerate();
    let all = layers.flat_map(|(at, layer)| (0..layer.levels.len()).map(move |level| (at, layer, level)));
    all.filter(|&(_, layer, level)| has_row(look, layer, level))
}

/// The first counter to bear each level, by its face and picture; `None` if several do.
struct Bearers(HashMap<[String; 2], Option<Key>>);

fn face_of(look: &Look, layer: &Layer, level: usize) -> [String; 2] {
    let Key { face, image, .. } = key(&heading(look, Some((layer, level))));
    [face, image]
}

impl Bearers {
    fn of<'a>(counters: impl Iterator<Item = &'a Look>) -> Self {
        let mut bearers = HashMap::new();
        for look in counters {
            let own = without_id(&key(&heading(look, None)));
            for (_, layer, level) in levels(look) {
                let face = face_of(look, layer, level);
                bearers.entry(face).or_insert_with(|| Some(own.clone())).take_if(|first| *first != own);
            }
        }
        Self(bearers)
    }

    fn is_shared(&self, look: &Look, layer: &Layer, level: usize) -> bool {
        let (_, is_side) = guess::layer(&layer.name, &layer.levels[level]);
        !is_side && self.0.get(&face_of(look, layer, level)).is_some_and(Option::is_none)
    }

    /// A piece with its first side up and no marker on it. What it shares with others, such as a symbol, stays.
    fn at_rest(&self, look: &Look) -> Look {
        let mut rested = look.clone();
        for (layer, rested) in look.layers.iter().zip(&mut rested.layers) {
            let Some(level) = layer.shown.filter(|&level| has_row(look, layer, level)) else { continue };
            if is_marker(&guess::layer(&layer.name, &layer.levels[level]).0) || !self.is_shared(look, layer, level) {
                let is_front = look.base.image.is_empty() && !is_marker(&guess::layer(&layer.name, &layer.levels[0]).0);
                rested.shown = is_front.then_some(0);
            }
        }
        rested
    }
}

fn is_marker(named: &Cells) -> bool {
    named.get(&Column::Role).is_some_and(|role| role != UNIT)
}

/// Drafts the rows that are wanted, each once.
struct Drafter<'a> {
    roster: Roster<'a>,
    palette: &'a Palette,
    bearers: Bearers,
    /// Rows that hold only guesses from names, and are to be read afresh.
    untouched: &'a HashMap<Key, usize>,
    drafts: Vec<Draft>,
    places: HashMap<Key, usize>,
}

impl Drafter<'_> {
    /// The place of the draft of this row, if it has one. `counter` is the piece that it is for.
    fn add(&mut self, counter: &Look, draft: Draft) -> Option<usize> {
        let own = key(&draft.heading);
        if let Some(&first) = self.places.get(&own) {
            return Some(first);
        }
        let row = self.roster.row(counter, draft.heading.clone());
        let is_namesakes = !own.palette_id.is_empty()
            && self.roster.index.own(&draft.heading).is_none()
            && counter.inner_name.is_none();
        let is_wanted = row.is_none() || is_namesakes || self.untouched.contains_key(&without_id(&own));
        if !is_wanted || self.drafts.len() > MAX_ROWS {
            return None;
        }
        self.places.entry(without_id(&own)).or_insert(self.drafts.len());
        self.places.insert(own, self.drafts.len());
        self.drafts.push(draft);
        Some(self.drafts.len() - 1)
    }

    fn add_counter(&mut self, look: &Look, hints: &[String]) {
        // An id that the module does not have for this counter tells it from nothing.
        let palette_id = self.palette.original(look).map(|own| own.palette_id.clone()).unwrap_or_default();
        let look = &Look { palette_id, ..look.clone() };
        let rested = self.bearers.at_rest(look);
        let named = guess::counter(look, hints);
        let own =
            self.add(look, Draft { heading: heading(look, None), named, sort: Sort::Counter, look: rested.clone() });
        for (at, layer, level) in levels(look) {
            let (named, _) = guess::layer(&layer.name, &layer.levels[level]);
            let heading = heading(look, Some((layer, level)));
            let mut draft = Draft { heading, named, sort: Sort::Level(own), look: rested.clone() };
            draft.look.layers[at].shown = Some(level);
            if self.bearers.is_shared(look, layer, level) {
                draft.heading.extend([(Column::Name, ANY.to_owned()), (Column::PaletteId, String::new())]);
                draft.sort = Sort::Shared;
                draft.look = Look::default();
            }
            self.add(look, draft);
        }
        let figures = figures_on(look);
        let is_relabelled = match own.map(|own| figures_on(&self.drafts[own].look)) {
            Some(first) => first != figures && !figures.is_empty(),
            None => self.roster.needs_label_row(look),
        };
        if is_relabelled {
            let named = guess::label(&figures);
            self.add(look, Draft { heading: label_heading(look), named, sort: Sort::Level(own), look: look.clone() });
        }
    }
}

/// Which counters are given rows.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// Those in play, and all that the module has.
    All,
    /// Those in play, and only about so many rows at one go.
    InPlay { most: usize },
}

/// `counter` is the counter's own row, if that is new too.
fn level_guesses(named: &Cells, seen: Option<&Reading>, counter: Option<&Guesses>) -> Guesses {
    let role = |role: &str| Cells::from([(Column::Role, role.to_owned())]);
    let is_unit = counter.and_then(|own| own.cells.get(&Column::Role)).is_none_or(|role| role == UNIT);
    let unit = seen.filter(|seen| seen.role == Role::Unit);
    if is_marker(named) {
        Guesses::by_names(named.clone())
    } else if unit.is_some_and(|seen| seen.recovery.is_some()) {
        Guesses::by_names(role("non-op?"))
    } else if unit.is_some() {
        Guesses::weighed(named.clone(), unit)
    } else if is_unit {
        let ma = counter.and_then(|own| own.cells.get(&Column::Ma)).map(|ma| (Column::Ma, ma.clone()));
        Guesses::by_names(role(UNIT).into_iter().chain(ma).chain(named.clone()).collect())
    } else {
        Guesses { cells: role(IGNORE), unsure: counter.map_or(EnumSet::empty(), |own| own.unsure) }
    }
}

fn guesses(drafts: &[Draft], readings: &[Option<Reading>]) -> Vec<Guesses> {
    let mut all: Vec<Guesses> = Vec::new();
    for (draft, seen) in drafts.iter().zip(readings) {
        let guesses = match draft.sort {
            Sort::Counter => Guesses::weighed(draft.named.clone(), seen.as_ref()),
            Sort::Level(counter) => level_guesses(&draft.named, seen.as_ref(), counter.map(|counter| &all[counter])),
            Sort::Shared if is_marker(&draft.named) => Guesses::by_names(draft.named.clone()),
            Sort::Shared => {
                Guesses { cells: [(Column::Role, IGNORE.to_owned())].into(), unsure: EnumSet::only(Column::Role) }
            }
        };
        // An HQ's recovery value is printed on its non-op side, whose row is only a marker's.
        if let (Sort::Level(Some(counter)), Some(seen)) = (draft.sort, seen)
            && let Some(recovery) = seen.recovery
        {
            all[counter].cells.entry(Column::Recovery).or_insert_with(|| format!("{recovery}?"));
            all[counter].unsure.set(Column::Recovery, !seen.unsure.is_empty());
        }

        all.push(guesses);
    }
    all
}

/// The guesses for a row that holds only older guesses. One that is not ezoc's may be the player's, and stays.
fn renewed(old: &Cells, named: &Cells, mut guesses: Guesses) -> Guesses {
    for (&column, text) in old.range(Column::Role..Column::Unsure).filter(|(_, text)| !text.is_empty()) {
        if named.get(&column) == Some(text) {
            guesses.cells.entry(column).or_default();
        } else if guesses.cells.insert(column, text.clone()).as_ref() != Some(text) {
            guesses.unsure.set(column, true);
        }
    }
    guesses
}

impl Module {
    /// The rows to add, and how many more are left for another go.
    fn drafts(
        &self,
        sheet: &CounterSheet,
        in_play: &[Arc<Look>],
        wanted: Wanted,
        untouched: &HashMap<Key, usize>,
    ) -> (Vec<Draft>, usize) {
        let palette = self.palette();
        let in_play = || in_play.iter().map(|look| &**look);
        let mut drafter = Drafter {
            roster: Roster::new(self, sheet),
            palette,
            bearers: Bearers::of(palette.counters.iter().map(|(look, _)| look).chain(in_play())),
            untouched,
            drafts: Vec::new(),
            places: HashMap::new(),
        };
        let played = HashSet::<_>::from_iter(in_play().map(|look| key(&heading(look, None))));
        for (look, hints) in &palette.counters {
            if matches!(wanted, Wanted::All) || played.contains(&key(&heading(look, None))) {
                drafter.add_counter(look, hints);
            }
        }
        for look in in_play() {
            drafter.add_counter(look, &[]);
        }
        let mut drafts = drafter.drafts;
        // A counter's sides are read with it, and old rows all at once.
        let cut = match wanted {
            Wanted::InPlay { most } if untouched.is_empty() => {
                (most..drafts.len()).find(|&at| drafts[at].sort == Sort::Counter)
            }
            _ => None,
        };
        let left = drafts.split_off(cut.unwrap_or(drafts.len())).len();
        (drafts, left)
    }

    /// Adds a row for each counter and each side of one that has none yet, with what its picture and names say.
    pub(super) fn add_rows(
        &mut self,
        sheet: &mut CounterSheet,
        in_play: &[Arc<Look>],
        wanted: Wanted,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Rows {
        let referee = self.referee.clone();
        let say = |column: Column| referee.spelling(Column::NOUN, column.name());
        let old = Vec::from_iter(sheet.rows());
        let mut untouched = HashMap::new();
        // Such a sheet was made before pictures could be read. Its guesses are not to be accepted unseen.
        if sheet.add_column(Column::Unsure, say(Column::Unsure)) {
            for (row, cells) in old.iter().enumerate() {
                let unsure = Facts::read(cells, |_, _| ()).guessed;
                sheet.set(row, &Guesses { cells: cells.clone(), unsure }.into_cells(say));
                if cells.range(Column::Role..).all(|(_, text)| text.is_empty() || text.ends_with('?')) {
                    untouched.insert(without_id(&key(cells)), row);
                }
            }
        }
        let (mut drafts, left) = self.drafts(sheet, in_play, wanted, &untouched);
        let is_cut_short = drafts.len() > MAX_ROWS;
        drafts.truncate(MAX_ROWS);
        let sights = self.look_at(&Vec::from_iter(drafts.iter().map(|draft| &draft.look)), progress);
        let mut rows = Vec::from_iter(drafts.iter().zip(guesses(&drafts, &sights.readings)));
        rows.sort_by_key(|(draft, _)| draft.sort == Sort::Shared);
        let mut added = 0;
        for (draft, guesses) in rows {
            if let Some(&row) = untouched.get(&without_id(&key(&draft.heading))) {
                sheet.set(row, &renewed(&old[row], &draft.named, guesses).into_cells(say));
                continue;
            }
            if !draft.heading[&Column::PaletteId].is_empty() {
                sheet.add_column(Column::PaletteId, say(Column::PaletteId));
            }
            sheet.set(usize::MAX, &draft.heading.clone().into_iter().chain(guesses.into_cells(say)).collect());
            added += 1;
        }
        Rows { added, left, is_cut_short, unread: sights.unread }
    }
}

/// Each look that a save or a log shows openly.
pub(super) fn in_play(log: &Log) -> Vec<Arc<Look>> {
    let changes = [&log.start].into_iter().chain(&log.steps).flat_map(|step| &step.changes);
    let mut seen = HashSet::new();
    let looks = changes.filter_map(|change| change.look());
    looks.filter(|look| !look.masked && seen.insert(Arc::as_ptr(look))).cloned().collect()
}
