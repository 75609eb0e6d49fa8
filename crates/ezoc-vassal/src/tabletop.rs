//! Where every piece is, kept as VASSAL keeps it: a member of a stack is where its stack is.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::command::{Command, point};
use crate::globals::{Globals, MODULE};
use crate::grid::Pair;
use crate::sequence::{chain, fields, split};
use crate::traits::{self, Trait};
use crate::{Change, Damage, Limit, Look, Module, Scene, Seen, Spot, piece};

#[derive(Default)]
struct Piece {
    id: Arc<str>,
    /// Its number in the log. A piece that replaces another takes that one's.
    number: usize,
    exists: bool,
    traits: Vec<Trait>,
    look: Option<Arc<Look>>,
    /// Kept if its look depends on where it is, or on a global property.
    live_state: Option<String>,
    moved: bool,
    /// Stale while it is in a stack.
    spot: Option<Spot>,
    stack: Option<usize>,
    /// The rest is for a stack or a deck.
    members: Option<Vec<usize>>,
    face_down: bool,
    deck: Option<String>,
    layer: Option<String>,
}

pub(crate) struct Tabletop<'a> {
    module: &'a Module,
    pieces: Vec<Piece>,
    ids: HashMap<Arc<str>, usize>,
    stacks: HashMap<Spot, Vec<usize>>,
    /// How each piece touched in this step was seen before it.
    before: BTreeMap<usize, Option<Seen>>,
    mask: Arc<Look>,
    work: usize,
    pub scene: Arc<Scene>,
    globals: Globals,
    /// The pieces whose look has depended on each global property.
    followers: HashMap<String, BTreeSet<usize>>,
    pub passwords: BTreeSet<String>,
    pub custom_words: BTreeSet<String>,
    /// How many pieces have lost their "moved" mark in this step.
    pub unmarked: usize,
}

impl<'a> Tabletop<'a> {
    /// `passwords` are those that are known before the game is read.
    pub fn new(module: &'a Module, passwords: BTreeSet<String>) -> Self {
        Self {
            module,
            pieces: Vec::new(),
            ids: HashMap::new(),
            stacks: HashMap::new(),
            before: BTreeMap::new(),
            mask: Arc::new(Look::mask()),
            work: 0,
            scene: Arc::default(),
            globals: Globals::default(),
            followers: HashMap::new(),
            passwords,
            custom_words: BTreeSet::new(),
            unmarked: 0,
        }
    }

    fn spot(&self, map: &str, at: Pair) -> Option<Spot> {
        (!matches!(map, "null" | "")).then(|| Spot { map: self.map_name(map), at })
    }

    fn map_name(&self, map: &str) -> Arc<str> {
        self.module
            .window(map)
            .map_or_else(|| map.chars().take(200).collect::<String>().into(), |window| window.name.clone())
    }

    fn place_of(&self, piece: usize) -> Option<&Spot> {
        self.pieces[self.pieces[piece].stack.unwrap_or(piece)].spot.as_ref()
    }

    fn seen(&self, index: usize) -> Option<Seen> {
        let piece = &self.pieces[index];
        let spot = self.place_of(index)?.clone();
        let look = piece.look.as_ref().filter(|_| piece.exists)?;
        if self.module.window(&spot.map).is_some_and(|window| window.private) {
            return None;
        }
        let secret = piece.stack.is_some_and(|stack| self.pieces[stack].face_down);
        Some(Seen { look: if secret { &self.mask } else { look }.clone(), spot })
    }

    /// Notes how a piece, or each member of a stack, is seen before it changes.
    fn touch(&mut self, index: usize) {
        for piece in self.pieces[index].members.clone().unwrap_or_else(|| vec![index]) {
            let seen = self.seen(piece);
            self.before.entry(piece).or_insert(seen);
            self.work += 1;
        }
    }

    /// What has changed since this was last called.
    pub fn changes(&mut self) -> Vec<Change> {
        let touched = std::mem::take(&mut self.before);
        let mut changes = BTreeMap::new();
        let mut removed: HashMap<Spot, Vec<usize>> = HashMap::new();
        for (&index, before) in touched.iter().rev() {
            if let Some(state) = self.pieces[index].live_state.take() {
                self.read_state(index, &state);
            }
            let Piece { id, number, exists, .. } = &self.pieces[index];
            if let Some(seen) = before.as_ref().filter(|_| !exists) {
                removed.entry(seen.spot.clone()).or_default().push(index);
            }
            let change = Change { piece: *number, id: id.clone(), before: before.clone(), after: self.seen(index) };
            changes.insert(index, change);
        }
        // A piece that comes where one has gone is that one, turned over.
        for &new in touched.keys() {
            if let Some(Change { before: None, after: Some(seen), .. }) = changes.get(&new)
                && let Some(old) = removed.get_mut(&seen.spot).and_then(Vec::pop)
                && let Some(gone) = changes.remove(&old)
            {
                self.pieces[old].number = std::mem::replace(&mut self.pieces[new].number, gone.piece);
                changes
                    .entry(new)
                    .and_modify(|came| *came = Change { piece: gone.piece, before: gone.before, ..came.clone() });
            }
        }
        changes.into_values().filter(|change| change.before != change.after).collect()
    }

