//! VASSAL logs, on modules that the tests make themselves.

#[allow(dead_code)]
#[path = "../pictures/art.rs"]
mod art;
#[path = "../campaign/mod.rs"]
mod campaign;
mod forge;
mod plain;
#[path = "../player/mod.rs"]
mod player;

mod club;
mod corrections;
mod files;
mod house_rules;
mod legal_turns;
mod limits;
mod pictures;
mod questions;
mod sheets;
mod supply;
mod tabletop;
mod traits;
mod verdicts;
