//! The result of a search: hexes with their costs, and the tree of paths to them.

use crate::{Hex, Mp};

/// A step in the tree of paths. Node 0 is a sentinel, and the parent of each start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    /// The hex's slot, doubled. The quick search keeps a flag in the low bit.
    pub state: u32,
    pub parent: u32,
    /// The next node in the same bucket of the quick search.
    pub next: u32,
}

/// A hex reached, at its lowest cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct End {
    pub hex: Hex,
    pub cost: Mp,
    pub(super) node: u32,
}

/// Every hex that a move can end in, the start left out.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    pub(super) nodes: Vec<Node>,
    pub(super) ends: Vec<End>,
}

impl Reach {
    pub fn ends(&self) -> &[End] {
        &self.ends
    }

    pub fn end(&self, hex: Hex) -> Option<End> {
        self.ends.iter().copied().find(|end| end.hex == hex)
    }

    /// The hexes from an end back to the start that it was reached from.
    fn back(&self, end: End) -> impl Iterator<Item = Hex> {
        let nodes = std::iter::successors(Some(end.node), |&at| Some(self.nodes[at as usize].parent));
        nodes.take_while(|&at| at != 0).map(|at| Hex(self.nodes[at as usize].state / 2))
    }

    /// The start of the path to an end.
    pub fn origin(&self, end: End) -> Hex {
        self.back(end).last().unwrap_or(end.hex)
    }

    /// Adds an end that is one step from its start.
    pub(super) fn push_step(&mut self, start: Hex, hex: Hex, cost: Mp) {
        let parent = self.nodes.len() as u32;
        self.nodes.push(Node { state: start.0 * 2, parent: 0, next: 0 });
        self.nodes.push(Node { state: hex.0 * 2, parent, next: 0 });
        self.ends.push(End { hex, cost, node: parent + 1 });
    }

    pub(super) fn clear(&mut self) {
        self.ends.clear();
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    /// A path to an end at its cost, without the start hex.
    pub fn path(&self, end: End) -> Vec<Hex> {
        let mut path: Vec<_> = self.back(end).collect();
        path.pop();
        path.reverse();
        path
    }
}

/// Ends that are kept from one search after another, with their paths. A step that paths share is kept once.
#[derive(Clone, Debug)]
pub(crate) struct Trails {
    pub kept: Reach,
    /// For each node of the present search, the one that it is kept as; 0 if it is not.
    copies: Vec<u32>,
}

impl Trails {
    pub fn new() -> Self {
        let mut kept = Reach::default();
        kept.clear();
        Self { kept, copies: Vec::new() }
    }

    /// The ends that come next are another search's.
    pub fn next_search(&mut self) {
        self.copies.clear();
    }

    /// Frees the room for more.
    pub fn close(&mut self) {
        self.copies = Vec::new();
        self.kept.nodes.shrink_to_fit();
        self.kept.ends.shrink_to_fit();
    }

    pub fn keep(&mut self, reach: &Reach, end: End) {
        let nodes = &mut self.kept.nodes;
        if self.copies.len() <= end.node as usize {
            // A node comes after its parent.
            self.copies.resize(end.node as usize + 1, 0);
        }
        let mut at = end.node as usize;
        let first_new = nodes.len();
        while at != 0 && self.copies[at] == 0 {
            self.copies[at] = nodes.len() as u32;
            nodes.push(reach.nodes[at]);
            at = reach.nodes[at].parent as usize;
        }
        for node in &mut nodes[first_new..] {
            node.parent = self.copies[node.parent as usize];
        }
        self.kept.ends.push(End { node: self.copies[end.node as usize], ..end });
    }
}
