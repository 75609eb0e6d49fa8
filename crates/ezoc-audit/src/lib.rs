//! From the drags of a VASSAL log to verdicts, as values. It words nothing and reads no file.
//!
//! A [`Replay`] follows the log on a game's state. A [`Plan`] cuts it into phases. [`judge`] then gathers each
//! unit's drags into a move, asks the state for a legal way to have made it, and gives a move that fails the
//! benefit of every doubt.
//!
//! Its interface may change in any release: programs should depend on `ezoc-api`.

mod appeal;
mod benefit;
mod case;
mod cause;
mod claim;
mod clues;
mod cues;
mod grounds;
mod journey;
mod judge;
mod legs;
mod lenient;
mod miss;
mod phases;
mod plan;
mod reading;
mod replay;
mod ruling;
mod sightings;
mod vicinity;
mod weather;
mod weights;

pub use case::{Case, Crowding, Dragged, Finding, LegalMove, Verdict};
pub use cause::Cause;
pub use clues::Clues;
pub use cues::{rolls, typed};
pub use grounds::Grounds;
pub use judge::{Listener, judge};
pub use miss::Miss;
pub use plan::{Known, Period, Plan, Source};
pub use reading::{Marker, Reading, ShownMarker};
pub use replay::Replay;
pub use sightings::{MainMap, TooManyUnits};
pub use weather::StepWeather;
