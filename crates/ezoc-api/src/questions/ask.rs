//! `ask`: what the chart allows a unit, with no map.

use std::collections::BTreeMap;

use ezoc_core::movement::{self, Allowance, Reason, allowance, default_phase};
use ezoc_core::rules::{Notes, Rules};
use ezoc_core::{Named, Sky, Stage, Unit, Values};
use ezoc_files::{Arg, built_in_rules, msg};

use crate::explain::Explainer;
use crate::report::Report;
use crate::words::capital;
use crate::{Assumption, Class, Error, Kind, Mp, Phase, Referee, Refusal, Side, Status, Trait, Weather};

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
    /// The allowance in a word or two. A rail move counts hexes, whatever the unit's MP.
    pub(crate) fn at_a_glance(&self) -> ezoc_files::Message {
        match self.allowance {
            None => msg!("no"),
            Some(points) if self.kind == Kind::Rail => msg!("hex-count", count = points.halves() / 2),
            Some(points) => msg!("points", points = points),
        }
    }
}

impl Referee {
    /// Whether the unit may use this kind of move, and with how many MP.
    pub fn ask(&self, kind: Kind, unit: &Ask) -> Result<AskReply, Error> {
        Ok(self.answer(&*self.rules_for(unit)?, kind, unit))
    }

    /// The same for every kind of move.
    pub fn ask_all(&self, unit: &Ask) -> Result<AskAllReply, Error> {
        let (words, rules) = (self.words, self.rules_for(unit)?);
        let kinds: BTreeMap<_, _> = Kind::ALL.iter().map(|&kind| (kind, self.answer(&rules, kind, unit))).collect();
        let mut report = Report::default();
        report.line(&format!("{} · {}", self.describe(unit), words.sky(sky(unit)))).gap();
        let mut assumes: Vec<Assumption> = Vec::new();
        let rows = kinds.values().map(|answer| {
            let verdict = words.say(answer.at_a_glance());
            let refused = || answer.refusals.iter().map(|refusal| refusal.text.as_str()).collect::<Vec<_>>().join(" ");
            let detail =
                answer.sum.as_ref().map_or_else(refused, |sum| format!("{sum} ({})", words.word(answer.phase)));
            for mut assumption in answer.assumes.iter().cloned() {
                if assumption.basis == crate::Basis::Errata {
                    assumption.text = format!("{} ({})", assumption.text, words.word(answer.kind));
                }
                assumes.extend((!assumes.contains(&assumption)).then_some(assumption));
            }
            vec![words.term("row", answer.kind.name()), verdict, detail]
        });
        report.table("  ", &rows.collect::<Vec<_>>()).gap().line(&words.say(msg!("ask-all-footer")));
        Ok(AskAllReply { report: report.close(&assumes), kinds })
    }

    fn rules_for(&self, unit: &Ask) -> Result<std::sync::Arc<Rules>, Error> {
        if unit.ma > Values::MAX {
            return Err(self.error(msg!("want-count", found = unit.ma, least = 0, most = Values::MAX)));
        }
        self.rule_set(unit.rules.as_deref())
    }

    fn describe(&self, unit: &Ask) -> String {
        let words = self.words;
        let basics = [words.word(unit.side), words.word(unit.class), words.say(msg!("sum-ma", ma = unit.ma))];
        let extras =
            unit.traits.iter().map(|&word| words.word(word)).chain(unit.status.iter().map(|&word| words.word(word)));
        capital(&basics.into_iter().chain(extras).collect::<Vec<_>>().join(", "))
    }

    pub(crate) fn answer(&self, rules: &Rules, kind: Kind, asked: &Ask) -> AskReply {
        let (words, sky) = (self.words, sky(asked));
        let (traits, status) = (asked.traits.iter().copied().collect(), asked.status.iter().copied().collect());
        let unit = Unit { traits, status, ..Unit::new("", asked.side, asked.class, asked.ma) };
        let phase = asked.phase.unwrap_or_else(|| default_phase(rules, &unit, kind, sky));
        let explainer = Explainer { words, rules, phase, sky, position: None };
        let interdicted = asked.interdicted && asked.side == Side::Soviet;
        let ruling = |rules: &Rules| -> Result<Allowance, Vec<movement::Refusal>> {
            let grounded = interdicted && (kind == Kind::Strategic || Stage::of(phase) == Stage::Reaction);
            match allowance(rules, &unit, kind, phase, sky) {
                ruling if !grounded => ruling,
                ruling => {
                    Err([ruling.err().unwrap_or_default(), vec![movement::Refusal::new(Reason::StartsInterdicted)]]
                        .concat())
                }
            }
        };
        let (sum, bars) = ruling(rules).map_or_else(|bars| (None, bars), |sum| (Some(sum), Vec::new()));
        let cited: Vec<_> =
            sum.iter().flat_map(|sum| sum.rules.clone()).chain(bars.iter().filter_map(|bar| bar.rule)).collect();
        let mut assumes = explainer.assumes(&cited, &[], &[]);
        let points = sum.as_ref().map(|sum| sum.points);
        let errata = (rules.name == "chart").then(|| built_in_rules("errata")).flatten();
        if let Some(other) =
            errata.map(|errata| ruling(&errata).ok().map(|sum| sum.points)).filter(|&other| other != points)
        {
            assumes.push(
                explainer
                    .errata(words.say(other.map_or(msg!("errata-barred"), |points| msg!("points", points = points)))),
            );
        }
        let mut reply = AskReply {
            kind,
            phase,
            allowed: sum.is_some(),
            allowance: points,
            notes: bars
                .iter()
                .fold(sum.as_ref().map_or(Notes::default(), |sum| sum.notes), |notes, bar| notes.and(bar.notes))
                .numbers(),
            refusals: explainer.refusals(&bars, kind, asked.side),
            sum: sum.as_ref().map(|sum| explainer.sum(sum, kind)),
            zones: sum.iter().flat_map(|_| explainer.zone_rules(&unit, kind)).collect(),
            conditions: sum.iter().flat_map(|_| explainer.conditions(&unit, kind, interdicted)).collect(),
            cells: cited
                .iter()
                .filter_map(|&rule| rules.entry(rule).key.strip_prefix("chart."))
                .map(str::to_owned)
                .collect(),
            assumes,
            report: String::new(),
        };
        reply.report = self.ask_report(&reply, asked, sky);
        reply
    }

    fn ask_report(&self, reply: &AskReply, asked: &Ask, sky: Sky) -> String {
        let (words, kind, mut report) = (self.words, Arg::word(reply.kind), Report::default());
        report.line(&format!("{} · {}", self.describe(asked), words.moment(reply.phase, sky))).gap();
        match (reply.allowance, &reply.sum) {
            (Some(points), Some(sum)) => {
                report.line(&words.say(msg!("ask-yes", kind = kind, points = points))).item("  ", sum)
            }
            _ => report.line(&words.say(msg!("ask-no", kind = kind))).refusals(&reply.refusals),
        };
        for (heading, items) in [(msg!("ask-zones"), &reply.zones), (msg!("ask-conditions"), &reply.conditions)] {
            if !items.is_empty() {
                items.iter().fold(report.gap().line(&words.say(heading)), |report, item| report.item("  - ", item));
            }
        }
        report.close(&reply.assumes)
    }
}

fn sky(asked: &Ask) -> Sky {
    Sky { weather: asked.weather.unwrap_or_default(), storm: asked.storm, lingering_mud: false }
}
