//! The markers that lie on the map. Those on a unit are its `Status`.

use crate::{Side, named};

named! {
    /// A marker on a hex.
    pub enum Mark: "mark" {
        Defender = "defender" | "defenseur",
        ConvertedRail = "converted-rail" | "rail-converti" | "voie-convertie",
        AxisStrongpoint = "axis-strongpoint" | "point-fort-axe",
        SovietStrongpoint = "soviet-strongpoint" | "point-fort-sovietique",
        AxisSource = "axis-source" | "source-axe",
        SovietSource = "soviet-source" | "source-sovietique",
        /// A piece that nobody has explained. It has no effect, but answers that come near it say so:
        Unknown = "unknown-piece" | "pion-inconnu",
    }
}

impl Mark {
    /// The side that it belongs to, if each has its own.
    pub const fn side(self) -> Option<Side> {
        match self {
            Self::Defender | Self::ConvertedRail | Self::Unknown => None,
            Self::AxisStrongpoint | Self::AxisSource => Some(Side::Axis),
            Self::SovietStrongpoint | Self::SovietSource => Some(Side::Soviet),
        }
    }

    /// That side's strongpoint.
    pub const fn strongpoint(side: Side) -> Self {
        match side {
            Side::Axis => Self::AxisStrongpoint,
            Side::Soviet => Self::SovietStrongpoint,
        }
    }

    /// That side's supply source.
    pub const fn source(side: Side) -> Self {
        match side {
            Side::Axis => Self::AxisSource,
            Side::Soviet => Self::SovietSource,
        }
    }
}

named! {
    /// A marker on a hexside.
    pub enum Bridge: "bridge" {
        Blown = "blown-bridge" | "pont-detruit",
        AxisPontoon = "axis-pontoon" | "ponton-axe",
        SovietPontoon = "soviet-pontoon" | "ponton-sovietique",
    }
}

impl Bridge {
    /// That side's pontoon.
    pub const fn pontoon(side: Side) -> Self {
        match side {
            Side::Axis => Self::AxisPontoon,
            Side::Soviet => Self::SovietPontoon,
        }
    }
}
