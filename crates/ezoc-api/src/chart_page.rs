//! The chart as one HTML file that needs no server. It holds a table of the engine's answers, and no rules.

use std::collections::HashMap;
use std::hash::Hash;

use ezoc_core::movement::{allowance, default_phase};
use ezoc_core::rules::{Column, Filter, Profile, Row, Rules};
use ezoc_core::{Named, Sky, Stage, Unit};
use serde_json::{Value, json};

use crate::{Ask, Chart, Class, Error, Kind, Referee, Side, Status, Trait, Weather};

const PAGE: &str = include_str!("../page/chart.html");
/// The most traits and markers on offer, as the table doubles with each.
const MAX_TOGGLES: usize = 11;

/// Gives each different item a number.
struct Numbered<K, V> {
    numbers: HashMap<K, usize>,
    items: Vec<V>,
}

impl<K: Hash + Eq, V> Numbered<K, V> {
    fn new() -> Self {
        Self { numbers: HashMap::new(), items: Vec::new() }
    }

    fn number(&mut self, key: K, item: impl FnOnce() -> V) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.items.push(item());
            self.items.len() - 1
        })
    }
}

fn allowances() -> impl Iterator<Item = u16> + Clone {
    (0..=16).chain([18, 20, 24, 30, 32, 36, 40, 48, 60])
}

/// Each kind in its usual phase, then the two that a ground unit may also use in the motorized phase.
fn lines() -> impl Iterator<Item = (Kind, Option<Stage>)> {
    Kind::ALL
        .iter()
        .map(|&kind| (kind, None))
        .chain([Kind::OneHex, Kind::Overrun].map(|kind| (kind, Some(Stage::Motorized))))
}

/// The unit in every circumstance, in the order of the page's index: MA, supply, weather, Storm.
fn circumstances(unit: &Unit, storms: &'static [bool]) -> impl Iterator<Item = (Unit, Sky)> {
    let units = allowances().flat_map(move |ma| {
        [false, true].map(|cut_off| {
            let mut unit = unit.clone();
            unit.full.ma = ma;
            unit.status.set(Status::OutOfSupply, cut_off);
            unit
        })
    });
    units.flat_map(move |unit| {
        Weather::ALL
            .iter()
            .flat_map(move |&weather| storms.iter().map(move |&storm| Sky { weather, storm, lingering_mud: false }))
            .map(move |sky| (unit.clone(), sky))
    })
}

/// The traits and markers that any of these rules asks about.
fn toggles(filters: &[&Filter]) -> Vec<(&'static str, &'static str)> {
    let asked = |&(noun, name): &(&str, &str)| {
        filters
            .iter()
            .flat_map(|filter| &filter.0)
            .flat_map(|term| &term.words)
            .any(|word| (word.noun, word.name) == (noun, name))
    };
    let markers = [Status::Activated, Status::Overrun].map(|status| (Status::NOUN, status.name()));
    Trait::ALL.iter().map(|word| (Trait::NOUN, word.name())).chain(markers).filter(asked).take(MAX_TOGGLES).collect()
}

impl Referee {
    /// The chart as a page for a phone, in one file that works offline. `rules` is a built-in rule set's name, or a path.
    pub fn chart_page(&self, rules: &str) -> Result<String, Error> {
        let (words, chart, rules) =
            (self.words, self.chart(&Chart::default().rules(rules))?, self.rule_set(Some(rules))?);
        let toggles = toggles(&rules.allowance_filters());
        fn said<T: Named>(referee: &Referee) -> Vec<String> {
            T::ALL.iter().map(|&value| referee.words.word(value)).collect()
        }
        let labels = [
            "title", "side", "class", "ma", "weather", "storm", "supply", "traits", "chart", "notes", "footer",
            "zones", "legend",
        ];
        let columns =
            Column::ALL.iter().filter(|column| chart.cells.values().any(|row| row.contains_key(column.name())));
        let mut data = json!({
            "lang": words.0,
            "words": labels.into_iter().map(|id| (id, words.term("chart-page", id))).collect::<std::collections::BTreeMap<_, _>>(),
            "rules": words.find(&format!("edition-{}", rules.name), &[]).unwrap_or_else(|| rules.name.clone()),
            "sides": said::<Side>(self),
            "classes": said::<Class>(self),
            "weathers": said::<Weather>(self),
            "allowances": allowances().collect::<Vec<_>>(),
            "toggles": toggles.iter().map(|(noun, name)| words.term(noun, name)).collect::<Vec<_>>(),
            "rows": Row::all().map(|row| [row.name().to_owned(), words.term("row", row.name())]).collect::<Vec<_>>(),
            "columns": columns.map(|&column| [column.to_string(), words.word(column)]).collect::<Vec<_>>(),
            "cells": chart.cells,
            "notes": chart.notes,
        });
        data["table"] = self.answer_table(&rules, &toggles);
        // A `<` could end the script that the table stands in.
        Ok(PAGE.replacen("\"TABLE\"", &data.to_string().replace('<', "\\u003c"), 1))
    }

