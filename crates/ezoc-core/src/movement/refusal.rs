//! Why a move is refused, as data. Words are added at the edge.

use super::Odds;
use crate::rules::{Feature, Notes, RuleId};
use crate::{Hex, Mark, Mp, Position, Side, UnitId, named};

named! {
    /// The family that a refusal belongs to.
    #[non_exhaustive]
    pub enum Code: "code" {
        /// Not this side's phase, or the kind of move does not belong in it:
        WrongPhase = "wrong-phase",
        /// The unit cannot use this kind or phase, or does not meet its conditions:
        NotEligible = "not-eligible",
        /// The chart bars the move to a unit out of supply:
        OutOfSupply = "out-of-supply",
        /// The chart bars the move in this weather:
        Weather = "weather",
        /// The two hexes do not touch:
        NotAdjacent = "not-adjacent",
        /// An enemy unit holds the hex:
        EnemyOccupied = "enemy-occupied",
        /// The hex or the hexside is closed to this unit or kind:
        Terrain = "terrain",
        /// The step leaves the road, friendly track or waterway that it must follow:
        OffRoute = "off-route",
        /// The move may not start in an enemy zone:
        ZocStart = "zoc-start",
        /// The move may not enter an enemy zone:
        ZocEntry = "zoc-entry",
        /// The move may not go on from an enemy zone:
        ZocStop = "zoc-stop",
        /// The move may not go from one enemy zone straight to another:
        ZocToZoc = "zoc-to-zoc",
        /// Too few movement points:
        Allowance = "allowance",
        /// Too weak to overrun:
        Odds = "odds",
    }
}

macro_rules! reasons {
    ($($code:ident: $($reason:ident = $name:literal),+;)+) => {
        named! {
            /// The exact cause of a refusal.
            pub enum Reason: "reason" { $($($reason = $name),+),+ }
        }

        impl Reason {
            pub const fn code(self) -> Code {
                match self {
                    $($(Self::$reason)|+ => Code::$code),+
                }
            }
        }
    };
}

reasons! {
    WrongPhase: OtherSide = "other-side", KindNotInPhase = "kind-not-in-phase", InfiltrationPhase = "infiltration-phase",
        FullShareOnly = "full-share-only";
    NotEligible: WrongClass = "wrong-class", NoShare = "no-share", Pinned = "pinned", NotQualified = "not-qualified",
        NoMa = "no-ma", OffMap = "off-map", NotStacked = "not-stacked", StartsInDefender = "starts-in-defender",
        FarFromAttack = "far-from-attack", NoHq = "no-hq", NonOpHq = "non-op-hq", StartsInterdicted = "starts-interdicted",
        EnemyNear = "enemy-near", SecondStep = "second-step", NotZoneToZone = "not-zone-to-zone",
        InfiltrationGround = "infiltration-ground", NoTarget = "no-target", AlreadyMoved = "already-moved",
        OtherKind = "other-kind", MovedThisTurn = "moved-this-turn", BeganApart = "began-apart",
        RailCapacity = "rail-capacity", NonOpLimit = "non-op-limit", ReactionLimit = "reaction-limit",
        RetreatFirst = "retreat-first";
    OutOfSupply: OutOfSupply = "out-of-supply";
    Weather: Weather = "weather", Storm = "storm", MudGround = "mud-ground";
    NotAdjacent: NotAdjacent = "not-adjacent";
    EnemyOccupied: EnemyOccupied = "enemy-occupied";
    Terrain: HexClosed = "hex-closed", SideClosed = "side-closed", OneHexOnly = "one-hex-only",
        CannotTurnOff = "cannot-turn-off", Fortified = "fortified", OverrunAcross = "overrun-across",
        OverrunInto = "overrun-into", SoftGround = "soft-ground", NoEngineer = "no-engineer", Interdicted = "interdicted";
    OffRoute: RoadBound = "road-bound", NoRoad = "no-road", NoRail = "no-rail", StartTrack = "start-track",
        EnemyTrack = "enemy-track", TrackCut = "track-cut", NoWaterway = "no-waterway";
    ZocStart: StartsInZone = "starts-in-zone", OtherZone = "other-zone";
    ZocEntry: ZoneEntry = "zone-entry", NotDefender = "not-defender", ZoneReEntry = "zone-re-entry", NoEscort = "no-escort";
    ZocStop: ZoneStop = "zone-stop";
    ZocToZoc: ZoneToZone = "zone-to-zone";
    Allowance: TooFewMp = "too-few-mp";
    Odds: TooWeak = "too-weak";
}

