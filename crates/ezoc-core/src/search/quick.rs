//! A bucket queue (Dial's algorithm) on flat arrays, for one unit under the usual EZOC columns.
//!
//! Each hex has two states. `FREE` has paid the hex's off-route cost and may leave by any side.
//! `ON_LINK` has paid a lower rate, and may only follow a link or stop. A zone always ends the move,
//! so its point is added when the hex leaves the queue, and the table need not know where the enemy is.

use std::hint::select_unpredictable;

use super::cost_table::{CLOSED, COSTS, CostTable, LINKS, RATED, RATES, Row, cheapest, without};
use super::reach::{End, Node, Reach};
use crate::movement::{Kind, Member, Party, Progress};
use crate::{Hex, Mp, Position, Side};

const FREE: u32 = 0;
const ON_LINK: u32 = 1;
/// More than the nodes that one hex can add, which are two by each side.
const FAN: usize = 16;
/// The most that an open step can cost, and so how far ahead a bucket can be.
const DEAREST_STEP: u32 = CLOSED as u32 - 1;

/// What the quick search needs to know of a move, beside its table. Costs are in half points.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub enemy: Side,
    pub limit: u32,
    /// What entering a zone adds; more than `limit` if zones cannot be entered.
    pub zone_cost: u32,
    /// Whether it may go straight from zone to zone.
    pub direct: bool,
    /// The search may end once this hex has its cost.
    pub(super) goal: Option<Hex>,
}

impl Plan {
    /// `None` where the move has more state than a cost, and needs the general search.
    pub(super) fn new(party: &Party<'_>, member: &Member) -> Option<Self> {
        let rules = party.position.rules();
        let zones = &member.zones;
        let enters = zones.enter.yes != Some(false);
        let usual_zones = zones.stop.yes == Some(true)
            && zones.re_enter.yes != Some(false)
            && !zones.defender_only()
            && !zones.needs_escort;
        let usual = (usual_zones || !enters)
            && !*rules.readings.friends_cancel_zones
            && *rules.readings.cost_to_leave_zone == Mp::ZERO
            && member.progress == Progress::START
            && !party.kind.is_one_step()
            && party.kind != Kind::Overrun;
        usual.then(|| Self::rough(party, member, member.allowance.points.halves()))
    }

    /// The move as if it had not begun, and the EZOC columns were the usual ones.
    pub(super) fn rough(party: &Party<'_>, member: &Member, limit: u32) -> Self {
        let zones = &member.zones;
        let zone_cost = match (zones.enter.yes, zones.pay.yes) {
            (Some(false), _) => limit + 1,
            (_, Some(true)) => party.position.rules().zones.cost.halves(),
            _ => 0,
        };
        Self { enemy: party.side.enemy(), limit, zone_cost, direct: zones.direct.yes != Some(false), goal: None }
    }
}

/// The working memory of the search, kept from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// The best cost found for each state, counted down from `ceiling`, so that a higher label is a
    /// better one. Each search raises the ceiling above all older labels, and nothing is ever cleared.
    labels: Vec<u32>,
    ceiling: u32,
}

/// The best label of each state. Its methods step `from` a node, given as its `FREE` state, its own number
/// and its label, and return how many nodes are then in `room`.
struct Frontier<'a> {
    labels: &'a mut [u32],
    /// What a step to each side adds to a state.
    offsets: [u32; 6],
    /// The label of a cost just past the allowance, or of a closed step if that comes first.
    floor: u32,
}

impl Frontier<'_> {
    /// Whether a step helps is a toss-up, so its node is always written and only counted if it does.
    /// Until it is put in its bucket, its `next` holds its label.
    #[inline(always)]
    fn relax(&mut self, from: Node, by: u32, step: u8, room: &mut [Node; FAN], added: usize) -> usize {
        let state = from.state.wrapping_add(by);
        let label = from.next - u32::from(step);
        let best = &mut self.labels[state as usize];
        let bar = select_unpredictable(*best > self.floor, *best, self.floor);
        room[added % FAN] = Node { state, parent: from.parent, next: label };
        *best = select_unpredictable(label > bar, label, *best);
        added + usize::from(label > bar)
    }

    #[inline(always)]
    fn go_anywhere(&mut self, from: Node, row: &Row, room: &mut [Node; FAN]) -> usize {
        (0..6).fold(0, |added, dir| self.relax(from, self.offsets[dir], row[COSTS + dir], room, added))
    }

    #[inline(always)]
    fn follow_links(
        &mut self,
        from: Node,
        mut links: u8,
        row: &Row,
        room: &mut [Node; FAN],
        mut added: usize,
    ) -> usize {
        while let dir @ 0..6 = links.trailing_zeros() as usize {
            links &= links - 1;
            added = self.relax(from, self.offsets[dir] + FREE, row[COSTS + dir], room, added);
            added = self.relax(from, self.offsets[dir] + ON_LINK, row[RATES + dir], room, added);
        }
        added
    }
}

