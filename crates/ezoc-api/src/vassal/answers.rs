//! Takes in what the player has confirmed or mended. Each answer goes to the ordinary file that it belongs in.

use std::collections::BTreeMap;
use std::path::Path;

use ezoc_core::rules::Entry;
use ezoc_core::{Change, Map, Mark};
use ezoc_files::store::Write;
use ezoc_files::{Fault, write};
use ezoc_words::{Arg, msg};

use super::corrections::Correction;
use super::counters::SetCounter;
use super::drafts::Drafts;
use super::{Module, SCENARIO};
use crate::error::until_unopposed;
use crate::scan::Check;
use crate::{Error, Origin, Tracer, Written};

request! {
    /// A marker to put on a hex of the set-up, or to take off.
    pub struct SetMark {
        /// Such as `axis-source` or `converted-rail`.
        pub marker: String,
        /// The hex's label.
        pub hex: String,
        /// Takes it off.
        pub remove: bool,
    }
}

request! {
    /// What the player has confirmed or mended.
    pub struct Answers {
        /// Hexes and hexsides, as `map trace --check` takes them.
        pub check: Vec<String>,
        /// Rows of counters.
        pub counters: Vec<SetCounter>,
        /// Figures from the player's card, by their keys in a rule set.
        pub figures: BTreeMap<String, String>,
        /// Markers that the module's pieces do not show.
        pub marks: Vec<SetMark>,
        /// The phases and the weather of the request's save or log.
        pub corrections: Vec<Correction>,
    }
}

impl Module {
    /// All but the corrections, which belong to one log.
    fn change_set_up(&self, answers: &Answers) -> Result<Vec<String>, Error> {
        let referee = &self.referee;
        let mut drafts = Drafts::new(self)?;
        let before = drafts.board.position().clone();
        if !answers.check.is_empty() {
            let mut map = Map::clone(before.map());
            for check in referee.or_error(Check::parse_all(&map, &answers.check))? {
                referee.or_error(check.apply(&mut map))?;
            }
            drafts.of_map()?.repaint(before.map(), &map);
        }
        let mut figures = Vec::new();
        for (key, text) in &answers.figures {
            before.rules().find(key).ok_or_else(|| referee.error(msg!(UnknownKey { key: Arg::quoted(key) })))?;
            figures.push(Entry { key: key.clone(), text: text.trim().to_owned(), origin: Origin::Card });
        }
        drafts.set_figures(&figures)?;
        let mut marked = before.clone();
        for SetMark { marker, hex, remove } in &answers.marks {
            marked.set(Change::Mark(drafts.board.hex(hex)?, referee.or_error(Fault::word::<Mark>(marker))?, !remove));
        }
        drafts.of(&self.folder.join(SCENARIO))?.update_top(&write::markers(&before), &write::markers(&marked));
        let mut sheet = self.sheet()?;
        self.change_rows(&mut sheet, &answers.counters)?;
        drafts.save(&sheet)
    }

    fn correct(&self, log: &Path, changes: &[Correction]) -> Result<Vec<String>, Error> {
        let file = self.corrections(log)?;
        let text = self.corrected(log, &file, changes)?;
        Ok(self.referee.write(&[Write::new(&file.path, text.as_bytes(), file.as_read)])?.files)
    }

    pub(crate) fn take_answers(&self, log: &Path, answers: &Answers, tracer: &mut Tracer) -> Result<Written, Error> {
        let mut files = until_unopposed(|| self.change_set_up(answers))?;
        if !answers.corrections.is_empty() {
            files.extend(until_unopposed(|| self.correct(log, &answers.corrections))?);
        }
        if !answers.check.is_empty() {
            // The checks are saved, and hold whether or not there is a picture to learn from.
            let _ = self.trace_the_rest(tracer);
        }
        Ok(Written { files, report: String::new() })
    }
}
