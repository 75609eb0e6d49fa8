//! The game record: one text file, with the scenario in full and then a line of JSON for each action.

mod effect;
mod entry;
mod order;
mod state;

use std::sync::Arc;

pub use effect::Effect;
pub use entry::{Entry, Overrun, Roll};
pub use order::Order;

use crate::write::{self, Elsewhere};
use crate::{Backdrop, FORMAT, Fault, Faults, Place, Scenario, Source, Store};
use ezoc_core::rules::Rules;
use ezoc_words::{Arg, msg};

const TITLE: &str = "# ezoc game, format ";
const ACTIONS: &str = "# actions: one a line, each with its outcome";

/// Format 2 is format 1, except that `overrun.retreat = 0` leaves the defenders in their hex, where it used to
/// eliminate them. Only such games are given it, so that an opponent with the first release can read the others.
const DEFENDERS_STAY: u32 = 2;
const LATEST: u32 = DEFENDERS_STAY;

/// The largest game file, in bytes.
pub const MAX_RECORD: u64 = 128 << 20;

/// The part of a record that comes before its first action.
pub fn opening(scenario: &Scenario, picture: Option<&Backdrop>) -> String {
    let format = if *scenario.position.rules().overrun.retreat == 0 { DEFENDERS_STAY } else { FORMAT };
    format!(
        "{TITLE}{format}\n{}\n{ACTIONS}\n",
        write::scenario(scenario, Elsewhere { picture, ..Elsewhere::default() })
    )
}

/// Whether a file that starts with these bytes is a game record.
pub fn is_record(start: &[u8]) -> bool {
    start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start().starts_with(TITLE.as_bytes())
}

/// A record, split up but not yet applied.
pub struct Record {
    format: u32,
    pub scenario: Arc<Source>,
    pub entries: Vec<Entry>,
    /// The first line that is no action, if it is not a last one cut short. Nothing after it is read.
    pub damage: Option<Fault>,
    /// The last action was cut short, and is left out.
    pub cut: bool,
    /// How many bytes hold the scenario and the whole actions.
    pub length: usize,
}

impl Record {
    /// The scenario, under the rules that the game began with.
    pub fn read_scenario(&self, store: &Store, faults: &Faults) -> Option<Scenario> {
        let mut scenario = Scenario::read(&self.scenario, store, faults)?;
        let rules = scenario.position.rules();
        if self.format < DEFENDERS_STAY && *rules.overrun.retreat == 0 {
            let mut rules = Rules::clone(rules);
            rules.no_retreat_eliminates = true;
            scenario.position.set_rules(Arc::new(rules));
        }
        Some(scenario)
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Box<Fault>> {
        let fault = |message| Box::new(Fault::from(message).at(Place::File(name.to_owned())));
        if !is_record(bytes) {
            return Err(fault(msg!(RecordNotOne)));
        }
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').enumerate();
        let mut length = 0;
        let whole = lines.by_ref().any(|(_, line)| {
            length += line.len();
            line.trim_ascii() == ACTIONS.as_bytes()
        });
        let text = Source::decode(&bytes[..length]).unwrap_or_default();
        let format =
            text.trim_start().lines().next().and_then(|title| title.strip_prefix(TITLE)?.trim().parse::<u32>().ok());
        if let Some(found) = format.filter(|&found| found > LATEST) {
            return Err(fault(msg!(LaterFormat { found, format: LATEST })));
        }
        if !whole {
            return Err(fault(msg!(RecordNoActions)));
        }
        let mut record = Self {
            format: format.unwrap_or(FORMAT),
            scenario: Source::detached(name, &text),
            entries: Vec::new(),
            damage: None,
            cut: false,
            length,
        };
        for (number, line) in lines {
            match serde_json::from_slice(line.trim_ascii()) {
                Ok(entry) => record.entries.push(entry),
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(error) => {
                    let last = bytes[record.length + line.len()..].trim_ascii().is_empty();
                    record.cut = last && error.is_eof();
                    record.damage = (!record.cut).then(|| {
                        *fault(msg!(RecordDamaged { line: number + 1, cause: Arg::quoted(&error.to_string()) }))
                    });
                    break;
                }
            }
            record.length += line.len();
        }
        Ok(record)
    }
}
