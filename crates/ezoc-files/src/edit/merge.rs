//! Makes a change in a file that has been edited by hand since. It goes by keys and values, as a stroke and a
//! hand edit are often on neighbouring lines, or on the same one.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::{ArrayOfTables, Item, Table, TableLike, Value};

use super::{Draft, set, unit_tables};
use crate::write;

/// Lists in which an item's place matters, so that they change only as a whole.
const ORDERED: [&str; 6] = ["columns", "rows", "fit", "reduced", "labels", "sheet"];

/// A value without its comments, its spacing, its quotes or the order of its keys.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Plain {
    Word(String),
    List(Vec<Plain>),
    Table(BTreeMap<String, Plain>),
}

impl Plain {
    fn of(item: &Item) -> Option<Self> {
        Some(Self::of_value(&item.clone().into_value().ok()?))
    }

    fn of_value(value: &Value) -> Self {
        match value {
            Value::String(text) => Self::Word(text.value().clone()),
            Value::Array(items) => Self::List(items.iter().map(Self::of_value).collect()),
            Value::InlineTable(table) => {
                Self::Table(table.iter().map(|(key, value)| (key.to_owned(), Self::of_value(value))).collect())
            }
            other => Self::Word(other.clone().decorated("", "").to_string()),
        }
    }
}

fn is_same(first: Option<&Item>, second: Option<&Item>) -> bool {
    first.and_then(Plain::of) == second.and_then(Plain::of)
}

/// One key's value before a change and after it.
#[derive(Clone, Copy)]
struct Step<'a> {
    from: Option<&'a Item>,
    to: Option<&'a Item>,
}

impl Draft {
    /// Makes here the change that leads from one draft to another. Gives the keys that it has left alone,
    /// because they have been changed here too.
    pub fn carry_over(&mut self, from: &Self, to: &Self) -> Vec<String> {
        let mut left = Vec::new();
        merge_tables(self.0.as_table_mut(), from.0.as_table(), to.0.as_table(), &mut left);
        left
    }
}

fn merge_tables(own: &mut dyn TableLike, from: &dyn TableLike, to: &dyn TableLike, left: &mut Vec<String>) {
    for key in BTreeSet::from_iter(from.iter().chain(to.iter()).map(|(key, _)| key)) {
        let step = Step { from: from.get(key), to: to.get(key) };
        if !is_same(step.from, step.to) && !is_same(own.get(key), step.to) {
            merge_key(own, key, step, left);
        }
    }
}

fn merge_key(own: &mut dyn TableLike, key: &str, step: Step<'_>, left: &mut Vec<String>) {
    let items = Vec::from_iter([own.get(key), step.from, step.to].into_iter().flatten());
    let is_done = if key.eq_ignore_ascii_case("unit") {
        merge_units(own, key, step, left);
        true
    } else if own.contains_key(key) && items.iter().all(|item| item.is_table_like()) {
        merge_inner(own, key, step, left);
        true
    } else if items.iter().any(|item| item.is_array()) && !ORDERED.contains(&key) {
        merge_lists(own, key, step)
    } else {
        replace(own, key, step)
    };
    if !is_done {
        left.push(key.to_owned());
    }
}

fn merge_inner(own: &mut dyn TableLike, key: &str, step: Step<'_>, left: &mut Vec<String>) {
    let empty = Table::new();
    let from = step.from.and_then(Item::as_table_like).unwrap_or(&empty);
    let to = step.to.and_then(Item::as_table_like).unwrap_or(&empty);
    let Some(inner) = own.get_mut(key).and_then(Item::as_table_like_mut) else { return };
    merge_tables(inner, from, to, left);
    if inner.is_empty() && step.to.is_none() && !has_comment(own, key) {
        own.remove(key);
    }
}

fn has_comment(table: &dyn TableLike, key: &str) -> bool {
    let Some((key, item)) = table.get_key_value(key) else { return false };
    let decors = [Some(key.leaf_decor()), item.as_table().map(Table::decor), item.as_value().map(Value::decor)];
    let mut texts = decors.into_iter().flatten().flat_map(|decor| [decor.prefix(), decor.suffix()]).flatten();
    texts.any(|text| text.as_str().is_some_and(|text| text.contains('#')))
        || item.as_array().is_some_and(|items| items.to_string().contains('#'))
}

fn items_of(item: Option<&Item>) -> Vec<&Value> {
    match item.and_then(Item::as_value) {
        Some(Value::Array(items)) => items.iter().collect(),
        lone => Vec::from_iter(lone),
    }
}

