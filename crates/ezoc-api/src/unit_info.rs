//! A counter, as replies show it.

use ezoc_core::{Position, Unit, UnitId, Values};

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
        }
    }

    pub(crate) fn on(position: &Position, id: UnitId) -> Self {
        let unit = position.unit(id);
        Self::new(unit, unit.hex.map(|hex| position.map().label(hex)))
    }
}

impl Board {
    /// One unit, by its id.
    pub fn unit_info(&self, id: &str) -> Result<UnitInfo, Error> {
        Ok(UnitInfo::on(self.position(), self.unit(id)?))
    }

    /// Every unit, on the map or off it.
    pub fn units(&self) -> Vec<UnitInfo> {
        self.position().units().map(|(id, _)| UnitInfo::on(self.position(), id)).collect()
    }
}
