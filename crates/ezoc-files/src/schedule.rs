//! A scenario's `[game]` table: turns, rail capacity, conversion and weather.

use ezoc_core::{Forecast, Outlook, Schedule, Side, fold};
use ezoc_words::msg;

use crate::Fault;
use crate::reader::{Reader, Value};

pub(crate) fn read(reader: &Reader<'_>, value: &Value<'_>) -> Schedule {
    let table = reader.table(value, &["first-turn", "last-turn", "rail-capacity", "rail-conversion", "weather"]);
    let first_turn = table.get("first-turn").and_then(|turn| reader.count(turn, 1..=Schedule::MAX_TURN)).unwrap_or(1);
    let last_turn = table.get("last-turn").and_then(|turn| reader.count(turn, first_turn..=Schedule::MAX_TURN));
    let mut schedule = Schedule { first_turn, last_turn, ..Schedule::default() };
    for (side, points) in reader.by_side(table.get("rail-capacity")) {
        schedule.rail_capacity[side] = reader.count(points, 0..=Schedule::MAX_RAIL);
    }
    schedule.rail_conversion =
        table.get("rail-conversion").and_then(|hexes| reader.count(hexes, 0..=Schedule::MAX_RAIL));
    for value in reader.list(table.get("weather")) {
        let entry = reader.table(value, &["turns", "is"]);
        let turns = reader.required(&entry, "turns");
        let results = reader.required(&entry, "is");
        let turn = |value: &Value<'_>| reader.count(value, 1..=Schedule::MAX_TURN);
        let turns = turns.and_then(|turns| match reader.list(turns) {
            [one] => turn(one).map(|turn| turn..=turn),
            _ => reader.tuple(turns, turn).map(|[first, last]| first.min(last)..=first.max(last)),
        });
        let result = |value: &Value<'_>| reader.parsed(value, outlook);
        let forecast = results.and_then(|results| match reader.list(results) {
            [one] => result(one).map(Forecast::Fixed),
            _ => reader.tuple(results, result).map(Forecast::Rolled),
        });
        if let Some(turn) = turns.clone().and_then(|mut turns| turns.find(|&turn| schedule.forecast(turn).is_some())) {
            reader.fault(value, msg!(WeatherTwice { turn }));
            break;
        }
        schedule.weather.extend(turns.zip(forecast));
    }
    schedule
}

/// `mud`, or `mud storm`.
pub fn outlook(text: &str) -> Result<Outlook, Box<Fault>> {
    let (storms, rest): (Vec<_>, Vec<_>) = text
        .split([' ', '+'])
        .filter(|word| !word.is_empty())
        .partition(|word| matches!(fold(word).as_str(), "storm" | "tempete"));
    let weather =
        if rest.is_empty() && !storms.is_empty() { ezoc_core::Weather::Dry } else { Fault::word(&rest.join(" "))? };
    Ok(Outlook { weather, storm: !storms.is_empty() })
}

impl Reader<'_> {
    /// The entries of a table such as `{ axis = …, soviet = … }`.
    pub(crate) fn by_side<'v>(&self, value: Option<&'v Value<'v>>) -> Vec<(Side, &'v Value<'v>)> {
        let entries = value.map(|value| self.entries(value)).unwrap_or_default();
        entries
            .into_iter()
            .filter_map(|(key, value)| Some((self.keep(key, Fault::word(key.get_ref()))?, value)))
            .collect()
    }
}
