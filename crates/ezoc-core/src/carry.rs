//! Carries what is on a map over to another grid, or to the same one under other labels.

use std::sync::Arc;

use crate::{Change, Hex, Hexside, Map, Mark, Named, Position, Unit};

impl Map {
    /// A blank map, with all that this one has. `place` gives where each hex goes, if it goes anywhere.
    #[must_use]
    pub fn carried_to(&self, mut blank: Self, place: &dyn Fn(Hex) -> Option<Hex>) -> Self {
        let copies = self.hexes().filter_map(|hex| self.copy_hex(hex).moved(&blank, place));
        let copies = Vec::from_iter(copies);
        blank.paste_hexes(&copies);
        blank.names = self.names.iter().filter_map(|(&hex, name)| Some((place(hex)?, name.clone()))).collect();
        blank.credits.clone_from(&self.credits);
        blank
    }
}

impl Position {
    /// The same units and markers on another map. `place` must not make one hex of two.
    #[must_use]
    pub fn carried_to(&self, map: Arc<Map>, place: &dyn Fn(Hex) -> Option<Hex>) -> Self {
        let mut position = Self::new(self.rules().clone(), map);
        position.set(Change::Phase(self.phase()));
        position.set(Change::TurnWeather(self.turn_weather()));
        for &mark in Mark::ALL {
            for hex in self.marked(mark).filter_map(place) {
                position.set(Change::Mark(hex, mark, true));
            }
        }
        for (side, &bridges) in self.bridges() {
            let (first, second) = side.hexes();
            let Some((first, second)) = place(first).zip(place(second)) else { continue };
            for bridge in bridges {
                position.set(Change::Bridge(Hexside::new(first, second), bridge, true));
            }
        }
        for (&hex, &level) in self.air_markers() {
            if let Some(hex) = place(hex) {
                position.set(Change::Interdiction(hex, level));
            }
        }
        for (id, unit) in self.units() {
            // No two hexes become one, so nobody clashes.
            let _ = position.add(Unit { hex: unit.hex.and_then(place), ..unit.clone() });
            position.set(Change::Began(id, unit.began.and_then(place)));
        }
        position
    }
}
