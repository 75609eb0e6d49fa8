//! The ten kinds of move: who may make them, what each step costs, and why one is refused.

mod allowance;
mod check;
mod kind;
mod ledger;
mod overrun;
mod party;
mod passage;
mod refusal;
mod start;
mod step;

pub use allowance::{Adjustment, Allowance, allowance, default_phase, interdicted_allowance};
pub use check::{Judgement, StepBill, judge_any};
pub use kind::Kind;
pub(crate) use ledger::{Account, Ledger, Tally};
pub use ledger::{Charge, Item};
pub use overrun::Odds;
pub use party::{Formed, Member, Party};
pub(crate) use passage::Traveller;
pub use refusal::{Code, Detail, Reason, Refusal};
pub use step::{Progress, ZoneRules};
