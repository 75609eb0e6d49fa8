//! Places on the maps, and what names them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::command::Pick;
use crate::grid::Pair;
use crate::{Layout, Look, Module};

/// A pixel of a map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    pub map: Arc<str>,
    pub at: Pair,
}

/// A piece on a map, as the other player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seen {
    pub look: Arc<Look>,
    pub spot: Spot,
}

/// What names the places on the maps at one moment: their boards and decks.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) boards: BTreeMap<Arc<str>, Arc<[Pick]>>,
    pub(crate) decks: Arc<HashMap<Spot, String>>,
}

impl Scene {
    /// The boards chosen for a map, or else those that it starts with.
    pub fn layout<'a>(&self, module: &'a Module, map: &str) -> Layout<'a> {
        let layout = |window| Layout::new(window, self.boards.get(map).map_or(&window.first_boards[..], |picks| picks));
        module.window(map).map(layout).unwrap_or_default()
    }

    /// What VASSAL calls a spot; `None` for its "offboard".
    pub fn location(&self, module: &Module, spot: &Spot) -> Option<String> {
        self.decks.get(spot).cloned().or_else(|| self.layout(module, &spot.map).location(spot.at))
    }
}
