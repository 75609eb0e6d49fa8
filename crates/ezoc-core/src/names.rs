//! The game's words: enums with one spelling in files and JSON, and others accepted as input.

use std::fmt;
use std::marker::PhantomData;

/// An enum whose variants are words of the game.
pub trait Named: Copy + Eq + 'static {
    /// What one of these is called, such as `weather`.
    const NOUN: &'static str;
    /// Every value, in the game's order.
    const ALL: &'static [Self];

    /// The spelling in files and JSON, then the other spellings accepted, all folded.
    fn spellings(self) -> &'static [&'static str];
    /// The place of this value in [`Self::ALL`].
    fn index(self) -> usize;

    /// The spelling in files and JSON.
    fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// Reads an English or French spelling, in any case, with or without accents.
    fn parse(text: &str) -> Option<Self> {
        let find = |word: &str| Self::ALL.iter().copied().find(|value| value.spellings().contains(&word));
        find(text).or_else(|| find(&fold(text)))
    }
}

/// Lower case, without accents, with words joined by single hyphens.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars().flat_map(char::to_lowercase) {
        match letter {
            'à' | 'â' | 'ä' | 'á' => folded.push('a'),
            'é' | 'è' | 'ê' | 'ë' => folded.push('e'),
            'î' | 'ï' | 'í' => folded.push('i'),
            'ô' | 'ö' | 'ó' => folded.push('o'),
            'ù' | 'û' | 'ü' | 'ú' => folded.push('u'),
            'ç' => folded.push('c'),
            '\u{300}'..='\u{36f}' | '\u{200b}' | '\u{feff}' => {}
            gap if gap.is_whitespace() || matches!(gap, '_' | '-' | '\'' | '’' | '–' | '‑') => {
                if !folded.is_empty() && !folded.ends_with('-') {
                    folded.push('-');
                }
            }
            other => folded.push(other),
        }
    }
    if folded.ends_with('-') {
        folded.pop();
    }
    folded
}

/// Declares a [`Named`] enum: `Variant = "name" | "other-spelling"`.
#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $type:ident: $noun:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $name:literal $(| $other:literal)*),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $type {
            $($(#[$variant_meta])* #[doc = concat!("`", $name, "`")] $variant),+
        }

        impl $crate::Named for $type {
            const NOUN: &'static str = $noun;
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn spellings(self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant => &[$name $(, $other)*]),+
                }
            }

            fn index(self) -> usize {
                self as usize
            }
        }

        impl ::std::fmt::Display for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }

        impl ::serde::Serialize for $type {
            fn serialize<S: ::serde::Serializer>(&self, to: S) -> ::std::result::Result<S::Ok, S::Error> {
                to.serialize_str($crate::Named::name(*self))
            }
        }

        impl<'de> ::serde::Deserialize<'de> for $type {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> ::std::result::Result<Self, D::Error> {
                let text = <String as ::serde::Deserialize>::deserialize(from)?;
                $crate::Named::parse(&text).ok_or_else(|| ::serde::de::Error::unknown_variant(&text, &[$($name),+]))
            }
        }

        impl ::schemars::JsonSchema for $type {
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema {
                ::schemars::json_schema!({ "type": "string", "enum": [$($name),+] })
            }
        }
    };
}

/// A set of up to 32 [`Named`] values, in one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u32, PhantomData<T>);

impl<T: Named> Set<T> {
    pub const EMPTY: Self = Self(0, PhantomData);

    pub fn has(self, value: T) -> bool {
        self.0 >> value.index() & 1 == 1
    }

    pub fn set(&mut self, value: T, on: bool) {
        self.0 = self.0 & !(1 << value.index()) | u32::from(on) << value.index();
    }

    #[must_use]
    pub fn with(mut self, value: T) -> Self {
        self.set(value, true);
        self
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        T::ALL.iter().copied().filter(move |&value| self.has(value))
    }

    pub(crate) fn bits(self) -> u64 {
        self.0.into()
    }
}

impl<T: Named> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Named> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        values.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl<T: Named> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Named::name)).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Status, Weather};

    #[test]
    fn french_spellings_read_with_or_without_accents() {
        assert_eq!(Weather::parse("BOUE"), Some(Weather::Mud));
        assert_eq!(Status::parse(" Hors  ravitaillement "), Some(Status::OutOfSupply));
        assert_eq!(Status::parse("débordé"), Status::parse("de\u{301}borde"));
        assert_eq!(Weather::parse("sunny"), None);
    }
}
