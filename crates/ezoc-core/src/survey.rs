//! How a map is known: what the player has checked, and what was only traced from its picture.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Dir, Edge, Hex, Hexside, Map, Tile};

/// Whatever is neither checked nor traced was painted by the player, or is unpainted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// All that these hexes hold, and their six sides, are right.
    pub checked: BTreeSet<Hex>,
    pub checked_sides: BTreeSet<Hexside>,
    /// Traced hexes that the player will be judged by, though they have not checked them.
    pub accepted: BTreeSet<Hex>,
    traced: BTreeSet<Hex>,
    /// The part of each hexside that was traced.
    traced_sides: BTreeMap<Hexside, Edge>,
}

/// All that a map has about one hex and its sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HexCopy {
    hex: Hex,
    tile: Tile,
    traced: bool,
    checked: bool,
    accepted: bool,
    sides: Vec<SideCopy>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct SideCopy {
    dir: Dir,
    next: Hex,
    outward: Edge,
    protects_hex: bool,
    traced: Option<Edge>,
    checked: bool,
}

impl HexCopy {
    /// The same for the hex's place on another map, less the sides that it does not have there.
    pub(crate) fn moved(mut self, map: &Map, place: &dyn Fn(Hex) -> Option<Hex>) -> Option<Self> {
        let hex = place(self.hex)?;
        let moved = |side: SideCopy| {
            let next = place(side.next)?;
            Some(SideCopy { dir: map.direction(hex, next)?, next, ..side })
        };
        self.sides = self.sides.into_iter().filter_map(moved).collect();
        Some(Self { hex, ..self })
    }
}

fn set_member<T: Ord>(set: &mut BTreeSet<T>, value: T, on: bool) {
    if on {
        set.insert(value);
    } else {
        set.remove(&value);
    }
}

impl Survey {
    pub fn is_side_checked(&self, a: Hex, b: Hex) -> bool {
        self.checked.contains(&a) || self.checked.contains(&b) || self.checked_sides.contains(&Hexside::new(a, b))
    }

    pub fn has_tracing(&self) -> bool {
        !self.traced.is_empty() || !self.traced_sides.is_empty()
    }

    /// Whether what a hex holds was traced, whatever is true of its sides.
    pub fn holds_tracing(&self, hex: Hex) -> bool {
        self.traced.contains(&hex)
    }
}

impl Map {
    /// Whether what a hex holds, or something on one of its sides, was traced.
    pub fn is_traced(&self, hex: Hex) -> bool {
        let on_side = |next: Hex| self.survey.traced_sides.contains_key(&Hexside::new(hex, next));
        self.survey.holds_tracing(hex) || self.neighbours(hex).any(|(_, next)| on_side(next))
    }

    /// Traced, and not accepted: nobody is accused on the strength of it.
    pub fn is_guessed(&self, hex: Hex) -> bool {
        self.is_traced(hex) && !self.survey.accepted.contains(&hex)
    }

    /// The player's own work alone.
    #[must_use]
    pub fn without_tracing(&self) -> Self {
        let mut own = self.clone();
        for hex in std::mem::take(&mut own.survey.traced) {
            *own.tile_mut(hex) = Tile { unpainted: true, ..Tile::default() };
        }
        for (side, traced) in std::mem::take(&mut own.survey.traced_sides) {
            let (hex, next) = side.hexes();
            let Some(dir) = own.direction(hex, next) else { continue };
            for link in traced.links.iter() {
                own.set_link(hex, dir, link, false);
            }
            if traced.barrier.is_some() {
                own.set_barrier(hex, dir, None);
            }
        }
        own.survey.accepted.clear();
        own
    }

    /// What was traced alone, on a map that is otherwise unpainted.
    #[must_use]
    pub fn tracing(&self) -> Self {
        let mut tracing = self.unpainted();
        for &hex in &self.survey.traced {
            *tracing.tile_mut(hex) = self.tile(hex);
        }
        for (side, &traced) in &self.survey.traced_sides {
            let (hex, next) = side.hexes();
            if let Some(dir) = self.direction(hex, next) {
                tracing.add_to_side(hex, dir, traced);
            }
        }
        tracing
    }

