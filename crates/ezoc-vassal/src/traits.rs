//! The traits that a piece is made of, as its type gives them.

use std::sync::Arc;

use crate::label::Label;
use crate::names::short;
use crate::piece::{Face, Placing};
use crate::sequence::{chain, fields, split};

const MOST_LEVELS: usize = 200;
const LONGEST_EXPRESSION: usize = 2_000;

/// VASSAL's own traits that neither show nor hide anything.
const UNSEEN: &str = "AreaOfEffect attach border button clone cmt delete deselect footprint globalhotkey globalkey hideCmd \
    locCommand locmsg macro mat matPiece menuSeparator nonRect nonRect2 pivot placemark playSound replace report restrict \
    return rotate sendto setpieceprop setprop submenu table translate";

/// A module's own trait hides its piece if its name has one of these.
const HIDING_WORDS: [&str; 7] = ["conceal", "hid", "mask", "obsc", "secret", "invis", "fog"];

/// A prototype's name, and the values that a piece gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Prototype {
    pub name: String,
    pub values: Vec<(String, String)>,
}

/// A property or an expression that sets a layer's level.
#[derive(Clone, Debug)]
pub(crate) struct Follows {
    pub source: String,
    /// Its value for the first level.
    pub first: i64,
}

/// A property without which a layer's picture is hidden.
#[derive(Clone, Debug)]
pub(crate) struct OnlyIf {
    pub source: String,
    pub truth: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct LayerTrait {
    pub name: String,
    pub levels: Arc<[Face]>,
    pub follows: Option<Follows>,
    pub only_if: Option<OnlyIf>,
    pub placing: Placing,
}

#[derive(Clone, Debug)]
pub(crate) enum Trait {
    Basic(Face),
    Renamed(String),
    Marker(Vec<String>),
    Layer(Box<LayerTrait>),
    Label {
        format: String,
        property: String,
        style: Box<Label>,
    },
    Property(String),
    Calculated {
        name: String,
        expression: String,
    },
    Sheet(Vec<String>),
    Prototype(Prototype),
    Moved,
    Mask,
    Invisible,
    Loose,
    /// It comes with the module's own code, so only its name can say what it does.
    Custom {
        hides: bool,
    },
    Other,
}

pub(crate) fn list(text: &str, delimiter: char) -> Vec<String> {
    split(text, delimiter).take(MOST_LEVELS).map(|item| short(&item)).collect()
}

fn expression(text: &str) -> String {
    text.trim().chars().take(LONGEST_EXPRESSION).collect()
}

impl LayerTrait {
    fn parse(text: &str) -> Self {
        let all = fields::<33>(text, ';');
        let field = |number: usize| &*all[number - 1];
        let names = list(field(17), ',').into_iter().chain(std::iter::repeat(String::new()));
        let follows = Follows { source: expression(field(23)), first: field(24).parse().unwrap_or(1) };
        let only_if = OnlyIf { source: expression(field(32)), truth: field(33) != "false" };
        Self {
            name: short(field(19)),
            levels: list(field(16), ',').into_iter().zip(names).map(|(image, name)| Face { name, image }).collect(),
            follows: (field(22) == "true" && !follows.source.is_empty()).then_some(follows),
            only_if: (!only_if.source.is_empty()).then_some(only_if),
            placing: Placing::parse(field(14), field(15), field(31)),
        }
    }

    fn parse_old(text: &str) -> Self {
        let [.., x, y] = fields::<8>(text, ';');
        let levels = split(text, ';').skip(8).take(MOST_LEVELS).map(|level| {
            let [image, name] = fields(&level, ',').map(|part| short(&part));
            Face { name, image }
        });
        let placing = Placing::parse(&x, &y, "");
        Self { name: String::new(), levels: levels.collect(), follows: None, only_if: None, placing }
    }
}

impl Trait {
    /// Roughly how many strings it holds.
    pub fn weight(&self) -> usize {
        match self {
            Self::Layer(layer) => 1 + layer.levels.len(),
            Self::Marker(names) | Self::Sheet(names) => 1 + names.len(),
            _ => 1,
        }
    }

    fn parse(text: &str) -> Self {
        let (keyword, rest) = text.split_once(';').unwrap_or((text, ""));
        let field = |number: usize| split(rest, ';').nth(number - 1).unwrap_or_default();
        match keyword {
            "piece" => Self::Basic(Face { name: short(&field(4)), image: short(&field(3)) }),
            "basicName" => Self::Renamed(short(&field(1))),
            "mark" => Self::Marker(list(rest, ',')),
            "emb2" => Self::Layer(LayerTrait::parse(rest).into()),
            "emb" => Self::Layer(LayerTrait::parse_old(rest).into()),
            "label" => {
                Self::Label { format: short(&field(12)), property: short(&field(16)), style: Label::parse(rest).into() }
            }
            "PROP" => Self::Property(short(&field(1))),
            "calcProp" => Self::Calculated { name: short(&field(1)), expression: expression(&field(2)) },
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
            _ if UNSEEN.split(' ').any(|known| known == keyword) => Self::Other,
            _ => Self::Custom { hides: HIDING_WORDS.iter().any(|word| keyword.to_lowercase().contains(word)) },
        }
    }
}

pub(crate) fn parse(sort: &str) -> Vec<Trait> {
    chain(sort).iter().map(|text| Trait::parse(text)).collect()
}
