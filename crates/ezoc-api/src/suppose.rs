//! What if: the same board with some things changed.

use std::collections::BTreeMap;

use ezoc_core::{Change, Clash, Hex, TurnWeather, UnitId};
use ezoc_words::msg;

use crate::lookahead::Lookahead;
use crate::{Board, Error, Phase, Side, Status, Weather};

request! {
    /// What to take as different, for [`Board::suppose`].
    pub struct Suppose {
        /// Another weather.
        pub weather: Option<Weather>,
        /// With or without a Storm.
        pub storm: Option<bool>,
        /// With or without lingering mud.
        pub lingering_mud: Option<bool>,
        /// Another phase.
        pub phase: Option<Phase>,
        /// Another rule set: a built-in one's name, or a path.
        pub rules: Option<String>,
        /// Units taken off the map.
        pub without: Vec<String>,
        /// A side with all its units taken off the map.
        pub without_side: Option<Side>,
        /// Units put in other hexes.
        pub place: BTreeMap<String, String>,
        /// Units put in supply (`true`) or out of it.
        pub supplied: BTreeMap<String, bool>,
    }
}

setters!(Suppose {
    weather: Weather,
    storm: bool,
    lingering_mud: bool,
    phase: Phase,
    rules: String,
    without_side: Side
});

impl Board {
    /// The same board with some things changed. No file is touched.
    ///
    /// ```
    /// use ezoc_api::{Reach, Referee, Suppose, Weather};
    ///
    /// let mut dry = Referee::default().open("demo")?;
    /// let mut muddy = dry.clone().suppose(&Suppose::default().weather(Weather::Mud))?;
    /// let question = Reach::new(["11pz"]);
    /// assert!(muddy.reach(&question)?.hexes.len() < dry.reach(&question)?.hexes.len());
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn suppose(mut self, changes: &Suppose) -> Result<Self, Error> {
        // Moves made to look ahead stay made: what would take them back may no longer fit.
        self.lookahead = Lookahead::default();
        self.weather_supposed |= changes.weather.is_some();
        if let Some(rules) = &changes.rules {
            self.state.position_mut().set_rules(self.referee.rule_set(Some(rules))?);
        }
        if let Some(phase) = changes.phase {
            self.state.suppose_phase(phase);
        }
        let now = self.position().turn_weather();
        self.state.position_mut().set(Change::TurnWeather(TurnWeather {
            weather: changes.weather.unwrap_or(now.weather),
            storm: changes.storm.unwrap_or(now.storm),
            lingering_mud: changes.lingering_mud.unwrap_or(now.lingering_mud),
        }));
        for (id, hex) in self.relocations(changes)? {
            self.relocate(id, hex)?;
        }
        for (unit, supplied) in &changes.supplied {
            let id = self.unit(unit)?;
            self.state.position_mut().set(Change::Status(id, Status::OutOfSupply, !supplied));
        }
        Ok(self)
    }

    /// All are lifted before any is put down, so that two can change places.
    fn relocations(&self, changes: &Suppose) -> Result<Vec<(UnitId, Option<Hex>)>, Error> {
        let mut placed = Vec::new();
        for (unit, hex) in &changes.place {
            placed.push((self.unit(unit)?, Some(self.hex(hex)?)));
        }
        let mut lifted = self.units_named(&changes.without)?;
        if let Some(side) = changes.without_side {
            lifted.extend(self.position().deployed(side).map(|(id, ..)| id));
        }
        lifted.extend(placed.iter().map(|&(id, _)| id));
        Ok(lifted.into_iter().map(|id| (id, None)).chain(placed).collect())
    }

    fn relocate(&mut self, id: UnitId, hex: Option<Hex>) -> Result<(), Error> {
        if let Err(Clash(other)) = self.state.suppose_place(id, hex) {
            let position = self.position();
            let hex = hex.map(|hex| position.map().label(hex)).unwrap_or_default();
            return Err(self.referee.error(msg!(BothSides {
                hex,
                unit: position.name(id),
                other: position.name(other)
            })));
        }
        Ok(())
    }
}
