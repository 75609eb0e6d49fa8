//! Reads the values of arguments.

use std::fmt;

use ezoc_api::Lang;
use ezoc_core::{Named, Values};
use ezoc_files::Fault;
use ezoc_words::{Arg, msg};

/// A value that a parser refused, carried through clap to be worded later.
#[derive(Debug)]
pub struct BadValue(pub Box<Fault>);

impl fmt::Display for BadValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.message.id())
    }
}

impl std::error::Error for BadValue {}

pub fn word<T: Named>(text: &str) -> Result<T, BadValue> {
    Fault::word(text).map_err(BadValue)
}

/// `NAME=VALUE`.
pub fn pair(text: &str) -> Result<(String, String), BadValue> {
    let (name, value) =
        text.rsplit_once('=').ok_or_else(|| BadValue(msg!(WantPair { found: Arg::quoted(text) }).into()))?;
    Ok((name.to_owned(), value.to_owned()))
}

/// `KEY=VALUE`, where the value may have an `=` of its own, as `ma>=7` has.
pub fn key_value(text: &str) -> Result<(String, String), BadValue> {
    let (key, value) =
        text.split_once('=').ok_or_else(|| BadValue(msg!(WantKeyValue { found: Arg::quoted(text) }).into()))?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

pub fn allowance(text: &str) -> Result<u16, BadValue> {
    let refused = || BadValue(msg!(WantCount { found: Arg::quoted(text), least: 0, most: Values::MAX }).into());
    text.trim().parse().ok().filter(|&ma| ma <= Values::MAX).ok_or_else(refused)
}

pub fn lang(text: &str) -> Result<Lang, BadValue> {
    crate::output::language(text).map_or_else(|| word(text), Ok)
}

pub fn unit_list(text: &str) -> Vec<String> {
    text.split(',').map(str::trim).filter(|id| !id.is_empty()).map(str::to_owned).collect()
}
