//! Writes scenarios, maps and rule sets as TOML that reads back the same.

use std::collections::BTreeSet;

use ezoc_core::rules::{Entry, Rules};
use ezoc_core::{
    Barrier, Bridge, Dir, Forecast, Hex, Hexside, Link, Map, Mark, Named, Numbering, Outlook, Position, Schedule,
    Settlement, Sheet, Side, Terrain, Tile,
};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::marker_keys::{BRIDGE_KEYS, first_of_each_key, key_of, of_side};
use crate::unit_fields::{Field, Listed, fields};
use crate::{Backdrop, FORMAT, Scenario};

/// Text as a TOML string.
pub fn quote(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// A TOML list of values already in TOML, wrapped to fit a page.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    const WIDTH: usize = 100;
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.is_empty() => *line = item,
            Some(line) if line.len() + item.len() < WIDTH => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    if lines.len() == 1 { format!("[{}]", lines[0]) } else { format!("[\n  {},\n]", lines.join(",\n  ")) }
}

fn labels(map: &Map, hexes: impl IntoIterator<Item = Hex>) -> String {
    list(hexes.into_iter().map(|hex| quote(&map.label(hex))))
}

pub fn side_name(map: &Map, a: Hex, b: Hex) -> String {
    format!("{}/{}", map.label(a), map.label(b))
}

fn sides(map: &Map, sides: impl IntoIterator<Item = (Hex, Hex)>) -> String {
    list(sides.into_iter().map(|(a, b)| quote(&side_name(map, a, b))))
}

