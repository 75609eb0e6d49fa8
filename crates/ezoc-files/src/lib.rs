//! ezoc's files: scenarios, maps and rule sets, with faults that point at the place.
//!
//! Its interface may change in any release: programs should depend on `ezoc-api`.

mod builtin;
mod fault;
mod gaps;
mod map_file;
mod map_grid;
mod message;
mod plausible;
mod recipe;
mod repair;
mod rule_set;
mod scenario;
mod schedule;
mod schema;
mod shelf;
mod survey;
mod unit_fields;

pub mod edit;
pub mod reader;
pub mod record;
pub mod spreadsheet;
pub mod write;

pub use builtin::{BUILT_IN_RULES, BUILT_IN_SCENARIOS, Template, built_in_files};
pub use fault::{Fault, Faults, Place, Severity, suggest};
pub use gaps::gaps;
pub use map_file::{Backdrop, find_hex, find_side};
pub use message::{Arg, Message};
pub use recipe::Recipe;
pub use rule_set::{built_in_rules, load_rules};
pub use scenario::{FileKind, Scenario, identify};
pub use schema::FileFormat;
pub use shelf::{Shelf, Source};
pub use unit_fields::{Field, Listed};

/// The format version that this release writes, and the highest that it reads.
pub const FORMAT: u32 = 1;
