//! A search that asks the step function at every step: for mixed stacks, overruns, legs and unusual rules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reach::{End, Node, Reach};
use crate::movement::{Kind, Member, Party, Progress, Tally};
use crate::{Hex, Mp};

/// Rules that a search may break, to find out what is in the way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leeway {
    pub any_cost: bool,
    pub any_step: bool,
}

/// The search gave up before it knew the answer.
pub(super) struct TooFar;

/// With leeway the search may cross the whole map, so it keeps only this many ways into a hex.
const WAYS_WITH_LEEWAY: usize = 6;
/// A search with leeway gives up after this many hexes, which is a disc of 22 hexes' radius.
const MOST_HEXES_WITH_LEEWAY: usize = 1_500;
/// What a search that heads for its goal will pay to be a hex nearer, and to avoid one fault.
const WORTH_OF_A_HEX: Mp = Mp::whole(4);
const WORTH_OF_A_FAULT: Mp = Mp::whole(12);
/// How far from the nearest hex yet it looks for a way round. With no such bound it would try all land before a sea.
const WIDEST_DETOUR: u32 = 6;

struct Search<'a> {
    party: &'a Party<'a>,
    members: Vec<&'a Member>,
    leeway: Leeway,
    goal: Option<Hex>,
    /// For a search that makes for the goal, and takes the first way there: the hex nearest to it so far.
    spearhead: Option<Hex>,
    reach: &'a mut Reach,
    /// For each node, every member's progress.
    progress: Vec<Progress>,
    faults: Vec<u32>,
    /// The nodes in each hex that no other beats.
    ways: FxHashMap<Hex, Vec<u32>>,
    /// The hexes that are starts, or ends already.
    ended: FxHashSet<Hex>,
    queue: BinaryHeap<Reverse<Waiting>>,
}

/// A node that is yet to be looked at. The one with the fewest faults comes first, then the cheapest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    faults: u32,
    cost: Mp,
    node: u32,
    /// It is an overrun's target.
    assault: bool,
}

/// Fills `reach` with where the party could go from any of `starts`. None of them is an end.
pub(super) fn search(party: &Party<'_>, starts: &[Hex], reach: &mut Reach) {
    let mut search = Search::new(party, Leeway::default(), None, reach);
    for &start in starts {
        search.set_out_from(start);
    }
    search.run(usize::MAX);
}

/// The same, as far as the cheapest way to one hex.
pub(super) fn search_for(party: &Party<'_>, starts: &[Hex], goal: Hex, reach: &mut Reach) {
    let mut search = Search::new(party, Leeway::default(), Some(goal), reach);
    for &start in starts {
        search.set_out_from(start);
    }
    search.run(usize::MAX);
}

/// The way to a hex that breaks the fewest rules, and of those the cheapest.
pub(super) fn best_with(party: &Party<'_>, leeway: Leeway, goal: Hex) -> Result<Option<Vec<Hex>>, TooFar> {
    let mut reach = Reach::default();
    let mut search = Search::new(party, leeway, Some(goal), &mut reach);
    search.set_out_from(party.start);
    if !search.run(MOST_HEXES_WITH_LEEWAY) {
        return Err(TooFar);
    }
    Ok(reach.end(goal).map(|end| reach.path(end)))
}

/// A way to a hex that follows `guide` for as long as that breaks no rule. From there it heads for the goal, round
/// whatever a short detour avoids and through the rest.
pub(super) fn head_for(party: &Party<'_>, guide: &[Hex], goal: Hex) -> Option<Vec<Hex>> {
    let mut reach = Reach::default();
    let mut search = Search::new(party, Leeway { any_cost: true, any_step: true }, Some(goal), &mut reach);
    search.spearhead = Some(party.start);
    search.set_out_from(party.start);
    search.follow(guide);
    search.run(usize::MAX);
    reach.end(goal).map(|end| reach.path(end))
}

impl<'a> Search<'a> {
    fn new(party: &'a Party<'a>, leeway: Leeway, goal: Option<Hex>, reach: &'a mut Reach) -> Self {
        let members = party.pace_setters();
        reach.clear();
        Self {
            progress: vec![Progress::START; members.len()],
            faults: vec![0],
            ways: FxHashMap::default(),
            ended: FxHashSet::default(),
            queue: BinaryHeap::new(),
            spearhead: None,
            party,
            members,
            leeway,
            goal,
            reach,
        }
    }

    fn set_out_from(&mut self, start: Hex) {
        let progress: Vec<_> = self.members.iter().map(|member| member.progress).collect();
        self.offer(start, 0, 0, &progress, false);
        self.ended.insert(start);
    }

    /// Goes on from the last node, as far as a path breaks no rule.
    fn follow(&mut self, path: &[Hex]) {
        let mut after = Vec::new();
        for &to in path {
            let node = self.reach.nodes.len() as u32 - 1;
            if self.step(node, to, false, &mut after).faults > 0 || !self.offer(to, node, 0, &after, false) {
                return;
            }
            self.spearhead = Some(to);
        }
    }

