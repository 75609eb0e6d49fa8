//! What each piece stands for: by the player's spreadsheet, or failing that by a guess.

use std::collections::{BTreeMap, HashMap};

use enumset::EnumSet;
use ezoc_audit::{Marker, Reading, ShownMarker};
use ezoc_core::{Field, Named, Toggle, Unit, Values};
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, Part, Role, key};
use ezoc_vassal::{Layer, Look, tidy};

use super::guess;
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
    [(Column::Name, tidy(&own.name)), (Column::Face, tidy(&face)), (Column::Image, tidy(image))].into()
}

/// A level that shows nothing, or only what the counter's own row does, needs no row.
pub(super) fn has_row(look: &Look, layer: &Layer, level: usize) -> bool {
    let face = &layer.levels[level];
    *face != Default::default() && (face.image.is_empty() || tidy(&face.image) != heading(look, None)[&Column::Image])
}

#[derive(Default)]
pub(super) struct Roster {
    rows: HashMap<[String; 3], Facts>,
    /// For a face and a picture that only one row has, that row: a spreadsheet may have turned its name into a date.
    by_picture: HashMap<[String; 2], Option<[String; 3]>>,
}

impl Roster {
    pub fn new(sheet: &CounterSheet) -> Self {
        let mut roster = Self::default();
        for cells in sheet.rows() {
            let own @ [name, face, image] = &key(&cells);
            let spoilt =
                name.contains(|c: char| c.is_ascii_digit()) && name.chars().filter(|c| c.is_alphabetic()).count() <= 4;
            let alone = roster.by_picture.entry([face.clone(), image.clone()]).and_modify(|other| *other = None);
            alone.or_insert((spoilt && !image.is_empty()).then(|| own.clone()));
            roster.rows.insert(own.clone(), Facts::read(&cells, |_, _| ()));
        }
        roster
    }

    pub fn find(&self, heading: &Cells) -> Option<&Facts> {
        let own @ [_, face, image] = &key(heading);
        let by_picture = || self.rows.get(self.by_picture.get(&[face.clone(), image.clone()])?.as_ref()?);
        self.rows.get(own).or_else(|| self.rows.get(&[ANY.to_owned(), face.clone(), image.clone()])).or_else(by_picture)
    }

    pub fn read(&self, look: &Look) -> Reading {
        let mut reading = Reading { name: look.shown_name(), unknown: look.masked, ..Reading::default() };
        if look.masked {
            return reading;
        }
        let mut own = self.facts(&heading(look, None), || guess::counter(look, &[]));
        for layer in &look.layers {
            let Some(level) = layer.shown.filter(|&level| has_row(look, layer, level)) else { continue };
            let shown =
                self.facts(&heading(look, Some((layer, level))), || guess::layer(&layer.name, &layer.levels[level]).0);
            lay_over(&mut own, shown, &mut reading.markers);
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

    /// What the player's row says, or failing that a guess.
    fn facts(&self, heading: &Cells, guess: impl FnOnce() -> Cells) -> Facts {
        self.find(heading).cloned().unwrap_or_else(|| Facts::read(&guess(), |_, _| ()))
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