impl Queue {
    fn prepare(&mut self, slots: usize, limit: u32) {
        let span = limit + 2 * DEAREST_STEP;
        let raised = self.ceiling.checked_add(span).filter(|&ceiling| ceiling < u32::MAX);
        if self.labels.len() != 2 * slots || raised.is_none() {
            self.labels = vec![0; 2 * slots];
        }
        self.ceiling = raised.unwrap_or(span);
    }

    /// Searches from all of `starts` at once. They are distinct, and none of them is an end.
    pub fn search(
        &mut self,
        position: &Position,
        table: &mut CostTable,
        plan: Plan,
        starts: &[Hex],
        reach: &mut Reach,
    ) {
        let grid = position.map().grid();
        let enemy = position.presence(plan.enemy);
        self.prepare(grid.slots(), plan.limit);
        let ceiling = self.ceiling;
        let settled = self.ceiling + 1;
        let offsets = grid.offsets().map(|offset| offset.wrapping_mul(2));
        let mut frontier = Frontier { labels: &mut self.labels, offsets, floor: ceiling };
        let Reach { nodes, ends } = reach;
        let roots = starts.len() as u32;
        let mut heads = [0; 256];
        ends.clear();
        if nodes.len() <= starts.len() + FAN {
            nodes.resize(2 * (starts.len() + FAN), Node::default());
        }
        for (at, start) in (1..).zip(starts) {
            nodes[at as usize] = Node { state: start.0 * 2 + FREE, parent: 0, next: at - 1 };
            frontier.labels[(start.0 * 2 + FREE) as usize] = ceiling;
        }
        heads[0] = roots;
        let mut used = starts.len() + 1;
        let mut spent = 0;
        let mut last_bucket = 0;

        while spent <= last_bucket {
            let mut next = std::mem::take(&mut heads[spent as usize % 256]);
            if next != 0 {
                last_bucket = plan.limit.min(spent + DEAREST_STEP);
                frontier.floor = ceiling - last_bucket - 1;
            }
            let sorted = used;
            while let at @ 1.. = next {
                let node = nodes[at as usize];
                next = node.next;
                let hex = Hex(node.state / 2);
                let base = node.state & !ON_LINK;
                let pair = &mut frontier.labels.as_chunks_mut::<2>().0[hex.slot()];
                if pair[(node.state & ON_LINK) as usize] != ceiling - spent {
                    continue;
                }
                let first = std::mem::replace(&mut pair[ON_LINK as usize], settled) != settled;
                let presence = enemy[hex.slot()];
                let closed;
                let row = if (presence.zones | presence.blockers) == 0 {
                    if at > roots && first {
                        ends.push(End { hex, cost: Mp::from_halves(spent), node: at });
                    }
                    table.price(position, hex)
                } else if at <= roots {
                    let next_zone = |dir: usize| enemy[(base.wrapping_add(offsets[dir]) / 2) as usize].zones > 0;
                    let row = *table.price(position, hex);
                    closed = without(row, |dir| !plan.direct && presence.zones > 0 && next_zone(dir));
                    &closed
                } else {
                    if first && presence.blockers == 0 && spent + plan.zone_cost <= plan.limit {
                        ends.push(End { hex, cost: Mp::from_halves(spent + plan.zone_cost), node: at });
                    }
                    continue;
                };
                if spent + u32::from(cheapest(row)) > plan.limit {
                    continue;
                }
                if nodes.len() < used + FAN {
                    nodes.resize(2 * nodes.len(), Node::default());
                }
                let Some(room) = nodes[used..].first_chunk_mut() else { return };
                let from = Node { state: base, parent: at, next: ceiling - spent };
                let (added, links) = if node.state == base {
                    (frontier.go_anywhere(from, row, room), select_unpredictable(first, row[RATED], 0))
                } else {
                    (0, row[LINKS])
                };
                used += frontier.follow_links(from, links, row, room, added);
            }
            if plan.goal.is_some_and(|goal| frontier.labels[(goal.0 * 2 + ON_LINK) as usize] == settled) {
                return;
            }
            for (at, node) in (sorted as u32..).zip(&mut nodes[sorted..used]) {
                node.next = std::mem::replace(&mut heads[(ceiling - node.next) as usize % 256], at);
            }
            // A step that costs nothing refills the same bucket.
            spent += u32::from(heads[spent as usize % 256] == 0);
        }
    }
}
