//! Something to tell the user, before it is put into a language.

use ezoc_core::{Mp, Named};

/// The id of a sentence in the message files, and what to fill it in with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub id: &'static str,
    pub args: Vec<(&'static str, Arg)>,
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
        Self::Word(T::NOUN, value.name())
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

/// Builds a [`Message`]: `msg!("unknown-hex", hex = label)`.
#[macro_export]
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message { id: $id, args: vec![$((stringify!($name), $crate::Arg::from($value))),*] }
    };
}
