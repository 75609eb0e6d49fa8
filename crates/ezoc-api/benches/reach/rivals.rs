//! The searches that ezoc's is measured against. Both run on its own costs, worked out beforehand.

use std::hint::select_unpredictable;

use ezoc_core::movement::Kind;
use ezoc_core::search::Scout;
use ezoc_core::search::costs::{CLOSED, COSTS, CostTable, LINKS, Plan, RATES};
use ezoc_core::{Hex, Position, Side, UnitId};
use pathfinding::prelude::dijkstra_reach;

const ZONE: u8 = 1;
const HELD: u8 = 2;

/// For each slot of the grid and each side of it: the rate, and the cost with turning off paid.
#[derive(Clone, PartialEq)]
pub struct Costs {
    steps: Vec<[[u8; 2]; 6]>,
    links: Vec<u8>,
    /// The lower of each pair, for the search that knows no road rule.
    lowest: Vec<[u8; 8]>,
}

/// One unit's move, ready for a rival to search.
#[derive(Clone, Copy)]
pub struct Job {
    pub id: UnitId,
    pub start: Hex,
    kind: Kind,
    plan: Plan,
    costs: usize,
}

impl Job {
    pub fn with_limit(mut self, limit: u32) -> Self {
        if self.plan.zone_cost > self.plan.limit {
            self.plan.zone_cost = limit + 1;
        }
        self.plan.limit = limit;
        self
    }
}

pub struct Field {
    costs: Vec<Costs>,
    /// For each side, where it has a zone or a unit.
    presence: [Vec<u8>; 2],
    offsets: [u32; 6],
    hexes: Vec<Hex>,
    /// The search in which each slot was last reached, or for the bare queue its label.
    labels: Vec<u32>,
    epoch: u32,
    /// Each state reached with the one before it, and the next in its bucket.
    pub tree: Vec<[u32; 3]>,
    /// Each slot reached, with its cost in half points.
    pub ends: Vec<(u32, u32)>,
}

fn steps(table: &mut CostTable, position: &Position, hex: Hex) -> (u8, [[u8; 2]; 6]) {
    let row = table.price(position, hex);
    (row[LINKS], std::array::from_fn(|dir| [row[RATES + dir], row[COSTS + dir]]))
}

impl Field {
    pub fn new(position: &Position) -> Self {
        let map = position.map();
        let slots = position.map().grid().slots();
        let presence = [Side::Axis, Side::Soviet].map(|side| {
            let mut flags = vec![0; slots];
            for hex in map.hexes() {
                flags[hex.slot()] =
                    if position.is_held_by(hex, side) { HELD } else { u8::from(position.in_zone_of(hex, side)) }
            }
            flags
        });
        let middle = map.at(5, 5).unwrap();
        let offsets = Vec::from_iter(
            map.neighbours(middle).map(|(_, next)| (next.slot() as u32).wrapping_sub(middle.slot() as u32)),
        );
        let mut hexes = vec![middle; slots];
        for hex in map.hexes() {
            hexes[hex.slot()] = hex;
        }
        Self {
            hexes,
            costs: Vec::new(),
            presence,
            offsets: offsets.try_into().unwrap(),
            labels: vec![0; slots],
            epoch: 0,
            tree: vec![[0; 3]; 1 << 16],
            ends: Vec::new(),
        }
    }

    /// The jobs of these units, for those that the kind of move is open to.
    pub fn jobs(&mut self, position: &Position, units: &[(UnitId, Hex)], kind: Kind) -> Vec<Job> {
        let mut scout = Scout::default();
        let mut known = Vec::new();
        let slots = self.labels.len();
        let job = |&(id, start): &(UnitId, Hex)| {
            ezoc_core::movement::Party::form(position, &[id], kind).ok()?;
            let (plan, table) = scout.costs(position, id, kind)?;
            let address = std::ptr::from_ref(table.price(position, self.hexes[0]));
            let costs =
                known.iter().find(|&&(other, _)| other == address).map(|&(_, costs)| costs).unwrap_or_else(|| {
                    let mut costs = Costs {
                        steps: vec![[[CLOSED; 2]; 6]; slots],
                        links: vec![0; slots],
                        lowest: vec![[CLOSED; 8]; slots],
                    };
                    for (hex, slot) in position.map().hexes().map(|hex| (hex, hex.slot())) {
                        (costs.links[slot], costs.steps[slot]) = steps(table, position, hex);
                        for dir in 0..6 {
                            costs.lowest[slot][dir] = costs.steps[slot][dir][0].min(costs.steps[slot][dir][1])
                        }
                    }
                    self.costs.push(costs);
                    known.push((address, self.costs.len() - 1));
                    self.costs.len() - 1
                });
            Some(Job { id, start, kind, plan, costs })
        };
        units.iter().filter_map(job).collect()
    }

