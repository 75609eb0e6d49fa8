//! Finds a counter's row in the spreadsheet: by its palette id where it has one, and else by its name and picture.

use std::collections::HashMap;

use ezoc_files::spreadsheet::counters::{Cells, CounterSheet, Facts, Key, key};

use super::roster::ANY;

#[derive(Default)]
pub(super) struct RowIndex {
    /// By row.
    pub facts: Vec<Facts>,
    /// The rows that have each key, and each key with one of its parts left blank.
    whole: HashMap<Key, usize>,
    any_id: HashMap<Key, Vec<usize>>,
    any_name: HashMap<Key, Vec<usize>>,
    any_image: HashMap<Key, Vec<usize>>,
}

pub(super) fn without_id(key: &Key) -> Key {
    Key { palette_id: String::new(), ..key.clone() }
}

fn without_name(key: &Key) -> Key {
    Key { name: String::new(), ..key.clone() }
}

fn without_image(key: &Key) -> Key {
    Key { image: String::new(), ..key.clone() }
}

/// A spreadsheet may have turned such a name into a date or a number.
fn may_be_spoilt(name: &str) -> bool {
    name.contains(|sign: char| sign.is_ascii_digit()) && name.chars().filter(|sign| sign.is_alphabetic()).count() <= 4
}

impl RowIndex {
    pub fn new(sheet: &CounterSheet) -> Self {
        let mut index = Self::default();
        for (row, cells) in sheet.rows().enumerate() {
            let own = key(&cells);
            let has_id = !own.palette_id.is_empty();
            index.facts.push(Facts::read(&cells, |_, _| ()));
            index.any_id.entry(without_id(&own)).or_default().push(row);
            if !own.image.is_empty() && (has_id || may_be_spoilt(&own.name)) {
                index.any_name.entry(without_name(&own)).or_default().push(row);
            }
            if !own.name.is_empty() && has_id {
                index.any_image.entry(without_image(&own)).or_default().push(row);
            }
            index.whole.insert(own, row);
        }
        index
    }

    /// One of some rows, if they all say the same.
    fn agreed(&self, rows: Option<&Vec<usize>>) -> Option<usize> {
        let (&first, others) = rows?.split_first()?;
        others.iter().all(|&other| self.facts[other] == self.facts[first]).then_some(first)
    }

    pub fn has(&self, own: &Key) -> bool {
        self.whole.contains_key(own)
    }

    /// The row with just this key, or with no id.
    fn named(&self, own: &Key) -> Option<usize> {
        self.whole.get(own).or_else(|| self.whole.get(&without_id(own))).copied()
    }

    /// The row that is meant for a counter, though a later module may have changed its name or its picture.
    pub fn own(&self, heading: &Cells) -> Option<usize> {
        let own = key(heading);
        let for_any_counter = Key { name: ANY.to_owned(), ..without_id(&own) };
        self.named(&own)
            .or_else(|| self.agreed(self.any_name.get(&without_name(&own))))
            .or_else(|| self.agreed(self.any_image.get(&without_image(&own))))
            .or_else(|| self.whole.get(&for_any_counter).copied())
            .or_else(|| self.agreed(self.any_name.get(&without_name(&without_id(&own)))))
    }

    /// Failing that, a namesake's: ids differ between versions of a module, and for a piece that replaces another.
    pub fn find(&self, heading: &Cells) -> Option<usize> {
        self.own(heading).or_else(|| self.agreed(self.any_id.get(&without_id(&key(heading)))))
    }
}
