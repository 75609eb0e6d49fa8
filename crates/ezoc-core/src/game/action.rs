//! What a player can do, and why it may be denied.

use super::Amendment;
use crate::movement::Kind;
use crate::rules::OverrunResult;
use crate::{Bridge, Hex, Hexside, Mark, Outlook, Status, UnitId, named};

/// How an overrun is decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resolve {
    /// By ezoc's die.
    #[default]
    Roll,
    /// By the player's die, from 1 to 10.
    Die(u8),
    /// On the player's own card.
    Result(OverrunResult),
    /// Not yet. The stack closes up and untried defenders are turned up; it fails if the odds are then too low.
    TurnUp,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// `first_losses` are the units of either side that take an overrun's losses before any other.
    Move {
        units: Vec<UnitId>,
        kind: Kind,
        path: Vec<Hex>,
        resolve: Resolve,
        first_losses: Vec<UnitId>,
    },
    /// After an overrun, or in combat.
    Retreat {
        units: Vec<UnitId>,
        path: Vec<Hex>,
    },
    Advance {
        units: Vec<UnitId>,
        path: Vec<Hex>,
    },
    /// Without a number of steps, the units are eliminated.
    Lose {
        units: Vec<UnitId>,
        steps: Option<u8>,
    },
    Activate(Vec<UnitId>),
    /// Units on the map regain steps. Those off it come back in `hex`, with that many.
    Restore {
        units: Vec<UnitId>,
        steps: u8,
        hex: Option<Hex>,
    },
    /// A truck or a dump gives up a point of attack supply.
    Spend(UnitId),
    Amend(Amendment),
    /// A roll that bears on nothing that the referee keeps.
    Roll,
    /// A remark, or the player's own roll.
    Note,
    Mark(Vec<Hex>, Mark, bool),
    Bridge(Vec<Hexside>, Bridge, bool),
    Interdict(Hex, u8),
    Status(Vec<UnitId>, Status, bool),
    Place(Vec<UnitId>, Option<Hex>),
    /// The weather from now on, or from the next turn.
    Weather {
        outlook: Outlook,
        next_turn: bool,
    },
    /// Ends the phase.
    Next,
}

named! {
    /// Why an action is refused, other than by the rules of movement.
    pub enum Denial: "denial" {
        GameOver = "game-over",
        RetreatFirst = "retreat-first",
        IllegalMove = "illegal-move",
        Overstacked = "overstacked",
        EnemyThere = "enemy-there",
        OffMap = "off-map",
        NoTarget = "no-target",
        BrokenPath = "broken-path",
        NotRetreating = "not-retreating",
        BadRetreat = "bad-retreat",
        NotInCombat = "not-in-combat",
        BadAdvance = "bad-advance",
        AttackPhase = "attack-phase",
        NoAttack = "no-attack",
        ActivationPhase = "activation-phase",
        NotActivatable = "not-activatable",
        NonOpNear = "non-op-near",
        NoHqNear = "no-hq-near",
        NoCommand = "no-command",
        NoTrack = "no-track",
        NoRiver = "no-river",
        NoBridge = "no-bridge",
        WeatherFixed = "weather-fixed",
        NeedsReason = "needs-reason",
        NothingToUndo = "nothing-to-undo",
        ClosedHex = "closed-hex",
        ClosedSide = "closed-side",
        InWater = "in-water",
        LongAdvance = "long-advance",
        FullStrength = "full-strength",
        NeedsHex = "needs-hex",
        OnMap = "on-map",
        NotSupply = "not-supply",
        SupplyTime = "supply-time",
        TrackApart = "track-apart",
        TrackHeld = "track-held",
        ConversionLimit = "conversion-limit",
        NoBlownRail = "no-blown-rail",
        MapLacksHex = "map-lacks-hex",
        NoChange = "no-change",
    }
}

/// A refused action, with the unit and hex concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Denied {
    pub denial: Denial,
    pub unit: Option<UnitId>,
    pub hex: Option<Hex>,
}

impl Denial {
    pub fn about(self, unit: impl Into<Option<UnitId>>, hex: impl Into<Option<Hex>>) -> Denied {
        Denied { denial: self, unit: unit.into(), hex: hex.into() }
    }
}

impl From<Denial> for Denied {
    fn from(denial: Denial) -> Self {
        denial.about(None, None)
    }
}

/// A roll of ezoc's ten-sided die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    Overrun(u8),
    Weather(u8),
    Recovery(UnitId, u8),
    Free(u8),
}
