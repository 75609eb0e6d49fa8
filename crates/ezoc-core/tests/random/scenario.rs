//! A small random scenario, as the text of its file.

use std::collections::BTreeMap;

use ezoc_files::{Faults, Scenario, Source, Store};
use fastrand::Rng;

/// Each is a list of choices, in which `-` is none and a repeat weighs more.
const TERRAINS: &str = "- - - - - - hill marsh swamp mountain water";
const HEXSIDES: &str = "- - - - - - river major-river lake-side canal fortified-line";
const LINKS: &str = "- - - - main-road minor-road motorway rail rail";
const PHASES: &str = "axis-movement axis-movement soviet-movement axis-motorized soviet-motorized soviet-motorized \
    axis-reaction soviet-reaction";
const WEATHERS: &str = "dry dry dry mud frost snow";
const CLASSES: &str = "foot foot motorized motorized motorized motorized orange green flotilla armored-train supply";
const TRAITS: &str = "armor cavalry yellow mountain engineer ski no-zoc guards";
const ROWS: &str = "regular regular motorized reaction overrun overrun strategic rail flotilla one-hex";
const COLUMNS: &str = "enter pay stop direct re-enter mud snow";
const COSTS: &str =
    "terrain.clear.all terrain.hill.foot.all terrain.main-road.all zones.cost readings.cost-to-leave-zone";
const SWITCHES: &str =
    "readings.friends-cancel-zones readings.overrun-approach-stops switches.soviet-woods switches.green-minimum";

struct Maker {
    rng: Rng,
    hexes: Vec<(u32, u32)>,
    text: String,
}

fn label((x, y): (u32, u32)) -> String {
    format!("{x:02}{y:02}")
}

pub fn read(text: &str) -> Scenario {
    let faults = Faults::default();
    Scenario::read(&Source::detached("random", text), &Store::default(), &faults)
        .unwrap_or_else(|| panic!("{:?}\n{text}", faults.into_list()[0].message))
}

/// Its first two units are a stack of the side in play. The map has four rows.
pub fn scenario(seed: u64, columns: u32) -> String {
    let hexes = (1..=columns).flat_map(|x| (1..=4).map(move |y| (x, y))).collect();
    let mut maker = Maker { rng: Rng::with_seed(seed), hexes, text: String::new() };
    let phase = maker.pick(PHASES);
    maker.set("format", "1");
    maker.set("phase", &format!("{phase:?}"));
    maker.set("map.columns", &format!("[1, {columns}]"));
    maker.set("map.rows", "[1, 4]");
    maker.conditions();
    maker.ground();
    maker.house_rules();
    maker.units(if phase.starts_with("axis") { ["axis", "soviet"] } else { ["soviet", "axis"] });
    maker.text
}

impl Maker {
    fn pick(&mut self, choices: &'static str) -> &'static str {
        self.rng.choice(Vec::from_iter(choices.split_whitespace())).unwrap()
    }

    fn set(&mut self, key: &str, value: &str) {
        if value != "-" {
            self.text += &format!("{key} = {value}\n");
        }
    }

    fn choose(&mut self, key: &str, choices: &'static str) {
        let value = self.pick(choices);
        self.set(key, &if value == "-" { value.to_owned() } else { format!("{value:?}") });
    }

    fn conditions(&mut self) {
        self.choose("weather", WEATHERS);
        self.choose("lingering-mud", "true false");
        self.choose("interdiction.0402", "- - 1");
        self.choose("game.rail-capacity.axis", "- 0 2");
        self.choose("game.rail-capacity.soviet", "- 0 2");
        let turns = [2, 3, 4].map(|turn| format!("{{ turns = {turn}, is = {:?} }}", self.pick(WEATHERS)));
        self.set("game.weather", &format!("[{}]", turns.join(", ")));
    }

    fn ground(&mut self) {
        let mut lists = BTreeMap::<&str, Vec<String>>::new();
        for (x, y) in self.hexes.clone() {
            let from = label((x, y));
            for choices in [TERRAINS, "- - woods", "- - - - - town city", "- - defenders", "- converted-rail"] {
                lists.entry(self.pick(choices)).or_default().push(format!("{from:?}"));
            }
            for next in [(x, y + 1), (x + 1, y + x % 2), (x + 1, y + x % 2 - 1)] {
                if self.hexes.contains(&next) {
                    let to = label(next);
                    lists.entry(self.pick(HEXSIDES)).or_default().push(format!("'{from}/{to}'"));
                    lists.entry(self.pick(LINKS)).or_default().push(format!("[{from:?}, {to:?}]"));
                }
            }
        }
        lists.remove("-");
        for (key, items) in lists {
            let table = if matches!(key, "defenders" | "converted-rail") { "" } else { "map." };
            self.set(&format!("{table}{key}"), &format!("[{}]", items.join(", ")));
        }
    }

    fn house_rules(&mut self) {
        let mut rules = BTreeMap::from([("extends".to_owned(), "chart errata second-edition")]);
        for _ in 0..self.pick("0 0 3 12").parse().unwrap() {
            rules.insert(format!("chart.{}.{}", self.pick(ROWS), self.pick(COLUMNS)), "Y N Y10");
            rules.insert(self.pick(COSTS).to_owned(), "0 0.5 1 3");
            rules.insert(self.pick(SWITCHES).to_owned(), "true false false");
            rules.insert("overrun.retreat".to_owned(), "0 1 2");
        }
        for (key, choices) in rules {
            self.choose(&format!("rules.{key}"), choices);
        }
    }

    fn units(&mut self, [side, enemy]: [&str; 2]) {
        let start = self.pick("0202 0303 0101");
        let places = [
            ("a", side, start),
            ("b", side, start),
            ("hq", side, "0104"),
            ("x", enemy, self.pick("0302 0404")),
            ("y", enemy, self.pick("0203 0401")),
        ];
        for (id, side, hex) in places {
            self.text += &format!("[[unit]]\nid = {id:?}\nside = {side:?}\nhex = {hex:?}\n");
            self.choose("class", CLASSES);
            self.choose("values", "12-1-2 12-1-3 12-1-4 12-1-5 12-1-7");
            if id == "hq" {
                self.choose("traits", "hq");
                self.choose("status", "- - non-op");
                self.choose("recovery", "1 2 3");
            } else {
                self.choose("traits", TRAITS);
            }
        }
    }
}
