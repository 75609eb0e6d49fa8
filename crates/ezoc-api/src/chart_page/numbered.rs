//! Keeps the page small: whatever recurs is stored once, and referred to by its number.

use std::collections::HashMap;
use std::hash::Hash;

pub(super) struct Numbered<K, V> {
    numbers: HashMap<K, usize>,
    pub items: Vec<V>,
}

impl<K: Hash + Eq, V> Numbered<K, V> {
    pub fn new() -> Self {
        Self { numbers: HashMap::new(), items: Vec::new() }
    }

    /// The number of the item with this key, which is made if it is new.
    pub fn number(&mut self, key: K, make: impl FnOnce() -> V) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.items.push(make());
            self.items.len() - 1
        })
    }
}

impl<K: Hash + Eq + Clone> Numbered<K, K> {
    pub fn number_of(&mut self, item: K) -> usize {
        self.number(item.clone(), || item)
    }
}
