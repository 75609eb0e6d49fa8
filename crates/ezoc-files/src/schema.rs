//! JSON Schemas of the files, for editors that complete and check TOML. They describe the plain English
//! spelling; the readers accept more.

use ezoc_core::rules::{Column, Origin, Row};
use ezoc_core::{
    Barrier, Class, Link, Named, Phase, Settlement, Side, Size, Status, Symbol, Terrain, Trait, Weather, named,
};
use serde_json::{Map, Value, json};

use crate::marker_keys::{BRIDGE_KEYS, first_of_each_key, key_of};
use crate::record::Entry;
use crate::{FORMAT, built_in_rules};

named! {
    /// A file that has a schema.
    pub enum FileFormat: "file-format" {
        Scenario = "scenario",
        Map = "map" | "carte",
        Rules = "rules" | "regles",
        /// One line of a game's actions:
        Game = "game" | "partie",
    }
}

fn word<T: Named>() -> Value {
    json!({ "enum": Vec::from_iter(T::ALL.iter().map(|value| value.name())) })
}

fn of_type(name: &str) -> Value {
    json!({ "type": name })
}

fn count(least: u32, most: u32) -> Value {
    json!({ "type": "integer", "minimum": least, "maximum": most })
}

/// A list, or a lone value that stands for a list of one.
fn list(item: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": item }, item] })
}

fn tuple(length: usize, item: Value) -> Value {
    json!({ "type": "array", "minItems": length, "maxItems": length, "items": item })
}

fn table<K: ToString>(required: &[&str], keys: impl IntoIterator<Item = (K, Value)>) -> Value {
    let keys: Map<_, _> = keys.into_iter().map(|(key, value)| (key.to_string(), value)).collect();
    json!({ "type": "object", "required": required, "properties": keys, "additionalProperties": false })
}

fn hex() -> Value {
    json!({ "type": ["string", "integer"], "description": "A hex's label, such as \"0304\"" })
}

fn sides() -> Value {
    list(json!({ "type": "string", "pattern": "/", "description": "A hexside, such as \"0304/0305\"" }))
}

fn by_side(value: Value) -> Value {
    table(&[], Side::ALL.iter().map(|side| (side, value.clone())))
}

fn map(required: &[&str]) -> Value {
    let printed = || {
        [
            ("letter", of_type("string")),
            ("columns", tuple(2, count(0, 9999))),
            ("rows", tuple(2, count(0, 9999))),
            ("row-first", of_type("boolean")),
        ]
    };
    let placed = ["east-of", "west-of", "south-of", "north-of"]
        .map(|key| (key, of_type("string")))
        .into_iter()
        .chain([("shift", tuple(2, of_type("integer")))]);
    let areas = Terrain::ALL
        .iter()
        .map(|terrain| terrain.name())
        .chain(Settlement::ALL.iter().map(|size| size.name()))
        .chain(["woods"])
        .map(|key| (key, list(hex())));
    let waters = Barrier::ALL.iter().map(|water| (water.name(), sides()));
    let links = Link::ALL.iter().map(|link| (link.name(), list(list(hex()))));
    let features = Vec::from_iter(areas.chain(waters).chain(links));
    let others = [
        ("format", count(1, FORMAT)),
        ("low-columns", json!({ "enum": ["odd", "even"] })),
        ("sheet", list(table(&["columns", "rows"], printed().into_iter().chain(placed)))),
        ("labels", list(list(hex()))),
        ("sideways", of_type("boolean")),
        ("unlisted", json!({ "enum": ["clear", "unpainted"] })),
        ("aliases", json!({ "type": "object", "additionalProperties": { "type": "string" } })),
        ("names", json!({ "type": "object", "additionalProperties": { "type": "string" } })),
        ("credits", list(of_type("string"))),
        ("image", table(&["file", "fit"], [("file", of_type("string")), ("fit", tuple(6, of_type("number")))])),
        ("fortified-line", sides()),
        ("checked", list(hex())),
        ("traced", table(&[], features.iter().cloned().chain([("accepted", list(hex()))]))),
    ];
    table(required, others.into_iter().chain(printed()).chain(features))
}

