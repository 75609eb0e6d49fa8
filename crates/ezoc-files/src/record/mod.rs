//! The game record: one text file, with the scenario in full and then a line of JSON for each action.

mod earlier_rules;
mod effect;
mod entry;
mod order;
mod state;

use std::sync::Arc;

pub use effect::Effect;
pub use entry::{Entry, Overrun, Roll};
pub use order::{Order, TypedFigure};

use crate::write::{self, Elsewhere};
use crate::{Backdrop, FORMAT, Fault, Faults, Place, Scenario, Source, Store};
use ezoc_words::{Arg, msg};

const TITLE: &str = "# ezoc game, format ";
const ACTIONS: &str = "# actions: one a line, each with its outcome";

/// The format of new games. [`earlier_rules`] has what sets the others apart.
const LATEST: u32 = 3;

/// The largest game file, in bytes.
pub const MAX_RECORD: u64 = 128 << 20;

/// The part of a record that comes before its first action.
pub fn opening(scenario: &Scenario, picture: Option<&Backdrop>) -> String {
    format!(
        "{TITLE}{LATEST}\n{}\n{ACTIONS}\n",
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
    /// Text follows the last action, such as a mail signature. It is no part of the game.
    pub signed: bool,
    /// How many bytes hold the scenario and the whole actions.
    pub length: usize,
}

impl Record {
    /// The scenario, under the rules that the game began with.
    pub fn read_scenario(&self, store: &Store, faults: &Faults) -> Option<Scenario> {
        let mut scenario = Scenario::read(&self.scenario, store, faults)?;
        if self.format < LATEST {
            let rules = earlier_rules::of_format(self.format, scenario.position.rules());
            scenario.position.set_rules(Arc::new(rules));
        }
        Some(scenario)
    }

    /// The turn that the game has come to, told without replaying it.
    pub fn turn(&self) -> u32 {
        let mut standing = Vec::new();
        for entry in &self.entries {
            if matches!(entry.action, Order::Undo {}) {
                standing.pop();
            } else {
                standing.push(entry);
            }
        }
        let mut effects = standing.into_iter().flat_map(|entry| &entry.effects).rev();
        let played = effects.find_map(|effect| if let Effect::Clock(clock) = effect { Some(clock.turn) } else { None });
        // ezoc wrote the scenario, so the key is spelt so.
        let first =
            || self.scenario.text.lines().find_map(|line| line.strip_prefix("first-turn = ")?.trim().parse().ok());
        played.or_else(first).unwrap_or(1)
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Box<Fault>> {
        let fault = |message| Box::new(Fault::from(message).at(Place::File(name.to_owned())));
        if !is_record(bytes) {
            return Err(fault(msg!(RecordNotOne)));
        }
        if !fits_in_memory(bytes) {
            return Err(fault(msg!(RecordNoMemory)));
        }
        let mut lines = lines(bytes).enumerate();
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
            signed: false,
            length,
        };
        for (number, line) in lines {
            match serde_json::from_slice(line.trim_ascii()) {
                Ok(entry) => record.entries.push(entry),
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(_) if is_signature(&bytes[record.length..]) => {
                    record.signed = true;
                    break;
                }
                Err(error) => {
                    let rest = bytes[record.length + line.len()..].trim_ascii();
                    record.cut = error.is_eof() && (rest.is_empty() || (rest.starts_with(b"--") && is_signature(rest)));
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

/// Whether the system would grant what a game takes at most, once it is open and its log is worded. A lower limit on the
/// file would shut long games out of machines that have the room, and running out part way would end the program.
fn fits_in_memory(record: &[u8]) -> bool {
    const FOR_A_LINE: usize = 1_500;
    const FOR_A_VALUE: usize = 100;
    const FOR_A_BYTE: usize = 10;
    let cost = |byte: &u8| match byte {
        b'\n' | b'\r' => FOR_A_LINE,
        b',' => FOR_A_VALUE,
        _ => FOR_A_BYTE,
    };
    let mut room: Vec<u8> = Vec::new();
    let is_granted = room.try_reserve_exact(record.iter().map(cost).fold(0, usize::saturating_add)).is_ok();
    // Memory that is never used would not be asked for.
    std::hint::black_box(&room);
    is_granted
}

/// Each line with its end, which is LF, CRLF or CR.
fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(bytes.len().checked_sub(1)?);
        let length = if bytes[end..].starts_with(b"\r\n") { end + 2 } else { end + 1 };
        bytes.split_off(..length)
    })
}

/// Whether text starts no action, and holds no later one.
fn is_signature(text: &[u8]) -> bool {
    const IN_EVERY_ACTION: &[u8] = b"\"do\":";
    let has_action = text.windows(IN_EVERY_ACTION.len()).any(|part| part == IN_EVERY_ACTION);
    !has_action && !text.trim_ascii_start().starts_with(b"{")
}
