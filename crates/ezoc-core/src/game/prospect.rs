//! The odds of an overrun, and what each face of the die would do.

use crate::rules::{Cited, OverrunResult, RuleId};
use crate::{Edge, Hex, Position, Settlement, Status, Terrain, UnitId};

const FACES: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub attack: u32,
    pub defense: u32,
    /// The odds at the head of the column used.
    pub column: u32,
    pub modifier: i32,
    /// The result of rolling 1, 2, … 10, the modifier counted.
    pub results: [OverrunResult; FACES],
    /// The modifiers' figures, then the column's.
    pub rules: Vec<RuleId>,
}

impl Prospect {
    /// `None` unless the target is next to `from` and holds an enemy.
    pub fn new(position: &Position, units: &[UnitId], from: Hex, target: Hex) -> Option<Self> {
        let rules = position.rules();
        let edge = position.edge(from, position.map().direction(from, target)?);
        let defenders = position.holders(target, position.unit(*units.first()?).side.enemy());
        defenders.first()?;
        let attack: u32 = units.iter().map(|&id| u32::from(position.unit(id).values().attack)).sum();
        let defense: u32 = defenders.iter().map(|&id| u32::from(position.unit(id).values().defense)).sum();
        let columns = rules.overrun_table.iter();
        let reached = columns.filter(|column| u64::from(attack) >= u64::from(defense) * u64::from(*column.odds));
        let column = reached.max_by_key(|column| *column.odds).unwrap_or(&rules.overrun_table[0]);

        let modifiers = modifiers(position, target, edge, &defenders);
        let limit = *rules.overrun_die.limit as i32;
        let modifier = modifiers.iter().map(|by| i32::from(**by)).sum::<i32>().clamp(-limit, limit);
        let result = |face: usize| column.results[face.saturating_add_signed(modifier as isize).min(FACES - 1)];
        Some(Self {
            attack,
            defense,
            column: *column.odds,
            modifier,
            results: std::array::from_fn(result),
            rules: modifiers.iter().map(|by| by.rule).chain([column.results.rule]).collect(),
        })
    }

    pub fn result(&self, die: u8) -> OverrunResult {
        self.results[usize::from(die).clamp(1, FACES) - 1]
    }

    /// The chance of a result of some sort, in percent.
    pub fn percent(&self, is_wanted: impl Fn(&OverrunResult) -> bool) -> u32 {
        (self.results.iter().filter(|result| is_wanted(result)).count() * 100 / FACES) as u32
    }
}

fn modifiers(position: &Position, target: Hex, edge: Edge, defenders: &[UnitId]) -> Vec<Cited<i8>> {
    let die = &position.rules().overrun_die;
    let tile = position.map().tile(target);
    let were_overrun = defenders.iter().any(|&id| position.unit(id).status.contains(Status::Overrun));
    let modifiers = [
        (tile.terrain == Terrain::Hill, die.hill),
        (tile.terrain == Terrain::Marsh, die.marsh),
        (tile.terrain == Terrain::Swamp, die.swamp),
        (tile.woods, die.woods),
        (tile.settlement == Some(Settlement::Town), die.town),
        (tile.is_city(), die.city),
        (edge.barrier.is_some(), die.river),
        (were_overrun, die.overrun_marker),
    ];
    modifiers.into_iter().filter_map(|(applies, by)| applies.then_some(by)).collect()
}
