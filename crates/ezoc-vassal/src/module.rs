//! A module with its extensions: its maps, its counters and its pictures.

use std::collections::HashMap;
use std::sync::Arc;

use crate::command::{Command, Pick};
use crate::grid::Pair;
use crate::sequence::{fields, split};
use crate::xml::{self, Element};
use crate::{Archive, Board, Damage, Limit, Look, Tracked, globals, image, palette, tracker};

/// One of the module's maps.
#[derive(Clone, Debug)]
pub struct MapWindow {
    pub name: Arc<str>,
    pub boards: Vec<Board>,
    pub(crate) edge: Pair,
    /// One player's own, whose pieces the other does not see.
    pub private: bool,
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
            private: ["PrivateMap", "PlayerHand"].iter().any(|class| element.class.ends_with(class))
                && !element.is("visible"),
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

/// A position that comes with the module.
#[derive(Clone, Debug)]
pub struct Predefined {
    pub name: String,
    /// The menus that it is in, outermost first.
    pub menus: Vec<String>,
    /// The entry that holds its save, and which archive has that: 0 for the module, and then each extension given.
    pub entry: String,
    pub archive: usize,
}

#[derive(Default)]
pub struct Module {
    pub name: String,
    pub maps: Vec<MapWindow>,
    pub predefined: Vec<Predefined>,
    trackers: Vec<Element>,
    pub(crate) declared: HashMap<String, Option<String>>,
    /// The extensions that could not be read, by their place in the list given.
    pub spoilt_extensions: Vec<(usize, Damage)>,
    /// What it has too many of, so that only the first were read.
    pub cut_short: Vec<Limit>,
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
        let mut predefined = Vec::new();
        module.gather_predefined(&module.root, &[], &mut predefined);
        let trackers = module.root.below("TurnTracker");
        for (limit, count) in [(Limit::SetUps, predefined.len()), (Limit::Trackers, trackers.len())] {
            if count > limit.most() {
                module.cut_short.push(limit);
            }
        }
        predefined.truncate(Limit::SetUps.most());
        let trackers = trackers.into_iter().take(Limit::Trackers.most()).cloned().collect();
        let declared = globals::declared(&module.root);
        Ok(Self { name: module.root.name().to_owned(), maps, predefined, trackers, declared, ..module })
    }

    fn gather_predefined(&self, parent: &Element, menus: &[String], found: &mut Vec<Predefined>) {
        let is_spoilt = |place: usize| self.spoilt_extensions.iter().any(|(spoilt, _)| spoilt + 1 == place);
        for element in parent.below("PredefinedSetup") {
            let name: String = element.name().chars().take(200).collect();
            if element.is("isMenu") {
                self.gather_predefined(element, &[menus, &[name]].concat(), found);
                continue;
            }
            let entry = element.get("file").filter(|_| element.is("useFile") && found.len() <= Limit::SetUps.most());
            let mut places = (0..).filter(|&place| !is_spoilt(place)).zip(&self.archives);
            if let Some(entry) = entry
                && let Some((archive, _)) = places.find(|(_, archive)| archive.has(entry))
            {
                found.push(Predefined { name, menus: menus.to_vec(), entry: entry.to_owned(), archive });
            }
        }
    }

    pub(crate) fn tracked(&self, tracker: usize, state: &str) -> Option<Tracked> {
        tracker::read(self.trackers.get(tracker)?, state)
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
        palette::counters(self, &self.root)
    }
}
