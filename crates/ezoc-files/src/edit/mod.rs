//! Changes a user's scenario or map file in place, keeping its comments and its layout.

mod merge;
mod rules;

use ezoc_core::{Hex, Map, fold};
use ezoc_words::msg;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use crate::repair::Repaired;
use crate::write::{self, Entries, is_default};
use crate::{Fault, Listed, Scenario};

pub struct Draft(DocumentMut);

fn key_in(table: &dyn TableLike, wanted: impl Fn(&str) -> bool) -> Option<String> {
    table.iter().map(|(key, _)| key).find(|key| wanted(key)).map(str::to_owned)
}

/// The table under a key, however that is spelt. If there is none, `blank` becomes it.
fn inner<'a>(table: &'a mut dyn TableLike, name: &str, blank: Table) -> Option<&'a mut dyn TableLike> {
    let key = key_in(table, |key| fold(key) == fold(name)).unwrap_or_else(|| name.to_owned());
    if !table.contains_key(&key) {
        table.insert(&key, Item::Table(blank));
    }
    table.get_mut(&key)?.as_table_like_mut()
}

/// What stands under `unit`: a list of tables, or a lone one.
fn unit_tables(item: Option<Item>) -> Vec<Table> {
    match item.map(Item::into_array_of_tables) {
        Some(Ok(tables)) => tables.into_iter().collect(),
        Some(Err(lone)) => lone.into_table().into_iter().collect(),
        None => Vec::new(),
    }
}

/// A value's own comments, as lines to stand above its key.
fn comments(value: &Value) -> String {
    let text = value.clone().decorated("", "").to_string();
    let lines = text.lines().filter_map(|line| {
        line.match_indices('#')
            .map(|(at, _)| at)
            .find(|&at| line[..at].matches('"').count() % 2 == 0)
            .map(|at| &line[at..])
    });
    lines.map(|comment| format!("{comment}\n")).collect()
}

