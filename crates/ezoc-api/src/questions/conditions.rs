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
        // The rest is nothing to a unit that may enter no zone.
        let count = if zones.enter.yes == Some(false) { 1 } else { lines.len() };
        lines.into_iter().take(count).flatten().collect()
    }

    pub fn conditions(&self, unit: &Unit, kind: Kind, interdicted: bool) -> Vec<String> {
        let who = Profile::of(unit, self.turn_weather.weather);
        let mut lines = Vec::new();
        if Stage::of(self.phase) == Stage::Reaction {
            lines.extend(self.on_reaction(who));
        }
        let routes = &self.rules.routes.units;
        match kind {
            Kind::OneHex => lines.push(self.stated(msg!(IfOneHex))),
            Kind::Infiltration => lines.extend(self.on_infiltration(who)),
            Kind::Overrun => lines.extend(self.on_overrun()),
            Kind::Strategic => lines.extend(self.on_strategic(who)),
            Kind::Rail => lines.extend(self.on_rail()),
            Kind::ArmoredTrain => lines.push(self.stated(msg!(IfTrack))),
            Kind::Flotilla => lines.push(self.by(msg!(IfWaterway), self.rules.readings.flotillas_follow_banks.rule)),
            _ if routes.matches(who) => lines.push(self.by(msg!(IfRoadBound), routes.rule)),
            _ => {}
        }
        let roads = self.rules.interdiction.roads_lose_rates;
        match self.rules.interdicted_step(kind) {
            Some(cost) if interdicted => lines.push(self.by(msg!(IfInterdictedStep { points: *cost }), cost.rule)),
            None if interdicted && *roads => lines.push(self.by(msg!(IfInterdictedRoads), roads.rule)),
            None if interdicted => lines.push(self.by(msg!(IfInterdictedAsUsual), roads.rule)),
            _ => {}
        }
        lines
    }

    fn stated(&self, message: Message) -> String {
        self.cited(message, None, Notes::default())
    }

    fn by(&self, message: Message, rule: RuleId) -> String {
        self.cited(message, Some(rule), Notes::default())
    }

    fn on_starting(&self, may_be_in_zone: Cited<bool>) -> Option<String> {
        (!*may_be_in_zone).then(|| self.by(msg!(IfOutsideZones), may_be_in_zone.rule))
    }

    fn on_reaction(&self, who: Profile) -> Vec<String> {
        let rule = &self.rules.reaction;
        let mut lines = vec![self.by(msg!(IfReaction { range: *rule.range }), rule.range.rule)];
        if rule.need_hq.matches(who) {
            lines.push(self.by(msg!(IfHq { range: *rule.hq_range }), rule.hq_range.rule));
        }
        lines
    }

    fn on_infiltration(&self, who: Profile) -> Vec<String> {
        let rule = &self.rules.infiltration;
        let mut lines = vec![self.stated(msg!(IfInfiltration))];
        if !rule.units.matches(who) {
            let limits = self.infiltration_limits(rule.terrain_units.matches(who), rule.into_friendly_hex.matches(who));
            lines.push(self.by(msg!(IfOnly { who: limits }), rule.terrain.rule));
        }
        lines
    }

    fn on_overrun(&self) -> [String; 3] {
        let rule = &self.rules.overrun;
        let odds = self.by(msg!(IfOdds { odds: *rule.odds, fortified: *rule.fortification_odds }), rule.odds.rule);
        let cities = if *rule.into_cities {
            self.by(msg!(IfCity { odds: *rule.city_odds }), rule.city_odds.rule)
        } else {
            self.by(msg!(IfNoCity), rule.into_cities.rule)
        };
        let ground = self.by(msg!(IfOverrun { terrain: self.words.any_word(*rule.never_into) }), rule.never_into.rule);
        [odds, cities, ground]
    }

    fn on_strategic(&self, who: Profile) -> Vec<String> {
        let rule = &self.rules.strategic;
        let links = if rule.restricted_units.matches(who) { rule.restricted_links } else { rule.links };
        let mut lines = vec![self.by(msg!(IfRoads { links: self.words.any_word(*links) }), links.rule)];
        lines.extend(self.on_starting(self.rules.readings.strategic_starts_in_zone));
        lines
    }

    fn on_rail(&self) -> Vec<String> {
        let distance = self.rules.rail.enemy_distance;
        let mut lines = vec![self.stated(msg!(IfTrack))];
        lines.extend(self.on_starting(self.rules.readings.rail_starts_in_zone));
        if *distance > 0 {
            lines.push(self.by(msg!(IfEnemyFar { range: *distance }), distance.rule));
        }
        lines
    }
}
