//! The kinds of move.

use crate::{Class, Phase, Stage, named};

named! {
    /// A kind of move: a row of the chart.
    #[non_exhaustive]
    pub enum Kind: "kind" {
        Regular = "regular" | "normal" | "mouvement" | "movement" | "ordinaire",
        Motorized = "motorized" | "motorised" | "motorise" | "motorisee",
        Reaction = "reaction",
        Infiltration = "infiltration",
        OneHex = "one-hex" | "un-hex" | "d-un-hex" | "mouvement-d-un-hex",
        Overrun = "overrun" | "debordement",
        Strategic = "strategic" | "strategique",
        Rail = "rail" | "voie-ferree" | "ferroviaire",
        ArmoredTrain = "armored-train" | "armoured-train" | "train-blinde" | "trains-blindes",
        Flotilla = "flotilla" | "flottille" | "flotille" | "flottilles" | "flotilles",
    }
}

impl Kind {
    /// The row that a phase picks for ground units.
    pub(crate) fn of_stage(stage: Stage) -> Option<Self> {
        match stage {
            Stage::Movement => Some(Self::Regular),
            Stage::Motorized => Some(Self::Motorized),
            Stage::Reaction => Some(Self::Reaction),
            Stage::Combat => None,
        }
    }

    pub(crate) fn belongs_in(self, stage: Stage) -> bool {
        match self {
            Self::Regular | Self::Strategic | Self::Rail => stage == Stage::Movement,
            Self::Motorized => stage == Stage::Motorized,
            Self::Reaction => stage == Stage::Reaction,
            Self::OneHex | Self::Infiltration => stage != Stage::Combat,
            Self::Overrun | Self::ArmoredTrain | Self::Flotilla => matches!(stage, Stage::Movement | Stage::Motorized),
        }
    }

    pub(crate) fn suits(self, class: Class) -> bool {
        match self {
            Self::ArmoredTrain => class.moves_as() == Class::ArmoredTrain,
            Self::Flotilla => class == Class::Flotilla,
            _ => class.is_ground(),
        }
    }

    /// The kind by which a class goes where the phase has no say, as in a retreat.
    pub(crate) fn plain_for(class: Class) -> Self {
        [Self::ArmoredTrain, Self::Flotilla].into_iter().find(|kind| kind.suits(class)).unwrap_or(Self::Regular)
    }

    /// Whether the move may neither start nor go where the air is interdicted.
    pub(crate) fn is_barred_by_interdiction(self, phase: Phase) -> bool {
        self == Self::Strategic || Stage::of(phase) == Stage::Reaction
    }

    /// Whether the move is a single step that takes the whole allowance.
    pub const fn is_one_step(self) -> bool {
        matches!(self, Self::OneHex | Self::Infiltration)
    }

    /// What follows a cost on a map, to tell this kind from the phase's own.
    #[doc(hidden)]
    pub const fn letter(self) -> &'static str {
        match self {
            Self::OneHex => "h",
            Self::Infiltration => "i",
            Self::Overrun => "!",
            Self::Strategic => "s",
            Self::Rail => "r",
            _ => "",
        }
    }

    #[doc(hidden)]
    /// The kinds that a class might use in a phase, plainest first: the order in which a way is chosen.
    pub fn candidates(class: Class, phase: Phase) -> Vec<Self> {
        let stage = Stage::of(phase);
        let plain = match class.moves_as() {
            Class::ArmoredTrain => Self::ArmoredTrain,
            Class::Flotilla => Self::Flotilla,
            _ => Self::of_stage(stage).unwrap_or(Self::Regular),
        };
        let special = [Self::OneHex, Self::Infiltration, Self::Strategic, Self::Rail, Self::Overrun];
        [plain]
            .into_iter()
            .chain(special.into_iter().filter(|kind| kind.suits(class) && kind.belongs_in(stage)))
            .collect()
    }
}
