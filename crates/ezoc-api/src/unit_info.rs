//! A counter, as replies show it.

use std::collections::BTreeMap;

use ezoc_core::{Named, Position, Unit, UnitId, Values};
use ezoc_files::{Field, Listed};

use crate::{Board, Class, Error, Side, Status, Trait};

parts! {
    /// A counter, with the figures now face up.
    pub struct UnitInfo {
        /// What commands call it.
        pub id: String,
        /// Its full name.
        pub name: Option<String>,
        /// Whose it is.
        pub side: Side,
        /// The colour of its MA.
        pub class: Class,
        /// Where it is; `None` off the map.
        pub hex: Option<String>,
        /// Its movement allowance.
        pub ma: u16,
        /// Its attack strength.
        pub attack: u16,
        /// Its defense strength.
        pub defense: u16,
        /// Its stacking points.
        pub stacking: u16,
        /// The steps that it has left.
        pub steps: usize,
        /// Its traits.
        pub traits: Vec<Trait>,
        /// Its markers.
        pub status: Vec<Status>,
        /// The division or corps that it is part of.
        pub formation: Option<String>,
    }
}

impl UnitInfo {
    pub(crate) fn new(unit: &Unit, hex: Option<String>) -> Self {
        let Values { attack, defense, ma, stacking } = unit.values();
        Self {
            id: unit.id.clone(),
            name: unit.name.clone(),
            side: unit.side,
            class: unit.class,
            hex,
            ma,
            attack,
            defense,
            stacking,
            steps: unit.steps_left(),
            traits: unit.traits.iter().collect(),
            status: unit.status.iter().collect(),
            formation: unit.formation.clone(),
        }
    }

    pub(crate) fn on(position: &Position, id: UnitId) -> Self {
        let unit = position.unit(id);
        Self::new(unit, unit.hex.map(|hex| position.map().label(hex)))
    }
}

/// A counter's keys, but for those that have their defaults. Its hex is left as `-`.
pub(crate) fn keys_of(unit: &Unit) -> BTreeMap<String, String> {
    let fields = Listed::off_map(unit.clone()).fields();
    fields.into_iter().map(|(field, text)| (field.name().to_owned(), text)).collect()
}

impl Board {
    /// One unit, by its id.
    pub fn unit_info(&self, id: &str) -> Result<UnitInfo, Error> {
        Ok(UnitInfo::on(self.position(), self.unit(id)?))
    }

    /// Every unit as a scenario's keys, which give every face.
    pub(crate) fn unit_list(&self) -> Vec<BTreeMap<String, String>> {
        let keys = |listed: &Listed| {
            let mut fields = listed.fields();
            // A file leaves an HQ's usual values out, but they are its values all the same.
            if listed.unit.traits.contains(Trait::Hq) {
                fields.push((Field::Command, listed.unit.command.to_string()));
                fields.push((Field::Recovery, listed.unit.recovery.to_string()));
            }
            fields.into_iter().map(|(field, text)| (field.name().to_owned(), text)).collect()
        };
        self.snapshot().listed().iter().map(keys).collect()
    }

    pub(crate) fn unit_keys(&self, id: &str) -> Result<BTreeMap<String, String>, Error> {
        Ok(self.unit_list().swap_remove(self.unit(id)?.index()))
    }

    /// Every unit, on the map or off it.
    pub fn units(&self) -> Vec<UnitInfo> {
        self.position().units().map(|(id, _)| UnitInfo::on(self.position(), id)).collect()
    }
}
