//! The conditions on the step into an overrun's target, which bind the stack as a whole.

use super::{Detail, Ledger, Party, Reason, Refusal};
use crate::rules::{Feature, RuleId};
use crate::{Dir, Hex, Mark, Side};

/// The strengths in an overrun, and the ratio that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Odds {
    pub attack: u32,
    pub defense: u32,
    pub needed: u32,
}

impl Odds {
    /// Whether the attack is at least `ratio` times the defense.
    pub fn reach(self, ratio: u32) -> bool {
        u64::from(self.attack) >= u64::from(self.defense) * u64::from(ratio)
    }
}

impl Party<'_> {
    fn faces_fortification(&self, from: Hex, dir: Dir, target: Hex) -> bool {
        let edge = self.position.edge(from, dir);
        self.members.iter().any(|member| member.traveller.meets_fortification(self.position, edge, target))
    }

    /// The odds against the hex in direction `dir`, and the figure that sets the ratio needed.
    pub fn odds(&self, from: Hex, dir: Dir, target: Hex) -> (Odds, RuleId) {
        let position = self.position;
        let rule = &self.position.rules().overrun;
        let ratios = [
            position.map().tile(target).is_city().then_some(rule.city_odds),
            self.faces_fortification(from, dir, target).then_some(rule.fortification_odds),
        ];
        let needed = ratios.into_iter().flatten().max_by_key(|ratio| **ratio).unwrap_or(rule.odds);
        let attack = self.units().iter().map(|&id| u32::from(position.unit(id).values().attack)).sum();
        let defense = position
            .holders(target, self.side.enemy())
            .iter()
            .map(|&id| u32::from(position.unit(id).values().defense))
            .sum();
        (Odds { attack, defense, needed: *needed }, needed.rule)
    }

    pub(crate) fn assault(&self, from: Hex, target: Hex, ledger: &mut impl Ledger) {
        let position = self.position;
        let rule = &self.position.rules().overrun;
        let enemy = self.side.enemy();
        if !position.is_held_by(target, enemy) {
            return ledger.refuse(Refusal::new(Reason::NoTarget));
        }
        let Some(dir) = position.map().direction(from, target) else { return };
        let tile = position.map().tile(target);
        let edge = position.edge(from, dir);
        let about =
            |reason: Reason, rule: RuleId, feature: Feature| Refusal::by(reason, rule).with(Detail::Feature(feature));
        let city = tile.settlement.filter(|_| tile.is_city()).map(Feature::from);
        let stronghold = city.or(self.faces_fortification(from, dir, target).then_some(Feature::Fortification));
        let has_engineer = self.members.iter().any(|member| rule.engineers.matches(member.who));
        let soft = rule.soft_terrain.contains(tile.terrain)
            && !rule.firm_ground.contains(position.ground(target))
            && edge.links.is_empty();
        let other_zone = self.in_ezoc(from)
            && position.projectors(from, enemy).iter().any(|&id| position.unit(id).hex != Some(target));
        let (odds, odds_rule) = self.odds(from, dir, target);
        let works = [Mark::FortifiedBelt, Mark::Citadel].into_iter().find(|&mark| position.has(target, mark));
        let works = works.filter(|_| self.side == Side::Axis);
        let refusals = [
            other_zone.then(|| Refusal::new(Reason::OtherZone)),
            edge.barrier
                .filter(|_| edge.is_wide_water())
                .map(|water| Refusal::new(Reason::OverrunAcross).with(Detail::Feature(water.into()))),
            works.map(|mark| Refusal::new(Reason::OverrunInto).with(Detail::Marker(mark))),
            tile.terrain
                .is_among(*rule.never_into)
                .then(|| about(Reason::OverrunInto, rule.never_into.rule, tile.terrain.into())),
            city.filter(|_| !*rule.into_cities).map(|city| about(Reason::OverrunInto, rule.into_cities.rule, city)),
            soft.then(|| about(Reason::SoftGround, rule.soft_terrain.rule, tile.terrain.into())),
            stronghold
                .filter(|_| !has_engineer && works.is_none())
                .map(|feature| about(Reason::NoEngineer, rule.engineers.rule, feature)),
            (!odds.reach(odds.needed) && works.is_none())
                .then(|| Refusal::by(Reason::TooWeak, odds_rule).with(Detail::Odds(odds))),
        ];
        for refusal in refusals.into_iter().flatten() {
            ledger.refuse(refusal);
        }
        ledger.consult(odds_rule);
        for member in self.members.iter() {
            self.mind_the_ground(member, target, ledger);
        }
    }
}
