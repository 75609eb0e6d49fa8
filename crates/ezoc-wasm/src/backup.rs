//! The whole folder as one zip, out and back. Unpacked, it is a folder like any other.

mod pack;
mod unpack;

pub use pack::Packing;
pub use unpack::{Prefer, large_files, unpack};

/// The zip's comment, before the format's number.
const TITLE: &str = "ezoc folder, format ";

#[cfg(test)]
mod tests;
