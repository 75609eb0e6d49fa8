//! Fuzzes the parser that `EZOC_PARSER` names. One program serves them all, as building it takes minutes.

#![no_main]

#[path = "../crates/ezoc-api/tests/found/parsers.rs"]
mod parsers;

use std::sync::LazyLock;

static PARSER: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("EZOC_PARSER").unwrap_or_default();
    parsers::ALL.iter().find(|(own, _)| *own == name).expect("EZOC_PARSER must name a parser").1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| PARSER(bytes));
