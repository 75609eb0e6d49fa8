//! Unit lists, terrain tables and overrun tables, to and from spreadsheets.

use std::path::Path;

use ezoc_core::Named;
use ezoc_core::rules::Rules;
use ezoc_files::spreadsheet::{self, Cell, Format, Meanings};
use ezoc_files::{FORMAT, Fault, Faults, Listed, Source, Store, write};
use ezoc_words::msg;

use crate::{Board, Error, Problem, Referee, UnitInfo, Written};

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
    /// A terrain table or an overrun table, read. It prints as a rule set.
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
        self.units_in(file.as_ref(), &bytes)
    }

    /// The same for a CSV or TSV file whose encoding is known, such as `windows-1251`. A workbook names its own.
    pub fn import_units_encoded(&self, file: impl AsRef<Path>, encoding: &str) -> Result<UnitsReply, Error> {
        let file = file.as_ref();
        let mut bytes = self.or_error(self.store.bytes(file, Store::MAX_TEXT))?;
        if !spreadsheet::is_workbook(&bytes) {
            bytes = self.or_error(Source::recode(file, &bytes, encoding))?;
        }
        self.units_in(file, &bytes)
    }

    fn units_in(&self, file: &Path, bytes: &[u8]) -> Result<UnitsReply, Error> {
        let (listed, warnings) = self.gather(|faults| {
            Some(distinct(spreadsheet::read_units(file, bytes, &Meanings::new(), &[], faults), faults))
        })?;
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
        self.import_figures(extends, |rules, faults| {
            spreadsheet::apply_terrain(rules, file.as_ref(), &self.store, faults)
        })
    }

    /// Writes a rule set's overrun table and its modifiers as a spreadsheet, with a `*` on each stand-in. It never
    /// overwrites a file.
    pub fn export_overrun(&self, rules: &str, file: impl AsRef<Path>) -> Result<Written, Error> {
        self.save_rows(&spreadsheet::overrun_rows(&*self.rule_set(Some(rules))?, self.words), file.as_ref())
    }

    /// Reads an overrun spreadsheet as changes to a rule set.
    pub fn import_overrun(&self, file: impl AsRef<Path>, extends: &str) -> Result<TerrainReply, Error> {
        self.import_figures(extends, |rules, faults| {
            spreadsheet::apply_overrun(rules, file.as_ref(), &self.store, faults)
        })
    }

    fn import_figures(&self, extends: &str, apply: impl FnOnce(&mut Rules, &Faults)) -> Result<TerrainReply, Error> {
        let base = self.rule_set(Some(extends))?;
        let mut rules = Rules::clone(&base);
        let ((), warnings) = self.gather(|faults| {
            apply(&mut rules, faults);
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
    /// Writes the units as a spreadsheet, by the file's ending. It never overwrites a file.
    pub fn export_units(&self, file: impl AsRef<Path>) -> Result<Written, Error> {
        let rows = spreadsheet::unit_rows(&self.snapshot().listed(), |noun, name| self.referee.spelling(noun, name));
        self.referee.save_rows(&rows, file.as_ref())
    }
}
