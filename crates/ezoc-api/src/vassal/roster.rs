//! What each piece stands for: by the player's spreadsheet, or failing that by a guess.

use std::collections::BTreeMap;
use std::sync::Arc;

use enumset::EnumSet;
use ezoc_audit::{Marker, Reading, ShownMarker};
use ezoc_core::{Field, Named, Toggle, Unit, Values};
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, Part, Role, key};
use ezoc_vassal::{Layer, Look, tidy};

use super::palette::figures_on;
use super::row_index::RowIndex;
use super::{Module, guess};
use crate::{Class, Side, Trait};

/// The name in a row that holds for a layer on whichever counter has it.
pub(super) const ANY: &str = "*";
const UNIT: Role = Role::Is(Part::Unit);
const IGNORED: Role = Role::Is(Part::Ignore);

/// The cells that name a counter's own row, or that of one level of one of its layers.
pub(super) fn heading(look: &Look, level: Option<(&Layer, usize)>) -> Cells {
    let first = look
        .layers
        .first()
        .map(|layer| &layer.levels[0])
        .filter(|_| look.base.name.is_empty() && look.base.image.is_empty());
    let own = first.unwrap_or(&look.base);
    let (face, image) = match level {
        Some((layer, level)) => (format!("{} #{}", layer.name, level + 1), &layer.levels[level].image),
        None => (String::new(), &own.image),
    };
    let columns = [Column::Name, Column::Face, Column::Image, Column::PaletteId];
    columns.into_iter().zip([&own.name, &face, image, &look.palette_id].map(|text| tidy(text))).collect()
}

/// The cells that name the row of a counter whose labels show other figures than they first did.
pub(super) fn label_heading(look: &Look) -> Cells {
    let mut cells = heading(look, None);
    cells.insert(Column::Face, format!("[{}]", figures_on(look)));
    cells
}

/// A level that shows nothing, or only what the counter's own row does, needs no row.
pub(super) fn has_row(look: &Look, layer: &Layer, level: usize) -> bool {
    let face = &layer.levels[level];
    *face != Default::default() && (face.image.is_empty() || tidy(&face.image) != heading(look, None)[&Column::Image])
}

pub(super) struct Roster<'a> {
    module: &'a Module,
    pub index: RowIndex,
}

/// A row that bears on a piece, and the piece as it looks for that row.
pub(super) struct Bearing {
    pub row: usize,
    pub look: Look,
}

/// Each layer's place, and the level that it shows, where that has a row.
fn shown_levels(look: &Look) -> impl Iterator<Item = (usize, &Layer, usize)> {
    let shown = look.layers.iter().enumerate().filter_map(|(at, layer)| Some((at, layer, layer.shown?)));
    shown.filter(|&(_, layer, level)| has_row(look, layer, level))
}

impl<'a> Roster<'a> {
    pub fn new(module: &'a Module, sheet: &CounterSheet) -> Self {
        Self { module, index: RowIndex::new(sheet) }
    }

    /// The row of a counter, or of one of its levels. It may go by a name that a trait has replaced.
    pub fn row(&self, look: &Look, mut heading: Cells) -> Option<usize> {
        self.index.find(&heading).or_else(|| {
            heading.insert(Column::Name, tidy(look.inner_name.as_ref()?));
            self.index.find(&heading)
        })
    }

    /// What the player's row says, or failing that a guess.
    fn facts(&self, look: &Look, heading: Cells, guess: impl FnOnce() -> Cells) -> Facts {
        let row = self.row(look, heading);
        row.map_or_else(|| Facts::read(&guess(), |_, _| ()), |row| self.index.facts[row].clone())
    }

    fn level_facts(&self, look: &Look, layer: &Layer, level: usize) -> Facts {
        self.facts(look, heading(look, Some((layer, level))), || guess::layer(&layer.name, &layer.levels[level]).0)
    }

