//! `counters read`: what pictures of counters show.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use ezoc_core::{Field, Named};
use ezoc_files::Fault;
use ezoc_files::store::FileKind;
use ezoc_scan::Collage;
use ezoc_scan::counter::{self, Reading, Role};
use ezoc_words::{Words, msg};
use rayon::prelude::*;

use super::{flawed, is_named_as_picture};
use crate::images::LETTERING;
use crate::report::Report;
use crate::{Class, Error, Problem, Referee, Side, Trait};

/// The largest file of one counter, in bytes.
const MAX_COUNTER: u64 = 64 << 20;
/// Progress is told after so many pictures.
const BATCH: usize = 64;

parts! {
    /// One counter as it is read. A figure is `None` if it is not printed, or is a question mark.
    pub struct CounterReading {
        /// `unit`, `aircraft` or `marker`.
        pub role: String,
        /// By its background.
        pub side: Option<Side>,
        /// By the colour of its MA.
        pub class: Option<Class>,
        /// Its first figure.
        pub attack: Option<u16>,
        /// Its second.
        pub defense: Option<u16>,
        /// Its third.
        pub ma: Option<u16>,
        /// Its stacking points.
        pub stacking: Option<u16>,
        /// An HQ's command value.
        pub command: Option<u16>,
        /// The recovery value on an HQ's non-op side.
        pub recovery: Option<u16>,
        /// By its symbol, its band and its colours.
        pub traits: Vec<Trait>,
        /// Its symbol, if that bears on movement: `cavalry`, `train`, `truck` and so on.
        pub symbol: Option<String>,
        /// False where the player should look.
        pub sure: bool,
        /// The names of the fields to look at.
        pub unsure: Vec<String>,
    }
}

reply! {
    /// What some pictures of counters show.
    pub struct ReadCountersReply {
        /// Each by its path, as given.
        pub counters: BTreeMap<String, CounterReading>,
        /// The pictures in a folder that cannot be read.
        pub warnings: Vec<Problem>,
    }
}

impl CounterReading {
    fn of(seen: &Reading) -> Self {
        Self {
            role: seen.role.to_string(),
            side: seen.side,
            class: seen.class,
            attack: seen.attack,
            defense: seen.defense,
            ma: seen.ma,
            stacking: seen.stacking,
            command: seen.command,
            recovery: seen.recovery,
            traits: seen.traits.iter().collect(),
            symbol: seen.emblem.map(|emblem| emblem.to_string()),
            sure: seen.unsure.is_empty(),
            unsure: seen.unsure.iter().map(|field| field.to_string()).collect(),
        }
    }
}

/// A reading's cells in the table.
fn cells(seen: &Reading, words: Words) -> Vec<String> {
    let figure = |figure: Option<u16>| figure.map_or("?".to_owned(), |figure| figure.to_string());
    let mut parts = Vec::from_iter(seen.side.map(|side| words.word(side)));
    parts.extend(seen.class.map(|class| words.word(class)));
    parts.extend(seen.traits.iter().map(|own| words.word(own)));
    let others = [(Field::Stacking, seen.stacking), (Field::Command, seen.command), (Field::Recovery, seen.recovery)];
    parts.extend(others.into_iter().filter_map(|(field, figure)| Some(format!("{} {}", words.word(field), figure?))));
    if !seen.unsure.is_empty() {
        let fields = words.all_of(seen.unsure.iter().map(|field| words.word(field)));
        parts.push(words.say(msg!(CounterUnsure { fields })));
    }
    let first = match seen.role {
        Role::Unit => [seen.attack, seen.defense, seen.ma].map(figure).join("-"),
        other => words.term("piece", other.name()),
    };
    vec![first, parts.join(", ")]
}

impl Referee {
    fn read_counter(&self, file: &Path) -> Result<Reading, Box<Fault>> {
        if self.store.is_folder(file) {
            return Err(Fault::from(msg!(PicturesNone)).in_file(file).into());
        }
        let bytes = self.store.bytes(file, MAX_COUNTER)?;
        let collage = Collage::decode(&bytes, &LETTERING).map_err(|flaw| flawed(file, flaw))?;
        let shapeless = || Reading { unsure: [Field::Role].into_iter().collect(), ..Reading::blank(Role::Marker) };
        Ok(counter::read(&collage, &LETTERING).unwrap_or_else(shapeless))
    }

    /// The pictures in a folder, or else the path itself.
    fn pictures_at(&self, path: &Path) -> Vec<PathBuf> {
        let inside =
            Vec::from_iter(self.listing(path, FileKind::File).into_iter().filter(|file| is_named_as_picture(file)));
        if inside.is_empty() { vec![path.to_owned()] } else { inside }
    }

    /// Reads pictures of one counter each; a folder stands for the pictures in it. `progress` hears how many of
    /// how many are read.
    pub fn read_counters(
        &self,
        pictures: &[impl AsRef<Path>],
        mut progress: impl FnMut(usize, usize),
    ) -> Result<ReadCountersReply, Error> {
        let files = Vec::from_iter(pictures.iter().flat_map(|path| self.pictures_at(path.as_ref())));
        let mut readings = BTreeMap::new();
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for (number, batch) in files.chunks(BATCH).enumerate() {
            progress(number * BATCH, files.len());
            let read: Vec<_> = batch.par_iter().map(|file| self.read_counter(file)).collect();
            for (file, reading) in batch.iter().zip(read) {
                match reading {
                    Ok(reading) => readings.extend([(file.display().to_string(), reading)]),
                    Err(fault) if pictures.iter().any(|named| named.as_ref() == file) => {
                        errors.push(Problem::new(*fault, self.words));
                    }
                    Err(fault) => warnings.push(Problem::new(fault.warning(), self.words)),
                }
            }
        }
        if !errors.is_empty() {
            return Err(Error { errors });
        }
        let row = |(file, seen): (&String, &Reading)| {
            [vec![file.replace(char::is_control, " ")], cells(seen, self.words)].concat()
        };
        let unsure = readings.values().filter(|seen| !seen.unsure.is_empty()).count();
        let mut report = Report::default();
        report.table("", &Vec::from_iter(readings.iter().map(row))).gap();
        report.line(&self.words.say(msg!(CountersRead { count: readings.len(), unsure })));
        let counters = readings.into_iter().map(|(file, seen)| (file, CounterReading::of(&seen))).collect();
        Ok(ReadCountersReply { counters, warnings, report: report.text() })
    }
}
