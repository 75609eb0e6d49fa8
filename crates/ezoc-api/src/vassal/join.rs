//! Joins somebody else's set-up to the player's own. Where the two differ, the player's stays, and is listed.

use std::path::Path;

use ezoc_core::rules::Entry;
use ezoc_core::{Change, Map, Mark, Named};
use ezoc_files::spreadsheet::counters::{Cells, Column, CounterSheet, Facts};
use ezoc_files::{built_in_rules, write};
use ezoc_words::{Message, msg};

use super::club::Shared;
use super::counters::is_guess;
use super::drafts::Drafts;
use super::folders::has_plain_labels;
use super::join_maps::{joined, settled};
use super::roster::ANY;
use super::row_index::RowIndex;
use super::{Module, SCENARIO, SetUp};
use crate::error::until_unopposed;
use crate::report::Report;
use crate::{Error, Origin};

reply! {
    /// What [`Module::join`] took from another player's set-up.
    pub struct JoinReply {
        /// How many hexes they had painted, checked or accepted, and the player had not.
        pub hexes: usize,
        /// How many rows of counters.
        pub rows: usize,
        /// How many figures of the rules.
        pub figures: usize,
        /// The hexes, hexsides, counters and figures that the two have otherwise. The player's own are kept.
        pub kept: Vec<String>,
        /// The files written.
        pub files: Vec<String>,
        /// All that in words, a sentence each.
        pub summary: Vec<String>,
    }
}

/// Whose set-up is joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sender {
    /// The same player's, for other boards. Its house rules go with it.
    Player,
    Other,
}

/// Their cells that we have only guessed at, or left blank in a row that is not finished.
fn cells_to_take(ours: &Cells, theirs: &Cells) -> Cells {
    let facts = Facts::read(ours, |_, _| ());
    let is_finished = facts.guessed.is_empty() && facts.role.is_some();
    let is_open = |text: &String| is_guess(text) || (text.is_empty() && !is_finished);
    let is_wanted = |&(column, text): &(&Column, &String)| {
        let is_their_word = !is_guess(text) && (!text.is_empty() || !theirs.values().any(|text| is_guess(text)));
        is_their_word && is_open(&ours[column]) && ours[column] != *text
    };
    theirs.range(Column::Role..Column::Unsure).filter(is_wanted).map(|(&column, text)| (column, text.clone())).collect()
}

fn gainsays(ours: &Cells, theirs: &Cells) -> bool {
    let read = |column: Column, text: &String| Facts::read(&[(column, text.clone())].into(), |_, _| ());
    let mut said = theirs.range(Column::Role..Column::Unsure).filter(|(_, text)| !is_guess(text) && !text.is_empty());
    said.any(|(&column, text)| read(column, text) != read(column, &ours[&column]))
}

impl Module {
    /// Tells how many rows it has added to or filled in.
    fn join_rows(&self, ours: &mut CounterSheet, theirs: &CounterSheet, kept: &mut Vec<String>) -> usize {
        let index = RowIndex::new(ours);
        let rows = Vec::from_iter(ours.rows());
        let mut taken = 0;
        for cells in theirs.rows() {
            // Their row for one counter would hide our row for any counter, and says nothing of the others.
            let is_wider = |row: usize| rows[row][&Column::Name] == ANY && cells[&Column::Name] != ANY;
            let is_guessed = |row: usize| index.facts[row].guessed.contains(Column::Role);
            let Some(row) = index.own(&cells).filter(|&row| !(is_wider(row) && is_guessed(row))) else {
                for column in [Column::PaletteId, Column::Unsure] {
                    if cells.get(&column).is_some_and(|text| !text.is_empty()) {
                        ours.add_column(column, self.referee.spelling(Column::NOUN, column.name()));
                    }
                }
                ours.set(usize::MAX, &cells);
                taken += 1;
                continue;
            };
            let new = if is_wider(row) { Cells::new() } else { cells_to_take(&rows[row], &cells) };
            ours.set(row, &new);
            taken += usize::from(!new.is_empty());
            if gainsays(&rows[row].clone().into_iter().chain(new).collect(), &cells) {
                kept.push(ezoc_vassal::tidy(&format!("{} {}", cells[&Column::Name], cells[&Column::Face])));
            }
        }
        taken
    }