    /// Puts a tracing in place of any earlier one, wherever the player has said nothing. A hex stays accepted
    /// only if it and its sides are as they were.
    #[must_use]
    pub fn with_tracing(&self, tracing: &Self) -> Self {
        let mut map = self.without_tracing();
        for hex in self.hexes() {
            if map.tile(hex).unpainted && !tracing.tile(hex).unpainted {
                *map.tile_mut(hex) = tracing.tile(hex);
                map.survey.traced.insert(hex);
            }
        }
        for (hex, dir, next) in self.sides().filter(|&(hex, _, next)| !self.survey.is_side_checked(hex, next)) {
            let own = map.edge(hex, dir);
            let seen = tracing.edge(hex, dir);
            let added = Edge {
                links: seen.links.iter().filter(|&link| !own.links.contains(link)).collect(),
                barrier: seen.barrier.filter(|_| own.barrier.is_none()),
                fortified: false,
            };
            if added != Edge::default() {
                map.add_to_side(hex, dir, added);
                map.survey.traced_sides.insert(Hexside::new(hex, next), added);
            }
        }
        let kept = self.survey.accepted.iter().filter(|&&hex| map.is_traced(hex) && map.agrees_on(self, hex));
        map.survey.accepted = kept.copied().collect();
        map
    }

    /// Whether another map of the same hexes has this one alike, sides and all.
    pub fn agrees_on(&self, other: &Self, hex: Hex) -> bool {
        self.tile(hex) == other.tile(hex)
            && self.neighbours(hex).all(|(dir, _)| self.edge(hex, dir) == other.edge(hex, dir))
    }

    /// Makes what a hex holds the player's own, as it stands.
    pub fn adopt_hex(&mut self, hex: Hex) {
        self.survey.traced.remove(&hex);
    }

    /// Takes a hexside as right, as it stands.
    pub fn check_side(&mut self, a: Hex, b: Hex) {
        self.survey.traced_sides.remove(&Hexside::new(a, b));
        if !self.survey.is_side_checked(a, b) {
            self.survey.checked_sides.insert(Hexside::new(a, b));
        }
    }

    /// Takes a hex and its six sides as right, as they stand.
    pub fn check(&mut self, hex: Hex) {
        self.adopt_hex(hex);
        self.tile_mut(hex).unpainted = false;
        self.survey.checked.insert(hex);
        self.survey.accepted.remove(&hex);
        for (_, next) in Vec::from_iter(self.neighbours(hex)) {
            self.survey.traced_sides.remove(&Hexside::new(hex, next));
            self.survey.checked_sides.remove(&Hexside::new(hex, next));
        }
    }

    pub fn copy_hex(&self, hex: Hex) -> HexCopy {
        let survey = &self.survey;
        let side = |(dir, next): (Dir, Hex)| SideCopy {
            dir,
            next,
            outward: self.edge(hex, dir),
            protects_hex: self.edge(next, dir.opposite()).fortified,
            traced: survey.traced_sides.get(&Hexside::new(hex, next)).copied(),
            checked: survey.checked_sides.contains(&Hexside::new(hex, next)),
        };
        HexCopy {
            hex,
            tile: self.tile(hex),
            traced: survey.traced.contains(&hex),
            checked: survey.checked.contains(&hex),
            accepted: survey.accepted.contains(&hex),
            sides: self.neighbours(hex).map(side).collect(),
        }
    }

    pub fn has_as_copied(&self, copy: &HexCopy) -> bool {
        self.copy_hex(copy.hex) == *copy
    }

    /// Makes hexes as they are on the map that they were copied from, and returns them as they were here.
    pub(crate) fn paste_hexes(&mut self, copies: &[HexCopy]) -> Vec<HexCopy> {
        let before = copies.iter().map(|copy| self.copy_hex(copy.hex)).collect();
        for copy in copies {
            let hex = copy.hex;
            *self.tile_mut(hex) = copy.tile;
            set_member(&mut self.survey.traced, hex, copy.traced);
            set_member(&mut self.survey.checked, hex, copy.checked);
            set_member(&mut self.survey.accepted, hex, copy.accepted);
            for side in &copy.sides {
                self.paste_side(hex, side);
            }
        }
        before
    }

    fn paste_side(&mut self, hex: Hex, copy: &SideCopy) {
        let side = Hexside::new(hex, copy.next);
        self.set_side(hex, copy.dir, copy.outward);
        self.set_fortified(hex, copy.dir, copy.protects_hex);
        self.set_fortified(copy.next, copy.dir.opposite(), copy.outward.fortified);
        set_member(&mut self.survey.checked_sides, side, copy.checked);
        match copy.traced {
            Some(traced) => self.survey.traced_sides.insert(side, traced),
            None => self.survey.traced_sides.remove(&side),
        };
    }

    fn add_to_side(&mut self, hex: Hex, dir: Dir, added: Edge) {
        for link in added.links.iter() {
            self.set_link(hex, dir, link, true);
        }
        if added.barrier.is_some() {
            self.set_barrier(hex, dir, added.barrier);
        }
    }
}
