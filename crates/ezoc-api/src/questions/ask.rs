//! `ask`: what the chart allows a unit, with no map.

use std::collections::BTreeMap;

use ezoc_core::movement::{allowance, default_phase, interdicted_allowance};
use ezoc_core::rules::{Notes, Row, RuleId, Rules};
use ezoc_core::{Named, TurnWeather, Unit, Values};
use ezoc_words::{Arg, capital, msg};

use crate::explain::Explainer;
use crate::report::Report;
use crate::{Assumption, Basis, Class, Error, Kind, Mp, Phase, Referee, Refusal, Side, Status, Trait, Weather};

/// A unit and its circumstances, for [`Referee::ask`].
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Ask {
    /// Whose unit it is.
    pub side: Side,
    /// The colour of its MA.
    pub class: Class,
    /// Its printed movement allowance.
    pub ma: u16,
    /// Its traits.
    #[serde(default)]
    pub traits: Vec<Trait>,
    /// Its markers.
    #[serde(default)]
    pub status: Vec<Status>,
    /// Dry by default.
    pub weather: Option<Weather>,
    /// Whether there is a Storm.
    #[serde(default)]
    pub storm: bool,
    /// Whether it stands under Axis air interdiction.
    #[serde(default)]
    pub interdicted: bool,
    /// By default the phase that the kind belongs to, else the side's movement phase.
    pub phase: Option<Phase>,
    /// A built-in rule set's name, or a path; `chart` by default.
    pub rules: Option<String>,
}

impl Ask {
    /// A unit with no traits or markers, in Dry weather.
    pub fn new(side: Side, class: Class, ma: u16) -> Self {
        Self {
            side,
            class,
            ma,
            traits: Vec::new(),
            status: Vec::new(),
            weather: None,
            storm: false,
            interdicted: false,
            phase: None,
            rules: None,
        }
    }
}

setters!(Ask { weather: Weather, phase: Phase, rules: String });

reply! {
    /// Whether a unit may use one kind of move, and with how many MP.
    pub struct AskReply {
        /// The kind asked about.
        pub kind: Kind,
        /// The phase that the answer holds for.
        pub phase: Phase,
        /// Whether the move is open to the unit, taking conditions that need a map as met.
        pub allowed: bool,
        /// Its MP, if the move is allowed.
        pub allowance: Option<Mp>,
        /// Every note that changed the allowance or decided the answer.
        pub notes: Vec<u8>,
        /// Every reason that bars the unit from the kind.
        pub refusals: Vec<Refusal>,
        /// The allowance as a sum, in words.
        pub sum: Option<String>,
        /// How the kind treats enemy zones, in words.
        pub zones: Vec<String>,
        /// The conditions that need a map, in words.
        pub conditions: Vec<String>,
        /// The cells of the chart that were read, as `row.column`.
        pub cells: Vec<String>,
        /// What the answer rests on.
        pub assumes: Vec<Assumption>,
    }
}

reply! {
    /// All ten kinds of move at a glance.
    pub struct AskAllReply {
        /// The answer for each kind.
        pub kinds: BTreeMap<Kind, AskReply>,
    }
}

impl AskReply {
    /// A bare no, which rests on these figures.
    fn citing(cited: &[RuleId], kind: Kind, explainer: Explainer<'_>) -> Self {
        Self {
            kind,
            phase: explainer.phase,
            allowed: false,
            allowance: None,
            notes: Vec::new(),
            refusals: Vec::new(),
            sum: None,
            zones: Vec::new(),
            conditions: Vec::new(),
            cells: cited.iter().filter_map(|&rule| explainer.rules.cell_name(rule)).map(str::to_owned).collect(),
            assumes: explainer.assumes(cited, &[], &[]),
            report: String::new(),
        }
    }

    /// The allowance in a word or two. Some kinds of move count hexes, whatever the unit's MP.
    pub(crate) fn at_a_glance(&self) -> ezoc_words::Message {
        match self.allowance {
            None => msg!(No),
            Some(points) if self.kind == Kind::Rail => msg!(HexCount { count: points.halves() / 2 }),
            Some(_) if matches!(self.kind, Kind::OneHex | Kind::Infiltration) => msg!(HexCount { count: 1 }),
            Some(points) => msg!(Points { points }),
        }
    }
}

impl Referee {
    /// Whether the unit may use this kind of move, and with how many MP.
    pub fn ask(&self, kind: Kind, unit: &Ask) -> Result<AskReply, Error> {
        Ok(self.answer_in_full(&*self.rules_for(unit)?, kind, unit))
    }

