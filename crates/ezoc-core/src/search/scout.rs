//! The entry to both searches, and the tables and memory that they keep between questions.

use std::collections::HashSet;

use super::cost_table::CostTable;
use super::general;
use super::quick::{Plan, Queue};
use super::{End, Reach};
use crate::movement::{Kind, Member, Party, Tally, Traveller};
use crate::position::Presence;
use crate::rules::Profile;
use crate::{Hex, Phase, Position, UnitId};

/// Cost tables beyond this many are dropped, so that odd house rules cannot fill the memory.
const MAX_TABLES: usize = 32;
const MAX_SORTS: usize = 512;

/// In half points: more than any way across the largest map.
const ANY_COST: u32 = 1 << 26;

/// A way towards a far hex.
pub(super) struct Guide {
    pub path: Vec<Hex>,
    /// It was found under all the rules that bind the party, and not by one member under the usual ones.
    pub is_exact: bool,
}

/// How all the units of one profile make one kind of move.
#[derive(Clone, Debug)]
struct Sort {
    /// `None` if the move is barred to them.
    member: Option<Member>,
    /// The plan and the table of the quick search, if that serves.
    quick: Option<(Plan, usize)>,
}

/// Finds where parties can go. Keep one: its cost tables outlast moves, and are dropped when costs change.
#[derive(Clone, Debug, Default)]
pub struct Scout {
    stamp: u64,
    tables: Vec<CostTable>,
    /// Apart from `sorts`, so that they are quick to look through.
    keys: Vec<(Profile, Kind, Phase)>,
    sorts: Vec<Sort>,
    queue: Queue,
    reach: Reach,
    starts: Vec<Hex>,
}

impl Scout {
    /// Each hex that the whole party can end its move in, at the lowest cost. For an overrun, each target.
    pub fn reach(&mut self, party: &Party<'_>) -> &Reach {
        self.keep_fresh(party.position);
        let setters = party.pace_setters();
        match setters[..] {
            [member] if let Some(plan) = Plan::new(party, member) => {
                let table = self.table(party.position, &member.traveller);
                self.queue.search(party.position, &mut self.tables[table], plan, &[party.start], &mut self.reach);
            }
            _ => general::search(party, &[party.start], &mut self.reach),
        }
        &self.reach
    }

    /// The cheapest overrun of a hex from any of `starts`, and the search that holds its path.
    pub(crate) fn overrun(&mut self, party: &Party<'_>, starts: &[Hex], target: Hex) -> Option<(End, &Reach)> {
        general::search_for(party, starts, target, &mut self.reach);
        Some((self.reach.end(target)?, &self.reach))
    }

    /// The cheapest way to a hex at any cost or, if there is none, to the nearest hex that has one.
    pub(super) fn guide(&mut self, party: &Party<'_>, goal: Hex) -> Guide {
        let position = party.position;
        self.keep_fresh(position);
        let setters = party.pace_setters();
        // More is closed to a vehicle, so its way is the likeliest to do for a whole stack.
        let vehicle = setters.iter().find(|member| position.unit(member.id).class.is_vehicle());
        let member = vehicle.unwrap_or(&setters[0]);
        let plan = Plan { goal: Some(goal), ..Plan::rough(party, member, ANY_COST) };
        let table = self.table(position, &member.traveller);
        self.queue.search(position, &mut self.tables[table], plan, &[party.start], &mut self.reach);
        let nearest = self.reach.ends().iter().min_by_key(|end| position.map().distance(end.hex, goal));
        Guide {
            path: nearest.map(|&end| self.reach.path(end)).unwrap_or_default(),
            is_exact: setters.len() == 1 && Plan::new(party, member).is_some(),
        }
    }

