//! Retreats and advances after a combat that the players have fought on their own cards.

use std::collections::BTreeMap;

use super::play::Play;
use super::{Denial, Denied, GameState};
use crate::movement::{Account, Kind, Reason, Traveller};
use crate::rules::Profile;
use crate::{Hex, Mark, Position, Stage, UnitId};

/// The longest retreat to which a way is found.
const MAX_RETREAT: u32 = 8;

/// What a way of retreat has against it. Any fault is worse than all its zones.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Hazards {
    faults: usize,
    zones: usize,
}

/// What the map has against a step that costs no MP. A unit that is bound to roads may leave them.
fn closed_to(position: &Position, id: UnitId, from: Hex, to: Hex) -> Option<Denial> {
    let unit = position.unit(id);
    let dir = position.map().direction(from, to)?;
    let mut account = Account::default();
    Traveller::new(position, unit, Kind::plain_for(unit.class)).passage(position, from, dir, to, &mut account);
    let never_crosses = position.rules().one_hex.never_cross.matches(Profile::of(unit, position.weather()));
    account.refusals.iter().find_map(|refusal| match refusal.reason {
        Reason::HexClosed | Reason::NoRail | Reason::NoWaterway => Some(Denial::ClosedHex),
        Reason::SideClosed => Some(Denial::ClosedSide),
        Reason::OneHexOnly if never_crosses => Some(Denial::ClosedSide),
        _ => None,
    })
}

impl GameState {
    /// Whether a hex is under a declared attack or beside one, in the phase in which that is fought.
    pub(super) fn is_in_combat(&self, hex: Hex) -> bool {
        Stage::of(self.position.phase()) == Stage::Combat && self.is_by_an_attack(hex)
    }

    pub(super) fn is_by_an_attack(&self, hex: Hex) -> bool {
        self.position.map().within(hex, 1).any(|near| self.position.has(near, Mark::Defender))
    }

    /// Whether a retreat into a hex costs a loss on the players' card.
    pub fn is_exposed(&self, units: &[UnitId], hex: Hex) -> bool {
        let position = &self.position;
        let Some(side) = units.first().map(|&id| position.unit(id).side) else { return false };
        position.in_zone_of(hex, side.enemy()) && position.holders(hex, side).iter().all(|id| units.contains(id))
    }

    /// The first step of a retreat or an advance that the map bars.
    pub fn closed_on_the_way(&self, id: UnitId, start: Hex, path: &[Hex]) -> Option<Denied> {
        let mut steps = std::iter::once(&start).chain(path).zip(path);
        steps.find_map(|(&from, &to)| Some(closed_to(&self.position, id, from, to)?.about(id, to)))
    }

    /// The straight way of retreat with least against it, so that a refusal says what bars even that one.
    pub fn way_of_retreat(&self, units: &[UnitId], start: Hex, goal: Hex) -> Option<Vec<Hex>> {
        let position = &self.position;
        let map = position.map();
        let enemy = position.unit(*units.first()?).side.enemy();
        let length = Some(map.distance(start, goal)).filter(|length| (1..=MAX_RETREAT).contains(length))?;
        let mut ways = BTreeMap::from([(start, (Hazards::default(), Vec::new()))]);
        for left in (0..length).rev() {
            for (from, (so_far, path)) in std::mem::take(&mut ways) {
                for (_, to) in map.neighbours(from).filter(|&(_, to)| map.distance(to, goal) == left) {
                    let is_closed = units.iter().any(|&id| closed_to(position, id, from, to).is_some());
                    let hazards = Hazards {
                        faults: so_far.faults + usize::from(is_closed || position.is_held_by(to, enemy)),
                        zones: so_far.zones + usize::from(self.is_exposed(units, to)),
                    };
                    if ways.get(&to).is_none_or(|(other, _)| hazards < *other) {
                        ways.insert(to, (hazards, [&path[..], &[to]].concat()));
                    }
                }
            }
        }
        ways.remove(&goal).map(|(_, path)| path)
    }
}

impl Play<'_> {
    pub fn retreat(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        if *self.position().rules().after_combat.obeys_map {
            let is_exposed = |&hex: &Hex| self.state.is_exposed(units, hex);
            self.outcome.zones_crossed = path.iter().copied().filter(is_exposed).collect();
        }
        self.move_after_combat(units, path)
    }

    pub fn advance(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        let position = self.position();
        let first = path.first().copied();
        let are_attackers = units.iter().all(|&id| position.unit(id).side == position.phase().side());
        let enters_defender = first.is_some_and(|hex| position.has(hex, Mark::Defender));
        let gone_already = units.iter().map(|&id| self.hexes_gone(id)).max().unwrap_or(0);
        let rule = &position.rules().after_combat;
        let is_too_long = *rule.obeys_map && gone_already + path.len() > *rule.advance as usize;
        self.require(are_attackers && enters_defender, Denial::BadAdvance.about(None, first))?;
        self.require(!is_too_long, Denial::LongAdvance.about(None, path.last().copied()))?;
        self.move_after_combat(units, path)
    }

    /// How far a unit is from where it began the phase.
    fn hexes_gone(&self, id: UnitId) -> usize {
        let unit = self.position().unit(id);
        unit.began.zip(unit.hex).map_or(0, |(began, hex)| self.position().map().distance(began, hex) as usize)
    }

    fn move_after_combat(&mut self, units: &[UnitId], path: &[Hex]) -> Result<(), Denied> {
        let obeys_map = *self.position().rules().after_combat.obeys_map;
        for &id in units {
            let start = self.hex_of(id)?;
            let began = self.position().unit(id).began.unwrap_or(start);
            let enemy = self.position().unit(id).side.enemy();
            self.require(self.state.is_in_combat(began), Denial::NotInCombat.about(id, start))?;
            let mut from = start;
            for &to in path {
                self.require(self.position().map().direction(from, to).is_some(), Denial::BrokenPath.about(id, to))?;
                self.require(!self.position().is_held_by(to, enemy), Denial::EnemyThere.about(id, to))?;
                from = to;
            }
            if obeys_map && let Some(denied) = self.state.closed_on_the_way(id, start, path) {
                self.require(false, denied)?;
            }
        }
        self.go(units, path)
    }
}