/// Keys with their values in TOML. An empty list or table is the default, and is left out of a file.
pub type Entries = Vec<(&'static str, String)>;

pub fn is_default(value: &str) -> bool {
    matches!(value, "" | "[]" | "{}" | "false")
}

fn lines(entries: Entries) -> String {
    entries
        .into_iter()
        .filter(|(_, value)| !is_default(value))
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect()
}

pub(crate) fn inline(entries: impl IntoIterator<Item = (String, String)>) -> String {
    let entries: Vec<_> = entries
        .into_iter()
        .filter(|(_, value)| !is_default(value))
        .map(|(key, value)| format!("{key} = {value}"))
        .collect();
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}

fn by_side(value: impl Fn(Side) -> String) -> String {
    inline(Side::ALL.iter().map(|&side| (side.to_string(), value(side))))
}

/// The runs of a link, each as long as it can be made.
pub fn chains(map: &Map, link: Link) -> Vec<Vec<Hex>> {
    let onward = |hex: Hex| map.neighbours(hex).filter(move |&(dir, _)| map.edge(hex, dir).links.contains(link));
    let mut used = BTreeSet::new();
    let mut chains = Vec::new();
    // Ends and junctions first, so that no chain starts in the middle of a plain stretch.
    for start in map.hexes().filter(|&hex| onward(hex).count() % 2 == 1).chain(map.hexes()) {
        loop {
            let mut chain = vec![start];
            let mut hex = start;
            while let Some((_, next)) = onward(hex).find(|&(_, next)| used.insert(Hexside::new(hex, next))) {
                chain.push(next);
                hex = next;
            }
            if chain.len() == 1 {
                break;
            }
            chains.push(chain);
        }
    }
    chains
}

/// The player's own work on a map: every list of hexes, sides and chains, and what they have checked.
pub fn features(map: &Map) -> Entries {
    let own = map.without_tracing();
    let partial = own.hexes().any(|hex| own.tile(hex).unpainted);
    let hexes = own.survey.checked.iter().map(|&hex| own.label(hex));
    let sides = own.survey.checked_sides.iter().map(|side| side.hexes()).map(|(a, b)| side_name(&own, a, b));
    let mut entries = vec![("unlisted", if partial { quote("unpainted") } else { String::new() })];
    entries.push(("checked", list(hexes.chain(sides).map(|place| quote(&place)))));
    entries.extend(lists(&own, partial));
    entries
}

/// The keys under a map's `traced`.
pub fn tracing(map: &Map) -> Entries {
    let mut entries = lists(&map.tracing(), true);
    entries.push(("accepted", labels(map, map.survey.accepted.iter().copied())));
    entries
}

fn lists(map: &Map, with_clear: bool) -> Entries {
    let hexes = |has: &dyn Fn(Tile) -> bool| {
        labels(map, map.hexes().filter(|&hex| !map.tile(hex).unpainted && has(map.tile(hex))))
    };
    let crossings = || map.hexes().flat_map(|hex| map.neighbours(hex).map(move |(dir, next)| (hex, dir, next)));
    let sides_with = |has: &dyn Fn(Hex, Dir, Hex) -> bool| {
        sides(map, crossings().filter(|&(a, dir, b)| has(a, dir, b)).map(|(a, _, b)| (a, b)))
    };
    let mut entries = Vec::from_iter(Terrain::ALL.iter().map(|&terrain| {
        (terrain.name(), hexes(&|tile| tile.terrain == terrain && (with_clear || terrain != Terrain::Clear)))
    }));
    entries.push(("woods", hexes(&|tile| tile.woods)));
    entries.extend(Settlement::ALL.iter().map(|&size| (size.name(), hexes(&|tile| tile.settlement == Some(size)))));
    entries.extend(
        Barrier::ALL
            .iter()
            .map(|&water| (water.name(), sides_with(&|a, dir, b| a < b && map.edge(a, dir).barrier == Some(water)))),
    );
    entries.push(("fortified-line", sides_with(&|_, dir, b| map.edge(b, dir.opposite()).fortified)));
    entries.extend(
        Link::ALL
            .iter()
            .map(|&link| (link.name(), list(chains(map, link).into_iter().map(|chain| labels(map, chain))))),
    );
    entries
}

pub fn aliases(map: &Map) -> String {
    inline(map.numbering().aliases().into_iter().map(|(alias, hex)| (quote(alias), quote(&map.label(hex)))))
}

/// The keys that say where a map's hexes are, and what they are called.
pub(crate) fn layout(map: &Map) -> Entries {
    [vec![("sideways", map.sideways.to_string())], numbering(map)].concat()
}

fn numbering(map: &Map) -> Entries {
    let grid = map.grid();
    let low = |odd: bool| ("low-columns", quote(if odd { "odd" } else { "even" }));
    let printed = |sheet: &Sheet| {
        let letter = if sheet.letter.is_empty() { String::new() } else { quote(&sheet.letter) };
        let [columns, rows] = [sheet.columns, sheet.rows].map(|run| format!("[{}, {}]", run.first, run.last));
        vec![("letter", letter), ("columns", columns), ("rows", rows), ("row-first", sheet.row_first.to_string())]
    };
    match map.numbering() {
        Numbering::Table { .. } => {
            let column = |x: u32| {
                list((0..grid.rows()).map(|y| quote(&map.at(x, y).map(|hex| map.label(hex)).unwrap_or_default())))
            };
            vec![low(grid.is_low(0)), ("labels", list((0..grid.columns()).map(column))), ("aliases", aliases(map))]
        }
        Numbering::Sheets(sheets) => {
            let odd_low =
                sheets.first().is_some_and(|first| grid.is_low(first.corner.0) == (first.columns.first % 2 == 1));
            if let [only] = &sheets[..] {
                return [printed(only), vec![low(odd_low)]].concat();
            }
            // Each sheet is placed east of the one before, then shifted to where it is.
            let mut next = sheets.first().map_or((0, 0), |first| first.corner);
            let placed = sheets.iter().map(|sheet| {
                let shift = [(sheet.corner.0, next.0), (sheet.corner.1, next.1)]
                    .map(|(is, default)| i64::from(is) - i64::from(default));
                next = (sheet.corner.0 + sheet.columns.count(), sheet.corner.1);
                let shift = ("shift", if shift == [0, 0] { String::new() } else { format!("{shift:?}") });
                inline(printed(sheet).into_iter().chain([shift]).map(|(key, value)| (key.to_owned(), value)))
            });
            vec![low(odd_low), ("sheet", list(placed.collect::<Vec<_>>()))]
        }
    }
}

pub fn backdrop(backdrop: &Backdrop) -> String {
    format!("{{ file = {}, fit = {:?} }}", quote(&backdrop.name), backdrop.fit)
}

/// A map's keys, with its names under the heading `names`.
fn map_body(map: &Map, image: Option<&Backdrop>, names: &str) -> String {
    let credits = ("credits", list(map.credits.iter().map(|credit| quote(credit))));
    let heading =
        vec![credits, ("sideways", map.sideways.to_string()), ("image", image.map(backdrop).unwrap_or_default())];
    let places: String =
        map.names.iter().map(|(&hex, name)| format!("{} = {}\n", quote(&map.label(hex)), quote(name))).collect();
    let places = if places.is_empty() { places } else { format!("\n[{names}]\n{places}") };
    // Under a heading of its own, the tracing would swallow any key that the player adds at the end.
    let traced = tracing(map).into_iter().filter(|(_, value)| !is_default(value));
    let traced: String = traced.map(|(key, value)| format!("traced.{key} = {value}\n")).collect();
    lines([heading, numbering(map), features(map)].concat()) + &traced + &places
}

/// A map as a file of its own.
pub fn map_file(map: &Map, image: Option<&Backdrop>) -> String {
    format!("format = {FORMAT}\n{}", map_body(map, image, "names"))
}

/// The phase, the weather and every marker on the map.
pub fn markers(position: &Position) -> Entries {
    let map = position.map();
    let turn_weather = position.turn_weather();
    let marked = |mark: Mark| labels(map, position.marked(mark));
    let bridges = |bridge: Bridge| {
        sides(map, position.bridges().iter().filter(|(_, marks)| marks.contains(bridge)).map(|(side, _)| side.hexes()))
    };
    let mut entries = vec![
        ("phase", quote(position.phase().name())),
        ("weather", quote(turn_weather.weather.name())),
        ("storm", turn_weather.storm.to_string()),
        ("lingering-mud", turn_weather.lingering_mud.to_string()),
    ];
    for mark in first_of_each_key() {
        let hexes = if mark.side().is_some() { by_side(|side| marked(of_side(mark, side))) } else { marked(mark) };
        entries.push((key_of(mark), hexes));
    }
    entries.extend([
        (
            "interdiction",
            inline(position.air_markers().iter().map(|(&hex, level)| (quote(&map.label(hex)), level.to_string()))),
        ),
        ("pontoons", by_side(|side| bridges(Bridge::pontoon(side)))),
    ]);
    entries.extend(BRIDGE_KEYS.map(|(bridge, key)| (key, bridges(bridge))));
    entries
}

/// A unit's keys.
pub fn unit(listed: &Listed) -> Entries {
    let value = |field: Field, text: String| match field {
        Field::Traits | Field::Status | Field::Reduced => list(text.split(", ").map(quote)),
        Field::Id
        | Field::Name
        | Field::Formation
        | Field::Side
        | Field::Class
        | Field::Hex
        | Field::Symbol
        | Field::Size => quote(&text),
        Field::NonOp | Field::Firing | Field::Untried => quote(&text),
        _ => text,
    };
    fields(listed).into_iter().map(|(field, text)| (field.name(), value(field, text))).collect()
}

/// Units as `[[unit]]` tables.
pub fn units(units: &[Listed]) -> String {
    units.iter().map(|listed| format!("\n[[unit]]\n{}", lines(unit(listed)))).collect()
}

/// `mud`, or `mud storm`.
pub fn outlook(Outlook { weather, storm }: Outlook) -> String {
    format!("{weather}{}", if storm { " storm" } else { "" })
}

/// The keys under `[game]`.
pub(crate) fn schedule(schedule: &Schedule) -> Entries {
    let outlook = |&result: &Outlook| quote(&outlook(result));
    let forecasts = schedule.weather.iter().map(|(turns, forecast)| {
        let results = match forecast {
            Forecast::Fixed(result) => outlook(result),
            Forecast::Rolled(results) => format!("[{}]", results.iter().map(outlook).collect::<Vec<_>>().join(", ")),
        };
        format!("{{ turns = [{}, {}], is = {results} }}", turns.start(), turns.end())
    });
    let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    vec![
        ("first-turn", number(Some(schedule.first_turn).filter(|&turn| turn != 1))),
        ("last-turn", number(schedule.last_turn)),
        ("rail-capacity", by_side(|side| number(schedule.rail_capacity[side]))),
        ("rail-conversion", number(schedule.rail_conversion)),
        ("weather", list(forecasts)),
    ]
}

fn game(own: &Schedule) -> String {
    let body = lines(schedule(own));
    if body.is_empty() { body } else { format!("\n[game]\n{body}") }
}

pub(crate) fn figure(entry: &Entry) -> String {
    format!("{{ value = {}, origin = \"{}\" }}", quote(&entry.text), entry.origin)
}

/// Every figure of a rule set with its origin, or only those that differ from `except`.
pub fn rule_entries(rules: &Rules, except: Option<&Rules>) -> String {
    let inherited: Vec<_> = except.iter().flat_map(|base| base.entries()).collect();
    let mut own: Vec<_> = rules.entries().filter(|entry| !inherited.contains(entry)).collect();
    // The order in which they will be read back.
    own.sort_by_key(|entry| entry.key.ends_with(".arctic"));
    own.into_iter()
        .map(|entry| {
            let key: Vec<_> = entry
                .key
                .split('.')
                .map(|part| if part.contains([' ', '>']) { quote(part) } else { part.to_owned() })
                .collect();
            format!("{} = {}\n", key.join("."), figure(entry))
        })
        .collect()
}

/// Which parts of a scenario stay in other files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Elsewhere<'a> {
    pub rules: Option<&'a str>,
    pub map: Option<&'a str>,
    pub units: Option<&'a str>,
    /// The picture under a map that is held in full.
    pub picture: Option<&'a Backdrop>,
}

