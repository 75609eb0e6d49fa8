//! Unit lists and terrain tables, to and from spreadsheets.

use std::path::Path;

use ezoc_core::rules::Rules;
use ezoc_core::{Named, Position, Unit, UnitId, Values};
use ezoc_files::spreadsheet::{self, Cell, Format};
use ezoc_files::{FORMAT, Fault, Faults, Listed, Store, write};
use ezoc_words::msg;

use crate::{Board, Class, Error, Problem, Referee, Side, Status, Trait, Written};

parts! {
    /// A counter, with the figures now face up.
    pub struct UnitInfo {
        /// What commands call it.
        pub id: String,
        /// Its full name.
        pub name: Option<String>,
        /// Whose it is.
        pub side: Side,
        /// The colour of its MA.
        pub class: Class,
        /// Where it is; `None` off the map.
        pub hex: Option<String>,
        /// Its movement allowance.
        pub ma: u16,
        /// Its attack strength.
        pub attack: u16,
        /// Its defense strength.
        pub defense: u16,
        /// Its stacking points.
        pub stacking: u16,
        /// The steps that it has left.
        pub steps: usize,
        /// Its traits.
        pub traits: Vec<Trait>,
        /// Its markers.
        pub status: Vec<Status>,
    }
}

impl UnitInfo {
    fn new(unit: &Unit, hex: Option<String>) -> Self {
        let Values { attack, defense, ma, stacking } = unit.values();
        Self {
            id: unit.id.clone(),
            name: unit.name.clone(),
            side: unit.side,
            class: unit.class,
            hex,
            ma,
            attack,
            defense,
            stacking,
            steps: unit.steps_left(),
            traits: unit.traits.iter().collect(),
            status: unit.status.iter().collect(),
        }
    }

    pub(crate) fn on(position: &Position, id: UnitId) -> Self {
        let unit = position.unit(id);
        Self::new(unit, unit.hex.map(|hex| position.map().label(hex)))
    }
}

reply! {
    /// A unit list, read. It prints as `[[unit]]` tables for a scenario.
    pub struct UnitsReply {
        /// Its units, in order.
        pub units: Vec<UnitInfo>,
        /// What was passed over, or looked like a slip.
        pub warnings: Vec<Problem>,
    }
}

reply! {
    /// A terrain table, read. It prints as a rule set.
    pub struct TerrainReply {
        /// The figures that differ from the rule set that it extends, in value or in origin.
        pub figures: Vec<crate::Figure>,
        /// What was passed over.
        pub warnings: Vec<Problem>,
    }
}

impl Referee {
    /// Reads a unit list: CSV, TSV, XLSX or ODS, with English or French headings in any order.
    pub fn import_units(&self, file: impl AsRef<Path>) -> Result<UnitsReply, Error> {
        let bytes = self.or_error(self.store.bytes(file.as_ref(), Store::MAX_TEXT))?;
        let (listed, warnings) =
            self.gather(|faults| Some(distinct(spreadsheet::read_units(file.as_ref(), &bytes, faults), faults)))?;
        let units = listed
            .iter()
            .map(|listed| UnitInfo::new(&listed.unit, Some(listed.hex.clone()).filter(|hex| !hex.is_empty())))
            .collect();
        let heading = self.words.say(msg!(UnitsHeading { count: listed.len() }));
        Ok(UnitsReply { units, warnings, report: format!("# {heading}\n{}", write::units(&listed).trim_end()) })
    }

    /// Writes a rule set's terrain costs as a spreadsheet, with a `*` on each stand-in. It never overwrites a file.
    pub fn export_terrain(&self, rules: &str, file: impl AsRef<Path>) -> Result<Written, Error> {
        let rules = self.rule_set(Some(rules))?;
        self.save_rows(&spreadsheet::terrain_rows(&rules, |noun, name| self.spelling(noun, name)), file.as_ref())
    }

    /// Reads a terrain spreadsheet as changes to a rule set.
    pub fn import_terrain(&self, file: impl AsRef<Path>, extends: &str) -> Result<TerrainReply, Error> {
        let base = self.rule_set(Some(extends))?;
        let mut rules = Rules::clone(&base);
        let ((), warnings) = self.gather(|faults| {
            spreadsheet::apply_terrain(&mut rules, file.as_ref(), &self.store, faults);
            Some(())
        })?;
        let changed = rules.entries().filter(|&entry| base.entries().all(|old| old != entry));
        let figures = changed
            .map(|entry| crate::Figure { key: entry.key.clone(), value: entry.text.clone(), origin: entry.origin })
            .collect();
        let report = format!(
            "format = {FORMAT}\nextends = {}\n\n{}",
            write::quote(extends),
            write::rule_entries(&rules, Some(&base))
        );
        Ok(TerrainReply { figures, warnings, report: report.trim_end().to_owned() })
    }

    /// A word for a spreadsheet: in French, one that reads back as the same value.
    pub(crate) fn spelling(&self, noun: &str, name: &str) -> String {
        let reads_back = |word: &String| match noun {
            "feature" => ezoc_core::rules::Feature::parse(word).is_some_and(|feature| feature.name() == name),
            _ => true,
        };
        let translated = self.words.translation(noun, name);
        let alias = || Some((*ezoc_core::rules::Feature::parse(name)?.spellings().last()?).to_owned());
        translated.and_then(|word| Some(word).filter(reads_back).or_else(alias)).unwrap_or_else(|| name.to_owned())
    }

    /// A spreadsheet, in the format that its file's ending names.
    pub(crate) fn sheet_bytes(&self, rows: &[Vec<Cell>], file: &Path) -> Result<Vec<u8>, Error> {
        let unknown = || self.error(Fault::about(file, msg!(WantEnding { endings: ".csv, .tsv, .xlsx, .ods" })));
        self.or_error(spreadsheet::save(rows, Format::of(file).ok_or_else(unknown)?, self.words.has_decimal_comma()))
    }

    fn save_rows(&self, rows: &[Vec<Cell>], file: &Path) -> Result<Written, Error> {
        self.create(file, &self.sheet_bytes(rows, file)?)
    }
}

fn distinct(units: Vec<Listed>, faults: &Faults) -> Vec<Listed> {
    let mut ids = std::collections::HashSet::new();
    for listed in units.iter().filter(|listed| !ids.insert(listed.unit.id.to_lowercase())) {
        faults.add(Fault::from(msg!(UnitTwice { unit: &listed.unit.id })).at(listed.id_at.clone()));
    }
    units
}

impl Board {
    /// Every unit, on the map or off it.
    pub fn units(&self) -> Vec<UnitInfo> {
        self.position().units().map(|(id, _)| UnitInfo::on(self.position(), id)).collect()
    }

    /// Writes the units as a spreadsheet, by the file's ending. It never overwrites a file.
    pub fn export_units(&self, file: impl AsRef<Path>) -> Result<Written, Error> {
        let rows = spreadsheet::unit_rows(&self.snapshot().listed(), |noun, name| self.referee.spelling(noun, name));
        self.referee.save_rows(&rows, file.as_ref())
    }
}
