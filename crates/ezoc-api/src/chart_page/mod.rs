//! The chart as one HTML file that needs no server. It holds a table of the engine's answers, and no rules.

mod answers;
mod numbered;
mod sorts;

use std::collections::BTreeMap;

use ezoc_core::Named;
use ezoc_core::rules::{Column, Row};
use ezoc_words::{Message, Words};
use serde_json::json;

use self::answers::AnswerTable;
use self::sorts::{ALLOWANCES, Sorts, toggles};
use crate::{Chart, Class, Error, Referee, Side, Weather};

const PAGE: &str = include_str!("../../page/chart.html");
/// The page's own words, each a message `chart-page-…`.
const LABELS: [&str; 13] = [
    "title", "side", "class", "ma", "weather", "storm", "supply", "traits", "chart", "notes", "footer", "zones",
    "legend",
];

fn all_words<T: Named>(words: Words) -> Vec<String> {
    T::ALL.iter().map(|&value| words.word(value)).collect()
}

impl Referee {
    /// The chart as a page for a phone, in one file that works offline. `rules` is a built-in rule set's name, or a path.
    pub fn chart_page(&self, rules: &str) -> Result<String, Error> {
        let words = self.words;
        let chart = self.chart(&Chart::default().rules(rules))?;
        let rules = self.rule_set(Some(rules))?;
        let toggles = toggles(&rules);
        let sorts = Sorts::new(&rules, &toggles);
        let is_used = |column: &&Column| chart.cells.values().any(|row| row.contains_key(column.name()));
        let columns = Column::ALL.iter().filter(is_used).map(|&column| [column.to_string(), words.word(column)]);
        let data = json!({
            "lang": words.0,
            "words": BTreeMap::from(LABELS.map(|id| (id, words.term("chart-page", id)))),
            "rules": words.find(&Message::named("edition", &rules.name)).unwrap_or_else(|| rules.name.clone()),
            "sides": all_words::<Side>(words),
            "classes": all_words::<Class>(words),
            "weathers": all_words::<Weather>(words),
            "allowances": ALLOWANCES,
            "toggles": Vec::from_iter(toggles.iter().map(|toggle| toggle.word(words))),
            "rows": Vec::from_iter(Row::all().map(|row| [row.name().to_owned(), words.row(row)])),
            "columns": Vec::from_iter(columns),
            "cells": chart.cells,
            "notes": chart.notes,
            "table": AnswerTable::new(self, &rules, sorts),
        });
        // A `<` could end the script that the table stands in.
        Ok(PAGE.replacen("\"TABLE\"", &data.to_string().replace('<', "\\u003c"), 1))
    }
}