fn unit() -> Value {
    let figures =
        ["attack", "defense", "ma", "stacking", "losses", "command", "recovery"].map(|key| (key, count(0, 999)));
    let others = [
        ("id", json!({ "type": ["string", "integer"] })),
        ("name", of_type("string")),
        ("formation", of_type("string")),
        ("non-op", of_type("string")),
        ("firing", of_type("string")),
        ("untried", of_type("string")),
        ("side", word::<Side>()),
        ("class", word::<Class>()),
        ("hex", hex()),
        ("values", of_type("string")),
        ("traits", list(word::<Trait>())),
        ("status", list(word::<Status>())),
        ("reduced", list(of_type("string"))),
        ("arrives", count(1, 9999)),
        ("symbol", word::<Symbol>()),
        ("size", word::<Size>()),
        ("guessed", of_type("boolean")),
    ];
    table(&["id", "side", "class", "hex"], others.into_iter().chain(figures))
}

fn scenario() -> Value {
    let or_path = |table: Value| json!({ "anyOf": [{ "type": "string" }, table] });
    let forecast = table(&["turns", "is"], [("turns", list(count(1, 9999))), ("is", list(of_type("string")))]);
    let game = [
        ("first-turn", count(1, 9999)),
        ("last-turn", count(1, 9999)),
        ("rail-capacity", by_side(count(0, 9999))),
        ("rail-conversion", count(0, 9999)),
        ("weather", list(forecast)),
    ];
    let mut keys = vec![
        ("format", count(1, FORMAT)),
        ("title", of_type("string")),
        ("about", of_type("string")),
        ("rules", or_path(rules(&[]))),
        ("phase", word::<Phase>()),
        ("weather", word::<Weather>()),
        ("storm", of_type("boolean")),
        ("lingering-mud", of_type("boolean")),
    ];
    for mark in first_of_each_key() {
        keys.push((key_of(mark), if mark.side().is_some() { by_side(list(hex())) } else { list(hex()) }));
    }
    keys.extend([
        ("interdiction", json!({ "type": "object", "additionalProperties": count(1, 9) })),
        ("pontoons", by_side(sides())),
        ("units", of_type("string")),
        ("game", table(&[], game)),
        ("map", or_path(map(&[]))),
        ("unit", list(unit())),
    ]);
    keys.extend(BRIDGE_KEYS.map(|(_, key)| (key, sides())));
    table(&["format", "map"], keys)
}

/// The keys are those that the chart's own file sets, with its figure as each one's default.
fn rules(required: &[&str]) -> Value {
    let branch = || table(&[], [("origin", word::<Origin>())]);
    let heading = ["name", "extends", "terrain-table", "overrun-sheet"].map(|key| (key, of_type("string")));
    let mut root =
        table(required, heading.into_iter().chain([("format", count(1, FORMAT)), ("origin", word::<Origin>())]));
    let chart = built_in_rules("chart").unwrap_or_default();
    let cells = Row::all().flat_map(|row| {
        Column::ALL
            .iter()
            .filter(move |&&column| row.has(column))
            .map(move |column| (format!("chart.{}.{column}", row.name()), String::new()))
    });
    for (key, figure) in cells.chain(chart.entries().map(|entry| (entry.key.clone(), entry.text.clone()))) {
        let parts: Vec<_> = key.split('.').collect();
        // Below these, the keys are the user's own: kinds of unit, and numbers of notes.
        let open = match parts[0] {
            "terrain" => 2,
            "notes" => 1,
            _ => parts.len(),
        };
        let leaf = parts[..open].iter().fold(&mut root, |table, &part| {
            let inner = &mut table["properties"][part];
            if inner.get("properties").is_none() {
                *inner = branch();
            }
            inner
        });
        *leaf = if open < parts.len() {
            of_type("object")
        } else {
            json!({ "description": format!("On the chart: {figure}") })
        };
    }
    // A table of the players' own has a column for each of its odds.
    root["properties"]["overrun-table"]["patternProperties"] = json!({ "^[0-9]+$": of_type("object") });
    root
}

impl FileFormat {
    pub fn schema(self) -> String {
        let mut schema = match self {
            Self::Scenario => scenario(),
            Self::Map => map(&["format"]),
            Self::Rules => rules(&["format"]),
            Self::Game => schemars::generate::SchemaSettings::draft07()
                .into_generator()
                .into_root_schema_for::<Entry>()
                .to_value(),
        };
        (schema["$schema"], schema["title"]) =
            ("http://json-schema.org/draft-07/schema#".into(), format!("ezoc {self}, format {FORMAT}").into());
        serde_json::to_string_pretty(&schema).unwrap_or_default()
    }
}
