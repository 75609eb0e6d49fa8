//! What each piece stands for: by the player's spreadsheet, or failing that by a guess.

use std::collections::{BTreeMap, HashMap};

use ezoc_core::{Named, Set, Unit, Values};
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts, Part, Role, key};
use ezoc_vassal::{Layer, Look};

use super::{guess, name_of, tidy};
use crate::{Class, Status};

/// The name in a row that holds for a layer on whichever counter has it.
pub(super) const ANY: &str = "*";

/// A piece as the rules see it.
#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub name: String,
    /// Off the map, and with no id.
    pub unit: Option<Unit>,
    /// The markers that it is or bears, each with whether that is a guess.
    pub markers: Vec<(Role, bool)>,
    pub guessed: Set<Column>,
    pub missing: Set<Column>,
    /// Nobody has said what it is, or whose.
    pub unknown: bool,
}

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
        let mut reading = Reading { name: name_of(look), unknown: look.masked, ..Reading::default() };
        if look.masked {
            return reading;
        }
        let facts = |level, guess: &dyn Fn() -> Cells| {
            self.find(&heading(look, level)).cloned().unwrap_or_else(|| Facts::read(&guess(), |_, _| ()))
        };
        let mut own = facts(None, &|| guess::counter(look, &[]));
        for (layer, level) in look
            .layers
            .iter()
            .filter_map(|layer| Some((layer, layer.shown?)))
            .filter(|&(layer, level)| has_row(look, layer, level))
        {
            let side = facts(Some((layer, level)), &|| guess::layer(&layer.name, &layer.levels[level]).0);
            match side.role {
                Some(Role::Is(Part::Ignore)) | None => {}
                _ if own.role == Some(Role::Is(Part::Ignore)) && !own.guessed.has(Column::Role) => {}
                Some(Role::Is(Part::Unit))
                    if own.role.is_none_or(|role| role == Role::Is(Part::Unit)) || !side.guessed.has(Column::Role) =>
                {
                    turn_over(&mut own, side)
                }
                Some(Role::Is(Part::Unit)) => {}
                // The back of a marker is another marker.
                Some(role) if own.role.is_some_and(|role| role != Role::Is(Part::Unit)) => {
                    own = Facts { role: Some(role), ..side }
                }
                Some(role) => reading.markers.push((role, side.guessed.has(Column::Role))),
            }
        }
        match (own.role, own.side) {
            (Some(Role::Is(Part::Ignore)), _) => {
                reading.guessed.set(Column::Role, own.guessed.has(Column::Role));
                reading.unknown = own.unsure.has(Column::Role) && reading.markers.is_empty();
            }
            (Some(Role::Is(Part::Unit)), Some(side)) => {
                let figure = |column: Column| own.figures.get(&column).copied();
                let [attack, defense, ma] =
                    [Column::Attack, Column::Defense, Column::Ma].map(|column| figure(column).unwrap_or(0));
                let blank = Unit::new("", side, own.class.unwrap_or(Class::Foot), ma);
                let wanted = [Column::Attack, Column::Ma].into_iter().chain(
                    [Column::Command, Column::Recovery].into_iter().filter(|_| own.traits.has(crate::Trait::Hq)),
                );
                reading.missing = wanted
                    .filter(|&column| figure(column).is_none())
                    .chain(own.class.is_none().then_some(Column::Class))
                    .collect();
                reading.guessed = own.guessed;
                // An empty list of traits is the player's word only once they have settled the class.
                reading.guessed.set(
                    Column::Traits,
                    own.guessed.has(Column::Traits) || own.guessed.has(Column::Class) || own.class.is_none(),
                );
                reading.unit = Some(Unit {
                    name: Some(reading.name.chars().take(120).collect()),
                    traits: own.traits,
                    full: Values { attack, defense, ma, stacking: figure(Column::Stacking).unwrap_or(1) },
                    command: figure(Column::Command).unwrap_or(blank.command),
                    recovery: figure(Column::Recovery).unwrap_or(blank.recovery),
                    guessed: !reading.guessed.is_empty() || reading.missing.has(Column::Ma),
                    ..blank
                });
            }
            (Some(Role::Is(Part::Unit)) | None, _) => {
                reading.unknown = reading.markers.is_empty() || own.role.is_some()
            }
            (Some(role), _) => reading.markers.push((role, own.guessed.has(Column::Role))),
        }
        reading
    }
}

/// Shows another side of a counter. What that leaves blank is as on the first, though its MA is then a guess.
fn turn_over(own: &mut Facts, side: Facts) {
    let given = |column: Column| match column {
        Column::Role => own.role.is_none() || !side.guessed.has(Column::Role),
        Column::Side => side.side.is_some(),
        Column::Class => side.class.is_some(),
        Column::Traits => !side.traits.is_empty(),
        _ => side.figures.contains_key(&column),
    };
    let unsure = |column: Column| {
        if given(column) {
            side.guessed.has(column)
        } else {
            own.guessed.has(column) || matches!(column, Column::Ma | Column::Attack | Column::Defense)
        }
    };
    *own = Facts {
        guessed: Column::ALL.iter().copied().filter(|&column| unsure(column)).collect(),
        unsure: Set::EMPTY,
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

impl Reading {
    pub fn statuses(&self) -> impl Iterator<Item = (Status, bool)> {
        self.markers
            .iter()
            .filter_map(|&(role, guessed)| if let Role::Status(status) = role { Some((status, guessed)) } else { None })
    }

    /// Whether a value is a guess, or not given at all.
    pub fn doubts(&self, column: Column) -> bool {
        self.guessed.has(column) || self.missing.has(column)
    }
}
