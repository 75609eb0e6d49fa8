//! What the audit finds.

use std::collections::BTreeSet;
use std::sync::Arc;

use ezoc_core::game::Overstack;
use ezoc_core::movement::{Judgement, Kind};
use ezoc_core::rules::RuleId;
use ezoc_core::{Hex, Mp, Phase, UnitId, named};

use crate::cause::Cause;
use crate::grounds::Grounds;
use crate::miss::Miss;

named! {
    /// What the audit makes of a move.
    #[non_exhaustive]
    pub enum Verdict: "verdict" {
        /// No route is legal, whatever is guessed or not known:
        Illegal = "illegal",
        /// It fails, but only on a stand-in or a guess:
        Doubtful = "doubtful",
        /// Something is missing, or it is no ordinary move:
        NotJudged = "not-judged",
        /// A legal route ends where the unit did:
        LegalByRoute = "legal-by-route",
        /// The unit was put down hex by hex, along a legal path:
        Legal = "legal",
    }
}

/// All of one piece's drags in one phase.
pub struct Dragged {
    /// `None` for a piece that is not known to be a unit.
    pub unit: Option<UnitId>,
    pub name: String,
    pub vassal_id: Arc<str>,
    /// The log's numbers for the steps of its first drag and its last.
    pub steps: [usize; 2],
    /// `None` if it was placed on the map.
    pub from: Option<Hex>,
    pub drops: Vec<Hex>,
}

pub struct LegalMove {
    pub kind: Kind,
    pub cost: Mp,
    pub path: Vec<Hex>,
    /// The figures that it rests on.
    pub rules: Vec<RuleId>,
    /// The path passes by some hex where the unit was put down.
    pub misses_drops: bool,
    /// The unit is taken to have been activated.
    pub activated: bool,
    /// It is a reaction, and the log does not show which hexes are attacked.
    pub attacks_supposed: bool,
    /// The names of the unexplained pieces that it passes.
    pub passes_unknown: BTreeSet<String>,
    /// What is wrong with the drops, if they are a path and not this one.
    pub slip: Option<Judgement>,
}

pub enum Finding {
    Legal(LegalMove),
    NotJudged(Vec<Cause>),
    /// The move fails. With no cause for doubt, it is illegal.
    Fails {
        causes: Vec<Cause>,
        miss: Miss,
        /// The hexes that its last part was dragged through, from its start.
        hexes: Vec<Hex>,
    },
}

/// One finding, on one piece or on a stack that overran together.
pub struct Case {
    pub pieces: Vec<Dragged>,
    pub phase: Phase,
    pub finding: Finding,
    /// Only if they were wanted, and confirming them could settle it.
    pub grounds: Option<Grounds>,
}

impl Case {
    pub fn verdict(&self) -> Verdict {
        match &self.finding {
            Finding::Legal(legal) if self.pieces.iter().all(|piece| piece.drops == legal.path) => Verdict::Legal,
            Finding::Legal(_) => Verdict::LegalByRoute,
            Finding::NotJudged(_) => Verdict::NotJudged,
            Finding::Fails { causes, .. } if causes.is_empty() => Verdict::Illegal,
            Finding::Fails { .. } => Verdict::Doubtful,
        }
    }
}

/// A hex that holds too much as a phase ends.
pub struct Crowding {
    /// The log's number for the phase's last step.
    pub step: usize,
    pub overstack: Overstack,
}
