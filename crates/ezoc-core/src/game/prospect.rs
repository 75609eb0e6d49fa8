//! The odds of an overrun, and what each face of the die would do.

use crate::rules::{Cited, Origin, OverrunResult, Profile, RuleId, Rules};
use crate::{Edge, Hex, Named, Position, Settlement, Status, Terrain, UnitId, named};

const FACES: usize = 10;

named! {
    /// What can change an overrun's die. Its name is its key under `overrun-die`.
    pub enum Modifier: "modifier" {
        Hill = "hill" | "colline",
        Marsh = "marsh" | "marais",
        Swamp = "swamp" | "marecage",
        Woods = "woods" | "bois",
        Town = "town" | "village",
        City = "city" | "ville",
        River = "river" | "riviere",
        OverrunMarker = "overrun-marker" | "marqueur-de-debordement",
    }
}

impl Modifier {
    pub fn figure(self, rules: &Rules) -> Cited<i8> {
        let die = &rules.overrun_die;
        match self {
            Self::Hill => die.hill,
            Self::Marsh => die.marsh,
            Self::Swamp => die.swamp,
            Self::Woods => die.woods,
            Self::Town => die.town,
            Self::City => die.city,
            Self::River => die.river,
            Self::OverrunMarker => die.overrun_marker,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub attack: u32,
    pub defense: u32,
    /// The odds at the head of the column used.
    pub column: u32,
    pub modifier: i32,
    /// The result of rolling 1, 2, … 10, the modifier counted.
    pub results: [OverrunResult; FACES],
    /// What the modifier is made of, before its limit.
    pub modifiers: Vec<Modifier>,
    /// The modifiers' figures, then the results'.
    pub rules: Vec<RuleId>,
    /// Where the results come from: a stand-in, if any of them is one.
    pub origin: Origin,
    /// Some defenders are untried, so the defense is only what is known.
    pub untried: bool,
    /// The attackers of whom one loses a step more on a failure.
    pub at_risk: Vec<UnitId>,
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
        let columns = rules.overrun_columns();
        let reached = columns.iter().rfind(|column| u64::from(attack) >= u64::from(defense) * u64::from(column.odds));
        let column = reached.or(columns.first())?;

        let modifiers = modifiers(position, target, edge, &defenders);
        let figures = Vec::from_iter(modifiers.iter().map(|modifier| modifier.figure(rules)));
        let limit = *rules.overrun_die.limit as i32;
        let modifier = figures.iter().map(|by| i32::from(**by)).sum::<i32>().clamp(-limit, limit);
        let results: [_; FACES] = std::array::from_fn(|face| column.result(face as i32 + 1 + modifier));
        let mut cited: Vec<_> = figures.iter().map(|by| by.rule).chain(results.map(|result| result.rule)).collect();
        cited.dedup();
        let origins = results.map(|result| rules.entry(result.rule).origin);
        let is_at_risk =
            |&id: &UnitId| rules.overrun.failure_costs_step.matches(Profile::of(position.unit(id), position.weather()));
        Some(Self {
            attack,
            defense,
            column: column.odds,
            modifier,
            results: results.map(|result| *result),
            modifiers,
            rules: cited,
            origin: if origins.contains(&Origin::StandIn) { Origin::StandIn } else { origins[0] },
            untried: defenders.iter().any(|&id| position.unit(id).is_untried()),
            at_risk: units.iter().copied().filter(is_at_risk).collect(),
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

fn modifiers(position: &Position, target: Hex, edge: Edge, defenders: &[UnitId]) -> Vec<Modifier> {
    let tile = position.map().tile(target);
    let were_overrun = defenders.iter().any(|&id| position.unit(id).status.contains(Status::Overrun));
    let hill_counts = !tile.woods || *position.rules().overrun_die.hill_adds_to_woods;
    let applies = |modifier: &Modifier| match modifier {
        Modifier::Hill => tile.terrain == Terrain::Hill && hill_counts,
        Modifier::Marsh => tile.terrain == Terrain::Marsh,
        Modifier::Swamp => tile.terrain == Terrain::Swamp,
        Modifier::Woods => tile.woods,
        Modifier::Town => tile.settlement == Some(Settlement::Town),
        Modifier::City => tile.is_city(),
        Modifier::River => edge.barrier.is_some(),
        Modifier::OverrunMarker => were_overrun,
    };
    Modifier::ALL.iter().copied().filter(applies).collect()
}
