//! Refusals in words.

use ezoc_core::movement::{self, Detail, Reason};
use ezoc_core::rules::Filter;
use ezoc_core::{Named, Side, UnitId};
use ezoc_words::{Arg, Message, capital, msg};

use super::Explainer;
use crate::{Code, Kind, Mp, Origin, Phase, Status};

parts! {
    /// One reason why a move is not legal.
    pub struct Refusal {
        /// Its family.
        pub code: Code,
        /// Its exact cause, such as `cannot-turn-off`. Later releases may add more.
        pub reason: String,
        /// The hex that the refused step enters, or where a move that cannot start stands.
        pub at: Option<String>,
        /// The hex that the refused step leaves.
        pub from: Option<String>,
        /// The chart's notes that decide it.
        pub notes: Vec<u8>,
        /// The moving units that it binds; empty when it binds the stack as a whole.
        pub units: Vec<String>,
        /// The units that stand in the way.
        pub by: Vec<String>,
        /// What the step costs, when MP are lacking.
        pub needed: Option<Mp>,
        /// What the unit has left, when MP are lacking.
        pub left: Option<Mp>,
        /// The key of the rule set's figure behind it, if there is one.
        pub rule: Option<String>,
        /// Where the rule comes from.
        pub origin: Origin,
        /// All of the above in a sentence.
        pub text: String,
    }
}

impl Explainer<'_> {
    /// Words the refusals of `side`'s move. A reason that binds several units is given once.
    pub fn refusals(&self, refusals: &[movement::Refusal], kind: Kind, side: Side) -> Vec<Refusal> {
        let groups = movement::Refusal::grouped(refusals);
        groups.iter().map(|(refusal, units)| self.refusal(refusal, units, kind, side)).collect()
    }

    fn refusal(&self, refusal: &movement::Refusal, units: &[UnitId], kind: Kind, side: Side) -> Refusal {
        let words = self.words;
        let position = self.position;
        let name = |&id: &UnitId| position.map(|position| position.unit(id).id.clone());
        let located = |&id: &UnitId| Some(format!("{} ({})", name(&id)?, self.label(position?.unit(id).hex)?));
        let culprits = position.map(|position| refusal.culprits(position, side)).unwrap_or_default();
        let activated = position
            .is_some_and(|position| units.iter().all(|&id| position.unit(id).status.contains(Status::Activated)));
        let at = self.label(refusal.at);
        let from = self.label(refusal.from);
        let units = units.iter().filter_map(name).collect::<Vec<_>>();
        let entry = refusal.rule.map(|rule| self.rules.entry(rule));
        let figure = entry.map_or("", |entry| entry.text.as_str());
        let message = match refusal.reason {
            Reason::ZoneStop if culprits.is_empty() => Message::named(Reason::NOUN, "zone-stop-gone"),
            Reason::NotAdjacent if at == from => Message::named(Reason::NOUN, "not-adjacent-itself"),
            Reason::NoShare if activated && self.phase == Phase::SovietMovement => {
                Message::named(Reason::NOUN, "no-share-activated")
            }
            Reason::TooFewMp if kind == Kind::Rail => Message::named(Reason::NOUN, "too-few-rail-steps"),
            reason => Message::about(reason),
        };
        let message = with_detail(message, refusal.detail)
            .with("kind", Arg::word(kind))
            .with("phase", Arg::word(self.phase))
            .with("weather", Arg::word(self.turn_weather.weather))
            .with("at", at.clone().unwrap_or_else(|| words.say(msg!(ItsHex))))
            .with("from", from.clone().unwrap_or_default())
            .with("units", if units.is_empty() { words.say(msg!(ThisUnit)) } else { words.all_of(&units) })
            .with("by", words.all_of(culprits.iter().filter_map(located)))
            .with("who", self.who(refusal.reason, kind, figure));
        let (needed, left) = match refusal.detail {
            Detail::Points { needed, left } => (Some(needed), Some(left)),
            _ => (None, None),
        };
        let sentence = words.say(message);
        // Ids keep their case, even at the start of a sentence.
        let sentence =
            if units.first().is_some_and(|id| sentence.starts_with(id)) { sentence } else { capital(&sentence) };
        let origin = self.origin(refusal.rule);
        Refusal {
            code: refusal.reason.code(),
            reason: refusal.reason.name().to_owned(),
            text: format!("{sentence} {}", self.citation(origin, refusal.notes)),
            notes: refusal.notes.numbers(),
            by: culprits.iter().filter_map(name).collect(),
            rule: entry.map(|entry| entry.key.clone()),
            at,
            from,
            units,
            needed,
            left,
            origin,
        }
    }

    /// The units, phases or terrain that the rule behind a refusal names.
    fn who(&self, reason: Reason, kind: Kind, figure: &str) -> String {
        let words = self.words;
        let infiltration = &self.rules.infiltration;
        match reason {
            Reason::NotQualified if kind == Kind::Infiltration => {
                let filters = [&infiltration.units, &infiltration.terrain_units, &infiltration.into_friendly_hex];
                words.units(&Filter(filters.iter().flat_map(|filter| filter.0.clone()).collect()))
            }
            Reason::NotQualified | Reason::Pinned | Reason::NoEngineer => {
                words.units(&Filter::parse(figure).unwrap_or_default())
            }
            Reason::OneHexOnly => words.units(&self.rules.one_hex.never_cross),
            Reason::InfiltrationPhase => words.any_word(*infiltration.phases),
            Reason::InfiltrationGround => self.infiltration_limits(true, !infiltration.into_friendly_hex.0.is_empty()),
            Reason::SoftGround => words.any_word(*self.rules.overrun.firm_ground),
            _ => String::new(),
        }
    }

    /// Where a unit may infiltrate, if it may not do so everywhere.
    pub fn infiltration_limits(&self, by_terrain: bool, by_friend: bool) -> String {
        let words = self.words;
        let rule = &self.rules.infiltration;
        let terrain = words.any_word(*rule.terrain);
        let ways = [
            (by_terrain, msg!(InfiltrateTerrain { terrain, who: words.units(&rule.terrain_units) })),
            (by_friend, msg!(InfiltrateFriend)),
        ];
        words.any_of(ways.into_iter().filter(|(open, _)| *open).map(|(_, way)| words.say(way)))
    }
}

fn with_detail(message: Message, detail: Detail) -> Message {
    match detail {
        Detail::None => message.with("feature", ""),
        Detail::Points { needed, left } => {
            message.with("needed", needed).with("left", left).with("short", needed.less(left))
        }
        Detail::Odds(odds) => {
            message.with("attack", odds.attack).with("defense", odds.defense).with("ratio", odds.needed)
        }
        Detail::Count(count) | Detail::Unit(_, count) => message.with("count", count),
        Detail::Feature(feature) => message.with("feature", Arg::word(feature)),
        Detail::Marker(mark) => message.with("feature", Arg::word(mark)),
    }
}