    /// What a piece's rows say of it, its labels aside.
    fn as_layered(&self, look: &Look, markers: &mut Vec<ShownMarker>) -> Facts {
        let mut own = self.facts(look, heading(look, None), || guess::counter(look, &[]));
        for (_, layer, level) in shown_levels(look) {
            let mut shown = self.level_facts(look, layer, level);
            shown.guessed.set(Column::Role, shown.guessed.contains(Column::Role) || layer.is_guess);
            lay_over(&mut own, shown, markers);
        }
        // Whichever side a layer was last stored with, another may be up.
        for layer in look.layers.iter().filter(|layer| layer.is_guess) {
            let mut levels = (0..layer.levels.len()).filter(|&level| has_row(look, layer, level));
            if levels.any(|level| self.level_facts(look, layer, level).role == Some(UNIT)) {
                own.guessed.extend([Column::Attack, Column::Defense, Column::Ma, Column::Stacking, Column::Class]);
            }
        }
        own
    }

    /// The markers on those levels that may be showing, though another was last stored.
    fn unseen_markers(&self, look: &Look) -> Vec<Marker> {
        let mut markers = Vec::new();
        for layer in look.layers.iter().filter(|layer| layer.is_guess) {
            let others = (0..layer.levels.len()).filter(|&level| layer.shown != Some(level));
            for level in others.filter(|&level| has_row(look, layer, level)) {
                markers.extend(marker(&self.level_facts(look, layer, level)).map(|shown| shown.marker));
            }
        }
        markers
    }

    /// Whether a unit's labels show figures that its rows, which say `own`, were not written for.
    fn is_relabelled(&self, look: &Look, own: &Facts) -> bool {
        let figures = figures_on(look);
        if figures.is_empty() || own.role != Some(UNIT) {
            return false;
        }
        let shown = Facts::read(&guess::label(&figures), |_, _| ()).figures;
        let differs = shown.iter().any(|(column, figure)| own.figures.get(column) != Some(figure));
        let palette = self.module.palette();
        let may_be_anothers = palette.has_other_labels(look) && !self.index.has(&key(&heading(look, None)));
        match palette.original(look).filter(|_| !may_be_anothers).map(figures_on) {
            Some(original) if original == figures => false,
            Some(original) if shown.is_empty() => !original.is_empty(),
            _ => differs,
        }
    }

    pub fn needs_label_row(&self, look: &Look) -> bool {
        self.is_relabelled(look, &self.as_layered(look, &mut Vec::new()))
    }

    /// The rows that say what a piece is, its own first.
    pub fn bearing_on(&self, look: &Look) -> Vec<Bearing> {
        let mut bare = look.clone();
        let mut bearings = Vec::new();
        for (at, layer, level) in shown_levels(look) {
            let Some(row) = self.row(look, heading(look, Some((layer, level)))) else { continue };
            bearings.push(Bearing { row, look: look.clone() });
            if self.index.facts[row].role != Some(IGNORED) {
                bare.layers[at].shown = (at == 0 && look.base.image.is_empty()).then_some(0);
            }
        }
        bearings.extend(self.label_row(look).map(|row| Bearing { row, look: look.clone() }));
        let own = self.row(look, heading(look, None)).filter(|_| !look.masked);
        own.map(|row| Bearing { row, look: bare }).into_iter().chain(bearings).collect()
    }

    fn label_row(&self, look: &Look) -> Option<usize> {
        look.labels.first().and_then(|_| self.row(look, label_heading(look)))
    }

    pub fn read(&self, look: &Arc<Look>) -> Reading {
        let mut reading =
            Reading { name: look.shown_name(), look: look.clone(), unknown: look.masked, ..Reading::default() };
        if look.masked {
            return reading;
        }
        let mut own = self.as_layered(look, &mut reading.markers);
        reading.may_bear = self.unseen_markers(look);
        if self.label_row(look).is_some() || self.is_relabelled(look, &own) {
            let labelled = self.facts(look, label_heading(look), || guess::label(&figures_on(look)));
            lay_over(&mut own, labelled, &mut reading.markers);
        }
        match (own.role, own.side) {
            (Some(IGNORED), _) => {
                reading.guessed.set(Field::Role, own.guessed.contains(Column::Role));
                reading.unknown = own.unsure.contains(Column::Role) && reading.markers.is_empty();
            }
            (Some(UNIT), Some(side)) => read_unit(&mut reading, &own, side),
            (Some(UNIT), None) => reading.unknown = true,
            (None, _) => reading.unknown = reading.markers.is_empty(),
            (Some(_), _) => reading.markers.extend(marker(&own)),
        }
        reading
    }
}

