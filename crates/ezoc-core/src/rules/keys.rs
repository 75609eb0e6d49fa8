//! Setting a rule by its key.

use super::figure::Figure;
use super::sections::Section;
use super::{
    Cell, Cited, Column, Cost, CostLine, Entry, Feature, Filter, Note, Origin, OverrunResult, Row, RuleId, Rules, Term,
    Wanted,
};
use crate::{Named, Weather, fold};

/// The most entries that a rule set and those it extends may set between them.
pub const MAX_ENTRIES: usize = 10_000;

const SHARE_LINES: [&str; 5] = ["activated", "motorized", "hq", "cavalry", "other"];
const OVERRUN_COLUMNS: [&str; 4] = ["low", "fair", "high", "crushing"];
const TABLES: [&str; 24] = [
    "chart",
    "notes",
    "terrain",
    "shares",
    "readings",
    "switches",
    "movement",
    "routes",
    "zones",
    "reaction",
    "one-hex",
    "infiltration",
    "overrun",
    "overrun-die",
    "overrun-table",
    "strategic",
    "rail",
    "armored-train",
    "flotilla",
    "interdiction",
    "stacking",
    "after-combat",
    "command",
    "supply",
];

/// Why an entry could not be set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleError {
    /// The part of the key at this depth is none of these, or is missing, or is one too many.
    Key {
        depth: usize,
        known: Vec<String>,
    },
    /// The part of the key at this depth describes no units.
    Units {
        depth: usize,
        wanted: Wanted,
    },
    Value(Wanted),
    TooMany,
}

impl From<Wanted> for RuleError {
    fn from(wanted: Wanted) -> Self {
        Self::Value(wanted)
    }
}

fn unknown<T: ToString>(depth: usize, known: impl IntoIterator<Item = T>) -> RuleError {
    RuleError::Key { depth, known: known.into_iter().map(|name| name.to_string()).collect() }
}

fn part<T: Named>(key: &[&str], depth: usize) -> Result<T, RuleError> {
    key.get(depth)
        .and_then(|text| T::parse(text))
        .ok_or_else(|| unknown(depth, T::ALL.iter().map(|value| value.name())))
}

fn choice(key: &[&str], depth: usize, names: &[&str]) -> Result<usize, RuleError> {
    let found = key.get(depth).map(|text| fold(text));
    names.iter().position(|&name| Some(name) == found.as_deref()).ok_or_else(|| unknown(depth, names))
}

fn ends_at(key: &[&str], length: usize) -> Result<(), RuleError> {
    if key.len() > length { Err(RuleError::Key { depth: length, known: Vec::new() }) } else { Ok(()) }
}

impl Rules {
    /// Sets one entry from the parts of its key and its text.
    pub fn set(&mut self, key: &[&str], text: &str, origin: Origin) -> Result<(), RuleError> {
        if self.entries.len() >= MAX_ENTRIES {
            return Err(RuleError::TooMany);
        }
        match key.first().map(|table| fold(table)).unwrap_or_default().as_str() {
            "chart" => self.set_cell(key, text, origin),
            "notes" | "note" => self.set_note(key, text, origin),
            "terrain" => self.set_cost(key, text, origin),
            "overrun-table" if let Some(odds) = key.get(1).and_then(|odds| u32::read(odds).ok()) => {
                self.set_overrun_result(odds, key, text, origin)
            }
            table => self.set_figure(table, key, text, origin),
        }
    }

    fn next_rule(&self) -> RuleId {
        RuleId(self.entries.len() as u16)
    }

    fn record(&mut self, key: String, text: String, origin: Origin) {
        self.ids.insert(key.clone(), self.next_rule());
        self.entries.push(Entry { key, text, origin });
    }

    fn set_cell(&mut self, key: &[&str], text: &str, origin: Origin) -> Result<(), RuleError> {
        let row = key.get(1).and_then(|text| Row::parse(text)).ok_or_else(|| unknown(1, Row::all().map(Row::name)))?;
        let columns = || unknown(2, Column::ALL.iter().filter(|&&column| row.has(column)));
        let column = part::<Column>(key, 2).ok().filter(|&column| row.has(column)).ok_or_else(columns)?;
        ends_at(key, 3)?;
        let cell = Cited { value: Cell::read(text)?, rule: self.next_rule() };
        if column == Column::Snow {
            // The printed column covers Arctic, so setting it undoes an inherited split.
            self.chart[row][Column::Arctic] = None;
            self.ids.remove(&format!("chart.{}.{}", row.name(), Column::Arctic));
        }
        self.record(format!("chart.{}.{column}", row.name()), cell.write(), origin);
        self.chart[row][column] = Some(cell);
        Ok(())
    }

