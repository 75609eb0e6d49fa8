//! Scenario files: rules, a map, markers and units.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use ezoc_core::{Arrival, Bridge, Change, Clash, Hexside, Named, Phase, Position, Schedule, TurnWeather, Unit, fold};
use ezoc_words::msg;

use crate::labels::find_hex;
use crate::map_file::{self, Backdrop, MapFile};
use crate::marker_keys::{BRIDGE_KEYS, first_of_each_key, key_of, of_side};
use crate::reader::{self, Reader, Table, Value};
use crate::rule_set::{Loader, built_in_rules};
use crate::spreadsheet::{Meanings, read_units};
use crate::unit_fields::{Field, Listed, read_unit};
use crate::{Fault, Faults, Place, Source, Store, plausible, scenario_keys, schedule};

/// A position with what surrounds it.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: Option<String>,
    pub about: Option<String>,
    pub position: Position,
    pub schedule: Schedule,
    pub backdrop: Option<Backdrop>,
    /// The file that holds the map, if the scenario's own does not.
    pub map_file: Option<PathBuf>,
}

/// What a TOML file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Scenario,
    Map,
    Rules,
}

/// Tells a file's kind by its keys. One that gives no sign is taken for a scenario.
pub fn identify(source: &Arc<Source>) -> FileKind {
    const MAP_KEYS: &[&str] = &["columns", "rows", "sheet", "labels"];
    const RULE_KEYS: &[&str] = &[
        "extends",
        "chart",
        "notes",
        "terrain",
        "terrain-table",
        "readings",
        "switches",
        "shares",
        "overrun",
        "overrun-die",
        "overrun-table",
        "overrun-sheet",
        "stacking",
    ];
    let keys = reader::read(source, &Faults::default(), |reader, root| {
        Some(reader.entries(root).iter().map(|(key, _)| fold(key.get_ref())).collect::<Vec<_>>())
    });
    let has = |names: &[&str]| keys.iter().flatten().any(|key| names.contains(&key.as_str()));
    if has(&["map", "unit"]) {
        FileKind::Scenario
    } else if has(MAP_KEYS) {
        FileKind::Map
    } else if has(RULE_KEYS) {
        FileKind::Rules
    } else {
        FileKind::Scenario
    }
}

impl Scenario {
    /// Reads a scenario, or a map file as a scenario with no units. `None` if it has errors.
    pub fn read(source: &Arc<Source>, store: &Store, faults: &Faults) -> Option<Self> {
        let errors = faults.errors();
        let scenario = reader::read(source, faults, |reader, root| {
            let has = |key: &str| root.get_ref().get(key).is_some();
            if ["columns", "sheet", "labels"].into_iter().any(has) && !has("map") && !has("unit") {
                return Self::on(map_file::read_file(reader, root)?, built_in_rules("chart")?).into();
            }
            reader.format(root)?;
            Self::from_table(reader, &reader.table(root, &scenario_keys::all()), store)
        });
        scenario.filter(|_| faults.errors() == errors)
    }

    /// A position with nothing round it.
    pub fn bare(position: Position) -> Self {
        Self { title: None, about: None, position, schedule: Schedule::default(), backdrop: None, map_file: None }
    }

    fn on(file: MapFile, rules: Arc<ezoc_core::rules::Rules>) -> Self {
        Self { backdrop: file.backdrop, map_file: file.path, ..Self::bare(Position::new(rules, Arc::new(file.map))) }
    }

    fn from_table(reader: &Reader<'_>, table: &Table<'_>, store: &Store) -> Option<Self> {
        let rules = table.get("rules").and_then(|rules| Loader::new(store, reader.faults).value(reader, rules));
        let phase = table.get("phase").and_then(|phase| reader.word(phase)).unwrap_or(Phase::AxisMovement);
        let turn_weather = TurnWeather {
            weather: table.get("weather").and_then(|weather| reader.word(weather)).unwrap_or_default(),
            storm: reader.flag(table, "storm"),
            lingering_mud: reader.flag(table, "lingering-mud"),
        };
        if let Some(value) =
            table.get("lingering-mud").filter(|_| turn_weather.lingering_mud && !turn_weather.mud_lingers())
        {
            reader.fault(value, Fault::from(msg!(OddLingeringMud)).warning());
        }
        let [title, about] = ["title", "about"].map(|key| table.get(key).and_then(|text| reader.line(text)));
        let schedule = table.get("game").map(|game| schedule::read(reader, game)).unwrap_or_default();
        let units_file = table.get("units").and_then(|name| reader.parsed(name, |name| reader.beside(name)));
        let list = table.get("units").zip(units_file.as_ref()).and_then(|(name, path)| {
            let bytes = reader.keep(name, store.bytes(path, Store::MAX_TEXT))?;
            Some(read_units(path, &bytes, &Meanings::new(), &[], reader.faults))
        });
        let mut units = list.unwrap_or_default();
        units.extend(reader.list(table.get("unit")).iter().filter_map(|unit| listed(reader, unit)));
        let file = map_file::load(reader, reader.required(table, "map")?, store)?;
        let mut scenario =
            Self { title, about, schedule, ..Self::on(file, rules.or_else(|| built_in_rules("chart"))?) };
        scenario.position.set(Change::Phase(phase));
        scenario.position.set(Change::TurnWeather(turn_weather));
        scenario.place_markers(reader, table);
        scenario.deploy(units, reader.faults);
        plausible::markers(reader, table, &scenario.position);
        Some(scenario)
    }

