//! The counters that a module defines, and how a piece in play differs from its original.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use ezoc_files::spreadsheet::counters::{Key, key};
use ezoc_vassal::{Look, tidy};

use super::Module;
use super::roster::heading;
use super::row_index::without_id;

pub(super) struct Palette {
    /// Each with the names of its prototypes and its tabs.
    pub counters: Vec<(Look, Vec<String>)>,
    places: HashMap<Key, usize>,
    /// The figures on the labels of all that have one name and picture.
    labels: HashMap<Key, BTreeSet<String>>,
}

/// Those of a piece's labels that could be its values, as one text.
pub(super) fn figures_on(look: &Look) -> String {
    let texts = look.labels.iter().map(|label| tidy(&label.text));
    Vec::from_iter(texts.filter(|text| text.contains(|sign: char| sign.is_ascii_digit()))).join(" ")
}

impl Palette {
    /// The counter that has a piece's palette id, name and picture.
    pub fn original(&self, look: &Look) -> Option<&Look> {
        self.places.get(&key(&heading(look, None))).map(|&at| &self.counters[at].0)
    }

    /// Whether the counters of a piece's name and picture differ by their labels.
    pub fn has_other_labels(&self, look: &Look) -> bool {
        self.labels.get(&without_id(&key(&heading(look, None)))).is_some_and(|labels| labels.len() > 1)
    }
}

impl Module {
    pub(super) fn palette(&self) -> &Arc<Palette> {
        self.palette.get_or_init(|| {
            let counters = self.contents.counters();
            // Backwards, so that the first of several alike keeps the place.
            let places =
                counters.iter().enumerate().rev().map(|(at, (look, _))| (key(&heading(look, None)), at)).collect();
            let mut labels = HashMap::<Key, BTreeSet<String>>::new();
            for (look, _) in &counters {
                labels.entry(without_id(&key(&heading(look, None)))).or_default().insert(figures_on(look));
            }
            Arc::new(Palette { counters, places, labels })
        })
    }
}
