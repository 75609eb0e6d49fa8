//! The rules of the turn, on boards that a player can read.

mod board;
mod limits;
mod looking_ahead;
mod overruns;
mod sequence;
