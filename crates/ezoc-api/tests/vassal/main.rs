//! VASSAL logs, on modules that the tests make themselves.

mod forge;
#[path = "../player/mod.rs"]
mod player;

mod files;
mod legal_turns;
mod verdicts;