    /// Where a unit that has not moved could go by one kind of move, if it stood in any of `starts`.
    /// No hex is an end twice, and those for which `known` holds may be left out. So may all, once `goal` is found.
    pub fn spread(
        &mut self,
        position: &Position,
        id: UnitId,
        kind: Kind,
        starts: &[Hex],
        goal: Option<Hex>,
        known: impl Fn(Hex) -> bool,
    ) -> &Reach {
        let sort = self.sort(position, id, kind);
        let Sort { member: Some(member), quick } = &self.sorts[sort] else {
            self.reach.ends.clear();
            return &self.reach;
        };
        // The search stops when it touches its goal, and one that the enemy holds or controls may not be entered then.
        let enemy = position.unit(id).side.enemy();
        let goal = goal.filter(|&goal| position.presence(enemy)[goal.slot()] == Presence::default());
        let quick = quick.map(|(plan, table)| (Plan { goal, ..plan }, table));
        if let Some((plan, table)) = quick.filter(|_| !kind.has_start_conditions(position.phase())) {
            self.queue.search(position, &mut self.tables[table], plan, starts, &mut self.reach);
            return &self.reach;
        }
        let linked = |start: Hex| {
            position.map().neighbours(start).any(|(dir, _)| !position.map().edge(start, dir).links.is_empty())
        };
        let mut starts =
            starts.iter().copied().filter(|&start| !member.traveller.keeps_to_links() || linked(start)).peekable();
        self.reach.ends.clear();
        let Some(&first) = starts.peek() else { return &self.reach };
        let mut party = Party::of(position, kind, first, Member { id, ..member.clone() });
        self.starts.clear();
        self.starts.extend(starts.filter(|&start| party.moved_to(start).start_refusals(id).is_empty()));
        if let Some((plan, table)) = quick {
            self.queue.search(position, &mut self.tables[table], plan, &self.starts, &mut self.reach);
            return &self.reach;
        }
        if !kind.is_one_step() {
            general::search(&party, &self.starts, &mut self.reach);
            return &self.reach;
        }
        let mut found = HashSet::new();
        self.reach.clear();
        for &start in &self.starts {
            if kind == Kind::Infiltration && !position.in_zone_of(start, party.side.enemy()) {
                continue;
            }
            for (_, to) in position.map().neighbours(start).filter(|&(_, to)| !known(to)) {
                let member = &party.members[0];
                let mut tally = Tally::default();
                let cost = party.step(member, member.progress, start, to, false, &mut tally).spent;
                if tally.faults == 0 && !tally.short && found.insert(to) {
                    self.reach.push_step(start, to, cost);
                }
            }
        }
        &self.reach
    }

    /// The plan and the costs that a unit's move is searched with, for a rival search to be run on.
    pub fn costs(&mut self, position: &Position, id: UnitId, kind: Kind) -> Option<(Plan, &mut CostTable)> {
        let sort = self.sort(position, id, kind);
        self.sorts[sort].quick.map(|(plan, table)| (plan, &mut self.tables[table]))
    }

    fn keep_fresh(&mut self, position: &Position) {
        if self.stamp != position.cost_stamp() || self.tables.len() > MAX_TABLES || self.sorts.len() > MAX_SORTS {
            self.stamp = position.cost_stamp();
            self.tables.clear();
            self.keys.clear();
            self.sorts.clear();
        }
    }

    fn sort(&mut self, position: &Position, id: UnitId, kind: Kind) -> usize {
        self.keep_fresh(position);
        let key = (Profile::of(position.unit(id), position.weather()), kind, position.phase());
        self.keys.iter().position(|&other| other == key).unwrap_or_else(|| {
            let member = Member::new(position, id, kind, crate::movement::Progress::START).ok();
            let plan = member
                .clone()
                .and_then(|member| Plan::new(&Party::of(position, kind, Hex::default(), member.clone()), &member));
            let quick = plan.zip(member.as_ref()).map(|(plan, member)| (plan, self.table(position, &member.traveller)));
            self.keys.push(key);
            self.sorts.push(Sort { member, quick });
            self.sorts.len() - 1
        })
    }

    fn table(&mut self, position: &Position, traveller: &Traveller) -> usize {
        self.tables.iter().position(|table| table.traveller == *traveller).unwrap_or_else(|| {
            self.tables.push(CostTable::new(position, traveller.clone()));
            self.tables.len() - 1
        })
    }
}
