//! What can be asked of a [`GameState`](crate::game::GameState), with the answers as values. None of these knows
//! a rule of the turn: they ask the state, now or projected.

mod check;
mod disturbance;
mod itinerary;
mod overrunners;
mod reach;
mod route;
mod sweep;
mod threat;
mod why;

pub use check::Ruling;
pub use disturbance::Disturbance;
pub use itinerary::{Itinerary, Leg};
pub use reach::{Destination, Destinations, KindTried, LegalMove, TooLarge, legal_moves};
pub use route::Route;
pub use sweep::Sweep;
pub use threat::{Approach, Horizon, Scope, Threat};
pub use why::{Alternative, Barred, Detour, Finding, Way, Why, best_way};
