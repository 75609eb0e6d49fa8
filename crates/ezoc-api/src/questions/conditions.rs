//! What `ask` says of the things that need a map: enemy zones, and each kind's conditions.

use ezoc_core::movement::ZoneRules;
use ezoc_core::rules::{Cited, Notes, Profile, RuleId, Verdict};
use ezoc_core::{Named, Stage, Unit};
use ezoc_files::{Message, msg};

use crate::Kind;
use crate::explain::Explainer;

impl Explainer<'_> {
    fn cited(&self, message: Message, rule: Option<RuleId>, notes: Notes) -> String {
        format!("{} {}", self.words.say(message), self.citation(self.origin(rule), notes))
    }

    pub fn zone_rules(&self, unit: &Unit, kind: Kind) -> Vec<String> {
        let zones = ZoneRules::new(self.rules, Profile::of(unit, self.sky.weather), kind, self.phase);
        let say = |verdict: Verdict, yes: Message, no: Message| {
            Some(self.cited(if verdict.yes? { yes } else { no }, Some(verdict.rule), verdict.notes))
        };
        let enters = match (zones.defender_only(), *self.rules.reaction.enters_friendly_hexes) {
            (false, _) => msg!("zone-enter"),
            (true, false) => msg!("zone-enter-defender"),
            (true, true) => msg!("zone-enter-friend"),
        };
        let lines = [
            say(zones.enter, enters, msg!("zone-no-enter")),
            say(zones.pay, msg!("zone-pay", points = *self.rules.zones.cost), msg!("zone-no-pay")),
            say(
                zones.stop,
                if kind == Kind::Overrun { msg!("zone-stop-approach") } else { msg!("zone-stop") },
                msg!("zone-no-stop"),
            ),
            say(zones.direct, msg!("zone-direct"), msg!("zone-no-direct")),
            say(zones.re_enter, msg!("zone-re-enter"), msg!("zone-no-re-enter")),
        ];
        lines.into_iter().take(if zones.enter.yes == Some(false) { 1 } else { 5 }).flatten().collect()
    }

    pub fn conditions(&self, unit: &Unit, kind: Kind, interdicted: bool) -> Vec<String> {
        let (rules, words, who) = (self.rules, self.words, Profile::of(unit, self.sky.weather));
        let mut lines: Vec<(Message, Option<RuleId>)> = Vec::new();
        let outside_zones = |reading: Cited<bool>| (!*reading).then(|| (msg!("if-outside-zones"), Some(reading.rule)));
        if Stage::of(self.phase) == Stage::Reaction {
            let reaction = &rules.reaction;
            lines.push((msg!("if-reaction", range = *reaction.range), Some(reaction.range.rule)));
            lines.extend(
                reaction
                    .need_hq
                    .matches(who)
                    .then(|| (msg!("if-hq", range = *reaction.hq_range), Some(reaction.hq_range.rule))),
            );
        }
        match kind {
            Kind::OneHex => lines.push((msg!("if-one-hex"), None)),
            Kind::Infiltration => {
                let rule = &rules.infiltration;
                lines.push((msg!("if-infiltration"), None));
                let limits =
                    || self.infiltration_limits(rule.terrain_units.matches(who), rule.into_friendly_hex.matches(who));
                lines.extend(
                    (!rule.units.matches(who)).then(|| (msg!("if-only", who = limits()), Some(rule.terrain.rule))),
                );
            }
            Kind::Overrun => {
                let rule = &rules.overrun;
                let barred = words.any_of(rule.never_into.iter().map(|terrain| words.term("feature", terrain.name())));
                lines.push((
                    msg!("if-odds", odds = *rule.odds, fortified = *rule.fortification_odds),
                    Some(rule.odds.rule),
                ));
                lines.push(match *rule.into_cities {
                    true => (msg!("if-city", odds = *rule.city_odds), Some(rule.city_odds.rule)),
                    false => (msg!("if-no-city"), Some(rule.into_cities.rule)),
                });
                lines.push((msg!("if-overrun", terrain = barred), Some(rule.never_into.rule)));
            }
            Kind::Strategic => {
                let links = if rules.strategic.restricted_units.matches(who) {
                    rules.strategic.restricted_links
                } else {
                    rules.strategic.links
                };
                lines.push((
                    msg!("if-roads", links = words.any_of(links.iter().map(|link| words.term("feature", link.name())))),
                    Some(links.rule),
                ));
                lines.extend(outside_zones(rules.readings.strategic_starts_in_zone));
            }
            Kind::Rail => {
                let distance = rules.rail.enemy_distance;
                lines.push((msg!("if-track"), None));
                lines.extend(outside_zones(rules.readings.rail_starts_in_zone));
                lines.extend((*distance > 0).then(|| (msg!("if-enemy-far", range = *distance), Some(distance.rule))));
            }
            Kind::ArmoredTrain => lines.push((msg!("if-track"), None)),
            Kind::Flotilla => lines.push((msg!("if-waterway"), Some(rules.readings.flotillas_follow_banks.rule))),
            _ => lines.extend(
                rules.routes.units.matches(who).then(|| (msg!("if-road-bound"), Some(rules.routes.units.rule))),
            ),
        }
        let slowed = |cost: Cited<crate::Mp>| (msg!("if-interdicted-step", points = *cost), Some(cost.rule));
        lines.extend(interdicted.then(|| match kind {
            Kind::Rail | Kind::ArmoredTrain => slowed(rules.interdiction.rail_cost),
            Kind::Flotilla => slowed(rules.interdiction.flotilla_cost),
            _ => (msg!("if-interdicted-roads"), None),
        }));
        lines.into_iter().map(|(message, rule)| self.cited(message, rule, Notes::default())).collect()
    }
}
