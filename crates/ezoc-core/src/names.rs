//! The game's words: enums with one spelling in files and JSON, and others accepted as input.

use enumset::{EnumSet, EnumSetType};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// An enum whose variants are words of the game.
pub trait Named: EnumSetType + 'static {
    /// What one of these is called, such as `weather`.
    const NOUN: &'static str;
    /// Every value, in the game's order.
    const ALL: &'static [Self];
    /// Their spellings in files and JSON.
    const NAMES: &'static [&'static str];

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
    for letter in text.nfd().flat_map(char::to_lowercase) {
        match letter {
            '\u{200b}' | '\u{feff}' => {}
            accent if is_combining_mark(accent) => {}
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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ::enum_map::Enum, ::enumset::EnumSetType)]
        #[enumset(no_super_impls, no_ops)]
        $vis enum $type {
            $($(#[$variant_meta])* #[doc = concat!("`", $name, "`")] $variant),+
        }

        impl $crate::Named for $type {
            const NOUN: &'static str = $noun;
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];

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

/// Puts a value into a set or takes it out, as a flag says.
pub trait Toggle<T> {
    fn set(&mut self, value: T, on: bool);
}

impl<T: EnumSetType> Toggle<T> for EnumSet<T> {
    fn set(&mut self, value: T, on: bool) {
        if on {
            self.insert(value);
        } else {
            self.remove(value);
        }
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
