//! The units that the page can describe. Those that every rule treats alike are of one sort.

use ezoc_core::rules::{Filter, Profile, Rules};
use ezoc_core::{Named, Toggle as _, Unit};
use ezoc_words::Words;

use super::numbered::Numbered;
use crate::{Class, Side, Status, Trait, Weather};

/// The MAs on offer: every small one, and those that trains and flotillas have.
pub(super) const ALLOWANCES: [u16; 26] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 24, 30, 32, 36, 40, 48, 60];
/// The most traits and markers on offer, as the table doubles with each.
const MAX_TOGGLES: usize = 11;

/// A trait or a marker that the page can switch on.
#[derive(Clone, Copy)]
pub(super) enum Toggle {
    Trait(Trait),
    Status(Status),
}

impl Toggle {
    pub fn word(self, words: Words) -> String {
        match self {
            Self::Trait(value) => words.word(value),
            Self::Status(value) => words.word(value),
        }
    }

    fn is_named_in(self, filter: &Filter) -> bool {
        let own = match self {
            Self::Trait(value) => (Trait::NOUN, value.name()),
            Self::Status(value) => (Status::NOUN, value.name()),
        };
        filter.0.iter().flat_map(|term| &term.words).any(|word| (word.noun, word.name) == own)
    }
}

/// Those that some rule about allowances asks after.
pub(super) fn toggles(rules: &Rules) -> Vec<Toggle> {
    let filters = rules.allowance_filters();
    let traits = Trait::ALL.iter().copied().map(Toggle::Trait);
    let all = traits.chain([Status::Activated, Status::Overrun].map(Toggle::Status));
    all.filter(|toggle| filters.iter().any(|filter| toggle.is_named_in(filter))).take(MAX_TOGGLES).collect()
}

/// The unit with each MA, in supply and then out of it, in the order of the page's index.
pub(super) fn variants(unit: &Unit) -> Vec<Unit> {
    let mut units = Vec::new();
    for ma in ALLOWANCES {
        for is_cut_off in [false, true] {
            let mut unit = unit.clone();
            unit.full.ma = ma;
            unit.status.set(Status::OutOfSupply, is_cut_off);
            units.push(unit);
        }
    }
    units
}

pub(super) struct Sorts {
    /// The sort of each side, class and choice of toggles, in that order.
    pub sort_of: Vec<usize>,
    /// One unit of each sort.
    pub examples: Vec<Unit>,
}

impl Sorts {
    pub fn new(rules: &Rules, toggles: &[Toggle]) -> Self {
        let filters = rules.allowance_filters();
        let mut sorts = Numbered::new();
        let mut sort_of = Vec::new();
        for &side in Side::ALL {
            for &class in Class::ALL {
                for chosen in 0..1 << toggles.len() {
                    let unit = toggled(Unit::new("", side, class, 0), toggles, chosen);
                    sort_of.push(sorts.number((side, class, signature(&unit, &filters)), || unit));
                }
            }
        }
        Self { sort_of, examples: sorts.items }
    }
}

/// `chosen` has a bit for each toggle.
fn toggled(mut unit: Unit, toggles: &[Toggle], chosen: u32) -> Unit {
    for (at, &toggle) in toggles.iter().enumerate() {
        let on = chosen >> at & 1 == 1;
        match toggle {
            Toggle::Trait(value) => unit.traits.set(value, on),
            Toggle::Status(value) => unit.status.set(value, on),
        }
    }
    unit
}

/// Which filters the unit passes, in every circumstance that could make a difference.
fn signature(unit: &Unit, filters: &[&Filter]) -> Vec<bool> {
    let is_threshold = |ma: u16| filters.iter().flat_map(|filter| &filter.0).any(|term| term.least_ma == ma);
    let mut passes = Vec::new();
    for unit in
        variants(unit).iter().filter(|unit| is_threshold(unit.full.ma) || Some(&unit.full.ma) == ALLOWANCES.last())
    {
        for &weather in Weather::ALL {
            passes.extend(filters.iter().map(|filter| filter.matches(Profile::of(unit, weather))));
        }
    }
    passes
}