    fn find(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied().filter(|&piece| self.pieces[piece].exists)
    }

    fn leave_stack(&mut self, piece: usize) {
        self.pieces[piece].spot = self.place_of(piece).cloned();
        if let Some(members) = self.pieces[piece].stack.take().and_then(|stack| self.pieces[stack].members.as_mut()) {
            self.work += members.len() / 64;
            members.retain(|&member| member != piece);
        }
    }

    fn join(&mut self, piece: usize, stack: usize) {
        self.leave_stack(piece);
        self.pieces[piece].stack = Some(stack);
        self.pieces[stack].members.get_or_insert_default().push(piece);
    }

    /// The members stay where they are, each alone.
    fn break_up(&mut self, stack: usize) {
        for member in self.pieces[stack].members.as_mut().map(std::mem::take).unwrap_or_default() {
            self.leave_stack(member);
        }
    }

    fn put_stack(&mut self, stack: usize, spot: Option<Spot>) {
        let old = std::mem::replace(&mut self.pieces[stack].spot, spot.clone());
        if let Some(there) = old.as_ref().and_then(|old| self.stacks.get_mut(old)) {
            self.work += there.len() / 64;
            there.retain(|&other| other != stack);
        }
        if let Some(name) = self.pieces[stack].deck.clone().filter(|_| old != spot) {
            self.work += self.scene.decks.len();
            let decks = Arc::make_mut(&mut Arc::make_mut(&mut self.scene).decks);
            old.map(|old| decks.remove(&old));
            decks.extend(spot.clone().zip(Some(name)));
        }
        if let Some(spot) = spot {
            self.stacks.entry(spot).or_default().push(stack);
        }
    }

    fn set_stack(&mut self, stack: usize, state: &str) {
        let [map, x, y, face_down, cards] = fields(state, ';');
        let is_deck = self.pieces[stack].deck.is_some();
        self.break_up(stack);
        self.put_stack(stack, self.spot(&map, point(&x, &y)));
        self.pieces[stack].face_down = is_deck && face_down == "true";
        let (list, delimiter, before) = if is_deck { (&*cards, ',', 0) } else { (state, ';', 3) };
        for id in split(list, delimiter).skip(before) {
            if let Some(layer) = id.strip_prefix("@@") {
                self.pieces[stack].layer = Some(layer.chars().take(9).collect());
            } else if let Some(piece) = self.find(&id).filter(|&piece| self.pieces[piece].members.is_none()) {
                self.touch(piece);
                self.join(piece, stack);
            }
        }
    }

    /// A piece moves by its state only if it is in no stack, and its state says that it has.
    fn set_piece(&mut self, index: usize, state: &str, old: Option<&str>) {
        let place = |states: &[std::borrow::Cow<'_, str>]| {
            let [map, x, y] = fields(states.last()?, ';');
            self.spot(&map, point(&x, &y))
        };
        let spot = place(&chain(state));
        let was = old.filter(|old| !old.is_empty()).map(|old| place(&chain(old)));
        let piece = &mut self.pieces[index];
        if piece.stack.is_none() && was.as_ref() != Some(&spot) {
            piece.spot = spot;
        }
        self.read_state(index, state);
    }

    fn read_state(&mut self, index: usize, state: &str) {
        let asked = RefCell::new(Vec::new());
        let outside = |name: &str| {
            asked.borrow_mut().push(name.to_owned());
            self.globals.get(name, self.place_of(index), &self.scene, self.module)
        };
        let reading = piece::read(&self.pieces[index].traits, &chain(state), &outside, &self.passwords);
        let asked = asked.into_inner();
        let piece = &mut self.pieces[index];
        piece.live_state = (!asked.is_empty()).then(|| state.to_owned());
        if piece.look.as_deref() != reading.look.as_ref() {
            piece.look = reading.look.map(Arc::new);
            self.work += piece.traits.len() / 32;
        }
        self.work += asked.len() / 32;
        self.unmarked += usize::from(std::mem::replace(&mut piece.moved, reading.moved) && !reading.moved);
        self.passwords.extend(reading.owners);
        self.custom_words.extend(reading.custom_words);
        for name in asked {
            self.followers.entry(name).or_default().insert(index);
        }
    }

