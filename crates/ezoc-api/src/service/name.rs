//! Names for the folder's files that every system takes, as the folder may go from one to another.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ezoc_files::store::Entry;

/// In bytes. It leaves room for a number and endings within the 255 that systems allow.
const MAX_STEM: usize = 200;
const REFUSED_BY_WINDOWS: &str = "<>:\"|?*";

/// A file's name, in the two parts between which a number may go.
pub(super) struct Name {
    stem: String,
    ending: String,
}

impl Name {
    /// The name as given, less its folder and whatever a system would refuse or hide.
    pub fn new(given: &str, known_ending: &str) -> Self {
        let whole = given.rsplit(['/', '\\']).next().unwrap_or_default();
        let parts = whole.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case(known_ending));
        let (stem, ending) = parts.unwrap_or((whole, known_ending));
        let stem = stem.trim_start_matches(['.', ' ']);
        let stem = &stem[..stem.floor_char_boundary(MAX_STEM)];
        let stem = stem.replace(|letter: char| letter.is_control() || REFUSED_BY_WINDOWS.contains(letter), "-");
        let stem = if stem.is_empty() || is_device(&stem) { format!("ezoc{stem}") } else { stem };
        Self { stem, ending: ending.to_owned() }
    }

    /// The first has no number.
    pub fn numbered(&self, number: usize) -> PathBuf {
        let Self { stem, ending } = self;
        let name = if number == 1 { format!("{stem}.{ending}") } else { format!("{stem}-{number}.{ending}") };
        name.into()
    }

    /// Windows and macOS take names that differ only by case for one.
    pub fn free_number(&self, entries: &[Entry]) -> usize {
        let taken = BTreeSet::from_iter(entries.iter().map(|entry| entry.name.to_string_lossy().to_lowercase()));
        let mut number = 1;
        while taken.contains(&self.numbered(number).to_string_lossy().to_lowercase()) {
            number += 1;
        }
        number
    }
}

/// Whether Windows takes a file of this name for a device, whatever its ending.
fn is_device(stem: &str) -> bool {
    let first = stem.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let port = first.strip_suffix(|last: char| last.is_ascii_digit());
    ["con", "prn", "aux", "nul"].contains(&first.as_str()) || matches!(port, Some("com" | "lpt"))
}