/// Sets a key to a value in TOML. A key that is not there yet is added only if the value is no default.
fn set(table: &mut dyn TableLike, key: &str, toml: &str) {
    let old_key = key_in(table, |other| other == key || fold(other) == key);
    let value = toml.parse::<Value>().ok();
    match (old_key.as_ref().and_then(|key| table.get_key_value_mut(key)), value) {
        (Some((mut key, Item::Value(old))), Some(mut value)) => {
            let above = key.leaf_decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned()
                + &comments(old);
            key.leaf_decor_mut().set_prefix(above);
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (old, Some(value)) if old.is_some() || !is_default(toml) => {
            drop(table.insert(old_key.as_deref().unwrap_or(key), Item::Value(value)))
        }
        _ => drop(old_key.map(|key| table.remove(&key))),
    }
}

/// Sets the keys that differ, and leaves the rest as the user wrote them.
fn update(table: &mut dyn TableLike, old: &Entries, new: &Entries) {
    for (key, toml) in new.iter().filter(|entry| !old.contains(entry)) {
        set(table, key, toml);
    }
    for (key, _) in old.iter().filter(|(key, _)| new.iter().all(|(other, _)| other != key)) {
        set(table, key, "");
    }
}

impl Draft {
    pub fn new(text: &str) -> Result<Self, Box<Fault>> {
        let parsed = text.parse().or_else(|_| Repaired::new(text).text.parse());
        parsed.map(Self).map_err(|error: toml_edit::TomlError| msg!(SyntaxOther { cause: error.message() }).into())
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// The `[map]` table, or the whole of a map file.
    fn in_map(&mut self, change: impl FnOnce(&mut dyn TableLike)) {
        let key = key_in(self.0.as_table(), |key| fold(key) == "map");
        match key.and_then(|key| self.0.get_mut(&key)?.as_table_like_mut()) {
            Some(table) => change(table),
            None => change(self.0.as_table_mut()),
        }
    }

    pub fn update_map(&mut self, old: &Entries, new: &Entries) {
        self.in_map(|table| update(table, old, new));
    }

    /// Makes the painting, the checks and the tracing those of `new`.
    pub fn repaint(&mut self, old: &Map, new: &Map) {
        self.update_map(&write::features(old), &write::features(new));
        self.in_map(|table| {
            let key = key_in(table, |key| fold(key) == "traced").unwrap_or_else(|| "traced".to_owned());
            if !table.contains_key(&key) && new.survey.has_tracing() {
                let mut traced = Table::new();
                traced.set_dotted(true);
                table.insert(&key, Item::Table(traced));
            }
            if let Some(traced) = table.get_mut(&key).and_then(Item::as_table_like_mut) {
                update(traced, &write::tracing(old), &write::tracing(new));
            }
        });
    }

    /// The file that a scenario's `map` or `units` names, if it names one.
    pub fn file_named(&self, name: &str) -> Option<String> {
        let key = key_in(self.0.as_table(), |key| fold(key) == name)?;
        self.0.get(&key)?.as_str().map(str::to_owned)
    }

    pub fn update_top(&mut self, old: &Entries, new: &Entries) {
        update(self.0.as_table_mut(), old, new);
    }

    /// Makes the title, the start and the schedule those of `new`.
    pub fn update_settings(&mut self, old: &Scenario, new: &Scenario) {
        let top = |scenario: &Scenario| [write::heading(scenario), write::markers(&scenario.position)].concat();
        self.update_top(&top(old), &top(new));
        if old.schedule != new.schedule
            && let Some(game) = inner(self.0.as_table_mut(), "game", Table::new())
        {
            update(game, &write::schedule(&old.schedule), &write::schedule(&new.schedule));
        }
    }

    /// Makes the grid, and all that is on it, those of `new`. `place` gives where each hex has gone.
    pub fn relay(&mut self, old: &Map, new: &Map, place: &dyn Fn(Hex) -> Option<Hex>) {
        self.update_map(&write::layout(old), &write::layout(new));
        self.repaint(old, new);
        let is_relabelled = |hex: Hex| place(hex).map(|own| new.label(own)) != Some(old.label(hex));
        let renamed = Vec::from_iter(old.names.iter().filter(|&(&hex, _)| is_relabelled(hex)));
        // All go before any comes, as one may take the label of another.
        for &(&hex, _) in &renamed {
            self.name_hex(old, hex, "");
        }
        for (hex, name) in renamed.into_iter().filter_map(|(&hex, name)| Some((place(hex)?, name))) {
            self.name_hex(new, hex, name);
        }
    }

    /// An empty name removes the one that is there.
    pub fn name_hex(&mut self, map: &Map, hex: Hex, name: &str) {
        self.in_map(|table| {
            if let Some(names) = inner(table, "names", Table::new()) {
                let label = key_in(names, |label| map.find(label) == Some(hex)).unwrap_or_else(|| map.label(hex));
                set(names, &label, &if name.is_empty() { String::new() } else { write::quote(name) });
            }
        });
    }

    /// Makes the `[[unit]]` tables those of `new`. A spreadsheet is never rewritten: its units move into the scenario.
    pub fn update_units(&mut self, old: &[Listed], new: &[Listed]) {
        set(self.0.as_table_mut(), "units", "");
        let key = key_in(self.0.as_table(), |key| fold(key) == "unit").unwrap_or_else(|| "unit".to_owned());
        let tables = unit_tables(self.0.remove(&key));
        // A spreadsheet's units are listed first, so the tables are those of the last units.
        let ids = old.iter().rev().map(|listed| listed.unit.id.to_lowercase());
        let mut tables: std::collections::HashMap<_, _> =
            ids.zip(tables.into_iter().rev().zip(old.iter().rev())).collect();
        let units = new.iter().map(|listed| {
            let (mut table, before) = tables
                .remove(&listed.unit.id.to_lowercase())
                .map_or((Table::new(), Vec::new()), |(table, old)| (table, write::unit(old)));
            let after = write::unit(listed);
            let figures = |entries: &Entries| {
                entries
                    .iter()
                    .filter(|(key, _)| ["attack", "defense", "ma"].contains(key))
                    .cloned()
                    .collect::<Entries>()
            };
            if !before.is_empty() && figures(&before) != figures(&after) {
                set(&mut table, "values", "");
                update(&mut table, &Vec::new(), &figures(&after));
            }
            update(&mut table, &before, &after);
            table.set_position(None);
            table
        });
        self.0.insert(&key, Item::ArrayOfTables(units.collect::<ArrayOfTables>()));
    }
}
