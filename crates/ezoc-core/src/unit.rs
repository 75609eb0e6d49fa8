//! Counters: what is printed on them and the markers they carry.

use enum_map::EnumMap;
use enumset::EnumSet;

use crate::{Hex, Named, Side, named};

named! {
    /// The colour of a unit's movement allowance.
    #[non_exhaustive]
    pub enum Class: "class" {
        Foot = "foot" | "infantry" | "infanterie" | "a-pied" | "pied" | "black" | "noir" | "noire" | "white" | "blanc" | "blanche" | "leg"
            | "non-motorized" | "non-motorise",
        Motorized = "motorized" | "motorised" | "motorise" | "motorisee" | "red" | "red-box" | "rouge" | "mot",
        Orange = "orange" | "towed" | "tracte",
        Green = "green" | "vert" | "verte",
        ArmoredTrain = "armored-train" | "armoured-train" | "train-blinde" | "trains-blindes",
        Flotilla = "flotilla" | "flottille" | "flotille",
        RailOnly = "rail-only" | "railway-gun" | "sur-rail" | "canon-sur-rail",
        Supply = "supply" | "truck" | "camion" | "ravitaillement",
    }
}

impl Class {
    /// The class whose rules this one follows.
    pub(crate) const fn moves_as(self) -> Self {
        match self {
            Self::RailOnly => Self::ArmoredTrain,
            Self::Supply => Self::Orange,
            other => other,
        }
    }

    /// Whether units of this class move overland, rather than by track or water.
    pub const fn is_ground(self) -> bool {
        !matches!(self.moves_as(), Self::ArmoredTrain | Self::Flotilla)
    }

    pub(crate) const fn is_vehicle(self) -> bool {
        matches!(self.moves_as(), Self::Motorized | Self::Orange | Self::Green)
    }
}

named! {
    /// A lasting property of a unit.
    #[non_exhaustive]
    pub enum Trait: "trait" {
        Cavalry = "cavalry" | "cavalerie",
        Hq = "hq" | "qg" | "headquarters",
        Mountain = "mountain" | "montagne",
        Ski = "ski" | "skieurs",
        Yellow = "yellow" | "jaune",
        Armor = "armor" | "armour" | "blinde" | "blindes" | "blindee",
        Engineer = "engineer" | "engineers" | "genie",
        Nkvd = "nkvd",
        Guards = "guards" | "garde" | "gardes",
        Allied = "allied" | "allie" | "alliee",
        NoZoc = "no-zoc" | "sans-zoc",
        Artillery = "artillery" | "artillerie",
    }
}

named! {
    /// A marker on a unit.
    #[non_exhaustive]
    pub enum Status: "status" {
        EmergencySupply = "emergency-supply" | "ravitaillement-d-urgence" | "ravitaillement-urgence",
        OutOfSupply = "out-of-supply" | "oos" | "hors-ravitaillement" | "non-ravitaille",
        Overrun = "overrun" | "deborde" | "debordee" | "debordement",
        Activated = "activated" | "active" | "activee",
        NonOp = "non-op" | "non-operationnel",
        Garrison = "garrison" | "garnison",
        DoNotMove = "do-not-move" | "immobile" | "ne-pas-bouger",
        FuelShortage = "fuel-shortage" | "penurie-de-carburant" | "penurie",
        Firing = "firing" | "en-batterie",
        Untried = "untried" | "non-eprouve" | "non-eprouvee",
    }
}

impl Status {
    /// What stands for it on a counter.
    #[doc(hidden)]
    pub const fn letter(self) -> &'static str {
        match self {
            Self::EmergencySupply => "E",
            Self::OutOfSupply => "S",
            Self::Overrun => "O",
            Self::Activated => "A",
            Self::NonOp => "N",
            Self::Garrison => "G",
            Self::DoNotMove => "D",
            Self::FuelShortage => "F",
            Self::Firing => "B",
            Self::Untried => "?",
        }
    }
}

named! {
    /// A face that a counter has beside its steps. It shows while the unit has the marker of the same name.
    pub enum Face: "status" {
        Untried = "untried",
        NonOp = "non-op",
        Firing = "firing",
    }
}

impl Face {
    pub const fn status(self) -> Status {
        match self {
            Self::Untried => Status::Untried,
            Self::NonOp => Status::NonOp,
            Self::Firing => Status::Firing,
        }
    }
}

named! {
    /// What is read off a counter and bears on movement. Each may be a guess, or not given.
    pub enum Field: "field" {
        /// Whether it is a unit at all:
        Role = "role",
        Side = "side",
        Class = "class",
        Attack = "attack",
        Defense = "defense",
        Ma = "ma",
        Stacking = "stacking",
        Traits = "traits",
        Command = "command",
        Recovery = "recovery",
    }
}

