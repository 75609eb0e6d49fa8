//! VASSAL logs, on modules that the tests make themselves.

#[allow(dead_code)]
#[path = "../pictures/art.rs"]
mod art;
mod forge;
#[path = "../player/mod.rs"]
mod player;

mod files;
mod house_rules;
mod legal_turns;
mod pictures;
mod verdicts;
