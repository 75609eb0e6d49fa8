//! An action as players give it and as the record keeps it, with ids and labels.

use std::collections::BTreeMap;

use ezoc_core::movement::Kind;
use ezoc_core::rules::Origin;
use ezoc_core::{Status, Weather};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An action. In JSON, `do` names it and its fields stand beside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Order {
    /// A move or one leg of it. A path of one distant hex is a destination, to which the way is found.
    Move {
        units: Vec<String>,
        path: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        kind: Option<Kind>,
        /// The player's own die for an overrun.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        die: Option<u8>,
        /// An overrun's result from the player's own card, such as `S0/1`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        result: Option<String>,
        /// The units that take an overrun's losses first.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        losses: Vec<String>,
        /// An overrun goes no further than to turn its untried defenders up, unless that makes it fail.
        #[serde(default, rename = "turn-up", skip_serializing_if = "std::ops::Not::not")]
        turn_up: bool,
    },
    /// After an overrun or in combat. With no units, all that must retreat. A path of one distant hex is a destination.
    Retreat {
        #[serde(default)]
        units: Vec<String>,
        path: Vec<String>,
    },
    Advance {
        units: Vec<String>,
        path: Vec<String>,
    },
    /// With no `steps`, the units are eliminated.
    Lose {
        units: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        steps: Option<u8>,
    },
    Activate {
        units: Vec<String>,
    },
    /// A marker on hexes or hexsides. `defender` declares an attack.
    Mark {
        marker: String,
        at: Vec<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        remove: bool,
    },
    /// Level 0 removes the marker.
    Interdict {
        hex: String,
        level: u8,
    },
    Status {
        units: Vec<String>,
        status: Status,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        remove: bool,
    },
    /// With no hex, off the map.
    Place {
        units: Vec<String>,
        #[serde(default)]
        hex: Option<String>,
    },
    /// The next turn's weather, or with `now`, this turn's.
    Weather {
        weather: Weather,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        storm: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        now: bool,
    },
    /// Ends the phase.
    Next {},
    /// Takes back the last action that stands.
    Undo {},
    /// Units regain steps, or come back in `hex` with that many. With no `steps`, one.
    Restore {
        units: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        steps: Option<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hex: Option<String>,
    },
    /// A new counter, by the keys of a scenario's unit.
    Join {
        keys: BTreeMap<String, String>,
    },
    /// Corrects what is printed on a counter.
    Counter {
        unit: String,
        keys: BTreeMap<String, String>,
    },
    /// A truck or a dump gives up a point of attack supply.
    Spend {
        unit: String,
    },
    /// Corrects the map. `brush` is a key of the map file, and `over` holds hexes or hexsides.
    Paint {
        brush: String,
        over: Vec<String>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        erase: bool,
    },
    /// Takes the text of a map file in place of the map, every hex of which it must have.
    Map {
        text: String,
    },
    /// Sets figures of the rules, in this order.
    Figures {
        figures: Vec<TypedFigure>,
    },
    /// A roll of ezoc's die or, with `die`, of the player's own.
    Roll {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        die: Option<u8>,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        note: String,
    },
    Note {
        text: String,
    },
}

/// One figure of a rule set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TypedFigure {
    /// With dots between its parts: `terrain.woods.dry`.
    pub key: String,
    pub value: String,
    /// The player's card, by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
}