named! {
    /// The symbol drawn on a counter. It has no effect on the rules.
    pub enum Symbol: "symbol" {
        Infantry = "infantry" | "infanterie",
        Motorized = "motorized" | "motorise",
        Armor = "armor" | "blinde",
        Cavalry = "cavalry" | "cavalerie",
        Mountain = "mountain" | "montagne",
        Ski = "ski",
        Airborne = "airborne" | "parachutiste",
        Marines = "marines" | "marine",
        Recon = "recon" | "reconnaissance",
        Engineer = "engineer" | "genie",
        Artillery = "artillery" | "artillerie",
        AntiTank = "anti-tank" | "antichar",
        Hq = "hq" | "qg",
        Supply = "supply" | "ravitaillement",
        Train = "train",
        Flotilla = "flotilla" | "flottille",
    }
}

named! {
    /// The size mark drawn on a counter. It has no effect on the rules.
    pub enum Size: "size" {
        Company = "company" | "compagnie" | "i",
        Battalion = "battalion" | "bataillon" | "ii",
        Regiment = "regiment" | "iii",
        Brigade = "brigade" | "x",
        Division = "division" | "xx",
        Corps = "corps" | "xxx",
        Army = "army" | "armee" | "xxxx",
    }
}

/// A unit's place in its position's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub(crate) u32);

impl UnitId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The figures on one face of a counter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values {
    pub attack: u16,
    pub defense: u16,
    pub ma: u16,
    pub stacking: u16,
}

impl Values {
    /// The highest figure that a counter may bear.
    pub const MAX: u16 = 999;
}

/// A counter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub id: String,
    pub name: Option<String>,
    /// The division or corps that it is part of.
    pub formation: Option<String>,
    pub side: Side,
    pub class: Class,
    pub traits: EnumSet<Trait>,
    pub status: EnumSet<Status>,
    /// At full strength.
    pub full: Values,
    /// After each step lost, for as long as the unit survives.
    pub reduced: Vec<Values>,
    pub losses: u8,
    pub faces: EnumMap<Face, Option<Values>>,
    /// An HQ's command value.
    pub command: u16,
    /// An HQ's recovery value.
    pub recovery: u16,
    pub symbol: Option<Symbol>,
    pub size: Option<Size>,
    /// Its values are a guess, which answers must own up to.
    pub guessed: bool,
    /// `None` off the map.
    pub hex: Option<Hex>,
    /// Where it stood when the phase began.
    pub began: Option<Hex>,
}

impl Unit {
    /// A one-step unit off the map, with no traits or markers.
    pub fn new(id: impl Into<String>, side: Side, class: Class, ma: u16) -> Self {
        Self {
            id: id.into(),
            name: None,
            formation: None,
            side,
            class,
            traits: EnumSet::empty(),
            status: EnumSet::empty(),
            full: Values { attack: 0, defense: 0, ma, stacking: 1 },
            reduced: Vec::new(),
            losses: 0,
            faces: EnumMap::default(),
            command: 1,
            recovery: 3,
            symbol: None,
            size: None,
            guessed: false,
            hex: None,
            began: None,
        }
    }

    /// The figures now face up. Strengths that are unknown count as 0.
    pub fn values(&self) -> Values {
        let step = self.reduced.iter().take(self.losses.into()).next_back().copied().unwrap_or(self.full);
        let Some(face) = self.face() else { return step };
        let own = self.faces[face].unwrap_or(step);
        match face {
            Face::Untried => Values { attack: 0, defense: 0, ..own },
            Face::NonOp => own,
            Face::Firing => Values { ma: 0, ..own },
        }
    }

    /// `None` while it shows one of its steps.
    pub fn face(&self) -> Option<Face> {
        Face::ALL.iter().copied().find(|face| self.status.contains(face.status()))
    }

    pub fn is_untried(&self) -> bool {
        self.status.contains(Status::Untried)
    }

    pub fn steps_left(&self) -> usize {
        (1 + self.reduced.len()).saturating_sub(self.losses.into())
    }

    /// Whether it keeps the enemy out of its hex, as all but supply trucks do.
    pub fn blocks(&self) -> bool {
        self.class != Class::Supply
    }

    pub fn is_hq(&self) -> bool {
        self.traits.contains(Trait::Hq)
    }

    /// The symbol given, or else the one that its class and traits suggest.
    pub fn drawn_as(&self) -> Symbol {
        let by_trait = [
            (Trait::Hq, Symbol::Hq),
            (Trait::Engineer, Symbol::Engineer),
            (Trait::Armor, Symbol::Armor),
            (Trait::Cavalry, Symbol::Cavalry),
            (Trait::Mountain, Symbol::Mountain),
            (Trait::Ski, Symbol::Ski),
        ];
        let suggested = by_trait.into_iter().find(|&(mark, _)| self.traits.contains(mark)).map(|(_, symbol)| symbol);
        self.symbol.or(suggested).unwrap_or(match self.class {
            Class::Foot => Symbol::Infantry,
            Class::Motorized => Symbol::Motorized,
            Class::Orange | Class::Green | Class::RailOnly => Symbol::Artillery,
            Class::ArmoredTrain => Symbol::Train,
            Class::Flotilla => Symbol::Flotilla,
            Class::Supply => Symbol::Supply,
        })
    }
}
