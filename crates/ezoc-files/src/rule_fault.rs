//! What is wrong with an entry of a rule set, whether it is in a TOML file or a spreadsheet.

use ezoc_core::rules::{MAX_COST, MAX_COUNT, MAX_ENTRIES, MAX_FACTOR, Origin, RuleError, Rules, Wanted, Word};
use ezoc_words::{Arg, msg};

use crate::reader::unknown_key;
use crate::{Fault, Place};

pub(crate) const HEADING: [&str; 6] = ["format", "name", "extends", "origin", "terrain-table", "overrun-sheet"];

/// Why an entry with this key and text could not be set.
pub(crate) fn explain(error: &RuleError, key: &[&str], text: &str) -> Fault {
    let found = || Arg::quoted(text);
    match error {
        RuleError::TooMany => msg!(RulesTooMany { limit: MAX_ENTRIES }).into(),
        RuleError::Key { depth, known } => {
            let mut known: Vec<_> = known.iter().map(String::as_str).collect();
            known.extend(HEADING.iter().filter(|&heading| *depth == 0 && key.first() != Some(heading)));
            match key.get(*depth) {
                Some(part) => unknown_key(part, &known),
                None => Fault::from(msg!(WantTable)).hint(msg!(HintOneOf { known: known.join(", ") })),
            }
        }
        RuleError::Value(wanted) | RuleError::Units { wanted, .. } => match wanted {
            Wanted::Flag => msg!(WantFlag { found: found() }).into(),
            Wanted::Count => msg!(WantCount { found: found(), least: 0, most: MAX_COUNT }).into(),
            Wanted::Modifier => msg!(WantCount { found: found(), least: -99, most: 99 }).into(),
            Wanted::Points => msg!(WantPoints { found: found(), most: MAX_COST }).into(),
            Wanted::Share => msg!(WantShare { found: found(), most: MAX_FACTOR }).into(),
            Wanted::PhaseShare => msg!(WantPhaseShare { found: found(), most: MAX_FACTOR }).into(),
            Wanted::Cost => msg!(WantCost { found: found(), most: MAX_COST }).into(),
            Wanted::Cell => msg!(WantCell { found: found() }).into(),
            Wanted::Result => msg!(WantResult { found: found() }).into(),
            Wanted::Results => msg!(WantResults).into(),
            Wanted::UnitWord(word) => Fault::not_one_of(word, &Word::all()),
            Wanted::OneOf(word, known) => Fault::not_one_of(word, known),
        },
    }
}

/// Sets a figure by its dotted key.
pub fn set_figure(rules: &mut Rules, key: &str, text: &str, origin: Origin) -> Result<(), Box<Fault>> {
    let parts: Vec<_> = key.split('.').map(|part| part.trim().trim_matches('"')).collect();
    rules
        .set(&parts, text, origin)
        .map_err(|error| Box::new(explain(&error, &parts, text).at(Place::File(key.to_owned()))))
}
