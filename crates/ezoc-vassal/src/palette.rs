//! The counters that a module defines, with their prototypes expanded.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::command::Command;
use crate::sequence::chain;
use crate::traits::{self, Prototype, Trait};
use crate::xml::Element;
use crate::{Limit, Look, Module, piece};

/// How often one value is put into a prototype.
const MOST_USES: usize = 20;

/// A piece's traits, each with its state.
type Definition = Vec<(Trait, String)>;

fn definition(text: &str) -> Definition {
    let Some(Command::Add(_, sort, state)) = Command::parse(text.trim_start()) else { return Vec::new() };
    let states = chain(&state).into_iter().map(String::from).chain(std::iter::repeat(String::new()));
    traits::parse(&sort).into_iter().zip(states).collect()
}

struct Palette<'a> {
    module: &'a Module,
    prototypes: HashMap<&'a str, &'a str>,
    expanded: HashMap<Prototype, Definition>,
    counters: Vec<(Look, Vec<String>)>,
    /// How many more traits may be expanded, as prototypes can multiply a small file without end.
    room: usize,
}

impl Palette<'_> {
    /// A prototype's traits, with the values that it is given put in.
    fn expand(&mut self, prototype: Prototype) -> &Definition {
        self.expanded.entry(prototype).or_insert_with_key(|Prototype { name, values }| {
            let mut text = self.prototypes.get(name.as_str()).copied().unwrap_or_default().to_owned();
            for (key, value) in values {
                self.room = self.room.saturating_sub(text.len() / 64);
                if self.room > 0 {
                    text = text.replacen(&format!("${key}$"), value, MOST_USES);
                }
            }
            definition(&text)
        })
    }

    fn gather(&mut self, element: &Element, tabs: &[&str]) {
        if matches!(element.class.as_str(), "PieceSlot" | "CardSlot") {
            let mut used = HashSet::new();
            let mut open = definition(&element.text);
            let mut traits = Vec::new();
            let mut states = Vec::new();
            let mut hints = tabs.iter().rev().take(4).map(|&tab| tab.to_owned()).collect::<Vec<_>>();
            open.reverse();
            while let Some((own, state)) = open.pop().filter(|_| self.room > 0) {
                self.room = self.room.saturating_sub(own.weight() + state.len() / 64);
                match own {
                    Trait::Prototype(prototype) if used.insert(prototype.clone()) => {
                        hints.push(prototype.name.clone());
                        open.extend(self.expand(prototype).iter().rev().skip(1).cloned());
                    }
                    // A counter in the module belongs to nobody, and so hides nothing.
                    Trait::Mask | Trait::Invisible | Trait::Prototype(_) | Trait::Custom { .. } | Trait::Other => {}
                    own => {
                        traits.push(own);
                        states.push(state);
                    }
                }
            }
            let outside = |name: &str| self.module.unset_property(name);
            if let Some(mut look) = piece::read(&traits, &states, &outside, &BTreeSet::new()).look
                && !traits.is_empty()
                && self.counters.len() < Limit::Pieces.most()
            {
                look.palette_id = element.get("gpid").map_or(look.palette_id, crate::names::short);
                self.counters.push((look, hints));
            }
            return;
        }
        let tabs = [tabs, element.get("entryName").filter(|tab| tab.len() < 200).as_slice()].concat();
        for child in element.children.iter() {
            self.gather(child, &tabs);
        }
    }
}

pub(crate) fn counters(module: &Module, root: &Element) -> Vec<(Look, Vec<String>)> {
    let prototypes = root.below("PrototypeDefinition").into_iter().map(|own| (own.name(), own.text.as_str())).collect();
    let mut palette =
        Palette { module, prototypes, expanded: HashMap::new(), counters: Vec::new(), room: 4 * Limit::Changes.most() };
    palette.gather(root, &[]);
    palette.counters
}