    /// The same for every kind of move.
    pub fn ask_all(&self, unit: &Ask) -> Result<AskAllReply, Error> {
        let words = self.words;
        let rules = self.rules_for(unit)?;
        let kinds: BTreeMap<_, _> =
            Kind::ALL.iter().map(|&kind| (kind, self.answer_in_full(&rules, kind, unit))).collect();
        let mut report = Report::default();
        report.line(&format!("{} · {}", self.describe(unit), words.turn_weather(turn_weather(unit)))).gap();
        let mut assumes: Vec<Assumption> = Vec::new();
        let mut rows = Vec::new();
        for answer in kinds.values() {
            let verdict = words.say(answer.at_a_glance());
            let refused = || answer.refusals.iter().map(|refusal| refusal.text.as_str()).collect::<Vec<_>>().join(" ");
            let detail =
                answer.sum.as_ref().map_or_else(refused, |sum| format!("{sum} ({})", words.word(answer.phase)));
            for mut assumption in answer.assumes.iter().cloned() {
                if matches!(assumption.basis, Basis::Errata | Basis::Edition) {
                    assumption.text = format!("{} ({})", assumption.text, words.word(answer.kind));
                }
                if !assumes.contains(&assumption) {
                    assumes.push(assumption);
                }
            }
            rows.push(vec![words.row(Row::Move(answer.kind)), verdict, detail]);
        }
        report.table("  ", &rows).gap().line(&words.say(msg!(AskAllFooter)));
        Ok(AskAllReply { report: report.close(&assumes), kinds })
    }

    fn rules_for(&self, unit: &Ask) -> Result<std::sync::Arc<Rules>, Error> {
        if unit.ma > Values::MAX {
            return Err(self.error(msg!(WantCount { found: unit.ma, least: 0, most: Values::MAX })));
        }
        self.rule_set(unit.rules.as_deref())
    }

    fn describe(&self, unit: &Ask) -> String {
        let words = self.words;
        let basics = [words.word(unit.side), words.word(unit.class), words.say(msg!(SumMa { ma: unit.ma }))];
        let extras =
            unit.traits.iter().map(|&word| words.word(word)).chain(unit.status.iter().map(|&word| words.word(word)));
        capital(&basics.into_iter().chain(extras).collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn answer(&self, rules: &Rules, kind: Kind, asked: &Ask) -> AskReply {
        let turn_weather = turn_weather(asked);
        let unit = Unit {
            traits: asked.traits.iter().copied().collect(),
            status: asked.status.iter().copied().collect(),
            ..Unit::new("", asked.side, asked.class, asked.ma)
        };
        let phase = asked.phase.unwrap_or_else(|| default_phase(rules, &unit, kind, turn_weather));
        let explainer = Explainer { words: self.words, rules, phase, turn_weather, position: None };
        let allowance = if asked.interdicted { interdicted_allowance } else { allowance };
        let mut reply = match allowance(rules, &unit, kind, phase, turn_weather) {
            Ok(sum) => AskReply {
                allowed: true,
                allowance: Some(sum.points),
                notes: sum.notes.numbers(),
                sum: Some(explainer.sum(&sum, kind)),
                zones: explainer.zone_rules(&unit, kind),
                conditions: explainer.conditions(&unit, kind, asked.interdicted && unit.side.suffers_interdiction()),
                ..AskReply::citing(&sum.rules, kind, explainer)
            },
            Err(bars) => AskReply {
                notes: bars.iter().fold(Notes::default(), |notes, bar| notes.and(bar.notes)).numbers(),
                refusals: explainer.refusals(&bars, kind, asked.side),
                ..AskReply::citing(&Vec::from_iter(bars.iter().filter_map(|bar| bar.rule)), kind, explainer)
            },
        };
        if let Some(errata) = explainer.errata_rules() {
            let points = allowance(&errata, &unit, kind, phase, turn_weather).ok().map(|sum| sum.points);
            if points != reply.allowance {
                reply
                    .assumes
                    .push(explainer.errata(points.map_or(msg!(ErrataBarred), |points| msg!(Points { points }))));
            }
        }
        if !reply.allowed {
            explainer.name_editions(&mut reply.assumes, |other| {
                let phase = asked.phase.unwrap_or_else(|| default_phase(&other, &unit, kind, turn_weather));
                allowance(&other, &unit, kind, phase, turn_weather).is_ok()
            });
        }
        reply
    }

    fn answer_in_full(&self, rules: &Rules, kind: Kind, asked: &Ask) -> AskReply {
        let reply = self.answer(rules, kind, asked);
        AskReply { report: self.ask_report(&reply, asked), ..reply }
    }

    fn ask_report(&self, reply: &AskReply, asked: &Ask) -> String {
        let words = self.words;
        let kind = Arg::word(reply.kind);
        let mut report = Report::default();
        report.line(&format!("{} · {}", self.describe(asked), words.moment(reply.phase, turn_weather(asked)))).gap();
        match (reply.allowance, &reply.sum) {
            (Some(points), Some(sum)) if reply.kind == Kind::OneHex && points.halves() == 0 => {
                report.line(&words.say(msg!(AskYesOneHex { kind }))).item("  ", sum)
            }
            (Some(points), Some(sum)) => {
                report.line(&words.say(msg!(AskYes { kind, cost: words.cost(reply.kind, points) }))).item("  ", sum)
            }
            _ => report.line(&words.say(msg!(AskNo { kind }))).refusals(&reply.refusals),
        };
        for (heading, items) in [(msg!(AskZones), &reply.zones), (msg!(AskConditions), &reply.conditions)] {
            if !items.is_empty() {
                report.gap().line(&words.say(heading)).items("  - ", items);
            }
        }
        report.close(&reply.assumes)
    }
}

fn turn_weather(asked: &Ask) -> TurnWeather {
    TurnWeather { weather: asked.weather.unwrap_or_default(), storm: asked.storm, lingering_mud: false }
}
