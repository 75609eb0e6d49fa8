//! A set-up as one small file for the rest of the club. It holds the player's work, and none of the module's art.

use std::path::{Path, PathBuf};

use ezoc_files::spreadsheet::counters::{Column, CounterSheet};
use ezoc_files::write::{self, Elsewhere};
use ezoc_files::{Boards, Fault, Store};
use ezoc_vassal::{Archive, tidy};
use ezoc_words::{Arg, msg};

use super::counters::is_guess;
use super::{BOARDS, Module, SCENARIO, fault};
use crate::{Board, Error, Referee, Written};

pub(crate) const SHARED_ENDING: &str = "ezoc-setup";
const COUNTERS: &str = "counters.csv";

/// Somebody's set-up, read from their file.
pub(super) struct Shared {
    pub boards: Boards,
    pub board: Board,
    pub sheet: CounterSheet,
}

impl Referee {
    pub(super) fn read_shared(&self, file: &Path, mut archive: Archive) -> Result<Shared, Error> {
        // In memory, so that its files can name none of the receiver's.
        let inside = Self { store: Store::in_memory(), words: self.words };
        let home = PathBuf::from(file.file_name().unwrap_or_default());
        self.or_error(inside.store.make_folder(&home))?;
        for name in [BOARDS, SCENARIO, COUNTERS] {
            let bytes = archive.file(name).map_err(|damage| self.error(fault(file, damage)))?;
            let bytes = bytes.ok_or_else(|| self.error(Fault::about(file, msg!(SharedNotOne))))?;
            inside.create(&home.join(name), &bytes)?;
        }
        let boards = self.or_error(inside.store.text(&home.join(BOARDS), Store::MAX_TEXT))?;
        let counters = self.or_error(inside.store.bytes(&home.join(COUNTERS), Store::MAX_TEXT))?;
        Ok(Shared {
            boards: self.gather(|faults| Boards::read(&boards, faults))?.0,
            board: inside.open(home.join(SCENARIO))?,
            sheet: self.gather(|faults| CounterSheet::read(&home.join(COUNTERS), &counters, faults))?.0,
        })
    }
}

impl Module {
    /// The rows that hold some word of the player's, without any columns of their own.
    fn rows_to_share(&self) -> Result<CounterSheet, Error> {
        let mut sheet = CounterSheet::new(|_, name| name.to_owned());
        for mut cells in self.sheet()?.sheet.rows() {
            if cells.range(Column::Role..Column::Unsure).any(|(_, text)| !text.is_empty() && !is_guess(text)) {
                cells.retain(|&column, text| column != Column::Unsure || is_guess(text));
                sheet.set(usize::MAX, &cells);
            }
        }
        Ok(sheet)
    }

    pub(super) fn to_share(&self) -> Result<Shared, Error> {
        if !self.is_set_up() {
            return Err(self.not_set_up());
        }
        Ok(Shared {
            boards: Boards { module: tidy(&self.contents.name), names: self.boards()? },
            board: self.referee.open(self.folder.join(SCENARIO))?,
            sheet: self.rows_to_share()?,
        })
    }

    /// A name for the file, and its bytes.
    pub(crate) fn shared_file(&self) -> Result<(String, Vec<u8>), Error> {
        let Shared { boards, board, sheet } = self.to_share()?;
        let scenario = write::scenario(&board.snapshot(), Elsewhere::default());
        let counters = self.referee.or_error(sheet.to_bytes(COUNTERS.as_ref(), false))?;
        let entries =
            [(BOARDS, &boards.text().into_bytes()), (SCENARIO, &scenario.into_bytes()), (COUNTERS, &counters)];
        let bytes = ezoc_vassal::write::archive(&entries.map(|(name, bytes)| (name, &bytes[..])));
        let name = format!("{}.{SHARED_ENDING}", crate::service::plain_name(&boards.module));
        Ok((name, bytes.map_err(|damage| self.damaged(&self.file, damage))?))
    }

    /// Writes the set-up as one file for others to [`join`](Self::join). By default it has the module's name.
    /// It overwrites only a file that ends in `.ezoc-setup`.
    pub fn share(&self, file: Option<&Path>) -> Result<Written, Error> {
        let (name, bytes) = self.shared_file()?;
        let file = file.unwrap_or(name.as_ref());
        self.referee.save_bytes(&bytes, file, file.extension().is_some_and(|ending| ending == SHARED_ENDING))
    }

    /// Somebody's set-up, if it is for this module.
    pub(super) fn shared(&self, file: &Path) -> Result<Shared, Error> {
        let referee = &self.referee;
        let source = referee.or_error(referee.store.open(file, Store::MAX_TEXT))?;
        let archive = Archive::open(source).map_err(|_| referee.error(Fault::about(file, msg!(SharedNotOne))))?;
        let shared = referee.read_shared(file, archive)?;
        if shared.boards.module != tidy(&self.contents.name) {
            let other = msg!(VassalOtherModule {
                name: Arg::quoted(&shared.boards.module),
                module: Arg::quoted(&self.contents.name)
            });
            return Err(referee.error(Fault::about(file, other)));
        }
        Ok(shared)
    }
}