    /// Units that every rule treats alike share a sort; a sort has a series of answers for each line.
    fn answer_table(&self, rules: &Rules, toggles: &[(&str, &str)]) -> Value {
        let (filters, mut sorts, mut series, mut answers, mut texts) =
            (rules.allowance_filters(), Numbered::new(), Numbered::new(), Numbered::new(), Numbered::new());
        let thresholds: Vec<_> = filters.iter().flat_map(|filter| &filter.0).map(|term| term.least_ma).collect();
        let mut sort_of = Vec::new();
        for (&side, &class, chosen) in Side::ALL.iter().flat_map(|side| {
            Class::ALL.iter().flat_map(move |class| (0..1u32 << toggles.len()).map(move |chosen| (side, class, chosen)))
        }) {
            let on = |wanted: &'static str| {
                toggles
                    .iter()
                    .enumerate()
                    .filter(move |&(at, (noun, _))| chosen >> at & 1 == 1 && *noun == wanted)
                    .map(|(_, (_, name))| *name)
            };
            let unit = Unit {
                traits: on(Trait::NOUN).filter_map(Trait::parse).collect(),
                status: on(Status::NOUN).filter_map(Status::parse).collect(),
                ..Unit::new("", side, class, 0)
            };
            let probes = circumstances(&unit, &[false])
                .filter(|(unit, _)| thresholds.contains(&unit.full.ma) || unit.full.ma == 60);
            let signature: Vec<u64> = probes
                .map(|(unit, sky)| {
                    filters
                        .iter()
                        .fold(0, |bits, filter| bits << 1 | u64::from(filter.matches(Profile::of(&unit, sky.weather))))
                })
                .collect();
            sort_of.push(sorts.number((side, class, signature), || unit));
        }
        let mut answer = |unit: &Unit, sky: Sky, (kind, stage): (Kind, Option<Stage>)| {
            let phase = stage.map_or_else(|| default_phase(rules, unit, kind, sky), |stage| stage.phase(unit.side));
            answers.number((kind, phase, sky, allowance(rules, unit, kind, phase, sky)), || {
                let (traits, status) = (unit.traits.iter().collect(), unit.status.iter().collect());
                let asked = Ask {
                    traits,
                    status,
                    storm: sky.storm,
                    ..Ask::new(unit.side, unit.class, unit.full.ma).weather(sky.weather).phase(phase)
                };
                let (reply, words) = (self.answer(rules, kind, &asked), self.words);
                let verdict = words.say(reply.at_a_glance());
                let stand_ins = reply
                    .assumes
                    .into_iter()
                    .filter(|given| given.basis == crate::Basis::StandIn)
                    .map(|given| given.text);
                let why: Vec<_> = reply
                    .sum
                    .into_iter()
                    .chain(reply.refusals.into_iter().map(|refusal| refusal.text))
                    .chain(stand_ins)
                    .collect();
                let notes: Vec<_> = reply.notes.iter().map(u8::to_string).collect();
                let parts = [
                    kind.to_string(),
                    words.word(phase),
                    verdict,
                    why.join("\n"),
                    reply.cells.join(" "),
                    notes.join(" "),
                    reply.zones.join("\n"),
                ];
                parts.map(|text| texts.number(text.clone(), || text))
            })
        };
        let sorts = sorts.items.iter().map(|unit| {
            let line = |line| {
                let numbers: Vec<_> =
                    circumstances(unit, &[false, true]).map(|(unit, sky)| answer(&unit, sky, line)).collect();
                series.number(numbers.clone(), || numbers)
            };
            lines().map(line).collect::<Vec<_>>()
        });
        let sorts: Vec<_> = sorts.collect();
        json!({ "sortOf": sort_of, "sorts": sorts, "series": series.items, "answers": answers.items, "texts": texts.items })
    }
}