    /// Runs until the goal is reached or nothing is left. False if it has to give up first.
    fn run(&mut self, most_hexes: usize) -> bool {
        let kind = self.party.kind;
        let mut left_from = FxHashSet::default();
        while let Some(Reverse(Waiting { faults, cost, node, assault })) = self.queue.pop() {
            let hex = self.hex_at(node);
            if faults == 0 && self.is_astray(hex) {
                // It waits behind all the rest, in case the map has no way on from the spearhead.
                self.queue.push(Reverse(Waiting { faults: 1, cost, node, assault }));
                continue;
            }
            if !assault && !self.ways[&hex].contains(&node) {
                continue;
            }
            if assault == (kind == Kind::Overrun) && self.ended.insert(hex) {
                self.reach.ends.push(End { hex, cost, node });
                if self.goal == Some(hex) {
                    return true;
                }
            }
            if self.ways.len() > most_hexes {
                return false;
            }
            let is_over = assault || (kind.is_one_step() && self.reach.nodes[node as usize].parent != 0);
            if !is_over && (self.spearhead.is_none() || left_from.insert(hex)) {
                self.expand(node);
            }
        }
        true
    }

    /// Whether a search that heads for its goal has left a hex behind. A hex that is nearer becomes the spearhead.
    fn is_astray(&mut self, hex: Hex) -> bool {
        let Some((spearhead, goal)) = self.spearhead.zip(self.goal) else { return false };
        let map = self.party.position.map();
        let is_nearer = map.distance(hex, goal) < map.distance(spearhead, goal);
        if is_nearer {
            self.spearhead = Some(hex);
        }
        !is_nearer && map.distance(hex, spearhead) > WIDEST_DETOUR
    }

    fn hex_at(&self, node: u32) -> Hex {
        Hex(self.reach.nodes[node as usize].state / 2)
    }

    fn progress_at(&self, node: u32) -> &[Progress] {
        &self.progress[node as usize * self.members.len()..][..self.members.len()]
    }

    /// Takes every member one step on from a node, and puts their progress in `after`.
    fn step(&self, node: u32, to: Hex, assault: bool, after: &mut Vec<Progress>) -> Tally {
        let from = self.hex_at(node);
        let mut tally = Tally::default();
        if assault {
            self.party.assault(from, to, &mut tally);
        }
        after.clear();
        for (member, &before) in self.members.iter().zip(self.progress_at(node)) {
            let progress = self.party.step(member, before, from, to, assault, &mut tally);
            tally.short |= progress.spent > member.allowance.points;
            after.push(progress);
        }
        tally
    }

    fn expand(&mut self, node: u32) {
        let party = self.party;
        let mut after = Vec::with_capacity(self.members.len());
        for (_, to) in party.position.map().neighbours(self.hex_at(node)) {
            let is_held = party.position.is_held_by(to, party.side.enemy());
            let is_target = if self.leeway.any_step { self.goal == Some(to) } else { is_held };
            let assault = party.kind == Kind::Overrun && is_target;
            let tally = self.step(node, to, assault, &mut after);
            if (tally.faults == 0 || self.leeway.any_step) && (!tally.short || self.leeway.any_cost) {
                self.offer(to, node, self.faults[node as usize] + tally.faults, &after, assault);
            }
        }
    }

    /// Adds a node, unless another way into its hex is as good.
    fn offer(&mut self, hex: Hex, parent: u32, faults: u32, progress: &[Progress], assault: bool) -> bool {
        let node = self.reach.nodes.len() as u32;
        if !assault {
            let beats = |a: (u32, &[Progress]), b: (u32, &[Progress])| {
                a.0 <= b.0 && a.1.iter().zip(b.1).all(|(a, &b)| a.beats(b))
            };
            let mut ways = self.ways.remove(&hex).unwrap_or_default();
            let way = |at: u32| (self.faults[at as usize], self.progress_at(at));
            let mut kept = !ways.iter().any(|&at| beats(way(at), (faults, progress)));
            if kept {
                ways.retain(|&at| !beats((faults, progress), way(at)));
                kept = ways.len() < WAYS_WITH_LEEWAY || !(self.leeway.any_cost || self.leeway.any_step);
                ways.extend(kept.then_some(node));
            }
            self.ways.insert(hex, ways);
            if !kept {
                return false;
            }
        }
        self.reach.nodes.push(Node { state: hex.0 * 2, parent, next: 0 });
        self.progress.extend_from_slice(progress);
        self.faults.push(faults);
        let cost = progress.iter().map(|progress| progress.spent).max().unwrap_or_default();
        let mut waiting = Waiting { faults, cost, node, assault };
        if let Some(goal) = self.goal.filter(|_| self.spearhead.is_some()) {
            let still_to_go = self.party.position.map().distance(hex, goal) * WORTH_OF_A_HEX.halves();
            waiting.cost = cost + Mp::from_halves(still_to_go + faults * WORTH_OF_A_FAULT.halves());
            waiting.faults = 0;
        }
        self.queue.push(Reverse(waiting));
        true
    }
}
