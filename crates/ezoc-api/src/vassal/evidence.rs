//! Weighs what a counter's picture shows against what its names and properties say.

use enumset::EnumSet;
use ezoc_core::{Named, Toggle};
use ezoc_files::spreadsheet::counters::{Cells, Column, Facts, Part, Role};
use ezoc_scan::counter::{self, Reading};

use super::guess::marked;
use crate::Trait;

const PRINTED: [Column; 3] = [Column::Attack, Column::Defense, Column::Ma];

/// A row's guesses, and which of them the player should look at.
#[derive(Clone, Debug, Default)]
pub(super) struct Guesses {
    /// Each ends in `?`.
    pub cells: Cells,
    pub unsure: EnumSet<Column>,
}

fn figures(seen: &Reading) -> [(Column, Option<u16>); 6] {
    [
        (Column::Attack, seen.attack),
        (Column::Defense, seen.defense),
        (Column::Ma, seen.ma),
        (Column::Stacking, seen.stacking),
        (Column::Command, seen.command),
        (Column::Recovery, seen.recovery),
    ]
}

impl Guesses {
    /// From names alone. They tell a marker well enough, but never all that a unit is.
    pub fn by_names(cells: Cells) -> Self {
        let unsure = match Facts::read(&cells, |_, _| ()).role {
            Some(Role::Is(Part::Unit)) => [Column::Role, Column::Class, Column::Ma].into_iter().collect(),
            Some(_) => EnumSet::empty(),
            None => EnumSet::only(Column::Role),
        };
        Self { cells, unsure }
    }

    pub fn weighed(named: Cells, seen: Option<&Reading>) -> Self {
        let facts = Facts::read(&named, |_, _| ());
        let ignored = || marked([(Column::Role, Part::Ignore.name().to_owned())].into());
        match seen {
            Some(seen) if seen.role == counter::Role::Unit => Self::unit(&facts, seen),
            Some(seen) if seen.role == counter::Role::Aircraft && seen.unsure.is_empty() => {
                let has_values = facts.figures.contains_key(&Column::Ma);
                Self {
                    cells: ignored(),
                    unsure: if has_values { EnumSet::only(Column::Role) } else { EnumSet::empty() },
                }
            }
            // It may be a marker that bears on movement.
            Some(_) if facts.role.is_none() => Self { cells: ignored(), unsure: EnumSet::only(Column::Role) },
            _ => Self::by_names(named),
        }
    }

    /// Where the two agree, the picture's doubt is lifted. Where they differ, the player is asked.
    fn settle<T: PartialEq + ToString>(&mut self, column: Column, seen: Option<T>, named: Option<T>) {
        let doubted = self.unsure.contains(column);
        if named.is_some() && (seen.is_some() || doubted) {
            self.unsure.set(column, seen != named);
        }
        let value = if doubted { named.or(seen) } else { seen.or(named) };
        self.cells.extend(value.map(|value| (column, format!("{}?", value.to_string()))));
    }

    fn unit(named: &Facts, seen: &Reading) -> Self {
        let mut traits = seen.traits;
        traits.set(Trait::Ski, named.traits.contains(Trait::Ski));
        let cells = [
            (Column::Role, Part::Unit.name().to_owned()),
            (Column::Class, seen.class.map(|class| class.to_string()).unwrap_or_default()),
            (Column::Traits, Vec::from_iter(traits.iter().map(Named::name)).join(" ")),
        ];
        let mut guesses = Self { cells: marked(cells.into()), unsure: seen.unsure.iter().map(Column::from).collect() };
        guesses.settle(Column::Side, seen.side, named.side);
        // Figures in a name that match nothing printed are a designation or a serial number.
        let differs = |(column, own): (Column, Option<u16>)| {
            !seen.unsure.iter().any(|field| Column::from(field) == column)
                && named.figures.get(&column).is_some_and(|&figure| Some(figure) != own)
        };
        let unrelated = figures(seen).into_iter().take(PRINTED.len()).all(differs);
        for (column, figure) in figures(seen) {
            let by_name = named.figures.get(&column).filter(|_| !(unrelated && PRINTED.contains(&column)));
            guesses.settle(column, figure, by_name.copied());
        }
        guesses
            .unsure
            .set(Column::Side, guesses.unsure.contains(Column::Side) || !guesses.cells.contains_key(&Column::Side));
        guesses.unsure.set(Column::Ma, guesses.unsure.contains(Column::Ma) || !guesses.cells.contains_key(&Column::Ma));
        guesses
    }

    /// The cells to write. A blank that needs a look holds a lone `?`, and `say` words a column's name.
    pub fn into_cells(self, say: impl Fn(Column) -> String) -> Cells {
        let mut cells = self.cells;
        for column in self.unsure.iter() {
            cells.entry(column).or_insert_with(|| "?".to_owned());
        }
        cells.insert(Column::Unsure, Vec::from_iter(self.unsure.iter().map(|column| say(column) + "?")).join(" "));
        cells
    }
}
