//! Something to tell the user, before it is put into a language.

use std::borrow::Cow;

use ezoc_core::rules::Row;
use ezoc_core::{Mp, Named};

use crate::vocabulary::assert_worded;

/// The id of a sentence in the message files, and what to fill it in with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub(crate) id: Cow<'static, str>,
    pub(crate) args: Vec<(&'static str, Arg)>,
}

impl Message {
    /// The message that belongs to a value, such as a reason for a refusal.
    pub fn about<T: Named>(value: T) -> Self {
        const { assert_worded(T::NOUN, T::NAMES) };
        Self::named(T::NOUN, value.name())
    }

    /// For names that are data and no enum, such as a built-in scenario's. Nothing checks that it exists.
    pub fn named(noun: &str, name: &str) -> Self {
        Self::by_id(format!("{noun}-{name}"))
    }

    pub fn by_id(id: String) -> Self {
        Self { id: id.into(), args: Vec::new() }
    }

    /// Offers a variable, which the message need not use.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Arg>) -> Self {
        self.args.push((name, value.into()));
        self
    }

    pub fn id(&self) -> &str {
        &self.id
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arg {
    /// Shown as it is.
    Text(String),
    Number(i64),
    Points(Mp),
    /// A word of the game, to be translated: its noun and its name.
    Word(&'static str, &'static str),
    /// The values that may be typed, each with its translation if it has one.
    Choices(&'static str, Vec<&'static str>),
}

impl Arg {
    pub fn word<T: Named>(value: T) -> Self {
        const { assert_worded(T::NOUN, T::NAMES) };
        Self::Word(T::NOUN, value.name())
    }

    pub fn row(row: Row) -> Self {
        Self::Word("row", row.name())
    }

    /// Text from a file or a command, cut short so that a message stays readable.
    pub fn quoted(text: &str) -> Self {
        let short: String = text.chars().take(60).collect();
        Self::Text(if short.len() < text.len() { short + "…" } else { short })
    }
}

impl From<String> for Arg {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Arg {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Mp> for Arg {
    fn from(points: Mp) -> Self {
        Self::Points(points)
    }
}

macro_rules! numbers {
    ($($type:ty),+) => {$(
        impl From<$type> for Arg {
            fn from(number: $type) -> Self {
                Self::Number(i64::try_from(number).unwrap_or(i64::MAX))
            }
        }
    )+};
}

numbers!(u8, u16, u32, u64, usize, i8, i32, i64);

/// Builds a [`Message`] as a struct is built: `msg!(UnknownHex { hex: label })` for `unknown-hex`.
#[macro_export]
macro_rules! msg {
    (@value $field:ident) => { $field };
    (@value $field:ident $value:expr) => { $value };
    ($name:ident $({ $($field:ident $(: $value:expr)?),* $(,)? })?) => {
        $crate::messages::$name { $($($field: $crate::Arg::from($crate::msg!(@value $field $($value)?))),*)? }.message()
    };
}
