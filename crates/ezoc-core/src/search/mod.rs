//! Where a party can go, and what is in the way when it cannot.
//!
//! [`Scout`] answers from a cost table and a bucket queue where one cost a step is all that matters, and
//! otherwise from a search that calls the step function and keeps every cost vector that no other beats.

mod cost_table;
mod general;
mod obstacle;
mod quick;
mod reach;
mod scout;

pub use obstacle::{LongWay, Obstacles, obstacles};
pub(crate) use reach::Trails;
pub use reach::{End, Reach};
pub use scout::Scout;

/// What the quick search runs on, for the benchmark's rivals.
pub mod costs {
    pub use super::cost_table::{CLOSED, COSTS, CostTable, LINKS, RATES};
    pub use super::quick::Plan;
}
