//! One file for each question, with its request, its reply and its text. The answers are the core's.

mod ask;
mod chart;
mod check;
mod conditions;
mod cores;
mod moves;
mod reach;
mod route;
mod rules;
mod sketch;
mod supply;
mod threat;
mod threat_memory;
mod threatened;
mod validate;
mod why;
mod zoc;

pub use ask::{Ask, AskAllReply, AskReply};
pub(crate) use chart::note_text;
pub use chart::{Chart, ChartReply};
pub use check::{Check, CheckReply};
pub use moves::{Made, Move, MovesReply};
pub use reach::{KindReach, Reach, ReachReply, Way};
pub use route::{Leg, Route, RouteReply};
pub use rules::{Figure, RulesReply};
pub use supply::{Supply, SupplyReply};
pub use threat::{Approach, FirstMove, Threat, ThreatReply};
pub(crate) use threat_memory::ThreatMemory;
pub use threatened::Threatened;
pub use validate::ValidateReply;
pub use why::{Alternative, Detour, Why, WhyReply};
pub use zoc::ZocReply;