fn text(text: Option<&str>) -> String {
    text.map(quote).unwrap_or_default()
}

pub(crate) fn heading(scenario: &Scenario) -> Entries {
    vec![
        ("format", FORMAT.to_string()),
        ("title", text(scenario.title.as_deref())),
        ("about", text(scenario.about.as_deref())),
    ]
}

/// A scenario, holding in full whatever is not `elsewhere`.
pub fn scenario(scenario: &Scenario, elsewhere: Elsewhere<'_>) -> String {
    let position = &scenario.position;
    let rules = scenario.position.rules();
    let parts = vec![("rules", text(elsewhere.rules)), ("map", text(elsewhere.map)), ("units", text(elsewhere.units))];
    let mut file = lines([heading(scenario), parts, markers(position)].concat()) + &game(&scenario.schedule);
    if elsewhere.rules.is_none() {
        file += &format!(
            "\n[rules]\nname = {}\nextends = {}\n{}",
            quote(&rules.name),
            quote(&rules.base),
            rule_entries(rules, None)
        );
    }
    if elsewhere.map.is_none() {
        file += &format!("\n[map]\n{}", map_body(position.map(), elsewhere.picture, "map.names"));
    }
    if elsewhere.units.is_none() {
        file += &units(&scenario.listed());
    }
    file
}
