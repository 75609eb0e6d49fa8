//! Strokes of a brush, and place names.

use ezoc_core::{Change, Map, Mark, Named};
use ezoc_files::reader::line;
use ezoc_files::write;
use ezoc_words::{Arg, Message, msg};

use super::bench::Bench;
use crate::Error;
use crate::paint::{Brush, erases_more, paint};

/// The longest name of a place, in characters.
const MAX_NAME: usize = 120;

impl Bench {
    pub(super) fn paint(&mut self, brush: &str, over: &[String], on: bool, turn: bool) -> Result<Message, Error> {
        let feature = match Mark::parse(brush) {
            Some(mark) => self.mark(mark, over, on)?,
            None => self.paint_map(self.or_error(Brush::parse(brush))?, over, on, turn)?,
        };
        let at = Arg::quoted(&over.join(", "));
        Ok(if on { msg!(EditPainted { feature, at }) } else { msg!(EditErased { feature, at }) })
    }

    fn mark(&mut self, mark: Mark, over: &[String], on: bool) -> Result<Arg, Error> {
        let before = write::markers(self.board.position());
        let mut marked = self.board.position().clone();
        for label in over {
            marked.set(Change::Mark(self.board.hex(label)?, mark, on));
        }
        self.scenario()?.update_top(&before, &write::markers(&marked));
        Ok(Arg::word(mark))
    }

    fn paint_map(&mut self, brush: Brush, over: &[String], on: bool, turn: bool) -> Result<Arg, Error> {
        let map = self.board.position().map().clone();
        let mut painted = Map::clone(&map);
        for at in over.iter().filter(|at| on || !erases_more(&map, brush, at)) {
            self.or_error(paint(&mut painted, brush, at, on))?;
            if let (Brush::FortifiedLine, true, Some((hex, next))) = (brush, turn, at.split_once('/')) {
                self.or_error(paint(&mut painted, brush, &format!("{next}/{hex}"), false))?;
            }
        }
        self.map()?.repaint(&map, &painted);
        Ok(Arg::Word("feature", brush.name()))
    }

    pub(super) fn name_hex(&mut self, label: &str, name: &str) -> Result<Message, Error> {
        let map = self.board.position().map().clone();
        let hex = self.board.hex(label)?;
        let name = self.or_error(line(name, MAX_NAME))?;
        self.map()?.name_hex(&map, hex, &name);
        Ok(msg!(EditNamed { hex: map.label(hex) }))
    }
}
