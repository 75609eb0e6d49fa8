//! What a piece looks like to the other player, from its chain of traits.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::command::point;
use crate::expression::Lookup;
use crate::grid::{Pair, fill};
use crate::label::Label;
use crate::names::short;
use crate::properties::{Part, Properties, Showing};
use crate::sequence::{fields, split};
use crate::traits::{LayerTrait, Trait, list};

const MOST_LABELS: usize = 16;

/// A name and a picture. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face {
    pub name: String,
    pub image: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    pub name: String,
    pub levels: Arc<[Face]>,
    pub shown: Option<usize>,
    /// It follows a property that cannot be worked out, so another level may be showing.
    pub is_guess: bool,
    pub placing: Placing,
}

/// Where a layer is drawn, from the piece's centre, and how large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placing {
    pub offset: Pair,
    pub percent: u16,
}

impl Placing {
    pub(crate) fn parse(x: &str, y: &str, scale: &str) -> Self {
        Self { offset: point(x, y), percent: (scale.parse().unwrap_or(1.0_f32) * 100.0).round() as u16 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// As VASSAL shows it, with what layers and labels add.
    pub name: String,
    pub base: Face,
    /// The basic piece's name, if a trait has put another in its place.
    pub inner_name: Option<String>,
    /// That of its entry in the module; empty if it has none.
    pub palette_id: String,
    /// Innermost first.
    pub layers: Vec<Layer>,
    pub labels: Vec<Label>,
    /// Outermost first.
    pub properties: Vec<(String, String)>,
    /// It is masked or face down, and the rest says nothing of it.
    pub masked: bool,
}

impl Look {
    pub(crate) fn mask() -> Self {
        Self { name: "?".to_owned(), masked: true, ..Self::default() }
    }

    fn new(parts: &[Part<'_>], outside: Lookup<'_>) -> Self {
        let properties = Properties::new(parts, outside);
        let mut look = Self { properties: stated_properties(parts), ..Self::default() };
        for &(own, state) in parts.iter().rev() {
            match own {
                Trait::Basic(face) => {
                    let [.., palette_id] = fields::<4>(state, ';');
                    look.name = face.name.clone();
                    look.base = face.clone();
                    look.palette_id = if palette_id == "null" { String::new() } else { short(&palette_id) };
                }
                Trait::Renamed(name) if !name.is_empty() => {
                    let inner = std::mem::replace(&mut look.base.name, name.clone());
                    look.inner_name.get_or_insert(inner);
                    look.name = name.clone();
                }
                Trait::Layer(layer) if !layer.levels.is_empty() => look.lay(layer, properties.showing(layer, state)),
                Trait::Label { format, style, .. } if !state.is_empty() => {
                    look.write(&short(&properties.fill(&short(state)).unwrap_or_default()), format, style);
                }
                _ => {}
            }
        }
        look
    }

    fn lay(&mut self, layer: &LayerTrait, Showing { level: shown, is_guess }: Showing) {
        self.name = match shown.map_or("", |level| layer.levels[level].name.as_str()) {
            "" => self.name.clone(),
            level if let Some(suffix) = level.strip_prefix('+') => short(&format!("{}{suffix}", self.name)),
            level if let Some(prefix) = level.strip_suffix('+') => short(&format!("{prefix}{}", self.name)),
            level => level.to_owned(),
        };
        let LayerTrait { name, levels, placing, .. } = layer;
        self.layers.push(Layer { name: name.clone(), levels: levels.clone(), shown, is_guess, placing: *placing });
    }

    fn write(&mut self, text: &str, name_format: &str, style: &Label) {
        if text.trim().is_empty() {
            return;
        }
        if self.labels.len() < MOST_LABELS {
            self.labels.push(Label { text: text.to_owned(), over: self.layers.len(), ..style.clone() });
        }
        let format = if name_format.is_empty() { "$pieceName$ ($label$)" } else { name_format };
        self.name = short(&fill(format, &[("pieceName", &self.name), ("label", text)]));
    }
}

fn stated_properties(parts: &[Part<'_>]) -> Vec<(String, String)> {
    let mut properties = Vec::new();
    for &(own, state) in parts {
        match own {
            Trait::Marker(names) => properties.extend(names.iter().cloned().zip(list(state, ','))),
            Trait::Sheet(names) => properties.extend(names.iter().cloned().zip(list(state, '~'))),
            Trait::Property(name) | Trait::Label { property: name, .. } => {
                properties.push((name.clone(), short(state)))
            }
            _ => {}
        }
    }
    properties.retain(|(name, value)| !name.is_empty() && !value.is_empty());
    properties
}

/// A piece's state, read.
#[derive(Default)]
pub(crate) struct Reading {
    /// `None` if it is invisible.
    pub look: Option<Look>,
    pub moved: bool,
    /// Whose password hides it.
    pub owners: Vec<String>,
    /// What its custom traits hold, any of which may turn out to be a password.
    pub custom_words: Vec<String>,
}

fn could_be_password(word: &str) -> bool {
    !matches!(word, "" | "null" | "true" | "false" | "0" | "1" | "-1")
}

/// `passwords` are those known so far.
pub(crate) fn read<T: AsRef<str>>(
    traits: &[Trait],
    states: &[T],
    outside: Lookup<'_>,
    passwords: &BTreeSet<String>,
) -> Reading {
    let mut reading = Reading::default();
    let mut masked = false;
    let mut invisible = false;
    // Out of step with its traits, a state could pass a password off as a label.
    let aligned = states.len() == traits.len();
    let state_of = |at: usize| if aligned { states[at].as_ref() } else { "" };
    let parts = Vec::from_iter(traits.iter().enumerate().map(|(at, own)| (own, state_of(at))));
    for &(own, state) in &parts {
        let owner = match own {
            Trait::Moved => {
                reading.moved = state == "true";
                continue;
            }
            Trait::Mask => split(state, ';').next().unwrap_or_default(),
            Trait::Invisible => state.into(),
            Trait::Custom { hides } => {
                let words = Vec::from_iter(split(state, ';').filter(|word| could_be_password(word)));
                reading.custom_words.extend(words.iter().map(|word| word.to_string()));
                let owner = words.into_iter().find(|word| *hides || passwords.contains(&**word));
                if owner.is_none() && (aligned || !hides) {
                    continue;
                }
                owner.unwrap_or_default()
            }
            _ => continue,
        };
        if !aligned || !matches!(&*owner, "null" | "") {
            invisible |= matches!(own, Trait::Invisible);
            masked = true;
            reading.owners.push(owner.into_owned());
        }
    }
    reading.look = (!invisible).then(|| if masked { Look::mask() } else { Look::new(&parts, outside) });
    reading
}
