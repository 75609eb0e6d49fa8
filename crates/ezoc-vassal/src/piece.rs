//! What a piece looks like to the other player, from its chain of traits.

use std::sync::Arc;

use crate::command::point;
use crate::grid::Pair;
use crate::label::{self, Label};
use crate::sequence::{chain, fields, split};

const MOST_LEVELS: usize = 200;
const MOST_LABELS: usize = 16;
const LONGEST_NAME: usize = 200;

/// A name and a picture. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face {
    pub name: String,
    pub image: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub name: String,
    pub levels: Arc<[Face]>,
    pub shown: Option<usize>,
    pub placing: Placing,
}

/// Where a layer is drawn, from the piece's centre, and how large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub offset: Pair,
    pub percent: u16,
}

impl Placing {
    fn parse(x: &str, y: &str, scale: &str) -> Self {
        Self { offset: point(x, y), percent: (scale.parse().unwrap_or(1.0_f32) * 100.0).round() as u16 }
    }
}

/// A prototype's name, and the values that a piece gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Prototype {
    pub name: String,
    pub values: Vec<(String, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Look {
    /// As VASSAL shows it, with what layers and labels add.
    pub name: String,
    pub base: Face,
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
}

#[derive(Clone, Debug)]
pub(crate) enum Trait {
    Basic(Face),
    Marker(Vec<String>),
    /// `follows` is a property, and its value for the first level.
    Layer {
        name: String,
        levels: Arc<[Face]>,
        follows: Option<(String, i64)>,
        placing: Placing,
    },
    Label {
        format: String,
        property: String,
        style: Box<Label>,
    },
    Property(String),
    Sheet(Vec<String>),
    Prototype(Prototype),
    Moved,
    Mask,
    Invisible,
    Loose,
    Other,
}

fn short(text: &str) -> String {
    text.chars().take(LONGEST_NAME).collect()
}

fn list(text: &str, delimiter: char) -> Vec<String> {
    split(text, delimiter).take(MOST_LEVELS).map(|item| short(&item)).collect()
}

impl Trait {
    /// Roughly how many strings it holds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Layer { levels, .. } => 1 + levels.len(),
            Self::Marker(names) | Self::Sheet(names) => 1 + names.len(),
            _ => 1,
        }
    }

    fn parse(text: &str) -> Self {
        let (keyword, rest) = text.split_once(';').unwrap_or((text, ""));
        let field = |number: usize| split(rest, ';').nth(number - 1).unwrap_or_default();
        match keyword {
            "piece" => Self::Basic(Face { name: short(&field(4)), image: short(&field(3)) }),
            "mark" => Self::Marker(list(rest, ',')),
            "emb2" => {
                let [.., x, y, images, names, _, name, _, _, follows, property, first, _, _, _, _, _, _, scale] =
                    fields::<31>(rest, ';');
                let names = list(&names, ',').into_iter().chain(std::iter::repeat(String::new()));
                let levels =
                    list(&images, ',').into_iter().zip(names).map(|(image, name)| Face { name, image }).collect();
                Self::Layer {
                    name: short(&name),
                    levels,
                    follows: (follows == "true").then(|| (short(&property), first.parse().unwrap_or(1))),
                    placing: Placing::parse(&x, &y, &scale),
                }
            }
            "emb" => {
                let levels = split(rest, ';').skip(8).take(MOST_LEVELS).map(|level| {
                    let [image, name] = fields(&level, ',').map(|part| short(&part));
                    Face { name, image }
                });
                let placing = Placing::parse(&field(7), &field(8), "");
                Self::Layer { name: String::new(), levels: levels.collect(), follows: None, placing }
            }
            "label" => {
                Self::Label { format: short(&field(12)), property: short(&field(16)), style: Label::parse(rest).into() }
            }
            "PROP" => Self::Property(short(&field(1))),
            // Each name starts with a digit for its type.
            "propertysheet" => {
                Self::Sheet(list(&field(1), '~').iter().map(|name| name.chars().skip(1).collect()).collect())
            }
            "prototype" => {
                let pair = |pair: &String| pair.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned()));
                let values = list(&field(2), ',').iter().filter_map(pair).collect();
                Self::Prototype(Prototype { name: short(&field(1)), values })
            }
            "markmoved" => Self::Moved,
            "obs" => Self::Mask,
            "hide" => Self::Invisible,
            "immob" => Self::Loose,
            _ => Self::Other,
        }
    }
}

