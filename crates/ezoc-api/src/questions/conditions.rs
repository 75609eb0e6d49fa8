//! What `ask` says of the things that need a map: enemy zones, and each kind's conditions.

use ezoc_core::movement::ZoneRules;
use ezoc_core::rules::{Cited, Notes, Profile, RuleId, Verdict};
use ezoc_core::{Stage, Unit};
use ezoc_words::{Message, msg};

use crate::Kind;
use crate::explain::Explainer;

impl Explainer<'_> {
    fn cited(&self, message: Message, rule: Option<RuleId>, notes: Notes) -> String {
        format!("{} {}", self.words.say(message), self.citation(self.origin(rule), notes))
    }

    pub fn zone_rules(&self, unit: &Unit, kind: Kind) -> Vec<String> {
        let zones = ZoneRules::new(self.rules, Profile::of(unit, self.turn_weather.weather), kind, self.phase);
        let say = |verdict: Verdict, yes: Message, no: Message| {
            Some(self.cited(if verdict.yes? { yes } else { no }, Some(verdict.rule), verdict.notes))
        };
        let enters = match (zones.defender_only(), *self.rules.reaction.enters_friendly_hexes) {
            (false, _) => msg!(ZoneEnter),
            (true, false) => msg!(ZoneEnterDefender),
            (true, true) => msg!(ZoneEnterFriend),
        };
        let lines = [
            say(zones.enter, enters, msg!(ZoneNoEnter)),
            say(zones.pay, msg!(ZonePay { points: *self.rules.zones.cost }), msg!(ZoneNoPay)),
            say(
                zones.stop,
                if kind == Kind::Overrun { msg!(ZoneStopApproach) } else { msg!(ZoneStop) },
                msg!(ZoneNoStop),
            ),
            say(zones.direct, msg!(ZoneDirect), msg!(ZoneNoDirect)),
            say(zones.re_enter, msg!(ZoneReEnter), msg!(ZoneNoReEnter)),
        ];
        lines.into_iter().take(if zones.enter.yes == Some(false) { 1 } else { 5 }).flatten().collect()
    }

    pub fn conditions(&self, unit: &Unit, kind: Kind, interdicted: bool) -> Vec<String> {
        let rules = self.rules;
        let words = self.words;
        let who = Profile::of(unit, self.turn_weather.weather);
        let mut lines: Vec<(Message, Option<RuleId>)> = Vec::new();
        let outside_zones = |reading: Cited<bool>| (!*reading).then(|| (msg!(IfOutsideZones), Some(reading.rule)));
        if Stage::of(self.phase) == Stage::Reaction {
            let reaction = &rules.reaction;
            lines.push((msg!(IfReaction { range: *reaction.range }), Some(reaction.range.rule)));
            lines.extend(
                reaction
                    .need_hq
                    .matches(who)
                    .then(|| (msg!(IfHq { range: *reaction.hq_range }), Some(reaction.hq_range.rule))),
            );
        }
        match kind {
            Kind::OneHex => lines.push((msg!(IfOneHex), None)),
            Kind::Infiltration => {
                let rule = &rules.infiltration;
                lines.push((msg!(IfInfiltration), None));
                let limits =
                    || self.infiltration_limits(rule.terrain_units.matches(who), rule.into_friendly_hex.matches(who));
                lines.extend(
                    (!rule.units.matches(who)).then(|| (msg!(IfOnly { who: limits() }), Some(rule.terrain.rule))),
                );
            }
            Kind::Overrun => {
                let rule = &rules.overrun;
                let barred = words.any_word(*rule.never_into);
                lines.push((
                    msg!(IfOdds { odds: *rule.odds, fortified: *rule.fortification_odds }),
                    Some(rule.odds.rule),
                ));
                lines.push(match *rule.into_cities {
                    true => (msg!(IfCity { odds: *rule.city_odds }), Some(rule.city_odds.rule)),
                    false => (msg!(IfNoCity), Some(rule.into_cities.rule)),
                });
                lines.push((msg!(IfOverrun { terrain: barred }), Some(rule.never_into.rule)));
            }
            Kind::Strategic => {
                let links = if rules.strategic.restricted_units.matches(who) {
                    rules.strategic.restricted_links
                } else {
                    rules.strategic.links
                };
                lines.push((msg!(IfRoads { links: words.any_word(*links) }), Some(links.rule)));
                lines.extend(outside_zones(rules.readings.strategic_starts_in_zone));
            }
            Kind::Rail => {
                let distance = rules.rail.enemy_distance;
                lines.push((msg!(IfTrack), None));
                lines.extend(outside_zones(rules.readings.rail_starts_in_zone));
                lines.extend((*distance > 0).then(|| (msg!(IfEnemyFar { range: *distance }), Some(distance.rule))));
            }
            Kind::ArmoredTrain => lines.push((msg!(IfTrack), None)),
            Kind::Flotilla => lines.push((msg!(IfWaterway), Some(rules.readings.flotillas_follow_banks.rule))),
            _ => lines
                .extend(rules.routes.units.matches(who).then(|| (msg!(IfRoadBound), Some(rules.routes.units.rule)))),
        }
        let slowed = |cost: Cited<crate::Mp>| (msg!(IfInterdictedStep { points: *cost }), Some(cost.rule));
        lines.extend(interdicted.then(|| match kind {
            Kind::Rail | Kind::ArmoredTrain => slowed(rules.interdiction.rail_cost),
            Kind::Flotilla => slowed(rules.interdiction.flotilla_cost),
            _ => (msg!(IfInterdictedRoads), None),
        }));
        lines.into_iter().map(|(message, rule)| self.cited(message, rule, Notes::default())).collect()
    }
}
