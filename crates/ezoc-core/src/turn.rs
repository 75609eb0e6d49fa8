//! Sides, phases and weather.

use crate::{Named, Outlook, Tile, named};

named! {
    /// One of the two players.
    pub enum Side: "side" {
        Axis = "axis" | "axe" | "german" | "allemand",
        Soviet = "soviet" | "sovietique" | "sovietiques" | "soviets" | "urss" | "ussr" | "russian" | "russe",
    }
}

impl Side {
    /// Air interdiction is the Axis's, and binds its enemy alone.
    #[doc(hidden)]
    pub const fn suffers_interdiction(self) -> bool {
        matches!(self, Self::Soviet)
    }

    /// The other side.
    #[must_use]
    pub const fn enemy(self) -> Self {
        match self {
            Self::Axis => Self::Soviet,
            Self::Soviet => Self::Axis,
        }
    }
}

named! {
    /// A phase of the turn, in the order of play.
    #[non_exhaustive]
    pub enum Phase: "phase" {
        AxisMovement = "axis-movement" | "mouvement-axe" | "mouvement-de-l-axe" | "axe-mouvement",
        SovietReaction = "soviet-reaction" | "reaction-sovietique" | "sovietique-reaction",
        AxisCombat = "axis-combat" | "combat-axe" | "combat-de-l-axe" | "axe-combat",
        AxisMotorized = "axis-motorized" | "axis-motorised" | "motorise-axe" | "motorisee-axe" | "axe-motorise"
            | "motorisee-de-l-axe" | "mouvement-motorise-axe" | "mouvement-motorise-de-l-axe",
        SovietMotorized = "soviet-motorized" | "soviet-motorised" | "motorise-sovietique" | "motorisee-sovietique"
            | "sovietique-motorise" | "mouvement-motorise-sovietique",
        AxisReaction = "axis-reaction" | "reaction-axe" | "reaction-de-l-axe" | "axe-reaction",
        SovietCombat = "soviet-combat" | "combat-sovietique" | "sovietique-combat",
        SovietMovement = "soviet-movement" | "mouvement-sovietique" | "sovietique-mouvement",
    }
}

named! {
    /// What a phase is for, whichever side it belongs to.
    pub enum Stage: "stage" {
        Movement = "movement" | "mouvement",
        Motorized = "motorized" | "motorise" | "motorisee",
        Reaction = "reaction",
        Combat = "combat",
    }
}

impl Phase {
    #[doc(hidden)]
    pub fn next_in_turn(self) -> Option<Self> {
        Self::ALL.get(self.index() + 1).copied()
    }

    /// Attacks are declared in the phase before the enemy's reaction.
    #[doc(hidden)]
    pub const fn declares_attacks(self) -> bool {
        matches!(self, Self::AxisMovement | Self::SovietMotorized)
    }

    /// The side whose half of the turn it is in.
    #[doc(hidden)]
    pub fn attacker(self) -> Side {
        if self < Self::SovietMotorized { Side::Axis } else { Side::Soviet }
    }

    /// Whether it is one of the two in which a side moves freely.
    #[doc(hidden)]
    pub const fn is_main(self) -> bool {
        matches!(Stage::of(self), Stage::Movement | Stage::Motorized)
    }

    /// The side that acts in this phase.
    pub const fn side(self) -> Side {
        match self {
            Self::AxisMovement | Self::AxisCombat | Self::AxisMotorized | Self::AxisReaction => Side::Axis,
            _ => Side::Soviet,
        }
    }
}

impl Stage {
    /// A side's movement and motorized phases, in the order of play.
    pub fn main_phases(side: Side) -> [Phase; 2] {
        let mut phases = [Self::Movement.phase(side), Self::Motorized.phase(side)];
        phases.sort();
        phases
    }

    pub const fn of(phase: Phase) -> Self {
        match phase {
            Phase::AxisMovement | Phase::SovietMovement => Self::Movement,
            Phase::AxisMotorized | Phase::SovietMotorized => Self::Motorized,
            Phase::AxisReaction | Phase::SovietReaction => Self::Reaction,
            Phase::AxisCombat | Phase::SovietCombat => Self::Combat,
        }
    }

    pub const fn phase(self, side: Side) -> Phase {
        let (axis, soviet) = match self {
            Self::Movement => (Phase::AxisMovement, Phase::SovietMovement),
            Self::Motorized => (Phase::AxisMotorized, Phase::SovietMotorized),
            Self::Reaction => (Phase::AxisReaction, Phase::SovietReaction),
            Self::Combat => (Phase::AxisCombat, Phase::SovietCombat),
        };
        if matches!(side, Side::Axis) { axis } else { soviet }
    }
}

named! {
    /// The weather of a turn, or the ground of a hex.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Weather: "weather" {
        #[default]
        Dry = "dry" | "sec",
        Mud = "mud" | "boue",
        Frost = "frost" | "froid" | "gel",
        Snow = "snow" | "neige",
        Arctic = "arctic" | "arctique" | "artique",
    }
}

/// A turn's weather, with Storm and lingering mud.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TurnWeather {
    pub weather: Weather,
    pub storm: bool,
    pub lingering_mud: bool,
}

impl TurnWeather {
    /// The turn_weather of the next turn, given its weather and its Storm.
    pub fn then(self, Outlook { weather, storm }: Outlook) -> Self {
        Self { weather, storm, lingering_mud: (self.weather, weather) == (Weather::Mud, Weather::Dry) }
    }

    /// Mud lingers only in a Dry turn.
    pub fn mud_lingers(self) -> bool {
        self.lingering_mud && self.weather == Weather::Dry
    }

    /// The ground of a hex, which sets its costs and zones.
    pub fn ground(self, tile: Tile) -> Weather {
        if tile.woods && self.mud_lingers() { Weather::Mud } else { self.weather }
    }
}

/// Some steps of a game that was recorded elsewhere, and their phase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PhaseRun {
    pub steps: std::ops::RangeInclusive<usize>,
    pub phase: Phase,
}
