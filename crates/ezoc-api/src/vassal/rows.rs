//! Gives each counter, and each side of one, its row in the spreadsheet.

use std::collections::{BTreeSet, HashMap};

use enumset::EnumSet;
use ezoc_core::{Named, Toggle};
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, key};
use ezoc_scan::counter::{Reading, Role};
use ezoc_vassal::{Layer, Look};

use super::evidence::Guesses;
use super::roster::{ANY, Roster, has_row, heading};
use super::{Module, guess};

const MAX_ROWS: usize = 50_000;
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
    /// Pieces with other labels have the same name and picture, and so this same row.
    varies: bool,
}

pub(super) struct Rows {
    pub added: usize,
    /// The sheet was made before its pictures could be read, and now has their readings.
    pub upgraded: bool,
    pub unread: BTreeSet<String>,
}

/// Each layer and level that needs a row.
fn levels(look: &Look) -> impl Iterator<Item = (usize, &Layer, usize)> {
    let layers = look.layers.iter().enumerate();
    let all = layers.flat_map(|(at, layer)| (0..layer.levels.len()).map(move |level| (at, layer, level)));
    all.filter(|&(_, layer, level)| has_row(look, layer, level))
}

/// The first counter to bear each level, by its face and picture; `None` if several do.
struct Bearers(HashMap<Vec<String>, Option<[String; 3]>>);

impl Bearers {
    fn of(counters: &[(Look, Vec<String>)]) -> Self {
        let mut bearers = HashMap::new();
        for (look, _) in counters {
            let own = key(&heading(look, None));
            for (_, layer, level) in levels(look) {
                let face = key(&heading(look, Some((layer, level))))[1..].to_vec();
                bearers.entry(face).or_insert_with(|| Some(own.clone())).take_if(|first| *first != own);
            }
        }
        Self(bearers)
    }

    fn is_shared(&self, look: &Look, layer: &Layer, level: usize) -> bool {
        let (_, is_side) = guess::layer(&layer.name, &layer.levels[level]);
        !is_side && self.0.get(&key(&heading(look, Some((layer, level))))[1..]).is_some_and(Option::is_none)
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

/// The rows whose headings are wanted, each once.
fn drafts(counters: &[(Look, Vec<String>)], is_wanted: impl Fn(&Cells) -> bool) -> Vec<Draft> {
    let bearers = Bearers::of(counters);
    let mut drafts: Vec<Draft> = Vec::new();
    let mut places = HashMap::new();
    let mut add = |draft: Draft| {
        if let Some(&first) = places.get(&key(&draft.heading)) {
            let first_draft: &mut Draft = &mut drafts[first];
            first_draft.varies |=
                draft.sort != Sort::Shared && figures_on(&first_draft.look) != figures_on(&draft.look);
            return Some(first);
        }
        (drafts.len() < MAX_ROWS && is_wanted(&draft.heading)).then(|| {
            places.insert(key(&draft.heading), drafts.len());
            drafts.push(draft);
            drafts.len() - 1
        })
    };
    for (look, hints) in counters {
        let rested = bearers.at_rest(look);
        let named = guess::counter(look, hints);
        let own = add(Draft {
            heading: heading(look, None),
            named,
            sort: Sort::Counter,
            look: rested.clone(),
            varies: false,
        });
        for (at, layer, level) in levels(look) {
            let (named, _) = guess::layer(&layer.name, &layer.levels[level]);
            let mut draft = Draft {
                heading: heading(look, Some((layer, level))),
                named,
                sort: Sort::Level(own),
                look: rested.clone(),
                varies: false,
            };
            draft.look.layers[at].shown = Some(level);
            if bearers.is_shared(look, layer, level) {
                draft.heading.insert(Column::Name, ANY.to_owned());
                draft.sort = Sort::Shared;
                draft.look = Look::default();
            }
            add(draft);
        }
    }
    drafts
}

/// The labels of a piece that could be its values.
fn figures_on(look: &Look) -> Vec<&str> {
    let texts = look.labels.iter().map(|label| label.text.as_str());
    texts.filter(|text| text.contains(|sign: char| sign.is_ascii_digit())).collect()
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
        let mut guesses = match draft.sort {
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
        if draft.varies && guesses.cells.contains_key(&Column::Ma) {
            guesses.unsure.extend([Column::Attack, Column::Defense, Column::Ma]);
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
    /// Adds a row for each counter and each side of one that has none yet, with what its picture and names say.
    pub(super) fn add_rows(
        &mut self,
        sheet: &mut CounterSheet,
        counters: &[(Look, Vec<String>)],
        progress: &mut dyn FnMut(usize, usize),
    ) -> Rows {
        let referee = self.referee.clone();
        let say = |column: Column| referee.spelling(Column::NOUN, column.name());
        let upgraded = sheet.add_column(Column::Unsure, say(Column::Unsure));
        let is_untouched =
            |cells: &Cells| cells.range(Column::Role..).all(|(_, text)| text.is_empty() || text.ends_with('?'));
        let old = Vec::from_iter(sheet.rows());
        let untouched = old.iter().enumerate().filter(|(_, cells)| upgraded && is_untouched(cells));
        let untouched: HashMap<_, _> = untouched.map(|(row, cells)| (key(cells), row)).collect();
        // The guesses in the other old rows are from names alone, and are not to be accepted unseen.
        for (row, cells) in old.iter().enumerate().filter(|_| upgraded) {
            let unsure = Facts::read(cells, |_, _| ()).guessed;
            sheet.set(row, &Guesses { cells: cells.clone(), unsure }.into_cells(say));
        }
        let roster = Roster::new(sheet);
        let drafts =
            drafts(counters, |heading| roster.find(heading).is_none() || untouched.contains_key(&key(heading)));
        let sights = self.look_at(&Vec::from_iter(drafts.iter().map(|draft| &draft.look)), progress);
        let mut rows = Vec::from_iter(drafts.iter().zip(guesses(&drafts, &sights.readings)));
        rows.sort_by_key(|(draft, _)| draft.sort == Sort::Shared);
        let mut added = 0;
        for (draft, guesses) in rows {
            if let Some(&row) = untouched.get(&key(&draft.heading)) {
                sheet.set(row, &renewed(&old[row], &draft.named, guesses).into_cells(say));
            } else {
                sheet.set(usize::MAX, &draft.heading.clone().into_iter().chain(guesses.into_cells(say)).collect());
                added += 1;
            }
        }
        Rows { added, upgraded, unread: sights.unread }
    }
}
