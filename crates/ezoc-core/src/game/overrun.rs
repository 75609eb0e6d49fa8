//! An overrun from the roll to the advance.

use super::table::Play;
use super::{Denial, Denied, Resolve, Roll};
use crate::movement::{Kind, Progress, Tally, Traveller};
use crate::rules::{OverrunResult, RuleId};
use crate::{Hex, Position, Settlement, Status, Terrain, UnitId};

/// The odds of an overrun, and what each face of the die would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub attack: u32,
    pub defense: u32,
    /// The odds at the head of the column used.
    pub column: u32,
    pub modifier: i32,
    /// The result of rolling 1, 2, … 10, the modifier counted.
    pub results: [OverrunResult; 10],
    pub rules: Vec<RuleId>,
}

impl Prospect {
    /// `None` unless the target is next to `from` and holds an enemy.
    pub fn new(position: &Position, units: &[UnitId], from: Hex, target: Hex) -> Option<Self> {
        let (rules, tile) = (position.rules(), position.map().tile(target));
        let (die, edge) = (&rules.overrun_die, position.edge(from, position.map().direction(from, target)?));
        let defenders = position.holders(target, position.unit(*units.first()?).side.enemy());
        defenders.first()?;
        let attack: u32 = units.iter().map(|&id| u32::from(position.unit(id).values().attack)).sum();
        let defense: u32 = defenders.iter().map(|&id| u32::from(position.unit(id).values().defense)).sum();
        let reached = rules
            .overrun_table
            .iter()
            .filter(|column| u64::from(attack) >= u64::from(defense) * u64::from(*column.odds));
        let column = reached.max_by_key(|column| *column.odds).unwrap_or(&rules.overrun_table[0]);
        let modifiers = [
            (tile.terrain == Terrain::Hill, die.hill),
            (tile.terrain == Terrain::Marsh, die.marsh),
            (tile.terrain == Terrain::Swamp, die.swamp),
            (tile.woods, die.woods),
            (tile.settlement == Some(Settlement::Town), die.town),
            (tile.is_city(), die.city),
            (edge.barrier.is_some(), die.river),
            (defenders.iter().any(|&id| position.unit(id).status.has(Status::Overrun)), die.overrun_marker),
        ];
        let applied = || modifiers.iter().filter(|(applies, _)| *applies).map(|(_, by)| by);
        let modifier = applied().map(|by| i32::from(**by)).sum::<i32>().clamp(-(*die.limit as i32), *die.limit as i32);
        let results = std::array::from_fn(|face| column.results[(face as i32 + modifier).clamp(0, 9) as usize]);
        Some(Self {
            attack,
            defense,
            column: *column.odds,
            modifier,
            results,
            rules: applied().map(|by| by.rule).chain([column.results.rule]).collect(),
        })
    }
}

impl Position {
    /// Every path by which an overrun unit may retreat.
    pub fn retreats(&self, id: UnitId) -> Vec<Vec<Hex>> {
        let (unit, map) = (self.unit(id), self.map());
        let Some(start) = unit.hex else { return Vec::new() };
        let kind = [Kind::ArmoredTrain, Kind::Flotilla]
            .into_iter()
            .find(|kind| kind.suits(unit.class))
            .unwrap_or(Kind::Regular);
        let (traveller, enemy) = (Traveller::new(self, unit, kind), unit.side.enemy());
        let safe = |hex: Hex| {
            !self.is_held_by(hex, enemy) && (!self.in_zone_of(hex, enemy) || self.is_held_by(hex, unit.side))
        };
        let mut paths = vec![Vec::new()];
        for distance in 1..=(*self.rules().overrun.retreat).min(MAX_RETREAT) {
            let longer = paths.iter().flat_map(|path: &Vec<Hex>| {
                let (from, traveller) = (path.last().copied().unwrap_or(start), &traveller);
                let open = map.neighbours(from).filter(move |&(dir, to)| {
                    map.distance(start, to) == distance
                        && safe(to)
                        && traveller.passage(self, from, dir, to, &mut Tally::default()).is_some()
                });
                open.map(|(_, to)| [&path[..], &[to]].concat())
            });
            paths = longer.collect();
        }
        paths.retain(|path| !path.is_empty());
        paths
    }
}

