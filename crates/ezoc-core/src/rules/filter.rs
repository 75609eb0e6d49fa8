//! Which units a rule speaks of: `axis motorized, green, orange`.

use std::fmt;

use super::figure::{Figure, Wanted};
use crate::{Class, Named, Side, Status, Trait, Unit, Weather, fold, named};

named! {
    /// A family of classes.
    pub enum Group: "group" {
        Ground = "ground" | "terrestre",
        Vehicle = "vehicle" | "vehicles" | "vehicule" | "vehicules",
    }
}

const CLASSES: usize = Side::ALL.len();
const TRAITS: usize = CLASSES + Class::ALL.len();
const STATUSES: usize = TRAITS + Trait::ALL.len();
const WEATHERS: usize = STATUSES + Status::ALL.len();
const GROUPS: usize = WEATHERS + Weather::ALL.len();
const _: () = assert!(GROUPS + Group::ALL.len() <= u64::BITS as usize, "a profile has a bit for each word");

/// All that a rule can ask about a unit, the weather it is in included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    tags: u64,
    ma: u16,
}

impl Profile {
    pub fn of(unit: &Unit, weather: Weather) -> Self {
        let tags = 1 << unit.side.index()
            | 1 << (CLASSES + unit.class.index())
            | 1 << (CLASSES + unit.class.moves_as().index())
            | unit.traits.as_u64() << TRAITS
            | unit.status.as_u64() << STATUSES
            | 1 << (WEATHERS + weather.index())
            | u64::from(unit.class.is_ground()) << (GROUPS + Group::Ground.index())
            | u64::from(unit.class.is_vehicle()) << (GROUPS + Group::Vehicle.index());
        Self { tags, ma: unit.values().ma }
    }

    pub(crate) fn is(self, side: Side) -> bool {
        self.tags >> side.index() & 1 == 1
    }
}

/// One word of a filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub noun: &'static str,
    pub name: &'static str,
    pub negated: bool,
    bit: usize,
}

impl Word {
    fn parse(text: &str) -> Option<Self> {
        fn word<T: Named>(text: &str, base: usize) -> Option<Word> {
            T::parse(text).map(|value| Word {
                noun: T::NOUN,
                name: value.name(),
                negated: false,
                bit: base + value.index(),
            })
        }
        word::<Side>(text, 0)
            .or_else(|| word::<Class>(text, CLASSES))
            .or_else(|| word::<Trait>(text, TRAITS))
            .or_else(|| word::<Status>(text, STATUSES))
            .or_else(|| word::<Weather>(text, WEATHERS))
            .or_else(|| word::<Group>(text, GROUPS))
    }

    /// Every word that a filter may use.
    pub fn all() -> Vec<&'static str> {
        fn names<T: Named>() -> impl Iterator<Item = &'static str> {
            T::ALL.iter().map(|value| value.name())
        }
        let units = names::<Side>().chain(names::<Class>()).chain(names::<Group>()).chain(names::<Trait>());
        units.chain(names::<Status>()).chain(names::<Weather>()).collect()
    }
}

/// Words that must all hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    pub words: Vec<Word>,
    pub least_ma: u16,
    all: u64,
    none: u64,
}

impl Term {
    pub(crate) fn parse(text: &str) -> Result<Self, Wanted> {
        let mut term = Self::default();
        let mut negated = false;
        for text in text.split_whitespace() {
            let unknown = || Wanted::UnitWord(text.to_owned());
            match fold(text).as_str() {
                "not" | "non" | "sauf" => negated = true,
                "all" | "any" | "tous" | "toutes" if !negated => {}
                folded => match folded.strip_prefix("ma>=").or(folded.strip_prefix("am>=")) {
                    Some(least) => term.least_ma = least.parse().ok().filter(|_| !negated).ok_or_else(unknown)?,
                    None => {
                        let word = Word { negated, ..Word::parse(folded).ok_or_else(unknown)? };
                        let mask = if negated { &mut term.none } else { &mut term.all };
                        if *mask >> word.bit & 1 == 0 {
                            term.words.push(word);
                        }
                        *mask |= 1 << word.bit;
                        negated = false;
                    }
                },
            }
        }
        // One order, so that `armor soviet` and `soviet armor` name the same figure.
        term.words.sort_by_key(|word| (word.negated, word.bit));
        if negated { Err(Wanted::UnitWord("not".to_owned())) } else { Ok(term) }
    }

    pub(crate) fn matches(&self, who: Profile) -> bool {
        who.tags & self.all == self.all && who.tags & self.none == 0 && who.ma >= self.least_ma
    }

    /// More words beat fewer, and a single class, side or trait beats a family of classes.
    pub(crate) fn precision(&self) -> usize {
        let weight = |word: &Word| if word.noun == Group::NOUN { 2 } else { 3 };
        self.words.iter().map(weight).sum::<usize>() + 3 * usize::from(self.least_ma > 0)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.words.iter().map(|word| format!("{}{}", if word.negated { "not " } else { "" }, word.name));
        let words: Vec<_> = words.chain((self.least_ma > 0).then(|| format!("ma>={}", self.least_ma))).collect();
        f.write_str(&if words.is_empty() { "all".to_owned() } else { words.join(" ") })
    }
}

/// Terms of which any one may hold. With none, it matches no unit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter(pub Vec<Term>);

impl Filter {
    pub fn parse(text: &str) -> Result<Self, Wanted> {
        Self::read(text)
    }

    pub fn matches(&self, who: Profile) -> bool {
        self.0.iter().any(|term| term.matches(who))
    }
}

impl Figure for Filter {
    fn read(text: &str) -> Result<Self, Wanted> {
        super::figure::items(text).map(Term::parse).collect::<Result<_, _>>().map(Self)
    }

    fn write(&self) -> String {
        super::figure::list(self.0.iter())
    }
}