    fn place_markers(&mut self, reader: &Reader<'_>, table: &Table<'_>) {
        let map = self.position.map().clone();
        let mut marks = Vec::new();
        for mark in first_of_each_key() {
            let value = table.get(key_of(mark));
            match mark.side() {
                None => marks.extend(value.map(|hexes| (mark, hexes))),
                Some(_) => {
                    marks.extend(reader.by_side(value).into_iter().map(|(side, hexes)| (of_side(mark, side), hexes)))
                }
            }
        }
        for (mark, hexes) in marks {
            for hex in reader.list(hexes).iter().filter_map(|hex| reader.hex(&map, hex)) {
                self.position.set(Change::Mark(hex, mark, true));
            }
        }
        let pontoons =
            reader.by_side(table.get("pontoons")).into_iter().map(|(side, sides)| (Bridge::pontoon(side), Some(sides)));
        for (bridge, sides) in pontoons.chain(BRIDGE_KEYS.map(|(bridge, key)| (bridge, table.get(key)))) {
            for (hex, _, next) in reader.list(sides).iter().filter_map(|side| reader.side(&map, side)) {
                self.position.set(Change::Bridge(Hexside::new(hex, next), bridge, true));
            }
        }
        for (hex, level) in table.get("interdiction").map(|markers| reader.entries(markers)).unwrap_or_default() {
            if let Some((hex, level)) = reader.hex_key(&map, hex).zip(reader.count(level, 1..=9)) {
                self.position.set(Change::Interdiction(hex, level as u8));
            }
        }
    }

    /// Puts units on the map, or on the schedule of reinforcements.
    pub fn deploy(&mut self, units: Vec<Listed>, faults: &Faults) {
        if let Some(extra) = units.get(Position::MAX_UNITS) {
            return faults.add(Fault::from(msg!(TooManyUnits { limit: Position::MAX_UNITS })).at(extra.id_at.clone()));
        }
        let map = self.position.map().clone();
        let mut ids = HashSet::new();
        for Listed { unit, hex, arrives, id_at, hex_at } in units {
            if !ids.insert(unit.id.to_lowercase()) {
                faults.add(Fault::from(msg!(UnitTwice { unit: &unit.id })).at(id_at));
            }
            let hex = (!hex.is_empty() || arrives.is_some())
                .then(|| faults.keep(find_hex(&map, &hex), || hex_at.clone()))
                .flatten();
            let later = arrives.filter(|&turn| turn > self.schedule.first_turn);
            if let Some(turn) = later.filter(|&turn| self.schedule.last_turn.is_some_and(|last| turn > last)) {
                faults.add(Fault::from(msg!(OddArrivesLate { unit: &unit.id, turn })).warning().at(hex_at.clone()));
            }
            let name = unit.id.clone();
            let side = unit.side;
            let enemy = hex
                .and_then(|hex| self.position.stack(hex).next())
                .filter(|&other| later.is_none() && self.position.unit(other).side != side);
            match enemy
                .map_or(Ok(()), |other| Err(Clash(other)))
                .and_then(|()| self.position.add(Unit { hex: hex.filter(|_| later.is_none()), ..unit }))
            {
                Ok(unit) => {
                    self.schedule.arrivals.extend(later.zip(hex).map(|(turn, hex)| Arrival { unit, turn, hex }));
                    plausible::unit(&self.position, unit, &hex_at, faults);
                }
                Err(Clash(other)) => {
                    let label = hex.map(|hex| map.label(hex)).unwrap_or_default();
                    let message = msg!(BothSides { hex: &label, unit: name, other: &self.position.unit(other).id });
                    faults.add(Fault::from(message).at(hex_at).on(label));
                }
            }
        }
    }

    /// The units as a file lists them.
    pub fn listed(&self) -> Vec<Listed> {
        let arrivals: std::collections::HashMap<_, _> =
            self.schedule.arrivals.iter().map(|arrival| (arrival.unit, arrival)).collect();
        let list = self.position.units().map(|(id, unit)| {
            let arrival = arrivals.get(&id).filter(|_| unit.hex.is_none());
            let hex = unit.hex.or(arrival.map(|arrival| arrival.hex)).map(|hex| self.position.map().label(hex));
            let arrives = arrival.map(|arrival| arrival.turn);
            let nowhere = Place::Nowhere;
            Listed {
                unit: unit.clone(),
                hex: hex.unwrap_or_default(),
                arrives,
                id_at: nowhere.clone(),
                hex_at: nowhere,
            }
        });
        list.collect()
    }
}

fn listed(reader: &Reader<'_>, value: &Value<'_>) -> Option<Listed> {
    let known: Vec<_> = Field::ALL.iter().map(|field| field.name()).collect();
    let table = reader.table(value, &known);
    let texts: Vec<_> = table
        .entries()
        .iter()
        .filter_map(|&(key, value)| Some((Field::parse(key)?, reader.joined(value)?, value)))
        .collect();
    let given: Vec<_> = texts.iter().map(|(field, text, value)| (*field, text.as_str(), reader.place(value))).collect();
    // What is not a table at all has been reported once, which is enough.
    value.get_ref().is_table().then(|| read_unit(&given, &reader.place(value), reader.faults)).flatten()
}
