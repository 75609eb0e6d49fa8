//! `chart`: the table and its notes.

use std::collections::BTreeMap;

use ezoc_core::Named;
use ezoc_core::rules::{Column, Note, Notes, Row, Rules};
use ezoc_files::Fault;
use ezoc_words::{Arg, Message, Words, msg};

use crate::report::Report;
use crate::{Error, Origin, Referee};

request! {
    /// Which chart, and which part of it, for [`Referee::chart`].
    pub struct Chart {
        /// One row, by its kind of move or `zoc`, with its notes.
        pub row: Option<String>,
        /// One note.
        pub note: Option<u8>,
        /// A built-in rule set's name, or a path; `chart` by default.
        pub rules: Option<String>,
    }
}

setters!(Chart { row: String, note: u8, rules: String });

reply! {
    /// The Effects on Movement Chart under some rules.
    pub struct ChartReply {
        /// The cells, such as `Y4`, by row and column.
        pub cells: BTreeMap<String, BTreeMap<String, String>>,
        /// The notes, by number.
        pub notes: BTreeMap<u8, String>,
        /// The origin of each cell that is not as printed, by `row.column`.
        pub changed: BTreeMap<String, Origin>,
    }
}

impl Referee {
    /// The chart with its notes, or one row or one note of it.
    pub fn chart(&self, request: &Chart) -> Result<ChartReply, Error> {
        let words = self.words;
        let rules = self.rule_set(request.rules.as_deref())?;
        let row = request.row.as_deref().map(|name| {
            Row::parse(name)
                .ok_or_else(|| self.error(Fault::not_one_of(name, &Row::all().map(Row::name).collect::<Vec<_>>())))
        });
        let row = row.transpose()?;
        let cells_of = |row: Row| {
            Column::ALL.iter().filter_map(|&column| Some((column, rules.own_cell(row, column)?))).collect::<Vec<_>>()
        };
        let notes_of =
            |row: Row| cells_of(row).iter().fold(Notes::default(), |notes, (_, cell)| notes.and(cell.notes()));
        let used = Row::all().map(notes_of).fold(Notes::default(), Notes::and);
        let exists = |note: &Note| note.number() <= Note::PRINTED || used.contains(*note);
        let note = request.note.map(|number| {
            Note::new(number)
                .filter(exists)
                .ok_or_else(|| self.error(msg!(WantCount { found: number, least: 1, most: Note::PRINTED })))
        });
        let note = note.transpose()?;
        let rows: Vec<_> = Row::all().filter(|&other| row.map_or(note.is_none(), |row| row == other)).collect();
        let shown = |other: &Note| {
            note.map_or_else(|| row.is_none_or(|row| notes_of(row).contains(*other)), |note| note == *other)
        };
        let notes = (1..=Note::HIGHEST).filter_map(Note::new).filter(exists).filter(shown);
        let notes: BTreeMap<_, _> = notes.map(|note| (note.number(), note_text(&rules, note, words))).collect();

        let mut cells = BTreeMap::<String, BTreeMap<_, _>>::new();
        let mut changed = BTreeMap::new();
        let mut remarks = Vec::new();
        for (row, (column, cell)) in rows.iter().flat_map(|&row| cells_of(row).into_iter().map(move |cell| (row, cell)))
        {
            cells.entry(row.name().to_owned()).or_default().insert(column.to_string(), cell.text());
            let origin = rules.entry(cell.rule).origin;
            if origin != Origin::Chart {
                changed.insert(format!("{}.{column}", row.name()), origin);
                let row = Arg::row(row);
                remarks.push(words.say(msg!(ChartChanged {
                    row,
                    column: Arg::word(column),
                    cell: cell.text(),
                    origin: Arg::word(origin)
                })));
            }
        }
        let mut report = Report::default();
        match rows[..] {
            [] => {}
            [row] => {
                let lines = cells_of(row).into_iter().map(|(column, cell)| vec![words.word(column), cell.text()]);
                report.line(&ezoc_words::capital(&words.row(row))).table("  ", &lines.collect::<Vec<_>>()).gap();
            }
            _ => {
                report.line(&words.say(msg!(ChartTitle { rules: &rules.name }))).gap().raw(&grid(&rules, words)).gap();
                report.line(&words.say(msg!(ChartLegend))).gap();
            }
        }
        for remark in &remarks {
            report.line(remark);
        }
        report.gap();
        for (number, text) in &notes {
            report.item(&format!("{number:>2}  "), text);
        }
        Ok(ChartReply { cells, notes, changed, report: report.text() })
    }
}

/// The printed columns, under headings of two short lines, within 100 characters.
fn grid(rules: &Rules, words: Words) -> String {
    let columns = || Column::ALL.iter().copied().filter(|column| column.is_printed());
    let heading = |line: usize| {
        let parts = columns()
            .map(|column| words.term("heading", column.name()).split('|').nth(line).unwrap_or_default().to_owned());
        (String::new(), parts.collect())
    };
    let row = |row: Row| {
        let cells = columns().map(|column| rules.own_cell(row, column).map(|cell| cell.text()).unwrap_or_default());
        (words.row(row), cells.collect())
    };
    type Line = (String, Vec<String>);
    let lines: Vec<Line> = [heading(0), heading(1)].into_iter().chain(Row::all().map(row)).collect();
    let width =
        |cell: &dyn Fn(&Line) -> &String| lines.iter().map(|line| cell(line).chars().count()).max().unwrap_or(0);
    let line = |(name, cells): &Line| {
        let cells = cells
            .iter()
            .enumerate()
            .map(|(at, cell)| format!("{} {cell:1$}", if at % 5 == 0 { " │" } else { "" }, width(&|line| &line.1[at])));
        format!("{name:0$}{1}\n", width(&|line| &line.0), cells.collect::<String>())
    };
    lines.iter().map(line).collect()
}

/// A note in words, with its figures as the rule set has them.
pub(crate) fn note_text(rules: &Rules, note: Note, words: Words) -> String {
    let figures = rules.note(note);
    let ma = format!("{:+}", figures.ma.map_or(0, |ma| *ma));
    let printed = words.find(&Message::named("note", &note.number().to_string()).with("ma", &ma));
    let house = if figures.ma.is_some() { msg!(NoteHouse { ma }) } else { msg!(NoteHouseScope) };
    let mut text = printed.unwrap_or_else(|| words.say(house));
    let unprinted = |rule| Some(rules.entry(rule).origin).filter(|&origin| origin != Origin::Chart);
    if let Some(origin) = figures.ma.and_then(|ma| unprinted(ma.rule)) {
        text += &format!(" [{}]", words.word(origin));
    }
    if let Some((units, origin)) = figures.units.as_ref().and_then(|units| Some((units, unprinted(units.rule)?))) {
        text = words.say(msg!(NoteUnits { text, who: words.units(units), origin: Arg::word(origin) }));
    }
    let reading = rules.readings.green_orange_either_side;
    if matches!(note.number(), 4 | 18) {
        let origin = Arg::word(rules.entry(reading.rule).origin);
        text += &format!(
            " {}",
            words.say(if *reading { msg!(NoteEitherSide { origin }) } else { msg!(NoteAxisOnly { origin }) })
        );
    }
    text
}
