//! A piece's properties, and the levels of the layers that follow them. VASSAL logs neither: it works them out.

use std::cell::Cell;

use crate::expression::{Lookup, evaluate};
use crate::names::short;
use crate::sequence::split;
use crate::traits::{LayerTrait, Trait, list};

/// The most properties that are looked up for one piece, as they may be defined by each other.
const MOST_LOOKUPS: usize = 500;
const DEEPEST: usize = 12;

/// The fields of a basic piece's state that come before its own properties.
const BASIC_FIELDS: usize = 5;

/// A trait with its state.
pub(crate) type Part<'a> = (&'a Trait, &'a str);

pub(crate) struct Properties<'a> {
    /// Outermost first.
    parts: &'a [Part<'a>],
    /// Answers for the zone, the map and the module.
    outside: Lookup<'a>,
    lookups: Cell<usize>,
    depth: Cell<usize>,
}

/// What a trait says when it is asked for a property.
enum Answer {
    NotMine,
    Is(Option<String>),
}

/// The level that a layer shows, from 0.
pub(crate) struct Showing {
    pub level: Option<usize>,
    /// It could not be worked out, and is the one stored.
    pub is_guess: bool,
}

/// Negative if the layer is switched off.
fn stored_level(state: &str) -> i64 {
    state.split(';').next().and_then(|level| level.parse().ok()).unwrap_or(0)
}

impl<'a> Properties<'a> {
    pub fn new(parts: &'a [Part<'a>], outside: Lookup<'a>) -> Self {
        Self { parts, outside, lookups: Cell::new(0), depth: Cell::new(0) }
    }

    /// Empty if nothing defines it, and `None` if it cannot be known.
    pub fn get(&self, name: &str) -> Option<String> {
        self.lookups.set(self.lookups.get() + 1);
        if self.lookups.get() > MOST_LOOKUPS || self.depth.get() > DEEPEST {
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let value = self.find(name);
        self.depth.set(self.depth.get() - 1);
        value.map(|value| short(&value))
    }

    fn find(&self, name: &str) -> Option<String> {
        for &part in self.parts {
            if let Answer::Is(value) = self.ask(part, name) {
                return value;
            }
        }
        let may_be_custom = self.parts.iter().any(|(own, _)| matches!(own, Trait::Custom { .. }));
        (self.outside)(name).filter(|value| !(value.is_empty() && may_be_custom))
    }

    fn ask(&self, (own, state): Part<'_>, wanted: &str) -> Answer {
        let listed = |names: &[String], delimiter: char| match names.iter().position(|name| name == wanted) {
            Some(at) => Answer::Is(list(state, delimiter).into_iter().nth(at)),
            None => Answer::NotMine,
        };
        match own {
            Trait::Marker(names) => listed(names, ','),
            Trait::Sheet(names) => listed(names, '~'),
            Trait::Property(name) if name == wanted => Answer::Is(Some(state.to_owned())),
            Trait::Label { property, .. } if property == wanted => Answer::Is(self.fill(state)),
            Trait::Calculated { name, expression } if name == wanted => Answer::Is(self.fill(expression)),
            Trait::Moved if wanted == "Moved" => Answer::Is(Some(state.to_owned())),
            Trait::Renamed(name) if wanted == "BasicName" => Answer::Is(Some(name.clone())),
            Trait::Basic(face) if wanted == "BasicName" => Answer::Is(Some(face.name.clone())),
            Trait::Layer(layer) if let Some(aspect) = wanted.strip_prefix(&layer.name) => {
                self.ask_layer(layer, state, aspect)
            }
            // Where a piece was last is not logged as it changes.
            Trait::Basic(_) if !wanted.starts_with("Old") => {
                let pairs = Vec::from_iter(split(state, ';').skip(BASIC_FIELDS));
                let pair = pairs.as_chunks().0.iter().find(|[name, _]| name == wanted);
                pair.map_or(Answer::NotMine, |[_, value]| Answer::Is(Some(value.to_string())))
            }
            _ => Answer::NotMine,
        }
    }

    fn ask_layer(&self, layer: &LayerTrait, state: &str, aspect: &str) -> Answer {
        let is_active = stored_level(state) > 0;
        let face = || layer.levels.get(self.level(layer, state)?).filter(|_| is_active);
        Answer::Is(match aspect {
            "_Active" => Some(is_active.to_string()),
            "_Level" => self.level(layer, state).filter(|_| is_active).map(|level| (level + 1).to_string()),
            "_Image" => face().map(|face| face.image.clone()),
            "_Name" => face().map(|face| face.name.trim_matches('+').to_owned()),
            _ => return Answer::NotMine,
        })
    }

    /// A format or an expression, worked out.
    pub fn fill(&self, format: &str) -> Option<String> {
        evaluate(format, &|name| self.get(name))
    }

    /// The same, where bare text is a property's name.
    fn follow(&self, source: &str) -> Option<String> {
        if source.contains(['{', '$']) { self.fill(source) } else { self.get(source) }
    }

    fn level(&self, layer: &LayerTrait, state: &str) -> Option<usize> {
        let level = match &layer.follows {
            None => stored_level(state).saturating_sub(1),
            Some(follows) => match self.follow(&follows.source)?.as_str() {
                "" => 0,
                value => value.parse::<i64>().ok()?.saturating_sub(follows.first),
            },
        };
        Some(level.min(layer.levels.len() as i64 - 1).max(0) as usize)
    }

    /// The layer has at least one level.
    pub fn showing(&self, layer: &LayerTrait, state: &str) -> Showing {
        let stored = stored_level(state);
        let is_visible = layer.only_if.as_ref().map_or(Some(true), |only_if| {
            let is_true = !matches!(self.follow(&only_if.source)?.as_str(), "" | "false" | "0");
            Some(is_true == only_if.truth)
        });
        if stored <= 0 || is_visible == Some(false) {
            return Showing { level: None, is_guess: false };
        }
        let level = self.level(layer, state);
        let stale = stored.min(layer.levels.len() as i64) as usize - 1;
        Showing { level: level.or(Some(stale)), is_guess: level.is_none() || is_visible.is_none() }
    }
}
