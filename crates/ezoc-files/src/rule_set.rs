//! Rule set files: each extends another and sets only what differs.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ezoc_core::rules::{Entry, Origin, RuleError, Rules};
use ezoc_core::{Named, Weather, fold};
use ezoc_words::msg;

use crate::builtin::BUILT_IN_RULES;
use crate::reader::{self, Key, Reader, Value};
use crate::rule_fault::{HEADING, explain};
use crate::spreadsheet::{Format, apply_either, apply_overrun, apply_terrain};
use crate::{Fault, Faults, Place, Source, Store, suggest};

/// The longest chain of files that extend one another.
const MAX_EXTENDS: usize = 16;

/// `chart`, `errata` or `second-edition`.
pub fn built_in_rules(name: &str) -> Option<Arc<Rules>> {
    static LOADED: [OnceLock<Option<Arc<Rules>>>; BUILT_IN_RULES.len()] =
        [const { OnceLock::new() }; BUILT_IN_RULES.len()];
    let name = match fold(name).as_str() {
        "table" => "chart".to_owned(),
        "seconde-edition" | "deuxieme-edition" => "second-edition".to_owned(),
        name => name.to_owned(),
    };
    let at = BUILT_IN_RULES.iter().position(|&(known, _)| known == name)?;
    let load = || {
        let faults = Faults::default();
        let store = Store::built_in();
        let loader = Loader { store: &store, faults: &faults, open: Vec::new(), from_nothing: at == 0 };
        let mut rules = loader.source(&Source::detached(&name, BUILT_IN_RULES[at].1))?;
        rules.base.clone_from(&name);
        (faults.errors() == 0).then(|| Arc::new(rules))
    };
    LOADED[at].get_or_init(load).clone()
}

/// A built-in rule set by its name, or a file by its path.
pub fn load_rules(name: &str, store: &Store, faults: &Faults) -> Option<Arc<Rules>> {
    Loader::new(store, faults).named(name, Ok(PathBuf::from(name)), Place::Nowhere)
}

pub(crate) struct Loader<'a> {
    store: &'a Store,
    faults: &'a Faults,
    /// The files that are waiting on this one.
    open: Vec<PathBuf>,
    /// Only the chart itself extends nothing.
    from_nothing: bool,
}

impl<'a> Loader<'a> {
    pub fn new(store: &'a Store, faults: &'a Faults) -> Self {
        Self { store, faults, open: Vec::new(), from_nothing: false }
    }

    /// The rule set that a value names, or holds as a table.
    pub fn value(&self, reader: &Reader<'_>, value: &Value<'_>) -> Option<Arc<Rules>> {
        if value.get_ref().is_table() {
            return self.table(reader, value).map(Arc::new);
        }
        let name = reader.text(value)?;
        self.named(&name, reader.beside(&name), reader.place(value))
    }

    fn named(&self, name: &str, path: Result<PathBuf, Box<Fault>>, asked_at: Place) -> Option<Arc<Rules>> {
        if let Some(rules) = built_in_rules(name) {
            return Some(rules);
        }
        let fail = |fault: Fault| self.faults.add(fault.at(asked_at.clone()));
        let path = self.faults.keep(path, || asked_at.clone())?;
        let real = self.faults.keep(self.store.locate(&path), Place::default)?;
        if !self.store.exists(&path) {
            let names = BUILT_IN_RULES.map(|(name, _)| name);
            let hint =
                suggest(name, names.into_iter()).unwrap_or_else(|| msg!(HintBuiltIn { known: names.join(", ") }));
            fail(Fault::from(msg!(UnknownRules { name: path.display().to_string() })).hint(hint));
            return None;
        }
        if self.open.contains(&real) || self.open.len() >= MAX_EXTENDS {
            fail(
                if self.open.contains(&real) {
                    msg!(ExtendsLoop { name })
                } else {
                    msg!(ExtendsTooDeep { limit: MAX_EXTENDS })
                }
                .into(),
            );
            return None;
        }
        Loader { open: [&self.open[..], &[real]].concat(), ..*self }.file(&path).map(Arc::new)
    }

    fn file(&self, path: &Path) -> Option<Rules> {
        if Format::of(path).is_some() {
            let mut rules = Arc::unwrap_or_clone(built_in_rules("chart")?);
            rules.name = path.display().to_string();
            apply_either(&mut rules, path, self.store, self.faults);
            return Some(rules);
        }
        self.source(&self.faults.keep(self.store.text(path, Store::MAX_TEXT), Place::default)?)
    }

    pub fn source(&self, source: &Arc<Source>) -> Option<Rules> {
        reader::read(source, self.faults, |reader, root| {
            reader.format(root)?;
            self.table(reader, root)
        })
    }