pub(crate) fn traits(sort: &str) -> Vec<Trait> {
    chain(sort).iter().map(|text| Trait::parse(text)).collect()
}

/// A piece's state, read.
pub(crate) struct Reading {
    /// `None` if it is invisible.
    pub look: Option<Look>,
    pub moved: bool,
    /// Whose password hides it.
    pub owners: Vec<String>,
}

pub(crate) fn read<T: AsRef<str>>(traits: &[Trait], states: &[T]) -> Reading {
    let mut look = Look::default();
    let mut moved = false;
    let mut invisible = false;
    let mut owners = Vec::new();
    // Out of step with its traits, a state could pass a password off as a label.
    let aligned = states.len() == traits.len();
    let pairs = || traits.iter().enumerate().map(|(at, own)| (own, if aligned { states[at].as_ref() } else { "" }));
    for (own, state) in pairs() {
        match own {
            Trait::Marker(names) => look.properties.extend(names.iter().cloned().zip(list(state, ','))),
            Trait::Sheet(names) => look.properties.extend(names.iter().cloned().zip(list(state, '~'))),
            Trait::Property(name) | Trait::Label { property: name, .. } => {
                look.properties.push((name.clone(), short(state)))
            }
            Trait::Moved => moved = state == "true",
            Trait::Mask | Trait::Invisible => {
                let [owner] = if matches!(own, Trait::Mask) { fields(state, ';') } else { [state.into()] };
                if !aligned || !matches!(&*owner, "null" | "") {
                    *if matches!(own, Trait::Mask) { &mut look.masked } else { &mut invisible } = true;
                    owners.push(owner.into_owned());
                }
            }
            _ => {}
        }
    }
    look.properties.retain(|(name, value)| !name.is_empty() && !value.is_empty());
    for (own, state) in pairs().rev() {
        match own {
            Trait::Basic(face) => {
                look.name = face.name.clone();
                look.base = face.clone();
            }
            Trait::Layer { name, levels, follows, placing } if !levels.is_empty() => {
                let stored = state.split(';').next().and_then(|level| level.parse::<i64>().ok()).unwrap_or(0);
                let followed = follows.as_ref().and_then(|(property, first)| {
                    let value = look.properties.iter().find(|(name, _)| name == property)?.1.parse::<i64>().ok()?;
                    Some(value.saturating_sub(*first).saturating_add(1).max(1))
                });
                let shown = (stored > 0).then(|| followed.unwrap_or(stored).min(levels.len() as i64) as usize - 1);
                look.name = match shown.map_or("", |level| levels[level].name.as_str()) {
                    "" => look.name,
                    level if let Some(suffix) = level.strip_prefix('+') => short(&(look.name + suffix)),
                    level if let Some(prefix) = level.strip_suffix('+') => short(&(prefix.to_owned() + &look.name)),
                    level => level.to_owned(),
                };
                look.layers.push(Layer { name: name.clone(), levels: levels.clone(), shown, placing: *placing });
            }
            Trait::Label { format, style, .. } if !state.is_empty() => {
                let text = short(&label::shown(state, &look.properties));
                if !text.trim().is_empty() && look.labels.len() < MOST_LABELS {
                    look.labels.push(Label { text, over: look.layers.len(), ..Label::clone(style) });
                }
                let format = if format.is_empty() { "$pieceName$ ($label$)" } else { format };
                look.name = short(&crate::grid::fill(format, &[("pieceName", &look.name), ("label", &short(state))]));
            }
            _ => {}
        }
    }
    Reading { look: (!invisible).then(|| if look.masked { Look::mask() } else { look }), moved, owners }
}
