//! The game record: one text file, with the scenario in full and then a line of JSON for each action.

mod entry;
mod file;
mod order;

use std::sync::Arc;

pub use entry::{Entry, Noted, NotedOverrun, NotedRoll};
pub use file::Journal;
pub use order::Order;

use crate::write::{self, Elsewhere};
use crate::{Arg, FORMAT, Fault, Place, Scenario, Source, msg};

const TITLE: &str = "# ezoc game, format ";
const ACTIONS: &str = "# actions: one a line, each with its outcome";

/// The largest game file, in bytes.
pub const MAX_RECORD: u64 = 128 << 20;

/// The part of a record that comes before its first action.
pub fn opening(scenario: &Scenario) -> String {
    format!("{TITLE}{FORMAT}\n{}\n{ACTIONS}\n", write::scenario(scenario, Elsewhere::default()))
}

/// Whether a file that starts with these bytes is a game record.
pub fn is_record(start: &[u8]) -> bool {
    start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).trim_ascii_start().starts_with(TITLE.as_bytes())
}

/// A record, split up but not yet applied.
pub struct Record {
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
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Box<Fault>> {
        let fault = |message| Box::new(Fault::from(message).at(Place::File(name.to_owned())));
        if !is_record(bytes) {
            return Err(fault(msg!("record-not-one")));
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
        if let Some(found) = format.filter(|&found| found > FORMAT) {
            return Err(fault(msg!("later-format", found = found, format = FORMAT)));
        }
        if !whole {
            return Err(fault(msg!("record-no-actions")));
        }
        let mut record =
            Self { scenario: Source::detached(name, &text), entries: Vec::new(), damage: None, cut: false, length };
        for (number, line) in lines {
            match serde_json::from_slice(line.trim_ascii()) {
                Ok(entry) => record.entries.push(entry),
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(error) => {
                    let last = bytes[record.length + line.len()..].trim_ascii().is_empty();
                    record.cut = last && error.is_eof();
                    record.damage = (!record.cut).then(|| {
                        *fault(msg!("record-damaged", line = number + 1, cause = Arg::quoted(&error.to_string())))
                    });
                    break;
                }
            }
            record.length += line.len();
        }
        Ok(record)
    }
}
