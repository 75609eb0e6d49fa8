//! A module with its extensions: its maps, its counters and its pictures.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::command::{Command, Pick};
use crate::grid::Pair;
use crate::piece::{self, Trait};
use crate::sequence::{chain, fields, split};
use crate::xml::{self, Element};
use crate::{Archive, Board, Damage, Limit, Look, image};

/// One of the module's maps.
#[derive(Clone, Debug)]
pub struct MapWindow {
    pub name: Arc<str>,
    pub boards: Vec<Board>,
    pub(crate) edge: Pair,
    /// One player's own, whose pieces the other does not see.
    pub(crate) private: bool,
    /// The module's default boards; failing that, the first with hexes.
    pub(crate) first_boards: Vec<Pick>,
}

impl MapWindow {
    fn read(element: &Element) -> Self {
        let pickers = || element.children.iter().filter(|child| is_picker(child));
        let is_board = |element: &Element| element.class.ends_with("Board");
        let boards: Vec<_> = pickers().flat_map(|picker| picker.outermost(&is_board)).map(Board::read).collect();
        let set_up =
            pickers().flat_map(|picker| picker.below("setup")).find_map(|setup| match Command::parse(&setup.text) {
                Some(Command::Boards(_, picks)) if !picks.is_empty() => Some(picks),
                _ => None,
            });
        let first = boards.iter().find(|board| board.has_hexes()).or(boards.first());
        Self {
            name: element.name().into(),
            edge: [element.whole("edgeWidth", 0), element.whole("edgeHeight", 0)],
            private: ["PrivateMap", "PlayerHand"].iter().any(|class| element.class.ends_with(class)),
            first_boards: set_up.unwrap_or_else(|| {
                first
                    .map(|board| Pick { board: board.name.clone(), reversed: false, cell: [0, 0] })
                    .into_iter()
                    .collect()
            }),
            boards,
        }
    }
}

fn is_picker(element: &Element) -> bool {
    element.class.ends_with("BoardPicker")
}

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub maps: Vec<MapWindow>,
    /// The extensions that could not be read, by their place in the list given.
    pub spoilt_extensions: Vec<(usize, Damage)>,
    by_name: HashMap<Arc<str>, usize>,
    root: Element,
    archives: Vec<Archive>,
}

fn build_file(archive: &mut Archive) -> Result<Element, Damage> {
    let name = ["buildFile.xml", "buildFile"].into_iter().find(|name| archive.has(name)).ok_or(Damage::NotAModule)?;
    xml::parse(&archive.whole(name, Limit::BuildFile)?)
}

/// Adds an extension's elements to the parent that `target` names, or to the nearest to it that there is.
fn graft(root: &mut Element, target: &str, additions: Vec<Element>) {
    let mut parent = root;
    for step in split(target, '/') {
        let [class, name] = fields(&step, ':');
        let alike = || (0..parent.children.len()).filter(|&at| parent.children[at].class == xml::class_of(&class));
        if let Some(at) = alike()
            .find(|&at| parent.children[at].name() == name)
            .or_else(|| alike().find(|&at| parent.children[at].name().is_empty()))
        {
            parent = &mut parent.children[at];
        }
    }
    parent.children.extend(additions);
}

impl Module {
    pub fn read(mut archive: Archive, extensions: Vec<Archive>) -> Result<Self, Damage> {
        let mut module = Self { root: build_file(&mut archive)?, archives: vec![archive], ..Self::default() };
        for (number, mut extension) in extensions.into_iter().enumerate() {
            match build_file(&mut extension)
                .and_then(|root| Limit::Elements.check(root.count() + module.root.count()).map(|()| root))
            {
                Ok(root) => {
                    for element in root.children.into_iter().filter(|element| element.class == "ExtensionElement") {
                        let target = element.get("target").unwrap_or_default().chars().take(400).collect::<String>();
                        graft(&mut module.root, &target, element.children);
                    }
                    module.archives.push(extension);
                }
                Err(damage) => module.spoilt_extensions.push((number, damage)),
            }
        }
        let mut maps: Vec<_> = module
            .root
            .outermost(&|element| element.children.iter().any(is_picker))
            .into_iter()
            .map(MapWindow::read)
            .collect();
        let mut sizes = HashMap::new();
        for board in maps.iter_mut().flat_map(|map| &mut map.boards) {
            let size = board
                .image
                .as_ref()
                .and_then(|name| *sizes.entry(name.clone()).or_insert_with(|| module.image_size(name)));
            board.size = size.or(board.size);
        }
        // Backwards, so that the first map of a name keeps it.
        module.by_name = maps.iter().enumerate().rev().map(|(at, map)| (map.name.clone(), at)).collect();
        Ok(Self { name: module.root.name().to_owned(), maps, ..module })
    }