    pub fn dijkstra(&mut self, job: Job) {
        let costs = std::mem::take(&mut self.costs);
        self.search(job, |slot| (costs[job.costs].links[slot], costs[job.costs].steps[slot]));
        self.costs = costs;
    }

    /// The same, pricing each hex as it is first met, as ezoc does.
    pub fn dijkstra_from_cold(&mut self, job: Job, position: &Position, scout: &mut Scout) {
        let hexes = std::mem::take(&mut self.hexes);
        let (_, table) = scout.costs(position, job.id, job.kind).unwrap();
        self.search(job, |slot| steps(table, position, hexes[slot]));
        self.hexes = hexes;
    }

    /// The full rules on `dijkstra_reach`. A node is a slot doubled, plus one if it is held to its link.
    fn search(&mut self, Job { start, plan, .. }: Job, mut costs: impl FnMut(usize) -> (u8, [[u8; 2]; 6])) {
        let enemy = &self.presence[plan.enemy as usize];
        let offsets = self.offsets;
        let root = start.slot() as u32;
        let successors = |&node: &u32| {
            let slot = node / 2;
            let mut found = [(0, 0); 12];
            let mut count = 0;
            let (links, steps) = costs(slot as usize);
            let stopped = slot != root && enemy[slot as usize] == ZONE;
            let sides = if stopped {
                0
            } else if node % 2 == 1 {
                links
            } else {
                0b11_1111
            };
            for dir in (0..6).filter(|dir| sides >> dir & 1 == 1) {
                let next = slot.wrapping_add(offsets[dir]);
                let [rate, free] = steps[dir];
                let extra = match enemy[next as usize] {
                    0 => 0,
                    ZONE if plan.direct || enemy[slot as usize] != ZONE => plan.zone_cost,
                    _ => continue,
                };
                for (node, step) in [(2 * next, free), (2 * next + 1, rate)]
                    .into_iter()
                    .filter(|&(_, step)| step != CLOSED && next != root)
                {
                    found[count] = (node, u32::from(step) + extra);
                    count += 1;
                }
            }
            found.into_iter().take(count)
        };
        self.epoch += 1024;
        self.ends.clear();
        for (at, item) in
            dijkstra_reach(&(2 * root), successors).skip(1).take_while(|item| item.total_cost <= plan.limit).enumerate()
        {
            self.tree[at] = [item.node, item.parent.unwrap_or(0), 0];
            if std::mem::replace(&mut self.labels[item.node as usize / 2], self.epoch) != self.epoch {
                self.ends.push((item.node / 2, item.total_cost));
            }
        }
    }

    /// A bucket queue with no road rule: one state a hex, the lowest rate always, and no branch in relaxing.
    pub fn bare(&mut self, Job { start, plan, costs, .. }: Job) {
        self.epoch += 1024;
        self.ends.clear();
        let rows = &self.costs[costs].lowest[..];
        let enemy = &self.presence[plan.enemy as usize][..];
        let labels = &mut self.labels[..];
        let ceiling = self.epoch;
        let tree = self.tree.first_chunk_mut::<{ 1 << 16 }>().unwrap();
        let mut heads = [0u32; 256];
        let mut used = 2u32;
        let floor = ceiling - plan.limit - 1;
        (tree[1], heads[0], labels[start.slot()]) = ([start.slot() as u32, 0, 0], 1, ceiling);
        for spent in 0..=plan.limit {
            let mut next = heads[spent as usize % 256];
            let sorted = used;
            while let at @ 1.. = next {
                let slot;
                [slot, _, next] = tree[usize::from(at as u16)];
                if labels[slot as usize] != ceiling - spent {
                    continue;
                } else if at > 1 && enemy[slot as usize] != 0 {
                    self.ends.extend(
                        (enemy[slot as usize] == ZONE && spent + plan.zone_cost <= plan.limit)
                            .then_some((slot, spent + plan.zone_cost)),
                    );
                    continue;
                }
                self.ends.extend((at > 1).then_some((slot, spent)));
                if spent == plan.limit {
                    continue;
                }
                for (offset, step) in self.offsets.into_iter().zip(rows[slot as usize]) {
                    let to = slot.wrapping_add(offset);
                    let label = ceiling - spent - u32::from(step);
                    let best = &mut labels[to as usize];
                    let bar = select_unpredictable(*best > floor, *best, floor);
                    tree[usize::from(used as u16)] = [to, at, label];
                    *best = select_unpredictable(label > bar, label, bar);
                    used += u32::from(label > bar);
                }
            }
            for (at, [.., next]) in (sorted..).zip(&mut tree[sorted as usize..used as usize]) {
                *next = std::mem::replace(&mut heads[(ceiling - *next) as usize % 256], at);
            }
        }
    }
}