/// Takes in a layer that a piece shows: another side of it, or a marker on it.
fn lay_over(own: &mut Facts, layer: Facts, markers: &mut Vec<ShownMarker>) {
    let is_surely_ignored = own.role == Some(IGNORED) && !own.guessed.contains(Column::Role);
    let may_be_unit = own.role.is_none_or(|role| role == UNIT);
    match layer.role {
        Some(IGNORED) | None => {}
        _ if is_surely_ignored => {}
        Some(UNIT) if may_be_unit || !layer.guessed.contains(Column::Role) => turn_over(own, layer),
        Some(UNIT) => {}
        Some(_) if may_be_unit => markers.extend(marker(&layer)),
        // The back of a marker is another marker.
        Some(_) => *own = layer,
    }
}

fn marker(facts: &Facts) -> Option<ShownMarker> {
    let marker = match facts.role? {
        Role::Is(Part::Unit | Part::Ignore) => return None,
        Role::Is(Part::Pontoon) => Marker::Pontoon,
        Role::Is(Part::Interdiction) => Marker::Interdiction,
        Role::Is(Part::Transport) => Marker::Transport,
        Role::Status(status) => Marker::Unit(status),
        Role::Mark(mark) => Marker::Hex(mark),
    };
    Some(ShownMarker { marker, is_guess: facts.guessed.contains(Column::Role) })
}

fn read_unit(reading: &mut Reading, own: &Facts, side: Side) {
    let figure = |field: Field| own.figures.get(&Column::from(field)).copied();
    let mut needed = vec![Field::Attack, Field::Ma];
    if own.traits.contains(Trait::Hq) {
        needed.extend([Field::Command, Field::Recovery]);
    }
    reading.missing = needed.into_iter().filter(|&value| figure(value).is_none()).collect();
    reading.missing.set(Field::Class, own.class.is_none());
    reading.guessed = Field::ALL.iter().copied().filter(|&value| own.guessed.contains(Column::from(value))).collect();
    // An empty list of traits is the player's word only once they have settled the class.
    if reading.guessed.contains(Field::Class) || own.class.is_none() {
        reading.guessed.insert(Field::Traits);
    }
    let blank = Unit::new("", side, own.class.unwrap_or(Class::Foot), 0);
    reading.unit = Some(Unit {
        name: Some(reading.name.chars().take(120).collect()),
        traits: own.traits,
        full: Values {
            attack: figure(Field::Attack).unwrap_or(0),
            defense: figure(Field::Defense).unwrap_or(0),
            ma: figure(Field::Ma).unwrap_or(0),
            stacking: figure(Field::Stacking).unwrap_or(blank.full.stacking),
        },
        command: figure(Field::Command).unwrap_or(blank.command),
        recovery: figure(Field::Recovery).unwrap_or(blank.recovery),
        guessed: !reading.guessed.is_empty() || reading.missing.contains(Field::Ma),
        ..blank
    });
}

/// Shows another side of a counter. What that leaves blank is as on the first, though its MA is then a guess.
fn turn_over(own: &mut Facts, side: Facts) {
    let given = |column: Column| match column {
        Column::Role => own.role.is_none() || !side.guessed.contains(Column::Role),
        Column::Side => side.side.is_some(),
        Column::Class => side.class.is_some(),
        Column::Traits => !side.traits.is_empty(),
        _ => side.figures.contains_key(&column),
    };
    let unsure = |column: Column| {
        if given(column) {
            side.guessed.contains(column)
        } else {
            own.guessed.contains(column) || matches!(column, Column::Ma | Column::Attack | Column::Defense)
        }
    };
    *own = Facts {
        guessed: Column::ALL.iter().copied().filter(|&column| unsure(column)).collect(),
        unsure: EnumSet::empty(),
        role: side.role,
        side: side.side.or(own.side),
        class: side.class.or(own.class),
        traits: if side.traits.is_empty() { own.traits } else { side.traits },
        figures: own
            .figures
            .iter()
            .chain(&side.figures)
            .map(|(&column, &figure)| (column, figure))
            .collect::<BTreeMap<_, _>>(),
    };
}
