//! Words that do not look like anybody's, in a file that does not say what its letters are.

use std::ops::RangeInclusive;
use std::path::Path;

use ezoc_words::{Arg, msg};

use super::cells::{Sheet, shown};
use crate::{Fault, Faults, Place};

const CYRILLIC: RangeInclusive<char> = '\u{400}'..='\u{4ff}';

/// Abbreviations such as `сд` are too short to tell their encoding by, and come out as accents, Hebrew or Chinese.
fn is_garbled(word: &str) -> bool {
    let is_strange = |letter: char| !letter.is_ascii() && !CYRILLIC.contains(&letter);
    word.chars().count() > 1 && word.chars().all(is_strange)
}

fn first_garbled(sheet: &Sheet) -> Option<(&str, Place)> {
    if sheet.is_unicode {
        return None;
    }
    for (row, cells) in &sheet.rows {
        for (column, cell) in cells.iter().enumerate() {
            if cell.split(|sign: char| !sign.is_alphabetic()).any(is_garbled) {
                return Some((cell, sheet.place(*row, column)));
            }
        }
    }
    None
}

/// One warning does for a sheet, as one choice of encoding mends it all.
pub(super) fn check(sheet: &Sheet, faults: &Faults) {
    if let Some((cell, place)) = first_garbled(sheet) {
        let garbled = Fault::from(msg!(SheetNameGarbled { found: Arg::quoted(cell) }));
        faults.add(garbled.hint(msg!(HintEncoding)).warning().at(place));
    }
}

/// The start of the first cell that may have been read in the wrong alphabet.
pub fn garbled_cell(name: &Path, bytes: &[u8]) -> Option<String> {
    const LONGEST: usize = 40;
    let sheets = shown(name, bytes, &Faults::default())?;
    let (cell, _) = sheets.iter().find_map(first_garbled)?;
    Some(cell.chars().take(LONGEST).collect())
}
