//! From pixels to a hex grid, a map's features and a counter's values, each with how sure it is.
//!
//! It knows no files, rules or wording, and builds for WebAssembly. Its interface may change in any release:
//! programs should depend on `ezoc-api`.

mod collage;
mod network;
mod picture;
mod point;
mod svg;

pub mod counter;
pub mod grid;
pub mod map;

pub use collage::{Align, Collage, Label};
pub use picture::{Flaw, Picture};
pub use svg::Fonts;