    fn set_note(&mut self, key: &[&str], text: &str, origin: Origin) -> Result<(), RuleError> {
        let note = key.get(1).and_then(|text| Note::new(text.trim().parse().ok()?));
        let number = note.ok_or_else(|| unknown(1, [format!("1 … {}", Note::HIGHEST)]))?.number();
        let fields = ["ma", "units"];
        let field = choice(key, 2, &fields)?;
        ends_at(key, 3)?;
        let rule = self.next_rule();
        let figures = &mut self.notes[usize::from(number)];
        let text = match field {
            0 => figures.ma.insert(Cited { value: i8::read(text)?, rule }).write(),
            _ => figures.units.insert(Cited { value: Filter::read(text)?, rule }).write(),
        };
        self.record(format!("notes.{number}.{}", fields[field]), text, origin);
        Ok(())
    }

    /// The key is `terrain.FEATURE`, then any number of words for units, then a ground or `all`.
    fn set_cost(&mut self, key: &[&str], text: &str, origin: Origin) -> Result<(), RuleError> {
        let feature: Feature = part(key, 1)?;
        let last = key.len().max(3) - 1;
        let grounds: &[Weather] = match (key.get(last), part::<Weather>(key, last)) {
            (_, Ok(Weather::Snow)) => &[Weather::Snow, Weather::Arctic],
            (_, Ok(ground)) => &Weather::ALL[ground.index()..=ground.index()],
            (Some(word), _) if !matches!(fold(word).as_str(), "all" | "tous") => {
                return Err(unknown(last, Weather::ALL.iter().map(|ground| ground.name()).chain(["all"])));
            }
            _ => Weather::ALL,
        };
        let words = key.get(2..last).unwrap_or_default();
        for (at, word) in words.iter().enumerate() {
            Term::parse(word).map_err(|wanted| RuleError::Units { depth: 2 + at, wanted })?;
        }
        let units = Term::parse(&words.join(" "))?;
        let cost = Cost::read_for(feature, text)?;
        let scope = if units == Term::default() { String::new() } else { format!(".{units}") };
        let found = self.terrain.iter().position(|line| line.feature == feature && line.units == units);
        let at = found.unwrap_or_else(|| {
            self.terrain.push(CostLine { feature, units, costs: Default::default() });
            self.terrain.len() - 1
        });
        for ground in grounds {
            self.terrain[at].costs[*ground] = Some(Cited { value: cost, rule: self.next_rule() });
            self.record(format!("terrain.{feature}{scope}.{ground}"), cost.text(), origin);
        }
        Ok(())
    }

    /// The key is `overrun-table.ODDS.ROLL`. A dash takes the cell away.
    fn set_overrun_result(&mut self, odds: u32, key: &[&str], text: &str, origin: Origin) -> Result<(), RuleError> {
        let roll = key.get(2).and_then(|roll| i8::read(roll).ok()).ok_or_else(|| unknown(2, ["1 … 10"]))?;
        ends_at(key, 3)?;
        let rule = self.next_rule();
        let text = if text.trim() == "-" {
            self.typed_overruns.insert((odds, roll), None);
            "-".to_owned()
        } else {
            let value = OverrunResult::parse(text).ok_or(Wanted::Result)?;
            self.typed_overruns.insert((odds, roll), Some(Cited { value, rule }));
            value.to_string()
        };
        self.record(format!("overrun-table.{odds}.{roll}"), text, origin);
        Ok(())
    }

    fn set_figure(&mut self, table: &str, key: &[&str], text: &str, origin: Origin) -> Result<(), RuleError> {
        let rule = self.next_rule();
        let mut path = vec![table];
        let mut line = |names: &[&'static str]| choice(key, 1, names).inspect(|&at| path.push(names[at]));
        let section: &mut dyn Section = match table {
            "shares" => &mut self.shares[line(&SHARE_LINES)?],
            "overrun-table" => &mut self.overrun_table[line(&OVERRUN_COLUMNS)?],
            "readings" => &mut self.readings,
            "switches" => &mut self.switches,
            "movement" => &mut self.movement,
            "routes" => &mut self.routes,
            "zones" => &mut self.zones,
            "reaction" => &mut self.reaction,
            "one-hex" => &mut self.one_hex,
            "infiltration" => &mut self.infiltration,
            "overrun" => &mut self.overrun,
            "overrun-die" => &mut self.overrun_die,
            "strategic" => &mut self.strategic,
            "rail" => &mut self.rail,
            "armored-train" => &mut self.armored_train,
            "flotilla" => &mut self.flotilla,
            "interdiction" => &mut self.interdiction,
            "stacking" => &mut self.stacking,
            "after-combat" => &mut self.after_combat,
            "command" => &mut self.command,
            "supply" => &mut self.supply,
            _ => return Err(unknown(0, TABLES)),
        };
        let depth = path.len();
        let fields = section.fields();
        let name = key.get(depth).map(|text| fold(text)).unwrap_or_default();
        let field = name.replace('-', "_");
        if !fields.contains(&field.as_str()) {
            return Err(unknown(depth, fields.iter().map(|field| field.replace('_', "-"))));
        }
        ends_at(key, depth + 1)?;
        let text = section.set(&field, text, rule)?;
        self.record(format!("{}.{name}", path.join(".")), text, origin);
        Ok(())
    }
}
