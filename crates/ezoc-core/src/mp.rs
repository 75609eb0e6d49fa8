//! Movement points, held as whole halves, and the shares of them that a phase grants.

use std::borrow::Cow;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Movement points: always a whole number of halves. In JSON, a number such as `3` or `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mp(u32);

impl Mp {
    /// No movement points.
    pub const ZERO: Self = Self(0);

    /// That many whole points.
    pub const fn whole(points: u32) -> Self {
        Self(points.saturating_mul(2))
    }

    /// That many half points.
    pub const fn from_halves(halves: u32) -> Self {
        Self(halves)
    }

    /// The number of half points.
    pub const fn halves(self) -> u32 {
        self.0
    }

    /// The difference, not below zero.
    #[must_use]
    pub const fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// Reads `2`, `2.5`, `2,5`, `2½` or `5/2`. Anything but a whole number of halves is `None`.
    pub fn parse(text: &str) -> Option<Self> {
        let Share { over, under } = Share::parse(text)?;
        (over * 2).is_multiple_of(under).then(|| Self(over * 2 / under))
    }
}

impl Add for Mp {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Mp {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Mp {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Mp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.0 / 2, if self.0 % 2 == 1 { ".5" } else { "" }))
    }
}

impl Serialize for Mp {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0 % 2 == 1 { to.serialize_f64(f64::from(self.0) / 2.0) } else { to.serialize_u32(self.0 / 2) }
    }
}

impl<'de> Deserialize<'de> for Mp {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let points = f64::deserialize(from)?;
        Self::parse(&points.to_string()).ok_or_else(|| de::Error::custom("expected a whole number of half points"))
    }
}

impl JsonSchema for Mp {
    fn schema_name() -> Cow<'static, str> {
        "Mp".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": 0, "multipleOf": 0.5 })
    }
}

/// An exact fraction, in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    over: u32,
    under: u32,
}

impl Share {
    pub const WHOLE: Self = Self { over: 1, under: 1 };
    pub const HALF: Self = Self { over: 1, under: 2 };

    fn new(over: u32, under: u32) -> Option<Self> {
        let mut divisor = over;
        let mut rest = under;
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        (under != 0).then(|| Self { over: over / divisor, under: under / divisor })
    }

    /// Reads a number as people write it: `1`, `+1`, `0.5`, `0,5`, `½`, `1½`, `1/2` or `1 1/2`.
    pub fn parse(text: &str) -> Option<Self> {
        // Four digits a part keep every product below within a u32.
        let digits = |part: &str| {
            let plain = part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
            plain.then(|| part.parse::<u32>().ok()).flatten()
        };
        let whole = |part: &str| if part.trim().is_empty() { Some(0) } else { digits(part.trim()) };
        let text = text.trim().trim_start_matches('+').replace('½', " 1/2").replace('⁄', "/");
        if let Some((left, under)) = text.split_once('/') {
            let (units, over) = left.trim().rsplit_once(' ').unwrap_or(("", left.trim()));
            let under = digits(under.trim())?;
            Self::new(whole(units)? * under + digits(over)?, under)
        } else if let Some((units, decimals)) = text.split_once(['.', ',']) {
            let kept = decimals.trim_end_matches('0');
            let over = if kept.is_empty() && !decimals.is_empty() { 0 } else { digits(kept)? };
            let under = 10u32.pow(kept.len() as u32);
            Self::new(whole(units)? * under + over, under)
        } else {
            Self::new(digits(&text)?, 1)
        }
    }

    /// `points` x `self` x `factor`, rounded down to a half point once.
    pub fn of(self, points: Mp, factor: Self) -> Mp {
        let over = u128::from(points.0) * u128::from(self.over) * u128::from(factor.over);
        Mp(u32::try_from(over / (u128::from(self.under) * u128::from(factor.under))).unwrap_or(u32::MAX))
    }

    /// This share of a count, rounded down.
    pub fn of_count(self, count: u32) -> u32 {
        self.of(Mp(count), Self::WHOLE).0
    }

    pub fn exceeds(self, whole: u32) -> bool {
        u64::from(self.over) > u64::from(whole) * u64::from(self.under)
    }
}

impl Default for Share {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.under {
            1 => write!(f, "{}", self.over),
            2 if self.over > 1 => write!(f, "{}.5", self.over / 2),
            _ => write!(f, "{}/{}", self.over, self.under),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_read_however_they_are_written() {
        for text in ["½", "0,5", "0.50", ".5", "1/2", " 1 / 2 ", "+0.5"] {
            assert_eq!(Mp::parse(text), Some(Mp(1)), "{text}");
        }
        for text in ["1½", "1 1/2", "3/2", "1.5"] {
            assert_eq!(Mp::parse(text), Some(Mp(3)), "{text}");
        }
        for text in ["", "1/3", "0.3", "1/0", "-1", "1e9", "99999999999", "1.", "½½"] {
            assert_eq!(Mp::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_share_and_a_factor_round_once() {
        let factor = Share::parse("1.5").unwrap();
        assert_eq!(Share::HALF.of(Mp::whole(5), factor).to_string(), "3.5");
    }
}