/// False if a road or a row that should go has been changed by hand, and so cannot be found.
fn merge_lists(own: &mut dyn TableLike, key: &str, step: Step<'_>) -> bool {
    let plain = |item: Option<&Item>| BTreeSet::from_iter(items_of(item).into_iter().map(Plain::of_value));
    let from = plain(step.from);
    let to = plain(step.to);
    let present = plain(own.get(key));
    let going = BTreeSet::from_iter(from.difference(&to));
    if going.iter().any(|&item| !matches!(item, Plain::Word(_)) && !present.contains(item)) {
        return false;
    }
    let is_coming = |item: Plain| !from.contains(&item) && !present.contains(&item);
    let mut items = items_of(own.get(key));
    items.retain(|item| !going.contains(&Plain::of_value(item)));
    items.extend(items_of(step.to).into_iter().filter(|item| is_coming(Plain::of_value(item))));
    if items.is_empty() && step.to.is_none() && !has_comment(own, key) {
        own.remove(key);
        return true;
    }
    let list = write::list(items.into_iter().map(|item| item.clone().decorated("", "").to_string()));
    set(own, key, &list);
    true
}

/// False if the value has been changed by hand, or has a comment that would go with it.
fn replace(own: &mut dyn TableLike, key: &str, step: Step<'_>) -> bool {
    if !is_same(own.get(key), step.from) {
        return false;
    }
    match step.to {
        Some(Item::Value(value)) if own.get(key).is_some_and(Item::is_value) => {
            set(own, key, &value.clone().decorated("", "").to_string());
        }
        Some(item) => drop(own.insert(key, item.clone())),
        None if has_comment(own, key) => return false,
        None => drop(own.remove(key)),
    }
    true
}

fn id_of(unit: &Table) -> String {
    let id = unit.iter().find(|(key, _)| key.eq_ignore_ascii_case("id")).and_then(|(_, id)| Plain::of(id));
    if let Some(Plain::Word(id)) = id { id } else { String::new() }
}

fn merge_units(own: &mut dyn TableLike, key: &str, step: Step<'_>, left: &mut Vec<String>) {
    let by_id = |item: Option<&Item>| {
        BTreeMap::from_iter(unit_tables(item.cloned()).into_iter().map(|unit| (id_of(&unit), unit)))
    };
    let from = by_id(step.from);
    let mut to = by_id(step.to);
    let mut units = Vec::new();
    for mut unit in unit_tables(own.remove(key)) {
        let id = id_of(&unit);
        match (from.get(&id), to.remove(&id)) {
            (Some(from), Some(to)) => merge_tables(&mut unit, from, &to, left),
            (Some(from), None) if is_untouched(&unit, from) => continue,
            (Some(_), None) => left.push(id),
            (None, _) => {}
        }
        units.push(unit);
    }
    units.extend(to.into_iter().filter(|(id, _)| !from.contains_key(id)).map(|(_, unit)| unit));
    for unit in &mut units {
        unit.set_position(None);
    }
    own.insert(key, Item::ArrayOfTables(ArrayOfTables::from_iter(units)));
}

/// Its comments count, as they would go with it.
fn is_untouched(unit: &Table, was: &Table) -> bool {
    let text = |unit: &Table| {
        let above = unit.decor().prefix().and_then(|text| text.as_str()).unwrap_or_default();
        format!("{above}{unit}").split_whitespace().collect::<String>()
    };
    text(unit) == text(was)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(own: &str, from: &str, to: &str) -> (String, Vec<String>) {
        let mut draft = Draft::new(own).unwrap();
        let left = draft.carry_over(&Draft::new(from).unwrap(), &Draft::new(to).unwrap());
        (draft.text(), left)
    }

    #[test]
    fn what_was_typed_on_the_same_line_or_the_next_stays() {
        let own = "[map]\nwoods = ['0101', 1203] # mine\nhill = ['0909']\n";
        let (text, left) = merged(own, "[map]\nwoods = ['0101']\n", "[map]\n");
        assert_eq!(text, "[map]\nwoods = [1203] # mine\nhill = ['0909']\n");
        assert!(left.is_empty());
    }

    #[test]
    fn a_comment_keeps_its_key() {
        let (text, _) = merged("# the forest\nwoods = ['0101']\n", "woods = ['0101']\n", "");
        assert_eq!(text, "# the forest\nwoods = []\n");
    }

    #[test]
    fn a_value_or_a_road_that_was_changed_by_hand_is_left_and_named() {
        let own = "weather = 'snow'\nrail = [['0101', '0102', '0103']]\n";
        let (text, left) = merged(own, "weather = 'mud'\nrail = [['0101', '0102']]\n", "weather = 'dry'\n");
        assert_eq!(text, own);
        assert_eq!(left, ["rail", "weather"]);
    }

    #[test]
    fn units_go_by_their_ids() {
        let own = "[[unit]]\nid = 'hand'\n[[unit]]\nid = 'a'\nma = 5\nname = 'A'\n[[unit]]\nid = 'new'\n";
        let from = "[[unit]]\nid = 'a'\nma = 5\n[[unit]]\nid = 'new'\n";
        let (text, left) = merged(own, from, "[[unit]]\nid = 'a'\nma = 4\n[[unit]]\nid = 'old'\n");
        assert_eq!(text, "[[unit]]\nid = 'hand'\n[[unit]]\nid = 'a'\nma = 4\nname = 'A'\n[[unit]]\nid = 'old'\n");
        assert!(left.is_empty());
    }
}
