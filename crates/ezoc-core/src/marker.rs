//! The markers that lie on the map. Those on a unit are its `Status`.

use crate::{Link, Side, named};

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
        RailCut = "rail-cut" | "voie-coupee",
        FortifiedBelt = "fortified-belt" | "ceinture-fortifiee",
        Citadel = "citadel" | "citadelle",
        /// A major city that is a source while the Soviet holds it:
        CitySource = "city-source" | "ville-source",
        /// Such a city, if the Axis was the last to pass through it:
        CapturedCity = "captured-city" | "ville-prise",
        AxisAttackSupply = "axis-attack-supply" | "ravitaillement-d-attaque-axe",
        SovietAttackSupply = "soviet-attack-supply" | "ravitaillement-d-attaque-sovietique",
    }
}

impl Mark {
    /// The side that it belongs to, if each has its own.
    pub const fn side(self) -> Option<Side> {
        match self {
            Self::Defender
            | Self::ConvertedRail
            | Self::Unknown
            | Self::RailCut
            | Self::FortifiedBelt
            | Self::Citadel
            | Self::CitySource
            | Self::CapturedCity => None,
            Self::AxisStrongpoint | Self::AxisSource | Self::AxisAttackSupply => Some(Side::Axis),
            Self::SovietStrongpoint | Self::SovietSource | Self::SovietAttackSupply => Some(Side::Soviet),
        }
    }

    /// The side whose fortification it is, if it is one.
    pub const fn fortifies(self) -> Option<Side> {
        match self {
            Self::AxisStrongpoint => Some(Side::Axis),
            Self::SovietStrongpoint | Self::FortifiedBelt | Self::Citadel => Some(Side::Soviet),
            _ => None,
        }
    }

    /// Where that side has spent a point of attack supply this turn.
    pub const fn attack_supply(side: Side) -> Self {
        match side {
            Side::Axis => Self::AxisAttackSupply,
            Side::Soviet => Self::SovietAttackSupply,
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
        BlownRoad = "blown-road-bridge" | "pont-routier-detruit",
        BlownRail = "blown-rail-bridge" | "pont-ferroviaire-detruit",
        /// The Axis's, in place of a blown railway bridge:
        Ferry = "ferry" | "bac",
    }
}

impl Bridge {
    /// Whether it takes a link away from its hexside.
    pub fn removes(self, link: Link) -> bool {
        match self {
            Self::Blown => true,
            Self::BlownRoad => link != Link::Rail,
            Self::BlownRail => link == Link::Rail,
            Self::AxisPontoon | Self::SovietPontoon | Self::Ferry => false,
        }
    }

    /// The side that it serves; `None` for one that is blown.
    pub const fn side(self) -> Option<Side> {
        match self {
            Self::Blown | Self::BlownRoad | Self::BlownRail => None,
            Self::AxisPontoon | Self::Ferry => Some(Side::Axis),
            Self::SovietPontoon => Some(Side::Soviet),
        }
    }

    /// That side's pontoon.
    pub const fn pontoon(side: Side) -> Self {
        match side {
            Side::Axis => Self::AxisPontoon,
            Side::Soviet => Self::SovietPontoon,
        }
    }
}
