//! Each side's last threat, kept so that the next one works out only what has changed since.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use enum_map::EnumMap;
use ezoc_core::game::GameState;
use ezoc_core::questions::{Approach, Disturbance, Scope, Sweep, Threat};
use ezoc_core::{Hex, Side, UnitId};

use super::cores::both;
use super::threatened::{Lists, UnitReach};

/// The most pairs of a unit and a hex in one answer.
pub(super) const MAX_PAIRS: usize = 30_000_000;
/// Up to this many pairs, every path is kept, in about 60 MB. With more, each hex is searched for when it is asked about.
const MOST_PATHS_KEPT: usize = 2_000_000;
/// To change one pair in the lists costs about as much as to list this many afresh.
const COST_OF_A_CHANGE: usize = 50;
/// Units are taken from north to south in strips of this many columns, so that each search finds the last one's costs
/// still in the processor's cache.
const STRIP: u32 = 256;

/// Everywhere that a side can get to.
#[derive(Clone, Debug)]
pub(super) struct SideThreat {
    pub threat: Threat,
    /// Those of its units on the map, in the scenario's order.
    pub reaches: Vec<UnitReach>,
    pub lists: Lists,
}

#[derive(Clone, Debug, Default)]
struct Kept {
    last: Option<Arc<SideThreat>>,
    /// For its cost tables.
    sweep: Sweep,
}

/// It is behind a lock, as a threat is asked of a board that is only borrowed.
#[derive(Debug, Default)]
pub(crate) struct ThreatMemory(EnumMap<Side, Mutex<Kept>>);

impl Clone for ThreatMemory {
    fn clone(&self) -> Self {
        Self(EnumMap::from_fn(|side| Mutex::new(Kept { last: self.kept(side).last.clone(), sweep: Sweep::default() })))
    }
}

impl ThreatMemory {
    fn kept(&self, side: Side) -> MutexGuard<'_, Kept> {
        self.0[side].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if the pairs are too many.
    pub(super) fn threat(&self, state: &GameState, scope: Scope) -> Option<Arc<SideThreat>> {
        let mut kept = self.kept(scope.side);
        let found = match kept.last.take() {
            Some(last) if last.threat.still_holds(state, &scope) => last,
            last => {
                let threat = Threat::new(state, scope);
                let changed = last.and_then(|last| Some((threat.disturbance_since(&last.threat)?, last)));
                Arc::new(match changed {
                    Some((disturbance, last)) => {
                        Arc::unwrap_or_clone(last).brought_up_to(threat, &disturbance, &mut kept.sweep)?
                    }
                    None => SideThreat::new(threat, &mut kept.sweep)?,
                })
            }
        };
        Some(kept.last.insert(found).clone())
    }

    /// How each of these units gets to a hex, then the largest stack in each hex that can overrun it.
    pub(super) fn approaches(&self, whole: &SideThreat, movers: &[UnitId], target: Hex) -> Vec<Approach> {
        let SideThreat { threat, reaches, .. } = whole;
        let sweep = &mut self.kept(threat.scope.side).sweep;
        let keeps_paths = reaches.iter().map(|reach| reach.hexes.len()).sum::<usize>() <= MOST_PATHS_KEPT;
        let mut approaches = Vec::new();
        for UnitReach { unit, itinerary, .. } in reaches {
            if keeps_paths {
                itinerary.get_or_init(|| Arc::new(threat.itinerary_of(sweep, *unit, None)));
            }
            if movers.binary_search(unit).is_ok() {
                let search = || Arc::new(threat.itinerary_of(sweep, *unit, Some(target)));
                approaches.extend(Approach::along(&itinerary.get().cloned().unwrap_or_else(search), target));
            }
        }
        approaches.extend(threat.overruns(&mut sweep.scout, target));
        approaches
    }
}