    fn table(&self, reader: &Reader<'_>, table: &Value<'_>) -> Option<Rules> {
        let entries = reader.entries(table);
        let find = |name: &str| entries.iter().find(|(key, _)| fold(key.get_ref()) == name).map(|&(_, value)| value);
        let base = match find("extends") {
            Some(value) if value.get_ref().is_table() => reader.text(value).and(None),
            Some(value) => self.value(reader, value),
            None if self.from_nothing => Some(Arc::default()),
            None => built_in_rules("chart"),
        };
        // With no base to go on, the rest of the file is still checked against the chart.
        let mut rules = Arc::unwrap_or_clone(base.or_else(|| built_in_rules("chart"))?);
        rules.name = find("name").and_then(|name| reader.line(name)).unwrap_or_else(|| reader.source.name.clone());
        let origin = find("origin").and_then(|origin| reader.word(origin)).unwrap_or(Origin::House);
        let terrain_table = find("terrain-table");
        let mut typed = Vec::new();
        if let Some(path) = terrain_table.and_then(|name| reader.parsed(name, |name| reader.beside(name))) {
            let inherited = Vec::from_iter(rules.entries().cloned());
            apply_terrain(&mut rules, &path, self.store, self.faults);
            typed.extend(rules.entries().filter(|&entry| !inherited.contains(entry)).cloned());
        }
        if let Some(path) = find("overrun-sheet").and_then(|name| reader.parsed(name, |name| reader.beside(name))) {
            apply_overrun(&mut rules, &path, self.store, self.faults);
        }
        let mut settings = Vec::new();
        for (key, value) in entries.iter().filter(|(key, _)| !HEADING.contains(&fold(key.get_ref()).as_str())) {
            flatten(reader, Setting { keys: vec![key], value, origin }, &mut settings);
        }
        settings.sort_by_cached_key(Setting::order);
        for Setting { keys, value, origin } in settings {
            match value.get_ref().is_table() {
                true => check_key(reader, &mut rules, &keys),
                false => set_one(reader, &mut rules, &keys, value, origin),
            }
        }
        if let Some(terrain_table) = terrain_table {
            warn_of_overruled(reader, terrain_table, &typed, &rules);
        }
        Some(rules)
    }
}

/// A figure that the player has typed in their table is not passed over in silence. A house rule is meant to.
fn warn_of_overruled(reader: &Reader<'_>, terrain_table: &Value<'_>, typed: &[Entry], rules: &Rules) {
    for Entry { key, text, .. } in typed {
        let Some(own) = rules.find(key).map(|rule| rules.entry(rule)) else { continue };
        if own.text != *text && own.origin != Origin::House {
            let overruled = msg!(TerrainOverruled { key, typed: text, used: &own.text });
            reader.fault(terrain_table, Fault::from(overruled).warning());
        }
    }
}

/// One figure as a file gives it.
struct Setting<'v> {
    keys: Vec<&'v Key<'v>>,
    value: &'v Value<'v>,
    origin: Origin,
}

impl Setting<'_> {
    /// Figures are set as written, except that `all` gives way to each weather, and `snow` to `arctic`.
    fn order(&self) -> (u8, usize) {
        let rank = match self.keys.last().map(|key| fold(key.get_ref())).unwrap_or_default().as_str() {
            "all" | "tous" => 0,
            word if Weather::Arctic.spellings().contains(&word) => 2,
            _ => 1,
        };
        (rank, self.value.span().start)
    }
}

/// Gathers the figures in and below a value. An empty table counts as one, as its name may be a slip.
fn flatten<'v>(reader: &Reader<'_>, setting: Setting<'v>, all: &mut Vec<Setting<'v>>) {
    let mut entries = if setting.value.get_ref().is_table() { reader.entries(setting.value) } else { Vec::new() };
    let own =
        entries.iter().position(|(key, _)| key.get_ref().eq_ignore_ascii_case("origin")).map(|at| entries.remove(at));
    let origin = own.and_then(|(_, value)| reader.word(value)).unwrap_or(setting.origin);
    for &(key, value) in &entries {
        let keys =
            setting.keys.iter().copied().chain((!key.get_ref().eq_ignore_ascii_case("value")).then_some(key)).collect();
        flatten(reader, Setting { keys, value, origin }, all);
    }
    all.extend(entries.is_empty().then_some(setting));
}

fn parts<'v>(keys: &[&'v Key<'v>]) -> Vec<&'v str> {
    keys.iter().map(|key| key.get_ref().as_ref()).collect()
}

fn check_key(reader: &Reader<'_>, rules: &mut Rules, keys: &[&Key<'_>]) {
    if let Err(error @ RuleError::Key { depth, .. }) = rules.set(&parts(keys), "?", Origin::House)
        && depth < keys.len()
        && !(depth >= 2 && fold(keys[0].get_ref()) == "terrain")
    {
        reader.fault(keys[depth], explain(&error, &parts(keys), ""));
    }
}

fn set_one(reader: &Reader<'_>, rules: &mut Rules, keys: &[&Key<'_>], value: &Value<'_>, origin: Origin) {
    let Some(text) = reader.joined(value) else { return };
    let (text, origin) = text.strip_suffix('*').map_or((text.as_str(), origin), |figure| (figure, Origin::StandIn));
    if let Err(error) = rules.set(&parts(keys), text, origin) {
        let fault = explain(&error, &parts(keys), text);
        match error {
            RuleError::Key { depth, .. } | RuleError::Units { depth, .. } => {
                reader.fault(keys[depth.min(keys.len() - 1)], fault);
            }
            _ => reader.fault(value, fault),
        }
    }
}
