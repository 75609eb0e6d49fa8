//! The tracing that the page does unasked. It leaves whatever the player has painted as they painted it.

use ezoc_words::msg;

use super::Module;
use super::drafts::Drafts;
use crate::scan::with_painting_checked;
use crate::{Error, Problem, Trace, Tracer};

impl Module {
    /// Traces the map, if it has a picture and is not all the player's own. Gives what they should be told.
    pub(super) fn trace_the_rest(&self, tracer: &mut Tracer) -> Result<Vec<Problem>, Error> {
        let mut drafts = Drafts::new(self)?;
        let before = drafts.board.position().map().clone();
        let is_first = !before.survey.has_tracing();
        let is_whole = is_first && before.hexes().all(|hex| !before.tile(hex).unpainted);
        let mut warnings = Vec::new();
        if is_whole || drafts.board.cover.backdrop.is_none() {
            return Ok(warnings);
        }
        if is_first {
            let map = with_painting_checked(&before);
            if map.survey != before.survey {
                drafts.of_map()?.repaint(&before, &map);
                drafts.save(&self.sheet()?)?;
                warnings.push(Problem::warning(msg!(SetUpPaintingChecked), self.referee.words));
            }
        }
        tracer.trace(&self.folder, &Trace { save: true, ..Trace::default() })?;
        Ok(warnings)
    }
}