    fn set_global(&mut self, container: &str, name: &str, value: &str) {
        if self.globals.set(container, name, value) {
            // Each says so again when it is read.
            for follower in self.followers.remove(name).unwrap_or_default() {
                self.touch(follower);
            }
        }
    }

    fn add(&mut self, id: &str, sort: &str, state: &str) -> Result<(), Damage> {
        let next = self.pieces.len();
        let is_deck = sort.starts_with("deck;");
        let index = *self.ids.entry(id.into()).or_insert(next);
        self.pieces.resize_with(next.max(index + 1), Piece::default);
        self.remove(index);
        let number = if index == next { index } else { self.pieces[index].number };
        self.pieces[index] = Piece { id: id.into(), number, exists: true, ..Piece::default() };
        if is_deck || sort == "stack" {
            self.pieces[index].members = Some(Vec::new());
            self.pieces[index].deck =
                is_deck.then(|| split(sort, ';').nth(13).unwrap_or_default().chars().take(200).collect());
            self.set_stack(index, state);
        } else {
            self.pieces[index].traits = traits::parse(sort);
            self.work += self.pieces[index].traits.iter().map(Trait::weight).sum::<usize>() / 32;
            self.set_piece(index, state, None);
        }
        Limit::Pieces.check(self.pieces.len())
    }

    fn remove(&mut self, index: usize) {
        self.touch(index);
        self.leave_stack(index);
        if self.pieces[index].members.is_some() {
            self.break_up(index);
            self.put_stack(index, None);
        }
        self.pieces[index].exists = false;
    }

    fn drag(&mut self, index: usize, spot: Option<Spot>, beneath: &str) {
        self.touch(index);
        if self.pieces[index].members.is_some() {
            return self.put_stack(index, spot);
        }
        if spot.is_none() && self.pieces[index].stack.is_some() {
            return;
        }
        let layer = self.pieces[index].stack.and_then(|stack| self.pieces[stack].layer.clone());
        self.leave_stack(index);
        self.pieces[index].spot.clone_from(&spot);
        let Some(spot) = spot else { return };
        let is_loose = self.pieces[index].traits.iter().any(|own| matches!(own, Trait::Loose));
        let under = self
            .find(beneath)
            .and_then(|under| self.pieces[under].stack)
            .filter(|&stack| self.pieces[stack].spot.as_ref() == Some(&spot));
        let takes = |&&stack: &&usize| {
            let Piece { deck, members, layer: own, .. } = &self.pieces[stack];
            deck.is_some()
                || (members.iter().flatten().next().is_some() && (layer.is_none() || own.is_none() || *own == layer))
        };
        if let Some(stack) =
            under.or_else(|| self.stacks.get(&spot)?.iter().rev().take(64).find(takes).copied().filter(|_| !is_loose))
        {
            self.join(index, stack);
        }
    }

    pub fn apply(&mut self, command: &Command) -> Result<(), Damage> {
        match command {
            Command::Add(id, sort, state) => self.add(id, sort, state)?,
            Command::Remove(id) if let Some(index) = self.find(id) => self.remove(index),
            Command::Change(id, new, old) if let Some(index) = self.find(id) => {
                self.touch(index);
                if self.pieces[index].members.is_some() {
                    self.set_stack(index, new)
                } else {
                    self.set_piece(index, new, Some(old))
                }
            }
            Command::Move { id, map, at, beneath, .. } if let Some(index) = self.find(id) => {
                self.drag(index, self.spot(map, *at), beneath)
            }
            Command::Property { name, value, container } => self.set_global(container, name, value),
            Command::Turn(tracker, state) => {
                for (name, value) in self.module.tracked(*tracker, state).unwrap_or_default() {
                    self.set_global(MODULE, &name, &value);
                }
            }
            Command::Boards(map, picks) if let Some(window) = self.module.window(map) => {
                self.work += picks.len() + self.scene.boards.len();
                Arc::make_mut(&mut self.scene).boards.insert(window.name.clone(), picks[..].into());
            }
            _ => {}
        }
        if let Command::Move { password, .. } | Command::Player { password } = command
            && !self.passwords.contains(password)
        {
            self.passwords.insert(password.clone());
        }
        Limit::Changes.check(self.work)
    }
}
