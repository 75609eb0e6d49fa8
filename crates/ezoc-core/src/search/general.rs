//! A search that asks the step function at every step: for mixed stacks, overruns, legs and unusual rules.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::reach::{End, Node, Reach};
use crate::movement::{Kind, Member, Party, Progress, Tally};
use crate::{Hex, Mp};

/// Rules that a search may break, to find out what is in the way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leeway {
    pub any_cost: bool,
    pub any_step: bool,
}

const ROOT: u32 = 1;
/// With leeway the search may cross the whole map, so it keeps only this many ways into a hex.
const WAYS_WITH_LEEWAY: usize = 6;

struct Search<'a> {
    party: &'a Party<'a>,
    members: Vec<&'a Member>,
    leeway: Leeway,
    reach: &'a mut Reach,
    /// For each node, every member's progress.
    progress: Vec<Progress>,
    faults: Vec<u32>,
    /// The nodes in each hex that no other beats.
    ways: HashMap<Hex, Vec<u32>>,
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

/// Fills `reach`, stopping early once `goal` is reached.
pub(super) fn search(party: &Party<'_>, leeway: Leeway, goal: Option<Hex>, reach: &mut Reach) {
    let members = party.pace_setters();
    let start: Vec<_> = members.iter().map(|member| member.progress).collect();
    reach.clear();
    let ways = HashMap::new();
    let queue = BinaryHeap::new();
    let mut search = Search { party, members, leeway, reach, progress: start.clone(), faults: vec![0], ways, queue };
    search.offer(party.start, 0, 0, &start, false);
    let mut ended = std::collections::HashSet::from([party.start]);
    while let Some(Reverse(Waiting { cost, node, assault, .. })) = search.queue.pop() {
        let hex = Hex(search.reach.nodes[node as usize].state / 2);
        if !assault && !search.ways[&hex].contains(&node) {
            continue;
        }
        if assault == (party.kind == Kind::Overrun) && ended.insert(hex) {
            search.reach.ends.push(End { hex, cost, node });
            if goal == Some(hex) {
                return;
            }
        }
        if !assault && (node == ROOT || !party.kind.is_one_step()) {
            search.expand(node, hex, goal);
        }
    }
}

impl Search<'_> {
    fn progress_at(&self, node: u32) -> &[Progress] {
        &self.progress[node as usize * self.members.len()..][..self.members.len()]
    }

    fn expand(&mut self, node: u32, from: Hex, goal: Option<Hex>) {
        let party = self.party;
        let mut after = Vec::with_capacity(self.members.len());
        for (_, to) in party.position.map().neighbours(from) {
            let target =
                if self.leeway.any_step { goal == Some(to) } else { party.position.is_held_by(to, party.side.enemy()) };
            let assault = party.kind == Kind::Overrun && target;
            let mut tally = Tally::default();
            if assault {
                party.assault(from, to, &mut tally);
            }
            after.clear();
            for (member, &before) in self.members.iter().zip(self.progress_at(node)) {
                let progress = party.step(member, before, from, to, assault, &mut tally);
                tally.short |= progress.spent > member.allowance.points;
                after.push(progress);
            }
            if (tally.faults == 0 || self.leeway.any_step) && (!tally.short || self.leeway.any_cost) {
                self.offer(to, node, self.faults[node as usize] + tally.faults, &after, assault);
            }
        }
    }

    fn offer(&mut self, hex: Hex, parent: u32, faults: u32, progress: &[Progress], assault: bool) {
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
                return;
            }
        }
        self.reach.nodes.push(Node { state: hex.0 * 2, parent, next: 0 });
        self.progress.extend_from_slice(progress);
        self.faults.push(faults);
        let cost = progress.iter().map(|progress| progress.spent).max().unwrap_or_default();
        self.queue.push(Reverse(Waiting { faults, cost, node, assault }));
    }
}