/// The paths double with each step, so house rules cannot ask for more.
const MAX_RETREAT: u32 = 8;

impl Play<'_> {
    pub fn overrun(
        &mut self,
        units: &[UnitId],
        target: Hex,
        resolve: Resolve,
        first_losses: &[UnitId],
    ) -> Result<(), Denied> {
        let prospect = Prospect::new(self.position(), units, self.hex_of(units[0])?, target)
            .ok_or(Denial::NoTarget.about(None, target))?;
        let result = match resolve {
            Resolve::Result(result) => result,
            Resolve::Die(die) => prospect.results[usize::from(die.clamp(1, 10)) - 1],
            Resolve::Roll => prospect.results[usize::from(self.roll(Roll::Overrun)) - 1],
        };
        self.outcome.overrun = Some((prospect, result));
        let defenders = self.position().holders(target, self.position().unit(units[0]).side.enemy());
        let attackers = self.take_losses(units, result.attacker_loses, first_losses);
        let defenders = self.take_losses(&defenders, result.defender_loses, first_losses);
        for &id in &attackers {
            self.conduct(id, |conduct| {
                (conduct.assaulting, conduct.done) = (result.success, conduct.done || !result.success)
            });
        }
        if !result.success {
            return Ok(());
        }
        for id in defenders {
            match self.position().retreats(id).is_empty() {
                true => self.eliminate(id),
                false => self.conduct(id, |conduct| conduct.retreating = true),
            }
        }
        self.advance_if_clear(target)
    }

    /// Each step falls on a unit named for it, or else on the one with most steps left. Returns the survivors.
    fn take_losses(&mut self, units: &[UnitId], steps: u8, named: &[UnitId]) -> Vec<UnitId> {
        let alive = |play: &Self| {
            units.iter().copied().filter(|&id| play.position().unit(id).hex.is_some()).collect::<Vec<_>>()
        };
        let mut named = named.iter().copied().filter(|id| units.contains(id));
        for _ in 0..steps {
            let alive = alive(self);
            let strongest = alive.iter().rev().copied().max_by_key(|&id| self.position().unit(id).steps_left());
            if let Some(id) = named.find(|id| alive.contains(id)).or(strongest) {
                self.lose_step(id);
            }
        }
        alive(self)
    }

    pub fn retreat_overrun(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        let target = self.hex_of(*units.first().ok_or(Denial::NotRetreating)?)?;
        for &id in units {
            if !self.table.history.of(id).retreating || path.last().is_none_or(|&end| end == target) {
                return Err(Denial::NotRetreating.about(id, None));
            }
            let legal = self.position().retreats(id).iter().any(|legal| legal == path);
            self.insist(legal, Denial::BadRetreat.about(id, path.last().copied()))?;
        }
        self.go(units, path)?;
        for &id in units {
            self.conduct(id, |conduct| conduct.retreating = false);
            self.mark(id, Status::Overrun, true);
            if self.position().unit(id).is_hq() {
                self.mark(id, Status::NonOp, true);
            }
        }
        self.advance_if_clear(target)
    }

    /// Once the last defender has gone, the stack enters the hex and goes on as if it began there.
    fn advance_if_clear(&mut self, target: Hex) -> Result<(), Denied> {
        if !self.table.view().retreating().is_empty() {
            return Ok(());
        }
        let victors: Vec<_> =
            self.position().units().map(|(id, _)| id).filter(|&id| self.table.history.of(id).assaulting).collect();
        for &id in &victors {
            let stops = self.stops_after_overrun(id);
            self.conduct(id, |conduct| {
                conduct.moving = conduct.moving.map(|(kind, progress)| {
                    (kind, Progress { spent: progress.spent, stepped: true, ..Progress::START })
                });
                (conduct.assaulting, conduct.done) = (false, conduct.done || stops);
            });
        }
        self.go(&victors, &[target])
    }
}