/// The hexes that are in one list and not in the other. `marks` is all false, before and after.
fn differences(old: &[Hex], new: &[Hex], marks: &mut [bool]) -> Vec<Hex> {
    for hex in old.iter().chain(new) {
        marks[hex.slot()] ^= true;
    }
    old.iter().chain(new).copied().filter(|hex| std::mem::take(&mut marks[hex.slot()])).collect()
}

impl SideThreat {
    fn new(threat: Threat, sweep: &mut Sweep) -> Option<Self> {
        let position = threat.position();
        let mut units: Vec<_> = position.deployed(threat.scope.side).map(|(id, _, hex)| (id, hex)).collect();
        units.sort_by_key(|&(_, hex)| {
            let (column, row) = position.map().grid().place(hex);
            (column / STRIP, row)
        });
        let pairs = AtomicUsize::new(0);
        let taken = AtomicUsize::new(0);
        let work = |sweep: &mut Sweep, queue: &mut dyn Iterator<Item = &(UnitId, Hex)>| {
            let mut reaches = Vec::new();
            let mut counts = vec![0; position.map().grid().slots()];
            for &(unit, start) in queue.take_while(|_| taken.fetch_add(1, Ordering::Relaxed) < units.len()) {
                let hexes = threat.hexes_of(sweep, unit, start);
                if pairs.fetch_add(hexes.len(), Ordering::Relaxed) + hexes.len() > MAX_PAIRS {
                    return None;
                }
                let reach = UnitReach::new(unit, hexes);
                reach.count_in(&mut counts);
                reaches.push(reach);
            }
            Some((reaches, counts))
        };
        // Two threads work from the ends of the front until they meet, so that they seldom price the same hex.
        let from_the_north = || work(sweep, &mut units.iter());
        let from_the_south = || work(&mut Sweep::default(), &mut units.iter().rev());
        let [north, south] = both(units.len(), from_the_north, from_the_south);
        let (mut reaches, mut counts) = north?;
        let (southern_reaches, southern_counts) = south?;
        reaches.extend(southern_reaches);
        for (count, southern) in counts.iter_mut().zip(southern_counts) {
            *count += southern;
        }
        reaches.sort_by_key(|reach| reach.unit);
        Some(Self { lists: Lists::counted(position, &reaches, counts), reaches, threat })
    }

    fn brought_up_to(self, threat: Threat, disturbance: &Disturbance, sweep: &mut Sweep) -> Option<Self> {
        let position = threat.position();
        let mut lists = self.lists;
        let is_disturbed = lists.reaching(position, disturbance.hexes());
        let mut earlier = self.reaches.into_iter().peekable();
        let mut reaches = Vec::new();
        let mut pairs = 0;
        let mut changes = Vec::new();
        let mut marks = vec![false; position.map().grid().slots()];
        for (unit, counter) in position.units() {
            let old = earlier.next_if(|reach| reach.unit == unit);
            let Some(start) = counter.hex.filter(|_| counter.side == threat.scope.side) else {
                changes.extend(old.map(|reach| (unit, reach.hexes)));
                continue;
            };
            let mut reach = old.unwrap_or_else(|| UnitReach::new(unit, &[]));
            if disturbance.touches(unit, start) || is_disturbed[unit.index()] {
                let new = threat.hexes_of(sweep, unit, start);
                changes.push((unit, differences(&reach.hexes, new, &mut marks)));
                reach = UnitReach::new(unit, new);
            }
            pairs += reach.hexes.len();
            if pairs > MAX_PAIRS {
                return None;
            }
            reaches.push(reach);
        }
        let changed_pairs: usize = changes.iter().map(|(_, hexes)| hexes.len()).sum();
        if changed_pairs * COST_OF_A_CHANGE > pairs.max(marks.len()) {
            lists = Lists::new(position, &reaches);
        } else {
            for (unit, hexes) in changes {
                for hex in hexes {
                    lists.toggle(position, hex, unit);
                }
            }
        }
        Some(Self { threat, reaches, lists })
    }
}