/// The figures behind a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    None,
    Points {
        needed: Mp,
        left: Mp,
    },
    Odds(Odds),
    /// A range or a limit.
    Count(u32),
    Feature(Feature),
    Marker(Mark),
    /// An enemy unit or an HQ that stands in the way, and the range or limit that it imposes.
    Unit(UnitId, u32),
}

/// One reason why a move is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Refusal {
    pub reason: Reason,
    /// `None` for the series' basic rules, which no figure governs.
    pub rule: Option<RuleId>,
    pub notes: Notes,
    /// The moving unit that it binds; `None` for the stack as a whole.
    pub unit: Option<UnitId>,
    /// The hex that the refused step leaves.
    pub from: Option<Hex>,
    /// The hex that the refused step enters, or where a move that cannot start stands.
    pub at: Option<Hex>,
    pub detail: Detail,
}

impl Refusal {
    pub fn new(reason: Reason) -> Self {
        Self { reason, rule: None, notes: Notes::default(), unit: None, from: None, at: None, detail: Detail::None }
    }

    pub(crate) fn by(reason: Reason, rule: RuleId) -> Self {
        Self { rule: Some(rule), ..Self::new(reason) }
    }

    pub(crate) fn noting(self, notes: impl Into<Notes>) -> Self {
        Self { notes: self.notes.and(notes), ..self }
    }

    pub(crate) fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    pub(crate) fn binding(self, unit: UnitId, at: Option<Hex>) -> Self {
        Self { unit: Some(unit), at, ..self }
    }

    /// Each different refusal once, with the units that it binds.
    pub fn grouped(refusals: &[Self]) -> Vec<(Self, Vec<UnitId>)> {
        let mut groups: Vec<(Self, Vec<UnitId>)> = Vec::new();
        for refusal in refusals {
            let shared = Self { unit: None, ..*refusal };
            match groups.iter_mut().find(|(other, _)| *other == shared) {
                Some((_, units)) => units.extend(refusal.unit),
                None => groups.push((shared, Vec::from_iter(refusal.unit))),
            }
        }
        groups
    }

    /// The units to blame, when `side` is the one moving.
    pub fn culprits(&self, position: &Position, side: Side) -> Vec<UnitId> {
        let enemy = side.enemy();
        let zones = |hex: Option<Hex>| hex.map(|hex| position.projectors(hex, enemy)).unwrap_or_default();
        match (self.reason, self.detail) {
            (_, Detail::Unit(unit, _)) => vec![unit],
            (Reason::ZoneStop, _) => zones(self.from),
            (Reason::OtherZone, _) => {
                zones(self.from).into_iter().filter(|&id| position.unit(id).hex != self.at).collect()
            }
            (Reason::ZoneToZone, _) => {
                let mut units = [zones(self.from), zones(self.at)].concat();
                units.sort();
                units.dedup();
                units
            }
            (Reason::EnemyOccupied | Reason::TooWeak, _) => {
                self.at.map(|hex| position.holders(hex, enemy)).unwrap_or_default()
            }
            (reason, _) if matches!(reason.code(), Code::ZocStart | Code::ZocEntry) => zones(self.at),
            _ => Vec::new(),
        }
    }
}
