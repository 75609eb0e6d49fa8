//! An action as players give it and as the record keeps it, with ids and labels.

use ezoc_core::movement::Kind;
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
    },
    /// After an overrun or in combat. With no units, all that must retreat.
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
}