    /// Why their labels may not mean the same hexes as ours, if so.
    fn other_boards(&self, ours: &Map, shared: &Shared) -> Result<Option<Message>, Error> {
        let own = self.boards()?;
        let theirs = &shared.boards.names;
        if own.is_empty() || theirs.is_empty() {
            let mut boards = self.contents.maps.iter().flat_map(|map| &map.boards).filter(|board| board.has_hexes());
            return Ok(boards.nth(1).map(|_| msg!(JoinUnknownBoards)));
        }
        let shares_a_board = own.iter().any(|board| theirs.contains(board));
        let are_plain = has_plain_labels(ours) && has_plain_labels(shared.board.position().map());
        let lies_within =
            own.iter().all(|board| theirs.contains(board)) || theirs.iter().all(|board| own.contains(board));
        let are_alike = own == *theirs || (shares_a_board && lies_within && are_plain);
        Ok((!are_alike).then(|| msg!(JoinOtherBoards { boards: self.referee.words.all_of(theirs) })))
    }

    pub(super) fn join_shared(&self, shared: &Shared, sender: Sender) -> Result<JoinReply, Error> {
        let words = self.referee.words;
        let mut drafts = Drafts::new(self)?;
        let ours = drafts.board.position().clone();
        let theirs = shared.board.position();
        let mut kept = Vec::new();
        let mut remarks = Vec::new();

        let mut hexes = 0;
        if let Some(remark) = self.other_boards(ours.map(), shared)? {
            remarks.push(remark);
        } else {
            let map = joined(ours.map(), theirs.map(), &mut kept);
            hexes = settled(&map).saturating_sub(settled(ours.map()));
            drafts.of_map()?.repaint(ours.map(), &map);
            let mut marked = ours.clone();
            for &mark in Mark::ALL.iter().filter(|&&mark| ours.marked(mark).next().is_none()) {
                for hex in theirs.marked(mark).filter_map(|hex| map.find(&theirs.map().label(hex))) {
                    marked.set(Change::Mark(hex, mark, true));
                }
            }
            drafts.of(&self.folder.join(SCENARIO))?.update_top(&write::markers(&ours), &write::markers(&marked));
        }

        let mut sheet = self.sheet()?;
        let rows = self.join_rows(&mut sheet.sheet, &shared.sheet, &mut kept);

        // Their house rules are no fact about the game, and another edition has another card.
        let mut figures = Vec::<Entry>::new();
        let printed = built_in_rules(&ours.rules().base).unwrap_or_default();
        if ours.rules().base == theirs.rules().base {
            for figure in theirs.rules().entries().filter(|&figure| printed.entries().all(|own| own != figure)) {
                match ours.rules().find(&figure.key).map(|rule| ours.rules().entry(rule)) {
                    _ if sender == Sender::Player => figures.push(figure.clone()),
                    Some(own) if own.origin == Origin::StandIn && figure.origin == Origin::Card => {
                        figures.push(figure.clone())
                    }
                    Some(own) if own.text == figure.text => {}
                    _ => kept.push(figure.key.clone()),
                }
            }
            drafts.set_figures(&figures)?;
        } else {
            remarks.push(msg!(JoinOtherEdition { theirs: &theirs.rules().base, ours: &ours.rules().base }));
        }

        let files = drafts.save(&sheet)?;
        let mut summary = vec![words.say(msg!(JoinTaken { hexes, rows, figures: figures.len() }))];
        summary.extend(
            (!kept.is_empty()).then(|| words.say(msg!(JoinKept { count: kept.len(), names: words.some_of(&kept) }))),
        );
        summary.extend(remarks.into_iter().map(|remark| words.say(remark)));
        let report = Report::default().lines(&summary).text();
        Ok(JoinReply { hexes, rows, figures: figures.len(), kept, files, summary, report })
    }

    /// Takes in the set-up that another player has [`share`](Self::share)d. Nothing that this player has said is changed.
    /// A module that has no folder yet is first set up with the sender's edition and boards.
    pub fn join(&mut self, file: impl AsRef<Path>) -> Result<JoinReply, Error> {
        let shared = self.shared(file.as_ref())?;
        if !self.is_set_up() {
            let edition = Some(shared.board.position().rules().base.clone());
            self.set_up(&SetUp { save: self.set_up_on(&shared.boards.names).map(Into::into), edition, map: None })?;
        }
        until_unopposed(|| self.join_shared(&shared, Sender::Other))
    }
}
