//! Actions, as a program builds them.

use ezoc_core::{Mark, Named};
use ezoc_files::record::{Order, TypedFigure};

use crate::shapes::strings;
use crate::{Kind, Move, Status, Weather};

/// Something that a player does, for [`Game::act`](crate::Game::act).
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub(super) action: Order,
    /// The players' reason for overriding a rule that would refuse the action.
    #[serde(default)]
    pub(super) reason: Option<String>,
}

impl Action {
    pub(super) fn of(action: Order) -> Self {
        Self { action, reason: None }
    }

    /// A move, or its next leg: along a path, or to a destination alone, to which the way is found.
    pub fn travel(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::of(Order::Move {
            units: strings(units),
            path: strings(path),
            kind: None,
            die: None,
            result: None,
            losses: Vec::new(),
            turn_up: false,
        })
    }

    /// The same move along another path, such as its next leg.
    #[must_use]
    pub fn along(mut self, hexes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        if let Order::Move { path, .. } = &mut self.action {
            *path = strings(hexes);
        }
        self
    }

    /// Makes a move use this kind, and no other.
    #[must_use]
    pub fn kind(mut self, wanted: Kind) -> Self {
        if let Order::Move { kind, .. } = &mut self.action {
            *kind = Some(wanted);
        }
        self
    }

    /// Decides an overrun by the player's own die, from 1 to 10.
    #[must_use]
    pub fn die(mut self, rolled: u8) -> Self {
        if let Order::Move { die, .. } = &mut self.action {
            *die = Some(rolled);
        }
        self
    }

    /// Decides an overrun by the player's own card: `S` or `F`, then the steps lost by each side, as in `S0/1`.
    #[must_use]
    pub fn result(mut self, read: impl Into<String>) -> Self {
        if let Order::Move { result, .. } = &mut self.action {
            *result = Some(read.into());
        }
        self
    }

    /// Names the units, of either side, that take an overrun's losses first.
    #[must_use]
    pub fn losses(mut self, units: impl IntoIterator<Item = impl Into<String>>) -> Self {
        if let Order::Move { losses, .. } = &mut self.action {
            *losses = strings(units);
        }
        self
    }

    /// Takes an overrun no further than to turn its untried defenders up, unless the odds are then too low and
    /// it fails. The step into the target is then another leg, whose odds are known.
    #[must_use]
    pub fn turn_up(mut self) -> Self {
        if let Order::Move { turn_up, .. } = &mut self.action {
            *turn_up = true;
        }
        self
    }

    /// Overrides any rule that would refuse the action. The record keeps the reason.
    #[must_use]
    pub fn reason(self, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }

    /// A retreat after an overrun or in combat. With no units, all that must retreat. Its last hex is enough.
    pub fn retreat(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::of(Order::Retreat { units: strings(units), path: strings(path) })
    }

    /// An advance after combat.
    pub fn advance(
        units: impl IntoIterator<Item = impl Into<String>>,
        path: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        Self::of(Order::Advance { units: strings(units), path: strings(path) })
    }

    /// Each unit loses that many steps; with `None`, it is eliminated.
    pub fn lose(units: impl IntoIterator<Item = impl Into<String>>, steps: Option<u8>) -> Self {
        Self::of(Order::Lose { units: strings(units), steps })
    }

    /// Soviet HQs activate these units.
    pub fn activate(units: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of(Order::Activate { units: strings(units) })
    }

    /// Declares attacks on these hexes.
    pub fn attack(hexes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::mark(Mark::Defender.name(), hexes, true)
    }

    /// Puts or removes a marker, such as `converted-rail` on hexes or `blown-bridge` on hexsides.
    pub fn mark(marker: impl Into<String>, at: impl IntoIterator<Item = impl Into<String>>, on: bool) -> Self {
        Self::of(Order::Mark { marker: marker.into(), at: strings(at), remove: !on })
    }

    /// Puts an air interdiction marker in a hex; level 0 removes it.
    pub fn interdict(hex: impl Into<String>, level: u8) -> Self {
        Self::of(Order::Interdict { hex: hex.into(), level })
    }

    /// Puts or removes a marker on units.
    pub fn status(units: impl IntoIterator<Item = impl Into<String>>, status: Status, on: bool) -> Self {
        Self::of(Order::Status { units: strings(units), status, remove: !on })
    }

    /// Puts units in a hex, or off the map. It needs a reason.
    pub fn place(units: impl IntoIterator<Item = impl Into<String>>, hex: Option<&str>) -> Self {
        Self::of(Order::Place { units: strings(units), hex: hex.map(str::to_owned) })
    }

    /// Enters the next turn's weather.
    pub fn weather(weather: Weather, storm: bool) -> Self {
        Self::of(Order::Weather { weather, storm, now: false })
    }

    /// Changes this turn's weather. It needs a reason.
    pub fn weather_now(weather: Weather, storm: bool) -> Self {
        Self::of(Order::Weather { weather, storm, now: true })
    }

    /// Units regain steps or, if they are off the map, come back in `hex` with that many.
    pub fn restore(units: impl IntoIterator<Item = impl Into<String>>, steps: u8, hex: Option<&str>) -> Self {
        Self::of(Order::Restore { units: strings(units), steps: Some(steps), hex: hex.map(str::to_owned) })
    }

    /// Adds a unit, by the keys that a scenario would give it.
    pub fn join(keys: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        Self::of(Order::Join { keys: pairs(keys).collect() })
    }

    /// Corrects what is printed on a counter. An empty text gives a key its default.
    pub fn counter(
        unit: impl Into<String>,
        keys: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        Self::of(Order::Counter { unit: unit.into(), keys: pairs(keys).collect() })
    }

    /// A truck or a dump gives up a point of attack supply.
    pub fn spend(unit: impl Into<String>) -> Self {
        Self::of(Order::Spend { unit: unit.into() })
    }

    /// Corrects the map: puts a feature, such as `woods` or `river`, on hexes or hexsides, or takes it off.
    pub fn paint(feature: impl Into<String>, over: impl IntoIterator<Item = impl Into<String>>, on: bool) -> Self {
        Self::of(Order::Paint { brush: feature.into(), over: strings(over), erase: !on })
    }

    /// Sets figures from the player's card, by their keys: `("terrain.woods.dry", "2")`.
    pub fn figures(figures: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        let figures = pairs(figures).map(|(key, value)| TypedFigure { key, value, origin: None }).collect();
        Self::of(Order::Figures { figures })
    }

    /// Rolls ezoc's die in the record, or enters the player's own. The note may be empty.
    pub fn roll(die: Option<u8>, note: impl Into<String>) -> Self {
        Self::of(Order::Roll { die, note: note.into() })
    }

    /// Writes a note in the record.
    pub fn note(text: impl Into<String>) -> Self {
        Self::of(Order::Note { text: text.into() })
    }

    /// Ends the phase.
    pub fn next() -> Self {
        Self::of(Order::Next {})
    }

    /// Takes back the last action that stands.
    pub fn undo() -> Self {
        Self::of(Order::Undo {})
    }
}

fn pairs(
    items: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
) -> impl Iterator<Item = (String, String)> {
    items.into_iter().map(|(key, value)| (key.into(), value.into()))
}

impl From<Move> for Action {
    fn from(chosen: Move) -> Self {
        let mut action = Self::travel(chosen.units, chosen.path);
        if let Some(kind) = chosen.kind {
            action = action.kind(kind);
        }
        if let Some(die) = chosen.die {
            action = action.die(die);
        }
        action
    }
}