    /// A map by its name, or by `Map` and its number.
    pub fn window(&self, name: &str) -> Option<&MapWindow> {
        self.maps.get(self.by_name.get(name).copied().or_else(|| name.strip_prefix("Map")?.parse().ok())?)
    }

    fn find_image(&mut self, name: &str) -> Option<(&mut Archive, String)> {
        let entries = ["", ".gif", ".png", ".jpg", ".svg"].map(|ending| format!("images/{name}{ending}"));
        self.archives
            .iter_mut()
            .find_map(|archive| entries.iter().find(|entry| archive.has(entry)).map(|entry| (archive, entry.clone())))
    }

    fn image_size(&mut self, name: &str) -> Option<Pair> {
        let (archive, entry) = self.find_image(name)?;
        // A JPEG may carry a colour profile and a thumbnail before its size.
        [1 << 12, 1 << 22].into_iter().find_map(|most| image::size(&archive.start(&entry, most).ok()?))
    }

    /// The bytes of a picture, if the module has it.
    pub fn image(&mut self, name: &str) -> Result<Option<Vec<u8>>, Damage> {
        self.find_image(name).map(|(archive, entry)| archive.whole(&entry, Limit::Image)).transpose()
    }

    /// Every counter in the palettes and on the maps at the start, with the names of its prototypes and its tabs.
    pub fn counters(&self) -> Vec<(Look, Vec<String>)> {
        let prototypes =
            self.root.below("PrototypeDefinition").into_iter().map(|own| (own.name(), definition(&own.text))).collect();
        let mut palette = Palette { prototypes, counters: Vec::new(), room: 4 * Limit::Changes.most() };
        palette.gather(&self.root, &[]);
        palette.counters
    }
}

/// A piece's traits, each with its state.
type Definition = Vec<(Trait, String)>;

fn definition(text: &str) -> Definition {
    let Some(Command::Add(_, sort, state)) = Command::parse(text.trim_start()) else { return Vec::new() };
    let states = chain(&state).into_iter().map(String::from).chain(std::iter::repeat(String::new()));
    piece::traits(&sort).into_iter().zip(states).collect()
}

struct Palette<'a> {
    prototypes: HashMap<&'a str, Definition>,
    counters: Vec<(Look, Vec<String>)>,
    /// How many more traits may be expanded, as prototypes can multiply a small file without end.
    room: usize,
}

impl Palette<'_> {
    fn gather(&mut self, element: &Element, tabs: &[&str]) {
        if matches!(element.class.as_str(), "PieceSlot" | "CardSlot") {
            let (mut used, mut open) = (HashSet::new(), definition(&element.text));
            let (mut traits, mut states, mut hints) =
                (Vec::new(), Vec::new(), tabs.iter().rev().take(4).map(|&tab| tab.to_owned()).collect::<Vec<_>>());
            open.reverse();
            while let Some((own, state)) = open.pop().filter(|_| self.room > 0) {
                self.room = self.room.saturating_sub(own.weight() + state.len() / 64);
                match own {
                    Trait::Prototype(name) if used.insert(name.clone()) => {
                        open.extend(self.prototypes.get(name.as_str()).into_iter().flatten().rev().skip(1).cloned());
                        hints.push(name);
                    }
                    // A counter in the module belongs to nobody, and so hides nothing.
                    Trait::Mask | Trait::Invisible | Trait::Prototype(_) | Trait::Other => {}
                    own => {
                        traits.push(own);
                        states.push(state);
                    }
                }
            }
            let look = piece::read(&traits, &states)
                .look
                .filter(|_| !traits.is_empty() && self.counters.len() < Limit::Pieces.most());
            return self.counters.extend(look.map(|look| (look, hints)));
        }
        let tabs = [tabs, element.get("entryName").filter(|tab| tab.len() < 200).as_slice()].concat();
        element.children.iter().for_each(|child| self.gather(child, &tabs));
    }
}
