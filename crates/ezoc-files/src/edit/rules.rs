//! Changes to a rule set, in a file of its own or under a scenario's `rules`.

use ezoc_core::fold;
use ezoc_core::rules::{Entry, Rules};
use toml_edit::{Item, Table, TableLike};

use super::{Draft, inner, key_in, set};
use crate::{BUILT_IN_RULES, built_in_rules, write};

const RULES: &str = "rules";
const EXTENDS: &str = "extends";

fn item<'a>(table: &'a dyn TableLike, name: &str) -> Option<&'a Item> {
    table.get(&key_in(table, |key| fold(key) == name)?)
}

fn set_figure(mut table: &mut dyn TableLike, figure: &Entry) {
    let Some((outer, last)) = figure.key.rsplit_once('.') else { return };
    for part in outer.split('.') {
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        let Some(within) = inner(table, part, dotted) else { return };
        table = within;
    }
    set(table, last, &write::figure(figure));
}

fn remove_figure(table: &mut dyn TableLike, key: &str) {
    let (first, rest) = key.split_once('.').unwrap_or((key, ""));
    let Some(own) = key_in(table, |other| fold(other) == fold(first)) else { return };
    if rest.is_empty() {
        table.remove(&own);
    } else if let Some(within) = table.get_mut(&own).and_then(Item::as_table_like_mut) {
        remove_figure(within, rest);
    }
}

impl Draft {
    /// Sets one figure of a rule set's file, wherever that has its table.
    pub fn set_figure(&mut self, figure: &Entry) {
        set_figure(self.0.as_table_mut(), figure);
    }

    /// The rule set that a scenario names, or that its own figures extend.
    pub fn rules_named(&self) -> String {
        let rules = item(self.0.as_table(), RULES);
        let name = rules.and_then(Item::as_table_like).map_or(rules, |table| item(table, EXTENDS));
        name.and_then(Item::as_str).unwrap_or(BUILT_IN_RULES[0].0).to_owned()
    }

    fn has_own_rules(&self) -> bool {
        item(self.0.as_table(), RULES).is_some_and(Item::is_table_like)
    }

    /// Sets figures in a scenario, whose `rules` becomes a table if it was a name. Other scenarios may share a
    /// rule set's file, so that is left alone.
    pub fn set_own_figures(&mut self, rules: &Rules, figures: &[Entry]) {
        let mut own = Table::new();
        if !self.has_own_rules() {
            set(&mut own, "name", &write::quote(&rules.name));
            set(&mut own, EXTENDS, &write::quote(&self.rules_named()));
            self.remove_keeping_comments(RULES, &mut own);
        }
        let Some(table) = inner(self.0.as_table_mut(), RULES, own) else { return };
        for figure in figures {
            set_figure(table, figure);
        }
    }

    /// The comments on a key at the top go above the table that takes its place.
    fn remove_keeping_comments(&mut self, name: &str, heir: &mut Table) {
        let Some(key) = key_in(self.0.as_table(), |key| fold(key) == name) else { return };
        let Some((key, Item::Value(value))) = self.0.remove_entry(&key) else { return };
        let texts = [key.leaf_decor().prefix(), value.decor().suffix()];
        let lines = texts.into_iter().flatten().filter_map(|text| text.as_str()).flat_map(str::lines);
        let comments = lines.map(str::trim).filter(|line| !line.is_empty());
        heir.decor_mut().set_prefix(format!("\n{}", String::from_iter(comments.map(|line| format!("{line}\n")))));
    }

    /// Puts a scenario under another built-in rule set. The player's own figures stay, also those of a rule set's file.
    pub fn set_edition(&mut self, rules: &Rules, edition: &Rules) {
        let leaves_a_file = built_in_rules(&self.rules_named()).is_none();
        self.name_edition(rules, &edition.base);
        let own = Vec::from_iter(rules.entries().filter(|figure| figure.is_the_players()).cloned());
        if leaves_a_file && !own.is_empty() {
            self.set_own_figures(edition, &own);
        }
    }

    fn name_edition(&mut self, rules: &Rules, edition: &str) {
        let name = write::quote(edition);
        if !self.has_own_rules() {
            return set(self.0.as_table_mut(), RULES, &name);
        }
        let Some(table) = inner(self.0.as_table_mut(), RULES, Table::new()) else { return };
        set(table, EXTENDS, &name);
        if built_in_rules(&rules.name).is_some() {
            set(table, "name", &name);
        }
        // A copy holds every figure of its former edition, and they would hide the new one's.
        let Some(former) = built_in_rules(&rules.base) else { return };
        let inherited = Vec::from_iter(former.entries());
        for figure in rules.entries().filter(|figure| inherited.contains(figure)) {
            remove_figure(table, &figure.key);
        }
    }
}
