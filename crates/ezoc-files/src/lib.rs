//! ezoc's files: scenarios, maps and rule sets, with faults that point at the place.
//!
//! Its interface may change in any release: programs should depend on `ezoc-api`.

mod boards;
mod builtin;
mod corrections;
mod fault;
mod gaps;
mod labels;
mod map_features;
mod map_file;
mod map_grid;
mod marker_keys;
mod plausible;
mod recipe;
mod repair;
mod rule_fault;
mod rule_set;
mod scenario;
mod scenario_keys;
mod schedule;
mod schema;
mod source;
mod survey;
mod unit_fields;

pub mod edit;
pub mod reader;
pub mod record;
pub mod spreadsheet;
pub mod store;
pub mod write;

pub use boards::Boards;
pub use builtin::{BUILT_IN_RULES, BUILT_IN_SCENARIOS, built_in_files};
pub use corrections::Corrections;
pub use fault::{Fault, Faults, Place, Severity, suggest};
pub use gaps::gaps;
pub use labels::{find_hex, find_side};
pub use map_file::Backdrop;
pub use recipe::Recipe;
pub use rule_fault::set_figure;
pub use rule_set::{built_in_rules, load_rules};
pub use scenario::{FileKind, Scenario, identify};
pub use schedule::outlook;
pub use schema::FileFormat;
pub use source::Source;
pub use store::Store;
pub use unit_fields::{Field, Listed};

/// The format version that this release writes, and the highest that it reads.
pub const FORMAT: u32 = 1;
