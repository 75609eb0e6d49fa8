//! The values that a rule set is made of, their notation, and where each comes from.

use std::fmt::Display;
use std::ops::Deref;

use enumset::EnumSet;

use crate::{Mp, Named, Share, fold, named};

named! {
    /// Where a rule or figure comes from.
    #[non_exhaustive]
    pub enum Origin: "origin" {
        /// Printed on the chart:
        Chart = "chart" | "table",
        /// From the publisher's errata or a public description of the series' rules:
        Series = "series" | "serie",
        /// A choice made where the chart is silent or can be read two ways:
        Reading = "reading" | "lecture" | "interpretation",
        /// A figure of ezoc's own, because the publisher's could not be had:
        StandIn = "stand-in" | "provisoire",
        /// Copied by a player from their own card:
        Card = "card" | "carte" | "fiche",
        /// A house rule:
        House = "house" | "maison",
    }
}

/// Names one entry of a rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub(crate) u16);

/// A figure with the entry that set it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cited<T> {
    pub value: T,
    pub rule: RuleId,
}

impl<T> Deref for Cited<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// What a figure's text should have been.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wanted {
    Flag,
    Count,
    Modifier,
    Points,
    Share,
    PhaseShare,
    Cost,
    Cell,
    Result,
    Results,
    /// This word describes no unit.
    UnitWord(String),
    /// This word is none of these.
    OneOf(String, Vec<&'static str>),
}

impl Wanted {
    pub(crate) fn one_of<T: Named>(found: &str) -> Self {
        Self::OneOf(found.to_owned(), T::ALL.iter().map(|value| value.name()).collect())
    }
}

/// A value with a text form in rule sets.
pub(crate) trait Figure: Sized {
    fn read(text: &str) -> Result<Self, Wanted>;
    fn write(&self) -> String;
}

/// The items of a list such as `dry, frost`; `none` is the empty list.
pub(crate) fn items(text: &str) -> impl Iterator<Item = &str> {
    let nothing = |item: &str| ["", "none", "aucun", "aucune"].iter().any(|word| item.eq_ignore_ascii_case(word));
    text.split(',').map(str::trim).filter(move |item| !nothing(item))
}

pub(crate) fn list(items: impl Iterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}

/// Reads yes or no, in English or French.
pub fn read_flag(text: &str) -> Option<bool> {
    match fold(text).as_str() {
        "true" | "yes" | "y" | "on" | "vrai" | "oui" | "o" => Some(true),
        "false" | "no" | "n" | "off" | "faux" | "non" => Some(false),
        _ => None,
    }
}

/// The most that one figure may cost, which keeps a whole step within a byte of half points.
pub const MAX_COST: u32 = 20;
/// The most that a share or a factor may multiply an allowance by.
pub const MAX_FACTOR: u32 = 4;
/// The highest range, count or odds.
pub const MAX_COUNT: u32 = 999;

macro_rules! plain_figures {
    ($($type:ty: $wanted:ident, $read:expr;)+) => {$(
        impl Figure for $type {
            fn read(text: &str) -> Result<Self, Wanted> {
                ($read)(text.trim()).ok_or(Wanted::$wanted)
            }

            fn write(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

plain_figures! {
    bool: Flag, read_flag;
    u32: Count, |text: &str| text.parse().ok().filter(|&count| count <= MAX_COUNT);
    i8: Modifier, |text: &str| text.replace('−', "-").parse().ok().filter(|by: &i8| by.unsigned_abs() <= 99);
    Mp: Points, |text| Mp::parse(text).filter(|&points| points <= Mp::whole(MAX_COST));
    Share: Share, |text| Share::parse(text).filter(|share| !share.exceeds(MAX_FACTOR));
}

impl<T: Named> Figure for EnumSet<T> {
    fn read(text: &str) -> Result<Self, Wanted> {
        items(text).map(|item| T::parse(item).ok_or_else(|| Wanted::one_of::<T>(item))).collect()
    }

    fn write(&self) -> String {
        list(self.iter().map(Named::name))
    }
}

/// What one line of the table of shares gives in one phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PhaseShare {
    /// The line says nothing, so the next line that fits the unit counts.
    #[default]
    Next,
    Barred,
    Of(Share),
}

impl Figure for PhaseShare {
    fn read(text: &str) -> Result<Self, Wanted> {
        match text.trim() {
            "-" | "–" => Ok(Self::Barred),
            word if matches!(fold(word).as_str(), "next" | "suivant") => Ok(Self::Next),
            share => Share::read(share).map(Self::Of).map_err(|_| Wanted::PhaseShare),
        }
    }

    fn write(&self) -> String {
        match self {
            Self::Next => "next".to_owned(),
            Self::Barred => "-".to_owned(),
            Self::Of(share) => share.write(),
        }
    }
}

/// The result of an overrun: `S0/1` is a success that costs the attacker no step and the defender one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OverrunResult {
    pub success: bool,
    pub attacker_loses: u8,
    pub defender_loses: u8,
}

impl OverrunResult {
    /// Reads `S` or `F`, with or without the two losses. French `R` and `E` serve too.
    pub fn parse(text: &str) -> Option<Self> {
        let text = fold(text);
        let (word, losses) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        let success = match word.trim_end_matches('-') {
            "s" | "success" | "r" | "reussite" | "succes" => true,
            "f" | "failure" | "e" | "echec" => false,
            _ => return None,
        };
        let (attacker, defender) = if losses.is_empty() { ("0", "0") } else { losses.split_once('/')? };
        Some(Self { success, attacker_loses: attacker.parse().ok()?, defender_loses: defender.parse().ok()? })
    }
}

impl Display for OverrunResult {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}/{}", if self.success { 'S' } else { 'F' }, self.attacker_loses, self.defender_loses)
    }
}

/// One column of the overrun table: a result for each face of the die.
impl Figure for [OverrunResult; 10] {
    fn read(text: &str) -> Result<Self, Wanted> {
        let results: Option<Vec<_>> = items(text).map(OverrunResult::parse).collect();
        results.and_then(|results| results.try_into().ok()).ok_or(Wanted::Results)
    }

    fn write(&self) -> String {
        list(self.iter())
    }
}
